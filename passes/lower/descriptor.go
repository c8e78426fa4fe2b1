package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A ranked memref becomes a descriptor: a struct of these fields. The element
// at some indices is at aligned[offset + the sum of index * stride].
const (
	AllocatedField = iota // what to free
	AlignedField
	OffsetField
	SizesField // an array, as strides is; neither is there for rank 0
	StridesField
)

// An unranked memref becomes a struct of its rank and the address of a descriptor.
const (
	RankField = iota
	DescriptorField
)

// A Descriptor holds the fields of one, as separate values.
type Descriptor struct {
	Allocated, Aligned, Offset *ir.Value
	Sizes, Strides             []*ir.Value
}

// DescriptorOf takes the fields in the order of [Rewriter.Fields].
func DescriptorOf(fields []*ir.Value) Descriptor {
	perDim := fields[SizesField:]
	rank := len(perDim) / 2
	return Descriptor{fields[AllocatedField], fields[AlignedField], fields[OffsetField], perDim[:rank], perDim[rank:]}
}

// Pack inserts the ops that make a struct of type t. Dimensions that d lacks can be added with [Rewriter.SetDim].
func (l Rewriter) Pack(t ir.Type, d Descriptor) *ir.Value {
	packed := llvm.Pack(&l.Builder, t, d.Allocated, d.Aligned, d.Offset)
	for dim := range d.Sizes {
		packed = l.SetDim(packed, dim, d.Sizes[dim], d.Strides[dim])
	}
	return packed
}

// SetDim inserts the ops that give a descriptor the size and stride of one dimension.
func (l Rewriter) SetDim(packed *ir.Value, dim int, size, stride *ir.Value) *ir.Value {
	packed = l.InsertValue(packed, size, SizesField, int64(dim))
	return l.InsertValue(packed, stride, StridesField, int64(dim))
}

// Fields inserts the ops that read each scalar of a ranked or unranked memref's struct.
func (l Rewriter) Fields(packed *ir.Value) (fields []*ir.Value) {
	for i, t := range packed.Type().(*llvm.StructType).Fields {
		array, ok := t.(*llvm.ArrayType)
		if !ok {
			fields = append(fields, l.ExtractValue(packed, int64(i)))
			continue
		}
		for dim := range array.Len {
			fields = append(fields, l.ExtractValue(packed, int64(i), dim))
		}
	}
	return fields
}

// FieldTypes returns the types of what [Rewriter.Fields] gives.
func FieldTypes(t ir.Type) (types []ir.Type) {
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

// DescribeStatic inserts a descriptor for a memref whose type says all but where it is.
func (l Rewriter) DescribeStatic(t *ir.MemRefType, allocated, aligned *ir.Value) *ir.Value {
	strides, offset, _ := t.Strides()
	packed := l.Pack(l.ConvertType(t), Descriptor{Allocated: allocated, Aligned: aligned, Offset: l.Index(offset)})
	for dim, size := range t.Shape {
		packed = l.SetDim(packed, dim, l.Index(size), l.Index(strides[dim]))
	}
	return packed
}

// StaticOrField inserts n as a constant, unless it is dynamic: then it reads the descriptor at a path.
func (l Rewriter) StaticOrField(n int64, packed *ir.Value, path ...int64) *ir.Value {
	if n == ir.Dynamic {
		return l.ExtractValue(packed, path...)
	}
	return l.Index(n)
}

// FirstElement inserts the address of the element whose indices are all 0. The offset may be [ir.Dynamic].
func (l Rewriter) FirstElement(t *ir.MemRefType, packed *ir.Value, offset int64) *ir.Value {
	aligned := l.ExtractValue(packed, AlignedField)
	if offset == 0 {
		return aligned
	}
	return llvm.Advance(&l.Builder, aligned, l.StoredType(t.Elem), l.StaticOrField(offset, packed, OffsetField), 0)
}

// An Access is an element of a memref, in values that need not be converted yet.
type Access interface {
	Memref() *ir.Value
	Indices() []*ir.Value
}

// Address inserts the address of an element. If that is known to be in bounds,
// and no stride may run backward, the arithmetic promises not to wrap.
func (l Rewriter) Address(access Access, inBounds bool) *ir.Value {
	t := access.Memref().Type().(*ir.MemRefType)
	packed := l.Converted(access.Memref())
	strides, offset, _ := t.Strides()
	base := l.FirstElement(t, packed, offset)

	var wrapping ir.Attr
	var addressFlags int64
	mayBeNegative := func(stride int64) bool { return stride == ir.Dynamic || stride < 0 }
	mayRunBackward := t.Layout != nil && slices.ContainsFunc(strides, mayBeNegative)
	if inBounds && !mayRunBackward {
		wrapping = neverWraps
		addressFlags = llvm.InBounds | llvm.NoAddressWrap
	}
	apply := func(def *ir.OpDef, x, y *ir.Value) *ir.Value {
		return l.MakeWith(def, l.IndexType(), []*ir.Value{x, y}, ir.Named(llvm.OverflowFlags, wrapping))
	}

	var sum *ir.Value
	for dim, index := range access.Indices() {
		term := l.Converted(index)
		if strides[dim] != 1 {
			term = apply(llvm.Mul, term, l.StaticOrField(strides[dim], packed, StridesField, int64(dim)))
		}
		if dim > 0 {
			term = apply(llvm.Add, sum, term)
		}
		sum = term
	}
	if sum == nil {
		return base
	}
	return llvm.Advance(&l.Builder, base, l.StoredType(t.Elem), sum, addressFlags)
}

var neverWraps = llvm.Overflow.Attr(llvm.NoSignedWrap | llvm.NoUnsignedWrap)

// GEP inserts the address at constant indices from base, which points to values of type elem.
func (l Rewriter) GEP(base *ir.Value, elem ir.Type, indices ...int64) *ir.Value {
	return llvm.NewGEP(&l.Builder, base, elem, indices)
}

// DescriptorBytes inserts the size of the descriptor that an unranked memref points to: two pointers, an offset,
// and a size and a stride for each dimension.
func (l Rewriter) DescriptorBytes(unranked *ir.Value) *ir.Value {
	two := l.Index(2)
	pointerBytes := l.Make(llvm.Mul, two, l.Index(PointerBytes))
	sizesAndStrides := l.Make(llvm.Mul, two, l.ExtractValue(unranked, RankField))
	numbers := l.Make(llvm.Add, sizesAndStrides, l.Index(1))
	numberBytes := l.Make(llvm.Mul, numbers, l.Index(ByteSize(l.IndexType())))
	return l.Make(llvm.Add, pointerBytes, numberBytes)
}

func isUnranked(t ir.Type) bool {
	buffer, ok := t.(*ir.MemRefType)
	return ok && buffer.Unranked
}
