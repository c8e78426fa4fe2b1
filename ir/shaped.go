package ir

import (
	"math"
	"math/bits"
	"slices"

	"github.com/irscope/irscope/ir/intern"
)

// Dynamic stands for a size, stride or offset that is known only at run time.
const Dynamic = math.MinInt64

// Shaped is what vector, tensor and memref types have in common.
type Shaped struct {
	TypeBase
	Shape    []int64
	Elem     Type
	Unranked bool
}

// A VectorType is a fixed or scalable array that lives in registers.
type VectorType struct {
	Shaped
	Scalable []bool // per dimension; nil if none is scalable
}

// A TensorType is an immutable array.
type TensorType struct {
	Shaped
	Encoding Attr
}

// A MemRefType is a reference to a buffer.
type MemRefType struct {
	Shaped
	Layout Attr // a *StridedAttr or *MapAttr; nil is the identity
	Space  Attr // nil is the default memory space
}

var (
	vectorTypes intern.Table[VectorType]
	tensorTypes intern.Table[TensorType]
	memRefTypes intern.Table[MemRefType]
)

// Vector returns a vector type of fixed size.
func Vector(shape []int64, elem Type) *VectorType { return ScalableVector(shape, nil, elem) }

// ScalableVector returns a vector type whose marked dimensions are multiplied by vscale.
func ScalableVector(shape []int64, scalable []bool, elem Type) *VectorType {
	if !slices.Contains(scalable, true) {
		scalable = nil
	}
	key := intern.NewKey().Ints(shape).Ref(elem)
	for _, flag := range scalable {
		key = key.Bool(flag)
	}
	return vectorTypes.Get(key, func() *VectorType {
		return &VectorType{Shaped{Shape: frozen(shape), Elem: elem}, frozen(scalable)}
	})
}

// Tensor returns a ranked tensor type.
func Tensor(shape []int64, elem Type) *TensorType { return EncodedTensor(shape, elem, nil) }

// EncodedTensor returns a ranked tensor type with an encoding, which may be nil.
func EncodedTensor(shape []int64, elem Type, encoding Attr) *TensorType {
	return tensorTypes.Get(intern.NewKey().Ints(shape).Ref(elem).Ref(encoding), func() *TensorType {
		return &TensorType{Shaped{Shape: frozen(shape), Elem: elem}, encoding}
	})
}

// UnrankedTensor returns tensor<*xelem>.
func UnrankedTensor(elem Type) *TensorType {
	return tensorTypes.Get(intern.NewKey().Int(-1).Ref(elem), func() *TensorType {
		return &TensorType{Shaped: Shaped{Elem: elem, Unranked: true}}
	})
}

// MemRef returns a ranked memref type. The layout and memory space may be nil.
func MemRef(shape []int64, elem Type, layout, space Attr) *MemRefType {
	if m, ok := layout.(*MapAttr); ok && m.IsIdentity() {
		layout = nil
	}
	space = memorySpace(space)
	return memRefTypes.Get(intern.NewKey().Ints(shape).Ref(elem).Ref(layout).Ref(space), func() *MemRefType {
		return &MemRefType{Shaped{Shape: frozen(shape), Elem: elem}, layout, space}
	})
}

// UnrankedMemRef returns memref<*xelem, space>.
func UnrankedMemRef(elem Type, space Attr) *MemRefType {
	space = memorySpace(space)
	return memRefTypes.Get(intern.NewKey().Int(-1).Ref(elem).Ref(space), func() *MemRefType {
		return &MemRefType{Shaped: Shaped{Elem: elem, Unranked: true}, Space: space}
	})
}

func memorySpace(space Attr) Attr {
	if number, ok := space.(*IntAttr); ok && number.Value.IsZero() {
		return nil
	}
	return space
}

// ShapeOf returns the shape of a vector, tensor or memref type, and nil for any other.
func ShapeOf(t Type) *Shaped {
	switch t := t.(type) {
	case *MemRefType:
		return &t.Shaped
	case *VectorType:
		return &t.Shaped
	case *TensorType:
		return &t.Shaped
	}
	return nil
}

