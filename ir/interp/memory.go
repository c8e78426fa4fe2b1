package interp

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

// An address is a buffer's number in its high bits and an offset in the low
// ones, so it survives being cast to an integer, and no arithmetic within
// reason leads from one buffer to another.
const offsetBits = 36

type memory struct {
	buffers []*buffer // number 0 is the null pointer's
	inUse   int64
	stack   []*buffer // stack allocations, newest last
}

type storage uint8

const (
	onHeap storage = iota
	onStack
	static
	readOnly
)

type buffer struct {
	data []byte
	// defined says of each byte whether a value, and not poison, was stored there.
	defined []byte
	poisons map[int64]*Cause // by offset
	storage storage

	origin, freedBy *ir.Op
	function        *ir.Op // that the address stands for
}

func (m *Machine) allocate(size int64, kind storage) uint64 {
	const overhead = 128 // so that the record of a freed buffer counts too
	if size < 0 || size > m.options.Memory-m.inUse-overhead {
		m.stop(ErrLimit, "allocates %d bytes, which exceeds the limit of %d MiB of memory", size, m.options.Memory>>20)
	}
	m.spend(size / 256)
	m.inUse += size + overhead
	b := &buffer{data: make([]byte, size), defined: make([]byte, size), storage: kind, origin: m.at}
	if m.buffers = append(m.buffers, b); kind == onStack {
		m.stack = append(m.stack, b)
	}
	return uint64(len(m.buffers)-1) << offsetBits
}

func (m *Machine) release(b *buffer) {
	m.inUse -= int64(len(b.data))
	b.data, b.defined, b.poisons, b.freedBy = nil, nil, nil, m.at
}

// popStack ends all but the given number of stack allocations.
func (m *Machine) popStack(height int) {
	for _, b := range m.stack[min(height, len(m.stack)):] {
		m.release(b)
	}
	m.stack = m.stack[:min(height, len(m.stack))]
}

func (m *Machine) free(address uint64) {
	if address == 0 {
		return
	}
	b, offset := m.access(address, 0, "frees")
	if b.storage != onHeap || offset != 0 {
		m.fail("frees memory that is not a heap allocation: it comes from line %d", b.origin.Loc.Line)
	}
	m.release(b)
}

// Leaks returns the op that made each heap allocation that is still live.
func (m *Machine) Leaks() (origins []*ir.Op) {
	for _, b := range m.buffers[1:] {
		if b.storage == onHeap && b.freedBy == nil {
			origins = append(origins, b.origin)
		}
	}
	return origins
}

// access returns the place of some bytes, which must be live.
func (m *Machine) access(address uint64, size int64, verb string) (b *buffer, offset int64) {
	// An offset may be a little below zero, so round to the nearest buffer.
	number := (address + 1<<(offsetBits-1)) >> offsetBits
	if number == 0 || number >= uint64(len(m.buffers)) {
		m.fail("%s the address %#x, which is in no buffer", verb, address)
	}
	b, offset = m.buffers[number], int64(address-number<<offsetBits)
	if b.freedBy != nil {
		m.fail("%s the buffer from line %d after '%s' on line %d freed it", verb, b.origin.Loc.Line, b.freedBy.Name(), b.freedBy.Loc.Line)
	}
	if offset < 0 || size < 0 || size > int64(len(b.data))-offset {
		m.fail("%s %d bytes at offset %d, which is out of bounds: the buffer from line %d has %d", verb, size, offset, b.origin.Loc.Line, len(b.data))
	}
	return b, offset
}

func (m *Machine) accessToWrite(address uint64, size int64) (b *buffer, offset int64) {
	if b, offset = m.access(address, size, "writes"); b.storage == readOnly {
		m.fail("writes to the constant from line %d", b.origin.Loc.Line)
	}
	return b, offset
}

