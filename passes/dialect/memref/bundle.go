package memref

import (
	"slices"

	"github.com/irscope/irscope/passes/lower"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the memref dialect.
var Bundle = &passes.Bundle{
	Dialect:    memref.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Passes:     Passes,
	Canonical:  func() []*rewrite.Pattern { return slices.Concat(shapePatterns, memrefPatterns) },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		lower.Part(toLLVM),
		passes.Supply(func() ir.Table[ranges.Rule] { return ir.Table[ranges.Rule]{memref.Dim: ranges.Dimension} }),
	},
}
