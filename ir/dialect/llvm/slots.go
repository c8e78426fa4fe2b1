package llvm

import "github.com/irscope/irscope/ir"

// What the ops tell the passes that turn stack slots into values.

func (AllocaOp) IsOnStack() bool { return true }

func (a AllocaOp) Slot() (ir.Slot, bool) {
	return ir.Slot{Type: a.ElemType(), Unwritten: Undef}, ir.IsConstantInt(a.Count(), 1)
}

func (a AccessOp) PlainAccess() (*ir.Use, *ir.Value, bool) {
	if a.Is(Load) {
		return a.Use(0), a.Result(0), a.IsPlain()
	}
	return a.Use(1), a.Stored(), a.IsPlain()
}
