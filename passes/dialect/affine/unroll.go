package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
)

// Unrolling first peels off the trips that don't make a whole group, and then repeats the body:
//
//	for %i = 0 to 7 { f(%i) }      =>      for %i = 0 to 6 step 3 { f(%i); f(%i + 1); f(%i + 2) }
//	                                       f(6)
//
// Each copy receives as its carried values what the one before yields. No op changes its order, so it is always allowed.

// maxUnrolledOps bounds the ops that unrolling one loop may make.
const maxUnrolledOps = 1 << 18

func checkGrowth(loop affine.ForOp, factor int64) error {
	size := int64(0)
	for range loop.Region(0).Walk() {
		size++
	}
	if _, fits := num.Mul64(factor, loop.Step()); !fits || factor > maxUnrolledOps/size {
		return fmt.Errorf("%d copies of its body would pass the limit of %d ops", factor, maxUnrolledOps)
	}
	return nil
}

// UnrollFully replaces a loop by a copy of its body for each trip.
func UnrollFully(rw *rewrite.Rewriter, loop affine.ForOp) error {
	trips, known := ConstantTrips(loop)
	switch {
	case !known:
		return errors.New("its number of trips is not a constant")
	case trips == 0:
		return nil
	}
	return Unroll(rw, loop, trips)
}

// Unroll makes each trip of a loop do the work of factor trips, at least one. A second loop
// makes those that are left over. Either is replaced by its body if it runs just once.
func Unroll(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) error {
	done, err := prepareUnrolling(rw, loop, factor)
	if done {
		return err
	}
	body, yield := slices.Collect(loop.Body().Ops()), loop.Body().Last()
	yielded := yield.Operands()
	rw.At = loop.End()
	for trip := int64(1); trip < factor; trip++ {
		var m ir.Mapping
		m.SetAll(loop.Carried(), yielded)
		mapLaterTrip(rw, loop, trip, &m)
		for _, op := range body[:len(body)-1] {
			rw.Clone(op, &m)
		}
		yielded = m.GetAll(yield.Operands())
	}
	rw.Modify(yield, func() { yield.SetOperands(yielded) })
	finishUnrolling(rw, loop, factor)
	return nil
}

// prepareUnrolling splits off the trips that are left over. It is done if there is no more to do.
func prepareUnrolling(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) (done bool, err error) {
	if factor == 1 {
		Promote(rw, loop)
		return true, nil
	}
	if loop.Body().First().Is(affine.Yield) {
		return true, nil
	}
	if trips, known := ConstantTrips(loop); known && trips < factor {
		return true, fmt.Errorf("it makes only %s, fewer than the factor of %d", ir.Plural(int(trips), "trip"), factor)
	}
	if err := checkGrowth(loop, factor); err != nil {
		return true, err
	}
	if !TripsDivide(loop, factor) {
		rest, err := Peel(rw, loop, factor)
		if err != nil {
			return true, err
		}
		Promote(rw, rest)
	}
	return false, nil
}

func finishUnrolling(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) {
	rw.Modify(loop.Op, func() { loop.SetStep(loop.Step() * factor) })
	Promote(rw, loop)
}

// mapLaterTrip maps the induction variable to its value some trips later.
func mapLaterTrip(rw *rewrite.Rewriter, loop affine.ForOp, trips int64, m *ir.Mapping) {
	if induction := loop.Induction(); !induction.Unused() {
		m.Set(induction, affine.NewApply(&rw.Builder, expr.NewMap(1, 0, expr.Dim(0).Plus(trips*loop.Step())), induction))
	}
}
