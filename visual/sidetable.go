package visual

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// An opTable holds a value for each op, which is zero until it is set. Ids count
// within scopes, so a slice for each scope keeps neighbours together in memory,
// where one large map would miss the cache on every op.
type opTable[T any] map[uint32][]T

func (t opTable[T]) get(id ir.OpID) (value T) {
	if values := t[id.Scope()]; int(uint32(id)) < len(values) {
		return values[uint32(id)]
	}
	return value
}

// at returns the place of an op's value, which is good until the next call.
func (t opTable[T]) at(id ir.OpID) *T {
	values, index := t[id.Scope()], int(uint32(id))
	if index >= len(values) {
		values = slices.Grow(values, max(index+1, 2*len(values))-len(values))
		values = values[:cap(values)]
		t[id.Scope()] = values
	}
	return &values[index]
}

// A valueTable is the same for values. Most are the first result of their op, and need no map.
type valueTable[T any] struct {
	firsts opTable[T]
	others map[*ir.Value]T
}

func newValueTable[T any](others int) valueTable[T] {
	return valueTable[T]{opTable[T]{}, make(map[*ir.Value]T, others)}
}

func (t valueTable[T]) get(v *ir.Value) T {
	if v.Op() != nil && v.Index() == 0 {
		return t.firsts.get(v.Op().ID())
	}
	return t.others[v]
}

func (t valueTable[T]) set(v *ir.Value, value T) {
	if v.Op() != nil && v.Index() == 0 {
		*t.firsts.at(v.Op().ID()) = value
	} else {
		t.others[v] = value
	}
}

// doubling is like append, but grows even a large slice by its whole length, and so copies less.
func doubling[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = slices.Grow(items, len(items))
	}
	return append(items, item)
}
