package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the linalg dialect.
var Bundle = &passes.Bundle{
	Dialect:   linalg.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return slices.Concat(linalgPatterns, FillPatterns) },
}
