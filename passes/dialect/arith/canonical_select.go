package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
)

var arithSelectPatterns = []*rewrite.Pattern{
	{
		Name: "select-same-condition", Root: arith.Select,
		Doc: "Skip a nested select on the same condition, whose outcome is then known.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			for _, side := range [...]int{2, 1} {
				if inner := op.Operand(side).Op(); inner.Is(arith.Select) && inner.Operand(0) == op.Operand(0) {
					return rw.SetOperand(op, side, inner.Operand(side))
				}
			}
			return rw.Decline("neither choice is a select on the same condition")
		},
	},
	{
		Name: "select-negated-condition", Root: arith.Select,
		Doc: "Swap the choices rather than negate the condition.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			condition, mask := arith.Operands(op.Operand(0), arith.XOrI)
			if !IsAllOnes(mask) {
				return rw.DeclineAt(op.Operand(0), "the condition is not negated")
			}
			return rw.Replace(op, rw.Make(arith.Select, condition, op.Operand(2), op.Operand(1)))
		},
	},
	{
		Name: "select-zero-or-one", Root: arith.Select, Apply: selectZeroOrOne,
		Doc: "A choice between 0 and 1 is the condition itself, perhaps negated and extended.",
	},
}

func selectZeroOrOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !ir.IsSignless(op.Type()) {
		return rw.Decline("the choices are not scalar integers")
	}
	bit, zero, one := op.Operand(0), ir.Number(op.Type(), 0), ir.Number(op.Type(), 1)
	switch [...]ir.Attr{ir.ConstantOf(op.Operand(1)), ir.ConstantOf(op.Operand(2))} {
	case [...]ir.Attr{zero, one}:
		bit = rw.Make(arith.XOrI, bit, arith.Number(&rw.Builder, ir.I1, 1))
	case [...]ir.Attr{one, zero}:
	default:
		return rw.Decline("the choices are not the constants 0 and 1")
	}
	if op.Type() != ir.I1 {
		bit = rw.MakeAs(arith.ExtUI, op.Type(), bit)
	}
	return rw.Replace(op, bit)
}
