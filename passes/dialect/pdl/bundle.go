// Package pdl holds what the pdl dialect brings beyond its definitions.
package pdl

import (
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the pdl dialect.
var Bundle = &passes.Bundle{
	Dialect: pdl.Dialect,
}
