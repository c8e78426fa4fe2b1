package memref

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes/lower"
)

// The ops that make a buffer, on the heap, on the stack or in a global, get some memory and describe it in row-major order.

func declineLayout(l lower.Rewriter) bool {
	return l.Decline("only a buffer with the default layout can be allocated; --normalize-memrefs may give it that")
}

// describeRowMajor inserts the sizes and strides of a new buffer, and its number of elements.
func describeRowMajor(l lower.Rewriter, t *ir.MemRefType, dynamicSizes []*ir.Value) (d lower.Descriptor, count *ir.Value) {
	d.Sizes, d.Strides = make([]*ir.Value, t.Rank()), make([]*ir.Value, t.Rank())
	for dim, size := range t.Shape {
		if size == ir.Dynamic {
			d.Sizes[dim], dynamicSizes = dynamicSizes[0], dynamicSizes[1:]
		} else {
			d.Sizes[dim] = l.Index(size)
		}
	}
	count = l.Index(1)
	staticCount := int64(1)
	for dim, size := range slices.Backward(t.Shape) {
		d.Strides[dim] = count
		switch {
		case staticCount == 1:
			count, staticCount = d.Sizes[dim], size
		case staticCount == ir.Dynamic || size == ir.Dynamic:
			count, staticCount = l.Make(llvm.Mul, count, d.Sizes[dim]), ir.Dynamic
		default:
			staticCount *= size
			count = l.Index(staticCount)
		}
	}
	return d, count
}

// bufferBytes inserts the number of bytes in count elements of a buffer.
func bufferBytes(l lower.Rewriter, t *ir.MemRefType, count *ir.Value) *ir.Value {
	end := llvm.Advance(&l.Builder, l.MakeAs(llvm.Zero, llvm.Ptr), l.StoredType(t.Elem), count, 0)
	return l.MakeAs(llvm.PtrToInt, l.IndexType(), end)
}

// replaceByNewBuffer replaces an op by the descriptor that has the sizes and strides of d.
func replaceByNewBuffer(l lower.Rewriter, op *ir.Op, d lower.Descriptor, allocated, aligned *ir.Value) bool {
	packed := l.Pack(l.ResultType(op), lower.Descriptor{Allocated: allocated, Aligned: aligned, Offset: l.Index(0)})
	for dim, size := range d.Sizes {
		packed = l.InsertValue(packed, size, lower.SizesField, int64(dim))
	}
	for dim, stride := range d.Strides {
		packed = l.InsertValue(packed, stride, lower.StridesField, int64(dim))
	}
	return l.Replace(op, packed)
}

func roundUpTo(l lower.Rewriter, n, multiple *ir.Value) *ir.Value {
	bumped := l.Make(llvm.Add, n, l.Make(llvm.Sub, multiple, l.Index(1)))
	return l.Make(llvm.Sub, bumped, l.Make(llvm.URem, bumped, multiple))
}

// callHeap calls malloc, aligned_alloc or free, or its generic stand-in if the options ask for that.
func callHeap(l lower.Rewriter, name, generic string, result ir.Type, args ...*ir.Value) *ir.Value {
	if l.Bool(useGenericFunctions) {
		name = lower.HookPrefix + generic
	}
	return l.CallLibrary(name, result, args...)
}

// inAddressSpace casts a pointer to another type, unless it has that.
func inAddressSpace(l lower.Rewriter, t ir.Type, pointer *ir.Value) *ir.Value {
	if pointer.Type() == t {
		return pointer
	}
	return l.MakeAs(llvm.AddrSpaceCast, t, pointer)
}

func allocToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	t, stated := memref.TypeOf(op.Result(0)), memref.AllocOp{Op: op}.Alignment()
	if t.Layout != nil {
		return declineLayout(l)
	}
	d, count := describeRowMajor(l, t, in)
	bytes := bufferBytes(l, t, count)
	if l.Bool(useAlignedAlloc) {
		allocated := inAddressSpace(l, lower.PointerType(t), callAlignedAlloc(l, t, bytes, stated))
		return replaceByNewBuffer(l, op, d, allocated, allocated)
	}
	// malloc aligns only for scalars. For more, take extra bytes and skip some.
	var alignment *ir.Value
	if stated != 0 {
		alignment = l.Index(stated)
	} else if !ir.IsScalar(t.Elem) {
		alignment = elementBytes(l, t)
	}
	if alignment != nil {
		bytes = l.Make(llvm.Add, bytes, alignment)
	}
	allocated := inAddressSpace(l, lower.PointerType(t), callHeap(l, "malloc", "alloc", llvm.Ptr, bytes))
	aligned := allocated
	if alignment != nil {
		address := l.MakeAs(llvm.PtrToInt, l.IndexType(), allocated)
		aligned = l.MakeAs(llvm.IntToPtr, allocated.Type(), roundUpTo(l, address, alignment))
	}
	return replaceByNewBuffer(l, op, d, allocated, aligned)
}

