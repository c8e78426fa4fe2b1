package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// FailOutOfBounds stops at an access outside a shape.
func (m *Machine) FailOutOfBounds(at, shape []int64) {
	m.Fail("accesses %v, which is out of bounds for the sizes %v", slices.Clone(at), shape)
}

// Element returns one element of a vector, tensor or memref.
func (m *Machine) Element(v Value, at []int64) Value {
	if !InBounds(at, v.more.shape) {
		m.FailOutOfBounds(at, v.more.shape)
	}
	if view := v.more.view; view != nil {
		return m.Load(view.Address(at), view.Elem)
	}
	if r := v.more.revision; r != nil && r.newer != nil {
		v.more.settle()
	}
	return v.more.elems[shapes.Linearize(at, v.more.shape)]
}

// Set changes one element of a memref, or of an array that is writable.
func (m *Machine) Set(v Value, at []int64, elem Value) {
	if !InBounds(at, v.more.shape) {
		m.FailOutOfBounds(at, v.more.shape)
	}
	if view := v.more.view; view != nil {
		m.Store(view.Address(at), view.Elem, elem)
		return
	}
	position := shapes.Linearize(at, v.more.shape)
	if r := v.more.revision; r != nil {
		r.older.undo = append(r.older.undo, overwritten{position, v.more.elems[position]})
	}
	v.more.elems[position] = elem
}

// An Access is the compiled place of one element.
type Access struct {
	Base Register // of the memref or tensor
	// Subscripts reads the position.
	Subscripts func(f *Frame) []int64
	// Direct, if the subscripts are just registers, holds those. They are tried first, which is quicker.
	Direct []Register
}

// Access compiles the place that some subscripts name.
func (n *Node) Access(base *ir.Value, subscripts []*ir.Value) Access {
	return Access{Base: n.Register(base), Subscripts: n.IntList(subscripts).Read, Direct: n.Registers(subscripts)}
}

// LoadInto returns what reads the element into a register.
func (a Access) LoadInto(out Register) Action {
	base, direct, subscripts := a.Base, a.Direct, a.Subscripts
	return func(f *Frame) {
		if elem, address := f.locate(base, direct); elem != nil {
			f.Values[out] = f.LoadScalar(address, elem.Width)
		} else {
			f.Values[out] = f.Element(f.Values[base], subscripts(f))
		}
	}
}

// StoreFrom returns what sets the element of a memref from a register.
func (a Access) StoreFrom(stored Register) Action {
	base, direct, subscripts := a.Base, a.Direct, a.Subscripts
	return func(f *Frame) {
		if elem, address := f.locate(base, direct); elem != nil {
			f.StoreScalar(address, f.Values[stored])
		} else {
			f.Set(f.Values[base], subscripts(f), f.Values[stored])
		}
	}
}

// locate returns the layout and address of a scalar within the bounds of a strided memref, and nil in any other case.
func (f *Frame) locate(memref Register, subscripts []Register) (elem *Layout, address uint64) {
	v := f.Values[memref].View()
	if v == nil || !v.IsStrided() || v.Elem.Width == 0 || len(subscripts) != len(v.Sizes) {
		return nil, 0
	}
	position := v.Offset
	for d, register := range subscripts {
		subscript := &f.Values[register]
		i := int64(subscript.Bits.Uint64())
		if subscript.more != nil || i < 0 || i >= v.Sizes[d] {
			return nil, 0
		}
		position += i * v.Strides[d]
	}
	return v.Elem, v.Aligned + uint64(position*v.Elem.Size)
}
