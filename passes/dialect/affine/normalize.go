package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// A loop in normal form counts its trips, and computes the old variable from that count:
//
//	for %i = 3 to 20 step 4 { f(%i) }     =>     for %t = 0 to 5 { f(3 + 4 * %t) }

// Normalize makes a loop count from 0 by 1.
func Normalize(rw *rewrite.Rewriter, loop affine.ForOp) error {
	lower, step := loop.Lower(), loop.Step()
	if isNormal(loop) {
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

func isNormal(loop affine.ForOp) bool {
	start, isConstant := loop.Lower().Const()
	return isConstant && start == 0 && loop.Step() == 1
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
	areAllNormal := true
	for i, step := range steps {
		if len(lower[i].Results()) > 1 || len(upper[i].Results()) > 1 {
			return errors.New("it has a min or a max among its bounds")
		}
		areAllNormal = areAllNormal && step == 1 && lower[i].Results()[0].Is(0)
	}
	if areAllNormal {
		return nil
	}
	rw.At = ir.AtStart(loop.Body())
	for i, induction := range loop.Inductions() {
		redefine(rw, induction, scaled(lower[i], induction, steps[i]))
		span := upper[i].Minus(lower[i]).Simplified()
		upper[i] = span.Transform(func(e *expr.Expr) *expr.Expr { return e.CeilDiv(expr.Const(steps[i])) })
		lower[i] = affine.Constant(0)
	}
	rw.Modify(loop.Op, func() { loop.SetControls(lower, upper, slices.Repeat([]int64{1}, len(steps))) })
	return nil
}
