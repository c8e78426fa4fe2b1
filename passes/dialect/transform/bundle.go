// Package transform holds what the transform dialect brings beyond its definitions.
package transform

import (
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the transform dialect.
var Bundle = &passes.Bundle{
	Dialect: transform.Dialect,
}
