package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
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

// ResolveSize answers a query for a size from the operands of the op that made the value.
var ResolveSize = &rewrite.Pattern{
	Name:   "size-from-operands",
	Doc:    "Compute a size of a result from the operands of its op.",
	RootIf: ir.Implements[ir.SizeQuery],
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		source := op.Operand(0)
		dim, known := shapes.DimensionOf(op)
		reifier, ok := ir.DefinedBy[shapes.Reifier](source)
		if !ok || !known {
			return rw.DeclineAt(source, "the dimension is not constant, or the op can't tell its result's sizes")
		}
		return rw.Replace(op, arith.ValueOf(&rw.Builder, reifier.ReifySizes(&rw.Builder, source.Index())[dim]))
	},
}
