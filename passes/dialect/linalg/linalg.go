// Package linalg transforms structured ops: into loops, into one another, and
// into tiles and vectors. The transformations are functions that the passes
// here and the transform dialect both call.
package linalg

import (
	"slices"

	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Passes lists the passes of the package.
var Passes = append([]*passes.Pass{
	Decompose, FromElementwise, FromTensor, ToLoops, ToAffineLoops, ToParallelLoops, ToCalls,
	GeneralizeNamed, SpecializeGeneric, FuseElementwise, FoldUnitDims, InlineScalars, Detensorize, FoldSubsets,
}, stepPasses...)

// canonical returns the canonicalization patterns that have the given names.
func canonical(names ...string) []*rewrite.Pattern {
	return slices.DeleteFunc(slices.Concat(affinepasses.Bundle.Canonical(), scfpasses.Bundle.Canonical(), memrefpasses.Bundle.Canonical(),
		tensorpasses.Bundle.Canonical(), linalgPatterns, FillPatterns), func(p *rewrite.Pattern) bool {
		return !slices.Contains(names, p.Name)
	})
}

// reshapeCleanups are the canonicalization patterns of collapse_shape and expand_shape.
func reshapeCleanups() []*rewrite.Pattern {
	return canonical("reshape-of-reshape", "collapse-of-cast", "expand-of-cast", "reshape-of-elements")
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }
