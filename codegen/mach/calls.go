package mach

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

// Package abi has left only values that each take the next register of their class or, when those run out, the
// next place on the stack. A value is copied to its physical register just before the call, and from it just after:
//
//	v3 = call @f, v1, v2          copy rdi, %1;  copy rsi, %2;  call f;  copy %3, rax
//
// So physical registers are tied up only briefly, and the allocator removes most of the copies.

// A location is a register, or else an offset among the stack arguments.
type location struct {
	reg    Reg
	offset int32
}

// locate assigns each value its location, and returns the registers used and the stack bytes.
func locate(values []*mir.Value, regs [NumClasses][]Reg) (places []location, used []Reg, bytes int) {
	for _, v := range values {
		if free := &regs[ClassOf(v.Type)]; len(*free) > 0 {
			places = append(places, location{reg: (*free)[0]})
			used = append(used, (*free)[0])
			*free = (*free)[1:]
			continue
		}
		size := int(SizeOf(v.Type))
		offset := mir.AlignUp(bytes, size)
		places = append(places, location{offset: int32(offset)})
		bytes = offset + size
	}
	return places, used, bytes
}

// locateArguments is like locate, for arguments. The first may be the address of a result, which has its own register.
func (s *Selector) locateArguments(values []*mir.Value, addressFirst bool) (places []location, used []Reg, bytes int) {
	convention := s.ISA.Convention()
	regs := convention.Arguments
	if addressFirst {
		regs[Integer] = slices.Concat([]Reg{convention.ResultAddress}, regs[Integer])
	}
	return locate(values, regs)
}

// StackArguments returns the place that a value of that op stands for.
func (s *Selector) StackArguments(v *mir.Value) Address {
	if v.Imm == mir.Incoming {
		return Address{Base: Incoming}
	}
	s.OutgoingBytes = max(s.OutgoingBytes, mir.AlignUp(int(v.Imm), mir.StackAlignment))
	return Address{Base: Outgoing}
}

// send puts values in their locations, the stack first so that registers are tied up briefly.
func (s *Selector) send(values []*mir.Value, places []location, area Reg) (widest uint8) {
	for i, v := range values {
		widest = max(widest, SizeOf(v.Type))
		if places[i].reg == 0 {
			s.EmitOp(Spill, SizeOf(v.Type), s.Reg(v)).At(Address{Base: area, Disp: places[i].offset})
		}
	}
	for i, v := range values {
		if places[i].reg != 0 {
			s.Move(places[i].reg, v)
		}
	}
	return widest
}

// receive takes the values that are needed from their locations, the registers first.
func (s *Selector) receive(values []*mir.Value, places []location, area Reg) {
	for i, v := range values {
		if s.regs[v.ID] != 0 && places[i].reg != 0 {
			s.Copy(s.Dst(v), places[i].reg)
		}
	}
	for i, v := range values {
		if s.regs[v.ID] != 0 && places[i].reg == 0 {
			s.EmitOp(Reload, SizeOf(v.Type), s.Dst(v)).At(Address{Base: area, Disp: places[i].offset})
		}
	}
}

func (s *Selector) enter(entry []*mir.Value) {
	params := mir.Leading(mir.Param, entry)
	addressFirst := len(params) > 0 && params[0].Flags&mir.AddressFirst != 0
	places, regs, _ := s.locateArguments(params, addressFirst)
	s.Origin = s.Sym.Origin
	s.EmitOp(Enter, 0).Fixed = &Fixed{Writes: regs}
	s.receive(params, places, Incoming)
}

// splitResults separates the results of a Call or a Return that are on the x87 stack from the others.
func splitResults(v *mir.Value, results []*mir.Value) (usual, onFloatStack []*mir.Value) {
	n := len(results) - int(v.Imm)
	return results[:n], results[n:]
}

func (s *Selector) leave(v *mir.Value) {
	results, onFloatStack := splitResults(v, v.Args)
	for _, x := range slices.Backward(onFloatStack) {
		slot := s.NewSlot(8) // x87 takes floats only from memory
		s.EmitOp(Spill, 8, s.Reg(x)).At(slot)
		s.Emit("fld."+Letter(x.Type), 8).At(slot)
	}
	places, regs, _ := locate(results, s.ISA.Convention().Results)
	widest := s.send(results, places, Incoming)
	s.EmitOp(Return, widest).Fixed = &Fixed{Reads: regs}
}

func (s *Selector) call(v *mir.Value, rest []*mir.Value) {
	convention, args := s.ISA.Convention(), v.Args[1:]
	argPlaces, regs, argBytes := s.locateArguments(args, v.Flags&mir.AddressFirst != 0)
	results, onFloatStack := splitResults(v, mir.Leading(mir.Result, rest))
	resultPlaces, _, resultBytes := locate(results, convention.Results)
	s.MakesCalls = true
	s.OutgoingBytes = max(s.OutgoingBytes, mir.AlignUp(max(argBytes, resultBytes), 16))
	var callee Reg
	if v.Callee() == nil {
		callee = s.Reg(v.Args[0])
	}
	widest := s.send(args, argPlaces, Outgoing)
	if count := convention.VariadicCount; count != 0 && v.Flags&mir.Variadic != 0 {
		s.Move(count, s.Constants.Const(mir.I32, int64(len(convention.Arguments[Vector]))))
		regs = append(regs, count)
	}
	in := s.EmitOp(Call, widest, callee)
	in.Sym = v.Callee()
	in.Fixed = &Fixed{Reads: regs, Writes: convention.CallerSaved}
	s.receive(results, resultPlaces, Outgoing)
	for _, x := range onFloatStack {
		slot := s.NewSlot(8)
		s.Emit("fstp."+Letter(x.Type), 8).At(slot)
		s.EmitOp(Reload, 8, s.Dst(x)).At(slot)
	}
}

func (s *Selector) syscall(v *mir.Value) {
	convention := s.ISA.Convention()
	places, regs, _ := locate(v.Args, [NumClasses][]Reg{Integer: convention.Syscall})
	s.send(v.Args, places, Outgoing)
	s.EmitOp(Kernel, 0).Fixed = &Fixed{Reads: regs, Writes: convention.SyscallClobbers}
	s.Copy(s.Dst(v), convention.SyscallClobbers[0])
}
