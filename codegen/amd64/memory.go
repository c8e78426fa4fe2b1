package amd64

import (
	"strconv"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

func (s selector) memory(v *mir.Value) {
	switch v.Op {
	case mir.Alloca:
		s.Emit("sub", 8, rsp, s.Reg(v.Args[0]))
		s.Emit("lea", 8, s.Dst(v)).At(mach.Address{Base: mach.AboveOutgoing})
	case mir.StackSave:
		s.Emit("mov", 8, s.Dst(v), rsp)
	case mir.StackRestore:
		s.Emit("mov", 8, rsp, s.Reg(v.Args[0]))
	case mir.StackArguments:
		s.Emit("lea", 8, s.Dst(v)).At(s.StackArguments(v))
	case mir.ThreadPointer:
		s.Emit("mov.fs", 8, s.Dst(v))
	case mir.Prefetch:
		s.emit(s.row("prefetcht0"), 8, operand{address: s.address(v.Args[0])})
	case mir.Fence:
		s.Emit("mfence", 0)
	case mir.CompareSwap:
		a, replacement := s.address(v.Args[0]), s.Reg(v.Args[2])
		s.Move(rax, v.Args[1])
		fixed := []mach.Reg{rax}
		s.Emit("cmpxchg."+mach.Letter(v.Type), 8, 0, replacement).At(a).Fixed = &mach.Fixed{Reads: fixed, Writes: fixed}
		s.Copy(s.Dst(v), rax)
	case mir.Load:
		s.load(s.Dst(v), v.Type, operand{address: s.address(v.Args[0])})
	case mir.Store:
		s.store(operand{address: s.address(v.Args[0])}, v.Args[1])
	default:
		s.masked(v)
	}
}

// loadKey returns the instruction that loads a type, extended with zeros.
func loadKey(t mir.Type) string {
	switch size := t.Bytes(); {
	case mach.ClassOf(t) == mach.Integer && size < 4:
		return "movzx." + mach.Letter(t)
	case mach.ClassOf(t) == mach.Integer:
		return "mov"
	case size < 16:
		return "vmovs" + mach.Letter(asFloat(mir.Int(8*size)))
	case t.IsFloat():
		return "vmovup" + mach.Letter(t)
	}
	return "vmovdqu32"
}

func (s selector) load(dst mach.Reg, t mir.Type, from operand) {
	switch {
	case mach.ClassOf(t) == mach.Integer:
		s.emit(s.row(loadKey(t)), mach.IntegerSize(t), from, dst)
	case t.Bytes() == 2:
		s.emit(s.row("vpbroadcastw"), 16, from, dst)
	default:
		s.emit(s.row(loadKey(t)), vectorSize(t), from, dst)
	}
}

func (s selector) store(to operand, x *mir.Value) {
	t := x.Type
	switch imm, isImmediate := immediate(x); {
	case isImmediate && t.Bytes() >= 4:
		s.emit(s.row("mov.imm"+mach.Letter(t.AsInt())), 8, to).With(imm)
	case mach.ClassOf(t) == mach.Integer:
		s.emit(s.row("mov."+mach.Letter(t)), 8, to, s.Reg(x))
	case t.Bytes() == 2:
		s.emit(s.row("vpextrw"), 16, to, s.Reg(x))
	default:
		s.emit(s.row(loadKey(t)+".store"), vectorSize(t), to, s.Reg(x))
	}
}

// masked selects the accesses that take a mask.
func (s selector) masked(v *mir.Value) {
	t, data := v.AccessType(), v.Args[2]
	if v.Op == mir.Gather || v.Op == mir.Scatter {
		s.indexed(v, t, data)
		return
	}
	place := operand{address: s.address(v.Args[0])}
	mask := s.Reg(v.Args[1])
	size, letter := vectorSize(t), mach.Letter(asFloat(t))
	key := "vmovdqu" + strconv.Itoa(t.Bits())
	if t.IsFloat() {
		key = "vmovup" + letter
	}
	switch v.Op {
	case mir.MaskedStore:
		key += ".store"
	case mir.ExpandLoad:
		key = "vexpandp" + letter
	case mir.Compress:
		key = "vcompressp" + letter
	}
	switch zeroes := data.Op == mir.Undef || data.Is(0); {
	case !s.avx512 && v.Type == mir.Void:
		s.emit(s.row("vmaskmovp"+letter+".store"), size, place, mask, s.Reg(data))
	case !s.avx512 && zeroes:
		s.emit(s.row("vmaskmovp"+letter), size, place, s.Dst(v), mask)
	case !s.avx512:
		loaded := s.Temp(t)
		s.emit(s.row("vmaskmovp"+letter), size, place, loaded, mask)
		s.blend(s.Dst(v), t, mask, loaded, data)
	case v.Type == mir.Void:
		s.emit(s.row(key), size, place, s.Reg(data)).Regs[mach.MaskSlot] = mask
	case zeroes:
		in := s.emit(s.row(key), size, place, s.Dst(v))
		in.Regs[mach.MaskSlot] = mask
		in.Flags |= mach.Zeroing
	default:
		s.Move(s.Dst(v), data)
		in := s.emit(s.row(key), size, place, s.Dst(v))
		in.Regs[mach.MaskSlot] = mask
		in.Role = mach.Updates
	}
}

// indexed selects a gather or a scatter. These clear their mask, so they get a
// copy of it, and the registers that a gather names must all differ.
func (s selector) indexed(v *mir.Value, t mir.Type, data *mir.Value) {
	indices, mask := v.Args[3], s.Temp(v.Args[1].Type)
	place := operand{address: mach.Address{Base: s.Reg(v.Args[0]), Index: s.Reg(indices), Scale: uint8(v.Imm)}}
	size, suffix := vectorSize(t, indices.Type), mach.Letter(indices.Type)+"p"+mach.Letter(asFloat(t))
	s.Move(mask, v.Args[1])
	if v.Op == mir.Scatter {
		s.emit(s.row("vscatter"+suffix), size, place, s.Reg(data)).Regs[mach.MaskSlot] = mask
		return
	}
	s.Move(s.Dst(v), data)
	if s.avx512 {
		s.emit(s.row("vgather"+suffix), size, place, s.Dst(v)).Regs[mach.MaskSlot] = mask
	} else {
		s.emit(s.row("vgather"+suffix+".vex"), size, place, s.Dst(v), mask)
	}
}
