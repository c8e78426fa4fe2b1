package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

func convertDim(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Operand(0))
	if dim, ok := shapes.DimensionOf(op); ok && !t.Unranked {
		return l.Replace(op, l.known(t.Shape[dim], in[0], sizesField, int64(dim)))
	}
	var address *ir.Value
	switch {
	case t.Unranked:
		// The sizes follow the offset.
		offset := l.gep(l.extract(in[0], descriptorField), llvm.Struct(pointerType(t), pointerType(t), l.indexType), 0,
			offsetField)
		address = llvm.Advance(&l.Builder, offset, l.indexType, l.Make(llvm.Add, l.index(1), in[1]), 0)
	case t.Rank() == 0:
		return l.Replace(op, l.MakeAs(llvm.Poison, l.indexType))
	default:
		// Only an array in memory can be indexed by a value.
		sizes := l.extract(in[0], sizesField)
		address = llvm.NewGEP(&l.Builder, l.spill(sizes), sizes.Type(), []int64{0, llvm.DynamicIndex}, in[1])
	}
	return l.Replace(op, l.MakeAs(llvm.Load, l.indexType, address))
}

func convertRank(l lowering, op *ir.Op, in []*ir.Value) bool {
	if t := memref.TypeOf(op.Operand(0)); !t.Unranked {
		return l.Replace(op, l.index(int64(t.Rank())))
	}
	return l.Replace(op, l.extract(in[0], rankField))
}

func convertAlignedPointer(l lowering, op *ir.Op, in []*ir.Value) bool {
	return l.Replace(op, l.MakeAs(llvm.PtrToInt, l.indexType,
		l.header(memref.TypeOf(op.Operand(0)), in[0], alignedField, alignedField)...))
}

func convertMetadata(l lowering, op *ir.Op, in []*ir.Value) bool {
	fields := l.fields(in[0])
	fields[alignedField] = l.describeStatic(memref.TypeOf(op.Result(0)), fields[allocatedField], fields[alignedField])
	return l.Replace(op, fields[alignedField:]...)
}

func convertCast(l lowering, op *ir.Op, in []*ir.Value) bool {
	switch from, to := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Result(0)); {
	case from.Unranked == to.Unranked:
		return l.Replace(op, in[0])
	case to.Unranked:
		storage := l.spill(in[0])
		return l.Replace(op, llvm.Pack(&l.Builder, l.resultType(op), l.index(int64(from.Rank())), storage))
	}
	return l.Replace(op, l.MakeAs(llvm.Load, l.resultType(op), l.extract(in[0], descriptorField)))
}

func convertSpaceCast(l lowering, op *ir.Op, in []*ir.Value) bool {
	from, to := pointerType(memref.TypeOf(op.Operand(0))), pointerType(memref.TypeOf(op.Result(0)))
	if !memref.TypeOf(op.Result(0)).Unranked {
		d := descriptorOf(l.fields(in[0]))
		d.allocated, d.aligned = l.inSpace(to, d.allocated), l.inSpace(to, d.aligned)
		return l.Replace(op, l.pack(l.resultType(op), d))
	}
	fields := l.fields(in[0])
	result, storage, bytes := l.newUnranked(l.resultType(op), fields[rankField])
	for field, pointer := range l.storedHeader(fields[descriptorField], from, allocatedField, alignedField) {
		l.Do(llvm.Store, l.inSpace(to, pointer), l.storedField(storage, to, int64(field)))
	}
	source := l.storedField(fields[descriptorField], from, offsetField)
	l.Do(llvm.Memcpy, l.storedField(storage, to, offsetField), source, l.Make(llvm.Sub, bytes, l.index(2*pointerBytes)))
	return l.Replace(op, result)
}

// sameMemory starts a descriptor that has the pointers of an op's first operand.
func (l lowering) sameMemory(op *ir.Op, source *ir.Value) descriptor {
	pointers := l.header(memref.TypeOf(op.Operand(0)), source, allocatedField, alignedField)
	return descriptor{allocated: pointers[allocatedField], aligned: pointers[alignedField]}
}

// indices returns converted values for a list of mixed entries.
func (l lowering) indices(list []ir.Mixed) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, m := range list {
		if m.Value != nil {
			values[i] = l.Converted(m.Value)
		} else {
			values[i] = l.index(m.Attr.(*ir.IntAttr).Int64())
		}
	}
	return values
}

func convertReinterpretCast(l lowering, op *ir.Op, in []*ir.Value) bool {
	d, layout := l.sameMemory(op, in[0]), shapes.SliceOf(op)
	d.offset, d.sizes, d.strides = l.indices(layout.Offsets)[0], l.indices(layout.Sizes), l.indices(layout.Strides)
	return l.Replace(op, l.pack(l.resultType(op), d))
}

