package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Joining digits and splitting them again, or the reverse, cancels as far as the two bases agree:
//
//	%n = linearize disjoint [%a, %b, %c] by (2, 6, 5)           %x, %y = delinearize (linearize [%a, %b] by (2, 6))
//	%x, %y, %z = delinearize %n into (3, 4, 5)            =>        into (3, 4);  %z = %c
//
// That needs each digit to be within its bound, which a delinearize_index ensures and "disjoint" promises.
// The bases here are padded: they have a bound for each digit, of which the first may be noBound.

var radixPatterns = []*rewrite.Pattern{
	{
		Name: "delinearize-linearized-tail", Root: affine.DelinearizeIndex, Apply: delinearizeLinearizedTail,
		Doc: "Take the last indices straight from a disjoint linearize_index with the same last bounds.",
	},
	{
		Name: "delinearize-unit-bounds", Root: affine.DelinearizeIndex, Apply: delinearizeUnitBounds,
		Doc: "An index whose bound is 1 is 0.",
	},
	{
		Name: "delinearize-split-last", Root: affine.DelinearizeIndex, Apply: delinearizeSplitLast,
		Doc: "Split only the last index of a disjoint linearize_index, where several bounds span it.",
	},
	{
		Name: "linearize-delinearized-run", Root: affine.LinearizeIndex, Apply: linearizeDelinearizedRun,
		Doc: "Don't split a run of indices that is joined again with the same bounds.",
	},
	{
		Name: "linearize-leading-zero", Root: affine.LinearizeIndex, Apply: linearizeLeadingZero,
		Doc: "Drop a first index that is 0.",
	},
	{
		Name: "linearize-unit-bounds", Root: affine.LinearizeIndex, Apply: linearizeUnitBounds,
		Doc: "Drop an index that is 0, or promised to be, and whose bound is 1.",
	},
}

// noBound stands for the first bound of a basis that omits it.
var noBound ir.Mixed

func unpadded(basis []ir.Mixed) []ir.Mixed {
	if len(basis) > 0 && basis[0] == noBound {
		return basis[1:]
	}
	return basis
}

func delinearize(rw *rewrite.Rewriter, linear *ir.Value, padded []ir.Mixed) []*ir.Value {
	if len(padded) == 0 {
		return nil
	}
	return affine.NewDelinearize(&rw.Builder, linear, unpadded(padded), len(padded))
}

func relinearize(rw *rewrite.Rewriter, like affine.RadixOp, digits []*ir.Value, padded []ir.Mixed) *ir.Value {
	return affine.NewLinearize(&rw.Builder, digits, unpadded(padded), like.IsDisjoint())
}

// disjointSource returns the disjoint linearize_index that a delinearize_index splits, or declines.
func disjointSource(rw *rewrite.Rewriter, split affine.RadixOp) (affine.RadixOp, bool) {
	join := affine.RadixOp{Op: split.Linear().Op()}
	if !join.Is(affine.LinearizeIndex) || !join.IsDisjoint() {
		return join, rw.DeclineAt(split.Linear(), "this is not a disjoint affine.linearize_index")
	}
	return join, true
}

func delinearizeLinearizedTail(rw *rewrite.Rewriter, op *ir.Op) bool {
	split := affine.RadixOp{Op: op}
	join, ok := disjointSource(rw, split)
	if !ok {
		return false
	}
	joinBasis, splitBasis := join.PaddedBasis(), split.PaddedBasis()
	shared := sharedTail(joinBasis, splitBasis)
	if shared == len(splitBasis) && shared < len(joinBasis) {
		shared-- // the first result also holds the digits that are left
	}
	if shared <= 0 {
		return rw.Decline("the two ops end in different bounds")
	}
	joinFront, splitFront := len(joinBasis)-shared, len(splitBasis)-shared
	front := relinearize(rw, join, join.Digits()[:joinFront], joinBasis[:joinFront])
	frontDigits := delinearize(rw, front, splitBasis[:splitFront])
	return rw.Replace(op, slices.Concat(frontDigits, join.Digits()[joinFront:])...)
}

