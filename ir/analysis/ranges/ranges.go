// Package ranges finds the least and greatest value that each integer can have.
// The range of a vector or tensor covers all its elements.
//
// The solver of package flow carries ranges through branches, loops and calls. What one op makes of its operands'
// ranges is a [Rule], which a bundle supplies in a table. An op without one gets what its type or its constant allows.
//
//	passes.Supply(func() ir.Table[ranges.Rule] {
//		return ir.Table[ranges.Rule]{Twice: {Result: func(_ *ir.Op, in []ranges.Range) ranges.Range {
//			return ranges.Add(in[0], in[0], 0)
//		}}}
//	})
package ranges

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Range is the fact that the analysis finds. It is the zero Range for a value that is not an integer.
type Range = scalar.Range

// Analysis holds the ranges within one op.
type Analysis = flow.Solution[Range]

// A Rule says what is known of one kind of op.
type Rule struct {
	// Result bounds the op's one result, an integer, given the ranges of its operands.
	Result func(op *ir.Op, in []Range) Range
	// Bounds is for a loop whose [ir.Loop] can't state its bounds. It returns the ranges of the counter's first
	// value, and of the one that it stays below.
	Bounds func(loop *ir.Op, rangeOf func(*ir.Value) Range) (lower, upper Range)
}

// Binary returns the rule of an op whose result depends only on its two operands.
func Binary(apply func(x, y Range) Range) Rule {
	return Rule{Result: func(_ *ir.Op, in []Range) Range { return apply(in[0], in[1]) }}
}

// Dimension is the rule of an [ir.SizeQuery] whose second operand names the dimension.
var Dimension = Rule{Result: dimension}

func dimension(op *ir.Op, in []Range) Range {
	var sizes []int64
	for d, size := range ir.ShapeOf(op.Operand(0).Type()).Shape {
		if in[1].Allows(int64(d), true) {
			sizes = append(sizes, size)
		}
	}
	if sizes == nil || slices.Contains(sizes, ir.Dynamic) {
		return Indices(0, math.MaxInt64)
	}
	return Indices(slices.Min(sizes), slices.Max(sizes))
}

// Analyze finds the range of each integer within root. A registry's rules are passes.TableOf[ranges.Rule](registry).
func Analyze(root *ir.Op, rules ir.Table[Rule]) *Analysis { return flow.Solve(root, domain{rules}) }

type domain struct{ rules ir.Table[Rule] }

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
	if !ok || !isInteger(of) {
		return nil
	}
	if shaped := ir.ShapeOf(of.Type()); shaped != nil && !shaped.IsStatic() {
		return nil
	}
	return ir.Splat(of.Type(), ir.NewIntValue(ir.ElemOf(of.Type()), n))
}

func (d domain) Transfer(op *ir.Op, operands []Range) []Range {
	if op.NumResults() != 1 || !isInteger(op.Result(0)) {
		return nil
	}
	if rule := d.rules[op.Def].Result; rule != nil {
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
	rangeOfBound := func(bounds []ir.Mixed) Range {
		switch {
		case i >= len(bounds) || bounds[i] == ir.Mixed{}:
			return d.Unknown(arg)
		case bounds[i].Value != nil:
			return rangeOf(bounds[i].Value)
		}
		n, _ := bounds[i].Int()
		return Exactly(num.NewInt(widthOf(arg), n))
	}
	lower, upper := rangeOfBound(loop.Lower), rangeOfBound(loop.Upper)
	if bounds := d.rules[op.Def].Bounds; bounds != nil {
		lower, upper = bounds(op, rangeOf)
	}
	signed := !loop.Unsigned
	first, _ := lower.Bounds(signed)
	_, end := upper.Bounds(signed)
	if end.Cmp(first, signed) <= 0 {
		return d.Unknown(arg) // the loop never runs
	}
	return scalar.Between(first, end.Sub(num.NewInt(end.Width(), 1)), signed)
}
