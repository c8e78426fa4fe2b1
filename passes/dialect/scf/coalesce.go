package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A nest of loops over a box becomes one loop over the number of its points. Each old variable is a digit of the
// new one, in the mixed radix of the loops' numbers of trips:
//
//	for %i = 0 to 4                 for %k = 0 to 12 {
//	  for %j = 2 to 8 step 2   =>     %i, %trip = delinearize %k into (4, 3)
//	    body(%i, %j)                  body(%i, 2 + 2 * %trip)
//
// The points keep their order. The counts are worked out before the nest, so no bound may depend on a loop in it.

// A counter is the range of one induction variable.
type counter struct {
	induction          *ir.Value
	lower, upper, step *ir.Value
}

// A product counts the points of several ranges from 0 by 1.
type product struct {
	counters []counter
	trips    []ir.Mixed // of each counter
	total    *ir.Value
}

// multiply inserts the number of trips of each counter and of all together. at is their loop.
func multiply(b *ir.Builder, at *ir.Op, counters []counter) product {
	p := product{counters: counters}
	known := dependence.At(at)
	s := expr.Symbols(3)
	lower, upper, step := s[0], s[1], s[2]
	total := ir.Static(1)
	mayBeNegative := false
	for _, c := range counters {
		trips := affine.Compute(b, upper.Sub(lower).CeilDiv(step), shapes.Mix([]*ir.Value{c.lower, c.upper, c.step})...)
		if !known.ProvesLessEq(known.Value(c.lower), known.Value(c.upper)) {
			if mayBeNegative { // two negative counts would have a positive product
				trips = affine.FoldedMax(b, expr.NewMap(0, 1, s[0], expr.Const(0)), trips)
			}
			mayBeNegative = true
		}
		p.trips = append(p.trips, trips)
		total = affine.Compute(b, s[0].Mul(s[1]), total, trips)
	}
	p.total = arith.ValueOf(b, total)
	return p
}

// digitsOf returns the number of each counter's trip at one point of the product.
func (p product) digitsOf(b *ir.Builder, point *ir.Value) []*ir.Value {
	digits := make([]*ir.Value, len(p.trips))
	rest := point
	for i := len(digits) - 1; i > 0; i-- {
		trips := arith.ValueOf(b, p.trips[i])
		digits[i] = b.Make(arith.RemSI, rest, trips)
		rest = b.Make(arith.DivSI, rest, trips)
	}
	digits[0] = rest
	return digits
}

// restore returns the value of each induction variable, given the number of its trip.
func (p product) restore(b *ir.Builder, digits []*ir.Value) []*ir.Value {
	values := slices.Clone(digits)
	for i, c := range p.counters {
		scaled := expr.Dim(0).Mul(expr.Symbol(1)).Add(expr.Symbol(0))
		values[i] = arith.ValueOf(b, affine.Compute(b, scaled, shapes.Mix([]*ir.Value{digits[i], c.lower, c.step})...))
	}
	return values
}

// checkSymbolic says why the trips of some counters can't be counted by affine expressions.
func checkSymbolic(counters []counter) error {
	for _, c := range counters {
		if c.induction.Type() != ir.Index {
			return errors.New("it does not count with indices")
		}
		if slices.ContainsFunc([]*ir.Value{c.lower, c.upper, c.step}, changesInAffineLoop) {
			return errors.New("an affine loop changes its bounds")
		}
		span := affine.Over(nil, []*ir.Value{c.upper, c.lower}, expr.Symbol(0).Sub(expr.Symbol(1)))
		if n, known := span.Composed().Const(); known && n <= 0 {
			return errors.New("one of its ranges is empty")
		}
	}
	return nil
}

// changesInAffineLoop reports whether v is an affine dimension but no symbol, which affine.apply rejects as one.
func changesInAffineLoop(v *ir.Value) bool { return affine.IsDim(v) && !affine.IsSymbol(v) }

