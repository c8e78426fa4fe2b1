package importer

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// An aggregate is a list of leaves, so these ops make no instruction: they only take or replace a run of the list.

func (f *function) extractValue() {
	op := llvm.ExtractValueOp{Op: f.op}
	container := op.Container()
	first, count := f.leafRange(container.Type(), op.Position())
	f.bind(f.op.Result(0), f.parts(container)[first:first+count])
}

func (f *function) insertValue() {
	op := llvm.InsertValueOp{Op: f.op}
	container, member := op.Container(), op.Value()
	first, _ := f.leafRange(container.Type(), op.Position())
	// A container that nothing else uses is updated in place, so that filling one takes linear time.
	if isLastInsertion(container) {
		f.bind(f.op.Result(0), f.parts(container))
	} else {
		f.yield(f.parts(container)...)
	}
	copy(f.parts(f.op.Result(0))[first:], f.parts(member))
}

func isLastInsertion(v *ir.Value) bool { return v.IsResultOf(llvm.InsertValue) && v.SoleUse() != nil }
