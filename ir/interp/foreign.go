package interp

// These let values cross to and from native code, as the bytes that they are in memory.

import (
	"bytes"

	"github.com/irscope/irscope/ir"
)

// Encode returns a value as it lies in memory.
func (m *Machine) Encode(t ir.Type, v Value) []byte {
	address := m.Allocate(m.LayoutOf(t).Size, Static)
	m.Store(address, m.LayoutOf(t), v)
	return m.Allocation(address)
}

// Allocation returns all bytes of the allocation that starts at an address.
func (m *Machine) Allocation(address uint64) []byte {
	b, _ := m.access(address, 0, "reads")
	return b.data
}

// foreignBytes stands in for the buffer that an access would find, with a copy of just the bytes that it wants.
func (m *Machine) foreignBytes(address uint64, size int64) *buffer {
	data, err := m.options.Foreign(address, int(size))
	if err != nil {
		m.Fail("leaves the address %#x, which can't be read", address)
	}
	return &buffer{data: data, defined: bytes.Repeat([]byte{1}, len(data)), storage: readOnly, origin: m.Running}
}
