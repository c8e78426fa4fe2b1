package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// Interchange visits the points of a nest in another order, usually so that the innermost loop walks along rows.
// It is legal if every dependence still goes forward: see [dependence.Analysis.CheckOrder].
//
// Over a box, each loop keeps its bounds. Otherwise a loop may come to stand outside one that its bounds use:
//
//	for %i = 0 to 8 { for %j = 0 to %i }      =>      for %j = 0 to 7 { for %i = %j + 1 to 8 }
//
// Then each variable is bounded by the shadow of the nest's points on it and on the variables outside it. A shadow
// misses no point but may have too many, so the new bounds are kept only if they imply the old.

// Interchange puts the loops of a perfect nest in an order, which lists each of their
// present depths once, from the outside in. It returns them in that order. Bounds
// that depend on loops of the nest are derived anew.
func Interchange(rw *rewrite.Rewriter, a *dependence.Analysis, nest []affine.ForOp, order []int) ([]affine.ForOp, error) {
	return permute(rw, nest, order, func() error { return a.CheckOrder(nest[0], order) })
}

// Permute is like [Interchange], for a caller who knows that the order of the trips does not matter.
func Permute(rw *rewrite.Rewriter, nest []affine.ForOp, order []int) ([]affine.ForOp, error) {
	return permute(rw, nest, order, func() error { return nil })
}

// A span is the two bounds of a loop.
type span struct{ lower, upper affine.ValueMap }

func permute(rw *rewrite.Rewriter, nest []affine.ForOp, order []int, checkOrder func() error) ([]affine.ForOp, error) {
	if slices.IsSorted(order) {
		return nest, nil
	}
	if slices.ContainsFunc(nest, CarriesValues) {
		return nil, errCarriesValues
	}
	if err := checkInnerBounds(nest); err != nil {
		return nil, err
	}
	ordered := shapes.Select(nest, order)
	spans, err := spansInOrder(nest, ordered)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(); err != nil {
		return nil, err
	}
	renest(rw, nest, ordered, spans)
	return ordered, nil
}

// renest takes a nest apart and puts it together in a new order. The loops are moved, so they keep their identities.
func renest(rw *rewrite.Rewriter, nest, ordered []affine.ForOp, spans []span) {
	body := slices.Collect(nest[len(nest)-1].Body().Ops())
	work := body[:len(body)-1]
	at := ir.After(nest[0].Op)
	for _, loop := range slices.Backward(nest) {
		rw.Move(loop.Op, at)
	}
	for i, loop := range ordered {
		rw.Move(loop.Op, at)
		setBounds(rw, loop, spans[i].lower, spans[i].upper)
		at = loop.End()
	}
	for _, op := range work {
		rw.Move(op, at)
	}
}

// spansInOrder returns the bounds that each loop needs in its new place.
func spansInOrder(nest, ordered []affine.ForOp) (spans []span, err error) {
	if !usesInnerVariable(ordered) {
		for _, loop := range ordered {
			spans = append(spans, span{loop.Lower(), loop.Upper()})
		}
		return spans, nil
	}
	if slices.ContainsFunc(nest, Leaps) {
		return nil, errors.New("a loop would stand outside one that its bounds depend on, and their steps are not all 1")
	}
	points, frame := pointsOf(nest)
	for _, loop := range ordered {
		shadow := points.Interval(points.Value(loop.Induction()), frame)
		if len(shadow.Lower) == 0 || len(shadow.Upper) == 0 {
			return nil, errors.New("a loop would have no bound in its new place")
		}
		spans = append(spans, span{frame.Over(shadow.Lower...).Canonical(), frame.Over(shadow.Upper...).Canonical()})
		frame.Dims = append(frame.Dims, loop.Induction())
	}
	if !staysWithin(nest, ordered, spans) {
		return nil, errors.New("no affine bounds give the same points in that order")
	}
	return spans, nil
}

// usesInnerVariable reports whether, in some order, the bounds of a loop use the variable of a later one.
func usesInnerVariable(ordered []affine.ForOp) bool {
	for i, loop := range ordered {
		for _, inner := range ordered[i+1:] {
			if slices.Contains(loop.Operands(), inner.Induction()) {
				return true
			}
		}
	}
	return false
}

