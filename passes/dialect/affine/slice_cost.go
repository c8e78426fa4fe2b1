package affine

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/num"
)

// The cost of a nest is the number of ops that it runs. Fusion compares the host with the slice in it to both nests apart.
// If a producer of 8 trips with 2 ops has a slice of 3 trips in each of 8 trips of a host with 2 ops, that is
// 8 × (2 + 3 × 2) = 64 in place of 32: it adds 100%.

// trips returns how often a loop of the source runs in one slice, if that is a constant.
func (s *slice) trips(loop affine.ForOp) (int64, bool) {
	r, restricted := s.ranges[loop.Op]
	if !restricted {
		return ConstantTrips(loop)
	}
	span, ok := s.frame.Difference(r.upper, r.lower)
	return num.CeilDiv(span, loop.Step()), ok
}

// work counts the ops that a nest runs, with extra ones for some loops' bodies. It is NaN if a number of trips is unknown.
func work(loop affine.ForOp, trips func(affine.ForOp) (int64, bool), extra map[*ir.Op]float64) float64 {
	count, known := trips(loop)
	if !known {
		return math.NaN()
	}
	body := extra[loop.Op]
	for op := range loop.Body().Ops() {
		if op.Def == affine.For {
			body += work(affine.ForOp{Op: op}, trips, extra)
		} else if op.Def != affine.Yield {
			body++
		}
	}
	return float64(count) * body
}

// isOnePoint reports whether each loop that the slice cuts down makes one trip.
func (s *slice) isOnePoint() bool {
	for op := range s.ranges {
		if trips, _ := s.trips(affine.ForOp{Op: op}); trips != 1 {
			return false
		}
	}
	return len(s.ranges) > 0
}

// addedWork returns the share by which fusing the slice adds to the work of the two nests, or NaN.
func (s *slice) addedWork() float64 {
	extra := map[*ir.Op]float64{}
	if s.isOnePoint() { // then what it stores can be forwarded to the host's loads
		stores := only(affineAccesses(s.source.Op), writes)
		for _, load := range only(affineAccesses(s.into.Op), reads) {
			feedsIt := func(store *dependence.Access) bool { return store.MemRef == load.MemRef }
			if slices.ContainsFunc(stores, feedsIt) {
				extra[load.Op.Parent()]--
			}
		}
	}
	extra[s.into.Op] = work(s.source, s.trips, nil)
	fused := work(s.host, ConstantTrips, extra)
	apart := work(s.source, ConstantTrips, nil) + work(s.host, ConstantTrips, nil)
	return fused/apart - 1
}
