package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
)

var arithSelectPatterns = []*rewrite.Pattern{
	{
		Name: "select-same-condition", Root: arith.Select, Apply: selectSameCondition,
		Doc: "Skip a nested select on the same condition, whose outcome is then known.",
	},
	{
		Name: "select-negated-condition", Root: arith.Select, Apply: selectNegatedCondition,
		Doc: "Swap the choices rather than negate the condition.",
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
	choice := arith.SelectOp{Op: op}
	ifTrue, ifFalse := ir.ConstantOf(choice.TrueValue()), ir.ConstantOf(choice.FalseValue())
	zero, one := ir.Number(op.Type(), 0), ir.Number(op.Type(), 1)
	isCondition := ifTrue == one && ifFalse == zero
	isNegation := ifTrue == zero && ifFalse == one
	if !isCondition && !isNegation {
		return rw.Decline("the choices are not the constants 0 and 1")
	}
	bit := choice.Condition()
	if isNegation {
		bit = rw.Make(arith.XOrI, bit, arith.Number(&rw.Builder, ir.I1, 1))
	}
	if op.Type() != ir.I1 {
		bit = rw.MakeAs(arith.ExtUI, op.Type(), bit)
	}
	return rw.Replace(op, bit)
}

func selectSameCondition(rw *rewrite.Rewriter, op *ir.Op) bool {
	const ifTrue, ifFalse = 1, 2 // their positions among the operands
	condition := arith.SelectOp{Op: op}.Condition()
	for _, side := range [...]int{ifFalse, ifTrue} {
		inner, ok := ir.DefinedBy[arith.SelectOp](op.Operand(side))
		if ok && inner.Condition() == condition {
			return rw.SetOperand(op, side, inner.Operand(side))
		}
	}
	return rw.Decline("neither choice is a select on the same condition")
}

func selectNegatedCondition(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := arith.SelectOp{Op: op}
	plain, mask := arith.Operands(choice.Condition(), arith.XOrI)
	if !IsAllOnes(mask) {
		return rw.DeclineAt(choice.Condition(), "the condition is not negated")
	}
	return rw.Replace(op, rw.Make(arith.Select, plain, choice.FalseValue(), choice.TrueValue()))
}
