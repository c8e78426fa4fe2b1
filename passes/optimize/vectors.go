package optimize

import (
	"cmp"
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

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
	if len(walking(accessesIn(loop.Op), loop, acrossRow)) > 0 || tripsAtMost(loop) < o.lanesFor(loop)/2 {
		return false
	}
	return slices.ContainsFunc(affinepasses.LoopsIn(loop.Op), func(inner affine.ForOp) bool {
		accesses := accessesIn(inner.Op)
		if !affinepasses.IsInnermost(inner) || len(walking(accesses, loop, alongRow)) == 0 {
			return false
		}
		accumulates := inner.NumResults() > 0 ||
			slices.ContainsFunc(walking(accesses, inner, stays), affine.AccessOp.IsStore)
		return accumulates || len(walking(accesses, inner, acrossRow)) > 0
	})
}

// chooseOuter makes a loop the one for vectors: innermost if it can be, so that whole rows stream by,
// and else where it is.
func (o *optimizer) chooseOuter(loop affine.ForOp) error {
	if nest := affinepasses.PerfectNest(loop); len(nest) > 1 && affinepasses.IsInnermost(nest[len(nest)-1]) {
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
	vectors := int64(max(min(o.machine.VectorRegisters/(2*carried+2), 4), 1))
	lanes := o.lanesFor(loop)
	lanes *= num.CeilDiv(min(tripsAtMost(loop), vectors*lanes), lanes)
	if err := vectorization(loop, lanes).Check(o.analysis); err != nil {
		return err
	}
	o.note(loop, lanesAttr, lanes)
	return nil
}

// skipsAlongRows reports whether a loop writes along rows, and keeps to the rows that it reads, if not to each element.
func skipsAlongRows(loop affine.ForOp) bool {
	accesses := accessesIn(loop.Op)
	leaps := walking(accesses, loop, acrossRow)
	return len(leaps) > 0 && slices.ContainsFunc(walking(accesses, loop, alongRow), affine.AccessOp.IsStore) &&
		!slices.ContainsFunc(leaps, func(access affine.AccessOp) bool {
			slope, ok := slopeAlongRow(access, loop)
			return access.IsStore() || !ok || slope < 0 || slope*loop.Step() > shortLoop
		})
}

// maxStridedWindow is the most elements of a strided window that are spelled out.
const maxStridedWindow = 16

// sinkToWindow makes a loop the innermost of its nest, as a strided window needs: the back end makes vectors of every
// second, third or fourth element. The last loops of the window are unrolled in it, if they are short.
func (o *optimizer) sinkToWindow(loop affine.ForOp) error {
	nest := affinepasses.PerfectNest(loop)
	stores := slices.DeleteFunc(accessesIn(loop.Op), func(access affine.AccessOp) bool { return !access.IsStore() })
	isWindow := func(loops []affine.ForOp) bool {
		return len(walking(stores, loops[0], stays)) == len(stores) && affinepasses.IsInnermost(loops[len(loops)-1]) &&
			tripsUpTo(loops, maxStridedWindow+1) <= maxStridedWindow
	}
	outer := len(nest)
	for outer > 1 && isWindow(nest[outer-1:]) {
		outer--
	}
	if order := append(shapes.Iota(1, outer), 0); outer > 1 {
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
	var d *dependence.Dependence
	if loop.Step() != 1 || loop.NumResults() > 0 || !errors.As(o.analysis.CheckParallel(loop.Op), &d) || !d.Exact {
		return nil
	}
	write, read := d.Source, d.Target
	if !write.Writes {
		write, read = read, write
	}
	store, isStore := ir.As[affine.AccessOp](write.Op)
	load, isLoad := ir.As[affine.AccessOp](read.Op)
	if !isStore || !isLoad || store.MemRef() != load.MemRef() || walkOf(store, loop) != alongRow ||
		walkOf(load, loop) != stays {
		return nil
	}
	last := func(access affine.AccessOp) affine.ValueMap {
		at := access.Subscripts().Composed()
		return at.With(at.Results()[len(at.Results())-1])
	}
	offset := affine.Combine(last(store), affine.Identity(loop.Induction()), (*expr.Expr).Sub)
	crossing := affine.Combine(last(load), offset, (*expr.Expr).Sub).Simplified()
	if slices.ContainsFunc(crossing.Operands, loop.Encloses) {
		return nil
	}
	return o.atomically(func() error {
		single := affinepasses.Cut(o.Rewriter, loop, crossing)
		after := affinepasses.Cut(o.Rewriter, single, crossing.With(crossing.Results()[0].Plus(1)))
		affinepasses.Promote(o.Rewriter, single)
		return cmp.Or(o.analysis.CheckParallel(loop.Op), o.analysis.CheckParallel(after.Op))
	})
}
