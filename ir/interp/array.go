package interp

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/irscope/irscope/ir"
)

// product returns the number of elements in a shape, or the greatest int64 if that overflows.
func product(shape []int64) int64 { return (&ir.Shaped{Shape: shape}).Count() }

// count returns the number of elements in a shape that is about to be filled, within the limits.
func (m *Machine) count(shape []int64) int64 {
	if slices.ContainsFunc(shape, func(size int64) bool { return size < 0 }) {
		m.fail("has a negative size in %v", shape)
	}
	count := product(shape)
	if count > m.options.Memory/int64(unsafe.Sizeof(Value{})) {
		m.stop(ErrLimit, "needs %d elements, which exceeds the limit of %d MiB of memory", count, m.options.Memory>>20)
	}
	if count == 0 {
		m.spendOnEmpty(shape)
	}
	m.spend(count)
	return count
}

// spendOnEmpty charges a strict run for a shape without elements, since the loops that it becomes still make their outer trips.
func (m *Machine) spendOnEmpty(shape []int64) {
	const plenty = 1 << 50
	if m.options.Strict {
		m.spend(min(product(slices.DeleteFunc(slices.Clone(shape), func(size int64) bool { return size <= 0 })), plenty))
	}
}

// points yields each position in a shape in row-major order, in one reused slice.
func (m *Machine) points(shape []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		if slices.ContainsFunc(shape, func(size int64) bool { return size <= 0 }) {
			m.spendOnEmpty(shape)
			return
		}
		for at := make([]int64, len(shape)); yield(at); {
			m.spend(1)
			if !advance(at, shape) {
				return
			}
		}
	}
}

// advance moves to the next position in row-major order, and reports whether there is one.
func advance(at, shape []int64) bool {
	for d := len(shape) - 1; d >= 0; d-- {
		if at[d]++; at[d] < shape[d] {
			return true
		}
		at[d] = 0
	}
	return false
}

// build returns the array whose element at each position is what elem gives.
func (m *Machine) build(shape []int64, elem func(at []int64) Value) Value {
	elems := make([]Value, 0, m.count(shape))
	for at := range m.points(shape) {
		elems = append(elems, elem(at))
	}
	return array(shape, elems)
}

func (m *Machine) splat(shape []int64, elem Value) Value {
	return array(shape, slices.Repeat([]Value{elem}, int(m.count(shape))))
}

// writable returns a copy of a tensor or vector that may be changed, and a memref as it is.
func (m *Machine) writable(v Value) Value {
	if !v.isArray() {
		return v
	}
	m.spend(int64(len(v.Elems()) / 16))
	return array(v.Shape(), slices.Clone(v.Elems()))
}

func inBounds(at, shape []int64) bool {
	for d, i := range at {
		if i < 0 || i >= shape[d] {
			return false
		}
	}
	return true
}

// Contents returns the elements of a memref as a tensor, and any other value as it is.
func (m *Machine) Contents(v Value) Value {
	if v.view() == nil {
		return v
	}
	return m.build(v.view().sizes, func(at []int64) Value { return m.element(v, at) })
}

func (m *Machine) copyInto(to, from Value) {
	if !slices.Equal(to.Shape(), from.Shape()) {
		m.fail("copies sizes %v to sizes %v", from.Shape(), to.Shape())
	}
	for at := range m.points(from.Shape()) {
		m.set(to, at, m.element(from, at))
	}
}
