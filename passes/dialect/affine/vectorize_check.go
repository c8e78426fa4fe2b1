package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

// maxLanes bounds the elements of a vector.
const maxLanes = 1 << 24

// check finds out all that the vectorizer needs to know, or why it can't go ahead.
func (v *vectorizer) check(a *dependence.Analysis) error {
	if slices.Min(v.Shape) <= 0 || ir.Vector(v.Shape, ir.I1).Count() > maxLanes {
		return fmt.Errorf("a vector must have from 1 to %d lanes, so its shape can't be %v", maxLanes, v.Shape)
	}
	for dim, loops := range v.Loops {
		for _, loop := range loops {
			if err := v.addLanes(loop, dim); err != nil {
				return err
			}
		}
	}
	for op := range v.root.Walk() {
		if err := v.checkOp(op); err != nil {
			return err
		}
	}
	if len(v.Shape) == 1 {
		return a.CheckJam(dependence.Jam{Loop: v.root, Trips: v.Shape[0], Lockstep: true})
	}
	for _, loop := range slices.Concat(v.Loops...) {
		if err := a.CheckParallel(loop.Op); err != nil {
			return err
		}
	}
	return nil
}

func (v *vectorizer) addLanes(loop affine.ForOp, dim int) error {
	reductions, err := Reductions(loop)
	_, fits := num.Mul64(loop.Step(), v.Shape[dim])
	switch {
	case err != nil:
		return err
	case !fits:
		return errors.New("its step would overflow")
	case !v.Reassociate && slices.ContainsFunc(reductions, func(r Reduction) bool { return !r.IsAssociative() }):
		return errors.New("it would change the order of a float reduction")
	}
	v.lanes[loop.Op] = &lanes{loop: loop, dim: dim, reductions: reductions,
		ragged: !v.Whole && !TripsDivide(loop, v.Shape[dim])}
	return nil
}

func isLaneType(t ir.Type) bool {
	return t == ir.Index || ir.Is[*ir.IntType](t) || ir.Is[*ir.FloatType](t)
}

func (v *vectorizer) checkOp(op *ir.Op) error {
	if v.Direct && v.isUniform(op) {
		v.uniform[op] = true
		return nil
	}
	var widened []*ir.Value // the operands that must be vectors
	switch op.Def {
	case affine.For:
		loop := affine.ForOp{Op: op}
		if op != v.root.Op && (v.varies(loop.Lower()) || v.varies(loop.Upper())) {
			return errors.New("the bounds of a loop in it would differ from lane to lane")
		}
		widened = loop.Inits()
	case affine.Load, affine.Store:
		access := affine.AccessOp{Op: op}
		if err := v.checkAccess(access); err != nil {
			return err
		}
		widened = op.Operands()[:access.MemRefIndex()]
	case affine.Apply, affine.Min, affine.Max:
		if slices.ContainsFunc(op.Operands(), v.isWidened) {
			return fmt.Errorf("the %s on line %d would have vector operands", op.Name(), op.Loc.Line)
		}
	case affine.Yield:
		widened = op.Operands()
	case arith.Constant:
	default:
		if !op.Has(ir.Elementwise) || !ir.IsEffectFree(op) || !ir.IsSpeculatable(op) && op.NumOperands() != 2 {
			return fmt.Errorf("%s has no form for vectors", op.Name())
		}
		widened = op.Operands()
	}
	for _, value := range slices.Concat(widened, op.Results()) {
		if !isLaneType(value.Type()) {
			return fmt.Errorf("a vector can't have elements of type %v", value.Type())
		}
	}
	for _, value := range widened {
		if apply, ok := ir.DefinedBy[affine.ApplyOp](value); ok && v.varies(apply.ValueMap()) {
			return fmt.Errorf("the %s on line %d is used as data, and has no form for vectors", apply.Name(),
				apply.Loc.Line)
		}
	}
	return nil
}

// isWidened reports whether a value exists only as a vector in the new loop.
func (v *vectorizer) isWidened(value *ir.Value) bool {
	_, isApplied := ir.DefinedBy[affine.ApplyOp](value)
	return v.root.Encloses(value) && !isApplied && !affine.IsInduction(value) && !value.IsResultOf(arith.Constant) &&
		!v.uniform[value.Op()]
}

// isUniform reports whether an op computes or loads the same for all lanes.
func (v *vectorizer) isUniform(op *ir.Op) bool {
	return len(op.Regions()) == 0 && op.NumResults() > 0 && (op.Def == affine.Load || ir.IsEffectFree(op)) &&
		!slices.ContainsFunc(op.Operands(), func(operand *ir.Value) bool {
			return v.root.Encloses(operand) && !v.uniform[operand.Op()] &&
				(!affine.IsInduction(operand) || operand == v.root.Induction())
		})
}

// varies reports whether a map's results may differ from lane to lane.
func (v *vectorizer) varies(m affine.ValueMap) bool {
	return slices.ContainsFunc(m.Composed().Operands, func(value *ir.Value) bool {
		if loop, ok := affine.LoopOf(value); ok {
			return v.lanes[loop.Op] != nil
		}
		return v.root.Encloses(value)
	})
}

