package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// DivisionExpansions turn the divisions that round up or down into those that round toward zero.
var DivisionExpansions = []*rewrite.Pattern{
	{
		Name: "expand-ceildivui", Root: arith.CeilDivUI, Apply: expandCeilDivUI,
		Doc: "Use (n - 1) / m + 1, unless n is 0.",
	},
	{
		Name: "expand-ceildivsi", Root: arith.CeilDivSI, Apply: adjustQuotient(scalar.EQ, 1),
		Doc: "Add 1 to an inexact quotient if the signs agree.",
	},
	{
		Name: "expand-floordivsi", Root: arith.FloorDivSI, Apply: adjustQuotient(scalar.NE, -1),
		Doc: "Take 1 from an inexact quotient if the signs differ.",
	},
}

func expandCeilDivUI(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, n, m := &rw.Builder, op.Operand(0), op.Operand(1)
	zero, one := arith.Number(b, op.Type(), 0), arith.Number(b, op.Type(), 1)
	quotient := b.Make(arith.AddI, b.Make(arith.DivUI, b.Make(arith.SubI, n, one), m), one)
	return rw.Replace(op, b.Make(arith.Select, arith.Compare(b, scalar.EQ, n, zero), zero, quotient))
}

// adjustQuotient adds step to an inexact quotient if a predicate holds between the operands' signs.
func adjustQuotient(signs scalar.IntPredicate, step int64) func(*rewrite.Rewriter, *ir.Op) bool {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		b, n, m := &rw.Builder, op.Operand(0), op.Operand(1)
		zero, quotient := arith.Number(b, op.Type(), 0), b.Make(arith.DivSI, n, m)
		inexact := arith.Compare(b, scalar.NE, n, b.Make(arith.MulI, quotient, m))
		applies := arith.Compare(b, signs, arith.Compare(b, scalar.SLT, n, zero), arith.Compare(b, scalar.SLT, m, zero))
		adjusted := b.Make(arith.AddI, quotient, arith.Number(b, op.Type(), step))
		return rw.Replace(op, b.Make(arith.Select, b.Make(arith.AndI, inexact, applies), adjusted, quotient))
	}
}
