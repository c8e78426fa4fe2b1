package amd64

import (
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A frame holds, from high addresses to low: the caller's stack arguments, the
// return address, saved registers, locals, whatever Alloca adds, and the
// arguments for callees.

// pushed returns the registers that the prologue saves.
func pushed(f *mach.Func) []mach.Reg {
	if f.GrowsFrame {
		return slices.Concat(f.Saved, []mach.Reg{rbp})
	}
	return f.Saved
}

// frameBytes returns how far the prologue moves rsp after its pushes, which leaves it aligned.
func frameBytes(f *mach.Func) int {
	if f.LocalBytes == 0 && !f.MakesCalls && !f.GrowsFrame {
		return 0
	}
	above := 8 * (len(pushed(f)) + 1)
	return mir.AlignUp(above+f.LocalBytes+f.OutgoingBytes, 16) - above
}

func (t *isa) Finish(dst []mach.Instr, f *mach.Func, in *mach.Instr, rest []mach.Instr) []mach.Instr {
	if in.Regs[mach.BaseSlot] < 0 {
		f.Resolve(in, rsp, frameBytes(f), 8*(len(pushed(f))+1))
	}
	w := mach.Writer{Table: t.table, Instrs: dst, Origin: in.Origin}
	// Code that may be SSE runs slowly while the upper parts of registers are in use.
	leaves, passesUpperParts := in.Op == mach.Call || in.Op == mach.Return, in.Size > 16
	if leaves && f.WidestVector > 16 && !passesUpperParts {
		w.Emit("vzeroupper", 0)
	}
	switch in.Op {
	case mach.Enter:
		prologue(&w, f)
	case mach.Return:
		epilogue(&w, f)
	case mach.Copy, mach.Reload, mach.Spill:
		move(&w, in)
	case mach.Call:
		if in.Sym != nil {
			w.Emit("call", 8).Sym = in.Sym
		} else {
			w.Emit("call.reg", 8, in.Regs[0])
		}
	case mach.Kernel:
		w.Emit("syscall", 0)
	case mach.Jump:
		w.Emit("jmp", 0).Target = in.Target
	case mach.Branch:
		w.Emit("j", 0).With(in.Imm).Target = in.Target
	case mach.Trap:
		w.Emit("ud2", 0)
	default:
		t.shorten(&w, in, rest)
	}
	return w.Instrs
}

func prologue(w *mach.Writer, f *mach.Func) {
	for _, r := range pushed(f) {
		w.Emit("push", 8, r)
	}
	if f.GrowsFrame {
		w.Emit("mov", 8, rbp, rsp)
	}
	if size := frameBytes(f); size > 0 {
		w.Emit("sub.imm", 8, rsp).With(int64(size))
	}
}

func epilogue(w *mach.Writer, f *mach.Func) {
	if size := frameBytes(f); f.GrowsFrame {
		w.Emit("mov", 8, rsp, rbp)
	} else if size > 0 {
		w.Emit("add.imm", 8, rsp).With(int64(size))
	}
	for _, r := range slices.Backward(pushed(f)) {
		w.Emit("pop", 8, r)
	}
	w.Emit("ret", 0)
}

func move(w *mach.Writer, in *mach.Instr) {
	r := in.Regs[0]
	load, store := "mov", "mov.q"
	switch {
	case r.Class() == mach.Mask:
		load, store = "kmovq", "kmovq.store"
	case r.Class() == mach.Vector && in.Op == mach.Copy:
		load = "vmovaps"
		in.Size = max(in.Size, 16)
	case r.Class() == mach.Vector && in.Size == 8:
		load, store = "vmovsd", "vmovsd.store"
	case r.Class() == mach.Vector:
		load, store = "vmovups", "vmovups.store"
	}
	switch in.Op {
	case mach.Copy:
		w.Emit(load, in.Size, r, in.Regs[1])
	case mach.Reload:
		w.Emit(load, in.Size, r).At(in.Address())
	default:
		w.Emit(store, in.Size, 0, r).At(in.Address())
	}
}

// shorten adds an instruction, in a shorter form if its registers allow one.
// Those forms change the flags, which only a conditional instruction reads.
func (t *isa) shorten(w *mach.Writer, in *mach.Instr, rest []mach.Instr) {
	r, a := in.Regs[0], in.Address()
	lea, isZero := in.Op.Key == "lea" && a.Sym == nil, in.Op.Key == "mov.imm" && in.Imm == 0
	addsConstant, addsRegister := lea && a.Index == 0, lea && a.Scale == 1 && a.Disp == 0
	switch {
	case !lea && !isZero, t.flagsLive(rest):
		w.Instrs = append(w.Instrs, *in)
	case isZero:
		w.Emit("xor", 4, r, r)
	case addsConstant && a.Disp == 0:
		w.Emit("mov", in.Size, r, a.Base)
	case addsConstant && a.Base == r:
		w.Emit("add.imm", in.Size, r).With(int64(a.Disp))
	case addsRegister && a.Base == r:
		w.Emit("add", in.Size, r, a.Index)
	case addsRegister && a.Index == r:
		w.Emit("add", in.Size, r, a.Base)
	default:
		w.Instrs = append(w.Instrs, *in)
	}
}

// flagsLive reports whether the flags may be read soon. Selection puts their
// reader right after the comparison, so only moves and constants lie between.
func (t *isa) flagsLive(rest []mach.Instr) bool {
	for i := range rest {
		in := &rest[i]
		isReal := in.Op.Row >= 0
		switch {
		case in.Op == mach.Branch, isReal && t.encodings[in.Op.Row].conditional:
			return true
		case isReal && in.Flags&mach.Constant == 0:
			return false
		}
	}
	return false
}

func (t *isa) FoldReload(in *mach.Instr, operand int, slot mach.Address, size uint8) bool {
	operands := in.Op.Operands
	isSource := operand > 0 && operand < len(operands)
	if !isSource || in.Flags&mach.Memory != 0 {
		return false
	}
	goesToRegister := slices.Contains([]string{"rg", "rx", "rs", "rk"}, operands[0])
	mayBeInMemory := slices.Contains([]string{"mg", "mx", "ms"}, operands[operand])
	if !goesToRegister || !mayBeInMemory {
		return false
	}
	if bytes, _ := operandBytes(operands[operand][1], in); bytes > int(size) {
		return false
	}
	in.At(slot).Regs[operand] = 0
	return true
}