func (v *vectorizer) checkAccess(access affine.AccessOp) error {
	describe := &dependence.Access{Op: access.Op}
	if slices.ContainsFunc(access.Subscripts().Operands, v.isWidened) ||
		slices.ContainsFunc(access.Subscripts().Composed().Operands, func(value *ir.Value) bool {
			return v.root.Encloses(value) && !affine.IsInduction(value)
		}) {
		return fmt.Errorf("%v has subscripts that are not affine in its loops", describe)
	}
	if v.root.Encloses(access.MemRef()) {
		return fmt.Errorf("%v uses a buffer that is defined in the loop", describe)
	}
	axes := slices.Repeat([]int{-1}, len(v.Shape))
	for _, l := range v.around(access.Op) {
		axis, err := AxisAlong(access, l.loop)
		switch {
		case err != nil:
			return err
		case v.Direct && axis < 0 && !access.IsStore():
			v.uniform[access.Op] = true
		case v.Direct && axis >= 0 && (axis != access.MemRefType().Rank()-1 || !vector.HasUnitStride(access.MemRefType())):
			return fmt.Errorf("%v does not go along a row", describe)
		case axis < 0 || !slices.Contains(axes, axis) && movesBy(1, access, axis, l.loop, v.Shape[l.dim]):
		case v.Direct && !l.ragged && movesBy(-1, access, axis, l.loop, v.Shape[l.dim]):
			v.backward[access.Op] = true
		default:
			return fmt.Errorf("%v does not go through neighbouring elements", describe)
		}
		axes[l.dim] = axis
	}
	if access.IsStore() && slices.Contains(axes, -1) {
		return fmt.Errorf("%v would write several lanes to one element", describe)
	}
	v.axes[access.Op] = axes
	return nil
}

// AxisAlong returns the one dimension of its buffer along which an access moves as a loop counts, or -1 if it stays.
func AxisAlong(access affine.AccessOp, loop affine.ForOp) (axis int, err error) {
	at := access.Subscripts().Composed()
	axis, dim := -1, slices.Index(at.Dims(), loop.Induction())
	for i, e := range at.Results() {
		if dim < 0 || !e.UsesDim(dim) {
			continue
		}
		if axis >= 0 {
			return -1, fmt.Errorf("%v moves along several dimensions at once", &dependence.Access{Op: access.Op})
		}
		axis = i
	}
	return axis, nil
}

// movesBy reports whether, within each vector, a subscript changes by a given amount from lane to lane.
func movesBy(amount int64, access affine.AccessOp, axis int, loop affine.ForOp, width int64) bool {
	at := access.Subscripts().Composed()
	at = at.With(at.Results()[axis])
	if slope, linear := Slope(at, loop.Induction()); linear {
		return slope*loop.Step() == amount
	}
	x := dependence.At(loop.Op)
	first, lane := intset.Var(x.Free(loop.Induction())), intset.Var(x.AddVar())
	x.Count(first, dependence.Counter{Lower: loop.Lower(), Upper: loop.Upper(), Step: loop.Step() * width})
	x.LessEq(intset.Const(0), lane)
	x.Less(lane, intset.Const(width))
	expected := x.Results(at)[0].Add(lane.Times(amount))
	x.Bind(loop.Induction(), first.Add(lane.Times(loop.Step())))
	return x.ProvesEqual(expected, x.Results(at)[0])
}

// A vectorSearch picks the loops that affine-super-vectorize widens.
type vectorSearch struct {
	*dependence.Analysis
	// fastest gives, for each dimension of the vectors, the dimension of the
	// buffers that it must run along, counted from the last. It is -1 for any.
	fastest    []int64
	reductions bool
}

// plan returns the loops for each dimension of the vectors, from dim on, if a loop is the first of them.
func (s vectorSearch) plan(loop affine.ForOp, dim int) ([][]affine.ForOp, error) {
	if err := s.check(loop, dim); err != nil {
		return nil, err
	}
	loops := make([][]affine.ForOp, len(s.fastest)-dim)
	loops[0] = []affine.ForOp{loop}
	if len(loops) == 1 {
		return loops, nil
	}
	for _, inner := range LoopsIn(loop.Op) {
		if inner == loop || slices.ContainsFunc(loops[1], func(taken affine.ForOp) bool {
			return inner.Contains(taken.Op)
		}) {
			continue
		}
		nested, _ := s.plan(inner, dim+1)
		for i := range nested {
			loops[1+i] = append(loops[1+i], nested[i]...)
		}
	}
	if len(loops[1]) == 0 {
		return nil, fmt.Errorf("no loop in it suits dimension %d of the vectors", dim+1)
	}
	return loops, nil
}

// check returns why a loop does not suit a dimension of the vectors, or nil.
func (s vectorSearch) check(loop affine.ForOp, dim int) error {
	if loop.NumResults() > 0 && !s.reductions {
		return errors.New("it carries values from trip to trip; a reduction needs vectorize-reductions")
	}
	wanted := s.fastest[dim]
	for _, a := range affineAccesses(loop.Op) {
		axis, err := AxisAlong(affine.AccessOp{Op: a.Op}, loop)
		if err != nil {
			return err
		}
		if fromLast := int64(shapes.Rank(a.MemRef) - 1 - axis); axis >= 0 && wanted >= 0 && fromLast != wanted {
			return fmt.Errorf("%v moves along dimension %d from the last, where %d is wanted", a, fromLast, wanted)
		} else if axis >= 0 {
			wanted = fromLast
		}
	}
	return s.CheckParallel(loop.Op)
}
