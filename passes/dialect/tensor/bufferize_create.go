package tensor

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/bufferize"
)

// The ops that make a tensor fill a new buffer. Some get there through other ops on tensors, which are bufferized in turn:
//
//	%t = tensor.splat %x      becomes      %new = bufferization.alloc_tensor()
//	                                       %t = linalg.map outs(%new) () { linalg.yield %x }

func bufferizeEmpty(b *bufferize.Rewriter, op *ir.Op) {
	if op.Unused() {
		b.Erase(op)
		return
	}
	b.ReplaceByBuffers(op, bufferization.NewAllocTensor(&b.Builder, op.Type(), op.Operands(), nil))
}

func bufferizeFromElements(b *bufferize.Rewriter, op *ir.Op) {
	buffer, shape := b.AllocateResult(op.Result(0)), shapes.Of(op.Result(0))
	var constants []*ir.Value // 0, 1, 2 and so on, as far as they have been needed
	for i, element := range (tensor.FromElementsOp{Op: op}).Elements() {
		var indices []*ir.Value
		for _, index := range shapes.Delinearize(int64(i), shape) {
			if index == int64(len(constants)) {
				constants = append(constants, arith.Index(&b.Builder, index))
			}
			indices = append(indices, constants[index])
		}
		memref.NewStore(&b.Builder, element, buffer, indices...)
	}
	b.ReplaceByBuffers(op, buffer)
}

func bufferizeSplat(b *bufferize.Rewriter, op *ir.Op) {
	element := func([]*ir.Value) []*ir.Value { return []*ir.Value{tensor.SplatOp{Op: op}.Value()} }
	b.ReplaceByBuffers(op, linalg.NewMap(&b.Builder, nil, b.TensorLike(op.Result(0)), element).Result(0))
}

func bufferizeGenerate(b *bufferize.Rewriter, op *ir.Op) { b.ReplaceByBuffers(op, fillFromBody(b, op)) }

// fillFromBody returns a new tensor like the result of op, whose body gives the element at some indices.
func fillFromBody(b *bufferize.Rewriter, op *ir.Op) *ir.Value {
	element := func([]*ir.Value) []*ir.Value {
		indices := make([]*ir.Value, len(op.Body().Args()))
		for dim := range indices {
			indices[dim] = linalg.NewIndex(&b.Builder, dim)
		}
		return b.CloneBody(op.Body(), indices, nil)
	}
	return linalg.NewMap(&b.Builder, nil, b.TensorLike(op.Result(0)), element).Result(0)
}

// bufferizePad fills the whole result as a tensor.generate would, and then inserts the source.
func bufferizePad(b *bufferize.Rewriter, op *ir.Op) {
	pad := tensor.PadOp{Op: op}
	interior := shapes.Contiguous(pad.Low(), tensor.SizesOf(&b.Builder, pad.Source()))
	filled := fillFromBody(b, op)
	b.ReplaceByBuffers(op, tensor.NewInsertSlice(&b.Builder, pad.Source(), filled, interior))
}

// bufferizeConcat copies each input to where the one before it ends.
func bufferizeConcat(b *bufferize.Rewriter, op *ir.Op) {
	buffer, axis := b.AllocateResult(op.Result(0)), tensor.ConcatOp{Op: op}.Axis()
	slice := shapes.Leading(tensor.SizesOf(&b.Builder, buffer))
	sum := expr.Symbol(0).Add(expr.Symbol(1))
	for i, input := range b.Buffers(op.Operands()) {
		if i > 0 {
			slice.Offsets[axis] = affine.Compute(&b.Builder, sum, slice.Offsets[axis], slice.Sizes[axis])
		}
		slice.Sizes[axis] = tensor.SizeOf(&b.Builder, input, axis)
		b.Copy(input, memref.NewSubview(&b.Builder, buffer, slice, nil))
	}
	b.ReplaceByBuffers(op, buffer)
}
