package index

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	arithpasses "github.com/irscope/irscope/passes/dialect/arith"
	"github.com/irscope/irscope/passes/lower"
)

var toLLVMPass = toLLVM.Pass("convert-index-to-llvm", passes.AnyOp, lower.IndexWidth)

var toLLVM = &lower.Conversion{Dialect: index.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return append(lower.Twins(index.Dialect),
		arithpasses.CeilDivSigned.ToLLVM(index.CeilDivS),
		arithpasses.CeilDivUnsigned.ToLLVM(index.CeilDivU),
		arithpasses.FloorDivSigned.ToLLVM(index.FloorDivS),
		arithpasses.IndexCastToLLVM(index.CastS, llvm.SExt),
		arithpasses.IndexCastToLLVM(index.CastU, llvm.ZExt),
		lower.Pattern(index.Cmp, "Use llvm.icmp.", cmpToLLVM),
		lower.Pattern(index.SizeOf, "Use the width that indices are given.", sizeOfToLLVM),
		lower.Pattern(index.Constant, "Use llvm.mlir.constant.", constantToLLVM),
		lower.Pattern(index.BoolConstant, "Use llvm.mlir.constant.", lower.Constant),
	)
})}

func cmpToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	cmp := index.CmpOp{Op: op}
	return l.Replace(op, l.Compare(index.Predicate.Keywords(cmp.Pred()), l.Converted(cmp.Lhs()), l.Converted(cmp.Rhs())))
}

func sizeOfToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	return l.Replace(op, l.Number(l.IndexType(), int64(ir.Width(l.IndexType()))))
}

func constantToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	value := ir.ConstantOf(op.Result(0)).(*ir.IntAttr)
	return l.Replace(op, l.Number(l.IndexType(), value.Int64()))
}
