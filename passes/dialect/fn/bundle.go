// Package fn holds what the func dialect brings beyond its definitions.
package fn

import (
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the func dialect.
var Bundle = &passes.Bundle{
	Dialect:   fn.Dialect,
	Passes:    []*passes.Pass{toLLVMPass, requestCWrappers},
	Canonical: func() []*rewrite.Pattern { return funcPatterns },
	Parts: []passes.Part{
		bufferize.Part(bufferModels),
		lower.Part(toLLVM),
	},
}
