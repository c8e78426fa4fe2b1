package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/memref"
)

// A ranked memref becomes a descriptor: a struct of these fields. The element
// at some indices is at aligned[offset + the sum of index * stride].
const (
	allocatedField = iota // what to free
	alignedField
	offsetField
	sizesField // an array, as strides is; neither is there for rank 0
	stridesField
)

// An unranked memref becomes a struct of its rank and the address of a descriptor.
const (
	rankField = iota
	descriptorField
)

// A descriptor holds the fields of one, as separate values.
type descriptor struct {
	allocated, aligned, offset *ir.Value
	sizes, strides             []*ir.Value
}

// descriptorOf takes fields in the order in which functions pass them.
func descriptorOf(fields []*ir.Value) descriptor {
	rank := (len(fields) - sizesField) / 2
	return descriptor{fields[0], fields[1], fields[2], fields[sizesField:][:rank], fields[sizesField+rank:]}
}

// start inserts the ops that make a struct of type t from d's pointers and offset.
func (l lowering) start(t ir.Type, d descriptor) *ir.Value {
	return llvm.Pack(&l.Builder, t, d.allocated, d.aligned, d.offset)
}

// pack inserts the ops that make a struct of type t, one dimension after another.
func (l lowering) pack(t ir.Type, d descriptor) *ir.Value {
	packed := l.start(t, d)
	for dim := range d.sizes {
		packed = l.setDim(packed, dim, d.sizes[dim], d.strides[dim])
	}
	return packed
}

func (l lowering) setDim(packed *ir.Value, dim int, size, stride *ir.Value) *ir.Value {
	return l.insert(l.insert(packed, size, sizesField, int64(dim)), stride, stridesField, int64(dim))
}

// packByField is like pack, but sets all sizes before all strides.
func (l lowering) packByField(t ir.Type, d descriptor) *ir.Value {
	packed := l.start(t, d)
	for field, values := range [...][]*ir.Value{d.sizes, d.strides} {
		for dim, v := range values {
			packed = l.insert(packed, v, int64(sizesField+field), int64(dim))
		}
	}
	return packed
}

// fields inserts the ops that read each scalar of a ranked or unranked memref's struct.
func (l lowering) fields(packed *ir.Value) (fields []*ir.Value) {
	for i, t := range packed.Type().(*llvm.StructType).Fields {
		array, ok := t.(*llvm.ArrayType)
		if !ok {
			fields = append(fields, l.extract(packed, int64(i)))
			continue
		}
		for dim := range array.Len {
			fields = append(fields, l.extract(packed, int64(i), dim))
		}
	}
	return fields
}

// fieldTypes returns the types of what [lowering.fields] gives.
func fieldTypes(t ir.Type) (types []ir.Type) {
	for _, field := range t.(*llvm.StructType).Fields {
		array, ok := field.(*llvm.ArrayType)
		if !ok {
			types = append(types, field)
			continue
		}
		for range array.Len {
			types = append(types, array.Elem)
		}
	}
	return types
}

// describeStatic inserts a descriptor for a memref whose type says all but where it is.
func (l lowering) describeStatic(t *ir.MemRefType, allocated, aligned *ir.Value) *ir.Value {
	strides, offset, _ := t.Strides()
	packed := l.start(l.ConvertType(t), descriptor{allocated: allocated, aligned: aligned, offset: l.index(offset)})
	for dim, size := range t.Shape {
		packed = l.setDim(packed, dim, l.index(size), l.index(strides[dim]))
	}
	return packed
}

// known returns n as a constant, unless it is dynamic: then it reads the descriptor.
func (l lowering) known(n int64, packed *ir.Value, path ...int64) *ir.Value {
	if n == ir.Dynamic {
		return l.extract(packed, path...)
	}
	return l.index(n)
}

// firstElement inserts the address of the element whose indices are all 0.
func (l lowering) firstElement(t *ir.MemRefType, packed *ir.Value, offset int64) *ir.Value {
	aligned := l.extract(packed, alignedField)
	if offset == 0 {
		return aligned
	}
	return llvm.Advance(&l.Builder, aligned, l.storedType(t.Elem), l.known(offset, packed, offsetField), 0)
}

