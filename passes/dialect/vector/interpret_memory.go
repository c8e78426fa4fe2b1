package vector

import (
	"iter"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/shapes"
)

func compileLoad(_ *interp.Machine, n *interp.Node) interp.Action {
	op := vector.AccessOp{Op: n.Op}
	return shared.LoadVector(n, op.Memref(), n.IntList(op.Indices()).Read)
}

func compileStore(_ *interp.Machine, n *interp.Node) interp.Action {
	op := vector.AccessOp{Op: n.Op}
	return shared.StoreVector(n, op.Vector(), op.Memref(), n.IntList(op.Indices()).Read)
}

func accessIsAligned(x interp.Exec) {
	op := vector.AccessOp{Op: x.Op}
	shared.RequireAligned(x, op.Memref(), op.Indices(), op.Alignment())
}

// lanesHaveDimensions stops at a vector that extends along a dimension which its buffer lacks.
func lanesHaveDimensions(x interp.Exec) {
	op := vector.AccessOp{Op: x.Op}
	buffer, lanes := ir.ShapeOf(op.Memref().Type()), op.VectorType().Shape
	lacking := lanes[:max(len(lanes)-buffer.Rank(), 0)]
	if !ir.Is[*ir.VectorType](buffer.Elem) && interp.Volume(lacking) > 1 {
		x.Fail("accesses sizes %v, which is out of bounds for a buffer of rank %d", lanes, buffer.Rank())
	}
}

func runTypeCast(x interp.Exec) interp.Value {
	if err := (vector.TypeCastOp{Op: x.Op}).CheckRows(); err != nil {
		x.Fail("%v", err)
	}
	v := *x.Arg(0).View()
	v.Aligned = v.Address(nil)
	v.Elem = x.ElementLayout(ir.ElemOf(x.Type()))
	return v.With(0, x.ResultShape(), ir.RowMajorStrides(x.ResultShape()))
}

// A laneSpacing says how far from the start of a masked access each lane lies.
type laneSpacing int

const (
	consecutiveLanes laneSpacing = iota // as far as in the vector
	compactLanes                        // those that are off take no room
	scatteredLanes                      // as a vector of offsets says
)

func maskedAccess(spacing laneSpacing) interp.Compiler {
	return interp.Doing(func(x interp.Exec) {
		op := vector.AccessOp{Op: x.Op}
		base := x.Get(op.Memref())
		if op.Writes() {
			base = x.Writable(base)
			stored := x.Get(op.Vector())
			for lane, at := range enabledPlaces(x, spacing) {
				storeNear(x.Machine, base, at, x.Element(stored, lane))
			}
			x.Finish(base)
			return
		}
		loaded := x.Writable(x.Get(op.Passthru()))
		for lane, at := range enabledPlaces(x, spacing) {
			x.Set(loaded, lane, loadNear(x.Machine, base, at))
		}
		x.Give(loaded)
	})
}

// enabledLanes yields the lanes that are on both in an access's own mask and in the one around it.
func enabledLanes(x interp.Exec) iter.Seq[[]int64] {
	own, outer := laneMask{x.Get(vector.AccessOp{Op: x.Op}.Mask())}, enclosingMask(x.Frame, x.Op)
	return func(yield func([]int64) bool) {
		for lane := range x.Points(own.lanes.Shape()) {
			isOn := own.isOn(x.Machine, lane) && outer.isOn(x.Machine, lane)
			if isOn && !yield(lane) {
				return
			}
		}
	}
}

// enabledPlaces yields each of those lanes with its position in the memref or tensor.
func enabledPlaces(x interp.Exec, spacing laneSpacing) iter.Seq2[[]int64, []int64] {
	op := vector.AccessOp{Op: x.Op}
	start, shape := x.GetInts(op.Indices()), x.Get(op.Memref()).Shape()
	return func(yield func(lane, at []int64) bool) {
		at, earlier := make([]int64, len(start)), int64(0)
		for lane := range enabledLanes(x) {
			switch spacing {
			case consecutiveLanes:
				shared.LocateLane(at, start, lane)
				shared.AssumeWithin(x.Machine, at, shape)
			case compactLanes:
				shared.LocateLane(at, start, []int64{earlier})
				shared.AssumeWithin(x.Machine, at, shape)
			case scatteredLanes: // offsets are meant to cross rows
				shared.LocateLane(at, start, []int64{x.Int(x.Element(x.Get(op.Offsets()), lane))})
				shared.AssumeWithin(x.Machine, []int64{shapes.Linearize(at, shape)}, []int64{interp.Volume(shape)})
			}
			if !yield(lane, at) {
				return
			}
			earlier++
		}
	}
}

func lanesAreDistinct(x interp.Exec) {
	offsets, written := x.Get(vector.AccessOp{Op: x.Op}.Offsets()), map[int64]bool{}
	for lane := range enabledLanes(x) {
		offset := x.Int(x.Element(offsets, lane))
		if written[offset] {
			x.Fail("writes two lanes at the offset %d", offset)
		}
		written[offset] = true
	}
}

// loadNear and storeNear take a position that may be past the end of its row, as long as it stays in the buffer or tensor.
func loadNear(m *interp.Machine, base interp.Value, at []int64) interp.Value {
	if view := base.View(); view != nil {
		return m.Load(view.Address(at), view.Elem)
	}
	return *elementNear(m, base, at)
}

func storeNear(m *interp.Machine, base interp.Value, at []int64, elem interp.Value) {
	if view := base.View(); view != nil {
		m.Store(view.Address(at), view.Elem, elem)
	} else {
		*elementNear(m, base, at) = elem
	}
}

func elementNear(m *interp.Machine, array interp.Value, at []int64) *interp.Value {
	offset, count := shapes.Linearize(at, array.Shape()), int64(len(array.Elems()))
	if offset < 0 || offset >= count {
		m.FailOutOfBounds([]int64{offset}, []int64{count})
	}
	return &array.Elems()[offset]
}
