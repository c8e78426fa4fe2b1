// Package complex holds what the complex dialect brings beyond its definitions.
package complex

import (
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the complex dialect.
var Bundle = &passes.Bundle{
	Dialect:   complex.Dialect,
	Passes:    []*passes.Pass{toStandardPass, toLibmPass, toLLVMPass},
	Canonical: func() []*rewrite.Pattern { return complexPatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		lower.Part(toLLVM),
	},
}
