package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// Vectors go along rows, so short rows make poor ones. But in a contiguous buffer one row starts where the last ends, and
// a view can make one long row of them:
//
//	for %i = 0 to %n { for %j = 0 to 3 { f(A[%i, %j]) } }      =>      for %k = 0 to %n * 3 { f(collapsed(A)[%k]) }
//
// The inner loop must span its dimension in every buffer that it moves through, and its variable may serve nothing else.

// longRow is how many vectors a row must have for its start and its masked end not to matter.
const longRow = 16

// dropUnitRows makes the rows of a buffer such as a grey image run along its last dimension that has several elements.
func (o *optimizer) dropUnitRows() {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		o.Try("promote-loop", loop.Op, func() bool {
			promoted := affinepasses.Promote(o.Rewriter, loop)
			return promoted || o.Decline("it may make several trips, or none")
		})
	}
	views := map[*ir.Value]*ir.Value{}
	for _, a := range accessesIn(o.Op) {
		buffer, t := a.MemRef(), a.MemRefType()
		kept := t.Rank()
		for kept > 1 && t.Shape[kept-1] == 1 {
			kept--
		}
		if kept == t.Rank() || t.Layout != nil || a.IsVector() {
			continue
		}
		o.Try("drop-unit-row", a.Op, func() bool {
			if views[buffer] == nil {
				o.At = ir.AfterValue(buffer)
				views[buffer] = tensor.Collapse(&o.Builder, buffer, lastTogether(t.Rank(), t.Rank()-kept+1))
			}
			return o.redirect(a, views[buffer], a.Subscripts().Results()[:kept])
		})
	}
}

// redirect makes an access go through a view, at some of its own subscripts.
func (o *optimizer) redirect(a affine.AccessOp, view *ir.Value, subscripts []*expr.Expr) bool {
	return o.Modify(a.Op, func() {
		a.SetMemRef(view)
		a.SetSubscripts(a.Subscripts().With(subscripts...).Canonical())
	})
}

// joinRows makes one loop of the inner loops of a nest that walk whole rows, one after another in memory.
// The order of the trips stays, so no dependence stands in the way.
func (o *optimizer) joinRows() {
	for _, op := range slices.Collect(o.Op.Region(0).Ops()) {
		loop, isLoop := ir.As[affine.ForOp](op)
		if !isLoop || isPlanned(loop) {
			continue
		}
		nest := affinepasses.PerfectNest(loop)
		if count := o.joinableLoops(nest); count > 1 {
			o.Try("join-rows", op, func() bool { return o.join(nest, count) })
		}
	}
}

// joinableLoops returns how many of a nest's innermost loops can become one, and are worth it.
func (o *optimizer) joinableLoops(nest []affine.ForOp) (count int) {
	innermost := nest[len(nest)-1]
	if !affinepasses.IsInnermost(innermost) {
		return 0
	}
	for i, inner := range nest[1:] {
		if !nest[i].Loop().Relays(inner.Inits(), inner.Results()) || !inner.HasTotalBounds() {
			return 0
		}
	}
	moving, long := movingAccesses(innermost), longRow*o.lanesFor(innermost)
	for _, loop := range slices.Backward(nest) {
		if !isSubscriptFromEnd(loop, count, moving, nest[0]) {
			break
		}
		if row := nest[len(nest)-count:]; len(row) > 0 { // the loops that are joined so far
			if !spansDimension(row[0], count-1, moving) || isAtLeast(row, long) {
				break
			}
		}
		count++
	}
	return count
}

func movingAccesses(loop affine.ForOp) []affine.AccessOp {
	return slices.DeleteFunc(accessesIn(loop.Op), func(a affine.AccessOp) bool { return walkOf(a, loop) == stays })
}

// isAtLeast reports whether some nested loops are known to make that many trips.
func isAtLeast(loops []affine.ForOp, trips int64) bool {
	var fixed []affine.ForOp
	for _, loop := range loops {
		if _, known := loop.TripCount(); known {
			fixed = append(fixed, loop)
		}
	}
	return tripsUpTo(fixed, trips) == trips
}

