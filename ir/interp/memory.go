package interp

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/irscope/irscope/ir"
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
	watches []watch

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
		if m.options.Foreign != nil {
			return m.foreignBytes(address, size), 0
		}
		m.fail("%s the address %#x, which is in no buffer", verb, address)
	}
	b, offset = m.buffers[number], int64(address-number<<offsetBits)
	if b.freedBy != nil || offset < 0 || size < 0 || size > int64(len(b.data))-offset {
		m.failAccess(b, offset, size, verb)
	}
	if len(m.parallelLoops) > 0 && size > 0 {
		m.noteAccess(address, verb == "writes")
	}
	return b, offset
}

func (m *Machine) failAccess(b *buffer, offset, size int64, verb string) {
	line := b.origin.Loc.Line
	if b.freedBy != nil {
		m.fail("%s the buffer from line %d after '%s' on line %d freed it",
			verb, line, b.freedBy.Name(), b.freedBy.Loc.Line)
	}
	m.fail("%s %d bytes at offset %d, which is out of bounds: the buffer from line %d has %d",
		verb, size, offset, line, len(b.data))
}

func (m *Machine) accessToWrite(address uint64, size int64) (b *buffer, offset int64) {
	if b, offset = m.access(address, size, "writes"); b.storage == readOnly {
		m.fail("writes to the constant from line %d", b.origin.Loc.Line)
	}
	if len(b.watches) > 0 {
		b.notifyWatches(address, size)
	}
	return b, offset
}

// allDefined marks eight bytes as defined.
const allDefined uint64 = 0x0101010101010101

func (m *Machine) loadScalar(address uint64, width int) Value {
	size := int64(width+7) >> 3
	b, offset := m.access(address, size, "reads")
	data, defined := b.data[offset:offset+size], b.defined[offset:offset+size]
	switch {
	case size == 8 && binary.LittleEndian.Uint64(defined) == allDefined:
		return Value{Bits: num.NewUint(width, binary.LittleEndian.Uint64(data))}
	case size == 4 && binary.LittleEndian.Uint32(defined) == uint32(allDefined>>32):
		return Value{Bits: num.NewUint(width, uint64(binary.LittleEndian.Uint32(data)))}
	}
	bits := num.IntFromBytes(width, string(data))
	if !slices.Contains(defined, 0) {
		return Value{Bits: bits}
	}
	return tainted(bits, cmp.Or(b.poisons[offset], &Cause{m.at, "reads memory that was never written"}))
}

func (m *Machine) storeScalar(address uint64, v Value) {
	size := int64(v.Bits.Width()+7) >> 3
	b, offset := m.accessToWrite(address, size)
	data, defined := b.data[offset:offset+size], b.defined[offset:offset+size]
	switch {
	case v.Poison() != nil:
		if b.poisons == nil {
			b.poisons = map[int64]*Cause{}
		}
		b.poisons[offset] = v.Poison()
		clear(defined)
	case size == 8:
		binary.LittleEndian.PutUint64(data, v.Bits.Uint64())
		binary.LittleEndian.PutUint64(defined, allDefined)
	case size == 4:
		binary.LittleEndian.PutUint32(data, uint32(v.Bits.Uint64()))
		binary.LittleEndian.PutUint32(defined, uint32(allDefined>>32))
	default:
		v.Bits.AppendBytes(data[:0])
		// The padding after a number such as an i24 is moved along with it, and must not make it poison.
		padded := roundUp(size, min(powerOfTwoAtLeast(size), 16))
		for i := offset; i < min(offset+padded, int64(len(b.defined))); i++ {
			b.defined[i] = 1
		}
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
