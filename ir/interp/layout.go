package interp

import (
	"math/bits"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// A layout is how a type lies in memory, as LLVM has it on a 64-bit target.
type layout struct {
	t           ir.Type
	size, align int64
	width       int       // of a scalar; 0 for anything else
	members     []*layout // one for each field of a struct, and else one for all
	offsets     []int64   // of each field of a struct
	shape       []int64
	isPacked    bool // it is a vector whose lanes lie bit to bit
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func powerOfTwoAtLeast(n int64) int64 { return 1 << bits.Len64(uint64(max(n, 1)-1)) }

func (m *Machine) layoutOf(t ir.Type) *layout {
	if known := m.layouts[t]; known != nil {
		return known
	}
	l := &layout{t: t, align: 1}
	member, shape, composite := members(t)
	switch t := t.(type) {
	case *ir.MemRefType:
		*l = *m.layoutOf(descriptorType(t))
		l.t = t
	case *llvm.StructType:
		for _, fieldType := range t.Fields {
			field := m.layoutOf(fieldType)
			if !t.Packed {
				l.size, l.align = roundUp(l.size, field.align), max(l.align, field.align)
			}
			l.members, l.offsets = append(l.members, field), append(l.offsets, l.size)
			l.size += field.size
		}
		l.size, l.shape = roundUp(l.size, l.align), shape
	default:
		if composite {
			elem := m.layoutOf(member(0))
			l.members, l.shape = []*layout{elem}, shape
			l.size, l.align = elem.size*product(shape), elem.align
		} else {
			l.width = widthOf(t)
			l.align = min(powerOfTwoAtLeast(l.storedBytes()), 16)
			l.size = roundUp(max(l.storedBytes(), 1), l.align)
		}
		if ir.Is[*ir.VectorType](t) && len(shape) > 0 { // each row is padded
			lane, lanes := l.members[0], shape[len(shape)-1]
			l.isPacked = lane.width > 0 && int64(lane.width) != 8*lane.size
			l.align = powerOfTwoAtLeast(lanes * lane.size)
			if l.isPacked {
				l.align = powerOfTwoAtLeast((lanes*int64(lane.width) + 7) / 8)
			}
			l.size = product(shape[:len(shape)-1]) * l.align
		}
	}
	m.layouts[t] = l
	return l
}

// elementLayout is like layoutOf, for an element of a memref. There the lanes of a vector are never
// packed: each has the room that it would have as an element, since vector.type_cast shows it as one.
func (m *Machine) elementLayout(t ir.Type) *layout {
	l := m.layoutOf(t)
	if !l.isPacked {
		return l
	}
	spaced, last := *l, len(l.shape)-1
	spaced.isPacked, spaced.align = false, powerOfTwoAtLeast(l.shape[last]*l.members[0].size)
	spaced.size = product(l.shape[:last]) * spaced.align
	return &spaced
}

// storedBytes returns how many bytes a scalar takes up, without the padding that follows it in an array.
func (l *layout) storedBytes() int64 { return int64(l.width+7) / 8 }

// member returns the layout and offset of member i.
func (l *layout) member(i int64) (*layout, int64) {
	if l.offsets != nil {
		return l.members[i], l.offsets[i]
	}
	if elem := l.members[0]; len(l.shape) > 1 {
		row := l.shape[len(l.shape)-1]
		return elem, i/row*l.align + i%row*elem.size
	}
	return l.members[0], i * l.members[0].size
}

func (m *Machine) load(address uint64, l *layout) Value {
	if l.shape == nil && l.members == nil {
		return m.loadScalar(address, l.width)
	}
	return m.loadComposite(address, l)
}

func (m *Machine) loadComposite(address uint64, l *layout) Value {
	elems := make([]Value, m.count(l.shape))
	for i := range elems {
		if l.isPacked {
			row, lane := l.laneAt(address, int64(i))
			elems[i] = m.loadLane(row, lane, l.members[0].width)
			continue
		}
		member, offset := l.member(int64(i))
		elems[i] = m.load(address+uint64(offset), member)
	}
	if memref, ok := l.t.(*ir.MemRefType); ok {
		return m.viewFromDescriptor(memref, array(l.shape, elems))
	}
	return array(l.shape, elems)
}

func (m *Machine) store(address uint64, l *layout, v Value) {
	if v.view() != nil {
		v = m.descriptor(l.t.(*ir.MemRefType), v.view())
	}
	if !v.isArray() {
		m.storeScalar(address, v)
		return
	}
	if l.isPacked {
		m.storePacked(address, l, v)
		return
	}
	for i, elem := range v.Elems() {
		member, offset := l.member(int64(i))
		m.store(address+uint64(offset), member, elem)
	}
}
