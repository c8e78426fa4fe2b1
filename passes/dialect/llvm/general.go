package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/passes/general"
)

func generalSupport() general.Support { return general.Support{PassesPlainly: passesPlainly} }

// passesPlainly keeps the inliner from calls that do more than name their arguments. The callee may be of
// any dialect, since func.func takes LLVM's attributes too.
func passesPlainly(call, callee *ir.Op) bool {
	if function, ok := ir.As[llvm.FuncOp](callee); ok {
		if function.HasAttr(ir.ArgAttrs) || function.FunctionType().Variadic {
			return false
		}
	}
	for i := range callee.Region(0).Args() {
		getsCopy := llvm.ParameterOf(call, callee, i).Get(llvm.ByVal) != nil
		if getsCopy {
			return false
		}
	}
	return true
}
