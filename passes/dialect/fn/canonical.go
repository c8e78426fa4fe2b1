package fn

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/rewrite"
)

var funcPatterns = []*rewrite.Pattern{
	{
		Name: "call-known-function", Root: fn.CallIndirect,
		Doc: "Call a function directly when the value called is a constant.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			callee, ok := ir.ConstantOf(op.Operand(0)).(*ir.SymbolRefAttr)
			if !ok {
				return rw.DeclineAt(op.Operand(0), "the callee is not a func.constant")
			}
			return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, callee.Name(), ir.TypesOf(op.Results()), op.Operands()[1:]...))
		},
	},
}
