package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// This file has the canonical patterns of linalg.pack and linalg.unpack.

func relayoutUndone(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := linalg.Relayout{Op: op}
	inner, ok := ir.DefinedBy[linalg.Relayout](outer.Source())
	goesBack := ok && inner.Def != op.Def && inner.Source().Type() == op.Type()
	if !goesBack {
		return rw.DeclineAt(outer.Source(), "the source does not come from the opposite op, on a tensor of the result's type")
	}
	plain, _ := outer.Sides()
	pads := inner.Padding() != nil || outer.Padding() != nil
	if pads || !outer.Tiling().Equal(inner.Tiling(), shapes.Rank(plain)) {
		return rw.Decline("the tiles differ, or are padded")
	}
	return rw.Replace(op, inner.Source())
}

func packNeedsNoPadding(rw *rewrite.Rewriter, op *ir.Op) bool {
	pack := linalg.Relayout{Op: op}
	if pack.Padding() == nil || !pack.Tiling().Divides(shapes.Of(pack.Source())) {
		return rw.Decline("it has no padding value, or may need it")
	}
	return rw.Modify(op, pack.DropPadding)
}

func unpackIntoDestination(rw *rewrite.Rewriter, op *ir.Op) bool {
	unpack := linalg.Relayout{Op: op}
	earlier := tensor.DestinationOf(unpack.Dest())
	if earlier == nil {
		return rw.DeclineAt(unpack.Dest(), "the destination is not a new version of another tensor")
	}
	return setDestination(rw, op, earlier.Value())
}

// setDestination gives an op of one result another tensor to start from.
func setDestination(rw *rewrite.Rewriter, op *ir.Op, dest *ir.Value) bool {
	return rw.SetOperand(op, tensor.DestinationOf(op.Result(0)).Index(), dest)
}

func unpackIntoSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	unpack := linalg.Relayout{Op: op}
	use := op.Result(0).SoleUse()
	if use == nil || !use.Op.Is(tensor.ExtractSlice) {
		return rw.Decline("its only use is not a tensor.extract_slice")
	}
	extraction := tensor.ExtractSliceOp{Op: use.Op}
	slice, shape := extraction.Slice(), shapes.Of(extraction.Result(0))
	isStaticCorner := slice.IsLeading() && len(shape) == len(slice.Sizes) && !slices.Contains(shape, ir.Dynamic)
	keepsAllTiles := isStaticCorner && slices.Equal(unpack.Tiling().PackedShape(shape), shapes.Of(unpack.Source()))
	if !keepsAllTiles {
		return rw.Decline("the slice may leave out whole tiles")
	}
	rw.At = ir.Before(extraction.Op)
	dest := tensor.NewExtractSlice(&rw.Builder, unpack.Dest(), slice, nil)
	smaller, _ := remakeOn(&rw.Builder, op, unpack.Source(), dest)
	rw.ReplaceWith(extraction.Op, smaller)
	return rw.Erase(op)
}

func relayoutSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	relayout := linalg.Relayout{Op: op}
	plain, packed := relayout.Sides()
	plainShape, packedShape := slices.Clone(shapes.Of(plain)), slices.Clone(shapes.Of(packed))
	tiling := relayout.Tiling()
	for outer, dim := range tiling.Outer(len(plainShape)) {
		if !slices.Contains(tiling.Dims, dim) {
			plainShape[dim] = max(plainShape[dim], packedShape[outer]) // a static size is the greater
			packedShape[outer] = plainShape[dim]
		}
	}
	sourceShape, destShape := plainShape, packedShape
	if op.Is(linalg.Unpack) {
		sourceShape, destShape = packedShape, plainShape
	}
	return tensorpasses.Retyped(rw, op, func() []*ir.Value {
		source := castToShape(&rw.Builder, relayout.Source(), sourceShape)
		dest := castToShape(&rw.Builder, relayout.Dest(), destShape)
		return append([]*ir.Value{source, dest}, op.Operands()[2:]...)
	})
}

func relayoutOfCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	old := linalg.Relayout{Op: op}
	source, dest := tensorpasses.WithoutCast(old.Source()), tensorpasses.WithoutCast(old.Dest())
	if source == old.Source() && dest == old.Dest() {
		return rw.Decline("neither tensor is a cast that only forgets")
	}
	// The packed type ends in the sizes of a tile, and the op must state those that the type does.
	tiling := old.Tiling()
	_, packed := old.Sides()
	packedShape := shapes.Of(tensorpasses.WithoutCast(packed))
	tensorpasses.RefineSizes(tiling.Tiles, nil, packedShape[len(packedShape)-len(tiling.Tiles):])
	return rw.Atomically(func() bool {
		var result *ir.Value
		if op.Is(linalg.Pack) {
			result = tiling.Pack(&rw.Builder, source, dest, old.Padding())
		} else {
			result = tiling.Unpack(&rw.Builder, source, dest)
		}
		if ir.VerifyOp(result.Op()) != nil {
			return rw.Decline("the sizes would then be seen not to fit")
		}
		rw.Modify(result.Op(), func() { result.Op().SetDiscardable(op.Discardable()) })
		return memrefpasses.ReplaceCast(rw, op, result)
	})
}
