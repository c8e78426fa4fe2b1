package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
)

func indexPatterns() []*rewrite.Pattern {
	return append(oneToOne([][2]*ir.OpDef{
		{index.Add, llvm.Add}, {index.Sub, llvm.Sub}, {index.Mul, llvm.Mul},
		{index.DivS, llvm.SDiv}, {index.DivU, llvm.UDiv}, {index.RemS, llvm.SRem}, {index.RemU, llvm.URem},
		{index.MaxS, llvm.SMax}, {index.MaxU, llvm.UMax}, {index.MinS, llvm.SMin}, {index.MinU, llvm.UMin},
		{index.Shl, llvm.Shl}, {index.ShrS, llvm.AShr}, {index.ShrU, llvm.LShr},
		{index.And, llvm.And}, {index.Or, llvm.Or}, {index.XOr, llvm.Xor},
	}...),
		elementwise(index.CeilDivS, "Move the dividend toward zero if the signs agree, divide, and add 1.", ceilDivS),
		elementwise(index.CeilDivU, "Use (n - 1) / m + 1, unless n is 0.", ceilDivU),
		elementwise(index.FloorDivS, "Move the dividend toward zero if the signs differ, divide, and take 1 away.",
			floorDivS),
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

func ceilDivS(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	n, m, zero, one := in[0], in[1], l.number(t, 0), l.number(t, 1)
	positive := l.compare("sgt", m, zero)
	nudged := l.Make(llvm.Add, n, l.Make(llvm.Select, positive, l.number(t, -1), one))
	above := l.Make(llvm.Add, l.Make(llvm.SDiv, nudged, m), one)
	below := l.Make(llvm.Sub, zero, l.Make(llvm.SDiv, l.Make(llvm.Sub, zero, n), m))
	agree := l.compare("eq", l.compare("sgt", n, zero), positive)
	return l.Make(llvm.Select, l.Make(llvm.And, agree, l.compare("ne", n, zero)), above, below)
}

func floorDivS(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	n, m, zero, minusOne := in[0], in[1], l.number(t, 0), l.number(t, -1)
	negative := l.compare("slt", m, zero)
	nudged := l.Make(llvm.Sub, l.Make(llvm.Select, negative, l.number(t, 1), minusOne), n)
	below := l.Make(llvm.Sub, minusOne, l.Make(llvm.SDiv, nudged, m))
	above := l.Make(llvm.SDiv, n, m)
	differ := l.compare("ne", l.compare("slt", n, zero), negative)
	return l.Make(llvm.Select, l.Make(llvm.And, differ, l.compare("ne", n, zero)), below, above)
}
