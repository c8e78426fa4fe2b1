package interp

// In memory, and as the argument of an external function, a memref is the struct that it becomes in the llvm dialect:
//
//	ranked      allocated, aligned, offset, [sizes], [strides]
//	unranked    rank, the address of a ranked descriptor

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// descriptorType returns a tuple with the fields of a memref's descriptor. Each scalar in it is a word.
func (m *Machine) descriptorType(t *ir.MemRefType) ir.Type {
	if known := m.descriptorTypes[t]; known != nil {
		return known
	}
	fields := []ir.Type{ir.I64, ir.I64, ir.I64}
	if t.Unranked {
		fields = fields[:2]
	} else if t.Rank() > 0 {
		perDim := ir.Tuple(slices.Repeat([]ir.Type{ir.I64}, t.Rank())...)
		fields = append(fields, perDim, perDim)
	}
	m.descriptorTypes[t] = ir.Tuple(fields...)
	return m.descriptorTypes[t]
}

// ofRank returns the type of a memref whose sizes are all dynamic.
func ofRank(rank int64, elem ir.Type) *ir.MemRefType {
	return ir.MemRef(slices.Repeat([]int64{ir.Dynamic}, int(rank)), elem, nil, nil)
}

func (m *Machine) descriptor(t *ir.MemRefType, v *View) Value {
	if !v.IsStrided() {
		m.Stop(ErrUnsupported, "needs the descriptor of a memref whose layout has no strides")
	}
	if t.Unranked {
		rank := int64(len(v.Sizes))
		ranked := m.LayoutOf(ofRank(rank, t.Elem))
		address := m.Allocate(ranked.Size, Static)
		m.Store(address, ranked, v.Value())
		return List(Index(rank), Pointer(address))
	}
	fields := []Value{Pointer(v.Allocated), Pointer(v.Aligned), Index(v.Offset)}
	if len(v.Sizes) > 0 {
		fields = append(fields, Indices(v.Sizes), Indices(v.Strides))
	}
	return List(fields...)
}

// viewFromDescriptor tolerates poison, since a field that is never set must not be used either.
// Such a field reads as zero, or as the size that the type states.
func (m *Machine) viewFromDescriptor(t *ir.MemRefType, descriptor Value) Value {
	if t.Unranked {
		return m.viewFromUnranked(t, descriptor)
	}
	fields := descriptor.Elems()
	v := &View{
		Allocated: fields[0].Bits.Uint64(),
		Aligned:   fields[1].Bits.Uint64(),
		Offset:    fields[2].Bits.Int64(),
		Elem:      m.ElementLayout(t.Elem),
	}
	for d, stated := range t.Shape {
		size, stride := fields[3].Elems()[d], fields[4].Elems()[d]
		if size.Poison() != nil && stated != ir.Dynamic {
			size = Index(stated)
		}
		v.Sizes = append(v.Sizes, size.Bits.Int64())
		v.Strides = append(v.Strides, stride.Bits.Int64())
	}
	return v.Value()
}

func (m *Machine) viewFromUnranked(t *ir.MemRefType, descriptor Value) Value {
	const maxRank = 1 << 10
	rank, address := descriptor.Elems()[0].Bits.Int64(), descriptor.Elems()[1].Bits.Uint64()
	if address == 0 || rank < 0 || rank >= maxRank {
		return (&View{Elem: m.ElementLayout(t.Elem)}).Value()
	}
	return m.Load(address, m.LayoutOf(ofRank(rank, t.Elem)))
}
