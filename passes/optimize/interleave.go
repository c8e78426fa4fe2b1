package optimize

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

const (
	maxJammedOps = 400 // in the body of an innermost loop
	// shortLoop is the most trips that a processor overlaps by itself. The back end unrolls such a loop,
	// and may then vectorize the one around it.
	shortLoop = 4
	// skewFactor is how many trips of an inner loop each trip of the outer lags behind the one before.
	// With 1, a stencil's trips would wait for each other within one trip of the jammed loop.
	skewFactor = 2
)

func (o *optimizer) interleaveTrips() {
	changes := o.Changes
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		if factor := loop.IntAttr(jamAttr); factor > 1 {
			o.Attempt("interleave", loop.Op, func() error {
				return affinepasses.UnrollAndJam(o.Rewriter, o.analysis, loop, factor)
			})
		} else if o.isScalarReduction(loop) {
			o.Attempt("interleave", loop.Op, func() error {
				return affinepasses.UnrollAndJam(o.Rewriter, o.analysis, loop, partialResults)
			})
		} else if factor, hasChain := o.jamFactor(loop); factor > 1 {
			o.Attempt("interleave", loop.Op, func() error {
				err := o.jam(loop, factor, 0)
				if err != nil && hasChain && o.jam(loop, factor, skewFactor) == nil {
					return nil
				}
				return err
			})
		}
	}
	if o.Changes != changes {
		affinepasses.ReplaceScalars(o.Rewriter, o.analysis, o.Op)
	}
}

// isScalarReduction reports whether an innermost loop that makes no vectors can have several partial results instead.
func (o *optimizer) isScalarReduction(loop affine.ForOp) bool {
	if loop.NumResults() == 0 || !affinepasses.IsInnermost(loop) || isPlanned(loop) ||
		tripsAtMost(loop) < 4*partialResults {
		return false
	}
	reductions, err := affinepasses.Reductions(loop)
	return err == nil && !slices.ContainsFunc(reductions, func(r affinepasses.Reduction) bool {
		return !r.IsAssociative()
	}) && !o.canVectorize(loop)
}

// jamFactor returns how many trips of a loop around innermost ones should run
// together, and whether that is because each of those is one chain of dependent ops.
func (o *optimizer) jamFactor(loop affine.ForOp) (factor int64, hasChain bool) {
	inner := innerLoops(loop)
	if len(inner) == 0 || loop.NumResults() > 0 || isPlanned(loop) || !ir.AllEffects(loop.Op, isAffineAccess) ||
		slices.ContainsFunc(inner, func(l affine.ForOp) bool { return !affinepasses.IsInnermost(l) }) {
		return 1, false
	}
	if !slices.ContainsFunc(inner, func(l affine.ForOp) bool { return tripsAtMost(l) > shortLoop }) {
		return 1, false
	}
	sharesVectors, sharesLines, rows, size := false, false, 1, 1
	for _, l := range inner {
		accesses := accessesIn(l.Op)
		if o.canVectorize(l) {
			sharesVectors = sharesVectors || len(inner) <= 2 && sharesVectorsAcross(loop, l)
		} else {
			hasChain = hasChain || l.NumResults() > 0 || o.analysis.CheckParallel(l.Op) != nil
			sharesLines = sharesLines || len(walking(walking(accesses, l, acrossRow), loop, alongRow)) > 0
		}
		rows = max(rows, len(walking(accesses, loop, acrossRow)))
		size = max(size, len(slices.Collect(l.Region(0).Walk())))
	}
	switch {
	case rows == 1 && (hasChain || sharesLines):
		factor = 8
	case hasChain || sharesLines || sharesVectors:
		factor = 4
	default:
		return 1, false
	}
	if tripsAtMost(loop) < factor || size*int(factor) > maxJammedOps {
		return 1, false
	}
	return factor, hasChain
}

// sharesVectorsAcross reports whether the trips of an outer loop use the same vectors in an inner one that accumulates.
func sharesVectorsAcross(outer, inner affine.ForOp) bool {
	common := walking(accessesIn(inner.Op), outer, stays)
	accumulates := inner.NumResults() > 0 || slices.ContainsFunc(common, affine.AccessOp.IsStore)
	return accumulates && len(walking(common, inner, alongRow)) > 0
}

func isAffineAccess(by *ir.Op, _ ir.Effect) bool { return ir.Implements[affine.AccessOp](by.Def) }

func (o *optimizer) canVectorize(loop affine.ForOp) bool {
	plan := vectorization(loop, o.lanesFor(loop))
	plan.Whole = true
	return plan.Check(o.analysis) == nil
}

// jam unrolls and jams a loop, after skewing the loops in it and cutting off the trips that not all copies make.
func (o *optimizer) jam(loop affine.ForOp, factor, skew int64) error {
	return o.atomically(func() error {
		for _, inner := range innerLoops(loop) {
			if skew > 0 {
				affinepasses.Skew(o.Rewriter, inner, loop, skew)
			}
			if err := o.cutCommonTrips(loop, inner, factor); err != nil {
				return err
			}
		}
		return affinepasses.UnrollAndJam(o.Rewriter, o.analysis, loop, factor)
	})
}

// cutCommonTrips cuts an inner loop whose bounds follow the outer one, so that
// its middle part is the same for each group of factor outer trips.
func (o *optimizer) cutCommonTrips(outer, inner affine.ForOp, factor int64) error {
	if !affinepasses.BoundsUse(inner, outer.Op) {
		return nil
	}
	bounds, v := [...]affine.ValueMap{inner.Lower().Simplified(), inner.Upper().Simplified()}, outer.Induction()
	if inner.Step() != 1 || outer.Step() != 1 || hasSeveralLowerBounds(outer) {
		return errors.New("the bounds of a loop in it follow it, and not by steps of 1")
	}
	first := affine.Combine(affine.Identity(v), outer.Lower(), func(v, lower *expr.Expr) *expr.Expr {
		return v.Sub(v.Sub(lower).Mod(expr.Const(factor)))
	})
	var common [2]affine.ValueMap
	var varies [2]bool
	for side, bound := range bounds {
		slope, linear := affinepasses.Slope(bound, v)
		if !linear || len(bound.Results()) > 1 ||
			slices.ContainsFunc(bound.Operands, func(u *ir.Value) bool { return u != v && outer.Encloses(u) }) {
			return errors.New("the bounds of a loop in it follow it, and not linearly")
		}
		// The strictest bound of a group is that of its first trip or of its last.
		common[side], varies[side] = bound, slope != 0
		if varies[side] {
			strictest := first
			if (slope > 0) == (side == 0) {
				strictest = first.With(first.Results()[0].Plus(factor - 1))
			}
			common[side] = bound.Substitute(slices.Index(bound.Operands, v), strictest).Simplified()
		}
	}
	if varies[0] {
		inner = affinepasses.Split(o.Rewriter, inner, affine.Concat(common[0], bounds[1]).Canonical(), common[0])
	}
	if varies[1] {
		rest := affine.Concat(common[1], common[0]).Canonical()
		affinepasses.Split(o.Rewriter, inner, common[1],
			affinepasses.Tightest(dependence.At(inner.Op), rest, affine.Greatest))
	}
	return nil
}