// isSubscriptFromEnd reports whether a loop counts from 0 up to a bound from outside its nest, and its variable
// is used only as one subscript, so many before the last, of each of some accesses to contiguous buffers.
func isSubscriptFromEnd(loop affine.ForOp, back int, accesses []affine.AccessOp, nest affine.ForOp) bool {
	start, isConstant := loop.Lower().Const()
	countsFromZero := isConstant && start == 0 && !affinepasses.Leaps(loop)
	hasFixedEnd := len(loop.Upper().Results()) == 1 && !affinepasses.BoundsUse(loop, nest.Op)
	if !countsFromZero || !hasFixedEnd {
		return false
	}
	if len(accesses) == 0 || len(loop.Induction().Users()) != len(accesses) {
		return false
	}
	for _, a := range accesses {
		isContiguous := a.MemRefType().Layout == nil && a.Value().Type() == a.MemRefType().Elem
		if !isContiguous || nest.Encloses(a.MemRef()) || !isOnlySubscript(loop.Induction(), a.Subscripts(), back) {
			return false
		}
	}
	return true
}

// isOnlySubscript reports whether a value is the subscript so many before the last, and has no part in any other.
func isOnlySubscript(v *ir.Value, at affine.ValueMap, back int) bool {
	position := len(at.Results()) - 1 - back
	if position < 0 || at.ValueOf(at.Results()[position]) != v {
		return false
	}
	others := slices.Delete(slices.Clone(at.Results()), position, position+1)
	return !slices.Contains(at.With(others...).Canonical().Operands, v)
}

// spansDimension reports whether a loop covers a whole dimension of the accessed buffers, as far as their types tell.
// One that ends at the size of one buffer is likely to span the others too.
func spansDimension(loop affine.ForOp, back int, accesses []affine.AccessOp) bool {
	trips, known := loop.TripCount()
	if !known {
		end := loop.Upper().SoleValue()
		return end != nil && end.IsResultOf(memref.Dim)
	}
	return !slices.ContainsFunc(accesses, func(a affine.AccessOp) bool {
		size := a.MemRefType().Shape[a.MemRefType().Rank()-1-back]
		return size != ir.Dynamic && size != trips
	})
}

// join makes one loop of the innermost loops of a nest. If only run time tells whether they span
// their dimensions, the nest stays as it is for the other case.
func (o *optimizer) join(nest []affine.ForOp, count int) bool {
	b, root := &o.Builder, nest[0]
	o.At = ir.Before(root.Op)
	loops, innermost := nest[len(nest)-count:], nest[len(nest)-1]
	accesses := movingAccesses(innermost)
	spans := o.testSpans(loops[1:], accesses)
	total := ir.Static(1)
	for _, loop := range loops {
		trips := affine.Concat(loop.Upper(), affine.Constant(0)).Canonical().Folded(b, affine.Max)
		total = affine.Compute(b, expr.Symbol(0).Mul(expr.Symbol(1)), total, trips)
	}
	views := map[*ir.Value]*ir.Value{}
	for _, a := range accesses {
		if views[a.MemRef()] == nil {
			views[a.MemRef()] = tensor.Collapse(b, a.MemRef(), lastTogether(a.MemRefType().Rank(), count))
		}
	}
	if spans != nil {
		o.onlyIf(spans, root)
	}
	for _, a := range accesses {
		at := slices.Clone(a.Subscripts().Results())
		o.redirect(a, views[a.MemRef()], slices.Delete(at, len(at)-count, len(at)-1))
	}
	o.Modify(innermost.Op, func() { innermost.SetUpper(affine.BoundOf(total).Canonical()) })
	for _, loop := range loops[:count-1] {
		// Its variable has no use left, so it can stand for itself.
		o.ReplaceWithBlock(loop.Op, loop.Body(), append([]*ir.Value{loop.Induction()}, loop.Inits()...)...)
	}
	return true
}

// testSpans inserts the test that some loops end at the last sizes of the accessed buffers. It returns nil if that is certain.
func (o *optimizer) testSpans(loops []affine.ForOp, accesses []affine.AccessOp) (all *ir.Value) {
	b := &o.Builder
	for i, loop := range loops {
		end := loop.Upper().Folded(b, affine.Apply)
		for _, a := range accesses {
			size := tensor.SizeOf(b, a.MemRef(), a.MemRefType().Rank()-len(loops)+i)
			if shapes.Same(size, end) {
				continue
			}
			equal := arith.Compare(b, scalar.EQ, arith.ValueOf(b, size), arith.ValueOf(b, end))
			if all != nil {
				equal = b.Make(arith.AndI, all, equal)
			}
			all = equal
		}
	}
	return all
}

// lastTogether returns the groups that merge the last dimensions of a shape, and leave the others.
func lastTogether(rank, count int) (groups shapes.Groups) {
	for dim := range int64(rank - count) {
		groups = append(groups, []int64{dim})
	}
	return append(groups, shapes.Iota(int64(rank-count), int64(rank)))
}
