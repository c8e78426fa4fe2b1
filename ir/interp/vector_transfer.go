package interp

import (
	"iter"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// A transfer is a compiled vector.transfer_read or vector.transfer_write.
type transfer struct {
	vector.Transfer
	// shape is that of the vector, less that of the buffer's elements if those are vectors.
	shape   []int64
	indices *intList
	moved   []movedDim // in the buffer's order, which is also the mask's

	at, inMask []int64 // reused for each lane
}

// A movedDim is a dimension of the buffer along which a dimension of the vector runs.
type movedDim struct{ buffer, vector int }

func newTransfer(n *node) *transfer {
	op := vector.AsTransfer(n.Op)
	t := &transfer{Transfer: op.Parts()}
	t.shape, t.indices = op.VectorType().Shape[:len(t.Map.Results)], n.intList(t.Indices)
	for d := range t.Indices {
		if i := t.Map.ResultOfDim(d); i >= 0 {
			t.moved = append(t.moved, movedDim{d, i})
		}
	}
	t.at, t.inMask = make([]int64, len(t.Indices)), make([]int64, max(len(t.moved), 1))
	return t
}

// lanes yields, for each lane, where it lies in the buffer, and whether it is on and within bounds.
func (t *transfer) lanes(f *frame, sizes []int64) iter.Seq2[[]int64, bool] {
	return func(yield func([]int64, bool) bool) {
		start, mask := t.indices.read(f), f.mask
		if t.Mask != nil {
			mask = f.get(t.Mask)
		}
		copy(t.at, start)
		for lane := range f.points(t.shape) {
			inside := true
			for i, d := range t.moved {
				t.at[d.buffer], t.inMask[i] = start[d.buffer]+lane[d.vector], lane[d.vector]
				inside = inside && (t.InBounds[d.vector] || t.at[d.buffer] < sizes[d.buffer])
			}
			if !yield(t.at, inside && f.enabled(mask, t.inMask[:len(mask.Shape())])) {
				return
			}
		}
	}
}

// ofEqualWidths refuses a transfer whose lanes are not as wide as the numbers in its buffer.
func ofEqualWidths(inner compiler) compiler {
	return func(m *Machine, n *node) func(*frame) {
		op := vector.AsTransfer(n.Op)
		if widthOf(op.VectorType().Elem) == widthOf(ir.ElemOf(ir.ElemOf(op.Memref().Type()))) {
			return inner(m, n)
		}
		return func(f *frame) { f.stop(ErrUnsupported, "has lanes of another width than its buffer's elements") }
	}
}

func transferRead(_ *Machine, n *node) func(*frame) {
	t, padding, elem := newTransfer(n), n.register(n.Input("padding")), n.Input("padding").Type()
	return func(f *frame) {
		base, elems := f.values[n.in[0]], make([]Value, 0, f.count(t.shape))
		for at, on := range t.lanes(f, base.Shape()) {
			if on {
				elems = append(elems, f.element(base, at))
			} else {
				elems = append(elems, f.values[padding])
			}
		}
		read := array(t.shape, elems)
		if ir.Is[*ir.VectorType](elem) {
			read, _ = f.FromLeaves(n.Type(), f.Leaves(nil, ir.Tensor(t.shape, elem), read))
		}
		f.values[n.out[0]] = read
	}
}

func transferWrite(_ *Machine, n *node) func(*frame) {
	t, elem := newTransfer(n), ir.ElemOf(n.Operand(1).Type())
	return func(f *frame) {
		written := f.values[n.in[0]]
		if ir.Is[*ir.VectorType](elem) {
			written, _ = f.FromLeaves(ir.Tensor(t.shape, elem), written.Elems())
		}
		elems := written.Elems()
		exec{f, n}.finish(f.revise(f.values[n.in[1]], func(base Value) {
			for at, on := range t.lanes(f, base.Shape()) {
				if on {
					f.set(base, at, elems[0])
				}
				elems = elems[1:]
			}
		}))
	}
}
