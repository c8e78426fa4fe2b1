package memref

// These ops touch no element. Each gives another offset, other sizes and other strides into the same buffer.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

func runAlignedPointer(x interp.Exec) interp.Value { return interp.Pointer(x.Arg(0).View().Aligned) }

func runMetadata(x interp.Exec) {
	v := x.Arg(0).View()
	base := v.With(0, nil, nil)
	numbers := interp.Indices(slices.Concat([]int64{v.Offset}, v.Sizes, v.Strides))
	x.Give(append([]interp.Value{base}, numbers.Elems()...)...)
}

// layoutIsAsClaimed is what a cast requires beyond equal sizes. The stride of a dimension of size 1 leads nowhere, and may differ.
func layoutIsAsClaimed(x interp.Exec) {
	v, claimed := x.Arg(0).View(), x.Type().(*ir.MemRefType)
	if claimed.Unranked || !v.IsStrided() || claimed.Rank() != len(v.Sizes) || slices.Contains(v.Sizes, 0) {
		return
	}
	strides, offset, isStrided := claimed.Strides()
	if !isStrided {
		return
	}
	if claimed.Layout == nil {
		strides = ir.RowMajorStrides(v.Sizes)
	}
	holds := ir.CompatibleSizes(offset, v.Offset)
	for d, stride := range strides {
		if v.Sizes[d] != 1 && !ir.CompatibleSizes(stride, v.Strides[d]) {
			holds = false
		}
	}
	if !holds {
		x.Fail("casts the strides %v and the offset %d to %v", v.Strides, v.Offset, claimed)
	}
}

func compileSubview(_ *interp.Machine, n *interp.Node) interp.Action {
	op := memref.SubviewOp{Op: n.Op}
	source, slice, dropped := n.Register(op.Source()), op.Slice(), op.DroppedDims()
	startList, sizeList, stepList := n.MixedList(slice.Offsets), n.MixedList(slice.Sizes), n.MixedList(slice.Strides)
	return func(f *interp.Frame) {
		v := f.Values[source].View()
		sizes, steps := slices.Clone(sizeList.Read(f)), stepList.Read(f)
		isEmpty := slices.Contains(sizes, 0)
		offset, strides := v.Offset, make([]int64, len(steps))
		for d, start := range startList.Read(f) {
			if !isEmpty && !runFits(start, sizes[d], steps[d], v.Sizes[d]) {
				f.Fail("takes %d elements from %d on, which is out of bounds for the sizes %v", sizes[d], start, v.Sizes)
			}
			offset += start * v.Strides[d]
			strides[d] = steps[d] * v.Strides[d]
		}
		f.Values[n.Out[0]] = v.With(offset, shapes.Without(sizes, dropped), shapes.Without(strides, dropped))
	}
}

// runFits reports whether the first and the last position of a slice lie within a size.
func runFits(start, count, step, size int64) bool {
	var exact num.Checked
	last := exact.Add(start, exact.Mul(count-1, step))
	return count > 0 && !exact.Overflow && min(start, last) >= 0 && max(start, last) < size
}

func runReinterpretCast(x interp.Exec) interp.Value {
	op := memref.ReinterpretCastOp{Op: x.Op}
	layout := op.Layout()
	return x.Get(op.Source()).View().With(x.GetMixed(layout.Offsets)[0], x.GetMixed(layout.Sizes), x.GetMixed(layout.Strides))
}

func runReshape(x interp.Exec) interp.Value {
	op := memref.ReshapeOp{Op: x.Op}
	v, sizes := x.Get(op.Source()).View(), x.Ints(x.Contents(x.Get(op.Shape())).Elems())
	if interp.HasNegative(sizes) || interp.Volume(sizes) != interp.Volume(v.Sizes) {
		x.Fail("reshapes sizes %v to %v", v.Sizes, sizes)
	}
	return v.With(v.Offset, sizes, ir.RowMajorStrides(sizes))
}

func runTranspose(x interp.Exec) interp.Value {
	v, order := x.Arg(0).View(), memref.TransposeOp{Op: x.Op}.Permutation()
	return v.With(v.Offset, x.Evaluate(order, v.Sizes), x.Evaluate(order, v.Strides))
}

func runView(x interp.Exec) interp.Value {
	op := memref.ViewOp{Op: x.Op}
	v, sizes, shift := *x.Get(op.Source()).View(), x.ResultSizes(op.Sizes()), x.Int(x.Get(op.ByteShift()))
	elem := x.ElementLayout(ir.ElemOf(x.Type()))
	needed, available := ir.MulSizes(interp.Volume(sizes), elem.Size), v.Sizes[0]
	if shift < 0 || interp.HasNegative(sizes) || needed > available-shift {
		x.Fail("views sizes %v from byte %d on, which is out of bounds for %d bytes", sizes, shift, available)
	}
	v.Aligned = v.Address([]int64{shift})
	v.Elem = elem
	return v.With(0, sizes, ir.RowMajorStrides(sizes))
}

// runExpandShape gives the last dimension of each group the stride of the one that the group replaces.
func runExpandShape(x interp.Exec) interp.Value {
	v, sizes := x.Arg(0).View(), x.GetMixed(shapes.OutputShape(x.Op))
	strides := slices.Repeat([]int64{1}, len(sizes))
	for d, group := range shapes.GroupsOf(x.Op) {
		stride := v.Strides[d]
		for _, expanded := range slices.Backward(group) {
			strides[expanded] = stride
			stride *= sizes[expanded]
		}
	}
	return v.With(v.Offset, sizes, strides)
}

// runCollapseShape gives each group the stride of its last dimension that has more than one element.
func runCollapseShape(x interp.Exec) interp.Value {
	v, groups := x.Arg(0).View(), shapes.GroupsOf(x.Op)
	strides := make([]int64, len(groups))
	for d, group := range groups {
		inner := len(group) - 1
		for inner > 0 && v.Sizes[group[inner]] == 1 {
			inner--
		}
		strides[d] = v.Strides[group[inner]]
	}
	return v.With(v.Offset, groups.Collapse(v.Sizes), strides)
}

func groupsAreContiguous(x interp.Exec) {
	v := x.Arg(0).View()
	if slices.Contains(v.Sizes, 0) {
		return
	}
	for _, group := range shapes.GroupsOf(x.Op) {
		inner := int64(-1) // the last dimension seen that has more than one element
		for _, d := range slices.Backward(group) {
			if v.Sizes[d] == 1 {
				continue
			}
			if inner >= 0 && v.Strides[d] != v.Strides[inner]*v.Sizes[inner] {
				x.Fail("collapses dimensions that are not contiguous: the sizes are %v, and the strides %v", v.Sizes, v.Strides)
			}
			inner = d
		}
	}
}
