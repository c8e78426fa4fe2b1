// Package index holds what the index dialect brings beyond its definitions.
package index

import (
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the index dialect.
var Bundle = &passes.Bundle{
	Dialect:   index.Dialect,
	Canonical: func() []*rewrite.Pattern { return indexPatterns },
	Parts: []passes.Part{
		passes.Supply(rangeRules),
	},
}
