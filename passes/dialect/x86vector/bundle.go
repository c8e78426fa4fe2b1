// Package x86vector holds what the x86vector dialect brings beyond its definitions.
package x86vector

import (
	"github.com/irscope/irscope/ir/dialect/x86vector"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the x86vector dialect.
var Bundle = &passes.Bundle{
	Dialect:  x86vector.Dialect,
	FinalFor: []string{passes.LLVM},
}
