package affine

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// rangeRules bounds the results of maps, and with them the counters of loops.
func rangeRules() ir.Table[ranges.Rule] {
	return ir.Table[ranges.Rule]{
		affine.Apply: mapRule(ranges.Min), // of its one result
		affine.Min:   mapRule(ranges.Min),
		affine.Max:   mapRule(ranges.Max),
		affine.For:   {Bounds: rangesOfBounds},
	}
}

// A rangeChoice is [ranges.Min] or [ranges.Max].
type rangeChoice func(x, y ranges.Range, signed bool) ranges.Range

func mapRule(choose rangeChoice) ranges.Rule {
	return ranges.Rule{Result: func(op *ir.Op, in []ranges.Range) ranges.Range {
		rangeOf := func(v *ir.Value) ranges.Range { return in[slices.Index(op.Operands(), v)] }
		return rangeOfMap(affine.ApplyOp{Op: op}.ValueMap(), rangeOf, choose)
	}}
}

func rangesOfBounds(op *ir.Op, rangeOf func(*ir.Value) ranges.Range) (lower, upper ranges.Range) {
	loop := affine.ForOp{Op: op}
	return rangeOfMap(loop.Lower(), rangeOf, ranges.Max), rangeOfMap(loop.Upper(), rangeOf, ranges.Min)
}

// rangeOfMap returns the range of the greatest or least of a map's results.
func rangeOfMap(m affine.ValueMap, rangeOf func(*ir.Value) ranges.Range, choose rangeChoice) (chosen ranges.Range) {
	for i, result := range m.Results() {
		next := rangeOfExpr(result, func(leaf *expr.Expr) ranges.Range { return rangeOf(m.ValueOf(leaf)) })
		if i > 0 {
			next = choose(chosen, next, true)
		}
		chosen = next
	}
	return chosen
}

func rangeOfExpr(e *expr.Expr, leaf func(*expr.Expr) ranges.Range) ranges.Range {
	switch e.Kind {
	case expr.KindConst:
		return ranges.Exactly(num.NewInt(ir.IndexWidth, e.Value))
	case expr.KindDim, expr.KindSymbol:
		return leaf(e)
	}
	x, y := rangeOfExpr(e.LHS, leaf), rangeOfExpr(e.RHS, leaf)
	switch e.Kind {
	case expr.KindAdd:
		return ranges.Add(x, y, 0)
	case expr.KindMul:
		return ranges.Mul(x, y, 0)
	case expr.KindFloorDiv:
		return ranges.Quotient(x, y, true, num.Int.SFloorDiv)
	case expr.KindCeilDiv:
		return ranges.Quotient(x, y, true, num.Int.SCeilDiv)
	}
	// mod is never negative: a negative dividend gives what some positive one does.
	if x.SMin.IsNegative() {
		x = ranges.Indices(0, math.MaxInt64)
	}
	return ranges.Remainder(x, y, true)
}
