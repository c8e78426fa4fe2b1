// Package math holds what the math dialect brings beyond its definitions.
package math

import (
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
	"github.com/irscope/irscope/passes/lower"
)

// Bundle registers the math dialect.
var Bundle = &passes.Bundle{
	Dialect: math.Dialect,
	Passes:  allPasses,
	Parts: []passes.Part{
		interpret.Part(interpretation),
		lower.Part(toLLVM),
	},
}
