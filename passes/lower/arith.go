package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/rewrite"
)

func arithPatterns() []*rewrite.Pattern {
	return append(twinPatterns(arith.Dialect, arith.TruncF), append(slices.Clip(DivisionExpansions),
		pattern(arith.Constant, "Use llvm.mlir.constant.", convertConstant),
		pattern(arith.Select, "Use llvm.select.", convertSelect),
		pattern(arith.Bitcast, "Use llvm.bitcast, unless both types convert to the same.", convertBitcast),
		elementwise(arith.TruncF, "Use llvm.fptrunc, or the constrained intrinsic if a rounding mode is given.",
			truncateFloat),
		indexCast(arith.IndexCast, llvm.SExt),
		indexCast(arith.IndexCastUI, llvm.ZExt),
		pattern(arith.AddUIExtended, "Use the intrinsic that adds with overflow.", convertAddExtended),
		mulExtended(arith.MulSIExtended, llvm.SExt),
		mulExtended(arith.MulUIExtended, llvm.ZExt),
	)...)
}

func convertConstant(l lowering, op *ir.Op, _ []*ir.Value) bool {
	if ir.Is[*ir.MemRefType](op.Type()) {
		return l.Decline("a constant buffer must be a memref.global")
	}
	return l.Replace(op, llvm.NewConstant(&l.Builder, l.resultType(op), op.Properties()[0]))
}

func convertSelect(l lowering, op *ir.Op, in []*ir.Value) bool {
	if in[0].Type() == ir.I1 {
		return l.Replace(op, counterpart(llvm.Select)(l, op, l.resultType(op), in))
	}
	return l.Replace(op, l.byRows(op, in, counterpart(llvm.Select)))
}

func convertBitcast(l lowering, op *ir.Op, in []*ir.Value) bool {
	if in[0].Type() == l.resultType(op) {
		return l.Replace(op, in[0])
	}
	return l.Replace(op, l.byRows(op, in, counterpart(llvm.Bitcast)))
}

func truncateFloat(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	if !op.HasAttr("roundingmode") {
		return counterpart(llvm.FPTrunc)(l, op, t, in)
	}
	mode := [...]string{"tonearest", "downward", "upward", "towardzero", "tonearestaway"}[op.IntAttr("roundingmode")]
	return l.make(llvm.ConstrainedFPTrunc, t, in, ir.Named("roundingmode", llvm.Case(llvm.Rounding, mode)))
}

func indexCast(def, extend *ir.OpDef) *rewrite.Pattern {
	return pattern(def, "Widen or narrow the integer, unless it is as wide as an index.",
		func(l lowering, op *ir.Op, in []*ir.Value) bool {
			if l.ConvertType(ir.ElemOf(op.Type())) == l.ConvertType(ir.ElemOf(op.Operand(0).Type())) {
				return l.Replace(op, in[0])
			}
			if ir.Is[*ir.MemRefType](op.Type()) {
				return l.Decline("the elements of a buffer can't change their width in place")
			}
			return l.Replace(op, l.byRows(op, in, func(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
				return l.resize(in[0], t, extend)
			}))
		})
}

func convertAddExtended(l lowering, op *ir.Op, in []*ir.Value) bool {
	return l.pairByRows(op, in, func(in []*ir.Value) (sum, overflow *ir.Value) {
		both := l.Make(llvm.UAddWithOverflow, in...)
		return l.extract(both, 0), l.extract(both, 1)
	})
}

func mulExtended(def, extend *ir.OpDef) *rewrite.Pattern {
	return pattern(def, "Multiply at twice the width, and split the product.",
		func(l lowering, op *ir.Op, in []*ir.Value) bool {
			return l.pairByRows(op, in, func(in []*ir.Value) (low, high *ir.Value) {
				t := in[0].Type()
				width := ir.Width(ir.ElemOf(t))
				wide := ir.WithElem(t, ir.Int(2*width))
				product := l.Make(llvm.Mul, l.MakeAs(extend, wide, in[0]), l.MakeAs(extend, wide, in[1]))
				low = l.MakeAs(llvm.Trunc, t, product)
				return low, l.MakeAs(llvm.Trunc, t, l.Make(llvm.LShr, product, l.number(wide, int64(width))))
			})
		})
}

func ubPatterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		pattern(ub.Poison, "Use llvm.mlir.poison.", func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			if op.Attr("value") != ub.PoisonAttr {
				return l.Decline("it is a kind of poison that LLVM does not have")
			}
			return l.Replace(op, l.MakeAs(llvm.Poison, l.resultType(op)))
		}),
		pattern(ub.Unreachable, "Use llvm.unreachable.", func(l lowering, op *ir.Op, _ []*ir.Value) bool {
			return l.ReplaceWith(op, l.Do(llvm.Unreachable))
		}),
	}
}
