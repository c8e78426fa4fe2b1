package cf

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels lets each branch pass buffers in place of tensors.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		cf.Br:     bufferize.Branch(),
		cf.CondBr: bufferize.Branch(),
		cf.Switch: bufferize.Branch(),
	}
}
