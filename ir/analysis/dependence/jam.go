package dependence

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// Unroll-and-jam and vectorization both interleave a few trips of an outer loop. Trips of different groups keep their
// order, so only a dependence within one group can be reversed. There, the inner loops that the trips share come first:
//
//	for %i { for %j { A[%i + 1, %j] = A[%i, %j + 1] } }
//
// The distance is (1, -1). Jammed, trip %i + 1 would read an element at %j - 1, before trip %i writes it at %j.

// A Jam runs each group of a loop's trips together, from its first trip on.
type Jam struct {
	Loop  affine.ForOp
	Trips int64 // in a group
	// In Lockstep the trips take turns at each op, as the lanes of a vector do.
	// Otherwise they take turns at each stretch of ops between the loops that they share.
	Lockstep bool
}

// position returns where in its group a value of the induction variable is, times the step.
func (j Jam) position(x *Instance, induction intset.Form) (_ intset.Form, known bool) {
	lower := x.Results(j.Loop.Lower())
	offset, span := induction.Sub(lower[0]), j.Trips*j.Loop.Step()
	return offset.Sub(x.FloorDiv(offset, span).Times(span)), len(lower) == 1
}

// Shares reports whether op is an affine loop with the same bounds in all trips of a group.
func (j Jam) Shares(op *ir.Op) bool {
	inner, ok := ir.As[affine.ForOp](op)
	if !ok {
		return false
	}
	induction := j.Loop.Induction()
	bounds := affine.Concat(inner.Lower(), inner.Upper()).Simplified()
	isComputedWithin := func(v *ir.Value) bool { return j.Loop.Encloses(v) && !affine.IsInduction(v) }
	if slices.ContainsFunc(bounds.Operands, isComputedWithin) {
		return false
	}
	if !slices.Contains(bounds.Operands, induction) {
		return true
	}
	// The bounds must be what they are at the first trip of the group.
	x := NewInstance()
	own := x.Results(bounds)
	position, known := j.position(x, x.Value(induction))
	x.Bind(induction, x.Value(induction).Sub(position))
	return known && slices.EqualFunc(own, x.Results(bounds), x.ProvesEqual)
}

// CheckJam returns why a jam may reverse a dependence, or nil.
func (a *Analysis) CheckJam(j Jam) error {
	shared := map[*ir.Op]bool{}
	for _, op := range ir.Collect(j.Loop.Op, affine.For)[1:] {
		shared[op] = j.Shares(op)
	}
	// unit returns the outermost op at or around op that each trip has a copy of.
	unit := func(op *ir.Op) (copied *ir.Op) {
		for ; op != j.Loop.Op; op = op.Parent() {
			if !shared[op] {
				copied = op
			}
		}
		return copied
	}
	// followsInStretch reports whether later is first, or comes after it with no shared loop between.
	followsInStretch := func(later, first *ir.Op) bool {
		for op := first; op != nil && !shared[op]; op = op.Next() {
			if op == later {
				return true
			}
		}
		return false
	}
	return a.Find(j.Loop.Op, 1, func(d *Dependence) bool {
		source, target := unit(d.Source.Op), unit(d.Target.Op)
		keepsOrder := Precedes(source, target)
		if !keepsOrder && !j.Lockstep {
			keepsOrder = followsInStretch(source, target)
		}
		return j.reverses(d, len(CommonInductions(j.Loop.Op, source, target)), keepsOrder)
	})
}

// reverses reports whether a dependence may join two trips of one group such
// that the first shared variable to differ goes back or, if none differs, the ops do.
func (j Jam) reverses(d *Dependence, levels int, keepsOrder bool) bool {
	x := d.source.Copy()
	position, known := j.position(x, x.Value(j.Loop.Induction()))
	if !known {
		position = intset.Const(0)
	}
	x.Less(position.Add(d.deltas[0]), intset.Const(j.Trips*j.Loop.Step()))
	for _, distance := range d.deltas[1:levels] {
		if !x.ProvesLessEq(intset.Const(0), distance) {
			return true
		}
		x.Equal(distance, intset.Const(0))
	}
	return !keepsOrder && x.MayExist()
}
