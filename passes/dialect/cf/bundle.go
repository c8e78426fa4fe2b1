// Package cf holds what the cf dialect brings beyond its definitions.
package cf

import (
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
)

// Bundle registers the cf dialect.
var Bundle = &passes.Bundle{
	Dialect:   cf.Dialect,
	Canonical: func() []*rewrite.Pattern { return cfPatterns },
	Parts: []passes.Part{
		general.Part(func() general.Support { return general.Support{Jump: cf.Br} }),
	},
}
