package arm64

import (
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A frame holds, from high addresses to low: the caller's stack arguments,
// saved registers, locals, whatever Alloca adds, and the arguments for callees.
type frame struct {
	saved                 []mach.Reg
	savedBytes, restBytes int
}

func frameOf(f *mach.Func) frame {
	saved := slices.Clip(f.Saved)
	if f.GrowsFrame {
		saved = append(saved, framePointer)
	}
	if f.MakesCalls {
		saved = append(saved, link)
	}
	return frame{saved, mir.AlignUp(8*len(saved), 16), mir.AlignUp(f.LocalBytes+f.OutgoingBytes, 16)}
}

// A finisher expands one instruction.
type finisher struct {
	mach.Writer
	f *mach.Func
}

func (t *isa) Finish(dst []mach.Instr, f *mach.Func, in *mach.Instr, _ []mach.Instr) []mach.Instr {
	w := &finisher{mach.Writer{Table: t.table, Instrs: dst, Origin: in.Origin}, f}
	r := in.Regs[0]
	if in.Regs[mach.BaseSlot] < 0 {
		frame := frameOf(f)
		f.Resolve(in, sp, frame.restBytes, frame.savedBytes)
	}
	switch in.Op {
	case mach.Enter:
		w.prologue(frameOf(f))
	case mach.Return:
		w.epilogue(frameOf(f))
	case mach.Copy:
		w.Emit([...]string{mach.Integer: "mov", mach.Vector: "mov.v"}[r.Class()], 8, r, in.Regs[1])
	case mach.Reload:
		w.access(t.table.Must(accessKey("ldr", r.Class(), int(in.Size))), r, in.Address())
	case mach.Spill:
		w.access(t.table.Must(accessKey("str", r.Class(), int(in.Size))), r, in.Address())
	case loadNumber:
		w.number(r, in.Size, in.Imm)
	case loadAddress:
		w.address(r, in.Address())
	case mach.Call:
		if in.Sym != nil {
			w.Emit("bl", 8).Sym = in.Sym
		} else {
			w.Emit("blr", 8, r)
		}
	case mach.Kernel:
		w.Emit("svc", 0)
	case mach.Jump:
		w.Emit("b", 0).Target = in.Target
	case mach.Branch:
		w.Emit("b.cond", 0).With(in.Imm).Target = in.Target
	case mach.Trap:
		w.Emit("brk", 0)
	default:
		if in.Flags&mach.Memory == 0 || slices.Contains(in.Op.Operands, "[]") {
			return append(dst, *in)
		}
		w.access(in.Op, r, in.Address())
	}
	return w.Instrs
}

// accessKey returns the form of ldr or str for some bytes of a register.
func accessKey(name string, class mach.Class, size int) string {
	if class == mach.Integer {
		return name + [...]string{"b", "h", ".w", ".x"}[log2(size)]
	}
	return name + "." + sizeLetters[log2(size):][:1]
}

// access loads or stores, by way of the scratch register if the address needs that.
func (w *finisher) access(row *mach.Opcode, r mach.Reg, a mach.Address) {
	offsetFits := fitsUnscaled(a.Disp) || fitsScaled(a.Disp, accessBytes(row.Operands[1]))
	if a.Sym != nil || !offsetFits {
		w.address(scratch, a)
		a = mach.Address{Base: scratch}
	}
	w.EmitOp(row, 8, r).At(a)
}

func (w *finisher) address(r mach.Reg, a mach.Address) {
	if a.Sym == nil {
		w.offset(r, a.Base, int(a.Disp))
		return
	}
	w.Emit("adrp", 8, r).Sym = a.Sym
	if a.Sym.InTable {
		w.Emit("ldr.low", 8, r).At(mach.Address{Sym: a.Sym, Base: r})
	} else {
		w.Emit("add.low", 8, r, r).Sym = a.Sym
	}
}

// offset sets r to base + n.
func (w *finisher) offset(r, base mach.Reg, n int) {
	key := "add.imm"
	if n < 0 {
		key, n = "sub.imm", -n
	}
	for n > 0 || r != base {
		part := n
		if part >= 1<<12 {
			part = min(n>>12, 1<<12-1) << 12
		}
		w.Emit(key, 8, r, base).With(int64(part))
		base = r
		n -= part
	}
}

// number loads a constant 16 bits at a time, starting from all zeros or all ones.
func (w *finisher) number(r mach.Reg, size uint8, n int64) {
	t := mir.Int(8 * int(size))
	complement := int64(t.Unsigned(^n))
	isOnePart := uint64(complement)>>wideShift(complement) < 1<<16
	if isOnePart {
		w.Emit("movn", size, r).With(complement)
		return
	}
	lowestPart := func(bits int64) int64 { return bits & (0xffff << wideShift(bits)) }
	rest := int64(t.Unsigned(n))
	w.Emit("movz", size, r).With(lowestPart(rest))
	for rest != lowestPart(rest) {
		rest -= lowestPart(rest)
		w.Emit("movk", size, r).With(lowestPart(rest))
	}
}

func (w *finisher) moveSaved(name string, saved []mach.Reg) {
	for i, r := range saved {
		w.Emit(accessKey(name, r.Class(), 8), 8, r).At(mach.Address{Base: sp, Disp: int32(8 * i)})
	}
}

func (w *finisher) prologue(frame frame) {
	w.offset(sp, sp, -frame.savedBytes)
	w.moveSaved("str", frame.saved)
	if w.f.GrowsFrame {
		w.Emit("mov.sp", 8, framePointer, sp)
	}
	w.offset(sp, sp, -frame.restBytes)
}

func (w *finisher) epilogue(frame frame) {
	if w.f.GrowsFrame {
		w.Emit("mov.sp", 8, sp, framePointer)
	} else {
		w.offset(sp, sp, frame.restBytes)
	}
	w.moveSaved("ldr", frame.saved)
	w.offset(sp, sp, frame.savedBytes)
	w.Emit("ret", 0)
}

func (*isa) FoldReload(*mach.Instr, int, mach.Address, uint8) bool { return false }
