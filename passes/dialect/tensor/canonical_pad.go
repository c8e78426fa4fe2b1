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
	if pad := (tensor.PadOp{Op: op}); pad.Nofold() || !shapes.AllAre(pad.Low(), 0) || !shapes.AllAre(pad.High(), 0) {
		return rw.Decline("it may add elements, or is marked nofold")
	}
	return memrefpasses.ReplaceCast(rw, op, op.Operand(0))
}

func padOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad, source := tensor.PadOp{Op: op}, memrefpasses.Uncast(rw, op.Operand(0))
	return source != nil && repad(rw, pad, shapes.Of(op.Result(0)), source, pad.Low(), pad.High())
}

func castOfPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad, use := tensor.PadOp{Op: op}, op.Result(0).SoleUse()
	if use == nil || !use.Op.Is(tensor.Cast) || RefinedOperand(use.Op) == nil {
		return rw.Decline("its only use is not a cast that adds sizes")
	}
	return repad(rw, pad, shapes.Of(use.Op.Result(0)), op.Operand(0), pad.Low(), pad.High())
}

func padConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad, shape := tensor.PadOp{Op: op}, shapes.Of(op.Result(0))
	low, high := pad.Low(), pad.High()
	shapes.FoldConstants(low, 0)
	shapes.FoldConstants(high, 0)
	if shapes.Refines(shape, tensor.PaddedShape(shapes.Of(op.Operand(0)), shapes.StaticOf(low), shapes.StaticOf(high))) {
		return rw.Decline("its constants would tell no new size")
	}
	return repad(rw, pad, shape, op.Operand(0), low, high)
}

func SameValue(x, y *ir.Value) bool { return x != nil && y != nil && ir.MixedOf(x) == ir.MixedOf(y) }

func Sums(b *ir.Builder, x, y []ir.Mixed) []ir.Mixed {
	list := make([]ir.Mixed, len(x))
	for i := range list {
		list[i] = affine.Compute(b, expr.Dim(0).Add(expr.Dim(1)), x[i], y[i])
	}
	return list
}

func padOfPad(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := tensor.PadOp{Op: op}
	inner, ok := ir.DefinedBy[tensor.PadOp](op.Operand(0))
	if !ok || outer.Nofold() || inner.Nofold() || !SameValue(outer.Filler(), inner.Filler()) {
		return rw.DeclineAt(op.Operand(0),
			"the source is not padded with the same value, or one of the two is marked nofold")
	}
	high, low := Sums(&rw.Builder, outer.High(), inner.High()), Sums(&rw.Builder, outer.Low(), inner.Low())
	return repad(rw, outer, shapes.Of(op.Result(0)), inner.Operand(0), low, high)
}

// paddedSlice returns the contiguous slice that v is, if it is only padded at its end.
func paddedSlice(v *ir.Value) (pad tensor.PadOp, extraction tensor.ExtractSliceOp, ok bool) {
	pad, ok = ir.DefinedBy[tensor.PadOp](v)
	if ok {
		extraction, ok = ir.DefinedBy[tensor.ExtractSliceOp](pad.Operand(0))
	}
	return pad, extraction, ok && shapes.AllAre(pad.Low(), 0) && shapes.AllAre(extraction.Slice().Strides, 1) &&
		!slices.Contains(extraction.DroppedDims(), true)
}

func padOtherDimensions(rw *rewrite.Rewriter, op *ir.Op) bool {
	second, secondCut, ok := paddedSlice(op.Result(0))
	if !ok {
		return rw.Decline("it does not pad the end of a contiguous slice")
	}
	first, firstCut, ok := paddedSlice(secondCut.Operand(0))
	if !ok || first.Nofold() || !SameValue(first.Filler(), second.Filler()) {
		return rw.Decline("the slice is not of another slice whose end is padded with the same value")
	}
	slice, earlier, high := secondCut.Slice(), firstCut.Slice(), second.High()
	for dim, amount := range first.High() {
		switch unpadded := high[dim].IsInt(0); {
		case unpadded && slice.Offsets[dim].IsInt(0) &&
			(amount.IsInt(0) || slice.Sizes[dim].IsInt(shapes.Of(first.Result(0))[dim])):
			slice.Offsets[dim] = earlier.Offsets[dim]
		case !amount.IsInt(0) || !earlier.Offsets[dim].IsInt(0):
			return rw.Decline("both pairs of ops cut or pad dimension %d", dim)
		}
		if !amount.IsInt(0) {
			slice.Sizes[dim], high[dim] = earlier.Sizes[dim], amount
		}
	}
	return repad(rw, second, shapes.Of(op.Result(0)),
		tensor.NewExtractSlice(&rw.Builder, firstCut.Operand(0), slice, nil), second.Low(), high)
}
