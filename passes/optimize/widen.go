package optimize

import (
	"errors"
	"math/bits"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A loop gets whole vectors for as long as they last, and a second loop with masks takes the rest:
//
//	for %i = 0 to 100      =>      for %i = 0 to 96 step 8 { vectors }
//	                               one masked vector for 96 up to 100
//
// A vector here may be several registers wide. That is how a block gets its columns, and a sum its partial results.

func (o *optimizer) vectorizeLoops() {
	var chosen []affine.ForOp
	for _, loop := range o.loops() {
		isDefault := affinepasses.IsInnermost(loop) && !isPlanned(loop)
		if loop.HasAttr(lanesAttr) || isDefault {
			chosen = append(chosen, loop)
		}
	}
	for _, loop := range chosen {
		o.Attempt("vectorize", loop.Op, func() error { return o.vectorize(loop) })
	}
}

// partialResults is how many a reduction needs to hide the latency of the op that combines them.
const partialResults = 4

// vectorize gives a loop whole vectors for as long as they last, and masked ones for the rest.
func (o *optimizer) vectorize(loop affine.ForOp) error {
	lanes, most := o.lanesFor(loop), tripsAtMost(loop)
	width := loop.IntAttr(lanesAttr)
	if width == 0 {
		isShort := most < max(lanes/2, 2)
		if isShort || !anyWalks(accessesIn(loop.Op), loop, alongRow) {
			return errors.New("it is short, or walks along no row")
		}
		width = lanes
		isLongReduction := affinepasses.CarriesValues(loop) && most >= 4*partialResults*lanes
		if isLongReduction {
			width *= max(partialResults/int64(loop.NumResults()), 1)
		}
	}
	if most < lanes {
		width = min(width, powerOfTwoFrom(most)) // a narrower register holds them all
	}
	return o.atomically(func() error {
		if affinepasses.CarriesValues(loop) && most == unknownTrips {
			o.keepScalarIfShort(loop, lanes)
		}
		var rest affine.ForOp
		if most > width && !affinepasses.TripsDivide(loop, width) {
			rest, _ = affinepasses.Peel(o.Rewriter, loop, width) // if it can't, every vector is masked
		}
		err := o.widen(loop, width)
		if err == nil && rest.Op != nil {
			o.widenRest(rest, width, lanes)
		}
		return err
	})
}

// powerOfTwoFrom returns the least power of two that is not below n.
func powerOfTwoFrom(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// keepScalarIfShort runs a copy of a reduction, without vectors, whenever it would not fill one.
// Combining the lanes would then take longer than the loop.
func (o *optimizer) keepScalarIfShort(loop affine.ForOp, lanes int64) {
	if trips, ok := affinepasses.Trips(loop); ok {
		o.At = ir.Before(loop.Op)
		b := &o.Builder
		fillsVector := arith.Compare(b, scalar.SGE, trips.Emit(b, affine.Min), arith.Index(b, lanes))
		o.onlyIf(fillsVector, loop)
	}
}

// widenRest vectorizes the trips that vectors of some width leave over. Where that fails, a scalar loop will do.
func (o *optimizer) widenRest(rest affine.ForOp, width, lanes int64) {
	if left := tripsAtMost(rest); left < width {
		lanes *= num.CeilDiv(left, lanes)
	} else if width > lanes && affinepasses.IsInnermost(rest) {
		// A processor may not fetch ahead of masked loads, so short rows should need few.
		if last, err := affinepasses.Peel(o.Rewriter, rest, lanes); err == nil {
			_ = o.widen(rest, lanes)
			rest = last
		}
	}
	if tripsAtMost(rest) > 1 {
		_ = o.widen(rest, lanes)
	}
}

func (o *optimizer) widen(loop affine.ForOp, width int64) error {
	wide, err := affinepasses.Vectorize(o.Rewriter, o.analysis, vectorization(loop, width))
	if err == nil {
		affinepasses.Promote(o.Rewriter, wide)
	}
	return err
}