// address inserts the address of the element that an op accesses. If that is
// known to be in bounds, and no stride may run backward, the arithmetic promises not to wrap.
func (l lowering) address(access memref.Access, inBounds bool) *ir.Value {
	t, packed := memref.TypeOf(access.Memref()), l.Converted(access.Memref())
	strides, offset, _ := t.Strides()
	base := l.firstElement(t, packed, offset)
	var wrapping ir.Attr
	var flags int64
	mayRunBackward := t.Layout != nil && slices.ContainsFunc(strides, func(stride int64) bool { return stride < 0 }) // as ? may be
	if inBounds && !mayRunBackward {
		wrapping, flags = neverWraps, llvm.InBounds|llvm.NoAddressWrap
	}
	apply := func(def *ir.OpDef, x, y *ir.Value) *ir.Value {
		return l.make(def, l.indexType, []*ir.Value{x, y}, ir.Named(llvm.OverflowFlags, wrapping))
	}
	var sum *ir.Value
	for dim, index := range access.Indices() {
		term := l.Converted(index)
		if strides[dim] != 1 {
			term = apply(llvm.Mul, term, l.known(strides[dim], packed, stridesField, int64(dim)))
		}
		if dim > 0 {
			term = apply(llvm.Add, sum, term)
		}
		sum = term
	}
	if sum == nil {
		return base
	}
	return llvm.Advance(&l.Builder, base, l.storedType(t.Elem), sum, flags)
}

var neverWraps = llvm.Overflow.Attr(llvm.NoSignedWrap | llvm.NoUnsignedWrap)

// sizeOf inserts the number of bytes in one element, as the address of element 1 from null.
func (l lowering) sizeOf(elem ir.Type) *ir.Value {
	return l.MakeAs(llvm.PtrToInt, l.indexType, l.gep(l.MakeAs(llvm.Zero, llvm.Ptr), elem, 1))
}

func (l lowering) gep(base *ir.Value, elem ir.Type, indices ...int64) *ir.Value {
	return llvm.NewGEP(&l.Builder, base, elem, indices)
}

// spill inserts a stack slot that holds v, and returns its address.
func (l lowering) spill(v *ir.Value) *ir.Value {
	slot := llvm.NewAlloca(&l.Builder, llvm.Ptr, v.Type(), llvm.NewConstant(&l.Builder, ir.I64, ir.NewIndex(1)), 0)
	l.Do(llvm.Store, v, slot)
	return slot
}

// descriptorBytes inserts the size of the descriptor that an unranked memref points to.
func (l lowering) descriptorBytes(unranked *ir.Value) *ir.Value {
	two := l.index(2)
	pointers := l.Make(llvm.Mul, two, l.index(pointerBytes))
	numbers := l.Make(llvm.Add, l.Make(llvm.Mul, two, l.extract(unranked, rankField)), l.index(1))
	return l.Make(llvm.Add, pointers, l.Make(llvm.Mul, numbers, l.index(byteSize(l.indexType))))
}

// newUnranked inserts an unranked memref with room on the stack for its descriptor, which is not yet filled in.
func (l lowering) newUnranked(t ir.Type, rank *ir.Value) (unranked, storage, bytes *ir.Value) {
	unranked = llvm.Pack(&l.Builder, t, rank)
	bytes = l.descriptorBytes(unranked)
	storage = llvm.NewAlloca(&l.Builder, llvm.Ptr, ir.I8, bytes, 0)
	return l.insert(unranked, storage, descriptorField), storage, bytes
}

// storedField inserts the address of a pointer or the offset within a descriptor in memory.
func (l lowering) storedField(storage *ir.Value, pointer ir.Type, field int64) *ir.Value {
	if field == allocatedField {
		return storage
	}
	return l.gep(storage, pointer, field)
}

// header inserts the ops that read a memref's fields from first to last, which is at most offsetField.
func (l lowering) header(t *ir.MemRefType, packed *ir.Value, first, last int64) []*ir.Value {
	var values []*ir.Value
	if !t.Unranked {
		for field := first; field <= last; field++ {
			values = append(values, l.extract(packed, field))
		}
		return values
	}
	return l.storedHeader(l.extract(packed, descriptorField), pointerType(t), first, last)
}

func (l lowering) storedHeader(storage *ir.Value, pointer ir.Type, first, last int64) (values []*ir.Value) {
	for field := first; field <= last; field++ {
		t := [...]ir.Type{pointer, pointer, l.indexType}[field]
		values = append(values, l.MakeAs(llvm.Load, t, l.storedField(storage, pointer, field)))
	}
	return values
}
