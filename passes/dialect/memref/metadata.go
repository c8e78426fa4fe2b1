package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A strided buffer is an allocation, an offset, and a size and a stride for each dimension. A view only computes new
// numbers from those of its source. This file brings that arithmetic into the open, where it can be folded and hoisted:
//
//	%v = memref.subview %m[%o] [4] [2]      %base, %offset, %size, %stride = memref.extract_strided_metadata %m
//	                                        %v = memref.reinterpret_cast %base to
//	                                          offset: [%offset + %o * %stride], sizes: [4], strides: [2 * %stride]
//
// In a chain of views, each extraction then meets the cast before it, and is answered from that cast's operands.

// ViewExpansions turn views into reinterpretations of their source's whole allocation.
var ViewExpansions = []*rewrite.Pattern{
	viewExpansion("expand-subview", memref.Subview, "Add each offset times its stride, and scale the strides.", sliced),
	viewExpansion("expand-expand-shape", memref.ExpandShape,
		"Split each size, and step through its parts in row-major order.", expanded),
	viewExpansion("expand-collapse-shape", memref.CollapseShape,
		"Multiply each group's sizes, and keep its innermost stride.", collapsed),
}

// A layout is a [shapes.Slice] with one offset: where a buffer lies in its allocation.
type layout = shapes.Slice

func viewExpansion(name string, def *ir.OpDef, doc string, derive func(*ir.Builder, *ir.Op, layout) layout) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: doc, Root: def, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		b, source := &rw.Builder, op.Operand(0)
		if !ir.StridedMemRef.Admits(source.Type()) {
			return rw.DeclineAt(source, "its source's layout is not one of strides")
		}
		metadata := memref.NewMetadata(b, source)
		view := asStated(derive(b, op, metadata.Layout()), memref.TypeOf(op.Result(0)))
		return rw.Replace(op, memref.NewReinterpretCast(b, op.Type(), metadata.Base(), view))
	}}
}

// asStated returns a layout with the numbers that a type states in place of its own.
func asStated(l layout, t *ir.MemRefType) layout {
	prefer := func(stated []int64, list []ir.Mixed) []ir.Mixed {
		list = slices.Clone(list)
		for i, n := range stated {
			if n != ir.Dynamic {
				list[i] = ir.Static(n)
			}
		}
		return list
	}
	strides, offset, _ := t.Strides()
	return layout{Offsets: prefer([]int64{offset}, l.Offsets), Sizes: prefer(t.Shape, l.Sizes),
		Strides: prefer(strides, l.Strides)}
}

func product(b *ir.Builder, factors ...ir.Mixed) ir.Mixed {
	e := expr.Const(1)
	for _, factor := range expr.Symbols(len(factors)) {
		e = e.Mul(factor)
	}
	return affine.Compute(b, e, factors...)
}

func sliced(b *ir.Builder, op *ir.Op, source layout) (view layout) {
	subview := memref.SubviewOp{Op: op}
	slice, dropped := subview.Slice(), subview.DroppedDims()
	// The offset is one expression, whose symbols are the source's offset and then a pair for each dimension.
	offset, inputs := expr.Symbol(0), slices.Clone(source.Offsets)
	for dim, stride := range source.Strides {
		offset = offset.Add(expr.Symbol(len(inputs)).Mul(expr.Symbol(len(inputs) + 1)))
		inputs = append(inputs, slice.Offsets[dim], stride)
		if !dropped[dim] {
			view.Strides = append(view.Strides, product(b, slice.Strides[dim], stride))
		}
	}
	view.Offsets = []ir.Mixed{affine.Compute(b, offset, inputs...)}
	view.Sizes = shapes.Without(slice.Sizes, dropped)
	return view
}

func expanded(b *ir.Builder, op *ir.Op, source layout) layout {
	shape := shapes.Of(op.Result(0))
	view := layout{Offsets: source.Offsets, Sizes: shapes.OutputShape(op), Strides: shapes.Repeat(1, len(shape))}
	for from, group := range shapes.GroupsOf(op) {
		start, end := group[0], group[len(group)-1]+1
		split := splitDim{source.Sizes[from], shape[start:end], view.Sizes[start:end]}
		for i, dim := range group {
			size, input := split.count(b, i, i+1)
			view.Sizes[dim] = affine.Compute(b, size, input)
		}
		for i, dim := range group {
			inner, input := split.count(b, i+1, len(group))
			view.Strides[dim] = affine.Compute(b, inner.Mul(expr.Symbol(1)), input, source.Strides[from])
		}
	}
	return view
}

// A splitDim is a dimension of the source of an expansion, and the parts that it is split into.
type splitDim struct {
	total  ir.Mixed
	static []int64    // the size of each part, as the type states it
	sizes  []ir.Mixed // and as the op does
}

// count returns the number of elements in the parts from first up to end, as an expression of one symbol, and that symbol.
func (d splitDim) count(b *ir.Builder, first, end int) (*expr.Expr, ir.Mixed) {
	// If one size is unknown, it follows from the total, so the op's own operand is not needed.
	followsFromTotal := ir.CountDynamic(d.static) == 1 && !slices.Contains(d.static, 0)
	if !followsFromTotal {
		return expr.Symbol(0), product(b, d.sizes[first:end]...)
	}
	if count := shapes.Product(d.static[first:end]); count != ir.Dynamic {
		return expr.Symbol(0), ir.Static(count)
	}
	outside := shapes.Product(slices.Concat(d.static[:first], d.static[end:]))
	return expr.Symbol(0).FloorDiv(expr.Const(outside)), d.total
}

