package arith

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

var arithPatterns = []*rewrite.Pattern{
	{
		Name: "merge-added-constants", RootIf: rewrite.OneOf(arith.AddI, arith.SubI), Apply: mergeAddedConstants,
		Doc: "Combine the constants of two additions or subtractions in a row: (x + 1) - 3 is x + -2.",
	},
	{
		Name: "merge-multiplied-constants", Root: arith.MulI, Apply: mergeMultipliedConstants,
		Doc: "Combine the constants of two multiplications in a row: (x * 2) * 3 is x * 6.",
	},
	{
		Name: "add-negated", Root: arith.AddI, Apply: addNegated,
		Doc: "x + y * -1 is x - y.",
	},
	{
		Name: "subtract-minuend", Root: arith.SubI, Apply: subtractMinuend,
		Doc: "(a - b) - a is 0 - b.",
	},
	{
		Name:   "drop-unused-high-part",
		RootIf: rewrite.OneOf(arith.AddUIExtended, arith.MulSIExtended, arith.MulUIExtended), Apply: dropUnusedHighPart,
		Doc: "Use a plain sum or product when the carry or high half is not used.",
	},
	{
		Name: "signed-product-by-one", Root: arith.MulSIExtended, Apply: signedProductByOne,
		Doc: "The high half of x * 1 is the sign of x.",
	},
	{
		Name: "invert-comparison", Root: arith.XOrI, Apply: invertComparison,
		Doc: "The complement of a comparison is the opposite comparison.",
	},
	{
		Name: "negations-cancel", RootIf: rewrite.OneOf(arith.MulF, arith.DivF), Apply: negationsCancel,
		Doc: "Multiplying or dividing two negated floats needs no negation.",
	},
}

// soundFlags returns the overflow flags that two ops share, less those that
// combining their constants would break.
func soundFlags(a, b *ir.Op, overflows func(signed bool) bool) int64 {
	flags := arith.OverflowOf(a) & arith.OverflowOf(b)
	if overflows(true) {
		flags &^= scalar.NoSignedWrap
	}
	if overflows(false) {
		flags &^= scalar.NoUnsignedWrap
	}
	return flags
}

// An offset is ±x ± c.
type offset struct {
	x                  *ir.Value
	c                  num.Int
	negatesX, negatesC bool
}

func offsetOf(op *ir.Op) (o offset, ok bool) {
	if !op.Is(arith.AddI) && !op.Is(arith.SubI) {
		return o, false
	}
	sum := arith.IntOp{Op: op}
	if c, ok := ir.ConstantOf(sum.Rhs()).(*ir.IntAttr); ok {
		return offset{x: sum.Lhs(), c: c.Value, negatesC: op.Is(arith.SubI)}, true
	}
	if c, ok := ir.ConstantOf(sum.Lhs()).(*ir.IntAttr); ok && op.Is(arith.SubI) {
		return offset{x: sum.Rhs(), c: c.Value, negatesX: true}, true
	}
	return o, false
}

// goesRound reports whether op takes middle, whose op takes x, in a cycle. A graph region may have one.
func goesRound(op *ir.Op, middle, x *ir.Value) bool { return x.Op() == op || x == middle }

func mergeAddedConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, ok := offsetOf(op)
	if !ok {
		return rw.Decline("neither operand is a scalar constant")
	}
	inner, ok := offsetOf(outer.x.Op())
	if !ok || goesRound(op, outer.x, inner.x) {
		return rw.DeclineAt(outer.x, "the other operand does not add or subtract a constant")
	}
	// The outer op may flip both signs of the inner one.
	negatesX := inner.negatesX != outer.negatesX
	negatesInner := inner.negatesC != outer.negatesX
	combine := func(signed bool) (c num.Int, overflows bool) {
		switch {
		case negatesInner == outer.negatesC:
			return inner.c.AddOverflow(outer.c, signed)
		case negatesInner:
			return outer.c.SubOverflow(inner.c, signed)
		}
		return inner.c.SubOverflow(outer.c, signed)
	}
	flags := soundFlags(op, outer.x.Op(), func(signed bool) bool {
		_, overflows := combine(signed)
		return overflows
	})
	combined, _ := combine(false)
	b := &rw.Builder
	c := arith.NewConstant(b, ir.NewIntValue(op.Type(), combined))
	switch {
	case negatesX:
		return rw.Replace(op, arith.NewWithFlags(b, arith.SubI, flags, c, inner.x))
	case negatesInner && outer.negatesC:
		return rw.Replace(op, arith.NewWithFlags(b, arith.SubI, flags, inner.x, c))
	}
	return rw.Replace(op, arith.NewWithFlags(b, arith.AddI, flags, inner.x, c))
}

func mergeMultipliedConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	product := arith.IntOp{Op: op}
	outer, ok := ir.ConstantOf(product.Rhs()).(*ir.IntAttr)
	if !ok {
		return rw.DeclineAt(product.Rhs(), "the right operand is not a scalar constant")
	}
	x, factor := arith.Operands(product.Lhs(), arith.MulI)
	if x == nil || goesRound(op, product.Lhs(), x) || !ir.Is[*ir.IntAttr](ir.ConstantOf(factor)) {
		return rw.DeclineAt(product.Lhs(), "the left operand is not a product with a constant")
	}
	inner, _ := scalar.IntOf(ir.ConstantOf(factor))
	flags := soundFlags(op, product.Lhs().Op(), func(signed bool) bool {
		_, overflows := inner.MulOverflow(outer.Value, signed)
		return overflows
	})
	c := arith.NewConstant(&rw.Builder, ir.NewIntValue(op.Type(), inner.Mul(outer.Value)))
	return rw.Replace(op, arith.NewWithFlags(&rw.Builder, arith.MulI, flags, x, c))
}

// IsAllOnes reports whether v, which may be nil, is a constant with every bit set: -1, or true.
func IsAllOnes(v *ir.Value) bool {
	return v != nil && scalar.IsInt(ir.ConstantOf(v), num.Int.IsAllOnes)
}

func addNegated(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, operand := range slices.Backward(op.Operands()) {
		if y, factor := arith.Operands(operand, arith.MulI); IsAllOnes(factor) {
			return rw.Replace(op, rw.Make(arith.SubI, op.Operand(1-i), y))
		}
	}
	return rw.Decline("neither operand is a product with -1")
}

func subtractMinuend(rw *rewrite.Rewriter, op *ir.Op) bool {
	difference := arith.IntOp{Op: op}
	a, b := arith.Operands(difference.Lhs(), arith.SubI)
	zero := scalar.Number(op.Type(), 0)
	if a != difference.Rhs() || zero == nil {
		return rw.DeclineAt(difference.Lhs(), "the left operand does not subtract from the right one")
	}
	flags := arith.OverflowOf(op) & arith.OverflowOf(difference.Lhs().Op())
	return rw.Replace(op, arith.NewWithFlags(&rw.Builder, arith.SubI, flags, arith.NewConstant(&rw.Builder, zero), b))
}

func dropUnusedHighPart(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !op.Result(1).Unused() {
		return rw.DeclineAt(op.Result(1), "the second result is used")
	}
	plain := arith.MulI
	if op.Is(arith.AddUIExtended) {
		plain = arith.AddI
	}
	return rw.Replace(op, rw.Make(plain, op.Operands()...), nil)
}

func signedProductByOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	product := arith.ExtendedOp{Op: op}
	x := product.Lhs()
	isByOne := scalar.IsInt(ir.ConstantOf(product.Rhs()), num.Int.IsOne) && elemWidth(x) != 1 // as an i1, it is -1
	if !isByOne || ir.ElemOf(x.Type()) == ir.Index {
		return rw.DeclineAt(product.Rhs(), "the right operand is not the constant 1 of a fixed width above one bit")
	}
	negative := arith.Compare(&rw.Builder, scalar.SLT, x, arith.Number(&rw.Builder, x.Type(), 0))
	return rw.Replace(op, x, rw.MakeAs(arith.ExtSI, x.Type(), negative))
}

func invertComparison(rw *rewrite.Rewriter, op *ir.Op) bool {
	xor := arith.IntOp{Op: op}
	comparison, ok := ir.DefinedBy[arith.CmpIOp](xor.Lhs())
	if !ok || !IsAllOnes(xor.Rhs()) {
		return rw.Decline("this is not an arith.cmpi xor true")
	}
	opposite := comparison.Predicate().Inverse()
	return rw.Replace(op, arith.Compare(&rw.Builder, opposite, comparison.Lhs(), comparison.Rhs()))
}

// sources returns the operands of the ops that define both of op's operands,
// if those are of the kind def and take one type.
func sources(op *ir.Op, def *ir.OpDef) (inputs []*ir.Value, ok bool) {
	lhs, rhs := op.Operand(0).Op(), op.Operand(1).Op()
	if !lhs.Is(def) || !rhs.Is(def) || !ir.SameTypes(lhs.Operands(), rhs.Operands()) {
		return nil, false
	}
	return []*ir.Value{lhs.Operand(0), rhs.Operand(0)}, true
}

func negationsCancel(rw *rewrite.Rewriter, op *ir.Op) bool {
	inputs, ok := sources(op, arith.NegF)
	if !ok {
		return rw.Decline("the operands are not both negated")
	}
	return rw.ReplaceWith(op, rw.Remake(op, inputs, []ir.Type{op.Type()}))
}
