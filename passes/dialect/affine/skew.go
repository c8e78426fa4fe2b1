package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Skewing slants the rows of a nest. The trips and their order stay, and only their numbers change:
//
//	for %i { for %j = 0 to 8 { f(%i, %j) } }     =>     for %i { for %j = 2 * %i to 2 * %i + 8 { f(%i, %j - 2 * %i) } }
//
// What it changes is the distances of dependences: by a factor of 2, (1, -1) becomes (1, 1). Once none goes back in the
// inner loop, the two may be swapped, tiled or jammed.

// Skew shifts a loop's range by a multiple of the induction variable of one around it. Its trips do the same as before.
func Skew(rw *rewrite.Rewriter, loop, outer affine.ForOp, factor int64) {
	shift := affine.Identity(outer.Induction()).With(expr.Dim(0).Times(factor))
	lower := affine.Combine(loop.Lower(), shift, (*expr.Expr).Add).Simplified()
	upper := affine.Combine(loop.Upper(), shift, (*expr.Expr).Add).Simplified()
	setBounds(rw, loop, lower, upper)
	rw.At = ir.AtStart(loop.Body())
	redefine(rw, loop.Induction(), affine.Identity(loop.Induction()).Minus(shift))
}
