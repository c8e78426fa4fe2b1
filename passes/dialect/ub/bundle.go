// Package ub holds what the ub dialect brings beyond its definitions.
package ub

import (
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the ub dialect.
var Bundle = &passes.Bundle{
	Dialect: ub.Dialect,
	Passes:  []*passes.Pass{toLLVMPass},
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		lower.Part(toLLVM),
		general.Part(func() general.Support { return general.Support{Poison: ub.Poison} }),
	},
}
