package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// Constant returns an attribute as a value of a type.
func (m *Machine) Constant(t ir.Type, a ir.Attr) Value {
	const blobHeader = 4 // the bytes that state its alignment
	switch a := a.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		bits := scalar.BitsAt(a, 0)
		return m.Assemble(t, func(leaf ir.Type) Value { return Value{Bits: bits.Resize(WidthOf(leaf), true)} })
	case *ir.DenseAttr:
		return m.fromData(t, a.Type(), a.Data)
	case *ir.ResourceAttr:
		if len(a.Resource.Blob) > blobHeader {
			return m.fromData(t, a.Type(), a.Resource.Blob[blobHeader:])
		}
	case *ir.StringAttr:
		return m.fromData(t, ir.I8, a.Value)
	case *ir.SparseAttr:
		return m.fromSparse(t, a)
	case *ir.ArrayAttr:
		return m.fromList(t, a.Elems)
	}
	return m.constantOfDialect(t, a)
}

func (m *Machine) constantOfDialect(t ir.Type, a ir.Attr) Value {
	for _, support := range m.Semantics.supports {
		if support.Constant == nil {
			continue
		}
		if v, known := support.Constant(m, t, a); known {
			return v
		}
	}
	m.Stop(ErrUnsupported, "holds a constant whose value the interpreter does not know")
	return Value{}
}

// fromData reads scalars from the data of a constant, which repeats if it is a splat.
// The stated type of its integers may differ from theirs in t, as it does after a conversion of index.
func (m *Machine) fromData(t, stated ir.Type, data string) Value {
	stored := ir.ElemOf(stated)
	if pair, ok := stored.(*ir.ComplexType); ok {
		stored = pair.Elem
	}
	at, size := 0, ir.ElemBytes(stored)
	return m.Assemble(t, func(leaf ir.Type) Value {
		bits := num.IntFromBytes(WidthOf(stored), data[at:at+size])
		at = (at + size) % len(data)
		return Value{Bits: bits.Resize(WidthOf(leaf), !ir.IsUnsigned(stored))}
	})
}

func (m *Machine) fromSparse(t ir.Type, sparse *ir.SparseAttr) Value {
	v, subscripts, rank := m.Zero(t), ir.IntsOf(sparse.Indices), ir.ShapeOf(t).Rank()
	for i := range sparse.Values.Len() {
		at := subscripts[i*rank : (i+1)*rank]
		m.Set(v, at, m.Constant(ir.ElemOf(t), sparse.Values.At(i)))
	}
	return v
}

// fromList takes one attribute for each member of an aggregate, in row-major order.
func (m *Machine) fromList(t ir.Type, members []ir.Attr) Value {
	aggregate, _ := m.Semantics.AggregateOf(t)
	return m.Build(aggregate.Shape, func(at []int64) Value {
		i := int(shapes.Linearize(at, aggregate.Shape))
		return m.Constant(aggregate.Member(i), members[i])
	})
}
