// Package complex holds what the complex dialect brings beyond its definitions.
package complex

import (
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the complex dialect.
var Bundle = &passes.Bundle{
	Dialect:   complex.Dialect,
	Canonical: func() []*rewrite.Pattern { return complexPatterns },
}
