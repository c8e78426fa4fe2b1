package importer

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

func (f *function) extractValue() {
	container := f.op.Operand(0)
	first, count := f.leafRange(container.Type(), llvm.Position(f.op))
	f.bind(f.op.Result(0), f.parts(container)[first:first+count])
}

func (f *function) insertValue() {
	container, member := f.op.Operand(0), f.op.Operand(1)
	first, _ := f.leafRange(container.Type(), llvm.Position(f.op))
	// A container that nothing else uses is updated in place, so that filling one takes linear time.
	if isLastInsertion(container) {
		f.bind(f.op.Result(0), f.parts(container))
	} else {
		f.yield(f.parts(container)...)
	}
	copy(f.parts(f.op.Result(0))[first:], f.parts(member))
}

func isLastInsertion(v *ir.Value) bool { return v.IsResultOf(llvm.InsertValue) && v.SoleUse() != nil }
