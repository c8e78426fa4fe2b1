package dependence

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// A Counter is the range of an induction variable. An unknown bound has no map, and an unknown step is 0.
type Counter struct {
	Lower, Upper affine.ValueMap
	Step         int64
}

// InductionsOf returns the induction variables of an op, if it is a loop that has any.
func InductionsOf(op *ir.Op) []*ir.Value {
	if op.Def == affine.For {
		return op.Body().Args()[:1:1]
	}
	if loop, ok := ir.As[ir.LoopLike](op); ok {
		return loop.Loop().Inductions
	}
	return nil
}

// CounterOf returns the range of v, if it is an induction variable.
func CounterOf(v *ir.Value) (c Counter, ok bool) {
	if v.Op() != nil {
		return c, false
	}
	op, i := v.Block().Parent(), v.Index()
	if loop, ok := affine.LoopOf(v); ok {
		return Counter{loop.Lower(), loop.Upper(), loop.Step()}, true
	}
	if loop, ok := ir.As[affine.ParallelOp](op); ok {
		return Counter{loop.Lower()[i], loop.Upper()[i], loop.Steps()[i]}, true
	}
	view, ok := ir.As[ir.LoopLike](op)
	if !ok {
		return c, false
	}
	loop := view.Loop()
	hasSignedBounds := loop.Lower != nil && loop.Upper != nil && !loop.Unsigned
	if !hasSignedBounds || !slices.Contains(loop.Inductions, v) {
		return c, false
	}
	c.Step, _ = loop.Step[i].Int()
	c.Lower, c.Upper = affine.BoundOf(loop.Lower[i]), affine.BoundOf(loop.Upper[i])
	return c, true
}
