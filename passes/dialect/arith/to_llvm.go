package arith

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

var toLLVMPass = toLLVM.Pass("convert-arith-to-llvm", passes.AnyOp, lower.IndexWidth)

var toLLVM = &lower.Conversion{Dialect: arith.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return slices.Concat(lower.Twins(arith.Dialect, arith.TruncF), divisionExpansions, []*rewrite.Pattern{
		lower.Pattern(arith.Constant, "Use llvm.mlir.constant.", lower.Constant),
		lower.Pattern(arith.Select, "Use llvm.select.", selectToLLVM),
		lower.Pattern(arith.Bitcast, "Use llvm.bitcast, unless both types convert to the same.", bitcastToLLVM),
		lower.Elementwise(arith.TruncF, "Use llvm.fptrunc, or the constrained intrinsic if a rounding mode is given.", truncFToLLVM),
		IndexCastToLLVM(arith.IndexCast, llvm.SExt),
		IndexCastToLLVM(arith.IndexCastUI, llvm.ZExt),
		lower.Pattern(arith.AddUIExtended, "Use the intrinsic that adds with overflow.", addExtendedToLLVM),
		mulExtendedToLLVM(arith.MulSIExtended, llvm.SExt),
		mulExtendedToLLVM(arith.MulUIExtended, llvm.ZExt),
	})
})}

func selectToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	choose := lower.Counterpart(llvm.Select)
	choosesWhole := arith.SelectOp{Op: op}.Condition().Type() == ir.I1
	if choosesWhole {
		return l.Replace(op, choose(l, op, l.ResultType(op), in))
	}
	return l.Replace(op, l.ByRows(op, in, choose))
}

func bitcastToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if in[0].Type() == l.ResultType(op) {
		return l.Replace(op, in[0])
	}
	return l.Replace(op, l.ByRows(op, in, lower.Counterpart(llvm.Bitcast)))
}

// llvmRoundingModes are LLVM's keywords for the cases of [arith.RoundingMode].
var llvmRoundingModes = [...]string{"tonearest", "downward", "upward", "towardzero", "tonearestaway"}

func truncFToLLVM(l lower.Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	mode, isGiven := arith.RoundingOf(op)
	if !isGiven {
		return lower.Counterpart(llvm.FPTrunc)(l, op, t, in)
	}
	return llvm.NewConstrainedFPTrunc(&l.Builder, t, in[0], llvmRoundingModes[mode])
}

// IndexCastToLLVM returns the pattern for a cast to or from index, which widens with the op extend.
func IndexCastToLLVM(def, extend *ir.OpDef) *rewrite.Pattern {
	resize := func(l lower.Rewriter, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
		return l.Resize(in[0], t, extend)
	}
	return lower.Pattern(def, "Widen or narrow the integer, unless it is as wide as an index.",
		func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
			from, to := ir.ElemOf(op.Operand(0).Type()), ir.ElemOf(op.Type())
			if l.ConvertType(from) == l.ConvertType(to) {
				return l.Replace(op, in[0])
			}
			if ir.Is[*ir.MemRefType](op.Type()) {
				return l.Decline("the elements of a buffer can't change their width in place")
			}
			return l.Replace(op, l.ByRows(op, in, resize))
		})
}

func addExtendedToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	return replacePairByRows(l, op, in, func(x, y *ir.Value) (sum, overflow *ir.Value) {
		both := l.Make(llvm.UAddWithOverflow, x, y)
		return l.ExtractValue(both, 0), l.ExtractValue(both, 1)
	})
}

func mulExtendedToLLVM(def, extend *ir.OpDef) *rewrite.Pattern {
	const doc = "Multiply at twice the width, and split the product."
	return lower.Pattern(def, doc, func(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
		return replacePairByRows(l, op, in, func(x, y *ir.Value) (low, high *ir.Value) {
			t := x.Type()
			width := ir.Width(ir.ElemOf(t))
			wide := ir.WithElem(t, ir.Int(2*width))
			product := l.Make(llvm.Mul, l.MakeAs(extend, wide, x), l.MakeAs(extend, wide, y))
			low = l.MakeAs(llvm.Trunc, t, product)
			shifted := l.Make(llvm.LShr, product, l.Number(wide, int64(width)))
			return low, l.MakeAs(llvm.Trunc, t, shifted)
		})
	})
}

// replacePairByRows replaces a binary op of two results by a formula for both, which is applied once to each row.
func replacePairByRows(l lower.Rewriter, op *ir.Op, in []*ir.Value, compute func(x, y *ir.Value) (first, second *ir.Value)) bool {
	var waiting []*ir.Value // the rows of the second result
	computeRow := func(_ lower.Rewriter, _ *ir.Op, _ ir.Type, rows []*ir.Value) *ir.Value {
		first, second := compute(rows[0], rows[1])
		waiting = append(waiting, second)
		return first
	}
	takeRow := func(lower.Rewriter, *ir.Op, ir.Type, []*ir.Value) *ir.Value {
		row := waiting[0]
		waiting = waiting[1:]
		return row
	}
	first := l.ByRows(op, in, computeRow)
	second := l.RowsAs(l.ConvertType(op.Result(1).Type()), op, nil, takeRow)
	return l.Replace(op, first, second)
}

// TwinOf returns the op of the llvm dialect that computes what an op of arith or math does, given the same operands.
func TwinOf(def *ir.OpDef) *ir.OpDef {
	if def == arith.Select { // not among the twins, since it passes on values of any type
		return llvm.Select
	}
	return llvm.TwinOf(def)
}
