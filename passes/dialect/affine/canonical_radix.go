package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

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

// unpadded removes the zero Mixed that stands for a missing first bound.
func unpadded(basis []ir.Mixed) []ir.Mixed {
	if len(basis) > 0 && basis[0] == (ir.Mixed{}) {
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
func disjointSource(rw *rewrite.Rewriter, op *ir.Op) (affine.RadixOp, bool) {
	source := affine.RadixOp{Op: op.Operand(0).Op()}
	if !source.Is(affine.LinearizeIndex) || !source.IsDisjoint() {
		return source, rw.DeclineAt(op.Operand(0), "this is not a disjoint affine.linearize_index")
	}
	return source, true
}

func delinearizeLinearizedTail(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, ok := disjointSource(rw, op)
	if !ok {
		return false
	}
	joined, split, digits := source.PaddedBasis(), affine.RadixOp{Op: op}.PaddedBasis(), source.Digits()
	i, j := len(joined), len(split)
	for i > 0 && j > 0 && joined[i-1] == split[j-1] && joined[i-1] != (ir.Mixed{}) {
		i, j = i-1, j-1
	}
	if j == 0 && i > 0 { // the first result also holds the indices that are left
		i, j = i+1, j+1
	}
	if i >= len(joined) {
		return rw.Decline("the two ops end in different bounds")
	}
	rest := delinearize(rw, relinearize(rw, source, digits[:i], joined[:i]), split[:j])
	return rw.Replace(op, slices.Concat(rest, digits[i:])...)
}

func delinearizeUnitBounds(rw *rewrite.Rewriter, op *ir.Op) bool {
	basis, isUnit := affine.RadixOp{Op: op}.PaddedBasis(), func(bound ir.Mixed) bool { return bound.IsInt(1) }
	if !slices.ContainsFunc(basis, isUnit) {
		return rw.Decline("none of its bounds is 1")
	}
	zero, rest := arith.Index(&rw.Builder, 0), delinearize(rw, op.Operand(0),
		slices.DeleteFunc(slices.Clone(basis), isUnit))
	digits := make([]*ir.Value, len(basis))
	for i, bound := range basis {
		digits[i] = zero
		if !isUnit(bound) {
			digits[i], rest = rest[0], rest[1:]
		}
	}
	return rw.Replace(op, digits...)
}

func delinearizeSplitLast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, ok := disjointSource(rw, op)
	if !ok || len(source.Basis()) == 0 {
		return false
	}
	joined, split, last := source.PaddedBasis(), affine.RadixOp{Op: op}.PaddedBasis(), len(source.Digits())-1
	target, ok := joined[last].Int()
	start, product := len(split), int64(1)
	for ; ok && start > 0 && product < target; start-- {
		var bound int64
		bound, ok = split[start-1].Int()
		product = ir.MulSizes(product, bound)
	}
	if !ok || product != target || len(split)-start < 2 {
		return rw.Decline("no run of its last bounds multiplies to the last bound of the linearize_index")
	}
	front := delinearize(rw, relinearize(rw, source, source.Digits()[:last], joined[:last]), split[:start])
	return rw.Replace(op, slices.Concat(front, delinearize(rw, source.Digits()[last], split[start:]))...)
}

func linearizeDelinearizedRun(rw *rewrite.Rewriter, op *ir.Op) bool {
	join := affine.RadixOp{Op: op}
	digits, basis := join.Digits(), join.PaddedBasis()
	for i, digit := range digits {
		if !digit.IsResultOf(affine.DelinearizeIndex) {
			continue
		}
		split, j := affine.RadixOp{Op: digit.Op()}, digit.Index()
		splitBasis := split.PaddedBasis()
		if splitBasis[j] != basis[i] && !(j == 0 && (i == 0 || join.IsDisjoint() && !split.HasOuterBound())) {
			continue
		}
		length := 1
		for i+length < len(digits) && j+length < len(splitBasis) &&
			digits[i+length] == split.Result(j+length) && basis[i+length] == splitBasis[j+length] {
			length++
		}
		if length > 1 {
			return mergeRun(rw, join, i, split, j, length)
		}
	}
	return rw.Decline("no two of its indices in a row come from one affine.delinearize_index with the same bounds")
}

// mergeRun makes one index of those that join has from position i on, and split gives from j on.
func mergeRun(rw *rewrite.Rewriter, join affine.RadixOp, i int, split affine.RadixOp, j, length int) bool {
	basis, merged := join.PaddedBasis(), split.Operand(0)
	run := slices.Clone(basis[i : i+length])
	var parts []*ir.Value
	var size ir.Mixed
	if length == split.NumResults() {
		size = productOf(rw, run)
	} else {
		if run[0].Value != nil {
			run[0] = split.PaddedBasis()[j] // the other may not be defined yet
		}
		rw.Within(ir.Before(split.Op), func() {
			size = productOf(rw, run)
			coarse := delinearize(rw, merged, slices.Replace(split.PaddedBasis(), j, j+length, size))
			merged = coarse[j]
			parts = slices.Concat(coarse[:j], delinearize(rw, merged, run), coarse[j+1:])
		})
	}
	if run[0] != basis[i] {
		size = productOf(rw, basis[i:i+length])
	}
	digits := slices.Replace(slices.Clone(join.Digits()), i, i+length, merged)
	rw.Replace(join.Op, relinearize(rw, join, digits, slices.Replace(basis, i, i+length, size)))
	return parts == nil || rw.Replace(split.Op, parts...)
}

// productOf multiplies bounds. It gives the zero Mixed if the first is missing.
func productOf(rw *rewrite.Rewriter, bounds []ir.Mixed) ir.Mixed {
	if bounds[0] == (ir.Mixed{}) {
		return ir.Mixed{}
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
		if digit := join.Digits()[i]; !bound.IsInt(1) || !join.IsDisjoint() && !ir.IsConstantInt(digit, 0) {
			digits, basis = append(digits, digit), append(basis, bound)
		}
	}
	if len(digits) == len(join.Digits()) {
		return rw.Decline("no index with a bound of 1 is known to be 0")
	}
	return rw.Replace(op, relinearize(rw, join, digits, basis))
}
