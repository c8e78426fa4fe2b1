package scf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the scf dialect.
var Bundle = &passes.Bundle{
	Dialect:    scf.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Passes:     Passes,
	Canonical:  func() []*rewrite.Pattern { return scfPatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		schedule.Part(steps),
	},
}
