package lower

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// rowMajor inserts the sizes and strides of a new buffer, and its number of elements.
func (l lowering) rowMajor(t *ir.MemRefType, dynamic []*ir.Value) (d descriptor, count *ir.Value) {
	d.sizes, d.strides = make([]*ir.Value, t.Rank()), make([]*ir.Value, t.Rank())
	for dim, size := range t.Shape {
		if size == ir.Dynamic {
			d.sizes[dim], dynamic = dynamic[0], dynamic[1:]
		} else {
			d.sizes[dim] = l.index(size)
		}
	}
	count, static := l.index(1), int64(1)
	for dim, size := range slices.Backward(t.Shape) {
		d.strides[dim] = count
		switch {
		case static == 1:
			count, static = d.sizes[dim], size
		case static == ir.Dynamic || size == ir.Dynamic:
			count, static = l.Make(llvm.Mul, count, d.sizes[dim]), ir.Dynamic
		default:
			static *= size
			count = l.index(static)
		}
	}
	return d, count
}

func (l lowering) bytesOf(t *ir.MemRefType, count *ir.Value) *ir.Value {
	end := llvm.Advance(&l.Builder, l.MakeAs(llvm.Zero, llvm.Ptr), l.storedType(t.Elem), count, 0)
	return l.MakeAs(llvm.PtrToInt, l.indexType, end)
}

// replaceByBuffer replaces an op by a new buffer's descriptor.
func (l lowering) replaceByBuffer(op *ir.Op, d descriptor, allocated, aligned *ir.Value) bool {
	d.allocated, d.aligned, d.offset = allocated, aligned, l.index(0)
	return l.Replace(op, l.packByField(l.resultType(op), d))
}

func (l lowering) declineLayout() bool {
	return l.Decline("only a buffer with the default layout can be allocated; --normalize-memrefs may give it that")
}

func (l lowering) roundUp(n, multiple *ir.Value) *ir.Value {
	bumped := l.Make(llvm.Add, n, l.Make(llvm.Sub, multiple, l.index(1)))
	return l.Make(llvm.Sub, bumped, l.Make(llvm.URem, bumped, multiple))
}

// heapCall calls malloc, aligned_alloc or free, or its stand-in if the options ask for that.
func (l lowering) heapCall(name, generic string, result ir.Type, args ...*ir.Value) *ir.Value {
	if l.genericFunctions {
		name = genericPrefix + generic
	}
	return l.call(name, result, args...)
}

func (l lowering) inSpace(pointer ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == pointer {
		return v
	}
	return l.MakeAs(llvm.AddrSpaceCast, pointer, v)
}

func convertAlloc(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Layout != nil {
		return l.declineLayout()
	}
	d, count := l.rowMajor(t, in)
	bytes := l.bytesOf(t, count)
	if l.alignedAlloc {
		allocated := l.inSpace(pointerType(t), l.allocateAligned(t, bytes, op.IntAttr("alignment")))
		return l.replaceByBuffer(op, d, allocated, allocated)
	}
	// malloc aligns only for scalars. For more, take extra bytes and skip some.
	var alignment *ir.Value
	if stated := op.IntAttr("alignment"); stated != 0 {
		alignment = l.index(stated)
	} else if !ir.IsScalar(t.Elem) {
		alignment = l.sizeOf(l.storedType(t.Elem))
	}
	if alignment != nil {
		bytes = l.Make(llvm.Add, bytes, alignment)
	}
	allocated := l.inSpace(pointerType(t), l.heapCall("malloc", "alloc", llvm.Ptr, bytes))
	aligned := allocated
	if alignment != nil {
		aligned = l.MakeAs(llvm.IntToPtr, allocated.Type(),
			l.roundUp(l.MakeAs(llvm.PtrToInt, l.indexType, allocated), alignment))
	}
	return l.replaceByBuffer(op, d, allocated, aligned)
}

