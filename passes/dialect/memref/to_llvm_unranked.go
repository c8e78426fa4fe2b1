package memref

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes/lower"
)

// The descriptor of an unranked memref is in memory. Its header, the two pointers and the offset, is at a fixed place.
// Where its sizes and strides are depends on the rank:
//
//	allocated | aligned | offset | rank sizes | rank strides

// headerFields inserts the ops that read some of a ranked or unranked buffer's pointers and offset.
func headerFields(l lower.Rewriter, buffer *ir.Value, fields ...int64) []*ir.Value {
	t, packed := memref.TypeOf(buffer), l.Converted(buffer)
	if t.Unranked {
		return loadHeader(l, l.ExtractValue(packed, lower.DescriptorField), lower.PointerType(t), fields...)
	}
	values := make([]*ir.Value, len(fields))
	for i, field := range fields {
		values[i] = l.ExtractValue(packed, field)
	}
	return values
}

// loadHeader is like headerFields, for a descriptor in memory whose pointers have the given type.
func loadHeader(l lower.Rewriter, storage *ir.Value, pointer ir.Type, fields ...int64) (values []*ir.Value) {
	for _, field := range fields {
		t := pointer
		if field == lower.OffsetField {
			t = l.IndexType()
		}
		values = append(values, l.MakeAs(llvm.Load, t, headerAddress(l, storage, pointer, field)))
	}
	return values
}

func headerAddress(l lower.Rewriter, storage *ir.Value, pointer ir.Type, field int64) *ir.Value {
	if field == lower.AllocatedField {
		return storage
	}
	return l.GEP(storage, pointer, field)
}

// newUnranked inserts an unranked memref with room on the stack for its descriptor, which is not yet filled in.
func newUnranked(l lower.Rewriter, t ir.Type, rank *ir.Value) (unranked, storage, bytes *ir.Value) {
	unranked = llvm.Pack(&l.Builder, t, rank)
	bytes = l.DescriptorBytes(unranked)
	storage = l.DescriptorRoom(bytes)
	return l.InsertValue(unranked, storage, lower.DescriptorField), storage, bytes
}

func loadUnrankedSize(l lower.Rewriter, t *ir.MemRefType, unranked, dim *ir.Value) *ir.Value {
	header := llvm.Struct(lower.PointerType(t), lower.PointerType(t), l.IndexType())
	offset := l.GEP(l.ExtractValue(unranked, lower.DescriptorField), header, 0, lower.OffsetField)
	size := llvm.Advance(&l.Builder, offset, l.IndexType(), l.Make(llvm.Add, l.Index(1), dim), 0)
	return l.MakeAs(llvm.Load, l.IndexType(), size)
}

// unrankedSpaceCastToLLVM casts the two pointers into a new descriptor, and copies the rest.
func unrankedSpaceCastToLLVM(l lower.Rewriter, op *ir.Op, unranked *ir.Value) bool {
	from, to := lower.PointerType(memref.TypeOf(op.Operand(0))), lower.PointerType(memref.TypeOf(op.Result(0)))
	rank := l.ExtractValue(unranked, lower.RankField)
	source := l.ExtractValue(unranked, lower.DescriptorField)
	result, target, bytes := newUnranked(l, l.ResultType(op), rank)
	for field, pointer := range loadHeader(l, source, from, lower.AllocatedField, lower.AlignedField) {
		l.Do(llvm.Store, inAddressSpace(l, to, pointer), headerAddress(l, target, to, int64(field)))
	}
	sourceRest := headerAddress(l, source, from, lower.OffsetField)
	targetRest := headerAddress(l, target, to, lower.OffsetField)
	l.Do(llvm.Memcpy, targetRest, sourceRest, l.Make(llvm.Sub, bytes, l.Index(2*lower.PointerBytes)))
	return l.Replace(op, result)
}

// unrankedReshapeToLLVM fills in a new descriptor with a loop, from the last dimension to the first.
func unrankedReshapeToLLVM(l lower.Rewriter, reshape memref.ReshapeOp) bool {
	rest, ok := l.SplitAt(reshape.Op)
	if !ok {
		return false
	}
	index, pointer := l.IndexType(), lower.PointerType(memref.TypeOf(reshape.Result(0)))
	shape := l.Converted(reshape.Shape())
	rank := l.ExtractValue(shape, lower.SizesField, 0)
	result, storage, _ := newUnranked(l, l.ResultType(reshape.Op), rank)
	for field, v := range headerFields(l, reshape.Source(), lower.AllocatedField, lower.AlignedField, lower.OffsetField) {
		l.Do(llvm.Store, v, headerAddress(l, storage, pointer, int64(field)))
	}
	element := func(array *ir.Value, elem ir.Type, i *ir.Value) *ir.Value {
		return llvm.Advance(&l.Builder, array, elem, i, 0)
	}
	sizes := l.GEP(storage, llvm.Struct(pointer, pointer, index, index), 0, lower.SizesField)
	strides := element(sizes, index, rank)
	entries := l.ExtractValue(shape, lower.AlignedField)
	one := l.Index(1)
	test := l.InsertBlock(rest.Region(), rest, index, index)
	body := l.InsertBlock(rest.Region(), rest)
	l.Jump(test, l.Make(llvm.Sub, rank, one), one)

	l.At = ir.AtEnd(test)
	dim, stride := test.Arg(0), test.Arg(1)
	l.Fork(l.Compare("sge", dim, l.Index(0)), body, rest)

	l.At = ir.AtEnd(body)
	entryType := l.ConvertType(ir.ElemOf(reshape.Shape().Type()))
	size := loadShapeEntry(l, reshape, element(entries, entryType, dim))
	l.Do(llvm.Store, size, element(sizes, index, dim))
	l.Do(llvm.Store, stride, element(strides, index, dim))
	l.Jump(test, l.Make(llvm.Sub, dim, one), l.Make(llvm.Mul, stride, size))
	return l.Replace(reshape.Op, result)
}
