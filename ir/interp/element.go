package interp

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/vector"
)

func (m *Machine) failOutOfBounds(at, shape []int64) {
	m.fail("accesses %v, which is out of bounds for the sizes %v", slices.Clone(at), shape)
}

// element returns one element of a vector, tensor or memref.
func (m *Machine) element(v Value, at []int64) Value {
	if !inBounds(at, v.more.shape) {
		m.failOutOfBounds(at, v.more.shape)
	}
	if view := v.more.view; view != nil {
		return m.load(view.address(at), view.elem)
	}
	if r := v.more.revision; r != nil && r.newer != nil {
		v.more.settle()
	}
	return v.more.elems[vector.Linearize(at, v.more.shape)]
}

// set changes one element of a memref, or of an array that is writable.
func (m *Machine) set(v Value, at []int64, elem Value) {
	if !inBounds(at, v.more.shape) {
		m.failOutOfBounds(at, v.more.shape)
	}
	if view := v.more.view; view != nil {
		m.store(view.address(at), view.elem, elem)
		return
	}
	position := vector.Linearize(at, v.more.shape)
	if r := v.more.revision; r != nil {
		r.older.undo = append(r.older.undo, overwritten{position, v.more.elems[position]})
	}
	v.more.elems[position] = elem
}

// elementAccess compiles a load, store or extraction of one element.
func elementAccess(_ *Machine, n *node) func(*frame) {
	indices := n.Inputs("indices")
	return scalarAccess(n, n.owner.registersOf(indices), n.intList(indices).read)
}

// scalarAccess compiles an access to one element, given what reads its subscripts.
// If those are just registers, it tries them first, which is quicker.
func scalarAccess(n *node, registers []int32, subscripts func(*frame) []int64) func(*frame) {
	first := n.in[0]
	if len(n.out) == 0 {
		second := n.in[1]
		return func(f *frame) {
			if elem, address := f.locate(second, registers); elem != nil {
				f.storeScalar(address, f.values[first])
			} else {
				f.set(f.values[second], subscripts(f), f.values[first])
			}
		}
	}
	out := n.out[0]
	return func(f *frame) {
		if elem, address := f.locate(first, registers); elem != nil {
			f.values[out] = f.loadScalar(address, elem.width)
		} else {
			f.values[out] = f.element(f.values[first], subscripts(f))
		}
	}
}

// locate returns the layout and address of a scalar within the bounds of a strided memref, and nil in any other case.
func (f *frame) locate(memref int32, subscripts []int32) (elem *layout, address uint64) {
	v := f.values[memref].view()
	if v == nil || v.remap != nil || v.elem.width == 0 || len(subscripts) != len(v.sizes) {
		return nil, 0
	}
	position := v.offset
	for d, register := range subscripts {
		subscript := &f.values[register]
		i := int64(subscript.Bits.Uint64())
		if subscript.more != nil || i < 0 || i >= v.sizes[d] {
			return nil, 0
		}
		position += i * v.strides[d]
	}
	return v.elem, v.aligned + uint64(position*v.elem.size)
}
