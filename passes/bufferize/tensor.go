package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

func addTensorModels(t *ir.Table[*model]) {
	t.Set(tensor.Dim, &model{access: always(0), rewrite: renamed(memref.Dim)})
	t.Set(tensor.Rank, &model{access: always(0), rewrite: renamed(memref.Rank)})
	t.Set(tensor.Extract, &model{rewrite: renamed(memref.Load)})
	t.Set(tensor.Insert, &model{access: updates(nil), aliases: tiedResult, rewrite: rewriteInsert})

	t.Set(tensor.Cast, &model{access: always(0), aliases: viewed(true), bufferType: castType, rewrite: rewriteCast})
	t.Set(tensor.ExpandShape, &model{access: always(0), aliases: viewed(true), bufferType: expandedType,
		rewrite: rewriteExpand})
	// These two read, since they may have to copy to get a contiguous buffer.
	t.Set(tensor.CollapseShape, &model{aliases: viewed(true), bufferType: collapsedType, rewrite: rewriteCollapse})
	t.Set(tensor.Reshape, &model{aliases: viewed(true), bufferType: likeSource, rewrite: rewriteReshape})

	t.Set(tensor.ExtractSlice, &model{access: always(0), aliases: viewed(false), bufferType: sliceType,
		rewrite: rewriteExtractSlice})
	t.Set(tensor.InsertSlice, &model{access: updates(coversDest), aliases: tiedResult, rewrite: rewriteInsertSlice})
	t.Set(tensor.ParallelInsertSlice, &model{
		access:  func(_ *analysis, use *ir.Use) ir.EffectKind { return effects(true, use.Index() == 1) },
		rewrite: rewriteInsertSlice,
	})

	t.Set(tensor.Empty, &model{undefined: func(*ir.Op) bool { return true }, bufferType: newType, rewrite: rewriteEmpty})
	t.Set(tensor.FromElements, &model{bufferType: newType, rewrite: rewriteFromElements})
	t.Set(tensor.Splat, &model{bufferType: newType, rewrite: rewriteSplat})
	t.Set(tensor.Generate, &model{bufferType: newType, rewrite: rewriteGenerate})
	t.Set(tensor.Pad, &model{bufferType: likeSource, rewrite: rewritePad})
	t.Set(tensor.Concat, &model{bufferType: likeSource, rewrite: rewriteConcat})
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }

// renamed rewrites an op to one of another kind with the same operands.
func renamed(def *ir.OpDef) func(*bufferizer, *ir.Op) []*ir.Value {
	return func(b *bufferizer, op *ir.Op) []*ir.Value { return b.Do(def, b.buffers(op.Operands())...).Results() }
}

func newType(b *bufferizer, v *ir.Value) *ir.MemRefType { return b.typeFor(v.Type(), IdentityLayout) }

func likeSource(b *bufferizer, v *ir.Value) *ir.MemRefType {
	return b.plainType(v, b.bufferType(v.Op().Operand(0)).Space)
}

func rewriteInsert(b *bufferizer, op *ir.Op) []*ir.Value {
	return one(b.Do(memref.Store, b.buffers(op.Operands())...).Operand(1))
}

func castType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	source := b.bufferType(v.Op().Operand(0))
	if source.Unranked || !shapes.IsRanked(v.Type()) {
		return memref.WithSpace(b.typeFor(v.Type(), DynamicLayout), source.Space)
	}
	return ir.MemRef(shapes.Of(v), source.Elem, source.Layout, source.Space)
}

func rewriteCast(b *bufferizer, op *ir.Op) []*ir.Value {
	return one(memref.CastTo(&b.Builder, b.bufferType(op.Result(0)), b.buffer(op.Operand(0))))
}

func expandedType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	return memref.ExpandedType(b.stridedType(v.Op()), shapes.GroupsOf(v.Op()), shapes.Of(v))
}

// stridedType returns the buffer type of an op's first operand, which must have strides.
func (b *bufferizer) stridedType(op *ir.Op) *ir.MemRefType {
	t := b.bufferType(op.Operand(0))
	if !ir.StridedMemRef.Admits(t) {
		b.fail(op, "needs a buffer with strides, but gets %v", t)
		return b.plainType(op.Operand(0), t.Space)
	}
	return t
}

func rewriteExpand(b *bufferizer, op *ir.Op) []*ir.Value {
	state := shapes.GroupsOf(op).ExpandState(b.bufferType(op.Result(0)), b.buffer(op.Operand(0)), shapes.OutputShape(op))
	return b.Create(memref.ExpandShape, state).Results()
}

func collapsedType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	source, groups := b.stridedType(v.Op()), shapes.GroupsOf(v.Op())
	if _, certain := memref.Contiguity(source, groups); !certain {
		return likeSource(b, v)
	}
	return memref.CollapsedType(source, groups)
}

func rewriteCollapse(b *bufferizer, op *ir.Op) []*ir.Value {
	source, groups := op.Operand(0), shapes.GroupsOf(op)
	_, certain := memref.Contiguity(b.stridedType(op), groups)
	return one(memref.NewCollapseShape(&b.Builder, b.bufferOrCopy(source, certain), groups))
}

func rewriteReshape(b *bufferizer, op *ir.Op) []*ir.Value {
	source := b.bufferOrCopy(op.Operand(0), memref.HasIdentityLayout(b.bufferType(op.Operand(0))))
	return one(b.MakeAs(memref.Reshape, b.bufferType(op.Result(0)), source, b.buffer(op.Operand(1))))
}

