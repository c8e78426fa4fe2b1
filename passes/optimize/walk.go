package optimize

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// Nearly every decision of -O rests on how an access moves as one loop counts. For the loop over %j:
//
//	A[%i, %k]      stays: one load serves all lanes, or one register holds a sum
//	A[%i, %j]      goes along a row: neighbouring trips make a vector
//	A[%j, %i]      goes across rows, as A[%i, 2 * %j] is taken to: each trip needs a load of its own

// A walk is how an access moves through its buffer as a loop counts.
type walk uint8

const (
	stays     walk = iota
	alongRow       // to the next element, or the one before
	acrossRow      // any other way
)

func walkOf(access affine.AccessOp, loop affine.ForOp) walk {
	if axis, err := affinepasses.AxisAlong(access, loop); err == nil && axis < 0 {
		return stays
	}
	slope, keepsToRow := slopeAlongRow(access, loop)
	if keepsToRow && max(slope, -slope)*loop.Step() == 1 {
		return alongRow
	}
	return acrossRow
}

// slopeAlongRow returns by how many elements an access moves when a loop's variable grows by 1, if it keeps to its row.
func slopeAlongRow(access affine.AccessOp, loop affine.ForOp) (int64, bool) {
	axis, err := affinepasses.AxisAlong(access, loop)
	t := access.MemRefType()
	movesLastSubscript := err == nil && axis >= 0 && axis == t.Rank()-1
	if !movesLastSubscript || !vector.HasUnitStride(t) {
		return 0, false
	}
	at := access.Subscripts().Composed()
	return affinepasses.Slope(at.With(at.Results()[axis]), loop.Induction())
}

// accessesIn returns the affine loads and stores within an op.
func accessesIn(root *ir.Op) (accesses []affine.AccessOp) {
	for op := range root.Walk() {
		if access, ok := ir.As[affine.AccessOp](op); ok {
			accesses = append(accesses, access)
		}
	}
	return accesses
}

// walking returns those of the accesses that move in one way as a loop counts.
func walking(accesses []affine.AccessOp, loop affine.ForOp, way walk) []affine.AccessOp {
	return slices.DeleteFunc(slices.Clone(accesses), func(access affine.AccessOp) bool {
		return walkOf(access, loop) != way
	})
}

// anyWalks reports whether one of the accesses moves in some way as a loop counts.
func anyWalks(accesses []affine.AccessOp, loop affine.ForOp, way walk) bool {
	return slices.ContainsFunc(accesses, func(access affine.AccessOp) bool { return walkOf(access, loop) == way })
}

// allWalk reports whether all the accesses move in one way as a loop counts.
func allWalk(accesses []affine.AccessOp, loop affine.ForOp, way walk) bool {
	return !slices.ContainsFunc(accesses, func(access affine.AccessOp) bool { return walkOf(access, loop) != way })
}

// storesAmong returns those of the accesses that write.
func storesAmong(accesses []affine.AccessOp) []affine.AccessOp {
	return slices.DeleteFunc(slices.Clone(accesses), func(access affine.AccessOp) bool { return !access.IsStore() })
}

// endsInInnermost reports whether the last loop of a nest holds no other.
func endsInInnermost(nest []affine.ForOp) bool { return affinepasses.IsInnermost(nest[len(nest)-1]) }

// innerLoops returns the loops that stand directly in a loop.
func innerLoops(loop affine.ForOp) (inner []affine.ForOp) {
	for op := range loop.Body().Ops() {
		if op.Def == affine.For {
			inner = append(inner, affine.ForOp{Op: op})
		}
	}
	return inner
}

// lanesFor returns how many of the widest numbers that a loop loads or stores fill a vector register.
func (o *optimizer) lanesFor(loop affine.ForOp) int64 {
	bits := int64(8)
	for _, access := range accessesIn(loop.Op) {
		bits = max(bits, 8*memref.NumberBytes(access.Value().Type()))
	}
	return max(int64(o.machine.VectorBits)/bits, 1)
}

const unknownTrips int64 = math.MaxInt64

// tripsAtMost returns how often a loop may run, or unknownTrips if no constant bounds that.
func tripsAtMost(loop affine.ForOp) int64 {
	most := unknownTrips
	if trips, ok := affinepasses.Trips(loop); ok {
		for _, e := range trips.Results() {
			if e.IsConst() {
				most = min(most, e.Value)
			}
		}
	}
	return most
}

func vectorization(loop affine.ForOp, lanes int64) affinepasses.Vectorization {
	return affinepasses.Vectorization{Shape: []int64{lanes}, Loops: [][]affine.ForOp{{loop}}, Direct: true}
}

// tripsUpTo returns how often the body of some nested loops may run, or a small limit if that is less.
func tripsUpTo(loops []affine.ForOp, limit int64) int64 {
	trips := int64(1)
	for _, loop := range loops {
		own := max(min(tripsAtMost(loop), limit), 0)
		trips = min(trips*own, limit)
	}
	return trips
}
