package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Constant returns an attribute as a value of a type.
func (m *Machine) Constant(t ir.Type, a ir.Attr) Value {
	switch a := a.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		return m.assemble(t, func(leaf ir.Type) Value {
			return Value{Bits: scalar.BitsAt(a, 0).Resize(widthOf(leaf), true)}
		})
	case *ir.DenseAttr:
		return m.fromData(t, a.Type(), a.Data)
	case *ir.ResourceAttr:
		if len(a.Resource.Blob) > 4 {
			return m.fromData(t, a.Type(), a.Resource.Blob[4:])
		}
	case *ir.StringAttr:
		return m.fromData(t, ir.I8, a.Value)
	case *ir.SparseAttr:
		v, indices, rank := m.zero(t), ir.IntsOf(a.Indices), ir.ShapeOf(t).Rank()
		for i := range a.Values.Len() {
			m.set(v, indices[i*rank:(i+1)*rank], m.Constant(ir.ElemOf(t), a.Values.At(i)))
		}
		return v
	case *ir.ArrayAttr:
		member, shape, _ := members(t)
		return m.build(shape, func(at []int64) Value {
			i := int(vector.Linearize(at, shape))
			return m.Constant(member(i), a.Elems[i])
		})
	case *ir.SymbolRefAttr:
		return m.addressOf(m.resolve(a))
	}
	switch a {
	case llvm.ZeroAttr:
		return m.zero(t)
	case ub.PoisonAttr, llvm.PoisonAttr, llvm.UndefAttr:
		return m.poison(t, "is poison")
	}
	m.stop(ErrUnsupported, "holds a constant whose value the interpreter does not know")
	return Value{}
}

// fromData reads scalars from the data of a constant, which repeats if it is a splat.
// The llvm dialect lets the stated type of its integers differ from theirs in t.
func (m *Machine) fromData(t, stated ir.Type, data string) Value {
	stored := ir.ElemOf(stated)
	if pair, ok := stored.(*ir.ComplexType); ok {
		stored = pair.Elem
	}
	at, size := 0, ir.ElemBytes(stored)
	return m.assemble(t, func(leaf ir.Type) Value {
		bits := num.IntFromBytes(widthOf(stored), data[at:at+size])
		at = (at + size) % len(data)
		return Value{Bits: bits.Resize(widthOf(leaf), !ir.IsUnsigned(stored))}
	})
}
