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
		return through(access{rw, op, buffer.Op(), indices, nil}) &&
			rw.Modify(op, func() { place.SetSubscripts(affine.Identity(op.Inputs("indices")...)) })
	}
	doc := "Access the source of the " + view.Name + ", at the translated subscripts."
	return &rewrite.Pattern{Name: name, Doc: doc, RootIf: rewrite.OneOf(affine.Load, affine.Store), Apply: apply}
}

// isAffineView reports whether a view turns subscripts that are affine in a scope into others that are.
func isAffineView(view *ir.Op, scope *ir.Region) bool {
	if source := view.Operand(0); view.Def == memref.CollapseShape {
		return !slices.Contains(shapes.Of(source), ir.Dynamic) || affine.IsTopLevel(source)
	}
	for i, operand := range view.Operands()[1:] {
		isOffset := view.Def == memref.Subview && i < len(view.Inputs("offsets"))
		if !affine.IsSymbolIn(operand, scope) && (!isOffset || !affine.IsDimIn(operand, scope)) {
			return false
		}
	}
	return true
}
