package scf

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
)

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
	if factor > maxUnrolledOps/size || loop.IsUnsigned() {
		return errors.New("its body would be too large, or it counts as unsigned")
	}
	if lower, _ := ir.ConstantInt(loop.Lower()); isNarrow(loop) && (!known || lower < 0 || !addsUp(loop.Upper(), loop.Step(), true)) {
		return errors.New("its counter is narrow, so its range or a longer step may wrap")
	}
	if factor < 2 {
		return nil
	}
	b, t := &rw.Builder, loop.Induction().Type()
	compute := func(def *ir.OpDef, x, y *ir.Value) *ir.Value { return b.Folded(b.Make(def, x, y)) }
	step := compute(arith.MulI, loop.Step(), arith.Number(b, t, factor))
	count := compute(arith.CeilDivSI,
		compute(arith.MaxSI, compute(arith.SubI, loop.Upper(), loop.Lower()), arith.Number(b, t, 0)), loop.Step())
	split := compute(arith.AddI, loop.Lower(),
		compute(arith.MulI, compute(arith.DivSI, count, arith.Number(b, t, factor)), step))
	repeat := func(start *ir.Value, carried []*ir.Value, times int64) []*ir.Value {
		for i := range times {
			position := start
			if i > 0 && !loop.Induction().Unused() {
				position = b.Make(arith.AddI, start, compute(arith.MulI, loop.Step(), arith.Number(b, t, i)))
			}
			carried = b.CloneBody(loop.Body(), append([]*ir.Value{position}, carried...), nil)
		}
		return carried
	}
	trip := func(lower, upper, step *ir.Value, inits []*ir.Value, times, count int64) []*ir.Value {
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
	results := trip(loop.Lower(), split, step, loop.Inits(), factor, trips/factor)
	rw.Replace(loop.Op, trip(split, loop.Upper(), loop.Step(), results, 1, trips%factor)...)
	return nil
}
