package vector

import (
	"iter"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/interp"
)

// A compiledTransfer is what a vector.transfer_read and a vector.transfer_write both resolve ahead.
type compiledTransfer struct {
	vector.Transfer
	op *ir.Op
	// shape is that of the vector, less that of the buffer's elements if those are vectors.
	shape   []int64
	indices *interp.IntList
	moved   []movedDim // in the buffer's order, which is also the mask's

	at, inMask []int64 // reused for each lane
}

// A movedDim is a dimension of the buffer along which a dimension of the vector runs.
type movedDim struct{ inBuffer, inVector int }

func compileTransfer(n *interp.Node) *compiledTransfer {
	op := vector.AsTransfer(n.Op)
	t := &compiledTransfer{Transfer: op.Parts(), op: n.Op}
	t.shape = op.VectorType().Shape[:len(t.Map.Results)]
	t.indices = n.IntList(t.Indices)
	for d := range t.Indices {
		if i := t.Map.ResultOfDim(d); i >= 0 {
			t.moved = append(t.moved, movedDim{d, i})
		}
	}
	t.at = make([]int64, len(t.Indices))
	t.inMask = make([]int64, max(len(t.moved), 1))
	return t
}

// lanes yields, for each lane, where it lies in the buffer, and whether it is on and within bounds.
func (t *compiledTransfer) lanes(f *interp.Frame, sizes []int64) iter.Seq2[[]int64, bool] {
	return func(yield func([]int64, bool) bool) {
		start, mask := t.indices.Read(f), enclosingMask(f, t.op)
		if t.Mask != nil {
			mask = laneMask{f.Get(t.Mask)}
		}
		inMask := t.inMask[:len(mask.lanes.Shape())]
		copy(t.at, start)
		for lane := range f.Points(t.shape) {
			isInside := true
			for i, d := range t.moved {
				t.at[d.inBuffer] = start[d.inBuffer] + lane[d.inVector]
				t.inMask[i] = lane[d.inVector]
				if !t.InBounds[d.inVector] && t.at[d.inBuffer] >= sizes[d.inBuffer] {
					isInside = false
				}
			}
			if !yield(t.at, isInside && mask.isOn(f.Machine, inMask)) {
				return
			}
		}
	}
}

// ofEqualWidths refuses a transfer whose lanes are not as wide as the numbers in its buffer.
func ofEqualWidths(compile interp.Compiler) interp.Compiler {
	return func(m *interp.Machine, n *interp.Node) interp.Action {
		op := vector.AsTransfer(n.Op)
		number := ir.ElemOf(ir.ElemOf(op.Memref().Type()))
		if interp.WidthOf(op.VectorType().Elem) != interp.WidthOf(number) {
			return interp.Unsupported("has lanes of another width than its buffer's elements")(m, n)
		}
		return compile(m, n)
	}
}

func compileTransferRead(_ *interp.Machine, n *interp.Node) interp.Action {
	op, t := vector.AsTransfer(n.Op), compileTransfer(n)
	source, padding, elem := n.Register(op.Memref()), n.Register(op.Padding()), op.Padding().Type()
	return func(f *interp.Frame) {
		base, elems := f.Values[source], make([]interp.Value, 0, f.Count(t.shape))
		for at, isOn := range t.lanes(f, base.Shape()) {
			if isOn {
				elems = append(elems, f.Element(base, at))
			} else {
				elems = append(elems, f.Values[padding])
			}
		}
		read := interp.Array(t.shape, elems)
		if ir.Is[*ir.VectorType](elem) { // an array of vectors becomes one vector
			read, _ = f.FromLeaves(n.Type(), f.Leaves(nil, ir.Tensor(t.shape, elem), read))
		}
		f.Values[n.Out[0]] = read
	}
}

func compileTransferWrite(_ *interp.Machine, n *interp.Node) interp.Action {
	op, t := vector.AsTransfer(n.Op), compileTransfer(n)
	source, dest, elem := n.Register(op.Vector()), n.Register(op.Memref()), ir.ElemOf(op.Memref().Type())
	return func(f *interp.Frame) {
		written := f.Values[source]
		if ir.Is[*ir.VectorType](elem) { // one vector becomes an array of vectors
			written, _ = f.FromLeaves(ir.Tensor(t.shape, elem), written.Elems())
		}
		elems := written.Elems()
		revised := f.Revise(f.Values[dest], func(base interp.Value) {
			for at, isOn := range t.lanes(f, base.Shape()) {
				if isOn {
					f.Set(base, at, elems[0])
				}
				elems = elems[1:]
			}
		})
		f.Exec(n).Finish(revised)
	}
}
