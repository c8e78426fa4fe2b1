package arith

import (
	"slices"

	"github.com/irscope/irscope/passes/lower"

	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
)

// Bundle registers the arith dialect.
var Bundle = &passes.Bundle{
	Dialect:   arith.Dialect,
	Passes:    allPasses,
	Canonical: func() []*rewrite.Pattern { return slices.Concat(arithPatterns, arithCastPatterns, arithSelectPatterns) },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		lower.Part(toLLVM),
		passes.Supply(RangeRules),
	},
}
