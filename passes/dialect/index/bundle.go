// Package index holds what the index dialect brings beyond its definitions.
package index

import (
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the index dialect.
var Bundle = &passes.Bundle{
	Dialect:   index.Dialect,
	Passes:    []*passes.Pass{toLLVMPass},
	Canonical: func() []*rewrite.Pattern { return indexPatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		lower.Part(toLLVM),
		passes.Supply(rangeRules),
	},
}
