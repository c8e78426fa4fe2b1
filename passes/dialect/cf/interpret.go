package cf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/interp"
)

// interpretation leaves out the branches, which the interpreter follows through [ir.Branch].
func interpretation() interp.Support {
	return interp.Support{Ops: ir.Table[interp.Compiler]{cf.Assert: interp.Doing(runAssert)}}
}

func runAssert(x interp.Exec) {
	op := cf.AssertOp{Op: x.Op}
	if !x.IsTrue(x.Get(op.Condition())) {
		x.Abort("failed: %s", op.Msg())
	}
}
