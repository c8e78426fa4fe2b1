package bufferization

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels says what each op does on buffers. A to_tensor or to_buffer
// needs no rewrite: it goes once the ops on both its sides are on buffers.
func bufferModels() ir.Table[*bufferize.Model] {
	materialize := bufferize.Overwriting(bufferizeMaterialize)
	materialize.Claim = bufferize.Pinned
	materialize.Elementwise = func(_, _ *ir.Use) bool { return true }
	materialize.Inserts = materializeAsInsertion
	return ir.Table[*bufferize.Model]{
		bufferization.ToTensor:      {ReadOnly: isNotWritable},
		bufferization.ToBuffer:      {Access: toBufferAccess},
		bufferization.AllocTensor:   {Undefined: copiesNothing, BufferType: allocatedType, Rewrite: bufferizeAllocTensor},
		bufferization.DeallocTensor: {Access: bufferize.NoAccess, Rewrite: bufferizeDeallocTensor},
		bufferization.Materialize:   materialize,
	}
}

func isNotWritable(_ *bufferize.Analysis, v *ir.Value) bool {
	return !bufferization.ToTensorOp{Op: v.Op()}.Writable()
}

// toBufferAccess assumes the worst of those who get the buffer.
func toBufferAccess(_ *bufferize.Analysis, use *ir.Use) ir.EffectKind {
	return bufferize.Effects(true, !bufferization.ToBufferOp{Op: use.Op}.ReadOnly())
}

func copiesNothing(op *ir.Op) bool { return bufferization.AllocTensorOp{Op: op}.Copy() == nil }

func allocatedType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	switch alloc := (bufferization.AllocTensorOp{Op: v.Op()}); {
	case alloc.MemorySpace() != nil:
		return b.ContiguousType(v, alloc.MemorySpace())
	case alloc.Copy() != nil:
		return b.ContiguousType(v, b.BufferType(alloc.Copy()).Space)
	}
	return bufferize.NewType(b, v)
}

func bufferizeAllocTensor(b *bufferize.Rewriter, op *ir.Op) {
	if op.Unused() {
		b.Erase(op)
		return
	}
	alloc, t := bufferization.AllocTensorOp{Op: op}, b.BufferType(op.Result(0))
	switch {
	case t.Unranked:
		b.Fail(op, "can't allocate a buffer of unknown rank")
	case alloc.Copy() == nil:
		b.ReplaceByBuffers(op, b.Allocate(t, alloc.Sizes()...))
	default:
		contents := b.Buffer(alloc.Copy())
		buffer := b.Allocate(t, tensor.QueryDynamicSizes(&b.Builder, contents, t.Shape)...)
		b.Copy(contents, buffer)
		b.ReplaceByBuffers(op, buffer)
	}
}

func bufferizeDeallocTensor(b *bufferize.Rewriter, op *ir.Op) {
	dealloc := b.Do(memref.Dealloc, b.Buffers(op.Operands())...)
	b.Modify(dealloc, func() { dealloc.SetDiscardable(op.Discardable()) })
	b.ReplaceByBuffers(op)
}

func materializeAsInsertion(op *ir.Op) (bufferize.Insertion, bool) {
	return bufferize.Insertion{Source: op.Use(0), Dest: op.Use(1)}, true
}

func bufferizeMaterialize(b *bufferize.Rewriter, op *ir.Op) {
	materialize := bufferization.MaterializeOp{Op: op}
	source, dest := b.Buffer(materialize.Source()), b.Buffer(materialize.Dest())
	b.Copy(source, dest)
	if tensor.Is(materialize.Dest()) {
		b.ReplaceByBuffers(op, dest)
	} else {
		b.ReplaceByBuffers(op)
	}
}
