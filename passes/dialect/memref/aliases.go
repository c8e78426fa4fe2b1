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
		a := access{rw, op, buffer.Op(), place.Indices(), nil}
		if _, root := vector.Masking(op); root != op {
			rw.At = ir.Before(root)
		}
		if transfer, ok := place.(vector.TransferOp); ok {
			if transfer.MayOverrun() {
				return rw.Decline("it may be out of bounds, and the view's bounds are not its source's")
			}
			a.along = transfer.Map().DropZeroResults().DimPositions()
		} else if plain, ok := place.(vector.AccessOp); ok {
			if !vector.HasUnitStride(a.view.Operand(0).Type()) {
				return rw.Decline("the elements along the source's last dimension are not adjacent")
			}
			if rank := shapes.Rank(plain.Vector()); rank > 1 && !ir.Is[*ir.VectorType](ir.ElemOf(buffer.Type())) {
				a.along = shapes.Iota(max(len(a.indices)-rank, 0), len(a.indices))
			}
		}
		return through(a)
	}}
}

func (a access) isTransfer() bool { return ir.Implements[vector.TransferOp](a.op.Def) }

// keepsDims reports whether the access can run along the source's dimensions that stand for
// those of the view, where -1 is none. Only a transfer can skip some. If it can't, it declines.
func (a access) keepsDims(sourceDims []int) bool {
	last := shapes.Rank(a.view.Operand(0)) - len(a.along)
	for i, dim := range a.along {
		if sourceDims[dim] < 0 || !a.isTransfer() && sourceDims[dim] != last+i {
			return a.Decline("it runs along dimension %d of the view, which it could not in the source", dim)
		}
	}
	return true
}

// redirect makes the access use the view's source.
func (a access) redirect(indices []*ir.Value, sourceDims []int) bool {
	input := a.op.Def.InputIndex("indices")
	return a.Modify(a.op, func() {
		a.op.SetInputs(a.op.Def.Inputs[input-1].Name, a.view.Operand(0))
		a.op.SetInputs("indices", indices...)
		if a.isTransfer() {
			m := vector.AsTransfer(a.op).Map()
			a.op.SetAttr(vector.PermutationMap, ir.NewMap(m.Transform(len(indices), 0, func(e *expr.Expr) *expr.Expr {
				if e.IsConst() {
					return e
				}
				return expr.Dim(sourceDims[e.Position()])
			})))
		}
	})
}

// inSource returns where indices of a subview are in its source.
func inSource(b *ir.Builder, view memref.SubviewOp, indices []ir.Mixed) []ir.Mixed {
	slice := view.Slice()
	position := slices.Clone(slice.Offsets)
	for i, dim := range keptDims(view) {
		position[dim] = affine.Compute(b, expr.Symbol(0).Add(expr.Symbol(1).Mul(expr.Symbol(2))), position[dim],
			indices[i], slice.Strides[dim])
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
	return a.keepsDims(sourceDims) &&
		a.redirect(arith.ValuesOf(&a.Builder, inSource(&a.Builder, view, shapes.Mix(a.indices))), sourceDims)
}

func throughExpansion(a access) bool {
	groups, sourceDims := shapes.GroupsOf(a.view), slices.Repeat([]int{-1}, len(a.indices))
	for dim, group := range groups {
		sourceDims[group[len(group)-1]] = dim
	}
	if !a.keepsDims(sourceDims) {
		return false
	}
	// A vector's load or store may start out of bounds, if its mask is off there.
	inBounds := a.isTransfer() || a.op.Def.Dialect() != vector.Dialect
	var indices []*ir.Value
	for _, group := range groups {
		digits := shapes.Select(a.indices, group)
		if len(group) > 1 {
			digits[0] = affine.NewLinearize(&a.Builder, digits, shapes.Select(shapes.OutputShape(a.view), group),
				inBounds)
		}
		indices = append(indices, digits[0])
	}
	return a.redirect(indices, sourceDims)
}

func throughCollapse(a access) bool {
	source, groups := a.view.Operand(0), shapes.GroupsOf(a.view)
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
			digits = affine.NewDelinearize(&a.Builder, digits[0],
				shapes.Select(tensor.SizesOf(&a.Builder, source), group), len(group))
		}
		indices = append(indices, digits...)
	}
	return a.redirect(indices, sourceDims)
}

func subviewOfSubview(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, ok := ir.DefinedBy[memref.SubviewOp](op.Operand(0))
	if !ok {
		return rw.DeclineAt(op.Operand(0), "its source is not a memref.subview")
	}
	inner, whole, dropped := shapes.SliceOf(op), outer.Slice(), slices.Clone(outer.DroppedDims())
	whole.Offsets = inSource(&rw.Builder, outer, inner.Offsets)
	for i, dim := range keptDims(outer) {
		whole.Sizes[dim], whole.Strides[dim] = inner.Sizes[i], product(&rw.Builder, whole.Strides[dim], inner.Strides[i])
		dropped[dim] = memref.SubviewOp{Op: op}.DroppedDims()[i]
	}
	return rw.Replace(op, memref.CastTo(&rw.Builder, op.Type(),
		memref.NewSubview(&rw.Builder, outer.ViewSource(), whole, dropped)))
}
