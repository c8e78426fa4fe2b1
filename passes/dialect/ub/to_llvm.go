package ub

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

var toLLVMPass = toLLVM.Pass("convert-ub-to-llvm", passes.AnyOp, lower.IndexWidth)

var toLLVM = &lower.Conversion{Dialect: ub.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		lower.Pattern(ub.Poison, "Use llvm.mlir.poison.", poisonToLLVM),
		lower.Pattern(ub.Unreachable, "Use llvm.unreachable.", unreachableToLLVM),
	}
})}

func poisonToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	if ir.ConstantOf(op.Result(0)) != ub.PoisonAttr {
		return l.Decline("it is a kind of poison that LLVM does not have")
	}
	return l.Replace(op, l.MakeAs(llvm.Poison, l.ResultType(op)))
}

func unreachableToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	return l.ReplaceWith(op, l.Do(llvm.Unreachable))
}
