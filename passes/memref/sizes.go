package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
)

var sharedOutputSize = &rewrite.Pattern{
	Name: "size-of-shared-output", Doc: "Within an scf.forall, a shared output is as large as it started.",
	Root: tensor.Dim,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		source := op.Operand(0)
		loop, ok := ir.As[scf.ForallOp](source.Block().Parent())
		if !ok || source.Op() != nil {
			return rw.DeclineAt(source, "the tensor is not a shared output of an scf.forall")
		}
		return rw.Modify(op, func() { op.SetOperand(0, loop.Outputs()[source.Index()-loop.Rank()]) })
	},
}
