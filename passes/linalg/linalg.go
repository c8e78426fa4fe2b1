// Package linalg transforms structured ops: into loops, into one another, and
// into tiles and vectors. The transformations are functions that the passes
// here and the transform dialect both call.
package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/canonicalize"
)

// Passes lists the passes of the package.
var Passes = append([]*passes.Pass{
	Decompose, FromElementwise, FromTensor, ToLoops, ToAffineLoops, ToParallelLoops, ToCalls,
	GeneralizeNamed, SpecializeGeneric, FuseElementwise, FoldUnitDims, InlineScalars, Detensorize, FoldSubsets,
}, stepPasses...)

// canonical returns the canonicalization patterns that have the given names.
func canonical(names ...string) []*rewrite.Pattern {
	return slices.DeleteFunc(slices.Clone(canonicalize.Patterns.All()), func(p *rewrite.Pattern) bool {
		return !slices.Contains(names, p.Name)
	})
}

// reshapeCleanups are the canonicalization patterns of collapse_shape and expand_shape.
func reshapeCleanups() []*rewrite.Pattern {
	return canonical("reshape-of-reshape", "collapse-of-cast", "expand-of-cast", "reshape-of-elements")
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }
