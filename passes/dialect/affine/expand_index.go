package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// A digit's stride is the product of the bounds after it. For the basis (2, 3, 5) those are 15 and 5:
//
//	linearize [%a, %b, %c]     =>     %a * 15 + %b * 5 + %c
//	delinearize %n             =>     %n floordiv 15,  (%n mod 15) floordiv 5,  %n mod 5
//
// One set of patterns writes that with arith, and the other with affine.apply.

var expandIndexPatterns = []*rewrite.Pattern{
	{
		Name: "expand-delinearize", Root: affine.DelinearizeIndex, Apply: expandDelinearize,
		Doc: "Split an index with divisions and remainders.",
	},
	{
		Name: "expand-linearize", Root: affine.LinearizeIndex, Apply: expandLinearize,
		Doc: "Join indices with products and sums, those that change least first.",
	},
}

// sparingDimensions returns patterns that leave an op whose results an affine op needs as dimensions, which arithmetic can't be.
func sparingDimensions(patterns []*rewrite.Pattern) (sparing []*rewrite.Pattern) {
	for _, pattern := range patterns {
		guarded := *pattern
		guarded.Apply = func(rw *rewrite.Rewriter, op *ir.Op) bool {
			isDimension := func(v *ir.Value) bool { return !affine.IsSymbol(v) && feedsAffineOp(v, map[*ir.Op]bool{}) }
			if slices.ContainsFunc(op.Results(), isDimension) {
				return rw.Decline("an affine op needs its result as a dimension; use --lower-affine or --affine-expand-index-ops-as-affine")
			}
			return pattern.Apply(rw, op)
		}
		sparing = append(sparing, &guarded)
	}
	return sparing
}

func feedsAffineOp(v *ir.Value, seen map[*ir.Op]bool) bool {
	for _, user := range v.Users() {
		if slices.Contains(affine.InputsOf(user), v) {
			return true
		}
		passesItOn := user.Is(affine.Apply) || user.Is(affine.DelinearizeIndex) || user.Is(affine.LinearizeIndex)
		if !passesItOn || seen[user] {
			continue
		}
		seen[user] = true
		if slices.ContainsFunc(user.Results(), func(result *ir.Value) bool { return feedsAffineOp(result, seen) }) {
			return true
		}
	}
	return false
}

var expandIndexAsAffinePatterns = []*rewrite.Pattern{
	{
		Name: "delinearize-as-apply", Root: affine.DelinearizeIndex, Apply: delinearizeAsApply,
		Doc: "Split an index with affine.apply.",
	},
	{
		Name: "linearize-as-apply", Root: affine.LinearizeIndex, Apply: linearizeAsApply,
		Doc: "Join indices with affine.apply.",
	},
}

// strides inserts, for each digit but the last, the product of the bounds of the digits after it.
func strides(b *ir.Builder, radix affine.RadixOp) []*ir.Value {
	flags := int64(scalar.NoSignedWrap)
	if radix.Def == affine.DelinearizeIndex || radix.IsDisjoint() {
		flags |= scalar.NoUnsignedWrap
	}
	times := func(product, factor *ir.Value) *ir.Value {
		if product == nil {
			return factor
		}
		return arith.NewWithFlags(b, arith.MulI, flags, product, factor)
	}
	basis := radix.InnerBasis()
	products := make([]*ir.Value, len(basis))
	// The constants are multiplied apart from the values, which takes no ops.
	var dynamic *ir.Value
	static := int64(1)
	for i, bound := range slices.Backward(basis) {
		if bound.Value != nil {
			dynamic = times(dynamic, bound.Value)
		} else if n, ok := bound.Int(); ok {
			static *= n
		}
		products[i] = dynamic
		if dynamic == nil || static != 1 {
			products[i] = times(dynamic, arith.Index(b, static))
		}
	}
	return products
}

