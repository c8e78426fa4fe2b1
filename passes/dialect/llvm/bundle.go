// Package llvm holds what the llvm dialect brings beyond its definitions.
package llvm

import (
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/interpret"
)

// Bundle registers the llvm dialect.
var Bundle = &passes.Bundle{
	Dialect:  llvm.Dialect,
	FinalFor: []string{passes.LLVM},
	Parts: []passes.Part{
		interpret.Part(interpretation),
		general.Part(generalSupport),
	},
}
