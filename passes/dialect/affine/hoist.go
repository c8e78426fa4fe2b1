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
	for nested := range op.Walk() {
		if slices.ContainsFunc(nested.Operands(), func(v *ir.Value) bool { return loop.Encloses(v) && !op.Encloses(v) }) {
			return true
		}
	}
	return false
}

type hoister struct {
	*dependence.Analysis
	loop     affine.ForOp
	entry    flow.Entry
	accesses func() [][]*dependence.Access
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
		for _, group := range h.accesses() {
			if first := group[0]; !first.IsOpaque() && !h.MayAlias(own.MemRef, first.MemRef) {
				continue
			}
			for _, other := range group {
				if other.Op != own.Op && h.MayConflict(own, other) && h.loop.Contains(other.Op) {
					return fmt.Errorf("%v and %v may use the same buffer", own, other)
				}
			}
		}
	}
	return nil
}
