package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// A nest over a box becomes one loop over the number of its points. Each old variable is a digit of the new one, in
// the mixed radix of the loops' sizes:
//
//	for %i = 0 to %m {                  for %k = 0 to %m * %n {
//	  for %j = 0 to %n { f(%i, %j) }  =>  f(%k floordiv %n, %k mod %n)
//	}                                   }
//
// The points keep their order. The divisions stand in the loop, which makes no trip unless every size is positive.

// Coalesce merges a perfect nest of loops that count from 0 by 1 into its outermost one.
func Coalesce(rw *rewrite.Rewriter, nest []affine.ForOp) error {
	if err := checkCoalescing(nest); err != nil {
		return err
	}
	b, outer, innermost := &rw.Builder, nest[0], nest[len(nest)-1]
	rw.At = ir.Before(outer.Op)
	sizes, total := multiplySizes(b, nest)
	rw.Modify(outer.Op, func() { outer.SetUpper(affine.Identity(total).Canonical()) })

	rw.At = ir.AtStart(outer.Body())
	oldUsers := outer.Induction().Users()
	rest := outer.Induction()
	for depth := len(nest) - 1; depth > 0; depth-- {
		digit := applyToSymbol(b, (*expr.Expr).Mod, rest, sizes[depth])
		rest = applyToSymbol(b, (*expr.Expr).FloorDiv, rest, sizes[depth])
		rw.ReplaceUses(nest[depth].Induction(), digit)
	}
	rw.ReplaceUsesIf(outer.Induction(), rest, func(use *ir.Use) bool { return slices.Contains(oldUsers, use.Op) })
	moveBody(rw, innermost.Body(), outer.End())
	rw.Erase(nest[1].Op)
	return nil
}

func checkCoalescing(nest []affine.ForOp) error {
	for _, loop := range nest {
		if !isNormal(loop) || CarriesValues(loop) {
			return errors.New("its loops must count from 0 by 1, and carry no values")
		}
		if BoundsUse(loop, nest[0].Op) || len(loop.Upper().Canonical().Dims()) > 0 {
			return errors.New("the bounds of its loops must be symbols")
		}
	}
	return checkInnerBounds(nest)
}

// multiplySizes inserts the size of each loop of a nest, and their product.
func multiplySizes(b *ir.Builder, nest []affine.ForOp) (sizes []*ir.Value, total *ir.Value) {
	known := dependence.At(nest[0].Op)
	mayBeNegative := false
	for _, loop := range nest {
		size := boundValue(b, loop.Upper())
		if !known.ProvesAtLeast(loop.Upper(), 0) {
			if mayBeNegative { // two negative sizes would have a positive product
				size = affine.Over(nil, []*ir.Value{size}, expr.Symbol(0), expr.Const(0)).Emit(b, affine.Max)
			}
			mayBeNegative = true
		}
		sizes = append(sizes, size)
		if total == nil {
			total = size
		} else {
			total = applyToSymbol(b, (*expr.Expr).Mul, total, size)
		}
	}
	return sizes, total
}

// applyToSymbol inserts an operation on a dimension and a symbol.
func applyToSymbol(b *ir.Builder, operation func(x, y *expr.Expr) *expr.Expr, dim, symbol *ir.Value) *ir.Value {
	return affine.NewApply(b, expr.NewMap(1, 1, operation(expr.Dim(0), expr.Symbol(0))), dim, symbol)
}
