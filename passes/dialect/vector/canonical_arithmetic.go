package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The canonical patterns of reductions, and of arithmetic on the results of the dialect's ops.

var vectorArithmeticPatterns = []*rewrite.Pattern{
	{
		Name: "reduce-one-element", Root: vector.Reduction, Apply: reduceOneElement,
		Doc: "Reducing one element only combines it with the accumulator.",
	},
	{
		Name: "reduce-unit-dims", Root: vector.MultiReduction, Apply: reduceUnitDims,
		Doc: "Reducing dimensions of size 1 only combines with the accumulator.",
	},
	{
		Name: "add-to-contract", RootIf: rewrite.OneOf(arith.AddI, arith.AddF), Apply: addToContract,
		Doc: "What is added to a contraction from zero becomes its accumulator.",
	},
	{
		Name: "compare-step", Root: arith.CmpI, Apply: compareStep,
		Doc: "A step compared with a bound beyond its end gives a constant.",
	},
}

// withoutUnitDims returns a vector as a t: a scalar, or the vector without some unit dimensions.
func withoutUnitDims(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	if ir.Is[*ir.VectorType](t) {
		return b.MakeAs(vector.ShapeCast, ir.WithElem(t, ir.ElemOf(v.Type())), v)
	}
	return vector.NewExtract(b, v, make([]int64, shapes.Rank(v))...)
}

func reduceOneElement(rw *rewrite.Rewriter, op *ir.Op) bool {
	reduction := vector.ReductionOp{Op: op}
	if len(vector.WithoutUnitDims(reduction.Source().Type())) > 0 {
		return rw.Decline("its vector has more than one element")
	}
	mask, root := vector.Masking(op)
	rw.At = ir.Before(root)
	kind, acc := vector.KindOf(op), reduction.Acc()
	result := withoutUnitDims(&rw.Builder, reduction.Source(), op.Type())
	if acc != nil {
		result = kind.Combine(&rw.Builder, result, acc)
		if result.Op().HasAttr(arith.FastMathAttr.Name) {
			rw.SetAttr(result.Op(), arith.FastMathAttr.Name, op.Attr(arith.FastMathAttr.Name))
		}
	}
	if mask != nil {
		if acc == nil {
			acc = arith.NewConstant(&rw.Builder, arith.Neutral(kind.Combiner(op.Type()), op.Type()))
		}
		result = rw.Make(arith.Select, withoutUnitDims(&rw.Builder, mask, op.Type()), result, acc)
	}
	return rw.Replace(root, result)
}

func reduceUnitDims(rw *rewrite.Rewriter, op *ir.Op) bool {
	reduction := vector.MultiReductionOp{Op: op}
	dims := vector.DimsOf(reduction.Source().Type())
	for _, dim := range reduction.ReductionDims() {
		if dims[dim] != vector.Unit {
			return rw.Decline("it reduces dimension %d, whose size is not 1", dim)
		}
	}
	mask, root := vector.Masking(op)
	rw.At = ir.Before(root)
	acc := reduction.Acc()
	term := withoutUnitDims(&rw.Builder, reduction.Source(), op.Type())
	result := vector.KindOf(op).Combine(&rw.Builder, acc, term)
	if mask != nil {
		result = rw.Make(arith.Select, withoutUnitDims(&rw.Builder, mask, op.Type()), result, acc)
	}
	return rw.Replace(root, result)
}

func addToContract(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, operand := range op.Operands() {
		contract, ok := ir.DefinedBy[vector.ContractOp](operand)
		if !ok || vector.KindOf(contract.Op) != vector.Add {
			continue
		}
		if addsNothing(op, contract.Acc()) {
			otherTerm := op.Operand(1 - i)
			operands := []*ir.Value{contract.Lhs(), contract.Rhs(), otherTerm}
			return rw.ReplaceWith(op, rw.Remake(contract.Op, operands, []ir.Type{op.Type()}))
		}
	}
	return rw.Decline("neither operand is a vector.contract that adds to zero")
}

// addsNothing reports whether a term may be left out of a sum. Adding the float 0 turns -0 into 0.
func addsNothing(sum *ir.Op, term *ir.Value) bool {
	constant, elem := ir.ScalarOf(ir.ConstantOf(term)), ir.ElemOf(term.Type())
	ignoresSign := sum.Is(arith.AddF) && arith.Allows(sum, arith.NoSignedZeros)
	return constant == arith.Neutral(sum.Def, elem) || ignoresSign && constant == ir.Number(elem, 0)
}

func compareStep(rw *rewrite.Rewriter, op *ir.Op) bool {
	step := madeBy(rw, op, vector.Step)
	if step == nil {
		return false
	}
	comparison := arith.CmpIOp{Op: op}
	t, predicate := vector.TypeOf(step.Result(0)), comparison.Predicate()
	bound, isConstant := ir.ScalarOf(ir.ConstantOf(comparison.Rhs())).(*ir.IntAttr)
	last := t.Count() - 1
	const below, equal = -1, 0
	switch {
	case !isConstant:
		return rw.Decline("it does not compare with one constant")
	case t.Scalable != nil:
		return rw.Decline("the step is scalable")
	case predicate.Signed():
		return rw.Decline("it is a signed comparison")
	case bound.Int64() < last, bound.Int64() == last && predicate.HoldsFor(equal) != predicate.HoldsFor(below):
		return rw.Decline("it does not come out alike for all of the step")
	}
	outcome := ir.Splat(op.Type(), ir.NewBool(predicate.HoldsFor(below)))
	return rw.Replace(op, arith.NewConstant(&rw.Builder, outcome))
}
