package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

func indexPatterns() []*rewrite.Pattern {
	return append(twinPatterns(index.Dialect),
		elementwise(index.CeilDivS, "Add 1 to an inexact quotient if the signs agree.", roundedQuotient("eq", 1)),
		elementwise(index.CeilDivU, "Use (n - 1) / m + 1, unless n is 0.", ceilDivU),
		elementwise(index.FloorDivS, "Take 1 from an inexact quotient if the signs differ.", roundedQuotient("ne", -1)),
		indexCast(index.CastS, llvm.SExt),
		indexCast(index.CastU, llvm.ZExt),
		pattern(index.Cmp, "Use llvm.icmp.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
			return l.Replace(op, l.compare(index.Predicate.Keywords(op.IntAttr("pred")), in[0], in[1]))
		}),
		pattern(index.SizeOf, "Use the width that indices are given.", func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			return l.Replace(op, l.number(l.indexType, int64(ir.Width(l.indexType))))
		}),
		pattern(index.Constant, "Use llvm.mlir.constant.", func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			return l.Replace(op, l.number(l.indexType, op.IntAttr("value")))
		}),
		pattern(index.BoolConstant, "Use llvm.mlir.constant.", convertConstant),
	)
}

func ceilDivU(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	n, m, zero, one := in[0], in[1], l.number(t, 0), l.number(t, 1)
	quotient := l.Make(llvm.Add, l.Make(llvm.UDiv, l.Make(llvm.Sub, n, one), m), one)
	return l.Make(llvm.Select, l.compare("eq", n, zero), zero, quotient)
}

// roundedQuotient adds step to an inexact quotient if a predicate holds between the operands' signs.
// Moving the dividend before dividing would be shorter, but overflows at the ends of the range.
func roundedQuotient(signs string, step int64) formula {
	return func(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		n, m, zero := in[0], in[1], l.number(t, 0)
		quotient := l.Make(llvm.SDiv, n, m)
		inexact := l.compare("ne", n, l.Make(llvm.Mul, quotient, m))
		applies := l.compare(signs, l.compare("slt", n, zero), l.compare("slt", m, zero))
		return l.Make(llvm.Select, l.Make(llvm.And, inexact, applies), l.Make(llvm.Add, quotient, l.number(t, step)), quotient)
	}
}
