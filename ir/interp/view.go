package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// A View is a memref: a window on a buffer. It never changes once it is in a [Value].
type View struct {
	Allocated, Aligned uint64 // the address that is freed, and the one that elements are counted from
	Offset             int64
	Sizes, Strides     []int64
	Elem               *Layout

	// remap, if set, is a layout that has no strides. It leads to a position in the shape remapped.
	remap    func(at []int64) []int64
	remapped []int64
}

// IsStrided reports whether the offset and strides say where the elements lie.
func (v *View) IsStrided() bool { return v.remap == nil }

// Address returns where an element lies. Subscripts that are left out at the end count as zero.
func (v *View) Address(at []int64) uint64 {
	position := v.Offset
	if v.IsStrided() {
		for d, i := range at {
			position += i * v.Strides[d]
		}
	} else {
		position = shapes.Linearize(v.remap(at), v.remapped)
	}
	return v.Aligned + uint64(position*v.Elem.Size)
}

// Span returns the address of a view's lowest byte, and the one past its highest.
func (v *View) Span() (first, end uint64) {
	low, high := v.positions()
	return v.Aligned + uint64(low*v.Elem.Size), v.Aligned + uint64(high*v.Elem.Size)
}

// positions is like Span, but counts elements from the aligned address.
func (v *View) positions() (low, high int64) {
	low, high = v.Offset, v.Offset+1
	switch {
	case slices.Contains(v.Sizes, 0):
		high = low
	case !v.IsStrided():
		low, high = 0, Volume(v.remapped)
	default:
		for d, size := range v.Sizes {
			reach := (size - 1) * v.Strides[d]
			low += min(reach, 0)
			high += max(reach, 0)
		}
	}
	return low, high
}

// Value returns the view as a memref.
func (v *View) Value() Value { return Value{more: &more{view: v, shape: v.Sizes}} }

// With returns another window on the same buffer. It is strided, whatever the layout of v.
func (v View) With(offset int64, sizes, strides []int64) Value {
	v.Offset, v.Sizes, v.Strides = offset, sizes, strides
	v.remap, v.remapped = nil, nil
	return v.Value()
}

// NewBuffer returns a new memref of a type, with the given contents, that nobody has to free.
func (m *Machine) NewBuffer(t *ir.MemRefType, contents Value) Value {
	v := m.AllocateView(t, contents.Shape(), nil, Static)
	m.Copy(v, contents)
	return v
}

// AllocateView allocates a memref. symbols give the dynamic parts of its layout; without them it is as compact as it can be.
func (m *Machine) AllocateView(t *ir.MemRefType, sizes, symbols []int64, kind Storage) Value {
	if HasNegative(sizes) {
		m.Fail("has a negative size in %v", sizes)
	}
	v := &View{Sizes: sizes, Strides: ir.RowMajorStrides(sizes), Elem: m.ElementLayout(t.Elem)}
	low, high := int64(0), Volume(sizes)
	if t.Layout != nil && high > 0 {
		m.applyLayout(v, t, symbols)
		low, high = v.positions()
	} else if layout, ok := t.Layout.(*ir.StridedAttr); ok {
		v.takeStatedStrides(layout)
	}
	before := max(-low, 0) // a negative stride may lead to elements before the aligned address
	v.Allocated = m.Allocate(ir.MulSizes(before+max(high, 0), v.Elem.Size), kind)
	v.Aligned = v.Allocated + uint64(before*v.Elem.Size)
	return v.Value()
}

// takeStatedStrides is for a view without elements, whose strides a program can still ask for.
func (v *View) takeStatedStrides(layout *ir.StridedAttr) {
	v.Offset = max(layout.Offset, 0)
	for d, stride := range layout.Strides {
		if stride != ir.Dynamic {
			v.Strides[d] = stride
		}
	}
}

// applyLayout gives a new view the layout of its type.
func (m *Machine) applyLayout(v *View, t *ir.MemRefType, symbols []int64) {
	strides, offset, isStrided := t.Strides()
	if isStrided && len(symbols) == 0 {
		v.Strides = SettleStrides(strides, v.Sizes, 1, 0)
		if offset != ir.Dynamic {
			v.Offset = offset
		}
		return
	}
	m.applyMap(v, t.LayoutMap(), symbols)
	if isStrided {
		v.measureStrides()
	}
}

// applyMap has a view find its elements through a map, in a box that is just large enough for all its results.
func (m *Machine) applyMap(v *View, layout *expr.Map, given []int64) {
	symbols := make([]int64, layout.Symbols)
	copy(symbols, given)
	v.remap = func(at []int64) []int64 { return m.Evaluate(layout, slices.Concat(at, symbols)) }
	v.remapped = make([]int64, len(layout.Results))
	for at := range m.Points(v.Sizes) {
		for d, i := range v.remap(at) {
			v.remapped[d] = max(v.remapped[d], i+1)
		}
	}
}

// measureStrides replaces a linear map by strides: each is how far one step along its dimension leads.
func (v *View) measureStrides() {
	at := make([]int64, len(v.Sizes))
	v.Offset = shapes.Linearize(v.remap(at), v.remapped)
	for d := range at {
		at[d] = 1
		v.Strides[d] = shapes.Linearize(v.remap(at), v.remapped) - v.Offset
		at[d] = 0
	}
	v.remap = nil
}

// SettleStrides chooses the strides that are dynamic, so that they make no elements overlap: the innermost is at
// least the given one, and each other leaves a gap.
func SettleStrides(stated, sizes []int64, innermost, gap int64) []int64 {
	strides, span := slices.Clone(stated), int64(1)
	for d, stride := range stated {
		if stride != ir.Dynamic {
			span += max(sizes[d]-1, 0) * max(stride, -stride)
		}
	}
	for d, stride := range slices.Backward(stated) {
		if stride != ir.Dynamic {
			continue
		}
		strides[d] = span + gap
		if d == len(stated)-1 {
			strides[d] = max(span, innermost)
		}
		span += max(sizes[d]-1, 0) * strides[d]
	}
	return strides
}
