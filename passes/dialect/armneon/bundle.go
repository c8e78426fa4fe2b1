// Package armneon holds what the arm_neon dialect brings beyond its definitions.
package armneon

import (
	"github.com/irscope/irscope/ir/dialect/armneon"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the arm_neon dialect.
var Bundle = &passes.Bundle{
	Dialect:  armneon.Dialect,
	FinalFor: []string{passes.LLVM},
}
