package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

func isTensor(t ir.Type) bool { return ir.Is[*ir.TensorType](t) }

// hasTensors reports whether op takes or gives a tensor, or has one in its signature.
func hasTensors(op *ir.Op) bool {
	if function, ok := ir.As[ir.Callable](op); ok {
		inputs, results := function.Signature()
		if slices.ContainsFunc(inputs, isTensor) || slices.ContainsFunc(results, isTensor) {
			return true
		}
	}
	return slices.ContainsFunc(op.Operands(), tensor.Is) || len(tensorsOf(op)) > 0
}

// tensorsOf returns the tensors among the results of an op and the arguments of its blocks.
func tensorsOf(op *ir.Op) []*ir.Value {
	values := tensorsAmong(op.Results())
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			values = append(values, tensorsAmong(block.Args())...)
		}
	}
	return values
}

func tensorsAmong(values []*ir.Value) (tensors []*ir.Value) {
	for _, v := range values {
		if tensor.Is(v) {
			tensors = append(tensors, v)
		}
	}
	return tensors
}

// tensorUses returns the operands of op that are tensors.
func tensorUses(op *ir.Op) (uses []*ir.Use) {
	for i, v := range op.Operands() {
		if tensor.Is(v) {
			uses = append(uses, op.Use(i))
		}
	}
	return uses
}
