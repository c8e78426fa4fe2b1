package optimize

import (
	"cmp"
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// By default the innermost loop becomes the vectors. This step looks after the nests in which that would go badly:
//
//	for %j { for %i { S[%j] += A[%i, %j] } }       %i crosses rows, and %j goes along them: %j is moved inwards, or else
//	                                               marked to be widened where it stands
//	for %j { for %w { B[%j] += A[2 * %j + %w] } }  a strided window: the short loop is unrolled
//	for %j { A[%j] = f(A[%j], A[%k]) }             only the trip %j = %k disturbs the others: it is cut out

// chooseVectorLoops finds the nests whose innermost loops make poor vectors, and an outer loop that makes good ones.
func (o *optimizer) chooseVectorLoops() {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		switch {
		case isPlanned(loop):
		case affinepasses.IsInnermost(loop):
			o.Attempt("cut-at-crossing", loop.Op, func() error { return o.cutAtCrossing(loop) })
		case o.beatsInnerLoops(loop):
			o.Attempt("vectorize-as-outer-loop", loop.Op, func() error { return o.chooseOuter(loop) })
		case skipsAlongRows(loop):
			o.Attempt("sink", loop.Op, func() error { return o.sinkToWindow(loop) })
		}
	}
}

// beatsInnerLoops reports whether all that a loop accesses lies along rows or
// stays, while one of its innermost loops goes across rows or accumulates.
func (o *optimizer) beatsInnerLoops(loop affine.ForOp) bool {
	if anyWalks(accessesIn(loop.Op), loop, acrossRow) || tripsAtMost(loop) < o.lanesFor(loop)/2 {
		return false
	}
	return slices.ContainsFunc(affinepasses.LoopsIn(loop.Op), func(inner affine.ForOp) bool {
		accesses := accessesIn(inner.Op)
		if !affinepasses.IsInnermost(inner) || !anyWalks(accesses, loop, alongRow) {
			return false
		}
		accumulates := affinepasses.CarriesValues(inner) || anyWalks(storesAmong(accesses), inner, stays)
		return accumulates || anyWalks(accesses, inner, acrossRow)
	})
}

// chooseOuter makes a loop the one for vectors: innermost if it can be, so that whole rows stream by,
// and else where it is.
func (o *optimizer) chooseOuter(loop affine.ForOp) error {
	if nest := affinepasses.PerfectNest(loop); len(nest) > 1 && endsInInnermost(nest) {
		order := append(shapes.Iota(1, len(nest)), 0)
		if _, err := affinepasses.Interchange(o.Rewriter, o.analysis, nest, order); err == nil {
			return nil
		}
	}
	// Several vectors at once use whole cache lines of each row, and overlap their chains of ops.
	carried := 1
	for _, inner := range affinepasses.LoopsIn(loop.Op) {
		carried = max(carried, inner.NumResults())
	}
	const mostVectors = 4
	registersPerVector := 2*carried + 2
	vectors := int64(max(min(o.machine.VectorRegisters/registersPerVector, mostVectors), 1))
	lanes := o.lanesFor(loop)
	vectors = num.CeilDiv(min(tripsAtMost(loop), vectors*lanes), lanes)
	if err := vectorization(loop, vectors*lanes).Check(o.analysis); err != nil {
		return err
	}
	o.note(loop, lanesAttr, vectors*lanes)
	return nil
}

// skipsAlongRows reports whether a loop writes along rows, and keeps to the rows that it reads, if not to each element.
func skipsAlongRows(loop affine.ForOp) bool {
	accesses := accessesIn(loop.Op)
	leaps := walking(accesses, loop, acrossRow)
	if len(leaps) == 0 || !anyWalks(storesAmong(accesses), loop, alongRow) {
		return false
	}
	for _, access := range leaps {
		slope, keepsToRow := slopeAlongRow(access, loop)
		isShortLeap := keepsToRow && slope >= 0 && slope*loop.Step() <= shortLoop
		if access.IsStore() || !isShortLeap {
			return false
		}
	}
	return true
}

// maxStridedWindow is the most elements of a strided window that are spelled out.
const maxStridedWindow = 16

// sinkToWindow makes a loop the innermost of its nest, as a strided window needs: the back end makes vectors of every
// second, third or fourth element. The last loops of the window are unrolled in it, if they are short.
func (o *optimizer) sinkToWindow(loop affine.ForOp) error {
	nest := affinepasses.PerfectNest(loop)
	stores := storesAmong(accessesIn(loop.Op))
	isWindow := func(loops []affine.ForOp) bool {
		isShort := tripsUpTo(loops, maxStridedWindow+1) <= maxStridedWindow
		return isShort && allWalk(stores, loops[0], stays) && endsInInnermost(loops)
	}
	outer := len(nest)
	for outer > 1 && isWindow(nest[outer-1:]) {
		outer--
	}
	if outer > 1 {
		order := append(shapes.Iota(1, outer), 0)
		if _, err := affinepasses.Interchange(o.Rewriter, o.analysis, nest[:outer], order); err != nil {
			return err
		}
	}
	for _, window := range slices.Backward(nest[outer:]) {
		_ = affinepasses.UnrollFully(o.Rewriter, window) // one whose trips vary stays a loop
	}
	return nil
}

// cutAtCrossing cuts out of a loop the one trip that writes an element which
// all trips read, if the trips before it and those after it are then independent.
func (o *optimizer) cutAtCrossing(loop affine.ForOp) error {
	crossing, found := o.crossingOf(loop)
	if !found {
		return nil
	}
	return o.atomically(func() error {
		single := affinepasses.Cut(o.Rewriter, loop, crossing)
		after := affinepasses.Cut(o.Rewriter, single, crossing.Plus(1))
		affinepasses.Promote(o.Rewriter, single)
		return cmp.Or(o.analysis.CheckParallel(loop.Op), o.analysis.CheckParallel(after.Op))
	})
}

// crossingOf returns the value of a loop's variable at which a store along a row meets a load that stays, if those two
// are what keeps the loop from being parallel.
func (o *optimizer) crossingOf(loop affine.ForOp) (crossing affine.ValueMap, found bool) {
	if affinepasses.Leaps(loop) || affinepasses.CarriesValues(loop) {
		return crossing, false
	}
	var obstacle *dependence.Dependence
	isDependence := errors.As(o.analysis.CheckParallel(loop.Op), &obstacle)
	if !isDependence || !obstacle.Exact {
		return crossing, false
	}
	write, read := obstacle.Source, obstacle.Target
	if !write.Writes {
		write, read = read, write
	}
	store, isStore := ir.As[affine.AccessOp](write.Op)
	load, isLoad := ir.As[affine.AccessOp](read.Op)
	if !isStore || !isLoad || store.MemRef() != load.MemRef() {
		return crossing, false
	}
	if walkOf(store, loop) != alongRow || walkOf(load, loop) != stays {
		return crossing, false
	}
	offset := lastSubscript(store).Minus(affine.Identity(loop.Induction()))
	crossing = lastSubscript(load).Minus(offset).Simplified()
	return crossing, !slices.ContainsFunc(crossing.Operands, loop.Encloses)
}

func lastSubscript(access affine.AccessOp) affine.ValueMap {
	at := access.Subscripts().Composed()
	return at.With(at.Results()[len(at.Results())-1])
}
