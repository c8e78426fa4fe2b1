package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
)

var bufferizationPatterns = slices.Concat([]*rewrite.Pattern{
	{
		Name: "size-across-border", RootIf: ir.Implements[ir.SizeQuery], Apply: sizeAcrossBorder,
		Doc: "Ask the source of a to_tensor or to_buffer for a size.",
	},
	{
		Name: "load-of-tensor", Root: memref.Load, Apply: loadOfTensor,
		Doc: "Read an element from the tensor whose buffer is never written.",
	},
	{
		Name: "buffer-of-cast", Root: bufferization.ToBuffer, Apply: bufferOfCast,
		Doc: "Cast the buffer, in place of the tensor.",
	},
	{
		Name: "buffer-of-tensor", Root: bufferization.ToBuffer, Apply: bufferOfTensor,
		Doc: "Use the buffer that a tensor came from, cast or copied to the type that is asked for.",
	},
	cloneThenFree,
}, deallocPatterns)

func sizeAcrossBorder(rw *rewrite.Rewriter, op *ir.Op) bool {
	shaped, dim := op.Operand(0), op.Operand(1) // as in memref.dim and tensor.dim alike
	if border, ok := ir.DefinedBy[bufferization.ToTensorOp](shaped); ok {
		return rw.Replace(op, rw.Make(memref.Dim, border.Buffer(), dim))
	}
	if border, ok := ir.DefinedBy[bufferization.ToBufferOp](shaped); ok {
		return rw.Replace(op, rw.Make(tensor.Dim, border.Tensor(), dim))
	}
	return rw.DeclineAt(shaped, "the operand is not from a to_tensor or to_buffer")
}

func loadOfTensor(rw *rewrite.Rewriter, op *ir.Op) bool {
	load := memref.LoadOp{Op: op}
	border, ok := ir.DefinedBy[bufferization.ToBufferOp](load.Memref())
	if !ok {
		return rw.DeclineAt(load.Memref(), "the buffer is not from a to_buffer")
	}
	mayChange := func(user *ir.Op) bool { return !user.Is(memref.Load) && !user.Is(memref.Dim) }
	if !border.ReadOnly() && slices.ContainsFunc(load.Memref().Users(), mayChange) {
		return rw.DeclineAt(load.Memref(), "the buffer may be written")
	}
	return rw.Replace(op, tensor.NewExtract(&rw.Builder, border.Tensor(), load.Indices()...))
}

func bufferOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	border, t := bufferization.ToBufferOp{Op: op}, memref.TypeOf(op.Result(0))
	cast, ok := ir.DefinedBy[tensor.CastOp](border.Tensor())
	if !ok || !shapes.IsRanked(cast.Source().Type()) {
		return rw.DeclineAt(border.Tensor(), "the tensor is not a cast of a ranked one")
	}
	uncastType := ir.MemRef(shapes.Of(cast.Source()), t.Elem, t.Layout, t.Space)
	buffer := rw.Remake(op, []*ir.Value{cast.Source()}, []ir.Type{uncastType}).Result(0)
	return memrefpasses.ReplaceCast(rw, op, buffer)
}

func bufferOfTensor(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, t := bufferization.ToBufferOp{Op: op}.Tensor(), memref.TypeOf(op.Result(0))
	border, ok := ir.DefinedBy[bufferization.ToTensorOp](source)
	if !ok {
		return rw.DeclineAt(source, "the tensor is not from a to_tensor")
	}
	if border.IsOutdatedFor(op.Result(0)) {
		return rw.DeclineAt(border.Buffer(), "the buffer is freed or overwritten while the tensor's contents are still needed")
	}
	buffer := bufferization.Convert(&rw.Builder, border.Buffer(), t, func(sizes []*ir.Value) *ir.Value {
		fresh := memref.NewAlloc(&rw.Builder, memref.Alloc, t, sizes...)
		rw.Do(memref.Copy, border.Buffer(), fresh)
		return fresh
	})
	if buffer == nil {
		return rw.Decline("neither a cast nor a copy gives that type")
	}
	return rw.Replace(op, buffer)
}