// sharedTail returns in how many of their last bounds two bases agree.
func sharedTail(a, b []ir.Mixed) (count int) {
	for count < min(len(a), len(b)) {
		bound := a[len(a)-1-count]
		if bound == noBound || bound != b[len(b)-1-count] {
			break
		}
		count++
	}
	return count
}

func delinearizeUnitBounds(rw *rewrite.Rewriter, op *ir.Op) bool {
	split := affine.RadixOp{Op: op}
	basis := split.PaddedBasis()
	isUnit := func(bound ir.Mixed) bool { return bound.IsInt(1) }
	if !slices.ContainsFunc(basis, isUnit) {
		return rw.Decline("none of its bounds is 1")
	}
	zero := arith.Index(&rw.Builder, 0)
	others := delinearize(rw, split.Linear(), slices.DeleteFunc(slices.Clone(basis), isUnit))
	digits := make([]*ir.Value, len(basis))
	for i, bound := range basis {
		if isUnit(bound) {
			digits[i] = zero
		} else {
			digits[i], others = others[0], others[1:]
		}
	}
	return rw.Replace(op, digits...)
}

func delinearizeSplitLast(rw *rewrite.Rewriter, op *ir.Op) bool {
	split := affine.RadixOp{Op: op}
	join, ok := disjointSource(rw, split)
	if !ok || len(join.Basis()) == 0 {
		return false
	}
	joinBasis, splitBasis := join.PaddedBasis(), split.PaddedBasis()
	last := len(join.Digits()) - 1
	start, found := tailWithProduct(splitBasis, joinBasis[last])
	if !found || len(splitBasis)-start < 2 {
		return rw.Decline("no run of its last bounds multiplies to the last bound of the linearize_index")
	}
	front := relinearize(rw, join, join.Digits()[:last], joinBasis[:last])
	frontDigits := delinearize(rw, front, splitBasis[:start])
	lastDigits := delinearize(rw, join.Digits()[last], splitBasis[start:])
	return rw.Replace(op, slices.Concat(frontDigits, lastDigits)...)
}

// tailWithProduct returns from where on the bounds of a basis are constants whose product is the wanted one.
func tailWithProduct(basis []ir.Mixed, wanted ir.Mixed) (start int, found bool) {
	target, isConstant := wanted.Int()
	if !isConstant {
		return 0, false
	}
	product := int64(1)
	for start = len(basis); start > 0 && product < target; start-- {
		bound, isConstant := basis[start-1].Int()
		if !isConstant {
			return 0, false
		}
		product = ir.MulSizes(product, bound)
	}
	return start, product == target
}

// A digitRun is some digits in a row that one op splits off and another joins again, with the same bounds.
type digitRun struct {
	split, join     affine.RadixOp
	inSplit, inJoin int // the position of the first
	length          int
}

func linearizeDelinearizedRun(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := affine.RadixOp{Op: op}
	for i, digit := range join.Digits() {
		if !digit.IsResultOf(affine.DelinearizeIndex) {
			continue
		}
		run := digitRun{split: affine.RadixOp{Op: digit.Op()}, join: join, inSplit: digit.Index(), inJoin: i, length: 1}
		if !run.startsAlike() {
			continue
		}
		for run.goesOn() {
			run.length++
		}
		if run.length > 1 {
			return run.merge(rw)
		}
	}
	return rw.Decline("no two of its indices in a row come from one affine.delinearize_index with the same bounds")
}

// startsAlike reports whether the first digit has one bound in both ops, or else its bound does not matter.
func (r digitRun) startsAlike() bool {
	if r.split.PaddedBasis()[r.inSplit] == r.join.PaddedBasis()[r.inJoin] {
		return true
	}
	isFirstOfBoth := r.inSplit == 0 && r.inJoin == 0
	isBoundByPromise := r.inSplit == 0 && !r.split.HasOuterBound() && r.join.IsDisjoint()
	return isFirstOfBoth || isBoundByPromise
}