// ElemOf returns the element type of a shaped type, and any other type itself.
func ElemOf(t Type) Type {
	if shaped := ShapeOf(t); shaped != nil {
		return shaped.Elem
	}
	return t
}

// WithElem returns t with another element type, or elem itself if t is not shaped.
func WithElem(t, elem Type) Type {
	switch t := t.(type) {
	case *VectorType:
		return ScalableVector(t.Shape, t.Scalable, elem)
	case *TensorType:
		if t.Unranked {
			return UnrankedTensor(elem)
		}
		return EncodedTensor(t.Shape, elem, t.Encoding)
	case *MemRefType:
		if t.Unranked {
			return UnrankedMemRef(elem, t.Space)
		}
		return MemRef(t.Shape, elem, t.Layout, t.Space)
	}
	return elem
}

// Rank returns the number of dimensions, which is 0 if the type is unranked.
func (s *Shaped) Rank() int { return len(s.Shape) }

// IsStatic reports whether every dimension is known.
func (s *Shaped) IsStatic() bool { return !s.Unranked && !slices.Contains(s.Shape, Dynamic) }

// DynamicDims counts the dimensions that are not known.
func (s *Shaped) DynamicDims() int { return CountDynamic(s.Shape) }

// Count returns the number of elements of a static shape, saturating on overflow.
func (s *Shaped) Count() int64 {
	count := int64(1)
	for _, size := range s.Shape {
		if high, low := bits.Mul64(uint64(count), uint64(size)); high != 0 || low > math.MaxInt64 {
			count = math.MaxInt64
		} else {
			count = int64(low)
		}
	}
	return count
}

// CountDynamic counts the entries of a list that are [Dynamic].
func CountDynamic(sizes []int64) (count int) {
	for _, size := range sizes {
		if size == Dynamic {
			count++
		}
	}
	return count
}

// CompatibleSizes reports whether two sizes may be equal at run time.
func CompatibleSizes(a, b int64) bool { return a == b || a == Dynamic || b == Dynamic }

// CompatibleShapes reports whether two types are both scalar, or may have the
// same shape at run time.
func CompatibleShapes(a, b Type) bool {
	x, y := ShapeOf(a), ShapeOf(b)
	if x == nil || y == nil {
		return x == y
	}
	if v, ok := a.(*VectorType); ok {
		if u, ok := b.(*VectorType); ok && !slices.Equal(v.Scalable, u.Scalable) {
			return false
		}
	}
	return x.Unranked || y.Unranked || slices.EqualFunc(x.Shape, y.Shape, CompatibleSizes)
}

// IsScalableDim reports whether dimension i is multiplied by vscale.
func (t *VectorType) IsScalableDim(i int) bool { return t.Scalable != nil && t.Scalable[i] }

// Dims returns the vector type that has only the dimensions from start up to end.
func (t *VectorType) Dims(start, end int) *VectorType {
	if t.Scalable == nil {
		return Vector(t.Shape[start:end], t.Elem)
	}
	return ScalableVector(t.Shape[start:end], t.Scalable[start:end], t.Elem)
}

func (s *Shaped) write(w *Writer, keyword string, scalable []bool) {
	w.Str(keyword)
	if s.Unranked {
		w.Str("*x")
	}
	for i, size := range s.Shape {
		if scalable != nil && scalable[i] {
			w.Sizes(s.Shape[i : i+1])
		} else {
			w.Size(size)
		}
		w.Str("x")
	}
	w.Type(s.Elem)
}

func (t *VectorType) Write(w *Writer) {
	t.write(w, "vector<", t.Scalable)
	w.Str(">")
}

func (t *TensorType) Write(w *Writer) {
	t.write(w, "tensor<", nil)
	if t.Encoding != nil {
		w.Str(", ")
		w.Attr(t.Encoding)
	}
	w.Str(">")
}

func (t *MemRefType) Write(w *Writer) {
	t.write(w, "memref<", nil)
	for _, attr := range [...]Attr{t.Layout, t.Space} {
		if attr != nil {
			w.Str(", ")
			w.Terse(attr)
		}
	}
	w.Str(">")
}

func (t *VectorType) String() string { return Text(t) }
func (t *TensorType) String() string { return Text(t) }
func (t *MemRefType) String() string { return Text(t) }
