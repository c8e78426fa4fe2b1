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

func permute(rw *rewrite.Rewriter, nest []affine.ForOp, order []int, check func() error) ([]affine.ForOp, error) {
	if slices.IsSorted(order) {
		return nest, nil
	}
	if slices.ContainsFunc(nest, func(loop affine.ForOp) bool { return loop.NumResults() > 0 }) {
		return nil, errors.New("it carries values from trip to trip")
	}
	if err := checkInnerBounds(nest); err != nil {
		return nil, err
	}
	ordered := shapes.Select(nest, order)
	bounds, err := boundsInOrder(nest, ordered)
	if err == nil {
		err = check()
	}
	if err != nil {
		return nil, err
	}
	body, at := nest[len(nest)-1].Body(), ir.After(nest[0].Op)
	work := slices.Collect(body.Ops())
	for _, loop := range slices.Backward(nest) {
		rw.Move(loop.Op, at)
	}
	for i, loop := range ordered {
		rw.Move(loop.Op, at)
		rw.Modify(loop.Op, func() {
			loop.SetLower(bounds[i][0])
			loop.SetUpper(bounds[i][1])
		})
		at = loop.End()
	}
	for _, op := range work[:len(work)-1] {
		rw.Move(op, at)
	}
	return ordered, nil
}

// boundsInOrder returns the lower and upper bound that each loop needs in its new place.
func boundsInOrder(nest, ordered []affine.ForOp) (bounds [][2]affine.ValueMap, err error) {
	keepsBounds := true
	for i, loop := range ordered {
		bounds = append(bounds, [2]affine.ValueMap{loop.Lower(), loop.Upper()})
		for _, inner := range ordered[i+1:] {
			keepsBounds = keepsBounds && !slices.Contains(loop.Operands(), inner.Induction())
		}
	}
	if keepsBounds {
		return bounds, nil
	}
	if slices.ContainsFunc(nest, func(loop affine.ForOp) bool { return loop.Step() != 1 }) {
		return nil, errors.New("a loop would stand outside one that its bounds depend on, and their steps are not all 1")
	}
	// Each variable is bounded by the shadow of the nest's points on it and the variables outside it.
	frame, x := dependence.Frame{}, dependence.NewInstance()
	for _, loop := range nest {
		for _, v := range loop.Operands() {
			if !nest[0].Encloses(v) && !slices.Contains(frame.Dims, v) {
				frame.Dims = append(frame.Dims, v)
				x.Free(v)
			}
		}
	}
	for _, loop := range nest {
		x.Var(loop.Induction())
	}
	for i, loop := range ordered {
		shadow := x.Interval(x.Value(loop.Induction()), frame)
		if len(shadow.Lower) == 0 || len(shadow.Upper) == 0 {
			return nil, errors.New("a loop would have no bound in its new place")
		}
		bounds[i] = [2]affine.ValueMap{frame.Over(shadow.Lower...).Canonical(), frame.Over(shadow.Upper...).Canonical()}
		frame.Dims = append(frame.Dims, loop.Induction())
	}
	if !staysWithin(nest, ordered, bounds) {
		return nil, errors.New("no affine bounds give the same points in that order")
	}
	return bounds, nil
}

// staysWithin reports whether new bounds of the ordered loops admit no point that the nest's own don't.
func staysWithin(nest, ordered []affine.ForOp, bounds [][2]affine.ValueMap) bool {
	x := dependence.NewInstance()
	for i, loop := range ordered {
		x.Count(intset.Var(x.Free(loop.Induction())), dependence.Counter{Lower: bounds[i][0], Upper: bounds[i][1], Step: 1})
	}
	return !slices.ContainsFunc(nest, func(loop affine.ForOp) bool { return !provesWithin(x, loop) })
}

// provesWithin reports whether an instance's value of an induction variable is certain to be one that its loop takes.
func provesWithin(x *dependence.Instance, loop affine.ForOp) bool {
	v, lower, upper := affine.Identity(loop.Induction()), loop.Lower(), loop.Upper()
	offsets := affine.Combine(lower, v, func(bound, v *expr.Expr) *expr.Expr { return v.Sub(bound) })
	misalignments := offsets.Transform(func(e *expr.Expr) *expr.Expr { return e.Mod(expr.Const(loop.Step())).Neg() })
	return x.ProvesAtLeast(offsets, 0) && x.ProvesAtLeast(misalignments, 0) &&
		x.ProvesAtLeast(affine.Combine(upper, v, (*expr.Expr).Sub), 1)
}

// sinkSequentialLoops moves the loops of a perfect nest that carry dependences inside those that don't, if it can.
func sinkSequentialLoops(rw *rewrite.Rewriter, a *dependence.Analysis, root affine.ForOp) affine.ForOp {
	nest := PerfectNest(root)
	if len(nest) < 2 || slices.ContainsFunc(nest, func(loop affine.ForOp) bool { return BoundsUse(loop, root.Op) }) {
		return root
	}
	sequential := make([]bool, len(nest))
	_ = a.Find(root.Op, len(nest), func(d *dependence.Dependence) bool { // if this gives up, so does Interchange
		for i := d.Carrier; i < len(nest); i++ {
			sequential[i] = sequential[i] || d.Distance(i) != expr.Between(0, 0)
		}
		return false
	})
	var order []int
	for _, wanted := range [...]bool{false, true} {
		order = append(order, slices.DeleteFunc(shapes.Iota(0, len(nest)), func(i int) bool {
			return sequential[i] != wanted
		})...)
	}
	if ordered, err := Interchange(rw, a, nest, order); err == nil {
		return ordered[0]
	}
	return root
}

// OrderForLocality returns the order of a nest's loops in which those that make accesses leap furthest are outermost.
func OrderForLocality(nest []affine.ForOp) []int {
	leaps := make([]int, len(nest))
	for _, a := range affineAccesses(nest[0].Op) {
		at := a.At.Composed()
		for i, loop := range nest {
			dim := slices.Index(at.Dims(), loop.Induction())
			if axis := slices.IndexFunc(at.Results(), func(e *expr.Expr) bool { return dim >= 0 && e.UsesDim(dim) }); axis >= 0 {
				leaps[i] += len(at.Results()) - 1 - axis
			}
		}
	}
	order := shapes.Iota(0, len(nest))
	slices.SortStableFunc(order, func(i, j int) int { return leaps[j] - leaps[i] })
	return order
}
