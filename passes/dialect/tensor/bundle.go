// Package tensor holds what the tensor dialect brings beyond its definitions.
package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/tiling"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the tensor dialect.
var Bundle = &passes.Bundle{
	Dialect:    tensor.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Canonical:  func() []*rewrite.Pattern { return slices.Concat(tensorPatterns, padPatterns) },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		passes.Supply(func() ir.Table[ranges.Rule] { return ir.Table[ranges.Rule]{tensor.Dim: ranges.Dimension} }),
		tiling.Part(tileables),
	},
}
