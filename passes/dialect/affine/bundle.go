package affine

import (
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the affine dialect.
var Bundle = &passes.Bundle{
	Dialect:   affine.Dialect,
	Passes:    Passes,
	Canonical: func() []*rewrite.Pattern { return affinePatterns },
}
