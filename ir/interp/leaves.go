package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/num"
)

// members returns the types in a complex number, struct, array or static shape, and its shape.
func members(t ir.Type) (member func(i int) ir.Type, shape []int64, ok bool) {
	all := func(elem ir.Type) func(int) ir.Type { return func(int) ir.Type { return elem } }
	switch t := t.(type) {
	case *ir.VectorType:
		return all(t.Elem), t.Shape, true
	case *ir.TensorType:
		return all(t.Elem), t.Shape, t.IsStatic()
	case *ir.ComplexType:
		return all(t.Elem), []int64{2}, true
	case *llvm.ArrayType:
		return all(t.Elem), []int64{t.Len}, true
	case *llvm.StructType:
		return func(i int) ir.Type { return t.Fields[i] }, []int64{int64(len(t.Fields))}, true
	}
	return nil, nil, false
}

func widthOf(t ir.Type) int {
	if ir.IsScalar(t) {
		return ir.Width(t)
	}
	return ir.IndexWidth
}

// assemble builds a value of a type from its scalars, in order.
func (m *Machine) assemble(t ir.Type, next func(leaf ir.Type) Value) Value {
	if memref, ok := t.(*ir.MemRefType); ok {
		return m.viewFromDescriptor(memref, m.assemble(descriptorType(memref), next))
	}
	member, shape, ok := members(t)
	if !ok {
		return next(t)
	}
	elems := make([]Value, m.count(shape))
	for i := range elems {
		elems[i] = m.assemble(member(i), next)
	}
	return array(shape, elems)
}

// Leaves appends the scalars in a value of a type; those of a memref are its descriptor's.
func (m *Machine) Leaves(list []Value, t ir.Type, v Value) []Value {
	if memref, ok := t.(*ir.MemRefType); ok {
		return m.Leaves(list, descriptorType(memref), m.descriptor(memref, v.view()))
	}
	if !v.isArray() {
		return append(list, v)
	}
	member, _, _ := members(t)
	for i, elem := range v.Elems() {
		list = m.Leaves(list, member(i), elem)
	}
	return list
}

// FromLeaves is the inverse of [Machine.Leaves]. It returns the leaves that are left.
func (m *Machine) FromLeaves(t ir.Type, leaves []Value) (v Value, rest []Value) {
	v = m.assemble(t, func(leaf ir.Type) Value {
		if len(leaves) == 0 {
			m.stop(ErrUnsupported, "has too few parts to make a %v", t)
		}
		next := leaves[0]
		next.Bits, leaves = next.Bits.Resize(widthOf(leaf), true), leaves[1:]
		return next
	})
	return v, leaves
}

// poison returns a value of a type that is poison throughout.
func (m *Machine) poison(t ir.Type, why string) Value {
	cause := &Cause{m.at, why}
	if ir.Is[*ir.MemRefType](t) {
		return m.zero(t)
	}
	return m.assemble(t, func(leaf ir.Type) Value { return tainted(num.NewInt(widthOf(leaf), 0), cause) })
}

func (m *Machine) zero(t ir.Type) Value {
	return m.assemble(t, func(leaf ir.Type) Value { return Value{Bits: num.NewInt(widthOf(leaf), 0)} })
}
