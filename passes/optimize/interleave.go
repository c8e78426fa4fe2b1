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

// A loop in which each trip waits for the one before leaves most of a processor idle. Several trips of the loop around it
// are several such chains, which unroll-and-jam runs side by side:
//
//	for %i { for %j { S[%i] += A[%i, %j] } }      =>      for %i step 2 { for %j { S[%i] += ...;  S[%i + 1] += ... } }
//
// It also pays where the trips load the same vectors, or from the same cache lines. If a dependence forbids it, skewing the
// inner loop may help. If the inner bounds follow the outer variable, the trips that all copies make are cut out first.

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
		o.interleave(loop)
	}
	if o.Changes != changes {
		affinepasses.ReplaceScalars(o.Rewriter, o.analysis, o.Op) // the copies share their loads
	}
}

func (o *optimizer) interleave(loop affine.ForOp) {
	planned := loop.IntAttr(jamAttr)
	if planned <= 1 && o.isScalarReduction(loop) {
		planned = partialResults
	}
	if planned > 1 {
		o.Attempt("interleave", loop.Op, func() error { return affinepasses.UnrollAndJam(o.Rewriter, o.analysis, loop, planned) })
		return
	}
	factor, hasChain := o.jamFactor(loop)
	if factor == 1 {
		return
	}
	o.Attempt("interleave", loop.Op, func() error {
		whyNotStraight := o.jam(loop, factor, 0)
		if whyNotStraight == nil || !hasChain {
			return whyNotStraight
		}
		if err := o.jam(loop, factor, skewFactor); err != nil {
			return whyNotStraight // that is about the loops as the user wrote them
		}
		return nil
	})
}

// isScalarReduction reports whether an innermost loop that makes no vectors can have several partial results instead.
func (o *optimizer) isScalarReduction(loop affine.ForOp) bool {
	if !affinepasses.CarriesValues(loop) || !affinepasses.IsInnermost(loop) || isPlanned(loop) {
		return false
	}
	if tripsAtMost(loop) < 4*partialResults {
		return false
	}
	reductions, err := affinepasses.Reductions(loop)
	return err == nil && affinepasses.AreAssociative(reductions) && !o.canVectorize(loop)
}

// jamFactor returns how many trips of a loop around innermost ones should run
// together, and whether that is because each of those is one chain of dependent ops.
func (o *optimizer) jamFactor(loop affine.ForOp) (factor int64, hasChain bool) {
	inner := innerLoops(loop)
	if !isWorthJamming(loop, inner) {
		return 1, false
	}
	var sharesVectors, sharesLines bool
	rows, size := 1, 1 // the most that one inner loop streams through, and its most ops
	for _, l := range inner {
		accesses := accessesIn(l.Op)
		if o.canVectorize(l) {
			if len(inner) <= 2 && sharesVectorsAcross(loop, l) {
				sharesVectors = true
			}
		} else {
			hasChain = hasChain || affinepasses.CarriesValues(l) || o.analysis.CheckParallel(l.Op) != nil
			sharesLines = sharesLines || anyWalks(walking(accesses, l, acrossRow), loop, alongRow)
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

// isWorthJamming reports whether a loop is free to be jammed, and stands around innermost ones of which some is long.
func isWorthJamming(loop affine.ForOp, inner []affine.ForOp) bool {
	if len(inner) == 0 || affinepasses.CarriesValues(loop) || isPlanned(loop) {
		return false
	}
	holdsLoops := func(l affine.ForOp) bool { return !affinepasses.IsInnermost(l) }
	if !ir.AllEffects(loop.Op, isAffineAccess) || slices.ContainsFunc(inner, holdsLoops) {
		return false
	}
	return slices.ContainsFunc(inner, func(l affine.ForOp) bool { return tripsAtMost(l) > shortLoop })
}

// sharesVectorsAcross reports whether the trips of an outer loop use the same vectors in an inner one that accumulates.
func sharesVectorsAcross(outer, inner affine.ForOp) bool {
	common := walking(accessesIn(inner.Op), outer, stays)
	accumulates := inner.NumResults() > 0 || slices.ContainsFunc(common, affine.AccessOp.IsStore)
	return accumulates && anyWalks(common, inner, alongRow)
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
	if affinepasses.Leaps(inner) || affinepasses.Leaps(outer) || affinepasses.HasSeveralLowerBounds(outer) {
		return errors.New("the bounds of a loop in it follow it, and not by steps of 1")
	}
	lower, upper := inner.Lower().Simplified(), inner.Upper().Simplified()
	if !isLinearIn(lower, outer) || !isLinearIn(upper, outer) {
		return errors.New("the bounds of a loop in it follow it, and not linearly")
	}
	start, startVaries := extremeInGroup(lower, affine.Greatest, outer, factor)
	end, endVaries := extremeInGroup(upper, affine.Least, outer, factor)
	if startVaries {
		inner = affinepasses.Split(o.Rewriter, inner, affine.Concat(start, upper).Canonical(), start)
	}
	if endVaries {
		resume := affinepasses.Tightest(dependence.At(inner.Op), affine.Concat(end, start).Canonical(), affine.Greatest)
		affinepasses.Split(o.Rewriter, inner, end, resume)
	}
	return nil
}

// isLinearIn reports whether a bound is one expression that changes by the same amount with each trip of a loop.
func isLinearIn(bound affine.ValueMap, loop affine.ForOp) bool {
	_, isLinear := affinepasses.Slope(bound, loop.Induction())
	isOtherLocal := func(v *ir.Value) bool { return v != loop.Induction() && loop.Encloses(v) }
	return isLinear && len(bound.Results()) == 1 && !slices.ContainsFunc(bound.Operands, isOtherLocal)
}

// extremeInGroup returns the least or greatest that a linear bound is in the current group of a loop's trips.
// It is so at the group's first trip or at its last.
func extremeInGroup(bound affine.ValueMap, wanted affine.Extremum, loop affine.ForOp, factor int64) (_ affine.ValueMap, varies bool) {
	induction := loop.Induction()
	slope, _ := affinepasses.Slope(bound, induction)
	if slope == 0 {
		return bound, false
	}
	trip := affine.Combine(affine.Identity(induction), loop.Lower(), func(v, lower *expr.Expr) *expr.Expr {
		positionInGroup := v.Sub(lower).Mod(expr.Const(factor))
		return v.Sub(positionInGroup)
	})
	isAtLastTrip := (slope > 0) == (wanted == affine.Greatest)
	if isAtLastTrip {
		trip = trip.Plus(factor - 1)
	}
	return bound.Substitute(slices.Index(bound.Operands, induction), trip).Simplified(), true
}
