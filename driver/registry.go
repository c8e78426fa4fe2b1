// Package driver holds the whole jobs that the command line and the server
// share: reading, compiling, running, checking and reducing a program.
package driver

import (
	"io/fs"
	"slices"

	"github.com/irscope/irscope"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/armneon"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/pdl"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/test"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/dialect/x86vector"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/affine"
	arithpasses "github.com/irscope/irscope/passes/arith"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/canonicalize"
	"github.com/irscope/irscope/passes/drivertest"
	"github.com/irscope/irscope/passes/general"
	linalgpasses "github.com/irscope/irscope/passes/linalg"
	"github.com/irscope/irscope/passes/lower"
	memrefpasses "github.com/irscope/irscope/passes/memref"
	"github.com/irscope/irscope/passes/optimize"
	"github.com/irscope/irscope/passes/patterns"
	scfpasses "github.com/irscope/irscope/passes/scf"
	transformpasses "github.com/irscope/irscope/passes/transform"
	vectorpasses "github.com/irscope/irscope/passes/vector"
)

// Standard returns a new registry of all of irscope's dialects and passes.
func Standard() *passes.Registry {
	r := &passes.Registry{
		Examples: []fs.FS{irscope.Examples},
		Dialects: ir.Registry{
			affine.Dialect,
			arith.Dialect,
			bufferization.Dialect,
			builtin.Dialect,
			cf.Dialect,
			complex.Dialect,
			fn.Dialect,
			index.Dialect,
			linalg.Dialect,
			math.Dialect,
			memref.Dialect,
			pdl.Dialect,
			scf.Dialect,
			tensor.Dialect,
			test.Dialect,
			transform.Dialect,
			ub.Dialect,
			vector.Dialect,
		},
		Passes: slices.Concat(
			[]*passes.Pass{canonicalize.Pass, patterns.Apply},
			general.Passes,
			drivertest.Passes,
			transformpasses.Passes,
			bufferize.Passes,
			linalgpasses.Passes,
			affinepasses.Passes,
			vectorpasses.Passes,
			memrefpasses.Passes,
			scfpasses.Passes,
			arithpasses.Passes,
			lower.Passes,
			optimize.Passes,
		),
	}
	for _, dialect := range []*ir.Dialect{llvm.Dialect, armneon.Dialect, x86vector.Dialect} {
		r.Add(&passes.Bundle{Dialect: dialect, FinalFor: []string{passes.LLVM}})
	}
	return r
}
