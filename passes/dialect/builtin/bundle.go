// Package builtin holds what the builtin dialect brings beyond its definitions.
package builtin

import (
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

// Bundle registers the builtin dialect.
var Bundle = &passes.Bundle{
	Dialect: builtin.Dialect,
	Parts: []passes.Part{
		interpret.Part(interpretation),
	},
}
