package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
)

var padPatterns = []*rewrite.Pattern{
	{
		Name: "pad-by-nothing", Root: tensor.Pad, Apply: padByNothing,
		Doc: "Replace a tensor.pad that adds nothing by its source.",
	},
	{
		Name: "pad-of-cast", Root: tensor.Pad, Apply: padOfCast,
		Doc: "Pad the source of a cast that only forgets.",
	},
	{
		Name: "cast-of-pad", Root: tensor.Pad, Apply: castOfPad,
		Doc: "Give a tensor.pad the more exact type that it is cast to.",
	},
	{
		Name: "pad-other-dimensions", Root: tensor.Pad, Apply: padOtherDimensions,
		Doc: "Make one slice and pad of two that pad different dimensions.",
	},
	{
		Name: "pad-constants", Root: tensor.Pad, Apply: padConstants,
		Doc: "Write constant amounts into a tensor.pad and its type.",
	},
	{
		Name: "pad-of-pad", Root: tensor.Pad, Apply: padOfPad,
		Doc: "Make one tensor.pad of two that fill with the same value.",
	},
}

// repad replaces a padding by one of at least the given static sizes.
func repad(rw *rewrite.Rewriter, old tensor.PadOp, shape []int64, source *ir.Value, low, high []ir.Mixed) bool {
	padded := tensor.PaddedShape(shapes.Of(source), shapes.StaticOf(low), shapes.StaticOf(high))
	for dim, size := range padded {
		if !ir.CompatibleSizes(size, shape[dim]) {
			return rw.Decline("dimension %d would then be seen to have two sizes", dim)
		}
		padded[dim] = max(size, shape[dim]) // a static size is the greater
	}
	pad := tensor.NewPad(&rw.Builder, tensor.WithShape(old.Result(0), padded), source, low, high, old.Nofold())
	rw.Modify(pad.Op, func() { pad.SetDiscardable(old.Discardable()) })
	rw.MoveRegion(old.Region(0), pad.Region(0), nil)
	return memrefpasses.ReplaceCast(rw, old.Op, pad.Result(0))
}

func padByNothing(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	addsNothing := shapes.AllAre(pad.Low(), 0) && shapes.AllAre(pad.High(), 0)
	if !addsNothing || pad.Nofold() {
		return rw.Decline("it may add elements, or is marked nofold")
	}
	return memrefpasses.ReplaceCast(rw, op, pad.Source())
}

func padOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	source := memrefpasses.Uncast(rw, pad.Source())
	if source == nil {
		return false
	}
	return repad(rw, pad, shapes.Of(op.Result(0)), source, pad.Low(), pad.High())
}

func castOfPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad, use := tensor.PadOp{Op: op}, op.Result(0).SoleUse()
	if use == nil || !use.Op.Is(tensor.Cast) || RefinedOperand(use.Op) == nil {
		return rw.Decline("its only use is not a cast that adds sizes")
	}
	return repad(rw, pad, shapes.Of(use.Op.Result(0)), pad.Source(), pad.Low(), pad.High())
}

func padConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	low, high := pad.Low(), pad.High()
	shapes.FoldConstants(low, 0)
	shapes.FoldConstants(high, 0)
	stated := shapes.Of(op.Result(0))
	implied := tensor.PaddedShape(shapes.Of(pad.Source()), shapes.StaticOf(low), shapes.StaticOf(high))
	if shapes.Refines(stated, implied) {
		return rw.Decline("its constants would tell no new size")
	}
	return repad(rw, pad, stated, pad.Source(), low, high)
}

// SameValue reports whether two values, which may be nil, are one value or equal constants.
func SameValue(x, y *ir.Value) bool { return x != nil && y != nil && ir.MixedOf(x) == ir.MixedOf(y) }

// Sums adds two lists of indices, entry by entry.
func Sums(b *ir.Builder, x, y []ir.Mixed) []ir.Mixed {
	list := make([]ir.Mixed, len(x))
	for i := range list {
		list[i] = affine.Compute(b, expr.Dim(0).Add(expr.Dim(1)), x[i], y[i])
	}
	return list
}

func padOfPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := tensor.PadOp{Op: op}
	inner, ok := ir.DefinedBy[tensor.PadOp](outer.Source())
	if !ok || outer.Nofold() || inner.Nofold() || !SameValue(outer.Filler(), inner.Filler()) {
		return rw.DeclineAt(outer.Source(), "the source is not padded with the same value, or one of the two is marked nofold")
	}
	high := Sums(&rw.Builder, outer.High(), inner.High())
	low := Sums(&rw.Builder, outer.Low(), inner.Low())
	return repad(rw, outer, shapes.Of(op.Result(0)), inner.Source(), low, high)
}

// paddedSlice returns the two ops that make v, if it is a contiguous slice that is only padded at its end.
func paddedSlice(v *ir.Value) (pad tensor.PadOp, extraction tensor.ExtractSliceOp, ok bool) {
	pad, ok = ir.DefinedBy[tensor.PadOp](v)
	if !ok || !shapes.AllAre(pad.Low(), 0) {
		return pad, extraction, false
	}
	extraction, ok = ir.DefinedBy[tensor.ExtractSliceOp](pad.Source())
	if !ok || slices.Contains(extraction.DroppedDims(), true) {
		return pad, extraction, false
	}
	return pad, extraction, shapes.AllAre(extraction.Slice().Strides, 1)
}

// padOtherDimensions merges what tiling and padding one loop, and then another, leaves. In each dimension, one pair
// of ops must leave the tensor as it is; the other then says where to cut and how to pad.
func padOtherDimensions(rw *rewrite.Rewriter, op *ir.Op) bool {
	second, secondCut, ok := paddedSlice(op.Result(0))
	if !ok {
		return rw.Decline("it does not pad the end of a contiguous slice")
	}
	first, firstCut, ok := paddedSlice(secondCut.Source())
	if !ok || first.Nofold() || !SameValue(first.Filler(), second.Filler()) {
		return rw.Decline("the slice is not of another slice whose end is padded with the same value")
	}
	slice, earlier, high := secondCut.Slice(), firstCut.Slice(), second.High()
	for dim, border := range first.High() {
		firstPads := !border.IsInt(0)
		firstLeavesIt := !firstPads && earlier.Offsets[dim].IsInt(0)
		keepsWholeBorder := !firstPads || slice.Sizes[dim].IsInt(shapes.Of(first.Result(0))[dim])
		secondLeavesIt := high[dim].IsInt(0) && slice.Offsets[dim].IsInt(0) && keepsWholeBorder
		if !firstLeavesIt && !secondLeavesIt {
			return rw.Decline("both pairs of ops cut or pad dimension %d", dim)
		}
		if secondLeavesIt {
			slice.Offsets[dim] = earlier.Offsets[dim]
		}
		if firstPads {
			slice.Sizes[dim], high[dim] = earlier.Sizes[dim], border
		}
	}
	cut := tensor.NewExtractSlice(&rw.Builder, firstCut.Source(), slice, nil)
	return repad(rw, second, shapes.Of(op.Result(0)), cut, second.Low(), high)
}
