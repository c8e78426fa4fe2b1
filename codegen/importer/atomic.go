package importer

import (
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// All atomic updates are built from one instruction, the swap that happens only if memory holds what is expected.

// atomicType returns the integer as which a value is swapped.
func (f *function) atomicType(x *mir.Value) mir.Type {
	t := mir.Int(x.Type.TotalBits())
	if !slices.Contains([]mir.Type{mir.I8, mir.I16, mir.I32, mir.I64}, t) {
		fail(f.op, "is atomic on %v, but the back end does that only for 1, 2, 4 or 8 bytes", x.Type)
	}
	return t
}

func (f *function) compareSwap() {
	op := llvm.CmpXchgOp{Op: f.op}
	compared := f.of(op.Cmp())
	t := f.atomicType(compared)
	expected := f.Bitcast(t, compared)
	old := f.Emit(mir.CompareSwap, t, 0, f.of(op.Ptr()), expected, f.Bitcast(t, f.of(op.Val())))
	f.yield(f.Bitcast(compared.Type, old), f.Compare(mir.Equal, old, expected))
}

// atomicUpdate tries a swap until no other thread came between.
func (f *function) atomicUpdate() {
	op := llvm.AtomicRMWOp{Op: f.op}
	address, operand := f.of(op.Ptr()), f.of(op.Val())
	t := f.atomicType(operand)
	old := f.Repeat([]*mir.Value{f.Load(t, address)}, func(seen []*mir.Value) ([]*mir.Value, *mir.Value) {
		updated := f.Bitcast(t, f.combineAtomic(op, f.Bitcast(operand.Type, seen[0]), operand))
		found := f.Emit(mir.CompareSwap, t, 0, address, seen[0], updated)
		return []*mir.Value{found}, f.Compare(mir.NotEqual, found, seen[0])
	})
	f.yield(f.Bitcast(operand.Type, old[0]))
}

func (f *function) combineAtomic(op llvm.AtomicRMWOp, old, x *mir.Value) *mir.Value {
	const atLeast = mir.GreaterEqual | mir.Unsigned
	kind := llvm.AtomicKind.Keywords(op.BinOp())
	switch kind {
	case "xchg":
		return x
	case "nand":
		return f.Not(f.Op(mir.And, old, x))
	case "uinc_wrap":
		return f.Select(f.Compare(atLeast, old, x), f.Const(x.Type, 0), f.OpImm(mir.Add, old, 1))
	case "udec_wrap":
		less := f.OpImm(mir.Add, old, -1)
		return f.Select(f.Compare(atLeast, less, x), x, less)
	case "usub_cond":
		return f.Select(f.Compare(atLeast, old, x), f.Op(mir.Sub, old, x), old)
	case "usub_sat":
		return f.Op(mir.Sub, f.Op(mir.UMax, old, x), x)
	case "max", "min":
		kind = "s" + kind
	}
	return f.Op(combiner(kind), old, x)
}

// checkAtomic refuses a load or a store that would take several instructions.
func (f *function) checkAtomic(t ir.Type) { f.atomicType(f.Undef(f.typeOf(t))) }
