// Package transform holds what the transform dialect brings beyond its definitions.
package transform

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the transform dialect.
var Bundle = &passes.Bundle{
	Dialect:    transform.Dialect,
	Extensions: []*ir.Dialect{schedule.PatternGroups(patternGroups)},
	Passes:     []*passes.Pass{Interpreter, EraseSchedule},
	Parts: []passes.Part{
		schedule.Part(steps),
	},
}
