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

// Most of these patterns move what is known of sizes into types, where every later pattern can see it. An op is remade
// with the sharper type, and a tensor.cast gives its users the type that they had:
//
//	%t = tensor.empty(%c4) : tensor<?xf32>      %sharp = tensor.empty() : tensor<4xf32>
//	                                            %t = tensor.cast %sharp to tensor<?xf32>
//
// Such a cast only forgets, so the users can in turn be remade on its source. A pattern declines where the sharper
// types would not fit: that code may never run, but it must stay valid.

var isInsertion = rewrite.OneOf(tensor.InsertSlice, tensor.ParallelInsertSlice)

// IsReshape reports whether ops of a kind merge or split the dimensions of a tensor.
var IsReshape = rewrite.OneOf(tensor.CollapseShape, tensor.ExpandShape)

var tensorPatterns = []*rewrite.Pattern{
	TensorSizeConstants,
	{
		Name: "bitcast-of-bitcast", Root: tensor.Bitcast, Apply: bitcastOfBitcast,
		Doc: "Make one tensor.bitcast of two.",
	},
	{
		Name: "query-through-cast", RootIf: rewrite.OneOf(tensor.Dim, tensor.Extract), Apply: queryThroughCast,
		Doc: "Ask the source of a tensor.cast for a size or an element.",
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
	second := tensor.CastOp{Op: op}
	first, ok := ir.DefinedBy[tensor.CastOp](second.Source())
	if !ok {
		return rw.DeclineAt(second.Source(), "the operand is not a tensor.cast")
	}
	from, middle, to := tensor.TypeOf(first.Source()), tensor.TypeOf(second.Source()), tensor.TypeOf(op.Result(0))
	onlyMiddleHasRank := from.Unranked && to.Unranked && !middle.Unranked
	if !ir.CompatibleShapes(from, to) || onlyMiddleHasRank {
		return rw.Decline("the first cast checks something that the second does not")
	}
	for dim, size := range middle.Shape {
		states := func(t *ir.TensorType) bool { return !t.Unranked && t.Shape[dim] == size }
		if size != ir.Dynamic && !states(from) && !states(to) {
			return rw.Decline("only the first cast states the size of dimension %d", dim)
		}
	}
	return rw.SetOperand(op, 0, first.Source())
}

func bitcastOfBitcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	second := tensor.BitcastOp{Op: op}
	first, ok := ir.DefinedBy[tensor.BitcastOp](second.Source())
	if !ok || !ir.CompatibleShapes(first.Source().Type(), op.Type()) {
		return rw.DeclineAt(second.Source(), "the operand is not a bitcast")
	}
	return rw.SetOperand(op, 0, first.Source())
}

func queryThroughCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	asked, allowed := op.Operand(0), op.Def.Inputs[0].Type
	cast, ok := ir.DefinedBy[tensor.CastOp](asked)
	if !ok || !allowed.Admits(cast.Source().Type()) {
		return rw.DeclineAt(asked, "the tensor is not a cast of one that can be asked")
	}
	return rw.SetOperand(op, 0, cast.Source())
}

// RefinedOperand returns the op that defines what a cast casts, if the cast only adds sizes to its type.
func RefinedOperand(cast *ir.Op) *ir.Op {
	source := tensor.CastOp{Op: cast}.Source()
	from, to := tensor.TypeOf(source), tensor.TypeOf(cast.Result(0))
	if from == to || !tensor.Refines(to, from) {
		return nil
	}
	return source.Op()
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
	if dim := slice.OutOfBounds(shapes.Of(extraction.Source())); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	return rw.ReplaceWith(op, rw.Create(tensor.ExtractSlice, slice.State(op.Type(), extraction.Source())))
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
	source := shapes.DimOp{Op: op}.QueriedShape()
	dim, known := shapes.DimensionOf(op)
	isNew := source.IsResultOf(tensor.Empty) || source.IsResultOf(bufferization.AllocTensor)
	if !known || !isNew {
		return rw.DeclineAt(source, "it does not ask for a known dimension of a new tensor")
	}
	reifier, _ := ir.DefinedBy[shapes.Reifier](source)
	return rw.Replace(op, arith.ValueOf(&rw.Builder, reifier.ReifySizes(&rw.Builder, 0)[dim]))
}

