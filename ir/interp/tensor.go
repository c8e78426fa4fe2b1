package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

func tensorOps() compilers {
	return compilers{
		tensor.Empty:        giving(uninitialized),
		tensor.Splat:        giving(func(x exec) Value { return x.splat(x.sizes("sizes"), x.arg(0)) }),
		tensor.FromElements: giving(fromElements),
		tensor.Generate:     giving(func(x exec) Value { return x.build(x.sizes("sizes"), x.generate) }),
		tensor.Extract:      elementAccess,
		tensor.Insert: giving(func(x exec) Value {
			return x.revise(x.arg(1), func(dest Value) { x.set(dest, x.inputInts("indices"), x.arg(0)) })
		}),
		tensor.Dim:           giving(dim),
		tensor.Rank:          giving(rank),
		tensor.Cast:          giving(checkedCast),
		tensor.Bitcast:       passOn,
		tensor.ExpandShape:   giving(func(x exec) Value { return x.reshaped(x.mixed(shapes.OutputShape(x.Op))) }),
		tensor.CollapseShape: giving(collapse),
		tensor.Reshape:       giving(func(x exec) Value { return x.reshaped(x.integers(x.arg(1).Elems())) }),
		tensor.ExtractSlice:  giving(extractSlice),
		tensor.InsertSlice: giving(func(x exec) Value {
			return x.revise(x.arg(1), func(dest Value) { x.insertSlice(tensor.Insertion{Op: x.Op}, dest) })
		}),
		tensor.Pad:     giving(pad),
		tensor.Concat:  giving(concat),
		tensor.Gather:  giving(gatherSlices),
		tensor.Scatter: giving(scatterSlices),
	}
}

func uninitialized(x exec) Value {
	return x.splat(x.sizes("sizes"), x.poison(ir.ElemOf(x.Type()), "has elements that were never written"))
}

func fromElements(x exec) Value { return array(x.resultShape(), x.args()) }

func (x exec) generate(at []int64) Value {
	return x.runRegion(x.regions[0], indices(at).Elems()...)[0]
}

func (x exec) reshaped(shape []int64) Value {
	source := x.arg(0)
	if x.count(shape) != int64(len(source.Elems())) {
		x.fail("reshapes sizes %v to %v", source.Shape(), shape)
	}
	return array(shape, source.Elems())
}

func collapse(x exec) Value { return x.reshaped(shapes.GroupsOf(x.Op).Collapse(x.arg(0).Shape())) }

// placer returns the sizes of a slice, and what maps its positions to those of the whole.
func (f *frame) placer(slice shapes.Slice) (sizes []int64, place func(at []int64) []int64) {
	offsets, strides := f.mixed(slice.Offsets), f.mixed(slice.Strides)
	whole := make([]int64, len(offsets))
	return f.mixed(slice.Sizes), func(at []int64) []int64 {
		for d, i := range at {
			whole[d] = offsets[d] + i*strides[d]
		}
		return whole
	}
}

func extractSlice(x exec) Value {
	op := tensor.ExtractSliceOp{Op: x.Op}
	sizes, place := x.placer(op.Slice())
	part := x.build(sizes, func(at []int64) Value { return x.element(x.arg(0), place(at)) })
	return array(shapes.Without(sizes, op.DroppedDims()), part.Elems())
}

func (f *frame) insertSlice(op tensor.Insertion, into Value) {
	sizes, place := f.placer(op.Slice())
	part := f.get(op.Source())
	if !slices.Equal(part.Shape(), shapes.Without(sizes, op.DroppedDims())) {
		f.fail("inserts sizes %v into a slice of sizes %v", part.Shape(), sizes)
	}
	for at := range f.points(sizes) {
		f.set(into, place(at), part.Elems()[vector.Linearize(at, sizes)])
	}
}

// shifted returns at + sign·by, where by covers the last dimensions.
func shifted(at []int64, sign int64, by []int64) []int64 {
	moved := slices.Clone(at)
	for d, n := range by {
		moved[len(at)-len(by)+d] += sign * n
	}
	return moved
}

func pad(x exec) Value {
	op, source := tensor.PadOp{Op: x.Op}, x.arg(0)
	low := x.mixed(op.Low())
	return x.build(shifted(shifted(source.Shape(), 1, low), 1, x.mixed(op.High())), func(at []int64) Value {
		if inner := shifted(at, -1, low); inBounds(inner, source.Shape()) {
			return x.element(source, inner)
		}
		return x.generate(at)
	})
}

func concat(x exec) Value {
	axis, parts := x.IntAttr("dim"), x.args()
	shape := slices.Clone(parts[0].Shape())
	for _, part := range parts[1:] {
		shape[axis] += part.Shape()[axis]
	}
	return x.build(shape, func(at []int64) Value {
		at, i := slices.Clone(at), 0
		for ; at[axis] >= parts[i].Shape()[axis]; i++ {
			at[axis] -= parts[i].Shape()[axis]
		}
		return x.element(parts[i], at)
	})
}

// eachIndexed pairs, in order, the positions of a gather's result or a scatter's source with those of the whole tensor.
func (x exec) eachIndexed(whole Value, dims []int64, visit func(at []int64)) (shape []int64) {
	coordinates := x.input("indices")
	batch, slice := coordinates.Shape()[:len(coordinates.Shape())-1], slices.Clone(whole.Shape())
	for _, d := range dims {
		slice[d] = 1
	}
	seen := map[int64]bool{}
	for outer := range x.points(batch) {
		for inner := range x.points(slice) {
			at := slices.Clone(inner)
			for i, d := range dims {
				at[d] = x.integer(x.element(coordinates, append(slices.Clone(outer), int64(i))))
			}
			visit(at)
			position := vector.Linearize(at, whole.Shape())
			if seen[position] && x.HasAttr("unique") {
				x.fail("names %v twice, though it says that its coordinates are unique", at)
			}
			seen[position] = true
		}
	}
	return slices.Concat(batch, slice)
}

func gatherSlices(x exec) Value {
	var elems []Value
	dims := x.IntsAttr("gather_dims")
	shape := x.eachIndexed(x.arg(0), dims, func(at []int64) { elems = append(elems, x.element(x.arg(0), at)) })
	if batchRank := len(x.arg(1).Shape()) - 1; len(shape) > len(x.resultShape()) {
		for _, d := range slices.Backward(dims) {
			shape = slices.Delete(shape, batchRank+int(d), batchRank+int(d)+1)
		}
	}
	return array(shape, elems)
}

func scatterSlices(x exec) Value {
	elems, changed := x.arg(0).Elems(), x.writable(x.arg(1))
	x.eachIndexed(changed, x.IntsAttr("scatter_dims"), func(at []int64) {
		x.set(changed, at, elems[0])
		elems = elems[1:]
	})
	return changed
}
