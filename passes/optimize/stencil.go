package optimize

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A stencil is a loop whose trips all sweep the same rows. This step recognizes one, and chooses its tiles.
// [affinepasses.TileTime] proves that they are legal, and makes them. The last dimension is never cut, so that
// its vectors stay long.

// A tile of a stencil. At the usual lengths of rows, that many of a few buffers fit the second-level cache.
const (
	tileSteps = 32
	tileRows  = 16 // and as many planes, if there are three dimensions
	maxSweeps = 8
)

// tileStencils tiles across time the loops that sweep the rows of their buffers again and again.
func (o *optimizer) tileStencils() {
	for _, op := range slices.Collect(o.Op.Region(0).Ops()) {
		loop, ok := ir.As[affine.ForOp](op)
		if !ok || isPlanned(loop) || tripsAtMost(loop) < 2 {
			continue
		}
		if rank := sweptRank(loop); rank == 2 || rank == 3 {
			o.Attempt("tile-time", op, func() error {
				return o.atomically(func() error { return o.tileTime(loop, rank) })
			})
		}
	}
}

// sweptRank returns the depth of the deepest long nest in a loop, if every trip sweeps the same rows, and else 0.
// A reduction reads new rows on each trip, and tiles would only break up that stream.
func sweptRank(loop affine.ForOp) (rank int) {
	sweeps := innerLoops(loop)
	takesNewRows := func(a affine.AccessOp) bool { return walkOf(a, loop) != stays && !isCoefficient(a) }
	if len(sweeps) > maxSweeps || slices.ContainsFunc(accessesIn(loop.Op), takesNewRows) {
		return 0
	}
	for _, sweep := range sweeps {
		nest := affinepasses.PerfectNest(sweep)
		if !endsInInnermost(nest) {
			return 0
		}
		if tripsAtMost(sweep) > 2*tileRows {
			rank = max(rank, len(nest))
		}
	}
	return rank
}

// isCoefficient reports whether an access loads one element for all trips of the loop that it stands in.
func isCoefficient(a affine.AccessOp) bool {
	around, inLoop := ir.As[affine.ForOp](a.Parent())
	return !a.IsStore() && inLoop && walkOf(a, around) == stays
}

func (o *optimizer) tileTime(loop affine.ForOp, rank int) error {
	if !ir.AllEffects(loop.Op, isAffineAccess) {
		return errors.New("it has other effects than loads and stores")
	}
	for _, sweep := range innerLoops(loop) {
		if rank == 2 && affinepasses.IsInnermost(sweep) {
			o.makeSweepOfOneRow(sweep)
		}
	}
	return affinepasses.TileTime(o.Rewriter, o.analysis, loop, tileSteps, slices.Repeat([]int64{tileRows}, rank-1))
}

// makeSweepOfOneRow puts a loop that writes one fixed row, such as a boundary, in a loop over just that row.
func (o *optimizer) makeSweepOfOneRow(loop affine.ForOp) {
	for _, access := range accessesIn(loop.Op) {
		at := access.Subscripts().Simplified().Results()
		if access.IsStore() && len(at) == 2 && at[0].IsConst() {
			o.At = ir.Before(loop.Op)
			rows := affine.NewFor(&o.Builder, affine.Constant(at[0].Value), affine.Constant(at[0].Value+1), 1, nil, nil)
			o.Move(loop.Op, rows.End())
			return
		}
	}
}
