// Package linalg transforms structured ops: into loops, into one another, and
// into tiles and vectors. The transformations are functions that the passes
// here and the transform dialect both call.
package linalg

import (
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Passes lists the passes of the package.
var Passes = append([]*passes.Pass{
	Decompose, FromElementwise, FromTensor, ToLoops, ToAffineLoops, ToParallelLoops, ToCalls,
	GeneralizeNamed, SpecializeGeneric, FuseElementwise, FoldUnitDims, InlineScalars, Detensorize,
}, stepPasses...)

// reshapeCleanups are the canonicalization patterns of collapse_shape and expand_shape.
func reshapeCleanups() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		memrefpasses.ReshapeOfReshape, memrefpasses.CollapseOfCast, memrefpasses.ExpandOfCast, tensorpasses.ReshapeOfElements,
	}
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }
