package scf

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
)

// Unrolling makes two loops. The first takes as many whole groups of trips as there are, and the second the rest:
//
//	for %i = 0 to 7 { f(%i) }    =>    for %i = 0 to 6 step 3 { f(%i); f(%i + 1); f(%i + 2) }
//	                                   f(6)
//
// Either is left out if it is known to make no trip, and is just its body if it makes one.

// maxUnrolledOps bounds the body that [Unroll] makes.
const maxUnrolledOps = 1 << 20

// Unroll gives each trip of a loop the work of factor trips. A second loop makes those that are left over.
func Unroll(rw *rewrite.Rewriter, loop scf.ForOp, factor int64) error {
	trips, known := loop.TripCount()
	if known {
		factor = min(factor, trips)
	}
	size := int64(0)
	for range loop.Walk() {
		size++
	}
	switch {
	case loop.IsUnsigned():
		return errors.New("it counts as unsigned")
	case factor > maxUnrolledOps/size:
		return errors.New("its body would be too large")
	case mayWrap(loop):
		return errors.New("its counter is narrow, so its range or a longer step may wrap")
	case factor < 2:
		return nil
	}
	b := &rw.Builder
	number := func(n int64) *ir.Value { return arith.Number(b, loop.Induction().Type(), n) }
	compute := func(def *ir.OpDef, x, y *ir.Value) *ir.Value { return b.Folded(b.Make(def, x, y)) }

	longStep := compute(arith.MulI, loop.Step(), number(factor))
	span := compute(arith.SubI, loop.Upper(), loop.Lower())
	span = compute(arith.MaxSI, span, number(0))
	count := compute(arith.CeilDivSI, span, loop.Step())
	groups := compute(arith.DivSI, count, number(factor))
	split := compute(arith.AddI, loop.Lower(), compute(arith.MulI, groups, longStep))

	repeat := func(start *ir.Value, carried []*ir.Value, times int64) []*ir.Value {
		for i := range times {
			position := start
			if i > 0 && !loop.Induction().Unused() {
				position = b.Make(arith.AddI, start, compute(arith.MulI, loop.Step(), number(i)))
			}
			carried = b.CloneBody(loop.Body(), prepend(position, carried), nil)
		}
		return carried
	}
	// run makes count trips, each of some copies of the body.
	run := func(lower, upper, step *ir.Value, inits []*ir.Value, times, count int64) []*ir.Value {
		switch {
		case known && count == 0:
			return inits
		case known && count == 1:
			return repeat(lower, inits, times)
		}
		return scf.NewFor(b, lower, upper, step, inits, func(i *ir.Value, carried []*ir.Value) []*ir.Value {
			return repeat(i, carried, times)
		}).Results()
	}
	results := run(loop.Lower(), split, longStep, loop.Inits(), factor, trips/factor)
	results = run(split, loop.Upper(), loop.Step(), results, 1, trips%factor)
	rw.Replace(loop.Op, results...)
	return nil
}

// mayWrap reports whether the arithmetic of unrolling may overflow a loop's counter.
func mayWrap(loop scf.ForOp) bool {
	if !isNarrow(loop) {
		return false
	}
	_, hasKnownTrips := loop.TripCount()
	lower, _ := ir.ConstantInt(loop.Lower())
	return !hasKnownTrips || lower < 0 || !addsUp(loop.Upper(), loop.Step(), true)
}
