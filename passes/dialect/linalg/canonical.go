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
		Name: "nest-over-nothing", RootIf: linalg.IsStructured, Apply: nestOverNothing,
		Doc: "Erase a structured op on a buffer without elements.",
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
	indexesAllAlike := len(slices.Compact(s.Maps())) == 1
	if !s.OnlyYields() || slices.ContainsFunc(s.Yielded(), isComputed) || !indexesAllAlike {
		return rw.Decline("it computes or rearranges elements")
	}
	sources := tensorpasses.MapValues(s.Yielded(), func(arg *ir.Value) *ir.Value { return op.Operand(arg.Index()) })
	keepsOutputs := slices.Equal(sources, s.Outs())
	isScalar := func(v *ir.Value) bool { return !tensor.Is(v) }
	copiesWholeTensors := s.OnTensors() && s.Maps()[0].IsPermutation() && !slices.ContainsFunc(sources, isScalar)
	if !keepsOutputs && !copiesWholeTensors {
		return rw.Decline("it copies to another buffer, or to only part of a tensor")
	}
	var results []*ir.Value
	for i, result := range op.Results() {
		results = append(results, tensor.CastTo(&rw.Builder, result.Type(), sources[i]))
	}
	return rw.Replace(op, results...)
}

func nestOverNothing(rw *rewrite.Rewriter, op *ir.Op) bool {
	hasEmptyBuffer := slices.ContainsFunc(op.Operands(), memrefpasses.IsEmptyBuffer)
	if !hasEmptyBuffer || !slices.Contains(linalg.Structured{Op: op}.StaticRanges(), 0) {
		return rw.Decline("its loops may run, or it has results")
	}
	return rw.Erase(op)
}

func copyToItself(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	if s.In() != s.Out() {
		return rw.Decline("the input is not the output")
	}
	if s.OnBuffers() {
		return rw.Replace(op)
	}
	return rw.Replace(op, s.In())
}

func castOfNest(rw *rewrite.Rewriter, op *ir.Op) bool {
	s, ok := linalg.AsStructured(tensorpasses.RefinedOperand(op))
	if !ok || s.Block() != op.Block() {
		return rw.Decline("it does not add sizes to the result of a structured op in the same block")
	}
	rw.At = ir.Before(s.Op)
	out := tensor.DestinationOf(tensor.CastOp{Op: op}.Source()).Index()
	return tensorpasses.Retyped(rw, s.Op, func() []*ir.Value {
		operands := slices.Clone(s.Operands())
		operands[out] = tensor.CastTo(&rw.Builder, op.Type(), operands[out])
		return operands
	})
}

func nestSizes(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	isDynamic := func(v *ir.Value) bool { return tensor.Is(v) && !tensor.TypeOf(v).IsStatic() }
	if !slices.ContainsFunc(op.Operands(), isDynamic) {
		return rw.Decline("it has no tensor of dynamic shape")
	}
	maps := s.Maps()
	ranges := slices.Repeat([]int64{ir.Dynamic}, s.NumLoops())
	for i, m := range maps {
		if !m.IsProjectedPermutation() {
			return rw.Decline("operand #%d is not indexed by plain loops", i)
		}
		for dim, size := range linalg.ShapeOf(tensorpasses.WithoutCast(op.Operand(i))) {
			loop := m.Results[dim].Position()
			ranges[loop] = max(ranges[loop], size) // a static size is the greater
		}
	}
	return tensorpasses.Retyped(rw, op, func() []*ir.Value {
		operands := slices.Clone(op.Operands())
		for i, v := range operands {
			if shape := expr.Permute(maps[i], ranges); isDynamic(v) && shapes.Refines(shape, shapes.Of(v)) {
				operands[i] = castToShape(&rw.Builder, v, shape)
			}
		}
		return operands
	})
}

func transposeOfTranspose(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, _ := ir.As[linalg.TransposeOp](op)
	inner, ok := ir.DefinedBy[linalg.TransposeOp](outer.In())
	if !ok {
		return rw.DeclineAt(outer.In(), "the input is not transposed")
	}
	order := shapes.Select(inner.Permutation(), outer.Permutation())
	return rw.ReplaceWith(op, linalg.NewTranspose(&rw.Builder, inner.In(), outer.Out(), order).Op)
}

func transposeOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	transpose, _ := ir.As[linalg.TransposeOp](op)
	broadcast, ok := ir.DefinedBy[linalg.BroadcastOp](transpose.In())
	if !ok || transpose.In().SoleUse() == nil {
		return rw.DeclineAt(transpose.In(), "the input is not a broadcast that only this op uses")
	}
	// The small tensor's dimensions are put in the order that they have in the result.
	small, read := broadcast.In(), broadcast.Maps()[0]
	var order []int64
	for _, dim := range transpose.Permutation() {
		if position := read.ResultOfDim(int(dim)); position >= 0 {
			order = append(order, int64(position))
		}
	}
	b := &rw.Builder
	empty := tensor.NewEmpty(b, shapes.Select(tensor.SizesOf(b, small), order), ir.ElemOf(small.Type()))
	reordered := linalg.NewTranspose(b, small, empty, order).Result(0)
	added := shapes.Select(shapes.Invert(transpose.Permutation()), broadcast.Dimensions())
	return rw.ReplaceWith(op, linalg.NewBroadcast(b, reordered, transpose.Out(), added).Op)
}

func broadcastOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, _ := ir.As[linalg.BroadcastOp](op)
	inner, ok := ir.DefinedBy[linalg.BroadcastOp](outer.In())
	if !ok {
		return rw.DeclineAt(outer.In(), "the input is not a broadcast")
	}
	added := slices.Clone(outer.Dimensions())
	inResult := outer.Maps()[0].DimPositions() // where each dimension of the inner result ends up
	for _, dim := range inner.Dimensions() {
		added = append(added, int64(inResult[dim]))
	}
	slices.Sort(added)
	return rw.ReplaceWith(op, linalg.NewBroadcast(&rw.Builder, inner.In(), outer.Out(), added).Op)
}
