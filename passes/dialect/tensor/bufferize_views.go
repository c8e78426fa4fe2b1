package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/bufferize"
)

// A cast, reshape or slice of a tensor is a view of its buffer, and an insertion is a copy into such a view:
//
//	%u = tensor.insert_slice %s into %t[%i][4][1]      becomes      %view = memref.subview %t[%i][4][1]
//	                                                                memref.copy %s, %view

func castBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	source := b.BufferType(tensor.CastOp{Op: v.Op()}.Source())
	if source.Unranked || !shapes.IsRanked(v.Type()) {
		return memref.WithSpace(b.TypeFor(v.Type(), bufferize.DynamicLayout), source.Space)
	}
	return ir.MemRef(shapes.Of(v), source.Elem, source.Layout, source.Space)
}

func bufferizeCast(b *bufferize.Rewriter, op *ir.Op) {
	t := b.BufferType(op.Result(0))
	source := b.Buffer(tensor.CastOp{Op: op}.Source())
	b.ReplaceByBuffers(op, memref.CastTo(&b.Builder, t, source))
}

// stridedBufferType returns the buffer type of a tensor that op makes a view of, which must have strides.
func stridedBufferType(b *bufferize.Rewriter, op *ir.Op, viewed *ir.Value) *ir.MemRefType {
	t := b.BufferType(viewed)
	if !ir.StridedMemRef.Admits(t) {
		b.Fail(op, needsStrides, t)
		return b.ContiguousType(viewed, t.Space)
	}
	return t
}

const needsStrides = "needs a buffer with strides, but gets %v"

func expandedBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	expand := tensor.ExpandShapeOp{Op: v.Op()}
	return memref.ExpandedType(stridedBufferType(b, expand.Op, expand.Source()), expand.Groups(), shapes.Of(v))
}

func bufferizeExpand(b *bufferize.Rewriter, op *ir.Op) {
	expand := tensor.ExpandShapeOp{Op: op}
	state := expand.Groups().ExpandState(b.BufferType(op.Result(0)), b.Buffer(expand.Source()), shapes.OutputShape(op))
	b.ReplaceByBuffers(op, b.Create(memref.ExpandShape, state).Result(0))
}

func collapsedBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	collapse := tensor.CollapseShapeOp{Op: v.Op()}
	source := stridedBufferType(b, collapse.Op, collapse.Source())
	if _, isContiguous := memref.Contiguity(source, collapse.Groups()); !isContiguous {
		return contiguousLikeSource(b, v)
	}
	return memref.CollapsedType(source, collapse.Groups())
}

func bufferizeCollapse(b *bufferize.Rewriter, op *ir.Op) {
	collapse := tensor.CollapseShapeOp{Op: op}
	source := collapse.Source()
	if _, isContiguous := memref.Contiguity(stridedBufferType(b, op, source), collapse.Groups()); !isContiguous {
		source = b.CopyOfTensor(source)
	}
	b.ReplaceByBuffers(op, memref.NewCollapseShape(&b.Builder, b.Buffer(source), collapse.Groups()))
}

func bufferizeReshape(b *bufferize.Rewriter, op *ir.Op) {
	reshape := tensor.ReshapeOp{Op: op}
	source := reshape.Source()
	if !memref.HasIdentityLayout(b.BufferType(source)) {
		source = b.CopyOfTensor(source)
	}
	buffer := b.Buffer(source)
	b.ReplaceByBuffers(op, b.MakeAs(memref.Reshape, b.BufferType(op.Result(0)), buffer, b.Buffer(reshape.Shape())))
}

func sliceBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	extract := tensor.ExtractSliceOp{Op: v.Op()}
	return memref.SubviewType(stridedBufferType(b, extract.Op, extract.Source()), extract.Slice(), droppedBySubview(extract))
}

// droppedBySubview marks the dimensions that the subview for a slice drops: of several that would do, the last.
func droppedBySubview(op shapes.Slicer) []bool {
	sizes := shapes.StaticOf(op.Slice().Sizes)
	reduced := shapes.Without(sizes, op.DroppedDims())
	slices.Reverse(sizes)
	slices.Reverse(reduced)
	dropped, _ := shapes.DroppedUnitDims(sizes, reduced)
	slices.Reverse(dropped)
	return dropped
}

func bufferizeExtractSlice(b *bufferize.Rewriter, op *ir.Op) {
	extract := tensor.ExtractSliceOp{Op: op}
	state := extract.Slice().State(b.BufferType(op.Result(0)), b.Buffer(extract.Source()))
	b.ReplaceByBuffers(op, b.Create(memref.Subview, state).Result(0))
}

// The positions of the tensors among the operands of an insertion.
const (
	insertedSource = iota
	insertedDest
)

func coversDest(dest *ir.Use) bool {
	return tensor.Insertion{Op: dest.Op}.Slice().Covers(shapes.Of(dest.Value()))
}

func parallelInsertAccess(_ *bufferize.Analysis, use *ir.Use) ir.EffectKind {
	return bufferize.Effects(true, use.Index() == insertedDest)
}

func sliceInsertion(op *ir.Op) (bufferize.Insertion, bool) {
	insertion := tensor.Insertion{Op: op}
	return bufferize.Insertion{
		Source: op.Use(insertedSource),
		Dest:   op.Use(insertedDest),
		IsPart: func(v *ir.Value) bool {
			extract, ok := ir.DefinedBy[tensor.ExtractSliceOp](v)
			return ok && extract.Source() == insertion.Dest() && extract.Slice().Equal(insertion.Slice())
		},
		Extract: func(b *ir.Builder) *ir.Value {
			return b.Create(tensor.ExtractSlice, insertion.Slice().State(insertion.Source().Type(), insertion.Dest())).Result(0)
		},
	}, true
}

func bufferizeInsertSlice(b *bufferize.Rewriter, op *ir.Op) {
	b.ReplaceByBuffers(op, copyIntoSlice(b, tensor.Insertion{Op: op}))
}

// bufferizeParallelInsert copies just before the terminator that holds the op, which may hold only insertions.
func bufferizeParallelInsert(b *bufferize.Rewriter, op *ir.Op) {
	b.At = ir.Before(op.Parent())
	copyIntoSlice(b, tensor.Insertion{Op: op})
	b.ReplaceByBuffers(op)
}

// copyIntoSlice returns the buffer of the destination. It always copies: if the
// source is that very subview, canonicalization removes the copy.
func copyIntoSlice(b *bufferize.Rewriter, insertion tensor.Insertion) *ir.Value {
	dest := b.Buffer(insertion.Dest())
	if !ir.StridedMemRef.Admits(dest.Type()) {
		b.Fail(insertion.Op, needsStrides, dest.Type())
		return dest
	}
	view := memref.NewSubview(&b.Builder, dest, insertion.Slice(), droppedBySubview(insertion))
	b.Copy(b.Buffer(insertion.Source()), view)
	return dest
}
