package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// affineAliasFolds make affine loads and stores reach through the views that they are of.
var affineAliasFolds = []*rewrite.Pattern{
	affineAliasFold("affine-access-subview", memref.Subview, throughSubview),
	affineAliasFold("affine-access-expand-shape", memref.ExpandShape, throughExpansion),
	affineAliasFold("affine-access-collapse-shape", memref.CollapseShape, throughCollapse),
}

func affineAliasFold(name string, view *ir.OpDef, through func(access) bool) *rewrite.Pattern {
	apply := func(rw *rewrite.Rewriter, op *ir.Op) bool {
		place := affine.AccessOp{Op: op}
		buffer, at := place.MemRef(), place.Subscripts()
		if !buffer.IsResultOf(view) {
			return rw.DeclineAt(buffer, "the buffer is not a %s", view.Name)
		}
		if !isAffineView(buffer.Op(), affine.Scope(op)) {
			return rw.DeclineAt(buffer, "the place in the view's source is not affine")
		}
		indices := arith.ValuesOf(&rw.Builder, affine.FoldedResults(&rw.Builder, at.Map, shapes.Mix(at.Operands)...))
		if redirected := through(access{rw, op, buffer.Op(), indices, nil}); !redirected {
			return false
		}
		// The new indices have the old map in them.
		return rw.Modify(op, func() { place.SetSubscripts(affine.Identity(place.Indices()...)) })
	}
	doc := "Access the source of the " + view.Name + ", at the translated subscripts."
	return &rewrite.Pattern{Name: name, Doc: doc, RootIf: rewrite.OneOf(affine.Load, affine.Store), Apply: apply}
}

// isAffineView reports whether a view turns subscripts that are affine in a scope into others that are.
func isAffineView(view *ir.Op, scope *ir.Region) bool {
	// What multiplies or divides a subscript must be a symbol. What is only added to it may be a dimension.
	var factors, terms []*ir.Value
	switch view.Def {
	case memref.CollapseShape:
		source := memref.CollapseShapeOp{Op: view}.Source()
		return !slices.Contains(shapes.Of(source), ir.Dynamic) || affine.IsTopLevel(source)
	case memref.ExpandShape:
		factors = memref.ExpandShapeOp{Op: view}.OutputShape()
	case memref.Subview:
		subview := memref.SubviewOp{Op: view}
		factors, terms = slices.Concat(subview.Sizes(), subview.Strides()), subview.Offsets()
	}
	isNoSymbol := func(v *ir.Value) bool { return !affine.IsSymbolIn(v, scope) }
	isNotAffine := func(v *ir.Value) bool { return isNoSymbol(v) && !affine.IsDimIn(v, scope) }
	return !slices.ContainsFunc(factors, isNoSymbol) && !slices.ContainsFunc(terms, isNotAffine)
}
