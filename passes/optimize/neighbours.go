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

// A rowLoad is a vector that a loop loads, at some distance along its row from the others of its group.
type rowLoad struct {
	affine.AccessOp
	offset int64
}

// shareNeighbours makes one load serve those that overlap it, as a[i-1], a[i] and a[i+1] do. That pays where
// a vector is as long as a cache line, so that nearly each of them would cross into a second line.
func (o *optimizer) shareNeighbours() {
	for _, loop := range o.loops() {
		if loop.NumResults() > 0 || hasSeveralLowerBounds(loop) || !affinepasses.IsInnermost(loop) ||
			tripsAtMost(loop) < minSharingTrips {
			continue
		}
		if groups := o.overlappingLoads(loop); len(groups) > 0 {
			o.Try("share-neighbours", loop.Op, func() bool {
				if !affinepasses.AlwaysRuns(loop) {
					affinepasses.GuardTrips(o.Rewriter, loop)
				}
				for _, group := range groups {
					loop = o.shareLoad(loop, group)
				}
				return true
			})
		}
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
		if !o.streams(load, loop) {
			continue
		}
		offset, i := int64(0), 0
		for ; i < len(groups); i++ {
			if distance, ok := distanceInRow(groups[i][0].AccessOp, load); ok {
				offset = distance
				break
			}
		}
		if i == len(groups) {
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], rowLoad{load, offset})
	}
	return slices.DeleteFunc(groups, func(group []rowLoad) bool {
		slices.SortStableFunc(group, func(a, b rowLoad) int { return cmp.Compare(a.offset, b.offset) })
		span := group[len(group)-1].offset - group[0].offset
		return span <= 0 || span >= loop.Step()
	})
}

// streams reports whether each trip of a loop loads the next cache line's worth of a row that the loop does not write.
func (o *optimizer) streams(load affine.AccessOp, loop affine.ForOp) bool {
	t, isVector := load.Value().Type().(*ir.VectorType)
	if !isVector || load.IsStore() || load.Parent() != loop.Op || t.Rank() != 1 || t.Count() != loop.Step() ||
		memref.NumberBytes(t.Elem) < 4 || t.Count()*memref.NumberBytes(t.Elem) != cacheLine || t.Elem != load.MemRefType().Elem {
		return false
	}
	at := load.Subscripts().Composed()
	isLocal := func(v *ir.Value) bool { return v != loop.Induction() && loop.Encloses(v) }
	if slope, ok := slopeAlongRow(load, loop); !ok || slope != 1 {
		return false
	}
	return !isLocal(load.MemRef()) && !slices.ContainsFunc(at.Operands, isLocal) && o.writerOf(load, loop.Op) == nil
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
		if !isConstant || difference != 0 && i < rank-1 {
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
	initial := affine.NewVectorLoad(b, t, first.MemRef(), start.Simplified())
	loop = affinepasses.Carry(o.Rewriter, loop, behind(initial, initial, lanes-(last.offset-first.offset)))

	position := loop.NumResults() - 1
	o.At = ir.AtStart(loop.Body())
	current := affine.NewVectorLoad(b, t, last.MemRef(), last.Subscripts().Simplified())
	o.SetOperand(loop.Body().Last(), position, current)
	for _, load := range group {
		o.At = ir.Before(load.Op)
		o.Replace(load.Op, behind(loop.Carried()[position], current, last.offset-load.offset))
	}
	return loop
}
