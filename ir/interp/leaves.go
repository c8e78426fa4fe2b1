package interp

// The leaves of a value are its scalars, in order; those of a memref are its descriptor's. Lowering regroups them
// and keeps the order, so they are how a value gets from one type to another:
//
//	vector<2x2xf32>, !llvm.array<2 x vector<2xf32>>    four leaves
//	memref<?xf32>                                      five: two pointers, an offset, a size and a stride

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// Assemble builds a value of a type from its leaves, which next gives in order.
func (m *Machine) Assemble(t ir.Type, next func(leaf ir.Type) Value) Value {
	t = m.Semantics.HeldAs(t)
	if memref, ok := t.(*ir.MemRefType); ok {
		return m.viewFromDescriptor(memref, m.Assemble(m.descriptorType(memref), next))
	}
	aggregate, ok := m.Semantics.AggregateOf(t)
	if !ok {
		return next(t)
	}
	elems := make([]Value, m.Count(aggregate.Shape))
	for i := range elems {
		elems[i] = m.Assemble(aggregate.Member(i), next)
	}
	return Array(aggregate.Shape, elems)
}

// Leaves appends the leaves of a value of a type.
func (m *Machine) Leaves(list []Value, t ir.Type, v Value) []Value {
	if memref, ok := m.Semantics.HeldAs(t).(*ir.MemRefType); ok {
		return m.Leaves(list, m.descriptorType(memref), m.descriptor(memref, v.View()))
	}
	if !v.IsArray() {
		return append(list, v)
	}
	aggregate, _ := m.Semantics.AggregateOf(t)
	for i, elem := range v.Elems() {
		list = m.Leaves(list, aggregate.Member(i), elem)
	}
	return list
}

// FromLeaves is the inverse of [Machine.Leaves]. It returns the leaves that are left.
func (m *Machine) FromLeaves(t ir.Type, leaves []Value) (v Value, rest []Value) {
	v = m.Assemble(t, func(leaf ir.Type) Value {
		if len(leaves) == 0 {
			m.Stop(ErrUnsupported, "has too few parts to make a %v", t)
		}
		next := leaves[0]
		leaves = leaves[1:]
		next.Bits = next.Bits.Resize(WidthOf(leaf), true)
		return next
	})
	return v, leaves
}

// Poison returns a value of a type that is poison throughout. why continues "'dialect.name' op ".
// A tensor whose sizes are not static is poison as a whole, and a memref lies in no buffer.
func (m *Machine) Poison(t ir.Type, why string) Value { return m.poisonFrom(t, &Cause{m.Running, why}) }

func (m *Machine) poisonFrom(t ir.Type, cause *Cause) Value {
	return m.Assemble(t, func(leaf ir.Type) Value { return Tainted(num.NewInt(WidthOf(leaf), 0), cause) })
}

// Zero returns the value of a type whose bits are all zero.
func (m *Machine) Zero(t ir.Type) Value { return m.poisonFrom(t, nil) }
