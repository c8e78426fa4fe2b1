package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// A stencil's time loop sweeps whole buffers again and again, so nothing stays in the cache from one step to the next.
// Tiling across time takes a few rows through many steps. But a row needs its neighbours from the sweep before, so the
// tile must slide back by that reach with each sweep. With tiles of 4 rows and a reach of 1:
//
//	row        0 1 2 3 4 5 6 7 8 9
//	sweep 0    a a a a b b b b c c          tile a goes through all three sweeps, then b, then c
//	sweep 1    a a a b b b b c c c
//	sweep 2    a a b b b b c c c c
//
// All that a trip depends on then lies in its own tile or in an earlier one. This is skewing and tiling in one.

// maxReach bounds how far from its own place a trip of a sweep may depend on another sweep.
const maxReach = 4

// TileTime tiles a loop that repeats some sweeps over buffers, as the time loop of a stencil does, so that one
// tile of the buffers goes through many steps while it is in the cache. The sweeps are the loops directly in it,
// of which there must be one at least.
//
// A tile has steps trips of the loop, and sizes[d] trips of the loop at depth d of each sweep.
func TileTime(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp, steps int64, sizes []int64) error {
	sweeps, err := sweepsOf(a, loop, len(sizes))
	if err != nil {
		return err
	}
	for _, sweep := range sweeps {
		if err := checkInnerBounds(append([]affine.ForOp{loop}, sweep...)); err != nil {
			return err
		}
	}
	reach, err := reachOf(a, loop, sweeps)
	if err != nil {
		return err
	}
	periods := StripMine(rw, loop, steps, loop.Op)
	count := int64(len(sweeps))
	// elapsed is how many sweeps a tile has had, at the start of a step.
	elapsed := affine.Identity(loop.Induction(), periods.Induction()).With(expr.Dim(0).Sub(expr.Dim(1)).Times(count))
	for depth, size := range sizes {
		rw.At = ir.Before(periods.Op)
		first, end := spanOfSweeps(&rw.Builder, sweeps, depth)
		rw.At = ir.Before(loop.Op)
		furthestSlide := steps * count * reach[depth]
		tiles := affine.NewFor(&rw.Builder, first, end.Plus(furthestSlide), size, nil, nil)
		rw.Move(loop.Op, tiles.End())
		for i, sweep := range sweeps {
			start := affine.Combine(affine.Identity(tiles.Induction()), elapsed, func(tile, elapsed *expr.Expr) *expr.Expr {
				slide := elapsed.Plus(int64(i)).Times(reach[depth])
				return tile.Sub(slide)
			})
			confine(rw, sweep[depth], start, size)
		}
	}
	return nil
}

// confine leaves a loop only those of its trips that are among some from a start on.
func confine(rw *rewrite.Rewriter, loop affine.ForOp, start affine.ValueMap, trips int64) {
	lower := affine.Concat(start, loop.Lower()).Simplified()
	upper := affine.Concat(start.Plus(trips), loop.Upper()).Simplified()
	setBounds(rw, loop, lower, upper)
}

// spanOfSweeps returns bounds that hold the ranges of all sweeps at a depth.
func spanOfSweeps(b *ir.Builder, sweeps [][]affine.ForOp, depth int) (lower, upper affine.ValueMap) {
	var starts []int64
	var ends []affine.ValueMap
	for _, sweep := range sweeps {
		start, _ := sweep[depth].Lower().Const()
		starts = append(starts, start)
		ends = append(ends, sweep[depth].Upper())
	}
	greatest := affine.Concat(ends...).Simplified().Emit(b, affine.Max)
	return affine.Constant(slices.Min(starts)), affine.Over(nil, []*ir.Value{greatest}, expr.Symbol(0))
}

// sweepsOf returns the outer levels of each nest in a loop, if that does nothing else and they can be tiled.
func sweepsOf(a *dependence.Analysis, loop affine.ForOp, levels int) (sweeps [][]affine.ForOp, err error) {
	if !loop.Parent().Has(ir.AffineScope) || Leaps(loop) || CarriesValues(loop) {
		return nil, errors.New("it is within another op, leaps, or carries values")
	}
	isIrregular := func(l affine.ForOp) bool {
		_, startsAtConstant := l.Lower().Const()
		hasFixedEnd := len(l.Upper().Results()) == 1 && !BoundsUse(l, loop.Op)
		return !startsAtConstant || !hasFixedEnd || Leaps(l) || CarriesValues(l)
	}
	for op := range loop.Body().Ops() {
		if isRepeatable(op) {
			continue
		}
		if !op.Is(affine.For) {
			return nil, fmt.Errorf("the %s in it is no sweep", op.Name())
		}
		nest := PerfectNest(affine.ForOp{Op: op})
		if len(nest) < levels || slices.ContainsFunc(nest[:levels], isIrregular) {
			return nil, errors.New("a sweep in it does not cover a fixed box")
		}
		if err := a.CheckPermutable(nest[0], levels); err != nil {
			return nil, err
		}
		sweeps = append(sweeps, nest[:levels])
	}
	return sweeps, nil
}

// reachOf returns, for each depth, how far apart two trips of sweeps may be that must keep their order.
func reachOf(a *dependence.Analysis, loop affine.ForOp, sweeps [][]affine.ForOp) ([]int64, error) {
	accesses := dependence.Distinct(dependence.Accesses(loop.Op))
	if len(accesses)*len(accesses) > dependence.MaxPairs {
		return nil, dependence.ErrTooMany
	}
	sweepOf := func(access *dependence.Access) []affine.ForOp {
		return sweeps[slices.IndexFunc(sweeps, func(s []affine.ForOp) bool { return s[0].Contains(access.Op) })]
	}
	if slices.ContainsFunc(accesses, isUnplaced) {
		return nil, errors.New("an op in it has effects that are not affine")
	}
	reach := make([]int64, len(sweeps[0]))
	for source, target := range a.Conflicts(accesses, accesses) {
		if !source.Writes {
			continue // the pair also comes the other way round
		}
		system := dependence.NewInstance()
		x, y := system.Inner(loop.Op), system.Inner(loop.Op)
		x.Reach(source.Op)
		y.Reach(target.Op)
		a.Collide(x, source, y, target)
		if !system.MayExist() {
			continue
		}
		for depth := range reach {
			from, to := sweepOf(source)[depth].Induction(), sweepOf(target)[depth].Induction()
			distance, _ := system.Bounds(y.Value(to).Sub(x.Value(from)))
			isNear := distance.HasMin && distance.HasMax && -maxReach <= distance.Min && distance.Max <= maxReach
			if !isNear {
				return nil, fmt.Errorf("%v and %v may touch one element from trips that are far apart", source, target)
			}
			reach[depth] = max(reach[depth], -distance.Min, distance.Max)
		}
	}
	return reach, nil
}
