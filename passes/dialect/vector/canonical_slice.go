package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// What the canonical patterns on strided slices do. They are listed with those on elements.

func reinsertVectorSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	insert := vector.InsertSliceOp{Op: op}
	slice, ok := ir.DefinedBy[vector.ExtractSliceOp](insert.Value())
	if !ok || slice.Source() != insert.Dest() {
		return rw.Decline("what it inserts was not extracted from its destination")
	}
	if !slices.Equal(slice.Offsets(), insert.Offsets()) {
		return rw.Decline("what it inserts was extracted from another place")
	}
	return rw.Replace(op, insert.Dest())
}

func insertConstantSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	insert := vector.InsertSliceOp{Op: op}
	dest := insert.Dest()
	if ir.ConstantOf(insert.Value()) == nil {
		return rw.Decline("it does not insert a constant")
	}
	if !vector.WorthCopying(dest) {
		return rw.Decline("its destination is large and has other uses")
	}
	part, whole := vector.Elements(ir.ConstantOf(insert.Value())), vector.Elements(ir.ConstantOf(dest))
	if part == nil || whole == nil {
		return rw.Decline("its operands are not both dense constants")
	}
	for i, index := range vector.BoxIndices(shapes.Of(dest), insert.Offsets(), insert.Sizes()) {
		whole[index] = part[i]
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.NewDense(op.Type(), whole...)))
}

func sliceOfCreateMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := madeBy(rw, op, vector.CreateMask)
	if mask == nil {
		return false
	}
	bounds := slices.Clone(mask.Operands())
	for dim, offset := range (vector.ExtractSliceOp{Op: op}).StatedOffsets() {
		bounds[dim] = rw.Make(arith.SubI, bounds[dim], arith.Index(&rw.Builder, offset))
	}
	return rw.Replace(op, rw.MakeAs(vector.CreateMask, op.Type(), bounds...))
}

func sliceOfConstantMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := madeBy(rw, op, vector.ConstantMask)
	if mask == nil {
		return false
	}
	bounds, sizes := slices.Clone(vector.ConstantMaskOp{Op: mask}.Bounds()), shapes.Of(op.Result(0))
	for dim, offset := range (vector.ExtractSliceOp{Op: op}).StatedOffsets() {
		bounds[dim] = min(max(bounds[dim]-offset, 0), sizes[dim])
	}
	return rw.Replace(op, vector.NewConstantMask(&rw.Builder, op.Type(), bounds))
}

func sliceOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	source := broadcast.Operand(0)
	if !vector.CanBroadcast(source.Type(), op.Type()) {
		added := shapes.Rank(op.Result(0)) - shapes.Rank(source)
		slice := vector.ExtractSliceOp{Op: op}
		offsets, sizes := slices.Clone(slice.StatedOffsets()[added:]), slices.Clone(slice.Sizes()[added:])
		for dim := range sizes {
			if shapes.Of(source)[dim] == 1 {
				offsets[dim], sizes[dim] = 0, 1
			}
		}
		source = vector.NewExtractSlice(&rw.Builder, source, offsets, sizes)
	}
	return replaceByCast(rw, op, vector.Broadcast, source)
}

func sliceToExtract(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice := vector.ExtractSliceOp{Op: op}
	whole, sizes := vector.TypeOf(slice.Source()), slice.Sizes()
	if whole.Scalable != nil {
		return rw.Decline("its vector is scalable")
	}
	outer := len(sizes) // the dimensions from here on are taken whole
	for outer > 0 && sizes[outer-1] == whole.Shape[outer-1] {
		outer--
	}
	takesInnerVectors := 0 < outer && outer < whole.Rank()
	if !takesInnerVectors || shapes.Product(sizes[:outer]) != 1 {
		return rw.Decline("it is not one whole inner vector")
	}
	for outer < len(sizes)-1 && sizes[outer] == 1 {
		outer++
	}
	inner := vector.NewExtract(&rw.Builder, slice.Source(), slice.StatedOffsets()[:outer]...)
	return replaceByCast(rw, op, vector.ShapeCast, inner)
}
