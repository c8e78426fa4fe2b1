package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the vector dialect.
var Bundle = &passes.Bundle{
	Dialect:    vector.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Passes:     Passes,
	Canonical:  func() []*rewrite.Pattern { return VectorPatterns() },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		lower.Part(toLLVM),
		passes.Supply(rangeRules),
		schedule.Part(steps),
	},
}
