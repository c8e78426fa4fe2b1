package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// A view is a memref: a window on a buffer. It is immutable.
type view struct {
	allocated, aligned uint64
	offset             int64
	sizes, strides     []int64
	elem               *layout
	// remap, if set, is a layout that has no strides. It leads to a position in the shape remapped.
	remap    func(at []int64) []int64
	remapped []int64
}

func (v *view) address(at []int64) uint64 {
	position := v.offset
	if v.remap != nil {
		position = vector.Linearize(v.remap(at), v.remapped)
	} else {
		for d, i := range at {
			position += i * v.strides[d]
		}
	}
	return v.aligned + uint64(position*v.elem.size)
}

// span returns the address of a view's lowest byte, and the one past its highest.
func (v *view) span() (first, end uint64) {
	low, high := v.offset, v.offset+1
	switch {
	case slices.Contains(v.sizes, 0):
		high = low
	case v.remap != nil:
		low, high = 0, product(v.remapped)
	default:
		for d, size := range v.sizes {
			reach := (size - 1) * v.strides[d]
			low, high = low+min(reach, 0), high+max(reach, 0)
		}
	}
	return v.aligned + uint64(low*v.elem.size), v.aligned + uint64(high*v.elem.size)
}

func (v *view) value() Value { return Value{more: &more{view: v, shape: v.sizes}} }

// with returns another window on the same buffer.
func (v view) with(offset int64, sizes, strides []int64) Value {
	v.offset, v.sizes, v.strides = offset, sizes, strides
	return v.value()
}

// NewBuffer returns a new memref of a type, with the given contents, that nobody has to free.
func (m *Machine) NewBuffer(t *ir.MemRefType, contents Value) Value {
	v := m.newView(t, contents.Shape(), nil, static)
	m.copyInto(v, contents)
	return v
}

// FillGaps sets the elements of its allocation that a strided memref leaves out. It returns the whole allocation, as one row.
func (m *Machine) FillGaps(v Value, elem Value) Value {
	count := int64(len(m.Allocation(v.Address()))) / v.view().elem.size
	whole, contents := v.view().with(0, []int64{count}, []int64{1}), m.Contents(v)
	m.copyInto(whole, m.splat(whole.Shape(), elem))
	m.copyInto(v, contents)
	return whole
}

// newView allocates a memref. symbols give the dynamic parts of its layout; without them it is as compact as it can be.
func (m *Machine) newView(t *ir.MemRefType, sizes, symbols []int64, kind storage) Value {
	if slices.ContainsFunc(sizes, func(size int64) bool { return size < 0 }) {
		m.fail("has a negative size in %v", sizes)
	}
	v := &view{sizes: sizes, strides: ir.RowMajorStrides(sizes), elem: m.elementLayout(t.Elem)}
	count := product(sizes)
	if t.Layout != nil && count > 0 {
		count = m.applyLayout(v, t, symbols)
	} else if layout, ok := t.Layout.(*ir.StridedAttr); ok { // even an empty view has the strides that its type states
		v.offset = max(layout.Offset, 0)
		for d, stride := range layout.Strides {
			if stride != ir.Dynamic {
				v.strides[d] = stride
			}
		}
	}
	v.allocated = m.allocate(ir.MulSizes(count, v.elem.size), kind)
	v.aligned = v.allocated
	return v.value()
}