// bufferOrCopy returns the buffer of v if it will do, and else that of a contiguous copy.
func (b *bufferizer) bufferOrCopy(v *ir.Value, willDo bool) *ir.Value {
	if willDo {
		return b.buffer(v)
	}
	return b.buffer(b.newTensor(v, true))
}

func sliceType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	op := tensor.ExtractSliceOp{Op: v.Op()}
	return memref.SubviewType(b.stridedType(op.Op), op.Slice(), subviewDims(op))
}

// subviewDims marks the dimensions that the subview for a slice drops: of several that would do, the last.
func subviewDims(op shapes.Slicer) []bool {
	sizes := shapes.StaticOf(op.Slice().Sizes)
	reduced := shapes.Without(sizes, op.DroppedDims())
	slices.Reverse(sizes)
	slices.Reverse(reduced)
	dropped, _ := shapes.DroppedUnitDims(sizes, reduced)
	slices.Reverse(dropped)
	return dropped
}

func rewriteExtractSlice(b *bufferizer, op *ir.Op) []*ir.Value {
	return b.Create(memref.Subview, shapes.SliceOf(op).State(b.bufferType(op.Result(0)), b.buffer(op.Operand(0)))).Results()
}

func coversDest(use *ir.Use) bool { return shapes.SliceOf(use.Op).Covers(shapes.Of(use.Value())) }

// rewriteInsertSlice always copies. If the source is that very subview, canonicalization removes the copy.
func rewriteInsertSlice(b *bufferizer, op *ir.Op) []*ir.Value {
	insertion := tensor.Insertion{Op: op}
	if op.Is(tensor.ParallelInsertSlice) {
		b.At = ir.Before(op.Parent())
	}
	dest := b.buffer(insertion.Dest())
	if !ir.StridedMemRef.Admits(dest.Type()) {
		b.fail(op, "needs a buffer with strides, but gets %v", dest.Type())
		return nil
	}
	view := memref.NewSubview(&b.Builder, dest, insertion.Slice(), subviewDims(insertion))
	b.copy(b.buffer(insertion.Source()), view)
	return one(dest)[:op.NumResults()]
}

func rewriteEmpty(b *bufferizer, op *ir.Op) []*ir.Value {
	if op.Unused() {
		b.Erase(op)
		return kept
	}
	return one(bufferization.NewAllocTensor(&b.Builder, op.Type(), op.Operands(), nil))
}

// allocateResult inserts a new buffer for an op's result.
func (b *bufferizer) allocateResult(op *ir.Op) *ir.Value {
	return b.allocate(b.bufferType(op.Result(0)), b.dynamicSizes(op.Result(0)))
}

func rewriteFromElements(b *bufferizer, op *ir.Op) []*ir.Value {
	buffer, shape := b.allocateResult(op), shapes.Of(op.Result(0))
	var constants []*ir.Value
	for i, element := range op.Operands() {
		var indices []*ir.Value
		for _, index := range vector.Delinearize(int64(i), shape) {
			if index == int64(len(constants)) {
				constants = append(constants, arith.Index(&b.Builder, index))
			}
			indices = append(indices, constants[index])
		}
		memref.NewStore(&b.Builder, element, buffer, indices...)
	}
	return one(buffer)
}

func rewriteSplat(b *bufferizer, op *ir.Op) []*ir.Value {
	return linalg.NewMap(&b.Builder, nil, b.newTensor(op.Result(0), false),
		func([]*ir.Value) []*ir.Value { return op.Operands()[:1] }).Results()
}

func rewriteGenerate(b *bufferizer, op *ir.Op) []*ir.Value {
	return linalg.NewMap(&b.Builder, nil, b.newTensor(op.Result(0), false), func([]*ir.Value) []*ir.Value {
		indices := make([]*ir.Value, len(op.Body().Args()))
		for dim := range indices {
			indices[dim] = linalg.NewIndex(&b.Builder, dim)
		}
		return b.CloneBody(op.Body(), indices, nil)
	}).Results()
}

// rewritePad fills the whole result as a tensor.generate would, and then inserts the source.
func rewritePad(b *bufferizer, op *ir.Op) []*ir.Value {
	slice := shapes.Contiguous(tensor.PadOp{Op: op}.Low(), tensor.SizesOf(&b.Builder, op.Operand(0)))
	return one(tensor.NewInsertSlice(&b.Builder, op.Operand(0), rewriteGenerate(b, op)[0], slice))
}

func rewriteConcat(b *bufferizer, op *ir.Op) []*ir.Value {
	buffer, axis := b.allocateResult(op), tensor.ConcatOp{Op: op}.Axis()
	slice := shapes.Leading(tensor.SizesOf(&b.Builder, buffer))
	for i, input := range b.buffers(op.Operands()) {
		if i > 0 {
			slice.Offsets[axis] = affine.Compute(&b.Builder, expr.Symbol(0).Add(expr.Symbol(1)), slice.Offsets[axis],
				slice.Sizes[axis])
		}
		slice.Sizes[axis] = tensor.SizeOf(&b.Builder, input, axis)
		b.copy(input, memref.NewSubview(&b.Builder, buffer, slice, nil))
	}
	return one(buffer)
}