func sizeOfDestination(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := shapes.DimOp{Op: op}.QueriedShape()
	destination := tensor.DestinationOf(source)
	if destination == nil {
		return rw.DeclineAt(source, "the tensor is not a new version of a destination")
	}
	return rw.SetOperand(op, 0, destination.Value())
}

func extractOfGenerate(rw *rewrite.Rewriter, op *ir.Op) bool {
	extract := tensor.ExtractOp{Op: op}
	generate := extract.Tensor().Op()
	if !generate.Is(tensor.Generate) || !ir.IsEffectFree(generate) {
		return rw.DeclineAt(extract.Tensor(), "the tensor is not from a tensor.generate without effects")
	}
	return rw.Replace(op, rw.CloneBody(generate.Body(), extract.Indices(), nil)...)
}

func extractOfIndexCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	extract := tensor.ExtractOp{Op: op}
	cast := arith.CastOp{Op: extract.Tensor().Op()}
	if !cast.Is(arith.IndexCast) {
		return rw.DeclineAt(extract.Tensor(), "the tensor is not from an arith.index_cast")
	}
	element := tensor.NewExtract(&rw.Builder, cast.In(), extract.Indices()...)
	return rw.Replace(op, rw.MakeAs(arith.IndexCast, op.Type(), element))
}

func reshapeOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := op.Operand(0).Op()
	listsElements := source.Is(tensor.Splat) || source.Is(tensor.FromElements)
	if !listsElements || !ir.ShapeOf(op.Type()).IsStatic() {
		return rw.DeclineAt(op.Operand(0), "the operand is not a splat or list of elements of static shape")
	}
	return rw.Replace(op, rw.MakeAs(source.Def, op.Type(), source.Operands()...))
}

func insertionConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	slice := insertion.Slice()
	if folded := slice.FoldConstants(); !folded {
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

// WithoutCast returns what v is a cast of, if that cast only forgets sizes, and otherwise v.
func WithoutCast(v *ir.Value) *ir.Value {
	if source := tensor.ErasingCastSource(v); source != nil {
		return source
	}
	return v
}

// reinsert replaces an insertion by one with other tensors and another slice, and casts where the types differ.
func reinsert(rw *rewrite.Rewriter, old tensor.Insertion, source, dest *ir.Value, slice shapes.Slice) bool {
	if dim := slice.OutOfBounds(shapes.Of(dest)); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	b := &rw.Builder
	t := tensor.WithShape(source, shapes.Without(shapes.StaticOf(slice.Sizes), old.DroppedDims()))
	if old.Is(tensor.InsertSlice) {
		inserted := tensor.NewInsertSlice(b, tensor.CastTo(b, t, source), dest, slice)
		return memrefpasses.ReplaceCast(rw, old.Op, inserted)
	}
	// The op around a parallel insertion may hold no cast.
	rw.Within(ir.Before(old.Parent()), func() { source = tensor.CastTo(b, t, source) })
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

// MapValues returns what f makes of each value.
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
		if !IsValid(remade) {
			return rw.Decline("the sizes would then be seen not to fit")
		}
		return rw.Replace(op, MapValues(remade.Results(), func(v *ir.Value) *ir.Value {
			return tensor.CastTo(&rw.Builder, op.Result(v.Index()).Type(), v)
		})...)
	})
}

// IsValid reports whether an op that has been given other operands still passes its own verifiers.
func IsValid(op *ir.Op) bool {
	if ir.VerifyOp(op) != nil {
		return false
	}
	verifier, checksRegions := ir.As[ir.RegionVerifier](op)
	return !checksRegions || verifier.VerifyRegions() == nil
}