// allocateAligned calls aligned_alloc, whose size must be a multiple of the alignment.
func (l lowering) allocateAligned(t *ir.MemRefType, bytes *ir.Value, stated int64) *ir.Value {
	const least = 16
	divisor := byteSize(l.storedType(t.Elem))
	alignment := cmp.Or(stated, max(least, powerOfTwoAbove(divisor)))
	for _, size := range t.Shape {
		if size != ir.Dynamic {
			divisor *= size
		}
	}
	multiple := l.index(alignment)
	if divisor%alignment != 0 {
		bytes = l.roundUp(bytes, multiple)
	}
	return l.heapCall("aligned_alloc", "aligned_alloc", llvm.Ptr, multiple, bytes)
}

func convertAlloca(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Layout != nil {
		return l.declineLayout()
	}
	d, count := l.rowMajor(t, in)
	slot := llvm.NewAlloca(&l.Builder, pointerType(t), l.storedType(t.Elem), count, op.IntAttr("alignment"))
	return l.replaceByBuffer(op, d, slot, slot)
}

func convertDealloc(l lowering, op *ir.Op, in []*ir.Value) bool {
	allocated := l.header(memref.TypeOf(op.Operand(0)), in[0], allocatedField, allocatedField)[0]
	l.heapCall("free", "free", llvm.Void, l.inSpace(llvm.Ptr, allocated))
	return l.Erase(op)
}

func convertAllocaScope(l lowering, op *ir.Op, _ []*ir.Value) bool {
	rest, ok := l.splitAt(op)
	if !ok {
		return false
	}
	stack, body, exit := l.MakeAs(llvm.StackSave, llvm.Ptr), op.Region(0), rest
	l.jump(body.Entry())
	if types, _ := l.ConvertTypes(op.Results()); len(types) > 0 {
		exit = l.InsertBlock(rest.Region(), rest, types...)
		l.At = ir.AtEnd(exit)
		l.jump(rest)
	}
	yield := body.Last().Last()
	l.MoveRegion(body, rest.Region(), exit)
	l.At = ir.Before(yield)
	results, _ := l.ConvertedAll(yield.Operands())
	l.Do(llvm.StackRestore, stack)
	l.jump(exit, results...)
	l.Erase(yield)
	return l.Replace(op, exit.Args()...)
}

func convertGlobal(l lowering, op *ir.Op, _ []*ir.Value) bool {
	global := memref.GlobalOp{Op: op}
	t, value := global.BufferType(), global.InitialValue()
	if l.ConvertType(t) == nil || t.Layout != nil {
		return l.Decline("LLVM has no global that is laid out as %v", t)
	}
	arrays, linkage := nestedArrays(t.Shape, l.storedType(t.Elem)), "private"
	if op.IsPublic() {
		linkage = "external"
	}
	undefined := value == ir.Unit
	if dense, ok := value.(*ir.DenseAttr); ok && t.Rank() == 0 {
		value = dense.At(0)
	} else if undefined {
		value = nil
	}
	made := l.Create(llvm.Global, ir.State{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymName, op.Attr(ir.SymName)),
		ir.Named("global_type", ir.NewType(arrays)),
		ir.Named("linkage", llvm.Case(llvm.Linkage, linkage)),
		ir.Named("constant", ir.UnitIf(global.IsConstant())),
		ir.Named("addr_space", ir.NewInt(ir.I32, pointerType(t).(*llvm.PointerType).Space)),
		ir.Named("value", value),
		llvm.Aligned(op.IntAttr("alignment")),
	}})
	if undefined {
		l.At = ir.AtEnd(l.AddBlock(made.Region(0)))
		l.Do(llvm.Return, l.MakeAs(llvm.Undef, arrays))
	}
	return l.Erase(op)
}

func convertGetGlobal(l lowering, op *ir.Op, _ []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	if t.Layout != nil {
		return l.declineLayout()
	}
	d, count := l.rowMajor(t, nil)
	l.bytesOf(t, count) // unused, but part of what mlir-opt gives for any global
	address := llvm.NewAddressOf(&l.Builder, pointerType(t), op.StringAttr("name"))
	first := l.gep(address, nestedArrays(t.Shape, l.storedType(t.Elem)), make([]int64, t.Rank()+1)...)
	// A global must not be freed, so its allocated pointer is one that stands out in a crash.
	return l.replaceByBuffer(op, d,
		l.MakeAs(llvm.IntToPtr, pointerType(t), llvm.NewConstant(&l.Builder, ir.I64, ir.NewIndex(0xdeadbeef))), first)
}
