// Package bufferize turns tensors into buffers, and then manages those buffers.
//
// One-shot bufferization has three stages. The analysis (analysis.go) decides
// for each use of a tensor whether it may work in place, on the tensor's own
// buffer: it may unless a write would then spoil a value that is still to be
// read (conflicts.go). Each other use gets a copy (copies.go). Then each op is
// rewritten on its own (rewrite.go). All three know ops only by their [model].
package bufferize

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// Passes lists the passes of the package.
var Passes = []*passes.Pass{
	OneShot, EliminateEmptyTensors, EmptyToAlloc, DropEquivalentResults, ResultsToOutParams,
	Hoist, HoistFromLoops, PromoteToStack,
	MarkManual, DeallocationPipeline, InsertDeallocations, SimplifyDeallocations, LowerDeallocations, ToMemRef,
}

// A Layout says what layout a buffer gets when nothing implies one.
type Layout uint8

// The layouts.
const (
	// InferredLayout is dynamic for arguments, and as exact as possible for results.
	InferredLayout Layout = iota
	IdentityLayout
	DynamicLayout
)

// Layouts names each [Layout].
var Layouts = []string{"infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"}

// Options configure [Bufferize]. They are those of [OneShot].
type Options struct {
	Functions, UnknownOps, AllocsFromLoops bool
	CopyBeforeWrite, AnalysisOnly, TopDown bool
	IgnoreParallelism, EncodingIsSpace     bool
	Dialects, Unanalyzed                   []string
	BoundaryLayout, UnknownLayout          Layout
	Alignment                              int64
	// Copy, if set, inserts what copies one buffer to another.
	Copy func(b *ir.Builder, from, to *ir.Value)
}