// CoalescibleNest returns a loop and those within it, for as long as each is all
// that its parent holds, takes over its carried values, and has bounds from outside the nest.
func CoalescibleNest(loop scf.ForOp) []scf.ForOp {
	nest := []scf.ForOp{loop}
	for {
		outer := nest[len(nest)-1]
		inner, ok := ir.As[scf.ForOp](outer.Body().First())
		switch {
		case !ok || !holdsOnly(outer.Body(), inner.Op),
			inner.IsUnsigned() || outer.IsUnsigned(),
			slices.ContainsFunc(inner.Controls(), loop.Encloses),
			!outer.Loop().Relays(inner.Inits(), inner.Results()):
			return nest
		}
		nest = append(nest, inner)
	}
}

// Coalesce merges a [CoalescibleNest] into one loop, which it returns.
func Coalesce(rw *rewrite.Rewriter, nest []scf.ForOp) (scf.ForOp, error) {
	var counters []counter
	for _, loop := range nest {
		counters = append(counters, counter{loop.Induction(), loop.Lower(), loop.Upper(), loop.Step()})
	}
	if err := checkSymbolic(counters); err != nil {
		return scf.ForOp{}, err
	}
	b := &rw.Builder
	last := len(nest) - 1
	outer, innermost := nest[0], nest[last]
	rw.At = ir.Before(outer.Op)
	maySkip := func(loop scf.ForOp) bool { return !dependence.AlwaysRuns(loop.Op) }
	for depth, loop := range nest {
		// The step of a loop that is never reached may be 0, and it is about to be divided by.
		if mayNotBePositive(loop.Step()) && slices.ContainsFunc(nest[:depth], maySkip) {
			counters[depth].step = b.Make(arith.MaxSI, loop.Step(), arith.Index(b, 1))
		}
	}
	p := multiply(b, outer.Op, counters)
	trip := func(induction *ir.Value, carried []*ir.Value) []*ir.Value {
		inductions := p.restore(b, affine.NewDelinearize(b, induction, p.trips, len(nest)))
		for i, loop := range nest[:last] {
			rw.ReplaceUses(loop.Induction(), inductions[i])
		}
		yield := absorb(rw, innermost.Body(), prepend(inductions[last], carried)...)
		return yield.Operands()
	}
	merged := scf.NewFor(b, arith.Index(b, 0), p.total, arith.Index(b, 1), outer.Inits(), trip)
	rw.Modify(merged.Op, func() { merged.SetDiscardable(outer.Discardable()) })
	rw.ReplaceWith(outer.Op, merged.Op)
	return merged, nil
}

// Collapse merges each group of a parallel loop's dimensions into one. The groups must list each dimension once.
func Collapse(rw *rewrite.Rewriter, loop scf.ParallelOp, groups [][]int64) (scf.ParallelOp, error) {
	if dims := slices.Concat(groups...); len(dims) != len(loop.Inductions()) || !shapes.AreDistinctDims(dims, len(dims)) {
		return scf.ParallelOp{},
			fmt.Errorf("the groups %v do not list each of its %d dimensions once", groups, len(loop.Inductions()))
	}
	var counters []counter
	for i, induction := range loop.Inductions() {
		counters = append(counters, counter{induction, loop.Lower()[i], loop.Upper()[i], loop.Step()[i]})
	}
	if err := checkSymbolic(counters); err != nil {
		return scf.ParallelOp{}, err
	}
	rw.At = ir.Before(loop.Op)
	b := &rw.Builder
	products := make([]product, len(groups))
	totals := make([]*ir.Value, len(groups))
	for i, group := range groups {
		products[i] = multiply(b, loop.Op, shapes.Select(counters, slices.Sorted(slices.Values(group))))
		totals[i] = products[i].total
	}
	all := func(n int64) []*ir.Value { return slices.Repeat([]*ir.Value{arith.Index(b, n)}, len(groups)) }
	collapsed := scf.NewParallel(b, all(0), totals, all(1), loop.Inits(), nil)
	rw.At = ir.AtEnd(collapsed.Body())
	for i, p := range products {
		digits := p.digitsOf(b, collapsed.Inductions()[i])
		for j, v := range p.restore(b, digits) {
			rw.ReplaceUses(p.counters[j].induction, v)
		}
	}
	rw.InlineBlock(loop.Body(), rw.At)
	rw.ReplaceWith(loop.Op, collapsed.Op)
	return collapsed, nil
}
