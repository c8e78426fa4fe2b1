package affine

import (
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/interpret"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the affine dialect.
var Bundle = &passes.Bundle{
	Dialect:   affine.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return affinePatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		passes.Supply(rangeRules),
		passes.Supply(reserveSymbols),
		general.Part(generalSupport),
		schedule.Part(steps),
	},
}
