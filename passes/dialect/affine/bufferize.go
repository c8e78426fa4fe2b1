package affine

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels lets loops and conditionals carry buffers in place of tensors.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		affine.For:      bufferize.Loop(),
		affine.If:       bufferize.Structured(bufferize.Once),
		affine.Yield:    bufferize.Yield(),
		affine.Parallel: {StaysOnTensors: true, Runs: bufferize.InParallel.Always()},
	}
}
