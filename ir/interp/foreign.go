package interp

// These let values cross to and from native code, as the bytes that they are in memory.

import (
	"bytes"

	"github.com/irscope/irscope/ir"
)

// SizeOf returns how many bytes a value of a type takes in memory.
func (m *Machine) SizeOf(t ir.Type) int64 { return m.layoutOf(t).size }

// Encode returns a value as it lies in memory.
func (m *Machine) Encode(t ir.Type, v Value) []byte {
	address := m.allocate(m.SizeOf(t), static)
	m.store(address, m.layoutOf(t), v)
	return m.Allocation(address)
}

// Allocation returns all bytes of the allocation that starts at an address.
func (m *Machine) Allocation(address uint64) []byte {
	b, _ := m.access(address, 0, "reads")
	return b.data
}

// Load returns the value of a type at an address.
func (m *Machine) Load(t ir.Type, address uint64) Value { return m.load(address, m.layoutOf(t)) }

// Bind says where a global of the llvm dialect lies.
func (m *Machine) Bind(global *ir.Op, address Value) { m.globals[global] = address }

// IsBuffer reports whether a value is a memref.
func (v Value) IsBuffer() bool { return v.view() != nil }

// Address returns where the allocation of a memref starts.
func (v Value) Address() uint64 { return v.view().aligned }

// At returns a memref like v whose allocation starts at another address.
func (v Value) At(address uint64) Value {
	moved := *v.view()
	moved.allocated, moved.aligned = address, address
	return moved.value()
}

// foreignBytes stands in for the buffer that an access would find, with a copy of just the bytes that it wants.
func (m *Machine) foreignBytes(address uint64, size int64) *buffer {
	data, err := m.options.Foreign(address, int(size))
	if err != nil {
		m.fail("leaves the address %#x, which can't be read", address)
	}
	return &buffer{data: data, defined: bytes.Repeat([]byte{1}, len(data)), storage: readOnly, origin: m.at}
}