func expandDelinearize(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, split := &rw.Builder, affine.RadixOp{Op: op}
	linear := split.Linear()
	strides := strides(b, split)
	if len(strides) == 0 {
		return rw.Replace(op, op.Operands()[:op.NumResults()]...)
	}
	digits := []*ir.Value{b.Make(arith.FloorDivSI, linear, strides[0])}
	for i, stride := range strides {
		digit := modulo(b, linear, stride, scalar.NoSignedWrap)
		if i+1 < len(strides) {
			digit = b.Make(arith.DivSI, digit, strides[i+1])
		}
		digits = append(digits, digit)
	}
	return rw.Replace(op, digits...)
}

func expandLinearize(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, radix := &rw.Builder, affine.RadixOp{Op: op}
	type term struct {
		value *ir.Value
		loops int // that it could be hoisted out of
	}
	var terms []term
	strides := strides(b, radix)
	for i, digit := range radix.Digits() {
		t := term{value: digit, loops: loopsBetween(digit, op)}
		if i < len(strides) {
			t.value = arith.NewWithFlags(b, arith.MulI, scalar.NoSignedWrap, digit, strides[i])
		}
		terms = append(terms, t)
	}
	if len(terms) == 0 {
		return rw.Replace(op, arith.Index(b, 0))
	}
	slices.SortStableFunc(terms, func(x, y term) int { return y.loops - x.loops })
	sum := terms[0].value
	for _, t := range terms[1:] {
		sum = arith.NewWithFlags(b, arith.AddI, scalar.NoSignedWrap, sum, t.value)
	}
	return rw.Replace(op, sum)
}

// loopsBetween counts the loops around an op that a value is defined outside.
func loopsBetween(v *ir.Value, op *ir.Op) (count int) {
	for parent := op.Parent(); parent != nil && !parent.Encloses(v); parent = parent.Parent() {
		if ir.Implements[ir.LoopLike](parent.Def) {
			count++
		}
	}
	return count
}

// strideExprs is like strides, as expressions whose symbols are the inner basis.
func strideExprs(radix affine.RadixOp) []*expr.Expr {
	products := make([]*expr.Expr, len(radix.InnerBasis()))
	product := expr.Const(1)
	for i := range slices.Backward(products) {
		product = product.Mul(expr.Symbol(i))
		products[i] = product
	}
	return products
}

func hasSymbolicBasis(rw *rewrite.Rewriter, radix affine.RadixOp) bool {
	for _, bound := range radix.InnerBasis() {
		if v := bound.Value; v != nil && affine.IsDim(v) && !affine.IsSymbol(v) {
			return rw.DeclineAt(v, "an affine loop changes its basis, so the result is not affine")
		}
	}
	return len(radix.Digits()) > 0
}

func delinearizeAsApply(rw *rewrite.Rewriter, op *ir.Op) bool {
	radix := affine.RadixOp{Op: op}
	if !hasSymbolicBasis(rw, radix) {
		return false
	}
	var digits []*ir.Value
	inputs := append([]ir.Mixed{{Value: radix.Linear()}}, radix.InnerBasis()...)
	rest := expr.Dim(0)
	for _, stride := range append(strideExprs(radix), expr.Const(1)) {
		digit := expr.NewMap(1, len(inputs)-1, rest.FloorDiv(stride))
		digits = append(digits, affine.ComposedApply(&rw.Builder, digit, inputs...))
		rest = rest.Mod(stride)
	}
	return rw.Replace(op, digits...)
}

func linearizeAsApply(rw *rewrite.Rewriter, op *ir.Op) bool {
	radix := affine.RadixOp{Op: op}
	if !hasSymbolicBasis(rw, radix) {
		return false
	}
	sum := expr.Const(0)
	for i, stride := range append(strideExprs(radix), expr.Const(1)) {
		sum = sum.Add(expr.Dim(i).Mul(stride))
	}
	m := expr.NewMap(len(radix.Digits()), len(radix.InnerBasis()), sum)
	inputs := append(shapes.Mix(radix.Digits()), radix.InnerBasis()...)
	return rw.Replace(op, affine.ComposedApply(&rw.Builder, m, inputs...))
}
