package fn

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels lets functions take and return buffers. An indirect call has no model: its callee is not known.
func bufferModels() ir.Table[*bufferize.Model] {
	return ir.Table[*bufferize.Model]{
		fn.Func:   bufferize.Function(),
		fn.Return: bufferize.Return(),
		fn.Call:   bufferize.Call(),
	}
}