// goesOn reports whether the next digit is the same in both ops, with the same bound.
func (r digitRun) goesOn() bool {
	i, j := r.inJoin+r.length, r.inSplit+r.length
	if i >= len(r.join.Digits()) || j >= len(r.split.Digits()) {
		return false
	}
	return r.join.Digits()[i] == r.split.Digits()[j] && r.join.PaddedBasis()[i] == r.split.PaddedBasis()[j]
}

// merge joins one digit in place of the run. Its bound is the product of theirs.
func (r digitRun) merge(rw *rewrite.Rewriter) bool {
	start, end := r.inJoin, r.inJoin+r.length
	basis := r.join.PaddedBasis()
	bounds := slices.Clone(basis[start:end])
	var size ir.Mixed
	var merged *ir.Value
	var splitDigits []*ir.Value
	if r.length == len(r.split.Digits()) {
		merged, size = r.split.Linear(), productOf(rw, bounds)
	} else {
		if bounds[0].Value != nil {
			bounds[0] = r.split.PaddedBasis()[r.inSplit] // the join's own may not be defined yet
		}
		rw.Within(ir.Before(r.split.Op), func() {
			size = productOf(rw, bounds)
			merged, splitDigits = r.splitInTwoSteps(rw, bounds, size)
		})
	}
	if bounds[0] != basis[start] {
		size = productOf(rw, basis[start:end])
	}
	digits := slices.Replace(slices.Clone(r.join.Digits()), start, end, merged)
	rw.Replace(r.join.Op, relinearize(rw, r.join, digits, slices.Replace(basis, start, end, size)))
	if splitDigits != nil {
		rw.Replace(r.split.Op, splitDigits...)
	}
	return true
}

// splitInTwoSteps splits off the run as one digit, and then splits that, for the other users of its digits.
func (r digitRun) splitInTwoSteps(rw *rewrite.Rewriter, bounds []ir.Mixed, size ir.Mixed) (merged *ir.Value, all []*ir.Value) {
	coarseBasis := slices.Replace(r.split.PaddedBasis(), r.inSplit, r.inSplit+r.length, size)
	coarse := delinearize(rw, r.split.Linear(), coarseBasis)
	merged = coarse[r.inSplit]
	return merged, slices.Concat(coarse[:r.inSplit], delinearize(rw, merged, bounds), coarse[r.inSplit+1:])
}

// productOf multiplies bounds. It gives noBound if the first is that.
func productOf(rw *rewrite.Rewriter, bounds []ir.Mixed) ir.Mixed {
	if bounds[0] == noBound {
		return noBound
	}
	product := expr.Const(1)
	for i := range bounds {
		product = product.Mul(expr.Symbol(i))
	}
	return affine.Bind(expr.NewMap(0, len(bounds), product), bounds...).Canonical().Folded(&rw.Builder, affine.Apply)
}

func linearizeLeadingZero(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := affine.RadixOp{Op: op}
	if len(join.Digits()) < 2 || !ir.IsConstantInt(join.Digits()[0], 0) {
		return rw.Decline("its first index is not 0")
	}
	return rw.Replace(op, relinearize(rw, join, join.Digits()[1:], join.PaddedBasis()[1:]))
}

func linearizeUnitBounds(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := affine.RadixOp{Op: op}
	var digits []*ir.Value
	var basis []ir.Mixed
	for i, bound := range join.PaddedBasis() {
		digit := join.Digits()[i]
		addsNothing := bound.IsInt(1) && (join.IsDisjoint() || ir.IsConstantInt(digit, 0))
		if !addsNothing {
			digits = append(digits, digit)
			basis = append(basis, bound)
		}
	}
	if len(digits) == len(join.Digits()) {
		return rw.Decline("no index with a bound of 1 is known to be 0")
	}
	return rw.Replace(op, relinearize(rw, join, digits, basis))
}