// callAlignedAlloc calls aligned_alloc, whose size must be a multiple of the alignment.
func callAlignedAlloc(l lower.Rewriter, t *ir.MemRefType, bytes *ir.Value, stated int64) *ir.Value {
	const leastAlignment = 16
	elemSize := lower.ByteSize(l.StoredType(t.Elem))
	alignment := cmp.Or(stated, max(leastAlignment, lower.PowerOfTwoAbove(elemSize)))
	knownDivisor := elemSize // of bytes
	for _, size := range t.Shape {
		if size != ir.Dynamic {
			knownDivisor *= size
		}
	}
	multiple := l.Index(alignment)
	if knownDivisor%alignment != 0 {
		bytes = roundUpTo(l, bytes, multiple)
	}
	return callHeap(l, "aligned_alloc", "aligned_alloc", llvm.Ptr, multiple, bytes)
}

func allocaToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Layout != nil {
		return declineLayout(l)
	}
	d, count := describeRowMajor(l, t, in)
	slot := llvm.NewAlloca(&l.Builder, lower.PointerType(t), l.StoredType(t.Elem), count, memref.AllocOp{Op: op}.Alignment())
	return replaceByNewBuffer(l, op, d, slot, slot)
}

func deallocToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	allocated := headerFields(l, memref.DeallocOp{Op: op}.Memref(), lower.AllocatedField)[0]
	callHeap(l, "free", "free", llvm.Void, inAddressSpace(l, llvm.Ptr, allocated))
	return l.Erase(op)
}

// allocaScopeToLLVM makes the body's blocks those of the enclosing region. The results arrive in a block after them.
func allocaScopeToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	rest, ok := l.SplitAt(op)
	if !ok {
		return false
	}
	body := op.Region(0)
	stack := l.MakeAs(llvm.StackSave, llvm.Ptr)
	l.Jump(body.Entry())

	exit := rest
	if types, _ := l.ConvertTypes(op.Results()); len(types) > 0 {
		exit = l.InsertBlock(rest.Region(), rest, types...)
		l.At = ir.AtEnd(exit)
		l.Jump(rest)
	}

	yield := body.Last().Last()
	l.MoveRegion(body, rest.Region(), exit)
	l.At = ir.Before(yield)
	results, _ := l.ConvertedAll(yield.Operands())
	l.Do(llvm.StackRestore, stack)
	l.Jump(exit, results...)
	l.Erase(yield)
	return l.Replace(op, exit.Args()...)
}

func globalToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	global := memref.GlobalOp{Op: op}
	t := global.BufferType()
	if l.ConvertType(t) == nil || t.Layout != nil {
		return l.Decline("LLVM has no global that is laid out as %v", t)
	}
	parts := llvm.GlobalParts{
		Name:      op.SymbolName(),
		Type:      lower.NestedArrays(t.Shape, l.StoredType(t.Elem)),
		Linkage:   "private",
		Constant:  global.IsConstant(),
		Value:     global.InitialValue(),
		Space:     lower.PointerType(t).(*llvm.PointerType).Space,
		Alignment: global.Alignment(),
	}
	if op.IsPublic() {
		parts.Linkage = "external"
	}
	if dense, ok := parts.Value.(*ir.DenseAttr); ok && t.Rank() == 0 {
		parts.Value = dense.At(0)
	}
	isUninitialized := parts.Value == ir.Unit
	if isUninitialized {
		parts.Value = nil
	}
	made := llvm.NewGlobal(&l.Builder, parts)
	if isUninitialized { // without a region either, it would be defined elsewhere
		l.At = ir.AtEnd(l.AddBlock(made.Region(0)))
		l.Do(llvm.Return, l.MakeAs(llvm.Undef, parts.Type))
	}
	return l.Erase(op)
}

func getGlobalToLLVM(l lower.Rewriter, op *ir.Op, _ []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Layout != nil {
		return declineLayout(l)
	}
	d, count := describeRowMajor(l, t, nil)
	bufferBytes(l, t, count) // unused, but part of what mlir-opt gives for any global
	address := llvm.NewAddressOf(&l.Builder, lower.PointerType(t), memref.GetGlobalOp{Op: op}.GlobalName())
	zeros := make([]int64, t.Rank()+1)
	first := l.GEP(address, lower.NestedArrays(t.Shape, l.StoredType(t.Elem)), zeros...)
	// A global must not be freed, so its allocated pointer is one that stands out in a crash.
	marker := llvm.NewConstant(&l.Builder, ir.I64, ir.NewIndex(0xdeadbeef))
	return replaceByNewBuffer(l, op, d, l.MakeAs(llvm.IntToPtr, lower.PointerType(t), marker), first)
}
