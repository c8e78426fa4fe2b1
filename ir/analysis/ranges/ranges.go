// Package ranges finds the least and greatest value that each integer can have.
// The range of a vector or tensor covers all its elements.
package ranges

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Range is the fact that the analysis finds. It is the zero Range for a value that is not an integer.
type Range = scalar.Range

// Analysis holds the ranges within one op.
type Analysis = flow.Solution[Range]

// Analyze finds the range of each integer within root.
func Analyze(root *ir.Op) *Analysis { return flow.Solve(root, domain{}) }

type domain struct{}

func isInteger(v *ir.Value) bool {
	elem := ir.ElemOf(v.Type())
	return ir.IsIntOrIndex(elem) && ir.Width(elem) > 0 && !ir.Is[*ir.MemRefType](v.Type())
}

func widthOf(v *ir.Value) int { return ir.Width(ir.ElemOf(v.Type())) }

func (domain) Unknown(v *ir.Value) Range {
	if !isInteger(v) {
		return Range{}
	}
	return scalar.FullRange(widthOf(v))
}

func (domain) Join(a, b Range, of *ir.Value) Range {
	if !isInteger(of) {
		return a
	}
	return a.Union(b)
}

func (domain) Constant(r Range, of *ir.Value) ir.Attr {
	n, ok := r.Constant()
	if shaped := ir.ShapeOf(of.Type()); !ok || !isInteger(of) || shaped != nil && !shaped.IsStatic() {
		return nil
	}
	return ir.Splat(of.Type(), ir.NewIntValue(ir.ElemOf(of.Type()), n))
}

func (domain) Transfer(op *ir.Op, operands []Range) []Range {
	if op.NumResults() != 1 || !isInteger(op.Result(0)) {
		return nil
	}
	if rule := rules()[op.Def]; rule != nil {
		return []Range{rule(op, operands)}
	}
	return []Range{scalar.RangeOf(op.Result(0))}
}

// Argument bounds the counter of a loop.
func (d domain) Argument(arg *ir.Value, rangeOf func(*ir.Value) Range) Range {
	op := arg.Block().Parent()
	like, ok := ir.As[ir.LoopLike](op)
	if !ok || !isInteger(arg) {
		return d.Unknown(arg)
	}
	loop := like.Loop()
	i := slices.Index(loop.Inductions, arg)
	if i < 0 {
		return d.Unknown(arg)
	}
	of := func(bounds []ir.Mixed) Range {
		switch {
		case i >= len(bounds) || bounds[i] == ir.Mixed{}:
			return d.Unknown(arg)
		case bounds[i].Value != nil:
			return rangeOf(bounds[i].Value)
		}
		n, _ := bounds[i].Int()
		return exactly(num.NewInt(widthOf(arg), n))
	}
	lower, upper, signed := of(loop.Lower), of(loop.Upper), !op.HasAttr("unsignedCmp")
	if affineLoop, ok := ir.As[affine.ForOp](op); ok {
		lower, upper = extremum(affineLoop.Lower(), rangeOf, true), extremum(affineLoop.Upper(), rangeOf, false)
	}
	first, _ := lower.Bounds(signed)
	_, end := upper.Bounds(signed)
	if end.Cmp(first, signed) <= 0 {
		return d.Unknown(arg) // the loop never runs
	}
	return scalar.Between(first, end.Sub(num.NewInt(end.Width(), 1)), signed)
}

func exactly(n num.Int) Range { return Range{UMin: n, UMax: n, SMin: n, SMax: n} }

// extremum returns the range of the greatest or least of a map's results.
func extremum(m affine.ValueMap, rangeOf func(*ir.Value) Range, greatest bool) (r Range) {
	for i, result := range m.Results() {
		next := ofExpr(result, func(leaf *expr.Expr) Range { return rangeOf(m.ValueOf(leaf)) })
		if i > 0 {
			next = extreme(r, next, true, greatest)
		}
		r = next
	}
	return r
}

func ofExpr(e *expr.Expr, leaf func(*expr.Expr) Range) Range {
	switch e.Kind {
	case expr.KindConst:
		return exactly(num.NewInt(ir.IndexWidth, e.Value))
	case expr.KindDim, expr.KindSymbol:
		return leaf(e)
	}
	x, y := ofExpr(e.LHS, leaf), ofExpr(e.RHS, leaf)
	switch e.Kind {
	case expr.KindAdd:
		return bothWays(x, y, num.Int.AddOverflow)
	case expr.KindMul:
		return bothWays(x, y, num.Int.MulOverflow)
	case expr.KindFloorDiv:
		return quotient(x, y, true, num.Int.SFloorDiv)
	case expr.KindCeilDiv:
		return quotient(x, y, true, num.Int.SCeilDiv)
	}
	if x.SMin.IsNegative() {
		x = scalar.Between(num.NewInt(ir.IndexWidth, 0), num.MaxInt(ir.IndexWidth, true), true)
	}
	return remainder(x, y, true)
}
