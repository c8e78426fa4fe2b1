package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
)

// A tile of a product is read, updated and written back on every trip of the reduction. It can stay in registers:
//
//	for %k {                           %first = read %C[%i]
//	  %c = read %C[%i]                 %last = for %k iter_args(%c = %first) {
//	  write f(%c), %C[%i]        =>      yield f(%c)
//	}                                  }
//	                                   write %last, %C[%i]
//
// The buffer is then stale within the loop, so no other op there may touch those elements. A read that is not written
// back only needs that no op writes them.

// HoistTransfers moves the transfers within root that are the same on every
// trip out of their loops. A read and a write of one place become a value that
// the loop carries. If mustRun is set, only loops that are sure to run lose any.
func HoistTransfers(r *passes.Run, root *ir.Op, mustRun bool) {
	h := hoister{r, r.Aliases(), mustRun}
	for changed := true; changed; {
		changed = false
		ir.WalkPost(root, func(op *ir.Op) { general.HoistInvariants(r, op) })
		for _, read := range ir.Collect(root, vector.TransferRead) {
			if loop := read.Parent(); loop.Is(scf.For) || loop.Is(affine.For) {
				changed = r.Try("hoist-transfer", read, func() bool {
					return h.hoist(vector.AsTransfer(read), loop)
				}) || changed
			}
		}
	}
}

type hoister struct {
	*passes.Run
	aliases alias.Analysis
	mustRun bool
}

func (h *hoister) hoist(read vector.TransferOp, loop *ir.Op) bool {
	if read.OnTensor() {
		return h.Decline("it reads a tensor")
	}
	if slices.ContainsFunc(read.Operands(), loop.Encloses) {
		return h.Decline("it reads a place that differs from trip to trip")
	}
	write := writeBack(read)
	// Even a write of what was just read would fault in a constant buffer.
	isHarmless := write == nil && read.IsSafe()
	if h.mustRun && !isHarmless && !dependence.EntryOf(loop).Reaches(read.Op) {
		return h.Remark(read.Op, "stays in the loop, which may not run at all")
	}
	if other := h.conflict(loop, read, write); other != nil {
		return h.Remark(read.Op, "stays in the loop: '%s' on line %d may touch the same elements", other.Name(),
			other.Loc.Line)
	}
	if write == nil {
		return h.Move(read.Op, ir.Before(loop))
	}
	if !read.IsWhole() && !general.StaysInLanes(read.Result(0), write.Use(0)) {
		return h.Remark(read.Op, "stays in the loop: its lanes that are off or out of bounds must be padded again on each trip")
	}
	return h.carry(loop, read.Op, write)
}

// writeBack returns the last write, after a read in its block, to the same place under the same mask, or nil.
func writeBack(read vector.TransferOp) *ir.Op {
	for op := read.Block().Last(); op != read.Op; op = op.Prev() {
		write, ok := ir.As[vector.TransferOp](op)
		if !ok || !write.Writes() || write.Memref() != read.Memref() {
			continue
		}
		if write.SamePlace(read) && write.Mask() == read.Mask() {
			return op
		}
	}
	return nil
}

// conflict returns another op of the loop that may write what is read or, if that is written back, may read it.
func (h *hoister) conflict(loop *ir.Op, read vector.TransferOp, write *ir.Op) *ir.Op {
	buffer := read.Memref()
	shares := func(v *ir.Value) bool { return ir.Is[*ir.MemRefType](v.Type()) && h.aliases.MayAlias(v, buffer) }
	harmful := ir.Write | ir.Free
	if write != nil {
		harmful |= ir.Read
	}
	touches := func(effect ir.Effect) bool {
		return effect.Kind&harmful != 0 && (effect.On == nil || shares(effect.On))
	}
	isElsewhere := func(op *ir.Op) bool {
		other, ok := ir.As[vector.TransferOp](op)
		return ok && other.Memref() == buffer && !h.aliases.MayOverlapItself(buffer) && areApart(read, other)
	}
	mayReach := func(op *ir.Op) bool {
		return slices.ContainsFunc(op.Operands(), shares) || h.aliases.EscapesBy(buffer, loop)
	}
	for op := range loop.Region(0).Walk() {
		if op == read.Op || op == write || isElsewhere(op) {
			continue
		}
		effects, known := op.AppendOwnEffects(nil)
		if slices.ContainsFunc(effects, touches) || !known && mayReach(op) {
			return op
		}
	}
	return nil
}

// areApart reports whether two transfers on one buffer start, in some dimension, a
// constant distance apart that neither spans.
func areApart(a, b vector.TransferOp) bool {
	difference := expr.NewMap(2, 0, expr.Dim(1).Sub(expr.Dim(0)))
	for dim, index := range a.Indices() {
		distance := affine.Bind(difference, ir.MixedOf(index), ir.MixedOf(b.Indices()[dim]))
		gap, known := distance.Composed().Simplified().Const()
		first := a.Extents()[dim]
		if gap < 0 {
			first, gap = b.Extents()[dim], -gap
		}
		if known && !first.Scalable && gap >= first.Size {
			return true
		}
	}
	return false
}

// carry reads before a loop and writes after it, with the vector as one more value that it carries.
func (h *hoister) carry(loop, read, write *ir.Op) bool {
	grown := general.CarryRead(h.Run, loop, read, write.Use(0))
	h.Move(write, ir.After(grown))
	h.SetOperand(write, 0, grown.Result(loop.NumResults()))
	return h.Replace(loop, grown.Results()[:loop.NumResults()]...)
}
