package bufferize

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
)

// This file has what models get, make and copy buffers with.

// Buffer returns the buffer of a tensor, and any other value itself.
func (b *Rewriter) Buffer(v *ir.Value) (buffer *ir.Value) {
	if !tensor.Is(v) {
		return v
	}
	if border, ok := ir.DefinedBy[bufferization.ToTensorOp](v); ok {
		return border.Buffer()
	}
	t := b.BufferType(v)
	b.Within(ir.AfterValue(v), func() { buffer = b.MakeAs(bufferization.ToBuffer, t, v) })
	return buffer
}

// Buffers returns the [Rewriter.Buffer] of each value.
func (b *Rewriter) Buffers(values []*ir.Value) []*ir.Value {
	buffers := make([]*ir.Value, len(values))
	for i, v := range values {
		buffers[i] = b.Buffer(v)
	}
	return buffers
}

// BufferAs is like [Rewriter.Buffer], but gives a t: by a cast if that can't fail, and else by a copy.
func (b *Rewriter) BufferAs(v *ir.Value, t ir.Type) *ir.Value {
	if !tensor.Is(v) {
		return v
	}
	buffer := b.Buffer(v)
	if converted := b.convert(buffer, t.(*ir.MemRefType)); converted != nil {
		return converted
	}
	b.Fail(control.Owner(v), "gives a buffer of type %v where %v is needed", buffer.Type(), t)
	return buffer
}

func (b *Rewriter) convert(buffer *ir.Value, to *ir.MemRefType) *ir.Value {
	return bufferization.Convert(&b.Builder, buffer, to, func(sizes []*ir.Value) *ir.Value {
		fresh := b.Allocate(to, sizes...)
		b.Copy(buffer, fresh)
		return fresh
	})
}

// AsTensor returns a tensor of type t that has the given buffer, for users that are not yet rewritten.
func (b *Rewriter) AsTensor(buffer *ir.Value, t ir.Type) *ir.Value {
	return b.MakeAs(bufferization.ToTensor, t, buffer)
}

// Allocate inserts a new buffer, given a size for each ? of its type. Deallocation will free it.
func (b *Rewriter) Allocate(t *ir.MemRefType, sizes ...*ir.Value) *ir.Value {
	state := ir.State{Groups: [][]*ir.Value{sizes, nil}, Types: []ir.Type{t}, Attrs: []ir.NamedAttr{b.alignment()}}
	return b.Create(memref.Alloc, state).Result(0)
}

// AllocateResult inserts a new buffer for a result of the op that is being rewritten. If
// its sizes are not static, the op must be a [shapes.Reifier]; any other uses [Rewriter.Allocate].
func (b *Rewriter) AllocateResult(result *ir.Value) *ir.Value {
	t := b.BufferType(result)
	if !t.IsStatic() && !ir.Implements[shapes.Reifier](result.Op().Def) {
		b.Fail(result.Op(), "needs a new buffer for a %v, but does not tell its sizes", result.Type())
	}
	return b.Allocate(t, b.dynamicSizes(result)...)
}

func (b *Rewriter) alignment() (attr ir.NamedAttr) {
	if b.options.Alignment != 0 {
		attr = ir.Named("alignment", ir.NewInt(ir.I64, b.options.Alignment))
	}
	return attr
}

// Copy inserts what copies the elements of one buffer to another.
func (b *Rewriter) Copy(from, to *ir.Value) {
	if b.options.Copy != nil {
		b.options.Copy(&b.Builder, from, to)
	} else {
		b.Do(memref.Copy, from, to)
	}
}

// CopyOfTensor inserts a tensor that will get a new, contiguous buffer with the elements of v.
func (b *Rewriter) CopyOfTensor(v *ir.Value) *ir.Value {
	return bufferization.NewAllocTensor(&b.Builder, v.Type(), nil, v)
}

// TensorLike inserts a tensor that will get a new buffer with the sizes and memory space of v, and undefined elements.
func (b *Rewriter) TensorLike(v *ir.Value) *ir.Value {
	fresh := bufferization.NewAllocTensor(&b.Builder, v.Type(), b.dynamicSizes(v), nil)
	b.SetAttr(fresh.Op(), "memory_space", b.BufferType(v).Space)
	return fresh
}

// dynamicSizes returns a size for each ? of a tensor, without using the tensor itself where that can be done.
func (b *Rewriter) dynamicSizes(v *ir.Value) (sizes []*ir.Value) {
	reifier, ok := ir.DefinedBy[shapes.Reifier](v)
	if !ok || tensor.TypeOf(v).IsStatic() {
		return tensor.QueryDynamicSizes(&b.Builder, v, shapes.Of(v))
	}
	for dim, size := range reifier.ReifySizes(&b.Builder, v.Index()) {
		if shapes.Of(v)[dim] == ir.Dynamic {
			sizes = append(sizes, arith.ValueOf(&b.Builder, size))
		}
	}
	return sizes
}
