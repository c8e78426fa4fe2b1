package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
)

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
	if read.OnTensor() || slices.ContainsFunc(read.Operands(), loop.Encloses) {
		return h.Decline("it reads a tensor, or a place that differs from trip to trip")
	}
	if h.mustRun && !alwaysRuns(loop) {
		return h.Remark(read.Op, "stays in the loop, which may not run at all")
	}
	write := writeBack(read)
	if other := h.conflict(loop, read, write); other != nil {
		return h.Remark(read.Op, "stays in the loop: '%s' on line %d may touch the same elements", other.Name(),
			other.Loc.Line)
	}
	if write == nil {
		return h.Move(read.Op, ir.Before(loop))
	}
	if !read.IsWhole() && !staysInLanes(read.Result(0), write) {
		return h.Remark(read.Op, "stays in the loop: its lanes that are off or out of bounds must be padded again on each trip")
	}
	return h.carry(loop, read.Op, write)
}

// alwaysRuns reports whether a loop's lower bound is known to be below its upper one.
func alwaysRuns(loop *ir.Op) bool {
	if view, ok := ir.As[affine.ForOp](loop); ok {
		trips, known := view.TripCount()
		return known && trips > 0
	}
	// A minimum is at most any constant among its choices, and a maximum at least.
	limit := func(v *ir.Value, extremum *ir.OpDef) (int64, bool) {
		if !v.IsResultOf(extremum) {
			return ir.ConstantInt(v)
		}
		choices := v.Op().MapAttr("map").Results
		i := slices.IndexFunc(choices, (*expr.Expr).IsConst)
		return choices[max(i, 0)].Value, i >= 0
	}
	view := scf.ForOp{Op: loop}
	start, startKnown := limit(view.Lower(), affine.Min)
	end, endKnown := limit(view.Upper(), affine.Max)
	return startKnown && endKnown && start < end && !view.IsUnsigned()
}

// writeBack returns the last write, after a read in its block, to the same place under the same mask, or nil.
func writeBack(read vector.TransferOp) *ir.Op {
	for op := read.Block().Last(); op != read.Op; op = op.Prev() {
		write := vector.AsTransfer(op)
		if op.Is(vector.TransferWrite) && write.Memref() == read.Memref() && write.SamePlace(read) && write.Mask() == read.Mask() {
			return op
		}
	}
	return nil
}

// conflict returns another op of the loop that may write what is read or, if that is written back, may read it.
func (h *hoister) conflict(loop *ir.Op, read vector.TransferOp, write *ir.Op) *ir.Op {
	buffer := read.Memref()
	shares := func(v *ir.Value) bool { return ir.Is[*ir.MemRefType](v.Type()) && h.aliases.MayAlias(v, buffer) }
	touches := func(effect ir.Effect) bool {
		return (effect.Kind&(ir.Write|ir.Free) != 0 || write != nil && effect.Kind&ir.Read != 0) &&
			(effect.On == nil || shares(effect.On))
	}
	for op := range loop.Region(0).Walk() {
		if other, ok := ir.As[vector.TransferOp](op); op == read.Op || op == write ||
			ok && other.Memref() == buffer && areApart(read, other) {
			continue
		}
		effects, known := op.AppendOwnEffects(nil)
		if slices.ContainsFunc(effects, touches) ||
			!known && (slices.ContainsFunc(op.Operands(), shares) || h.aliases.EscapesBy(buffer, loop)) {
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
		gap, known := affine.Bind(difference, ir.MixedOf(index),
			ir.MixedOf(b.Indices()[dim])).Composed().Simplified().Const()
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

// staysInLanes reports whether each lane of v affects only the same lane of
// what a write stores. Then it does not matter what the lanes that it skips hold.
func staysInLanes(v *ir.Value, write *ir.Op) bool {
	pending, seen := []*ir.Value{v}, map[*ir.Value]bool{v: true}
	follow := func(values ...*ir.Value) {
		for _, next := range values {
			if !seen[next] {
				pending, seen[next] = append(pending, next), true
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for use := range pending[0].Uses() {
			switch op, fromEnd := use.Op, use.Op.NumOperands()-use.Index(); {
			case op == write && use.Index() == 0:
			case isElementwise(op.Def) && op.Has(ir.AlwaysSpeculatable),
				(op.Is(vector.Contract) || op.Is(vector.OuterProduct)) && use.Index() == 2:
				follow(op.Result(0))
			case op.Is(scf.For) || op.Is(affine.For):
				follow(op.Result(op.NumResults()-fromEnd), op.Body().Arg(len(op.Body().Args())-fromEnd))
			case op.Has(ir.Terminator) && (op.Parent().Is(scf.For) || op.Parent().Is(affine.For)) &&
				op.Block() != write.Block():
				follow(op.Parent().Result(use.Index()), op.Block().Arg(1+use.Index()))
			default:
				return false
			}
		}
	}
	return true
}

// carry reads before a loop and writes after it, with the vector as one more value that it carries.
func (h *hoister) carry(loop, read, write *ir.Op) bool {
	body, initial := loop.Body(), read.Result(0)
	h.ReplaceUses(initial, h.AddArg(body, initial.Type()))
	h.Move(read, ir.Before(loop))
	h.Modify(body.Last(), func() {
		body.Last().SetOperands(append(slices.Clone(body.Last().Operands()), write.Operand(0)))
	})
	h.At = ir.Before(loop)
	grown := h.Remake(loop, loop.Operands(), append(ir.TypesOf(loop.Results()), initial.Type()))
	h.Modify(grown, func() { grown.SetInputs("inits", append(slices.Clone(loop.Inputs("inits")), initial)...) })
	h.MoveRegion(loop.Region(0), grown.Region(0), nil)
	h.Move(write, ir.After(grown))
	h.SetOperand(write, 0, grown.Result(loop.NumResults()))
	return h.Replace(loop, grown.Results()[:loop.NumResults()]...)
}