// applyLayout gives a new view the layout of its type, and returns the number of elements that it spans.
func (m *Machine) applyLayout(v *view, t *ir.MemRefType, symbols []int64) (span int64) {
	strides, offset, strided := t.Strides()
	if !strided || len(symbols) > 0 {
		layout := t.LayoutMap()
		symbols = append(slices.Clone(symbols), make([]int64, layout.Symbols-len(symbols))...)
		v.remap = func(at []int64) []int64 { return m.evaluate(layout, slices.Concat(at, symbols)) }
		v.remapped = make([]int64, len(layout.Results))
		for at := range m.points(v.sizes) {
			for d, i := range v.remap(at) {
				v.remapped[d] = max(v.remapped[d], i+1)
			}
		}
		if strided { // with its symbols known, it has strides after all
			origin := make([]int64, len(v.sizes))
			v.offset = vector.Linearize(v.remap(origin), v.remapped)
			for d := range origin {
				origin[d] = 1
				v.strides[d], origin[d] = vector.Linearize(v.remap(origin), v.remapped)-v.offset, 0
			}
			v.remap = nil
		}
		return product(v.remapped)
	}
	v.strides, span = SettleStrides(strides, v.sizes, 1, 0)
	v.offset = max(offset, 0)
	return v.offset + span
}

// SettleStrides chooses the strides that are dynamic, so that they make no elements overlap: the innermost is at
// least the given one, and each other leaves a gap. It also returns the number of elements that they all span.
func SettleStrides(stated, sizes []int64, innermost, gap int64) (strides []int64, span int64) {
	strides, span = slices.Clone(stated), 1
	for d, stride := range stated {
		if stride != ir.Dynamic {
			span += max(sizes[d]-1, 0) * stride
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
	return strides, span
}

// descriptorType returns the struct that stands for a memref in the llvm dialect.
func descriptorType(t *ir.MemRefType) ir.Type {
	if t.Unranked {
		return llvm.Struct(ir.I64, llvm.Ptr)
	}
	if t.Rank() == 0 {
		return llvm.Struct(llvm.Ptr, llvm.Ptr, ir.I64)
	}
	perDim := llvm.Array(int64(t.Rank()), ir.I64)
	return llvm.Struct(llvm.Ptr, llvm.Ptr, ir.I64, perDim, perDim)
}

func ofRank(rank int64, elem ir.Type) *ir.MemRefType {
	return ir.MemRef(slices.Repeat([]int64{ir.Dynamic}, int(rank)), elem, nil, nil)
}

func indices(numbers []int64) Value {
	elems := make([]Value, len(numbers))
	for i, n := range numbers {
		elems[i] = index(n)
	}
	return list(elems...)
}

func (m *Machine) descriptor(t *ir.MemRefType, v *view) Value {
	if v.remap != nil {
		m.stop(ErrUnsupported, "needs the descriptor of a memref whose layout has no strides")
	}
	if rank := int64(len(v.sizes)); t.Unranked {
		ranked := m.layoutOf(ofRank(rank, t.Elem))
		address := m.allocate(ranked.size, static)
		m.store(address, ranked, v.value())
		return list(index(rank), pointer(address))
	}
	fields := []Value{pointer(v.allocated), pointer(v.aligned), index(v.offset)}
	if len(v.sizes) > 0 {
		fields = append(fields, indices(v.sizes), indices(v.strides))
	}
	return list(fields...)
}

// viewFromDescriptor tolerates poison: a field that is never set must not be used either, and then reads as zero.
func (m *Machine) viewFromDescriptor(t *ir.MemRefType, descriptor Value) Value {
	const maxRank = 1 << 10
	fields := descriptor.Elems()
	if t.Unranked {
		rank, address := fields[0].Bits.Int64(), fields[1].Bits.Uint64()
		if address != 0 && rank >= 0 && rank < maxRank {
			return m.load(address, m.layoutOf(ofRank(rank, t.Elem)))
		}
		return (&view{elem: m.elementLayout(t.Elem)}).value()
	}
	v := &view{
		allocated: fields[0].Bits.Uint64(), aligned: fields[1].Bits.Uint64(), offset: fields[2].Bits.Int64(),
		elem: m.elementLayout(t.Elem),
	}
	for d := range t.Rank() {
		v.sizes = append(v.sizes, fields[3].Elems()[d].Bits.Int64())
		v.strides = append(v.strides, fields[4].Elems()[d].Bits.Int64())
	}
	return v.value()
}
