package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Normalize makes a loop count from 0 by 1.
func Normalize(rw *rewrite.Rewriter, loop affine.ForOp) error {
	lower, step := loop.Lower(), loop.Step()
	if n, ok := lower.Const(); ok && n == 0 && step == 1 {
		return nil
	}
	trips, ok := Trips(loop)
	if !ok {
		return errors.New("it has several lower bounds, so its number of trips is not affine")
	}
	rw.Modify(loop.Op, func() {
		loop.SetLower(affine.Constant(0))
		loop.SetUpper(trips)
		loop.SetStep(1)
	})
	rw.At = ir.AtStart(loop.Body())
	redefine(rw, loop.Induction(), scaled(lower, loop.Induction(), step).Simplified())
	return nil
}

// scaled returns lower + counter * step.
func scaled(lower affine.ValueMap, counter *ir.Value, step int64) affine.ValueMap {
	return affine.Combine(lower, affine.Identity(counter), func(lower, counter *expr.Expr) *expr.Expr {
		return lower.Add(counter.Times(step))
	})
}

// redefine gives the uses of an induction variable to a function of it.
func redefine(rw *rewrite.Rewriter, induction *ir.Value, as affine.ValueMap) {
	value := as.Emit(&rw.Builder, affine.Apply)
	rw.ReplaceUsesIf(induction, value, func(use *ir.Use) bool { return use.Op != value.Op() })
}

// NormalizeParallel makes every variable of a parallel nest count from 0 by 1.
func NormalizeParallel(rw *rewrite.Rewriter, loop affine.ParallelOp) error {
	lower, upper, steps := loop.Lower(), loop.Upper(), loop.Steps()
	isNormal := true
	for i, step := range steps {
		if len(lower[i].Results()) > 1 || len(upper[i].Results()) > 1 {
			return errors.New("it has a min or a max among its bounds")
		}
		isNormal = isNormal && step == 1 && lower[i].Results()[0].Is(0)
	}
	if isNormal {
		return nil
	}
	rw.At = ir.AtStart(loop.Body())
	for i, induction := range loop.Inductions() {
		redefine(rw, induction, scaled(lower[i], induction, steps[i]))
		span := affine.Combine(upper[i], lower[i], (*expr.Expr).Sub).Simplified()
		upper[i] = span.Transform(func(e *expr.Expr) *expr.Expr { return e.CeilDiv(expr.Const(steps[i])) })
		lower[i] = affine.Constant(0)
	}
	rw.Modify(loop.Op, func() { loop.SetControls(lower, upper, slices.Repeat([]int64{1}, len(steps))) })
	return nil
}

// Coalesce merges a perfect nest of loops that count from 0 by 1 into its outermost one.
func Coalesce(rw *rewrite.Rewriter, nest []affine.ForOp) error {
	outer := nest[0]
	for _, loop := range nest {
		if n, ok := loop.Lower().Const(); !ok || n != 0 || loop.Step() != 1 || loop.NumResults() > 0 {
			return errors.New("its loops must count from 0 by 1, and carry no values")
		}
		if BoundsUse(loop, outer.Op) || len(loop.Upper().Canonical().Dims()) > 0 {
			return errors.New("the bounds of its loops must be symbols")
		}
	}
	if err := checkInnerBounds(nest); err != nil {
		return err
	}
	rw.At = ir.Before(outer.Op)
	b, known, signed := &rw.Builder, dependence.At(outer.Op), false
	apply := func(e *expr.Expr, dim, symbol *ir.Value) *ir.Value {
		return affine.NewApply(b, expr.NewMap(1, 1, e), dim, symbol)
	}
	var total *ir.Value
	sizes := make([]*ir.Value, len(nest))
	for i, loop := range nest {
		sizes[i] = boundValue(b, loop.Upper())
		if !known.ProvesAtLeast(loop.Upper(), 0) {
			if signed { // two negative sizes would have a positive product
				sizes[i] = affine.Over(nil, sizes[i:i+1], expr.Symbol(0), expr.Const(0)).Emit(b, affine.Max)
			}
			signed = true
		}
		if i == 0 {
			total = sizes[0]
		} else {
			total = apply(expr.Dim(0).Mul(expr.Symbol(0)), total, sizes[i])
		}
	}
	rw.Modify(outer.Op, func() { outer.SetUpper(affine.Identity(total).Canonical()) })
	rw.At = ir.AtStart(outer.Body())
	users, rest := outer.Induction().Users(), outer.Induction()
	for i := len(nest) - 1; i > 0; i-- {
		digit := apply(expr.Dim(0).Mod(expr.Symbol(0)), rest, sizes[i])
		rest = apply(expr.Dim(0).FloorDiv(expr.Symbol(0)), rest, sizes[i])
		rw.ReplaceUses(nest[i].Induction(), digit)
	}
	rw.ReplaceUsesIf(outer.Induction(), rest, func(use *ir.Use) bool { return slices.Contains(users, use.Op) })
	moveBody(rw, nest[len(nest)-1].Body(), outer.End())
	rw.Erase(nest[1].Op)
	return nil
}

// boundValue inserts the op that computes an upper bound.
func boundValue(b *ir.Builder, upper affine.ValueMap) *ir.Value {
	if len(upper.Results()) > 1 {
		return upper.Emit(b, affine.Min)
	}
	return upper.Emit(b, affine.Apply)
}

// Skew shifts a loop's range by a multiple of the induction variable of one around it. Its trips do the same as before.
func Skew(rw *rewrite.Rewriter, loop, outer affine.ForOp, factor int64) {
	shift := affine.Identity(outer.Induction()).With(expr.Dim(0).Times(factor))
	rw.Modify(loop.Op, func() {
		loop.SetLower(affine.Combine(loop.Lower(), shift, (*expr.Expr).Add).Simplified())
		loop.SetUpper(affine.Combine(loop.Upper(), shift, (*expr.Expr).Add).Simplified())
	})
	rw.At = ir.AtStart(loop.Body())
	redefine(rw, loop.Induction(), affine.Combine(affine.Identity(loop.Induction()), shift, (*expr.Expr).Sub))
}
