package test

import (
	"github.com/irscope/irscope/ir/dialect/test"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the test dialect.
var Bundle = &passes.Bundle{
	Dialect: test.Dialect,
	Passes:  Passes,
}
