package shared

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
)

// LoadVector compiles a load of a whole vector, given what reads the subscripts of its first lane.
func LoadVector(n *interp.Node, memref *ir.Value, subscripts func(*interp.Frame) []int64) interp.Action {
	base, out := n.Register(memref), n.Out[0]
	if holdsVectors(memref) {
		return func(f *interp.Frame) { f.Values[out] = f.Element(f.Values[base], subscripts(f)) }
	}
	shape, at := ir.ShapeOf(n.Type()).Shape, make([]int64, ir.ShapeOf(memref.Type()).Rank())
	return func(f *interp.Frame) {
		buffer, start := f.Values[base], subscripts(f)
		view, elems := buffer.View(), make([]interp.Value, 0, f.Count(shape))
		for lane := range f.Points(shape) {
			LocateLane(at, start, lane)
			AssumeWithin(f.Machine, at, view.Sizes)
			elems = append(elems, f.Load(view.Address(at), view.Elem))
		}
		f.Values[out] = interp.Array(shape, elems)
	}
}

// StoreVector is like [LoadVector], for a store.
func StoreVector(n *interp.Node, vector, memref *ir.Value, subscripts func(*interp.Frame) []int64) interp.Action {
	base, stored := n.Register(memref), n.Register(vector)
	if holdsVectors(memref) {
		return func(f *interp.Frame) { f.Set(f.Values[base], subscripts(f), f.Values[stored]) }
	}
	shape, at := ir.ShapeOf(vector.Type()).Shape, make([]int64, ir.ShapeOf(memref.Type()).Rank())
	return func(f *interp.Frame) {
		view, start, elems := f.Values[base].View(), subscripts(f), f.Values[stored].Elems()
		for lane := range f.Points(shape) {
			LocateLane(at, start, lane)
			AssumeWithin(f.Machine, at, view.Sizes)
			f.Store(view.Address(at), view.Elem, elems[0])
			elems = elems[1:]
		}
	}
}

func holdsVectors(memref *ir.Value) bool { return ir.Is[*ir.VectorType](ir.ElemOf(memref.Type())) }

// LocateLane sets at to the position of a lane of a vector that begins at start. The vector runs along the last
// dimensions, and may have more than those if its first are of size 1.
func LocateLane(at, start, lane []int64) {
	for d, first := range start {
		at[d] = first
		if i := d - len(start) + len(lane); i >= 0 {
			at[d] += lane[i]
		}
	}
}

// AssumeWithin stops a strict run at a lane outside a shape. A vector may run on past the end of a row, so an ordinary
// run checks only that it stays in the buffer. What it finds there depends on the layout, though, which passes may change.
func AssumeWithin(m *interp.Machine, at, shape []int64) {
	if m.IsStrict() && !interp.InBounds(at, shape) {
		m.FailOutOfBounds(at, shape)
	}
}

// RequireAligned fails if an access states an alignment, and its element does not have that.
func RequireAligned(x interp.Exec, memref *ir.Value, indices []*ir.Value, alignment int64) {
	if alignment > 0 && x.Get(memref).View().Address(x.GetInts(indices))%uint64(alignment) != 0 {
		x.Fail("states an alignment of %d bytes, which its address lacks", alignment)
	}
}

// A Place is an element of a memref.
type Place struct {
	View *interp.View
	At   []int64
}

// DMA copies counts[0] elements. If there are more counts, the larger buffer,
// which is in the slower memory, has a run of counts[2] elements every counts[1].
func DMA(m *interp.Machine, to, from Place, counts []int64) {
	total, size := counts[0], from.View.Elem.Size
	run, toStride, fromStride := total, total, total
	if len(counts) == 3 {
		run, toStride, fromStride = counts[2], counts[2], counts[1]
		if interp.Volume(to.View.Sizes) > interp.Volume(from.View.Sizes) {
			toStride, fromStride = fromStride, toStride
		}
	}
	for i := int64(0); run > 0 && i*run < total; i++ {
		m.Spend(1)
		target := to.View.Address(to.At) + uint64(i*toStride*size)
		source := from.View.Address(from.At) + uint64(i*fromStride*size)
		if distance := max(source, target) - min(source, target); distance < uint64(run*size) {
			m.Fail("copies between places that overlap")
		}
		m.CopyBytes(target, source, run*size)
	}
}