func collapsed(b *ir.Builder, op *ir.Op, source layout) layout {
	view := layout{Offsets: source.Offsets}
	for _, group := range shapes.GroupsOf(op) {
		// The stride of a dimension of size 1 means nothing.
		inner := len(group) - 1
		for inner > 0 && source.Sizes[group[inner]].IsInt(1) {
			inner--
		}
		view.Sizes = append(view.Sizes, product(b, shapes.Select(source.Sizes, group)...))
		view.Strides = append(view.Strides, source.Strides[group[inner]])
	}
	return view
}

// MetadataFolds answer questions about a buffer's layout from the op that made it.
var MetadataFolds = []*rewrite.Pattern{
	{
		Name: "metadata-of-new-buffer", Root: memref.ExtractStridedMetadata, Apply: metadataOfNewBuffer,
		Doc: "A new buffer is all of its allocation, in row-major order.",
	},
	{
		Name: "metadata-of-reinterpretation", Root: memref.ExtractStridedMetadata, Apply: metadataOfReinterpretation,
		Doc: "Use the layout that the cast states, and the allocation of its source.",
	},
	{
		Name: "metadata-of-same-layout", Root: memref.ExtractStridedMetadata, Apply: metadataOfSameLayout,
		Doc: "Ask the source of an op that leaves the layout as it is.",
	},
	{
		Name: "pointer-of-view", Root: memref.ExtractAlignedPointer, Apply: pointerOfView,
		Doc: "A view has the pointer of its source.",
	},
}

func replaceMetadata(rw *rewrite.Rewriter, op *ir.Op, base *ir.Value, l layout) bool {
	numbers := arith.ValuesOf(&rw.Builder, slices.Concat(l.Offsets, l.Sizes, l.Strides))
	return rw.Replace(op, append([]*ir.Value{base}, numbers...)...)
}

// rowMajor returns the layout of a whole buffer of the given sizes.
func rowMajor(b *ir.Builder, sizes []ir.Mixed) layout {
	l := layout{Offsets: shapes.Repeat(0, 1), Sizes: sizes}
	for dim := range sizes {
		l.Strides = append(l.Strides, product(b, sizes[dim+1:]...))
	}
	return l
}

func metadataOfNewBuffer(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := memref.MetadataOp{Op: op}.Source()
	allocation, allocated := ir.DefinedBy[memref.AllocOp](buffer)
	isWholeAllocation := allocated || buffer.IsResultOf(memref.GetGlobal)
	if !isWholeAllocation || memref.TypeOf(buffer).Layout != nil {
		return rw.DeclineAt(buffer, "the buffer is not an allocation or a global with the default layout")
	}
	var sizes []ir.Mixed
	if allocated {
		sizes = allocation.ResultSizes()
	} else {
		sizes = shapes.Statics(shapes.Of(buffer))
	}
	base := buffer
	if base.Type() != op.Type() {
		base = memref.NewReinterpretCast(&rw.Builder, op.Type(), buffer, rowMajor(&rw.Builder, nil))
	}
	return replaceMetadata(rw, op, base, rowMajor(&rw.Builder, sizes))
}

func metadataOfReinterpretation(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := memref.MetadataOp{Op: op}.Source()
	cast, ok := ir.DefinedBy[memref.ReinterpretCastOp](buffer)
	if !ok || !ir.StridedMemRef.Admits(cast.ViewSource().Type()) {
		return rw.DeclineAt(buffer, "the buffer is not a memref.reinterpret_cast of a strided one")
	}
	return replaceMetadata(rw, op, memref.NewMetadata(&rw.Builder, cast.ViewSource()).Base(), cast.Layout())
}

func metadataOfSameLayout(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, buffer := &rw.Builder, memref.MetadataOp{Op: op}.Source()
	maker := buffer.Op()
	if isBase := maker.Is(memref.ExtractStridedMetadata); isBase {
		return replaceMetadata(rw, op, buffer, rowMajor(b, nil))
	}
	keepsLayout := maker.Is(memref.Cast) || maker.Is(memref.AssumeAlignment) || maker.Is(memref.MemorySpaceCast)
	if !keepsLayout || !ir.StridedMemRef.Admits(maker.Operand(0).Type()) {
		return rw.DeclineAt(buffer, "the buffer is not a cast of a strided one")
	}
	source := memref.NewMetadata(b, maker.Operand(0))
	base := source.Base()
	if base.Type() != op.Type() {
		base = b.MakeAs(memref.MemorySpaceCast, op.Type(), base)
	}
	return replaceMetadata(rw, op, base, asStated(source.Layout(), memref.TypeOf(buffer)))
}

func pointerOfView(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := memref.ExtractAlignedPointerOp{Op: op}.Source()
	view, ok := ir.DefinedBy[ir.ViewLike](buffer)
	if !ok || buffer.IsResultOf(memref.View) || buffer.IsResultOf(memref.MemorySpaceCast) {
		return rw.DeclineAt(buffer, "the buffer is not a view that keeps its source's pointer")
	}
	return rw.Modify(op, func() { op.SetOperand(0, view.ViewSource()) })
}
