package arm64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

func (s selector) memory(v *mir.Value) {
	switch v.Op {
	case mir.Alloca:
		top := s.Step("mov.sp", mir.I64, 0, sp) // the sub of two registers can't name sp
		s.Emit("mov.sp", 8, sp, s.Step("sub", mir.I64, 0, top, s.Reg(v.Args[0])))
		s.EmitOp(loadAddress, 8, s.Dst(v)).At(mach.Address{Base: mach.AboveOutgoing})
	case mir.StackSave:
		s.Emit("mov.sp", 8, s.Dst(v), sp)
	case mir.StackRestore:
		s.Emit("mov.sp", 8, sp, s.Reg(v.Args[0]))
	case mir.StackArguments:
		s.EmitOp(loadAddress, 8, s.Dst(v)).At(s.StackArguments(v))
	case mir.ThreadPointer:
		s.Emit("mrs", 8, s.Dst(v))
	case mir.Prefetch:
		a := mach.Address{Base: s.Reg(v.Args[0])}
		s.Emit("prfm", 8).At(a)
	case mir.Fence:
		s.Emit("dmb", 0)
	case mir.CompareSwap:
		a, replacement := mach.Address{Base: s.Reg(v.Args[0])}, s.Reg(v.Args[2])
		s.Move(s.Dst(v), v.Args[1])
		s.Emit(accessKey("casal", mach.Integer, v.Type.Bytes()), 8, s.Dst(v), replacement).At(a)
	case mir.Load:
		s.access("ldr", s.Dst(v), v)
	default:
		s.access("str", s.Reg(v.Args[1]), v)
	}
}

// access loads or stores at a base plus either a constant or an index.
func (s selector) access(name string, r mach.Reg, v *mir.Value) {
	t, shape := v.AccessType(), mach.SplitOffset(v.Args[0])
	if shape.Offset == 0 {
		indexed := s.SplitIndex(shape, func(scale int64) bool { return scale == int64(t.Bytes()) })
		if indexed.Base.Op != mir.Slot {
			shape = indexed
		}
	}
	a := s.Address(shape)
	s.Emit(accessKey(name, mach.ClassOf(t), t.Bytes()), 8, r).At(a)
}
