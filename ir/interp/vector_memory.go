package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
)

func vectorMemoryOps() compilers {
	return compilers{
		vector.Load:          giving(func(x exec) Value { return x.loadVector(x.arg(0), x.inputInts("indices"), x.resultShape()) }),
		vector.Store:         plainly(func(x exec) { x.storeVector(x.arg(1), x.inputInts("indices"), x.arg(0)) }),
		vector.MaskedLoad:    maskedAccess(consecutive),
		vector.MaskedStore:   maskedAccess(consecutive),
		vector.ExpandLoad:    maskedAccess(packed),
		vector.CompressStore: maskedAccess(packed),
		vector.Gather:        maskedAccess(scattered),
		vector.Scatter:       maskedAccess(scattered),
		vector.TransferRead:  giving(transferRead),
		vector.TransferWrite: plainly(transferWrite),
		vector.TypeCast: giving(func(x exec) Value {
			v := *x.arg(0).View
			v.aligned, v.elem = v.address(nil), x.layoutOf(ir.ElemOf(x.Type()))
			return v.with(0, x.resultShape(), ir.RowMajorStrides(x.resultShape()))
		}),
	}
}

// A vector may run on past the end of a row, so these check only that it stays in the buffer.

func (m *Machine) loadNear(base Value, at []int64) Value {
	if base.View != nil {
		return m.load(base.View.address(at), base.View.elem)
	}
	offset := []int64{offsetOf(at, base.Shape())}
	m.checkBounds(offset, []int64{int64(len(base.Array.Elems))})
	return base.Array.Elems[offset[0]]
}

func (m *Machine) storeNear(base Value, at []int64, elem Value) {
	if base.View != nil {
		m.store(base.View.address(at), base.View.elem, elem)
		return
	}
	offset := []int64{offsetOf(at, base.Shape())}
	m.checkBounds(offset, []int64{int64(len(base.Array.Elems))})
	base.Array.Elems[offset[0]] = elem
}

// laneAt returns the position of a lane of a vector that starts at start. Leading unit dimensions may exceed the rank.
func laneAt(start, lane []int64) []int64 {
	return shifted(start, 1, lane[max(0, len(lane)-len(start)):])
}

func (m *Machine) loadVector(base Value, start, shape []int64) Value {
	if base.View.elem.members != nil {
		return m.At(base, start)
	}
	return m.Build(shape, func(lane []int64) Value { return m.loadNear(base, laneAt(start, lane)) })
}

func (m *Machine) storeVector(base Value, start []int64, v Value) {
	if base.View.elem.members != nil {
		m.set(base, start, v)
		return
	}
	for lane := range m.points(v.Shape()) {
		m.storeNear(base, laneAt(start, lane), m.At(v, lane))
	}
}

// A spacing gives how far from the start an enabled lane is, given how many came before it.
type spacing func(x exec, lane []int64, before int64) []int64

func consecutive(_ exec, lane []int64, _ int64) []int64 { return lane }
func packed(_ exec, _ []int64, before int64) []int64    { return []int64{before} }
func scattered(x exec, lane []int64, _ int64) []int64 {
	return []int64{x.integer(x.At(x.input("offsets"), lane))}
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
		for lane := range x.points(mask.Shape()) {
			if !x.enabled(mask, lane) || !x.enabled(x.mask, lane) {
				continue
			}
			if at := laneAt(start, distance(x, lane, before)); writes {
				x.storeNear(base, at, x.At(lanes, lane))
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

// transferred returns the shape of a transfer's vector, less that of a vector
// element, and where each of its lanes lies in the buffer, if it is on and within bounds.
func (x exec) transferred() (shape []int64, place func(lane []int64) ([]int64, bool)) {
	op := vector.AsTransfer(x.Op)
	parts, sizes, mask := op.Parts(), x.input("base").Shape(), x.mask
	if parts.Mask != nil {
		mask = x.get(parts.Mask)
	}
	start, results := x.ints(parts.Indices), parts.Map.Results
	return op.VectorType().Shape[:len(results)], func(lane []int64) ([]int64, bool) {
		at, inMask, inside := slices.Clone(start), make([]int64, 0, len(lane)), true
		for d := range at { // a mask's dimensions are in the buffer's order
			if i := slices.Index(results, expr.Dim(d)); i >= 0 {
				at[d], inMask = at[d]+lane[i], append(inMask, lane[i])
				inside = inside && (parts.InBounds[i] || at[d] < sizes[d])
			}
		}
		if len(inMask) == 0 && len(mask.Shape()) > 0 {
			inMask = append(inMask, 0)
		}
		return at, inside && x.enabled(mask, inMask)
	}
}

func transferRead(x exec) Value {
	shape, place := x.transferred()
	read := x.Build(shape, func(lane []int64) Value {
		if at, ok := place(lane); ok {
			return x.At(x.arg(0), at)
		}
		return x.input("padding")
	})
	if elem := x.Input("padding").Type(); ir.Is[*ir.VectorType](elem) {
		read, _ = x.FromLeaves(x.Type(), x.Leaves(nil, ir.Tensor(shape, elem), read))
	}
	return read
}

func transferWrite(x exec) {
	shape, place := x.transferred()
	written, base := x.arg(0), x.writable(x.arg(1))
	if elem := ir.ElemOf(x.Operand(1).Type()); ir.Is[*ir.VectorType](elem) {
		written, _ = x.FromLeaves(ir.Tensor(shape, elem), written.Array.Elems)
	}
	for lane := range x.points(shape) {
		if at, ok := place(lane); ok {
			x.set(base, at, x.At(written, lane))
		}
	}
	x.finish(base)
}
