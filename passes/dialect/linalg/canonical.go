package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

var isRelayout = ir.Implements[linalg.Relayout]

var linalgPatterns = []*rewrite.Pattern{
	nestOverNothingPattern,
	nestThatForwardsPattern,
	{
		Name: "copy-to-itself", Root: linalg.Copy, Apply: copyToItself,
		Doc: "Remove a linalg.copy whose input is its output.",
	},
	castOfNestPattern,
	nestSizesPattern,
	{
		Name: "transpose-of-transpose", Root: linalg.Transpose, Apply: transposeOfTranspose,
		Doc: "Make one linalg.transpose of two.",
	},
	{
		Name: "transpose-of-broadcast", Root: linalg.Transpose, Apply: transposeOfBroadcast,
		Doc: "Transpose before broadcasting, while there are fewer elements.",
	},
	{
		Name: "broadcast-of-broadcast", Root: linalg.Broadcast, Apply: broadcastOfBroadcast,
		Doc: "Make one linalg.broadcast of two.",
	},
	{
		Name: "relayout-undone", RootIf: isRelayout, Apply: relayoutUndone,
		Doc: "Cancel a pack and an unpack with the same tiles.",
	},
	{
		Name: "pack-needs-no-padding", Root: linalg.Pack, Apply: packNeedsNoPadding,
		Doc: "Drop the padding value of a pack whose tiles are all full.",
	},
	{
		Name: "unpack-into-destination", Root: linalg.Unpack, Apply: unpackIntoDestination,
		Doc: "Skip the op that made the destination of an unpack, which is overwritten.",
	},
	{
		Name: "unpack-into-slice", Root: linalg.Unpack, Apply: unpackIntoSlice,
		Doc: "Unpack straight into the slice that only trims the last tiles.",
	},
	{
		Name: "relayout-sizes", RootIf: isRelayout, Apply: relayoutSizes,
		Doc: "Give both sides of a pack or unpack the untiled sizes that one states.",
	},
	relayoutOfCastsPattern,
}

// The canonical patterns that other passes borrow.
var (
	nestOverNothingPattern = &rewrite.Pattern{
		Name: "nest-over-nothing", RootIf: linalg.IsStructured,
		Doc: "Erase a structured op on a buffer without elements.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if !slices.ContainsFunc(op.Operands(), memrefpasses.IsEmptyBuffer) ||
				!slices.Contains(linalg.Structured{Op: op}.StaticRanges(), 0) {
				return rw.Decline("its loops may run, or it has results")
			}
			return rw.Erase(op)
		},
	}
	nestThatForwardsPattern = &rewrite.Pattern{
		Name: "nest-that-forwards", RootIf: rewrite.OneOf(linalg.Generic, linalg.Broadcast), Apply: nestThatForwards,
		Doc: "Replace a structured op that only passes on elements by its operands.",
	}
	castOfNestPattern = &rewrite.Pattern{
		Name: "cast-of-nest", Root: tensor.Cast, Apply: castOfNest,
		Doc: "Cast the output of a structured op, in place of its result.",
	}
	nestSizesPattern = &rewrite.Pattern{
		Name: "nest-sizes", RootIf: linalg.IsStructured, Apply: nestSizes,
		Doc: "Give each operand of a structured op the sizes that the others state.",
	}
	relayoutOfCastsPattern = &rewrite.Pattern{
		Name: "relayout-of-casts", RootIf: isRelayout, Apply: relayoutOfCasts,
		Doc: "Pack or unpack the sources of casts that only forget.",
	}
)

func nestThatForwards(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	isComputed := func(v *ir.Value) bool { return v.Op() != nil || v.Block() != s.Body() }
	if s.Body().First() != s.Body().Last() || slices.ContainsFunc(s.Yielded(), isComputed) ||
		len(slices.Compact(s.Maps())) != 1 {
		return rw.Decline("it computes or rearranges elements")
	}
	sources := tensorpasses.MapValues(s.Yielded(), func(arg *ir.Value) *ir.Value { return op.Operand(arg.Index()) })
	switch {
	case slices.Equal(sources, s.Outs()):
	case !s.OnTensors() || !s.Maps()[0].IsPermutation() ||
		slices.ContainsFunc(sources, func(v *ir.Value) bool { return !tensor.Is(v) }):
		return rw.Decline("it copies to another buffer, or to only part of a tensor")
	}
	return rw.Replace(op, tensorpasses.MapValues(op.Results(), func(result *ir.Value) *ir.Value {
		return tensor.CastTo(&rw.Builder, result.Type(), sources[result.Index()])
	})...)
}

