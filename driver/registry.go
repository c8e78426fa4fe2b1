// Package driver holds the whole jobs that the command line and the server
// share: reading, compiling, running, checking and reducing a program.
package driver

import (
	"io/fs"

	"github.com/irscope/irscope"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/canonicalize"
	"github.com/irscope/irscope/passes/dialect/affine"
	"github.com/irscope/irscope/passes/dialect/arith"
	"github.com/irscope/irscope/passes/dialect/armneon"
	"github.com/irscope/irscope/passes/dialect/bufferization"
	"github.com/irscope/irscope/passes/dialect/builtin"
	"github.com/irscope/irscope/passes/dialect/cf"
	"github.com/irscope/irscope/passes/dialect/complex"
	"github.com/irscope/irscope/passes/dialect/fn"
	"github.com/irscope/irscope/passes/dialect/index"
	"github.com/irscope/irscope/passes/dialect/linalg"
	"github.com/irscope/irscope/passes/dialect/llvm"
	"github.com/irscope/irscope/passes/dialect/math"
	"github.com/irscope/irscope/passes/dialect/memref"
	"github.com/irscope/irscope/passes/dialect/pdl"
	"github.com/irscope/irscope/passes/dialect/scf"
	"github.com/irscope/irscope/passes/dialect/tensor"
	"github.com/irscope/irscope/passes/dialect/test"
	"github.com/irscope/irscope/passes/dialect/transform"
	"github.com/irscope/irscope/passes/dialect/ub"
	"github.com/irscope/irscope/passes/dialect/vector"
	"github.com/irscope/irscope/passes/dialect/x86vector"
	"github.com/irscope/irscope/passes/general"
	"github.com/irscope/irscope/passes/lower"
	"github.com/irscope/irscope/passes/optimize"
	"github.com/irscope/irscope/passes/patterns"
)

// Standard returns a new registry of all of irscope's dialects and passes.
func Standard() *passes.Registry {
	r := &passes.Registry{Examples: []fs.FS{irscope.Examples}}
	return r.Add(
		canonicalize.Bundle,
		patterns.Bundle,
		general.Bundle,
		optimize.Bundle,
		lower.Bundle,

		// Where two dialects have canonical patterns for one op, those of the earlier are tried first.
		builtin.Bundle,
		ub.Bundle,
		arith.Bundle,
		math.Bundle,
		cf.Bundle,
		complex.Bundle,
		index.Bundle,
		affine.Bundle,
		fn.Bundle,
		vector.Bundle,
		scf.Bundle,
		memref.Bundle,
		tensor.Bundle,
		linalg.Bundle,
		bufferization.Bundle,
		llvm.Bundle,
		x86vector.Bundle,
		armneon.Bundle,
		pdl.Bundle,
		transform.Bundle,
		test.Bundle,
	)
}
