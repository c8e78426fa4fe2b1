package memref

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the memref dialect.
var Bundle = &passes.Bundle{
	Dialect:   memref.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return slices.Concat(shapePatterns, memrefPatterns) },
}
