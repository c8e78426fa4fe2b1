// Package cf holds what the cf dialect brings beyond its definitions.
package cf

import (
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the cf dialect.
var Bundle = &passes.Bundle{
	Dialect:   cf.Dialect,
	Passes:    []*passes.Pass{toLLVMPass},
	Canonical: func() []*rewrite.Pattern { return cfPatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		lower.Part(toLLVM),
		general.Part(func() general.Support { return general.Support{Jump: cf.Br} }),
	},
}