func convertTranspose(l lowering, op *ir.Op, in []*ir.Value) bool {
	d, order := descriptorOf(l.fields(in[0])), memref.TransposeOp{Op: op}.Permutation().DimPositions()
	d.sizes, d.strides = shapes.Select(d.sizes, order), shapes.Select(d.strides, order)
	return l.Replace(op, l.pack(l.resultType(op), d))
}

func convertView(l lowering, op *ir.Op, in []*ir.Value) bool {
	t := memref.TypeOf(op.Result(0))
	d := l.sameMemory(op, in[0])
	d.aligned, d.offset = llvm.Advance(&l.Builder, d.aligned, ir.I8, in[1], 0), l.index(0)
	packed := l.start(l.resultType(op), d)
	sizes := l.indices(ir.JoinMixed(t.Shape, op.Operands()[2:]))
	var stride *ir.Value
	for dim, static := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		if static == ir.Dynamic {
			stride = l.Make(llvm.Mul, stride, sizes[dim+1])
		} else {
			stride = l.index(static)
		}
		packed = l.setDim(packed, dim, sizes[dim], stride)
	}
	return l.Replace(op, packed)
}

// shapeEntry is the access of one number in the shape operand of a reshape.
type shapeEntry struct{ shape, index *ir.Value }

func (e shapeEntry) Memref() *ir.Value    { return e.shape }
func (e shapeEntry) Indices() []*ir.Value { return []*ir.Value{e.index} }

func convertReshape(l lowering, op *ir.Op, in []*ir.Value) bool {
	t, shape := memref.TypeOf(op.Result(0)), op.Operand(1)
	if t.Unranked {
		return l.reshapeUnranked(op, in)
	}
	d := l.sameMemory(op, in[0])
	d.offset = l.index(0)
	packed := l.start(l.resultType(op), d)
	var stride *ir.Value
	for dim, static := range slices.Backward(ir.RowMajorStrides(t.Shape)) {
		if static != ir.Dynamic {
			stride = l.index(static)
		}
		var size *ir.Value
		if t.Shape[dim] == ir.Dynamic {
			size = l.loadSize(shape, l.address(shapeEntry{shape, l.index(int64(dim))}, true))
		} else {
			size = l.index(t.Shape[dim])
		}
		packed, stride = l.setDim(packed, dim, size, stride), l.Make(llvm.Mul, stride, size)
	}
	return l.Replace(op, packed)
}

func (l lowering) loadSize(shape, address *ir.Value) *ir.Value {
	return l.resize(l.MakeAs(llvm.Load, l.ConvertType(ir.ElemOf(shape.Type())), address), l.indexType, llvm.SExt)
}

// reshapeUnranked fills in a new descriptor with a loop, from the last dimension to the first.
func (l lowering) reshapeUnranked(op *ir.Op, in []*ir.Value) bool {
	rest, ok := l.splitAt(op)
	if !ok {
		return false
	}
	pointer, shape, rank := pointerType(memref.TypeOf(op.Result(0))), op.Operand(1), l.extract(in[1], sizesField, 0)
	result, storage, _ := l.newUnranked(l.resultType(op), rank)
	for field, v := range l.header(memref.TypeOf(op.Operand(0)), in[0], allocatedField, offsetField) {
		l.Do(llvm.Store, v, l.storedField(storage, pointer, int64(field)))
	}
	at := func(base *ir.Value, elem ir.Type, i *ir.Value) *ir.Value {
		return llvm.Advance(&l.Builder, base, elem, i, 0)
	}
	sizes := l.gep(storage, llvm.Struct(pointer, pointer, l.indexType, l.indexType), 0, sizesField)
	strides, given, one := at(sizes, l.indexType, rank), l.extract(in[1], alignedField), l.index(1)
	test, body := l.InsertBlock(rest.Region(), rest, l.indexType, l.indexType), l.InsertBlock(rest.Region(), rest)
	l.jump(test, l.Make(llvm.Sub, rank, one), one)

	dim, stride := test.Arg(0), test.Arg(1)
	l.At = ir.AtEnd(test)
	l.fork(l.compare("sge", dim, l.index(0)), body, rest)

	l.At = ir.AtEnd(body)
	size := l.loadSize(shape, at(given, l.ConvertType(ir.ElemOf(shape.Type())), dim))
	l.Do(llvm.Store, size, at(sizes, l.indexType, dim))
	l.Do(llvm.Store, stride, at(strides, l.indexType, dim))
	l.jump(test, l.Make(llvm.Sub, dim, one), l.Make(llvm.Mul, stride, size))
	return l.Replace(op, result)
}