func (m *Machine) loadScalar(address uint64, width int) Value {
	size := int64(width+7) / 8
	b, offset := m.access(address, size, "reads")
	var v Value
	data, defined, allDefined := b.data[offset:offset+size], b.defined[offset:offset+size], false
	switch size {
	case 8:
		v.Bits, allDefined = num.NewUint(width, binary.LittleEndian.Uint64(data)), binary.LittleEndian.Uint64(defined) == 0x0101010101010101
	case 4:
		v.Bits, allDefined = num.NewUint(width, uint64(binary.LittleEndian.Uint32(data))), binary.LittleEndian.Uint32(defined) == 0x01010101
	default:
		v.Bits, allDefined = num.IntFromBytes(width, string(data)), bytes.IndexByte(defined, 0) < 0
	}
	if !allDefined {
		if v.Poison = b.poisons[offset]; v.Poison == nil {
			v.Poison = &Cause{m.at, "reads memory that was never written"}
		}
	}
	return v
}

const allOnes = "\x01\x01\x01\x01\x01\x01\x01\x01"

func (m *Machine) storeScalar(address uint64, v Value) {
	size := int64(v.Bits.Width()+7) / 8
	b, offset := m.accessToWrite(address, size)
	defined := b.defined[offset : offset+size]
	if v.Poison != nil {
		if clear(defined); b.poisons == nil {
			b.poisons = map[int64]*Cause{}
		}
		b.poisons[offset] = v.Poison
		return
	}
	v.Bits.AppendBytes(b.data[offset:offset])
	for len(defined) > 0 {
		defined = defined[copy(defined, allOnes):]
	}
}

func (m *Machine) move(to, from uint64, size int64) {
	if size == 0 {
		return
	}
	source, start := m.access(from, size, "reads")
	target, offset := m.accessToWrite(to, size)
	m.spend(size / 64)
	copy(target.data[offset:], source.data[start:start+size])
	copy(target.defined[offset:], source.defined[start:start+size])
}

// A layout is how a type lies in memory, as LLVM has it on a 64-bit target.
type layout struct {
	t           ir.Type
	size, align int64
	width       int       // of a scalar; 0 for anything else
	members     []*layout // one for each field of a struct, and else one for all
	offsets     []int64   // of each field of a struct
	shape       []int64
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
			l.members, l.offsets, l.size = append(l.members, field), append(l.offsets, l.size), l.size+field.size
		}
		l.size, l.shape = roundUp(l.size, l.align), shape
	default:
		if composite {
			elem := m.layoutOf(member(0))
			l.members, l.shape, l.size, l.align = []*layout{elem}, shape, elem.size*(&ir.Shaped{Shape: shape}).Count(), elem.align
		} else {
			l.width = widthOf(t)
			l.size = powerOfTwoAtLeast(int64(l.width+7) / 8)
			l.align = min(l.size, 16)
		}
		if ir.Is[*ir.VectorType](t) && len(shape) > 0 { // each row is padded
			row := shape[len(shape)-1]
			l.align = powerOfTwoAtLeast(row * l.members[0].size)
			l.size = l.size / (row * l.members[0].size) * l.align
		}
	}
	m.layouts[t] = l
	return l
}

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
	if l.members == nil && l.shape == nil {
		return m.loadScalar(address, l.width)
	}
	elems := make([]Value, m.count(l.shape))
	for i := range elems {
		member, offset := l.member(int64(i))
		elems[i] = m.load(address+uint64(offset), member)
	}
	v := Value{Array: &Array{l.shape, elems}}
	if memref, ok := l.t.(*ir.MemRefType); ok {
		return m.viewFromDescriptor(memref, v)
	}
	return v
}

func (m *Machine) store(address uint64, l *layout, v Value) {
	if v.View != nil {
		v = m.descriptor(l.t.(*ir.MemRefType), v.View)
	}
	if v.Array == nil {
		m.storeScalar(address, v)
		return
	}
	for i, elem := range v.Array.Elems {
		member, offset := l.member(int64(i))
		m.store(address+uint64(offset), member, elem)
	}
}
