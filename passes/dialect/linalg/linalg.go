// Package linalg transforms structured ops: into loops, into one another, and
// into tiles and vectors. The transformations are functions that the passes
// here and the transform dialect both call.
package linalg

import (
	"slices"

	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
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

// castToShape returns a tensor with a type of another shape, through a cast if it has not that already.
func castToShape(b *ir.Builder, v *ir.Value, shape []int64) *ir.Value {
	return tensor.CastTo(b, tensor.WithShape(v, shape), v)
}

// indexesByPlainLoops reports whether each index of each operand is a loop of its own.
func indexesByPlainLoops(s linalg.Structured) bool {
	return !slices.ContainsFunc(s.Maps(), func(m *expr.Map) bool { return !m.IsProjectedPermutation() })
}

// succeeded turns the error of a transformation into the answer of a pattern.
func succeeded(rw *rewrite.Rewriter, err error) bool {
	if err != nil {
		return rw.Decline("%v", err)
	}
	return true
}
