package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// A view is only another way to number the elements of its source. An access of the view can therefore go straight to
// the source, at translated indices. That leaves the view unused, and shows analyses which accesses share a buffer:
//
//	%v = memref.subview %m[%o] [4] [2]
//	%x = memref.load %v[%i]                =>    %x = memref.load %m[%o + %i * 2]
//
// An access of a vector also runs along some dimensions. Each of those must be one of the source, with the same steps.

var (
	loads  = rewrite.OneOf(memref.Load, vector.Load, vector.MaskedLoad, vector.TransferRead)
	stores = rewrite.OneOf(memref.Store, vector.Store, vector.MaskedStore, vector.TransferWrite)
)

// AliasFolds make accesses and subviews reach through the views that they are of.
var AliasFolds = []*rewrite.Pattern{
	aliasFold("load-subview", loads, memref.Subview, throughSubview),
	aliasFold("store-subview", stores, memref.Subview, throughSubview),
	aliasFold("load-expand-shape", loads, memref.ExpandShape, throughExpansion),
	aliasFold("store-expand-shape", stores, memref.ExpandShape, throughExpansion),
	aliasFold("load-collapse-shape", loads, memref.CollapseShape, throughCollapse),
	aliasFold("store-collapse-shape", stores, memref.CollapseShape, throughCollapse),
	{
		Name: "subview-subview", Root: memref.Subview, Apply: subviewOfSubview,
		Doc: "Take one subview of the first one's source.",
	},
}

// An access is a load, store or transfer whose buffer is a view.
type access struct {
	*rewrite.Rewriter
	op, view *ir.Op
	indices  []*ir.Value
	along    []int // the view's dimensions that the access runs along, beyond mere adjacency
}

func aliasFold(name string, roots func(*ir.OpDef) bool, view *ir.OpDef, through func(access) bool) *rewrite.Pattern {
	doc := "Access the source of the " + view.Name + ", at the translated indices."
	return &rewrite.Pattern{Name: name, Doc: doc, RootIf: roots, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		place, _ := ir.As[memref.Access](op)
		buffer := place.Memref()
		if !buffer.IsResultOf(view) {
			return rw.DeclineAt(buffer, "the buffer is not a %s", view.Name)
		}
		if _, root := vector.Masking(op); root != op {
			rw.At = ir.Before(root) // a vector.mask may hold nothing else
		}
		a := access{rw, op, buffer.Op(), place.Indices(), nil}
		switch place := place.(type) {
		case vector.TransferOp:
			if place.MayOverrun() {
				return rw.Decline("it may be out of bounds, and the view's bounds are not its source's")
			}
			a.along = place.Map().DropZeroResults().DimPositions()
		case vector.AccessOp:
			if !vector.HasUnitStride(a.source().Type()) {
				return rw.Decline("the elements along the source's last dimension are not adjacent")
			}
			isOneElement := ir.Is[*ir.VectorType](ir.ElemOf(buffer.Type()))
			if rank := shapes.Rank(place.Vector()); rank > 1 && !isOneElement {
				a.along = shapes.Iota(max(len(a.indices)-rank, 0), len(a.indices))
			}
		}
		return through(a)
	}}
}

// source returns the buffer that the view is of.
func (a access) source() *ir.Value { return a.view.Operand(0) }

func (a access) isTransfer() bool { return ir.Implements[vector.TransferOp](a.op.Def) }

// keepsDims reports whether the access can run along the source's dimensions that stand for
// those of the view, where -1 is none. Only a transfer can skip some. If it can't, it declines.
func (a access) keepsDims(sourceDims []int) bool {
	firstOfLast := shapes.Rank(a.source()) - len(a.along)
	for i, dim := range a.along {
		isLost := sourceDims[dim] < 0
		skipsSome := sourceDims[dim] != firstOfLast+i
		if isLost || skipsSome && !a.isTransfer() {
			return a.Decline("it runs along dimension %d of the view, which it could not in the source", dim)
		}
	}
	return true
}

// redirect makes the access use the view's source.
func (a access) redirect(indices []*ir.Value, sourceDims []int) bool {
	inSourceDims := func(e *expr.Expr) *expr.Expr {
		if e.IsConst() {
			return e
		}
		return expr.Dim(sourceDims[e.Position()])
	}
	// The ops differ in what they call their buffer, but it always comes just before the indices.
	buffer := a.op.Def.Inputs[a.op.Def.InputIndex(memref.IndicesInput)-1]
	return a.Modify(a.op, func() {
		a.op.SetInputs(buffer.Name, a.source())
		a.op.SetInputs(memref.IndicesInput, indices...)
		if a.isTransfer() {
			m := vector.AsTransfer(a.op).Map().Transform(len(indices), 0, inSourceDims)
			a.op.SetAttr(vector.PermutationMap, ir.NewMap(m))
		}
	})
}

// inSource returns where indices of a subview are in its source.
func inSource(b *ir.Builder, view memref.SubviewOp, indices []ir.Mixed) []ir.Mixed {
	slice := view.Slice()
	position := slices.Clone(slice.Offsets)
	offset, index, stride := expr.Symbol(0), expr.Symbol(1), expr.Symbol(2)
	for i, dim := range keptDims(view) {
		position[dim] = affine.Compute(b, offset.Add(index.Mul(stride)), position[dim], indices[i], slice.Strides[dim])
	}
	return position
}

// keptDims returns the source's dimension for each of a subview's.
func keptDims(view memref.SubviewOp) []int {
	return shapes.Without(shapes.Iota(0, shapes.Rank(view.ViewSource())), view.DroppedDims())
}

func throughSubview(a access) bool {
	view := memref.SubviewOp{Op: a.view}
	sourceDims := keptDims(view)
	for i, dim := range sourceDims {
		if !view.Slice().Strides[dim].IsInt(1) {
			sourceDims[i] = -1
		}
	}
	if !a.keepsDims(sourceDims) {
		return false
	}
	indices := inSource(&a.Builder, view, shapes.Mix(a.indices))
	return a.redirect(arith.ValuesOf(&a.Builder, indices), sourceDims)
}

// throughExpansion joins the indices of each group, as digits are joined to a number.
func throughExpansion(a access) bool {
	groups := shapes.GroupsOf(a.view)
	sourceDims := slices.Repeat([]int{-1}, len(a.indices))
	for dim, group := range groups {
		sourceDims[group[len(group)-1]] = dim // only the innermost steps as the source's does
	}
	if !a.keepsDims(sourceDims) {
		return false
	}
	// A vector's load or store may start out of bounds, if its mask is off there.
	inBounds := a.isTransfer() || a.op.Def.Dialect() != vector.Dialect
	var indices []*ir.Value
	for _, group := range groups {
		digits := shapes.Select(a.indices, group)
		index := digits[0]
		if len(group) > 1 {
			index = affine.NewLinearize(&a.Builder, digits, shapes.Select(shapes.OutputShape(a.view), group), inBounds)
		}
		indices = append(indices, index)
	}
	return a.redirect(indices, sourceDims)
}

// throughCollapse splits each index into the digits of its group.
func throughCollapse(a access) bool {
	source, groups := a.source(), shapes.GroupsOf(a.view)
	sourceDims := slices.Repeat([]int{-1}, len(groups))
	for dim, group := range groups {
		if len(group) == 1 {
			sourceDims[dim] = int(group[0])
		}
	}
	if !a.keepsDims(sourceDims) {
		return false
	}
	if len(groups) == 0 {
		return a.redirect(arith.ValuesOf(&a.Builder, shapes.Repeat(0, shapes.Rank(source))), nil)
	}
	var indices []*ir.Value
	for dim, group := range groups {
		digits := a.indices[dim : dim+1]
		if len(group) > 1 {
			sizes := shapes.Select(tensor.SizesOf(&a.Builder, source), group)
			digits = affine.NewDelinearize(&a.Builder, digits[0], sizes, len(group))
		}
		indices = append(indices, digits...)
	}
	return a.redirect(indices, sourceDims)
}

func subviewOfSubview(rw *rewrite.Rewriter, op *ir.Op) bool {
	second := memref.SubviewOp{Op: op}
	first, ok := ir.DefinedBy[memref.SubviewOp](second.Source())
	if !ok {
		return rw.DeclineAt(second.Source(), "its source is not a memref.subview")
	}
	b, part := &rw.Builder, second.Slice()
	whole, dropped := first.Slice(), slices.Clone(first.DroppedDims())
	whole.Offsets = inSource(b, first, part.Offsets)
	for i, dim := range keptDims(first) {
		whole.Sizes[dim] = part.Sizes[i]
		whole.Strides[dim] = product(b, whole.Strides[dim], part.Strides[i])
		dropped[dim] = second.DroppedDims()[i]
	}
	return ReplaceCast(rw, op, memref.NewSubview(b, first.Source(), whole, dropped))
}
