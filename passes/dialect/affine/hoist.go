package affine

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
)

// An op whose operands come from outside a loop does the same in every trip, as long as memory does not interfere:
//
//	for %i { %x = load B[0]; A[%i] = %x }      =>      %x = load B[0]; for %i { A[%i] = %x }
//
// A load or a store may move only if the loop is sure to reach it, and no other access there conflicts with its buffer.
// The ops are taken in order, so that one may follow those that define its operands.

// HoistInvariants moves out of a loop the ops that do the same in every trip,
// loads and stores included. stayed, unless it is nil, hears why such an op can't move.
func HoistInvariants(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp, stayed func(op *ir.Op, why error)) {
	h := hoister{Analysis: a, loop: loop, entry: dependence.EntryOf(loop.Op)}
	h.accesses = sync.OnceValue(func() [][]*dependence.Access { return byBuffer(dependence.Accesses(loop.Op)) })
	for op := range loop.Body().Ops() {
		if op.Def == affine.Yield || usesValuesOf(op, loop.Op) {
			continue
		}
		if err := h.check(op); err == nil {
			rw.Try("hoist", op, func() bool { return rw.Move(op, ir.Before(loop.Op)) })
		} else if stayed != nil {
			stayed(op, err)
		}
	}
}

// usesValuesOf reports whether op, or one in it, uses a value that is defined in a loop but not in op.
func usesValuesOf(op, loop *ir.Op) bool {
	isFromLoop := func(v *ir.Value) bool { return loop.Encloses(v) && !op.Encloses(v) }
	for nested := range op.Walk() {
		if slices.ContainsFunc(nested.Operands(), isFromLoop) {
			return true
		}
	}
	return false
}

type hoister struct {
	*dependence.Analysis
	loop     affine.ForOp
	entry    flow.Entry
	accesses func() [][]*dependence.Access // of the loop as it was, by buffer
}

// check returns why running op once, before the loop, may differ from running it in every trip.
func (h *hoister) check(op *ir.Op) error {
	if ir.IsPure(op) {
		return nil
	}
	if !ir.AllEffects(op, func(by *ir.Op, _ ir.Effect) bool { return ir.Implements[affine.AccessOp](by.Def) }) {
		return errors.New("it has effects other than affine loads and stores")
	}
	if !h.entry.Reaches(op) {
		return errors.New("the loop may make no trip, or an op before it may end the program")
	}
	for _, own := range dependence.Accesses(op) {
		if other := h.rivalOf(own); other != nil {
			return fmt.Errorf("%v and %v may use the same buffer", own, other)
		}
	}
	return nil
}

// rivalOf returns another access that is still in the loop and may conflict with one, or nil.
func (h *hoister) rivalOf(own *dependence.Access) *dependence.Access {
	for _, group := range h.accesses() {
		mayShareMemory := group[0].IsOpaque() || h.MayAlias(own.MemRef, group[0].MemRef)
		if !mayShareMemory {
			continue
		}
		for _, other := range group {
			if other.Op != own.Op && h.MayConflict(own, other) && h.loop.Contains(other.Op) {
				return other
			}
		}
	}
	return nil
}
