package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/tiling"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the linalg dialect.
var Bundle = &passes.Bundle{
	Dialect:    linalg.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Passes:     Passes,
	Canonical:  func() []*rewrite.Pattern { return slices.Concat(linalgPatterns, FillPatterns) },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		schedule.Part(steps),
		tiling.Part(tileables),
	},
}
