package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
)

var (
	isInsertion = rewrite.OneOf(tensor.InsertSlice, tensor.ParallelInsertSlice)
	IsReshape   = rewrite.OneOf(tensor.CollapseShape, tensor.ExpandShape)
)

var tensorPatterns = []*rewrite.Pattern{
	TensorSizeConstants,
	{
		Name: "bitcast-of-bitcast", Root: tensor.Bitcast,
		Doc: "Make one tensor.bitcast of two.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if inner := op.Operand(0).Op(); inner.Is(op.Def) && ir.CompatibleShapes(inner.Operand(0).Type(), op.Type()) {
				return rw.SetOperand(op, 0, inner.Operand(0))
			}
			return rw.DeclineAt(op.Operand(0), "the operand is not a bitcast")
		},
	},
	{
		Name: "query-through-cast", RootIf: rewrite.OneOf(tensor.Dim, tensor.Extract),
		Doc: "Ask the source of a tensor.cast for a size or an element.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if cast := op.Operand(0).Op(); cast.Is(tensor.Cast) && op.Def.Inputs[0].Type.Admits(cast.Operand(0).Type()) {
				return rw.SetOperand(op, 0, cast.Operand(0))
			}
			return rw.DeclineAt(op.Operand(0), "the tensor is not a cast of one that can be asked")
		},
	},
	{
		Name: "cast-of-cast", Root: tensor.Cast, Apply: castOfCast,
		Doc: "Skip a tensor.cast that states nothing that those around it don't.",
	},
	{
		Name: "cast-of-slice", Root: tensor.Cast, Apply: castOfSlice,
		Doc: "Write the sizes that a cast states into the slice that it casts.",
	},
	CastOfEmpty,
	SizeOfNewTensor,
	{
		Name: "size-of-destination", Root: tensor.Dim, Apply: sizeOfDestination,
		Doc: "Ask the destination of an op for a size of its result.",
	},
	{
		Name: "extract-of-generate", Root: tensor.Extract, Apply: extractOfGenerate,
		Doc: "Compute just the one element of a tensor.generate that is read.",
	},
	{
		Name: "extract-of-index-cast", Root: tensor.Extract, Apply: extractOfIndexCast,
		Doc: "Convert one element, not the whole tensor.",
	},
	ReshapeOfElements,
	{
		Name: "insertion-constants", RootIf: isInsertion, Apply: insertionConstants,
		Doc: "Write the constant offsets, sizes and strides of an insertion into the op.",
	},
	{
		Name: "insertion-of-casts", RootIf: isInsertion, Apply: insertionOfCasts,
		Doc: "Insert the source of a cast that only forgets, or into one.",
	},
	{
		Name: "concat-types", Root: tensor.Concat, Apply: concatTypes,
		Doc: "Give each input of a tensor.concat, and its result, the sizes that the others state.",
	},
	{
		Name: "operands-without-casts", RootIf: takesAnySizes, Apply: operandsWithoutCasts,
		Doc: "Let an op with destinations work on the sources of casts that only forget.",
	},
}

// The canonical patterns that other passes borrow.
var (
	TensorSizeConstants = &rewrite.Pattern{
		Name: "tensor-size-constants", RootIf: rewrite.OneOf(tensor.Empty, tensor.Generate, bufferization.AllocTensor),
		Doc: "Write the constant sizes of a new tensor into its type.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			return memrefpasses.SizeConstants(rw, op, func(shape []int64) ir.Type { return tensor.WithShape(op.Result(0), shape) })
		},
	}
	CastOfEmpty = &rewrite.Pattern{
		Name: "cast-of-empty", Root: tensor.Cast, Apply: castOfEmpty,
		Doc: "Write the sizes that a cast states into the empty tensor that it casts.",
	}
	SizeOfNewTensor = &rewrite.Pattern{
		Name: "size-of-new-tensor", Root: tensor.Dim, Apply: sizeOfNewTensor,
		Doc: "Use the size that an empty or new tensor was given.",
	}
	ReshapeOfElements = &rewrite.Pattern{
		Name: "reshape-of-elements", RootIf: IsReshape, Apply: reshapeOfElements,
		Doc: "Make a splat or a list of elements in the shape that it is given next.",
	}
)

func castOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !op.Operand(0).IsResultOf(tensor.Cast) {
		return rw.DeclineAt(op.Operand(0), "the operand is not a tensor.cast")
	}
	source := op.Operand(0).Op().Operand(0)
	from, middle, to := tensor.TypeOf(source), tensor.TypeOf(op.Operand(0)), tensor.TypeOf(op.Result(0))
	if !ir.CompatibleShapes(from, to) || from.Unranked && to.Unranked && !middle.Unranked {
		return rw.Decline("the first cast checks something that the second does not")
	}
	for dim, size := range middle.Shape {
		states := func(t *ir.TensorType) bool { return !t.Unranked && t.Shape[dim] == size }
		if size != ir.Dynamic && !states(from) && !states(to) {
			return rw.Decline("only the first cast states the size of dimension %d", dim)
		}
	}
	return rw.SetOperand(op, 0, source)
}

// RefinedOperand returns the op that defines what a cast casts, if the cast only adds sizes to its type.
func RefinedOperand(cast *ir.Op) *ir.Op {
	if from, to := tensor.TypeOf(cast.Operand(0)), tensor.TypeOf(cast.Result(0)); from != to && tensor.Refines(to, from) {
		return cast.Operand(0).Op()
	}
	return nil
}

// RefineSizes writes the static sizes of a shape into the sizes that are not dropped; that may be nil.
func RefineSizes(sizes []ir.Mixed, dropped []bool, shape []int64) {
	for dim := range sizes {
		if dropped != nil && dropped[dim] {
			continue
		}
		if shape[0] != ir.Dynamic {
			sizes[dim] = ir.Static(shape[0])
		}
		shape = shape[1:]
	}
}

func castOfSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	extraction, ok := ir.As[tensor.ExtractSliceOp](RefinedOperand(op))
	if !ok {
		return rw.Decline("it does not add sizes to a tensor.extract_slice")
	}
	slice := extraction.Slice()
	RefineSizes(slice.Sizes, extraction.DroppedDims(), shapes.Of(op.Result(0)))
	if dim := slice.OutOfBounds(shapes.Of(extraction.Operand(0))); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	return rw.ReplaceWith(op, rw.Create(tensor.ExtractSlice, slice.State(op.Type(), extraction.Operand(0))))
}

func castOfEmpty(rw *rewrite.Rewriter, op *ir.Op) bool {
	empty, ok := ir.As[tensor.EmptyOp](RefinedOperand(op))
	if !ok {
		return rw.Decline("it does not add sizes to a tensor.empty")
	}
	sizes := empty.Sizes()
	RefineSizes(sizes, nil, shapes.Of(op.Result(0)))
	_, dynamic := ir.SplitMixed(sizes)
	return rw.Replace(op, rw.MakeAs(tensor.Empty, op.Type(), dynamic...))
}

func sizeOfNewTensor(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := op.Operand(0)
	dim, known := shapes.DimensionOf(op)
	if !known || !source.IsResultOf(tensor.Empty) && !source.IsResultOf(bufferization.AllocTensor) {
		return rw.DeclineAt(source, "it does not ask for a known dimension of a new tensor")
	}
	reifier, _ := ir.DefinedBy[shapes.Reifier](source)
	return rw.Replace(op, arith.ValueOf(&rw.Builder, reifier.ReifySizes(&rw.Builder, 0)[dim]))
}

func sizeOfDestination(rw *rewrite.Rewriter, op *ir.Op) bool {
	init := tensor.DestinationOf(op.Operand(0))
	if init == nil {
		return rw.DeclineAt(op.Operand(0), "the tensor is not a new version of a destination")
	}
	return rw.SetOperand(op, 0, init.Value())
}

func extractOfGenerate(rw *rewrite.Rewriter, op *ir.Op) bool {
	generate := op.Operand(0).Op()
	if !generate.Is(tensor.Generate) || !ir.IsEffectFree(generate) {
		return rw.DeclineAt(op.Operand(0), "the tensor is not from a tensor.generate without effects")
	}
	return rw.Replace(op, rw.CloneBody(generate.Body(), op.Operands()[1:], nil)...)
}

func extractOfIndexCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast := op.Operand(0).Op()
	if !cast.Is(arith.IndexCast) {
		return rw.DeclineAt(op.Operand(0), "the tensor is not from an arith.index_cast")
	}
	return rw.Replace(op, rw.MakeAs(arith.IndexCast, op.Type(),
		tensor.NewExtract(&rw.Builder, cast.Operand(0), op.Operands()[1:]...)))
}

func reshapeOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := op.Operand(0).Op()
	if !source.Is(tensor.Splat) && !source.Is(tensor.FromElements) || !ir.ShapeOf(op.Type()).IsStatic() {
		return rw.DeclineAt(op.Operand(0), "the operand is not a splat or list of elements of static shape")
	}
	return rw.Replace(op, rw.MakeAs(source.Def, op.Type(), source.Operands()...))
}

func insertionConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	slice := insertion.Slice()
	if !slice.FoldConstants() {
		return rw.Decline("no offset, size or stride is a constant operand")
	}
	return reinsert(rw, insertion, insertion.Source(), insertion.Dest(), slice)
}

func insertionOfCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	source, dest, slice := WithoutCast(insertion.Source()), WithoutCast(insertion.Dest()), insertion.Slice()
	if source == insertion.Source() && dest == insertion.Dest() {
		return rw.Decline("neither tensor is a cast that only forgets")
	}
	RefineSizes(slice.Sizes, insertion.DroppedDims(), shapes.Of(source))
	return reinsert(rw, insertion, source, dest, slice)
}

func WithoutCast(v *ir.Value) *ir.Value {
	if source := tensor.ErasingCastSource(v); source != nil {
		return source
	}
	return v
}

func reinsert(rw *rewrite.Rewriter, old tensor.Insertion, source, dest *ir.Value, slice shapes.Slice) bool {
	if dim := slice.OutOfBounds(shapes.Of(dest)); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	t := tensor.WithShape(source, shapes.Without(shapes.StaticOf(slice.Sizes), old.DroppedDims()))
	if old.Is(tensor.InsertSlice) {
		return memrefpasses.ReplaceCast(rw, old.Op,
			tensor.NewInsertSlice(&rw.Builder, tensor.CastTo(&rw.Builder, t, source), dest, slice))
	}
	rw.Within(ir.Before(old.Parent()), func() { source = tensor.CastTo(&rw.Builder, t, source) })
	return rw.ReplaceWith(old.Op, rw.Create(old.Def, slice.State(nil, source, dest)))
}

func concatTypes(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumOperands() == 1 {
		return memrefpasses.ReplaceCast(rw, op, op.Operand(0))
	}
	concat := tensor.ConcatOp{Op: op}
	joined, _ := concat.JoinedShape()
	inputs := slices.Clone(op.Operands())
	for i, input := range inputs {
		shape := slices.Clone(joined)
		shape[concat.Axis()] = shapes.Of(input)[concat.Axis()]
		inputs[i] = tensor.CastTo(&rw.Builder, tensor.WithShape(input, shape), input)
	}
	if shapes.Refines(shapes.Of(op.Result(0)), joined) {
		joined = shapes.Of(op.Result(0))
	}
	if slices.Equal(inputs, op.Operands()) && slices.Equal(joined, shapes.Of(op.Result(0))) {
		return rw.Decline("each type already states all that is known")
	}
	return memrefpasses.ReplaceCast(rw, op, rw.Remake(op, inputs, []ir.Type{tensor.WithShape(op.Result(0), joined)}).Result(0))
}

// takesAnySizes reports whether ops of a kind have destinations, and nothing else that depends on their types.
func takesAnySizes(def *ir.OpDef) bool {
	return ir.Implements[ir.DestinationStyle](def) && !ir.Implements[ir.LoopLike](def) &&
		!ir.Implements[linalg.Relayout](def) && !isInsertion(def)
}

func operandsWithoutCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return WithoutCast(v) != v }) {
		return rw.Decline("no operand is a tensor.cast that only forgets")
	}
	return Retyped(rw, op, func() []*ir.Value { return MapValues(op.Operands(), WithoutCast) })
}

func MapValues(values []*ir.Value, f func(*ir.Value) *ir.Value) []*ir.Value {
	mapped := make([]*ir.Value, len(values))
	for i, v := range values {
		mapped[i] = f(v)
	}
	return mapped
}

// Retyped replaces an op with destinations by one on operands that have other
// types, and casts its results back. It declines if those types contradict each other.
func Retyped(rw *rewrite.Rewriter, op *ir.Op, build func() []*ir.Value) bool {
	return rw.Atomically(func() bool {
		operands, types := build(), ir.TypesOf(op.Results())
		if slices.Equal(operands, op.Operands()) {
			return rw.Decline("each type already states all that is known")
		}
		for i, result := range op.Results() {
			if init := tensor.DestinationOf(result); init != nil {
				types[i] = operands[init.Index()].Type()
			}
		}
		remade := rw.RemakeWithRegions(op, operands, types)
		err := ir.VerifyOp(remade)
		if verifier, ok := ir.As[ir.RegionVerifier](remade); ok && err == nil {
			err = verifier.VerifyRegions()
		}
		if err != nil {
			return rw.Decline("the sizes would then be seen not to fit")
		}
		return rw.Replace(op, MapValues(remade.Results(), func(v *ir.Value) *ir.Value {
			return tensor.CastTo(&rw.Builder, op.Result(v.Index()).Type(), v)
		})...)
	})
}