func copyToItself(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Operand(0) != op.Operand(1) {
		return rw.Decline("the input is not the output")
	}
	return rw.Replace(op, op.Operands()[:op.NumResults()]...)
}

func castOfNest(rw *rewrite.Rewriter, op *ir.Op) bool {
	s, ok := linalg.AsStructured(tensorpasses.RefinedOperand(op))
	if !ok || s.Block() != op.Block() {
		return rw.Decline("it does not add sizes to the result of a structured op in the same block")
	}
	rw.At = ir.Before(s.Op)
	init := tensor.DestinationOf(op.Operand(0)).Index()
	return tensorpasses.Retyped(rw, s.Op, func() []*ir.Value {
		operands := slices.Clone(s.Operands())
		operands[init] = tensor.CastTo(&rw.Builder, op.Type(), operands[init])
		return operands
	})
}

func nestSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	isDynamic := func(v *ir.Value) bool { return tensor.Is(v) && !tensor.TypeOf(v).IsStatic() }
	if !slices.ContainsFunc(op.Operands(), isDynamic) {
		return rw.Decline("it has no tensor of dynamic shape")
	}
	maps, ranges := s.Maps(), slices.Repeat([]int64{ir.Dynamic}, s.NumLoops())
	for i, m := range maps {
		if !m.IsProjectedPermutation() {
			return rw.Decline("operand #%d is not indexed by plain loops", i)
		}
		for dim, size := range linalg.ShapeOf(tensorpasses.WithoutCast(op.Operand(i))) {
			ranges[m.Results[dim].Position()] = max(ranges[m.Results[dim].Position()], size)
		}
	}
	return tensorpasses.Retyped(rw, op, func() []*ir.Value {
		operands := slices.Clone(op.Operands())
		for i, v := range operands {
			if shape := expr.Permute(maps[i], ranges); isDynamic(v) && shapes.Refines(shape, shapes.Of(v)) {
				operands[i] = tensor.CastTo(&rw.Builder, tensor.WithShape(v, shape), v)
			}
		}
		return operands
	})
}

func transposeOfTranspose(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := ir.DefinedBy[linalg.TransposeOp](op.Operand(0))
	if !ok {
		return rw.DeclineAt(op.Operand(0), "the input is not transposed")
	}
	order := shapes.Select(inner.Permutation(), op.IntsAttr("permutation"))
	return rw.ReplaceWith(op, linalg.NewTranspose(&rw.Builder, inner.Operand(0), op.Operand(1), order).Op)
}

func transposeOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := ir.DefinedBy[linalg.BroadcastOp](op.Operand(0))
	if !ok || op.Operand(0).SoleUse() == nil {
		return rw.DeclineAt(op.Operand(0), "the input is not a broadcast that only this op uses")
	}
	input, kept := inner.Operand(0), inner.Maps()[0]
	var order []int64
	for _, dim := range op.IntsAttr("permutation") {
		if position := kept.ResultOfDim(int(dim)); position >= 0 {
			order = append(order, int64(position))
		}
	}
	added := shapes.Select(shapes.Invert(op.IntsAttr("permutation")), inner.Dimensions())
	empty := tensor.NewEmpty(&rw.Builder, shapes.Select(tensor.SizesOf(&rw.Builder, input), order), ir.ElemOf(input.Type()))
	transposed := linalg.NewTranspose(&rw.Builder, input, empty, order).Result(0)
	return rw.ReplaceWith(op, linalg.NewBroadcast(&rw.Builder, transposed, op.Operand(1), added).Op)
}

func broadcastOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := ir.DefinedBy[linalg.BroadcastOp](op.Operand(0))
	if !ok {
		return rw.DeclineAt(op.Operand(0), "the input is not a broadcast")
	}
	added, kept := slices.Clone(op.IntsAttr("dimensions")), linalg.Structured{Op: op}.Maps()[0].DimPositions()
	for _, dim := range inner.Dimensions() {
		added = append(added, int64(kept[dim]))
	}
	slices.Sort(added)
	return rw.ReplaceWith(op, linalg.NewBroadcast(&rw.Builder, inner.Operand(0), op.Operand(1), added).Op)
}

