package shapes

import (
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
)

// A Slice picks, in each dimension, Sizes elements from Offsets on, Strides apart.
type Slice struct{ Offsets, Sizes, Strides []ir.Mixed }

// A Slicer is an op that is declared with [SliceInputs] and [SliceAttrs].
type Slicer interface {
	Slice() Slice
	// DroppedDims marks the unit dimensions of the slice that its type leaves out.
	DroppedDims() []bool
}

// SliceFormat writes a slice as [offsets] [sizes] [strides].
const SliceFormat = "`` custom<MixedList>($offsets, $static_offsets) custom<MixedList>($sizes, $static_sizes) " +
	"custom<MixedList>($strides, $static_strides)"

// SliceInputs returns the given inputs and then those of a slice.
func SliceInputs(leading ...ir.Param) []ir.Param {
	return append(leading, Indices("offsets"), Indices("sizes"), Indices("strides"))
}

// SliceAttrs returns the attributes that hold the constants of a slice.
func SliceAttrs() []ir.AttrParam {
	return []ir.AttrParam{
		{Name: "static_offsets", Kind: ir.I64Array},
		{Name: "static_sizes", Kind: ir.I64Array},
		{Name: "static_strides", Kind: ir.I64Array},
	}
}

// StaticSlice returns the constants of an op's slice, with [ir.Dynamic] for each value.
func StaticSlice(op *ir.Op) (offsets, sizes, strides []int64) {
	return op.IntsAttr("static_offsets"), op.IntsAttr("static_sizes"), op.IntsAttr("static_strides")
}

// SliceOf returns the slice that an op states.
func SliceOf(op *ir.Op) Slice {
	offsets, sizes, strides := StaticSlice(op)
	return Slice{
		Offsets: ir.JoinMixed(offsets, op.Inputs("offsets")),
		Sizes:   ir.JoinMixed(sizes, op.Inputs("sizes")),
		Strides: ir.JoinMixed(strides, op.Inputs("strides")),
	}
}

// Contiguous returns the slice whose strides are all 1.
func Contiguous(offsets, sizes []ir.Mixed) Slice { return Slice{offsets, sizes, Repeat(1, len(sizes))} }

// Leading returns the contiguous slice that starts at the origin.
func Leading(sizes []ir.Mixed) Slice { return Contiguous(Repeat(0, len(sizes)), sizes) }

// State describes an op with the given leading operands and this slice. result may be nil.
func (s Slice) State(result ir.Type, leading ...*ir.Value) (state ir.State) {
	for _, v := range leading {
		state.Groups = append(state.Groups, []*ir.Value{v})
	}
	attrs := SliceAttrs()
	for i, list := range [][]ir.Mixed{s.Offsets, s.Sizes, s.Strides} {
		static, dynamic := ir.SplitMixed(list)
		state.Groups = append(state.Groups, dynamic)
		state.Attrs = append(state.Attrs, ir.Named(attrs[i].Name, ir.NewDenseArray(ir.I64, static...)))
	}
	if result != nil {
		state.Types = []ir.Type{result}
	}
	return state
}

// Equal reports whether two slices are known to be the same.
func (s Slice) Equal(other Slice) bool {
	return slices.EqualFunc(s.Offsets, other.Offsets, Same) && slices.EqualFunc(s.Sizes, other.Sizes, Same) &&
		slices.EqualFunc(s.Strides, other.Strides, Same)
}

// IsLeading reports whether the slice is contiguous and starts at the origin.
func (s Slice) IsLeading() bool { return AllAre(s.Offsets, 0) && AllAre(s.Strides, 1) }

// Covers reports whether the slice is known to be the whole of a static shape.
func (s Slice) Covers(shape []int64) bool {
	return s.IsLeading() && slices.EqualFunc(s.Sizes, shape, ir.Mixed.IsInt)
}

// FoldConstants turns constant values into static entries, and reports whether there were any.
func (s Slice) FoldConstants() bool {
	inOffsets := FoldConstants(s.Offsets, 0)
	inSizes := FoldConstants(s.Sizes, 0)
	isZero := func(stride ir.Mixed) bool { return stride.IsInt(0) }
	if slices.ContainsFunc(s.Strides, isZero) { // which a type can't state
		return inOffsets || inSizes
	}
	inStrides := FoldConstants(s.Strides, math.MinInt64)
	return inOffsets || inSizes || inStrides
}

// IsWithin reports whether constants show that the slice lies within a shape.
func (s Slice) IsWithin(shape []int64) bool {
	for dim, extent := range shape {
		offset, hasOffset := s.Offsets[dim].Int()
		size, hasSize := s.Sizes[dim].Int()
		stride, hasStride := s.Strides[dim].Int()
		last := ir.AddSizes(offset, ir.MulSizes(size-1, stride))
		isStatic := hasOffset && hasSize && hasStride
		if !isStatic || min(offset, size, last) < 0 || max(offset, last) >= extent {
			return false
		}
	}
	return true
}

// OutOfBounds returns a dimension in which the static entries leave a shape, or -1.
func (s Slice) OutOfBounds(shape []int64) int {
	return outOfBounds(StaticOf(s.Offsets), StaticOf(s.Sizes), StaticOf(s.Strides), shape)
}

func outOfBounds(offsets, sizes, strides, shape []int64) int {
	for i, extent := range shape {
		if extent == ir.Dynamic || offsets[i] == ir.Dynamic || sizes[i] == 0 {
			continue
		}
		if offsets[i] >= extent {
			return i
		}
		if sizes[i] == ir.Dynamic || strides[i] == ir.Dynamic {
			continue
		}
		if last := ir.AddSizes(offsets[i], ir.MulSizes(sizes[i]-1, strides[i])); last < 0 || last >= extent {
			return i
		}
	}
	return -1
}

// VerifySliceLists checks that an op states so many offsets, and rank sizes and strides.
func VerifySliceLists(op *ir.Op, offsets, rank int) error {
	for i, want := range [...]int{offsets, rank, rank} {
		group := len(op.Def.Inputs) - 3 + i
		noun, static := op.Def.Inputs[group].Name, ir.IntsOf(op.Properties()[i])
		if len(static) != want {
			return op.Errorf("has %d %s, but needs %d", len(static), noun, want)
		}
		if err := VerifyMixed(op, noun, static, op.InputGroup(group)); err != nil {
			return err
		}
		for _, n := range static {
			if n < 0 && n != ir.Dynamic && noun != "strides" {
				return op.Errorf("has %d among its %s, which can't be negative", n, noun)
			}
		}
	}
	return nil
}

// VerifySlice checks that an op states a slice within whole, and that part is
// its type, perhaps without some unit dimensions.
func VerifySlice(op *ir.Op, whole, part ir.Type) error {
	shape := ir.ShapeOf(whole).Shape
	if err := VerifySliceLists(op, len(shape), len(shape)); err != nil {
		return err
	}
	offsets, sizes, strides := StaticSlice(op)
	if _, ok := DroppedUnitDims(sizes, ir.ShapeOf(part).Shape); !ok {
		return op.Errorf("has the sizes %s, so its slice can't be a %v: only sizes of 1 may be left out",
			Text(sizes), part)
	}
	if ir.ElemOf(whole) != ir.ElemOf(part) {
		return op.Errorf("can't have a slice of %v elements in %v", ir.ElemOf(part), whole)
	}
	if dim := outOfBounds(offsets, sizes, strides, shape); dim >= 0 {
		return op.Errorf("has a slice that leaves dimension %d of %v", dim, whole)
	}
	return nil
}

// DroppedUnitDims marks the sizes of 1 that must be left out to get reduced,
// and reports whether that can be done. Given the choice, it drops leading ones.
func DroppedUnitDims(sizes, reduced []int64) (dropped []bool, ok bool) {
	return DroppedWhere(sizes, len(reduced), func(dim, reducedDim int) bool {
		return sizes[dim] == reduced[reducedDim]
	})
}

// DroppedWhere is like [DroppedUnitDims], with the caller's test of whether two dimensions match.
func DroppedWhere(sizes []int64, rank int, match func(dim, reducedDim int) bool) (dropped []bool, ok bool) {
	dropped = make([]bool, len(sizes))
	for dim := len(sizes) - 1; dim >= 0; dim-- {
		switch {
		case rank > 0 && match(dim, rank-1):
			rank--
		case sizes[dim] == 1:
			dropped[dim] = true
		default:
			return dropped, false
		}
	}
	return dropped, rank == 0
}

// Text returns sizes as they are written: [4, ?].
func Text(sizes []int64) string {
	var w ir.Writer
	w.Sizes(sizes)
	return string(w.Buf)
}

// IsApartFrom reports whether constants show that two slices of one value have no element in common.
func (s Slice) IsApartFrom(other Slice) bool {
	for dim := range s.Offsets {
		if s.endsBefore(other, dim) || other.endsBefore(s, dim) {
			return true
		}
	}
	return false
}

// endsBefore reports whether constants show that, in one dimension, s ends before a contiguous slice starts.
func (s Slice) endsBefore(next Slice, dim int) bool {
	known := StaticOf([]ir.Mixed{s.Offsets[dim], s.Sizes[dim], s.Strides[dim], next.Offsets[dim]})
	if slices.Min(known) < 0 || !next.Strides[dim].IsInt(1) {
		return false
	}
	offset, size, stride, nextOffset := known[0], known[1], known[2], known[3]
	return offset+(size-1)*stride < nextOffset
}
