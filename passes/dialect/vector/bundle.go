package vector

import (
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the vector dialect.
var Bundle = &passes.Bundle{
	Dialect:   vector.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return VectorPatterns() },
	Parts: []passes.Part{
		passes.Supply(rangeRules),
	},
}
