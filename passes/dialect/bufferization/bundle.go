// Package bufferization holds what the bufferization dialect brings beyond its definitions: the pass that runs package
// bufferize, and those that manage the buffers which it leaves.
//
// Before bufferization, empty.go saves copies. After it, results.go and outparams.go change how functions return
// buffers, placement.go chooses where they are allocated, and dealloc.go frees them.
package bufferization

import (
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/interpret"
	schedule "github.com/irscope/irscope/passes/transform"
)

// Bundle registers the bufferization dialect.
var Bundle = &passes.Bundle{
	Dialect: bufferization.Dialect,
	Passes: []*passes.Pass{
		OneShot, eliminateEmptyTensors, emptyToAlloc, dropEquivalentResults, resultsToOutParams,
		hoistBuffers, hoistBuffersFromLoops, promoteBuffersToStack,
		markManual, deallocationPipeline, insertDeallocations, simplifyDeallocations, lowerDeallocations, toMemRef,
	},
	Canonical: func() []*rewrite.Pattern { return bufferizationPatterns },
	Parts: []passes.Part{
		interpret.Part(interpretation),
		bufferize.Part(bufferModels),
		schedule.Part(steps),
	},
}
