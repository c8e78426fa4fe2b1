// Package shared holds what the ops of several dialects do alike to values of the builtin types: memref.dim and
// tensor.dim, say, or vector.shuffle and llvm.shufflevector. It names none of them. Each dialect's bundle reads its
// own ops, and passes on what it finds.
package shared

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/shapes"
)

// Dim returns the size of the first operand, in the dimension that the second names.
func Dim(x interp.Exec) interp.Value {
	shape, d := x.Arg(0).Shape(), x.Int(x.Arg(1))
	if d < 0 || d >= int64(len(shape)) {
		x.Fail("asks for dimension %d of a shape of rank %d", d, len(shape))
	}
	return interp.Index(shape[d])
}

// Rank returns the rank of the operand.
func Rank(x interp.Exec) interp.Value { return interp.Index(int64(len(x.Arg(0).Shape()))) }

// Cast returns the operand, which must have the sizes that the type of the result states.
func Cast(x interp.Exec) interp.Value {
	v, claimed := x.Arg(0), ir.ShapeOf(x.Type())
	if !claimed.Unranked && !slices.EqualFunc(v.Shape(), claimed.Shape, ir.CompatibleSizes) {
		x.Fail("casts sizes %v to %v", v.Shape(), x.Type())
	}
	return v
}

// FromElements returns the array whose elements are the operands.
func FromElements(x interp.Exec) interp.Value { return interp.Array(x.ResultShape(), x.Args()) }

// Uninitialized returns a tensor of the result's type, with some operands for its dynamic sizes.
func Uninitialized(x interp.Exec, sizes []*ir.Value) interp.Value {
	return x.Splat(x.ResultSizes(sizes), x.Poison(ir.ElemOf(x.Type()), "has elements that were never written"))
}

// Reshaped returns the elements of the first operand, in another shape.
func Reshaped(x interp.Exec, shape []int64) interp.Value {
	source := x.Arg(0)
	if x.Count(shape) != int64(len(source.Elems())) {
		x.Fail("reshapes sizes %v to %v", source.Shape(), shape)
	}
	return interp.Array(shape, source.Elems())
}

// GroupsKeepTheirSizes is what an expansion requires: the sizes in each group multiply to the one that they replace.
func GroupsKeepTheirSizes(x interp.Exec) {
	source, sizes := x.Arg(0).Shape(), x.GetMixed(shapes.OutputShape(x.Op))
	if interp.HasNegative(sizes) || !slices.Equal(shapes.GroupsOf(x.Op).Collapse(sizes), source) {
		x.Fail("expands sizes %v to %v", source, sizes)
	}
}

// SizesAreEqual is what an op requires that writes its first operand, or the like of it, to its second.
func SizesAreEqual(x interp.Exec) {
	if from, to := x.Arg(0).Shape(), x.Arg(1).Shape(); !slices.Equal(from, to) {
		x.Fail("writes sizes %v to sizes %v", from, to)
	}
}

// Shifted returns at + sign·by, where by covers the last dimensions.
func Shifted(at []int64, sign int64, by []int64) []int64 {
	moved, first := slices.Clone(at), len(at)-len(by)
	for d, n := range by {
		moved[first+d] += sign * n
	}
	return moved
}

// Placer returns the sizes of a slice, and what maps its positions to those of the whole.
func Placer(f *interp.Frame, slice shapes.Slice) (sizes []int64, place func(at []int64) []int64) {
	offsets, strides := f.GetMixed(slice.Offsets), f.GetMixed(slice.Strides)
	inWhole := make([]int64, len(offsets))
	return f.GetMixed(slice.Sizes), func(at []int64) []int64 {
		for d, i := range at {
			inWhole[d] = offsets[d] + i*strides[d]
		}
		return inWhole
	}
}

// An Insertion is an op that writes a tensor into a slice of another.
type Insertion interface {
	Source() *ir.Value
	Slice() shapes.Slice
	DroppedDims() []bool
}

// InsertSlice does an insertion on a tensor that is writable.
func InsertSlice(f *interp.Frame, op Insertion, into interp.Value) {
	sizes, place := Placer(f, op.Slice())
	part := f.Get(op.Source())
	if !slices.Equal(part.Shape(), shapes.Without(sizes, op.DroppedDims())) {
		f.Fail("inserts sizes %v into a slice of sizes %v", part.Shape(), sizes)
	}
	for at := range f.Points(sizes) {
		f.Set(into, place(at), part.Elems()[shapes.Linearize(at, sizes)])
	}
}
