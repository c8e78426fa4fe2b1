package scf

import (
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the scf dialect.
var Bundle = &passes.Bundle{
	Dialect:   scf.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return scfPatterns },
}
