// Package fn holds what the func dialect brings beyond its definitions.
package fn

import (
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the func dialect.
var Bundle = &passes.Bundle{
	Dialect:   fn.Dialect,
	Canonical: func() []*rewrite.Pattern { return funcPatterns },
}
