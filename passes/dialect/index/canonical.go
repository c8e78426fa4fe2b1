package index

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

var indexPatterns = []*rewrite.Pattern{
	{
		Name:   "index-merge-constants",
		Doc:    "Combine the constants of two like ops in a row.",
		RootIf: func(def *ir.OpDef) bool { return def.Dialect() == index.Dialect && def.Traits&ir.Commutative != 0 },
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			x, inner := arith.Operands(op.Operand(0), op.Def)
			if x == nil || ir.ConstantOf(inner) == nil || ir.ConstantOf(op.Operand(1)) == nil {
				return rw.Decline("this is not the same op twice, with a constant each time")
			}
			return rw.Atomically(func() bool {
				merged := rw.Folded(rw.Make(op.Def, inner, op.Operand(1)))
				if ir.ConstantOf(merged) == nil {
					return rw.Decline("the constants combine differently at 32 and at 64 bits")
				}
				return rw.Replace(op, rw.Make(op.Def, x, merged))
			})
		},
	},
	{
		Name: "index-compare-difference", Root: index.Cmp,
		Doc: "x - y equals zero exactly when x equals y.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			zero := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return ir.IsConstantInt(v, 0) })
			if zero < 0 || !op.Operand(1-zero).IsResultOf(index.Sub) {
				return rw.Decline("this does not compare a difference with zero")
			}
			if (index.CmpOp{Op: op}).Predicate() > scalar.NE {
				return rw.Decline("the difference may wrap, so its sign does not order its operands")
			}
			return rw.ReplaceWith(op, rw.Remake(op, op.Operand(1-zero).Op().Operands(), []ir.Type{ir.I1}))
		},
	},
}
