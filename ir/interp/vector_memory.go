package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
)

func vectorMemoryOps() compilers {
	return compilers{
		vector.Load:          plainAccess,
		vector.Store:         plainAccess,
		vector.MaskedLoad:    maskedAccess(consecutive),
		vector.MaskedStore:   maskedAccess(consecutive),
		vector.ExpandLoad:    maskedAccess(packed),
		vector.CompressStore: maskedAccess(packed),
		vector.Gather:        maskedAccess(scattered),
		vector.Scatter:       maskedAccess(scattered),
		vector.TransferRead:  ofEqualWidths(transferRead),
		vector.TransferWrite: ofEqualWidths(transferWrite),
		vector.TypeCast: giving(func(x exec) Value {
			if err := (vector.TypeCastOp{Op: x.Op}).CheckRows(); err != nil {
				x.fail("%v", err)
			}
			v := *x.arg(0).view()
			v.aligned, v.elem = v.address(nil), x.elementLayout(ir.ElemOf(x.Type()))
			return v.with(0, x.resultShape(), ir.RowMajorStrides(x.resultShape()))
		}),
	}
}

// A vector may run on past the end of a row, so these check only that it stays in the buffer.
// What it finds there depends on the layout, though, which passes may change.

func (m *Machine) assumeWithin(base Value, at []int64) {
	shape := base.Shape()
	if m.at.Is(vector.Gather) || m.at.Is(vector.Scatter) { // their offsets are meant to cross rows
		at, shape = []int64{vector.Linearize(at, shape)}, []int64{product(shape)}
	}
	if !inBounds(at, shape) {
		m.failOutOfBounds(at, shape)
	}
}

func (m *Machine) loadNear(base Value, at []int64) Value {
	if m.options.Strict {
		m.assumeWithin(base, at)
	}
	if view := base.view(); view != nil {
		return m.load(view.address(at), view.elem)
	}
	return *m.elemNear(base, at)
}

func (m *Machine) storeNear(base Value, at []int64, elem Value) {
	if m.options.Strict {
		m.assumeWithin(base, at)
	}
	if view := base.view(); view != nil {
		m.store(view.address(at), view.elem, elem)
	} else {
		*m.elemNear(base, at) = elem
	}
}

func (m *Machine) elemNear(tensor Value, at []int64) *Value {
	offset, count := vector.Linearize(at, tensor.Shape()), int64(len(tensor.Elems()))
	if offset < 0 || offset >= count {
		m.failOutOfBounds([]int64{offset}, []int64{count})
	}
	return &tensor.Elems()[offset]
}

// laneAt sets at to the position of a lane of a vector that starts at start. Leading unit dimensions may exceed the rank.
func laneAt(at, start, lane []int64) []int64 {
	for d, first := range start {
		at[d] = first
		if i := d - len(start) + len(lane); i >= 0 {
			at[d] += lane[i]
		}
	}
	return at
}

func plainAccess(_ *Machine, n *node) func(*frame) {
	return vectorAccess(n, n.intList(n.Inputs("indices")).read)
}

// vectorAccess compiles a load or store of a whole vector, given what reads its subscripts.
func vectorAccess(n *node, subscripts func(*frame) []int64) func(*frame) {
	writes := len(n.out) == 0
	buffer := n.Operand(1 - len(n.out))
	base, at := n.register(buffer), make([]int64, ir.ShapeOf(buffer.Type()).Rank())
	switch ofVectors := ir.Is[*ir.VectorType](ir.ElemOf(buffer.Type())); {
	case ofVectors && writes:
		return func(f *frame) { f.set(f.values[base], subscripts(f), f.values[n.in[0]]) }
	case ofVectors:
		return func(f *frame) { f.values[n.out[0]] = f.element(f.values[base], subscripts(f)) }
	case writes:
		return func(f *frame) {
			start, stored := subscripts(f), f.values[n.in[0]]
			elems := stored.Elems()
			for lane := range f.points(stored.Shape()) {
				f.storeNear(f.values[base], laneAt(at, start, lane), elems[0])
				elems = elems[1:]
			}
		}
	}
	shape := ir.ShapeOf(n.Type()).Shape
	return func(f *frame) {
		start, elems := subscripts(f), make([]Value, 0, f.count(shape))
		for lane := range f.points(shape) {
			elems = append(elems, f.loadNear(f.values[base], laneAt(at, start, lane)))
		}
		f.values[n.out[0]] = array(shape, elems)
	}
}

// A spacing gives how far from the start an enabled lane is, given how many came before it.
type spacing func(x exec, lane []int64, before int64) []int64

func consecutive(_ exec, lane []int64, _ int64) []int64 { return lane }
func packed(_ exec, _ []int64, before int64) []int64    { return []int64{before} }
func scattered(x exec, lane []int64, _ int64) []int64 {
	return []int64{x.integer(x.element(x.input("offsets"), lane))}
}

func maskedAccess(distance spacing) compiler {
	return plainly(func(x exec) {
		base, start, mask, before := x.arg(0), x.inputInts("indices"), x.input("mask"), int64(0)
		lanes, writes := x.arg(len(x.in)-1), vector.AccessOp{Op: x.Op}.Writes()
		if writes {
			base = x.writable(base)
		} else {
			lanes = x.writable(lanes)
		}
		at := make([]int64, len(start))
		for lane := range x.points(mask.Shape()) {
			if !x.enabled(mask, lane) || !x.enabled(x.mask, lane) {
				continue
			}
			if laneAt(at, start, distance(x, lane, before)); writes {
				x.storeNear(base, at, x.element(lanes, lane))
			} else {
				x.set(lanes, lane, x.loadNear(base, at))
			}
			before++
		}
		if writes {
			x.finish(base)
		} else {
			x.give(lanes)
		}
	})
}
