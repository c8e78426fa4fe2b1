package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
)

// Neither a clone nor its source may be written afterwards. So where one of them is about to be freed, the other can be it:
//
//	%c = bufferization.clone %m
//	memref.dealloc %m                 becomes      return %m
//	return %c
var cloneThenFree = &rewrite.Pattern{
	Name: "clone-then-free",
	Doc:  "Use a buffer in place of its clone, if one of the two is about to be freed.",
	Root: bufferization.Clone,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		source, clone := bufferization.CloneOp{Op: op}.Source(), op.Result(0)
		if source.Type() != clone.Type() && !memref.CanCast(memref.TypeOf(source), memref.TypeOf(clone)) {
			return rw.Decline("the clone has a type that the source can't be cast to")
		}
		root := alias.Root(source)
		dealloc, isDealloc := ir.As[memref.DeallocOp](nextThatMayFree(op))
		if !isDealloc || dealloc.Memref() != root && dealloc.Memref() != clone {
			return rw.Decline("the next op of the block that may free a buffer is not a dealloc of the source or the clone")
		}
		isRival := func(user *ir.Op) bool {
			other, ok := ir.As[memref.DeallocOp](user)
			return ok && other != dealloc && (other.Block() == op.Block() || other.Memref() == dealloc.Memref())
		}
		if slices.ContainsFunc(root.Users(), isRival) || slices.ContainsFunc(clone.Users(), isRival) {
			return rw.Decline("both buffers are freed in this block, or one of them in several places")
		}
		rw.Erase(dealloc.Op)
		return memrefpasses.ReplaceCast(rw, op, source)
	},
}

// nextThatMayFree returns the first op after one in its block that may free any buffer, or else the block's last.
func nextThatMayFree(op *ir.Op) *ir.Op {
	doesNotFree := func(_ *ir.Op, effect ir.Effect) bool { return effect.Kind&ir.Free == 0 }
	for op.Next() != nil {
		op = op.Next()
		if !ir.AllEffects(op, doesNotFree) {
			break
		}
	}
	return op
}

var lowerClone = &rewrite.Pattern{
	Name: "lower-clone",
	Doc:  "Allocate a buffer, and copy into it.",
	Root: bufferization.Clone,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		source, t := bufferization.CloneOp{Op: op}.Source(), memref.TypeOf(op.Result(0))
		var buffer *ir.Value
		switch {
		case t.Unranked:
			buffer = allocateUnranked(&rw.Builder, t, source)
		case memref.CanCast(contiguous(t), t):
			buffer = allocateAs(&rw.Builder, t, tensor.QueryDynamicSizes(&rw.Builder, source, t.Shape)...)
		default:
			return rw.Decline("a new buffer can't have the layout of %v", t)
		}
		rw.Do(memref.Copy, source, buffer)
		return rw.Replace(op, buffer)
	},
}

func contiguous(t *ir.MemRefType) *ir.MemRefType { return ir.MemRef(t.Shape, t.Elem, nil, t.Space) }

// allocateAs allocates a contiguous buffer, and casts it to t.
func allocateAs(b *ir.Builder, t *ir.MemRefType, sizes ...*ir.Value) *ir.Value {
	return memref.CastTo(b, t, memref.NewAlloc(b, memref.Alloc, contiguous(t), sizes...))
}

// allocateUnranked allocates as many elements as like has, and gives them its shape.
func allocateUnranked(b *ir.Builder, t *ir.MemRefType, like *ir.Value) *ir.Value {
	zero, one, rank := arith.Index(b, 0), arith.Index(b, 1), b.Make(memref.Rank, like)
	anyLength := []int64{ir.Dynamic}
	shape := memref.NewAlloc(b, memref.Alloca, ir.MemRef(anyLength, ir.Index, nil, nil), rank)
	count := scf.NewFor(b, zero, rank, one, []*ir.Value{one}, func(dim *ir.Value, product []*ir.Value) []*ir.Value {
		size := b.Make(memref.Dim, like, dim)
		memref.NewStore(b, size, shape, dim)
		return []*ir.Value{b.Make(arith.MulI, product[0], size)}
	}).Result(0)
	elements := memref.NewAlloc(b, memref.Alloc, ir.MemRef(anyLength, t.Elem, nil, t.Space), count)
	return b.MakeAs(memref.Reshape, t, elements, shape)
}
