package ir

import (
	"slices"

	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// A DenseAttr is a constant vector, tensor or memref. If all its elements are
// equal it is a splat, and stores only one.
type DenseAttr struct {
	AttrBase
	// Data holds the elements little-endian, each scalar padded to whole
	// bytes. A complex element is two scalars.
	Data string
	// Strings holds the elements instead, if their type is not numeric.
	Strings []string
	typ     Type
}

// A SparseAttr is a constant that lists only the elements that are not zero.
type SparseAttr struct {
	AttrBase
	Indices, Values *DenseAttr
	typ             Type
}

// A Resource is a blob that a file keeps at its end, outside the IR.
type Resource struct {
	Name string
	Blob string // four bytes of alignment, then the data; empty if the file had none
}

// A ResourceAttr is a constant whose elements are a [Resource].
type ResourceAttr struct {
	AttrBase
	Resource *Resource
	typ      Type
}

var (
	denseAttrs    intern.Table[DenseAttr]
	sparseAttrs   intern.Table[SparseAttr]
	resourceAttrs intern.Table[ResourceAttr]
)

// ElemBytes returns the size of an element in a [DenseAttr], or 0 if its type is not numeric.
func ElemBytes(elem Type) int {
	if pair, ok := elem.(*ComplexType); ok {
		return 2 * ElemBytes(pair.Elem)
	}
	if !IsScalar(elem) {
		return 0
	}
	return max(1, (Width(elem)+7)/8)
}

// NewDenseData returns the constant of a static shaped type whose data holds
// either one element or all of them.
func NewDenseData(t Type, data []byte) *DenseAttr {
	shaped := ShapeOf(t)
	// Data that equals itself when shifted by one element is a splat.
	if size := ElemBytes(shaped.Elem); len(data) > size && slices.Equal(data[size:], data[:len(data)-size]) {
		data = data[:size]
	}
	return denseAttrs.Get(append(intern.NewKey().Ref(t), data...), func() *DenseAttr {
		return &DenseAttr{Data: string(data), typ: t}
	})
}

// NewDenseStrings returns a constant of either one string or all of them.
func NewDenseStrings(t Type, elems []string) *DenseAttr {
	if len(elems) > 1 && slices.Equal(elems[1:], elems[:len(elems)-1]) {
		elems = elems[:1]
	}
	key := intern.NewKey().Ref(t)
	for _, s := range elems {
		key = key.Text(s)
	}
	return denseAttrs.Get(key, func() *DenseAttr { return &DenseAttr{Strings: frozen(elems), typ: t} })
}

// NewDense returns a constant of either one element or all of them, each as
// [DenseAttr.At] would return it.
func NewDense(t Type, elems ...Attr) *DenseAttr {
	var data []byte
	var texts []string
	var add func(elems []Attr)
	add = func(elems []Attr) {
		for _, elem := range elems {
			switch elem := elem.(type) {
			case *IntAttr:
				data = AppendElem(data, elem.Value)
			case *FloatAttr:
				data = AppendElem(data, elem.Value.Bits())
			case *ArrayAttr:
				add(elem.Elems)
			case *StringAttr:
				texts = append(texts, elem.Value)
			}
		}
	}
	add(elems)
	if texts != nil {
		return NewDenseStrings(t, texts)
	}
	return NewDenseData(t, data)
}

// NewDenseInts returns a constant of a shaped type of integers or indices.
func NewDenseInts(t Type, values ...int64) *DenseAttr {
	var data []byte
	for _, n := range values {
		data = AppendElem(data, num.NewInt(Width(ElemOf(t)), n))
	}
	return NewDenseData(t, data)
}

// AppendElem appends the bits of a scalar to the data of a [DenseAttr].
func AppendElem(data []byte, bits num.Int) []byte {
	if bits.Width() == 0 {
		return append(data, 0)
	}
	return bits.AppendBytes(data)
}

// Splat returns the constant of type t whose every element is the given
// scalar, or the scalar itself if t is not shaped.
func Splat(t Type, scalar Attr) Attr {
	if ShapeOf(t) == nil {
		return scalar
	}
	return NewDense(t, scalar)
}

// Number returns n as a constant of a scalar type, or of a static shape of scalars.
func Number(t Type, n int64) Attr {
	elem := ElemOf(t)
	if Is[*FloatType](elem) {
		return Splat(t, NewFloat(elem, float64(n)))
	}
	return Splat(t, NewInt(elem, n))
}

// ScalarOf returns the element of a splat, nil for another dense constant, and
// any other attribute itself.
func ScalarOf(a Attr) Attr {
	dense, ok := a.(*DenseAttr)
	switch {
	case !ok:
		return a
	case dense.IsSplat():
		return dense.At(0)
	}
	return nil
}

// NewSparse returns a constant with values at indices, an N×rank constant of i64.
func NewSparse(t Type, indices, values *DenseAttr) *SparseAttr {
	return sparseAttrs.Get(intern.NewKey().Ref(t).Ref(indices).Ref(values), func() *SparseAttr {
		return &SparseAttr{Indices: indices, Values: values, typ: t}
	})
}

// NewResource returns dense_resource<name> : t.
func NewResource(t Type, resource *Resource) *ResourceAttr {
	return resourceAttrs.Get(intern.NewKey().Ref(t).Ref(resource), func() *ResourceAttr {
		return &ResourceAttr{Resource: resource, typ: t}
	})
}

func (a *DenseAttr) Type() Type    { return a.typ }
func (a *SparseAttr) Type() Type   { return a.typ }
func (a *ResourceAttr) Type() Type { return a.typ }

// Len returns the number of elements.
func (a *DenseAttr) Len() int { return int(ShapeOf(a.typ).Count()) }

// IsSplat reports whether one stored element stands for all.
func (a *DenseAttr) IsSplat() bool {
	return len(a.Strings) == 1 || a.Data != "" && len(a.Data) == ElemBytes(ElemOf(a.typ))
}

// Reshaped returns the same data as another type with as many elements.
func (a *DenseAttr) Reshaped(t Type) *DenseAttr {
	if a.Strings != nil {
		return NewDenseStrings(t, a.Strings)
	}
	return NewDenseData(t, []byte(a.Data))
}

// Bits returns the bits of element i, in row-major order, of a constant of scalars.
func (a *DenseAttr) Bits(i int) num.Int { return a.scalar(ElemOf(a.typ), i) }

// scalar returns the bits of the i'th scalar; the data of a splat repeats.
func (a *DenseAttr) scalar(t Type, i int) num.Int {
	size := ElemBytes(t)
	start := i % (len(a.Data) / size) * size
	return num.IntFromBytes(Width(t), a.Data[start:start+size])
}

// At returns element i in row-major order: an *IntAttr, *FloatAttr or
// *StringAttr, or for a complex number an *ArrayAttr of its two parts.
func (a *DenseAttr) At(i int) Attr {
	elem := ElemOf(a.typ)
	if a.Strings != nil {
		return NewTypedString(a.Strings[i%len(a.Strings)], elem)
	}
	if pair, ok := elem.(*ComplexType); ok {
		return NewArray(FromBits(pair.Elem, a.scalar(pair.Elem, 2*i)), FromBits(pair.Elem, a.scalar(pair.Elem, 2*i+1)))
	}
	return FromBits(elem, a.scalar(elem, i))
}

// FromBits returns the constant of a scalar type that has the given bits.
func FromBits(t Type, bits num.Int) Attr {
	if float, ok := t.(*FloatType); ok {
		return NewFloatValue(num.FloatFromBits(float.Format, bits))
	}
	return NewIntValue(t, bits)
}
