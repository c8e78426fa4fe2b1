package optimize

import (
	"errors"
	"math"
	"math/bits"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

func (o *optimizer) vectorizeLoops() {
	var chosen []affine.ForOp
	for _, loop := range o.loops() {
		if loop.HasAttr(lanesAttr) || affinepasses.IsInnermost(loop) && !isPlanned(loop) {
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
		if most < max(lanes/2, 2) || len(walking(accessesIn(loop.Op), loop, alongRow)) == 0 {
			return errors.New("it is short, or walks along no row")
		}
		width = lanes
		if loop.NumResults() > 0 && most >= 4*partialResults*lanes {
			width *= max(partialResults/int64(loop.NumResults()), 1)
		}
	}
	if most < lanes {
		width = min(width, 1<<bits.Len64(uint64(max(most, 1)-1))) // a narrower register holds them all
	}
	return o.atomically(func() error {
		if loop.NumResults() > 0 && most == math.MaxInt64 {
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

// keepScalarIfShort runs a copy of a reduction, without vectors, whenever it would not fill one.
// Combining the lanes would then take longer than the loop.
func (o *optimizer) keepScalarIfShort(loop affine.ForOp, lanes int64) {
	if trips, ok := affinepasses.Trips(loop); ok {
		o.At = ir.Before(loop.Op)
		b := &o.Builder
		o.onlyIf(arith.Compare(b, scalar.SGE, trips.Emit(b, affine.Min), arith.Index(b, lanes)), loop)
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
