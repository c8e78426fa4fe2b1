package bufferize

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// addBorderModels adds the models of the bufferization dialect.
func addBorderModels(t *ir.Table[*model]) {
	t.Set(bufferization.ToTensor,
		&model{readOnly: func(_ *analysis, v *ir.Value) bool { return !v.Op().HasAttr("writable") }})
	t.Set(bufferization.ToBuffer, &model{
		access: func(_ *analysis, use *ir.Use) ir.EffectKind { return effects(true, !use.Op.HasAttr("read_only")) },
	})
	t.Set(bufferization.AllocTensor, &model{
		undefined:  func(op *ir.Op) bool { return op.Input("copy") == nil },
		bufferType: allocatedType,
		rewrite:    rewriteAllocTensor,
	})
	t.Set(bufferization.DeallocTensor, &model{access: always(0), rewrite: func(b *bufferizer, op *ir.Op) []*ir.Value {
		dealloc := b.Do(memref.Dealloc, b.buffer(op.Operand(0)))
		b.Modify(dealloc, func() { dealloc.SetDiscardable(op.Discardable()) })
		return nil
	}})
	t.Set(bufferization.Materialize, &model{
		access:      updates(func(*ir.Use) bool { return true }),
		aliases:     tiedResult,
		pinned:      true,
		elementwise: func(_, _ *ir.Use) bool { return true },
		rewrite: func(b *bufferizer, op *ir.Op) []*ir.Value {
			buffers := b.buffers(op.Operands())
			b.copy(buffers[0], buffers[1])
			return buffers[1 : 1+op.NumResults()]
		},
	})
}

func allocatedType(b *bufferizer, v *ir.Value) *ir.MemRefType {
	switch op := v.Op(); {
	case op.HasAttr("memory_space"):
		return b.plainType(v, op.Attr("memory_space"))
	case op.Input("copy") != nil:
		return b.plainType(v, b.bufferType(op.Input("copy")).Space)
	}
	return newType(b, v)
}

func rewriteAllocTensor(b *bufferizer, op *ir.Op) []*ir.Value {
	if op.Unused() {
		b.Erase(op)
		return kept
	}
	t := b.bufferType(op.Result(0))
	if t.Unranked {
		b.fail(op, "can't allocate a buffer of unknown rank")
		return nil
	}
	if op.Input("copy") == nil {
		return one(b.allocate(t, op.Inputs("sizes")))
	}
	contents := b.buffer(op.Input("copy"))
	buffer := b.allocate(t, tensor.QueryDynamicSizes(&b.Builder, contents, t.Shape))
	b.copy(contents, buffer)
	return one(buffer)
}