// pointsOf returns the points of a nest, for any values of the inputs that its bounds take from outside, and those inputs.
func pointsOf(nest []affine.ForOp) (points *dependence.Instance, inputs dependence.Frame) {
	points = dependence.NewInstance()
	for _, loop := range nest {
		for _, v := range loop.Operands() {
			if !nest[0].Encloses(v) && !slices.Contains(inputs.Dims, v) {
				inputs.Dims = append(inputs.Dims, v)
				points.Free(v)
			}
		}
	}
	for _, loop := range nest {
		points.Var(loop.Induction())
	}
	return points, inputs
}

// staysWithin reports whether new bounds of the ordered loops admit no point that the nest's own don't.
func staysWithin(nest, ordered []affine.ForOp, spans []span) bool {
	x := dependence.NewInstance()
	for i, loop := range ordered {
		induction := intset.Var(x.Free(loop.Induction()))
		x.Count(induction, dependence.Counter{Lower: spans[i].lower, Upper: spans[i].upper, Step: 1})
	}
	return !slices.ContainsFunc(nest, func(loop affine.ForOp) bool { return !provesWithin(x, loop) })
}

// provesWithin reports whether an instance's value of an induction variable is certain to be one that its loop takes.
func provesWithin(x *dependence.Instance, loop affine.ForOp) bool {
	v := affine.Identity(loop.Induction())
	offsets := affine.Combine(loop.Lower(), v, func(bound, v *expr.Expr) *expr.Expr { return v.Sub(bound) })
	if !x.ProvesAtLeast(offsets, 0) {
		return false
	}
	// A remainder is never negative, so it is 0 if its negation is at least that.
	negatedRemainders := offsets.Transform(func(e *expr.Expr) *expr.Expr { return e.Mod(expr.Const(loop.Step())).Neg() })
	return x.ProvesAtLeast(negatedRemainders, 0) && x.ProvesAtLeast(loop.Upper().Minus(v), 1)
}

// sinkSequentialLoops moves the loops of a perfect nest that carry dependences inside those that don't, if it can.
func sinkSequentialLoops(rw *rewrite.Rewriter, a *dependence.Analysis, root affine.ForOp) affine.ForOp {
	nest := PerfectNest(root)
	followsOuterLoop := func(loop affine.ForOp) bool { return BoundsUse(loop, root.Op) }
	if len(nest) < 2 || slices.ContainsFunc(nest, followsOuterLoop) {
		return root
	}
	isSequential := make([]bool, len(nest))
	_ = a.Find(root.Op, len(nest), func(d *dependence.Dependence) bool { // if this gives up, so does Interchange
		for depth := d.Carrier; depth < len(nest); depth++ {
			isSequential[depth] = isSequential[depth] || d.Distance(depth) != expr.Between(0, 0)
		}
		return false
	})
	var parallel, sequential []int
	for depth := range nest {
		if isSequential[depth] {
			sequential = append(sequential, depth)
		} else {
			parallel = append(parallel, depth)
		}
	}
	ordered, err := Interchange(rw, a, nest, append(parallel, sequential...))
	if err != nil {
		return root
	}
	return ordered[0]
}

// orderForLocality returns the order of a nest's loops in which those that make accesses leap furthest are outermost.
func orderForLocality(nest []affine.ForOp) []int {
	leaps := make([]int, len(nest))
	for _, a := range affineAccesses(nest[0].Op) {
		at := affine.AccessOp{Op: a.Op}.Subscripts().Composed()
		for i, loop := range nest {
			dim := slices.Index(at.Dims(), loop.Induction())
			if dim < 0 {
				continue
			}
			// The further from the last a subscript is, the further its elements lie apart.
			axis := slices.IndexFunc(at.Results(), func(e *expr.Expr) bool { return e.UsesDim(dim) })
			if axis >= 0 {
				leaps[i] += len(at.Results()) - 1 - axis
			}
		}
	}
	order := shapes.Iota(0, len(nest))
	slices.SortStableFunc(order, func(i, j int) int { return leaps[j] - leaps[i] })
	return order
}
