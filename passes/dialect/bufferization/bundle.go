// Package bufferization holds what the bufferization dialect brings beyond its definitions.
package bufferization

import (
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle registers the bufferization dialect.
var Bundle = &passes.Bundle{
	Dialect:   bufferization.Dialect,
	Canonical: func() []*rewrite.Pattern { return bufferizationPatterns },
}