func relayoutUndone(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := linalg.Relayout{Op: op}
	inner, ok := ir.DefinedBy[linalg.Relayout](outer.Source())
	if !ok || inner.Def == op.Def || inner.Source().Type() != op.Type() {
		return rw.DeclineAt(outer.Source(),
			"the source does not come from the opposite op, on a tensor of the result's type")
	}
	plain, _ := outer.Sides()
	if inner.Padding() != nil || outer.Padding() != nil || !outer.Tiling().Equal(inner.Tiling(), shapes.Rank(plain)) {
		return rw.Decline("the tiles differ, or are padded")
	}
	return rw.Replace(op, inner.Source())
}

func packNeedsNoPadding(rw *rewrite.Rewriter, op *ir.Op) bool {
	if pack := (linalg.Relayout{Op: op}); pack.Padding() == nil || !pack.Tiling().Divides(shapes.Of(pack.Source())) {
		return rw.Decline("it has no padding value, or may need it")
	}
	return rw.Modify(op, func() { op.SetInputs("padding_value") })
}

func unpackIntoDestination(rw *rewrite.Rewriter, op *ir.Op) bool {
	init := tensor.DestinationOf(op.Operand(1))
	if init == nil {
		return rw.DeclineAt(op.Operand(1), "the destination is not a new version of another tensor")
	}
	return rw.SetOperand(op, 1, init.Value())
}

func unpackIntoSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	unpack, use := linalg.Relayout{Op: op}, op.Result(0).SoleUse()
	if use == nil || !use.Op.Is(tensor.ExtractSlice) {
		return rw.Decline("its only use is not a tensor.extract_slice")
	}
	slice, shape := shapes.SliceOf(use.Op), shapes.Of(use.Op.Result(0))
	if !slice.IsLeading() || len(shape) != len(slice.Sizes) || slices.Contains(shape, ir.Dynamic) ||
		!slices.Equal(unpack.Tiling().PackedShape(shape), shapes.Of(unpack.Source())) {
		return rw.Decline("the slice may leave out whole tiles")
	}
	rw.At = ir.Before(use.Op)
	dest := tensor.NewExtractSlice(&rw.Builder, unpack.Dest(), slice, nil)
	rw.ReplaceWith(use.Op, rw.Remake(op, slices.Concat([]*ir.Value{unpack.Source(), dest}, op.Operands()[2:]),
		[]ir.Type{dest.Type()}))
	return rw.Erase(op)
}

func relayoutSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	relayout := linalg.Relayout{Op: op}
	plain, packed := relayout.Sides()
	tiling, plainShape, packedShape := relayout.Tiling(), slices.Clone(shapes.Of(plain)), slices.Clone(shapes.Of(packed))
	for outer, dim := range tiling.Outer(len(plainShape)) {
		if !slices.Contains(tiling.Dims, dim) {
			plainShape[dim] = max(plainShape[dim], packedShape[outer])
			packedShape[outer] = plainShape[dim]
		}
	}
	if op.Is(linalg.Unpack) {
		plainShape, packedShape = packedShape, plainShape
	}
	return tensorpasses.Retyped(rw, op, func() []*ir.Value {
		operands := slices.Clone(op.Operands())
		for i, shape := range [][]int64{plainShape, packedShape} {
			operands[i] = tensor.CastTo(&rw.Builder, tensor.WithShape(operands[i], shape), operands[i])
		}
		return operands
	})
}

func relayoutOfCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	old := linalg.Relayout{Op: op}
	source, dest, tiling := tensorpasses.WithoutCast(old.Source()), tensorpasses.WithoutCast(old.Dest()), old.Tiling()
	if source == old.Source() && dest == old.Dest() {
		return rw.Decline("neither tensor is a cast that only forgets")
	}
	_, packed := old.Sides()
	tensorpasses.RefineSizes(tiling.Tiles, nil, shapes.Of(tensorpasses.WithoutCast(packed))[shapes.Rank(packed)-len(tiling.Tiles):])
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
