package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
)

// HoistTransfers keeps in registers the parts of buffers that the loops within root read, and
// perhaps write back, on every trip. Unless cautious is set, it takes each loop to run at least once.
func HoistTransfers(r *passes.Run, root *ir.Op, cautious bool) {
	h := hoister{Run: r, buffers: r.Aliases(), cautious: cautious}
	for changed := true; changed; {
		changed = false
		ir.WalkPost(root, func(op *ir.Op) {
			if op.Is(scf.For) || op.Is(affine.For) {
				general.HoistInvariants(r, op)
			}
		})
		for _, read := range ir.Collect(root, vector.TransferRead) {
			if loop := read.Parent(); memref.Is(read.Operand(0)) && (loop.Is(scf.For) || loop.Is(affine.For)) {
				changed = r.Try("hoist-transfer", read, func() bool { return h.hoist(vector.AsTransfer(read), loop) }) || changed
			}
		}
	}
}

type hoister struct {
	*passes.Run
	buffers  alias.Analysis
	cautious bool
}

func (h *hoister) hoist(read vector.TransferOp, loop *ir.Op) bool {
	if slices.ContainsFunc(read.Operands(), loop.Encloses) {
		return h.Decline("it reads another place on each trip")
	}
	if h.cautious && !alwaysRuns(loop) {
		return h.Remark(read.Op, "it stays: the loop may not run at all")
	}
	var write vector.TransferOp
	for op := read.Next(); op != nil; op = op.Next() {
		if other := vector.AsTransfer(op); op.Is(vector.TransferWrite) && isSamePlace(read, other) {
			write = other
		}
	}
	for op := range loop.Region(0).Walk() {
		if op != read.Op && op != write.Op && h.interferes(op, read, write.Op != nil) {
			return h.Remark(read.Op, "it stays: '%s' in the loop may touch the same elements", op.Name())
		}
	}
	if h.Move(read.Op, ir.Before(loop)); write.Op == nil {
		return true
	}
	carried := h.carry(loop, read.Result(0), write.Vector())
	h.Move(write.Op, ir.After(carried.Op()))
	return h.SetOperand(write.Op, 0, carried)
}

func alwaysRuns(op *ir.Op) bool {
	view, _ := ir.As[ir.LoopLike](op)
	loop, x := view.Loop(), dependence.At(op)
	return loop.Lower != nil && loop.Upper != nil && x.ProvesLessEq(x.Mixed(loop.Lower[0]).Plus(1), x.Mixed(loop.Upper[0]))
}

func isSamePlace(x, y vector.TransferOp) bool {
	return x.Memref() == y.Memref() && slices.Equal(x.Indices(), y.Indices()) && x.VectorType() == y.VectorType() && x.Map() == y.Map() &&
		x.Mask() == y.Mask()
}

// interferes reports whether an op may write what a transfer reads or, if that is also written, read it.
func (h *hoister) interferes(op *ir.Op, read vector.TransferOp, written bool) bool {
	if other := vector.AsTransfer(op); (op.Is(vector.TransferRead) || op.Is(vector.TransferWrite)) && areApart(read, other) {
		return false
	}
	effects, known := op.AppendOwnEffects(nil)
	if !known {
		root := alias.Root(read.Memref())
		given := slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return memref.Is(v) && h.buffers.MayAlias(v, root) })
		return given || !alias.IsArgument(root) && h.buffers.Escapes(root)
	}
	return slices.ContainsFunc(effects, func(e ir.Effect) bool {
		return e.On != nil && (written || e.Kind != ir.Read) && h.buffers.MayAlias(e.On, read.Memref())
	})
}

// areApart reports whether two transfers of one buffer start at least a vector's length apart in some dimension.
func areApart(x, y vector.TransferOp) bool {
	if x.Memref() != y.Memref() || x.VectorType() != y.VectorType() || x.Map() != y.Map() || x.VectorType().Scalable != nil {
		return false
	}
	for dim := range x.Indices() {
		length := int64(1)
		if along := x.Map().ResultOfDim(dim); along >= 0 {
			length = x.VectorType().Shape[along]
		}
		difference := affine.Over([]*ir.Value{x.Indices()[dim], y.Indices()[dim]}, nil, expr.Dim(0).Sub(expr.Dim(1)))
		if distance, known := difference.Simplified().Const(); known && max(distance, -distance) >= length {
			return true
		}
	}
	return false
}

// carry replaces a loop by one that also carries a value from start to next, and returns its final value.
func (h *hoister) carry(loop *ir.Op, start, next *ir.Value) *ir.Value {
	h.At = ir.Before(loop)
	remade := h.Remake(loop, loop.Operands(), append(ir.TypesOf(loop.Results()), start.Type()))
	inits := loop.Def.Inputs[len(loop.Def.Inputs)-1].Name
	h.Modify(remade, func() { remade.SetInputs(inits, append(slices.Clone(remade.Inputs(inits)), start)...) })
	h.MoveRegion(loop.Region(0), remade.Region(0), nil)
	yield := remade.Body().Last()
	h.Modify(yield, func() { yield.SetOperands(append(slices.Clone(yield.Operands()), next)) })
	h.ReplaceUsesIf(start, h.AddArg(remade.Body(), start.Type()), func(use *ir.Use) bool { return use.Op != remade && remade.Contains(use.Op) })
	h.Replace(loop, remade.Results()[:loop.NumResults()]...)
	return remade.Result(loop.NumResults())
}
