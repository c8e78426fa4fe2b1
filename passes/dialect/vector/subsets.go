package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// FoldSubsets accesses tensors directly, not through slices.
var FoldSubsets = &passes.Pass{
	Name:     "fold-tensor-subset-ops",
	Summary:  "Merges slices of tensors into the vector transfers and insertions that use them.",
	Patterns: rewrite.NewSet(subsetPatterns),
}

// SlicesIntoTransfers merge slices of tensors into vector transfers.
var SlicesIntoTransfers = []*rewrite.Pattern{
	{
		Name: "read-of-slice", Root: vector.TransferRead, Apply: readOfSlice,
		Doc: "Read a vector from the tensor that a slice is taken from.",
	},
	{
		Name: "insert-of-write", Root: tensor.InsertSlice, Apply: insertOfWrite,
		Doc: "Write a vector straight to where the tensor that it fills is inserted.",
	},
}

var subsetPatterns = slices.Concat(SlicesIntoTransfers, []*rewrite.Pattern{
	{
		Name: "insert-of-insert", RootIf: rewrite.OneOf(tensor.InsertSlice, tensor.ParallelInsertSlice),
		Apply: insertOfInsert,
		Doc:   "Insert straight into the outer tensor what fills the inner one.",
	},
})

// positionIn returns where a position in a contiguous slice lies in the whole.
func positionIn(b *ir.Builder, slicer shapes.Slicer, position []ir.Mixed) []ir.Mixed {
	offsets, dropped := slicer.Slice().Offsets, slicer.DroppedDims()
	for dim := range offsets {
		if !dropped[dim] {
			offsets[dim] = affine.Compute(b, expr.Symbol(0).Add(expr.Symbol(1)), offsets[dim], position[0])
			position = position[1:]
		}
	}
	return offsets
}

// throughSlice returns the transfer on whole that does what one on its slice does, or declines.
func throughSlice(rw *rewrite.Rewriter, op vector.TransferOp, slicer shapes.Slicer,
	whole *ir.Value) (t vector.Transfer, ok bool) {
	if op.MayOverrun() || op.Mask() != nil || !shapes.AllAre(slicer.Slice().Strides, 1) {
		return t, rw.Decline("the transfer is masked or may leave the slice, or the slice is not contiguous")
	}
	t, rank := op.Parts(), shapes.Rank(whole)
	t.Base, t.Indices = whole, arith.ValuesOf(&rw.Builder, positionIn(&rw.Builder, slicer, shapes.Mix(op.Indices())))
	t.Map = op.Map().Compose(expr.ProjectionMap(rank, shapes.Without(shapes.Iota(0, rank), slicer.DroppedDims())))
	return t, true
}

func readOfSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	read := vector.AsTransfer(op)
	extraction, ok := ir.DefinedBy[tensor.ExtractSliceOp](read.Memref())
	if !ok {
		return rw.DeclineAt(read.Memref(), "the tensor is not a slice")
	}
	mask, root := vector.Masking(op)
	rw.At = ir.Before(root)
	t, ok := throughSlice(rw, read, extraction, extraction.Operand(0))
	return ok && rw.ReplaceWith(root, vector.Masked(&rw.Builder, mask, func() *ir.Op {
		return t.Read(&rw.Builder, op.Type(), read.Padding()).Op()
	}))
}

func insertOfWrite(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	write, ok := ir.DefinedBy[vector.TransferOp](insertion.Source())
	if !ok || write.VectorType().Count() != shapes.Product(shapes.Of(insertion.Source())) {
		return rw.DeclineAt(insertion.Source(), "the source is not filled by one vector.transfer_write")
	}
	t, ok := throughSlice(rw, write, insertion, insertion.Dest())
	return ok && rw.ReplaceWith(op, t.Write(&rw.Builder, write.Vector()))
}

func insertOfInsert(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := tensor.Insertion{Op: op}
	inner, ok := ir.DefinedBy[tensor.InsertSliceOp](outer.Source())
	if !ok {
		return rw.DeclineAt(outer.Source(), "the source is not from a tensor.insert_slice")
	}
	slice := outer.Slice()
	if !shapes.AllAre(slice.Strides, 1) || !shapes.AllAre(inner.Slice().Strides, 1) ||
		!slices.EqualFunc(shapes.Without(slice.Sizes, outer.DroppedDims()), inner.Slice().Sizes, shapes.Same) {
		return rw.Decline("the first insertion may not fill its tensor, or a slice is not contiguous")
	}
	if _, fits := shapes.DroppedUnitDims(shapes.StaticOf(slice.Sizes), shapes.Of(inner.Source())); !fits {
		return rw.Decline("one op states a size that the other leaves dynamic")
	}
	if op.Is(tensor.ParallelInsertSlice) {
		rw.At = ir.Before(op.Parent())
	}
	slice.Offsets = positionIn(&rw.Builder, outer, inner.Slice().Offsets)
	rw.At = ir.Before(op)
	return rw.ReplaceWith(op, rw.Create(op.Def, slice.State(nil, inner.Source(), outer.Dest())))
}
