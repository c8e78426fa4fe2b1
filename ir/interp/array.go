package interp

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/irscope/irscope/ir"
)

// Volume returns the number of elements in a shape, or the greatest int64 if that overflows.
func Volume(shape []int64) int64 { return (&ir.Shaped{Shape: shape}).Count() }

// HasNegative reports whether any of some numbers is below zero.
func HasNegative(numbers []int64) bool {
	return slices.ContainsFunc(numbers, func(n int64) bool { return n < 0 })
}

// Count returns the number of elements in a shape that is about to be filled, within the limits.
func (m *Machine) Count(shape []int64) int64 {
	if HasNegative(shape) {
		m.Fail("has a negative size in %v", shape)
	}
	count := Volume(shape)
	if count > m.options.Memory/int64(unsafe.Sizeof(Value{})) {
		m.Stop(ErrLimit, "needs %d elements, which exceeds the limit of %d MiB of memory", count, m.options.Memory>>20)
	}
	if count == 0 {
		m.spendOnEmpty(shape)
	}
	m.Spend(count)
	return count
}

// spendOnEmpty charges a strict run for a shape without elements, since the loops that it becomes still make their outer trips.
func (m *Machine) spendOnEmpty(shape []int64) {
	const plenty = 1 << 50
	if m.options.Strict {
		others := slices.DeleteFunc(slices.Clone(shape), func(size int64) bool { return size <= 0 })
		m.Spend(min(Volume(others), plenty))
	}
}

// Points yields each position in a shape in row-major order, in one reused slice.
func (m *Machine) Points(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
			m.spendOnEmpty(shape)
			return
		}
		at := make([]int64, len(shape))
		for yield(at) {
			m.Spend(1)
			if !advance(at, shape) {
				return
			}
		}
	}
}

// advance moves to the next position in row-major order, and reports whether there is one.
func advance(at, shape []int64) bool {
	for d := len(shape) - 1; d >= 0; d-- {
		at[d]++
		if at[d] < shape[d] {
			return true
		}
		at[d] = 0
	}
	return false
}

// Build returns the array whose element at each position is what elem gives.
func (m *Machine) Build(shape []int64, elem func(at []int64) Value) Value {
	elems := make([]Value, 0, m.Count(shape))
	for at := range m.Points(shape) {
		elems = append(elems, elem(at))
	}
	return Array(shape, elems)
}

// Splat returns the array whose elements are all the same.
func (m *Machine) Splat(shape []int64, elem Value) Value {
	return Array(shape, slices.Repeat([]Value{elem}, int(m.Count(shape))))
}

// Writable returns a copy of a tensor or vector that may be changed, and a memref as it is.
func (m *Machine) Writable(v Value) Value {
	if !v.IsArray() {
		return v
	}
	m.Spend(int64(len(v.Elems()) / 16))
	return Array(v.Shape(), slices.Clone(v.Elems()))
}

// InBounds reports whether a position lies within a shape.
func InBounds(at, shape []int64) bool {
	for d, i := range at {
		if i < 0 || i >= shape[d] {
			return false
		}
	}
	return true
}

// Contents returns the elements of a memref as a tensor, and any other value as it is.
func (m *Machine) Contents(v Value) Value {
	if !v.IsBuffer() {
		return v
	}
	return m.Build(v.View().Sizes, func(at []int64) Value { return m.Element(v, at) })
}

// Copy sets each element of a memref, or of an array that is writable, to that of another value.
func (m *Machine) Copy(to, from Value) {
	if !slices.Equal(to.Shape(), from.Shape()) {
		m.Fail("copies sizes %v to sizes %v", from.Shape(), to.Shape())
	}
	for at := range m.Points(from.Shape()) {
		m.Set(to, at, m.Element(from, at))
	}
}
