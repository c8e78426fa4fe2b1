package interp

// Values lie in memory as LLVM has them on a 64-bit target, so that a program means the same before its conversion
// and after it, and so that native code and the interpreter can read each other's memory:
//
//	i24                 3 bytes, and 1 of padding
//	struct<(i8, i32)>   1 byte, 3 of padding, and 4 bytes
//	vector<2x3xf32>     two rows of 12 bytes, each padded to 16
//	vector<3xi4>        12 bits side by side, padded to 2 bytes

import (
	"math/bits"

	"github.com/irscope/irscope/ir"
)

// A Layout is how a type lies in memory.
type Layout struct {
	Size     int64     // in bytes, with the padding that follows it in an array
	Width    int       // in bits, of a scalar; 0 for anything else
	Members  []*Layout // one for each field of a struct, and else one for all
	Offsets  []int64   // of each field of a struct
	IsPacked bool      // it is a vector whose lanes lie bit to bit

	align  int64
	shape  []int64
	memref *ir.MemRefType // if it is that of a descriptor
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func powerOfTwoAtLeast(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

// LayoutOf returns how a type lies in memory.
func (m *Machine) LayoutOf(t ir.Type) *Layout {
	l := m.layouts[t]
	if l == nil {
		l = m.newLayout(m.Semantics.HeldAs(t))
		m.layouts[t] = l
	}
	return l
}

func (m *Machine) newLayout(t ir.Type) *Layout {
	if memref, ok := t.(*ir.MemRefType); ok {
		descriptor := *m.LayoutOf(m.descriptorType(memref))
		descriptor.memref = memref
		return &descriptor
	}
	aggregate, isAggregate := m.Semantics.AggregateOf(t)
	switch {
	case !isAggregate:
		return scalarLayout(WidthOf(t))
	case aggregate.Elem == nil:
		return m.recordLayout(aggregate)
	}
	elem := m.LayoutOf(aggregate.Elem)
	if ir.Is[*ir.VectorType](t) && len(aggregate.Shape) > 0 {
		fillsItsBytes := elem.Width == 0 || int64(elem.Width) == 8*elem.Size
		return vectorLayout(aggregate.Shape, elem, !fillsItsBytes)
	}
	return &Layout{Size: elem.Size * Volume(aggregate.Shape), Members: []*Layout{elem}, align: elem.align, shape: aggregate.Shape}
}

func scalarLayout(width int) *Layout {
	const mostAligned = 16
	l := &Layout{Width: width}
	l.align = min(powerOfTwoAtLeast(l.StoredBytes()), mostAligned)
	l.Size = roundUp(max(l.StoredBytes(), 1), l.align)
	return l
}

func (m *Machine) recordLayout(record Aggregate) *Layout {
	l := &Layout{align: 1, shape: record.Shape}
	for _, t := range record.Fields {
		field := m.LayoutOf(t)
		if !record.Packed {
			l.Size = roundUp(l.Size, field.align)
			l.align = max(l.align, field.align)
		}
		l.Members = append(l.Members, field)
		l.Offsets = append(l.Offsets, l.Size)
		l.Size += field.Size
	}
	l.Size = roundUp(l.Size, l.align)
	return l
}

// vectorLayout pads each row to a power of two of bytes, which is also the alignment.
func vectorLayout(shape []int64, lane *Layout, isPacked bool) *Layout {
	last := len(shape) - 1
	rowBytes := shape[last] * lane.Size
	if isPacked {
		rowBytes = (shape[last]*int64(lane.Width) + 7) / 8
	}
	align := powerOfTwoAtLeast(rowBytes)
	return &Layout{Size: Volume(shape[:last]) * align, Members: []*Layout{lane}, IsPacked: isPacked, align: align, shape: shape}
}

// ElementLayout is like LayoutOf, for an element of a memref. There the lanes of a vector are never packed:
// each has the room that it would have as an element, since a memref of them can be viewed as one of vectors.
func (m *Machine) ElementLayout(t ir.Type) *Layout {
	l := m.LayoutOf(t)
	if l.IsPacked {
		return vectorLayout(l.shape, l.Members[0], false)
	}
	return l
}

// StoredBytes returns how many bytes a scalar takes up, without the padding that follows it in an array.
func (l *Layout) StoredBytes() int64 { return int64(l.Width+7) / 8 }

// member returns the layout and offset of member i.
func (l *Layout) member(i int64) (*Layout, int64) {
	if l.Offsets != nil {
		return l.Members[i], l.Offsets[i]
	}
	elem := l.Members[0]
	if len(l.shape) > 1 {
		lanes := l.shape[len(l.shape)-1]
		row, lane := i/lanes, i%lanes
		return elem, row*l.align + lane*elem.Size
	}
	return elem, i * elem.Size
}

// Load returns the value that lies at an address.
func (m *Machine) Load(address uint64, l *Layout) Value {
	if l.shape == nil && l.Members == nil {
		return m.LoadScalar(address, l.Width)
	}
	return m.loadAggregate(address, l)
}

func (m *Machine) loadAggregate(address uint64, l *Layout) Value {
	elems := make([]Value, m.Count(l.shape))
	for i := range elems {
		if l.IsPacked {
			row, lane := l.laneAt(address, int64(i))
			elems[i] = m.LoadLane(row, lane, l.Members[0].Width)
			continue
		}
		member, offset := l.member(int64(i))
		elems[i] = m.Load(address+uint64(offset), member)
	}
	if l.memref != nil {
		return m.viewFromDescriptor(l.memref, Array(l.shape, elems))
	}
	return Array(l.shape, elems)
}

// Store puts a value at an address.
func (m *Machine) Store(address uint64, l *Layout, v Value) {
	if v.IsBuffer() {
		v = m.descriptor(l.memref, v.View())
	}
	switch {
	case l.Width > 0 || !v.IsArray():
		m.StoreScalar(address, v)
	case l.IsPacked:
		m.storePacked(address, l, v)
	default:
		for i, elem := range v.Elems() {
			member, offset := l.member(int64(i))
			m.Store(address+uint64(offset), member, elem)
		}
	}
}
