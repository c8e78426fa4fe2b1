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
)

// Three things must hold. Each op has a form for vectors, and what stays scalar is the same in all lanes or follows from
// the first. Each access stays at one element, or goes from lane to lane through neighbouring ones. And no dependence
// is reversed when the trips of one vector take turns at each op:
//
//	A[%i] = A[%i + 4]      allowed: all lanes load before any stores, as the scalar loop would have had it
//	A[%i + 1] = A[%i]      refused: lane 1 needs what lane 0 stores
//	A[%i + 4] = A[%i]      allowed for up to 4 lanes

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
	case !v.Reassociate && !AreAssociative(reductions):
		return errors.New("it would change the order of a float reduction")
	}
	isWhole := v.Whole || TripsDivide(loop, v.Shape[dim])
	v.lanes[loop.Op] = &lanes{loop: loop, dim: dim, reductions: reductions, ragged: !isWhole}
	return nil
}

func isLaneType(t ir.Type) bool { return t == ir.Index || isNumber(t) }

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
		if access.IsStore() {
			widened = []*ir.Value{access.Value()}
		}
	case affine.Apply, affine.Min, affine.Max:
		if slices.ContainsFunc(op.Operands(), v.isWidened) {
			return fmt.Errorf("the %s on line %d would have vector operands", op.Name(), op.Loc.Line)
		}
	case affine.Yield:
		widened = op.Operands()
	case arith.Constant:
	default:
		isSafeInSpareLanes := ir.IsSpeculatable(op) || op.NumOperands() == 2 // a division, which gets a divisor of 1 there
		if !op.Has(ir.Elementwise) || !ir.IsEffectFree(op) || !isSafeInSpareLanes {
			return fmt.Errorf("%s has no form for vectors", op.Name())
		}
		widened = op.Operands()
	}
	return v.checkWidened(widened, op.Results())
}

// checkWidened returns why some operands and results of an op can't become vectors, or nil.
func (v *vectorizer) checkWidened(operands, results []*ir.Value) error {
	for _, value := range slices.Concat(operands, results) {
		if !isLaneType(value.Type()) {
			return fmt.Errorf("a vector can't have elements of type %v", value.Type())
		}
	}
	for _, value := range operands {
		if apply, ok := ir.DefinedBy[affine.ApplyOp](value); ok && v.varies(apply.ValueMap()) {
			return fmt.Errorf("the %s on line %d is used as data, and has no form for vectors", apply.Name(), apply.Loc.Line)
		}
	}
	return nil
}

// isWidened reports whether a value exists only as a vector in the new loop.
func (v *vectorizer) isWidened(value *ir.Value) bool {
	_, isApplied := ir.DefinedBy[affine.ApplyOp](value)
	staysScalar := isApplied || affine.IsInduction(value) || value.IsResultOf(arith.Constant) || v.uniform[value.Op()]
	return v.root.Encloses(value) && !staysScalar
}

// isUniform reports whether an op computes or loads the same for all lanes.
func (v *vectorizer) isUniform(op *ir.Op) bool {
	if len(op.Regions()) > 0 || op.NumResults() == 0 {
		return false
	}
	if op.Def != affine.Load && !ir.IsEffectFree(op) {
		return false
	}
	mayDiffer := func(operand *ir.Value) bool {
		countsInnerLoop := affine.IsInduction(operand) && operand != v.root.Induction()
		return v.root.Encloses(operand) && !v.uniform[operand.Op()] && !countsInnerLoop
	}
	return !slices.ContainsFunc(op.Operands(), mayDiffer)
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
	at := access.Subscripts()
	isComputedInLoop := func(value *ir.Value) bool { return v.root.Encloses(value) && !affine.IsInduction(value) }
	if slices.ContainsFunc(at.Operands, v.isWidened) || slices.ContainsFunc(at.Composed().Operands, isComputedInLoop) {
		return fmt.Errorf("%v has subscripts that are not affine in its loops", describe(access.Op))
	}
	if v.root.Encloses(access.MemRef()) {
		return fmt.Errorf("%v uses a buffer that is defined in the loop", describe(access.Op))
	}
	axes := slices.Repeat([]int{-1}, len(v.Shape))
	for _, l := range v.around(access.Op) {
		axis, err := AxisAlong(access, l.loop)
		if err != nil {
			return err
		}
		if axis >= 0 {
			if err := v.checkMove(access, l, axis, slices.Contains(axes, axis)); err != nil {
				return err
			}
		} else if v.Direct && !access.IsStore() {
			v.uniform[access.Op] = true
		}
		axes[l.dim] = axis
	}
	if access.IsStore() && slices.Contains(axes, -1) {
		return fmt.Errorf("%v would write several lanes to one element", describe(access.Op))
	}
	v.axes[access.Op] = axes
	return nil
}

// checkMove returns why the lanes of a loop don't take an access through neighbours along an axis, or nil.
// The axis is taken if the lanes of another loop run along it too.
func (v *vectorizer) checkMove(access affine.AccessOp, l *lanes, axis int, isTaken bool) error {
	t, width := access.MemRefType(), v.Shape[l.dim]
	if v.Direct && (axis != t.Rank()-1 || !vector.HasUnitStride(t)) {
		return fmt.Errorf("%v does not go along a row", describe(access.Op))
	}
	if !isTaken && movesBy(1, access, axis, l.loop, width) {
		return nil
	}
	if v.Direct && !l.ragged && movesBy(-1, access, axis, l.loop, width) {
		v.backward[access.Op] = true
		return nil
	}
	return fmt.Errorf("%v does not go through neighbouring elements", describe(access.Op))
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
			return -1, fmt.Errorf("%v moves along several dimensions at once", describe(access.Op))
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
	// A subscript such as %i mod 8 is not linear, and yet may be so within each vector.
	x := dependence.At(loop.Op)
	first, lane := intset.Var(x.Free(loop.Induction())), intset.Var(x.AddVar())
	x.Count(first, dependence.Counter{Lower: loop.Lower(), Upper: loop.Upper(), Step: loop.Step() * width})
	x.LessEq(intset.Const(0), lane)
	x.Less(lane, intset.Const(width))
	expected := x.Results(at)[0].Add(lane.Times(amount))
	x.Bind(loop.Induction(), first.Add(lane.Times(loop.Step())))
	return x.ProvesEqual(expected, x.Results(at)[0])
}
