package interp

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// Memory is a list of buffers, one for each allocation. Each byte knows whether it holds a value, and a buffer is
// remembered after it is freed, so every stray access can be told from a good one and traced to its allocation.
//
// An address is a buffer's number in its high bits and an offset in the low
// ones, so it survives being cast to an integer, and no arithmetic within
// reason leads from one buffer to another.
const offsetBits = 36

type memory struct {
	buffers []*buffer // number 0 is the null pointer's
	inUse   int64
	stack   []*buffer // stack allocations, newest last
}

// Storage says how long an allocation lives.
type Storage uint8

// The kinds of storage.
const (
	OnHeap  Storage = iota // until it is freed
	OnStack                // until the call returns
	Static                 // for the whole run
	readOnly
)

type buffer struct {
	data []byte
	// defined says of each byte whether a value, and not poison, was stored there.
	defined []byte
	poisons map[int64]*Cause // by offset
	storage Storage
	watches []watch

	origin, freedBy *ir.Op
	function        *ir.Op // that the address stands for
}

// Allocate returns the address of new bytes, which hold nothing yet.
func (m *Machine) Allocate(size int64, kind Storage) uint64 {
	const overhead = 128 // so that the record of a freed buffer counts too
	if size < 0 || size > m.options.Memory-m.inUse-overhead {
		m.Stop(ErrLimit, "allocates %d bytes, which exceeds the limit of %d MiB of memory", size, m.options.Memory>>20)
	}
	m.Spend(size / 256)
	m.inUse += size + overhead
	b := &buffer{data: make([]byte, size), defined: make([]byte, size), storage: kind, origin: m.Running}
	m.buffers = append(m.buffers, b)
	if kind == OnStack {
		m.stack = append(m.stack, b)
	}
	return uint64(len(m.buffers)-1) << offsetBits
}

// MakeReadOnly forbids all further writes to the allocation that starts at an address.
func (m *Machine) MakeReadOnly(address uint64) { m.buffers[address>>offsetBits].storage = readOnly }

// AllocateCode returns a new address through which a function can be called.
func (m *Machine) AllocateCode(function *ir.Op) uint64 {
	address := m.Allocate(0, readOnly)
	m.buffers[address>>offsetBits].function = function
	return address
}

func (m *Machine) release(b *buffer) {
	m.inUse -= int64(len(b.data))
	b.data, b.defined, b.poisons = nil, nil, nil
	b.freedBy = m.Running
}

// StackHeight returns the number of stack allocations that are live.
func (m *Machine) StackHeight() int { return len(m.stack) }

// PopStack ends all but the given number of stack allocations.
func (m *Machine) PopStack(height int) {
	height = min(height, len(m.stack))
	for _, b := range m.stack[height:] {
		m.release(b)
	}
	m.stack = m.stack[:height]
}

// Free ends a heap allocation. As in C, the null pointer may be freed.
func (m *Machine) Free(address uint64) {
	if address == 0 {
		return
	}
	b, offset := m.access(address, 0, "frees")
	if b.storage != OnHeap || offset != 0 {
		m.Fail("frees memory that is not a heap allocation: it comes from line %d", b.origin.Loc.Line)
	}
	m.release(b)
}

// Leaks returns the op that made each heap allocation that is still live.
func (m *Machine) Leaks() (origins []*ir.Op) {
	for _, b := range m.buffers[1:] {
		if b.storage == OnHeap && b.freedBy == nil {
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
		m.Fail("%s the address %#x, which is in no buffer", verb, address)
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
		m.Fail("%s the buffer from line %d after '%s' on line %d freed it",
			verb, line, b.freedBy.Name(), b.freedBy.Loc.Line)
	}
	m.Fail("%s %d bytes at offset %d, which is out of bounds: the buffer from line %d has %d",
		verb, size, offset, line, len(b.data))
}

func (m *Machine) accessToWrite(address uint64, size int64) (b *buffer, offset int64) {
	b, offset = m.access(address, size, "writes")
	if b.storage == readOnly {
		m.Fail("writes to the constant from line %d", b.origin.Loc.Line)
	}
	if len(b.watches) > 0 {
		b.notifyWatches(address, size)
	}
	return b, offset
}

// allDefined marks eight bytes as defined.
const allDefined uint64 = 0x0101010101010101

// LoadScalar returns the number or pointer of a width that lies at an address.
func (m *Machine) LoadScalar(address uint64, width int) Value {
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
	return Tainted(bits, cmp.Or(b.poisons[offset], &Cause{m.Running, "reads memory that was never written"}))
}

// StoreScalar puts a number or pointer at an address.
func (m *Machine) StoreScalar(address uint64, v Value) {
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
	case v.IsArray():
		m.Stop(ErrUnsupported, "stores a value of several parts, whose type does not say how it is held")
	default:
		v.Bits.AppendBytes(data[:0])
		// The padding after a number such as an i24 is moved along with it, and must not make it poison.
		padded := roundUp(size, min(powerOfTwoAtLeast(size), 16))
		for i := offset; i < min(offset+padded, int64(len(b.defined))); i++ {
			b.defined[i] = 1
		}
	}
}

// FillBytes stores one byte many times.
func (m *Machine) FillBytes(address uint64, b Value, count int64) {
	m.Spend(count / 8)
	for i := range uint64(count) {
		m.StoreScalar(address+i, b)
	}
}

// CopyBytes copies between places that may overlap. Bytes that held nothing still hold nothing.
func (m *Machine) CopyBytes(to, from uint64, size int64) {
	if size == 0 {
		return
	}
	source, start := m.access(from, size, "reads")
	target, offset := m.accessToWrite(to, size)
	m.Spend(size / 64)
	copy(target.data[offset:], source.data[start:start+size])
	copy(target.defined[offset:], source.defined[start:start+size])
}
