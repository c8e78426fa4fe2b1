package optimize

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A stencil loads vectors that overlap, such as A[%i - 1 ..], A[%i ..] and A[%i + 1 ..]. Only the last need be loaded, if the
// loop carries it to the next trip. The others lie across the two, and a shuffle picks them out. With 4 lanes, at %i = 4:
//
//	carried: 1 2 3 4     loaded: 5 6 7 8          A[%i - 1 ..] is 3 4 5 6,  and A[%i ..] is 4 5 6 7
//
// That pays where a vector is as long as a cache line, so that nearly each load would cross into a second line.

// A rowLoad is a vector that a loop loads, at some distance along its row from the others of its group.
type rowLoad struct {
	affine.AccessOp
	offset int64
}

// shareNeighbours makes one load serve those that overlap it.
func (o *optimizer) shareNeighbours() {
	for _, loop := range o.loops() {
		isPlain := !affinepasses.CarriesValues(loop) && !affinepasses.HasSeveralLowerBounds(loop)
		if !isPlain || !affinepasses.IsInnermost(loop) || tripsAtMost(loop) < minSharingTrips {
			continue
		}
		groups := o.overlappingLoads(loop)
		if len(groups) == 0 {
			continue
		}
		o.Try("share-neighbours", loop.Op, func() bool {
			if !affinepasses.AlwaysRuns(loop) {
				affinepasses.GuardTrips(o.Rewriter, loop) // the first load comes before the loop
			}
			for _, group := range groups {
				loop = o.shareLoad(loop, group)
			}
			return true
		})
	}
}

// minSharingTrips is how many vectors make up for the extra load before a loop.
const minSharingTrips = 4

// overlappingLoads returns the groups of a loop's loads that start within one vector, each from its first to its last.
func (o *optimizer) overlappingLoads(loop affine.ForOp) (groups [][]rowLoad) {
	const maxAccesses = 64
	accesses := accessesIn(loop.Op)
	if len(accesses) > maxAccesses {
		return nil
	}
	for _, load := range accesses {
		if o.streams(load, loop) {
			groups = addToItsRow(groups, load)
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b rowLoad) int { return cmp.Compare(a.offset, b.offset) })
	}
	return slices.DeleteFunc(groups, func(group []rowLoad) bool {
		span := group[len(group)-1].offset - group[0].offset
		return span <= 0 || span >= loop.Step()
	})
}

// addToItsRow puts a load in the group of those that are a fixed distance from it, or else in a new one.
func addToItsRow(groups [][]rowLoad, load affine.AccessOp) [][]rowLoad {
	for i, group := range groups {
		if distance, ok := distanceInRow(group[0].AccessOp, load); ok {
			groups[i] = append(group, rowLoad{load, distance})
			return groups
		}
	}
	return append(groups, []rowLoad{{load, 0}})
}

// streams reports whether each trip of a loop loads the next cache line's worth of a row that the loop does not write.
func (o *optimizer) streams(load affine.AccessOp, loop affine.ForOp) bool {
	t, isVector := load.Value().Type().(*ir.VectorType)
	if !isVector || load.IsStore() || load.Parent() != loop.Op {
		return false
	}
	if !isCacheLine(t) || t.Elem != load.MemRefType().Elem {
		return false
	}
	slope, keepsToRow := slopeAlongRow(load, loop)
	if !keepsToRow || slope != 1 || t.Count() != loop.Step() {
		return false
	}
	isLocal := func(v *ir.Value) bool { return v != loop.Induction() && loop.Encloses(v) }
	if isLocal(load.MemRef()) || slices.ContainsFunc(load.Subscripts().Composed().Operands, isLocal) {
		return false
	}
	return o.writerOf(load, loop.Op) == nil
}

// isCacheLine reports whether a vector fills a cache line, with lanes that are wide enough to shuffle cheaply.
func isCacheLine(t *ir.VectorType) bool {
	laneBytes := memref.NumberBytes(t.Elem)
	return t.Rank() == 1 && laneBytes >= 4 && t.Count()*laneBytes == cacheLine
}

// distanceInRow returns how many elements further along the same row the second access is, if that is fixed.
func distanceInRow(first, second affine.AccessOp) (distance int64, ok bool) {
	if first.MemRef() != second.MemRef() {
		return 0, false
	}
	both := affine.Concat(first.Subscripts(), second.Subscripts()).Simplified()
	rank := len(both.Results()) / 2
	for i, e := range both.Results()[:rank] {
		difference, isConstant := both.With(both.Results()[rank+i].Sub(e)).Simplified().Const()
		changesRow := difference != 0 && i < rank-1
		if !isConstant || changesRow {
			return 0, false
		}
		distance = difference
	}
	return distance, true
}

// shareLoad loads only the last vector of a group, and carries it to the next trip. The others lie across those two.
func (o *optimizer) shareLoad(loop affine.ForOp, group []rowLoad) affine.ForOp {
	b, first, last := &o.Builder, group[0], group[len(group)-1]
	t, lanes := last.Value().Type(), loop.Step()
	// behind returns the lanes that start some before those of current.
	behind := func(previous, current *ir.Value, distance int64) *ir.Value {
		return vector.NewShuffle(b, previous, current, shapes.Iota(lanes-distance, 2*lanes-distance))
	}
	// Before the first trip, only the lanes that the group needs may be touched.
	o.At = ir.Before(loop.Op)
	start := first.Subscripts().Composed()
	start = start.Substitute(slices.Index(start.Operands, loop.Induction()), loop.Lower())
	var initial, current *ir.Value
	o.OnBehalfOf(first.Op, func() {
		loaded := affine.NewVectorLoad(b, t, first.MemRef(), start.Simplified())
		span := last.offset - first.offset
		initial = behind(loaded, loaded, lanes-span)
	})
	loop = affinepasses.Carry(o.Rewriter, loop, initial)

	position := loop.NumResults() - 1
	o.At = ir.AtStart(loop.Body())
	o.OnBehalfOf(last.Op, func() { current = affine.NewVectorLoad(b, t, last.MemRef(), last.Subscripts().Simplified()) })
	o.SetOperand(loop.Body().Last(), position, current)
	for _, load := range group {
		o.At = ir.Before(load.Op)
		o.OnBehalfOf(load.Op, func() { o.Replace(load.Op, behind(loop.Carried()[position], current, last.offset-load.offset)) })
	}
	return loop
}
