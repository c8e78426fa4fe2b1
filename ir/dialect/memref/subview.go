package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// Subview views a slice of a buffer.
var Subview = ops.Add(&ir.OpDef{
	Name:    "memref.subview",
	Summary: "A view of part of a buffer, given by an offset, a size and a stride in each dimension.",
	Inputs:  shapes.SliceInputs(ir.Param{Name: "source", Type: ir.StridedMemRef}),
	Results: []ir.Param{{Name: "result", Type: ir.StridedMemRef}},
	Attrs:   shapes.SliceAttrs(),
	Traits:  ir.NoMemoryEffect,
	Format:  "$source " + shapes.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[SubviewOp],
})

// SubviewOp is a view of a [Subview].
type SubviewOp struct{ *ir.Op }

// NewSubview inserts a view of a slice, without the unit dimensions that dropped marks; it may be nil.
func NewSubview(b *ir.Builder, source *ir.Value, slice shapes.Slice, dropped []bool) *ir.Value {
	return b.Create(Subview, slice.State(SubviewType(TypeOf(source), slice, dropped), source)).Result(0)
}

// SubviewType returns the type of what [NewSubview] gives.
func SubviewType(source *ir.MemRefType, slice shapes.Slice, dropped []bool) *ir.MemRefType {
	sizes := shapes.StaticOf(slice.Sizes)
	strides, offset := slicedLayout(source, shapes.StaticOf(slice.Offsets), shapes.StaticOf(slice.Strides))
	if dropped != nil {
		sizes, strides = shapes.Without(sizes, dropped), shapes.Without(strides, dropped)
	}
	return ir.MemRef(sizes, source.Elem, ir.NewStrided(strides, offset), source.Space)
}

// slicedLayout returns the layout of a slice: each offset moves the start by so many strides, and each step scales a stride.
func slicedLayout(source *ir.MemRefType, offsets, steps []int64) (strides []int64, offset int64) {
	outer, offset, _ := source.Strides()
	strides = make([]int64, len(outer))
	for i, stride := range outer {
		offset = ir.AddSizes(offset, ir.MulSizes(offsets[i], stride))
		strides[i] = ir.MulSizes(stride, steps[i])
	}
	return strides, offset
}

func (SubviewOp) ResultName(int) string     { return "subview" }
func (s SubviewOp) ViewSource() *ir.Value   { return s.Source() }
func (s SubviewOp) Slice() shapes.Slice     { return shapes.SliceOf(s.Op) }
func (s SubviewOp) ResultSizes() []ir.Mixed { return shapes.Without(s.Slice().Sizes, s.DroppedDims()) }

func (s SubviewOp) DroppedDims() []bool {
	dropped, _ := s.matchLayout()
	return dropped
}

// matchLayout pairs the dimensions of the slice with those of the result, and
// reports whether the result has the slice's strides and offset.
func (s SubviewOp) matchLayout() (dropped []bool, ok bool) {
	offsets, sizes, steps := shapes.StaticSlice(s.Op)
	strides, offset := slicedLayout(TypeOf(s.Source()), offsets, steps)
	result := TypeOf(s.Result(0))
	resultStrides, resultOffset, _ := result.Strides()
	dropped, ok = shapes.DroppedWhere(sizes, result.Rank(), func(dim, resultDim int) bool {
		return sizes[dim] == result.Shape[resultDim] && strides[dim] == resultStrides[resultDim]
	})
	return dropped, ok && offset == resultOffset
}

func (s SubviewOp) Speculatable() bool { return s.Slice().IsWithin(shapes.Of(s.Source())) }

func (s SubviewOp) Verify() error {
	source := TypeOf(s.Source())
	if err := shapes.VerifySlice(s.Op, source, s.Type()); err != nil {
		return err
	}
	if _, ok := s.matchLayout(); !ok {
		dropped, _ := shapes.DroppedUnitDims(s.StaticSizes(), shapes.Of(s.Result(0)))
		return s.Errorf("has the wrong layout in its result %v: this slice is a %v", s.Type(),
			SubviewType(source, s.Slice(), dropped))
	}
	return verifySameSpace(s.Op)
}

func (s SubviewOp) Fold(f *ir.Folding) bool {
	source := s.Source()
	if source.Type() != s.Type() {
		return false
	}
	slice := s.Slice()
	if slice.Covers(shapes.Of(source)) {
		return f.ToValue(source)
	}
	// Dynamic sizes cover the source too, if they are the very ones that it was cut to.
	inner, ok := ir.DefinedBy[SubviewOp](source)
	if !ok || !slice.IsLeading() || !slices.EqualFunc(slice.Sizes, inner.ResultSizes(), shapes.Same) {
		return false
	}
	return f.ToValue(source)
}

// ReinterpretCast views an allocation with a new layout.
var ReinterpretCast = ops.Add(&ir.OpDef{
	Name:    "memref.reinterpret_cast",
	Summary: "A view of a buffer's whole allocation, with a new offset, sizes and strides.",
	Inputs:  shapes.SliceInputs(ir.Param{Name: "source", Type: ir.AnyMemRef}),
	Results: []ir.Param{{Name: "result", Type: ir.StridedMemRef}},
	Attrs:   shapes.SliceAttrs(),
	Traits:  ir.Pure,
	Format: "$source `to` `offset` `` `:` custom<MixedList>($offsets, $static_offsets) `` `,` " +
		"`sizes` `` `:` custom<MixedList>($sizes, $static_sizes) `` `,` " +
		"`strides` `` `:` custom<MixedList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)",
	View: ir.ViewAs[ReinterpretCastOp],
})

// ReinterpretCastOp is a view of a [ReinterpretCast].
type ReinterpretCastOp struct{ *ir.Op }

// NewReinterpretCast inserts a view with a layout that has one offset. If t is nil it follows from the layout.
func NewReinterpretCast(b *ir.Builder, t ir.Type, source *ir.Value, layout shapes.Slice) *ir.Value {
	if t == nil {
		strided := ir.NewStrided(shapes.StaticOf(layout.Strides), shapes.StaticOf(layout.Offsets)[0])
		t = ir.MemRef(shapes.StaticOf(layout.Sizes), TypeOf(source).Elem, strided, TypeOf(source).Space)
	}
	return b.Create(ReinterpretCast, layout.State(t, source)).Result(0)
}

// Layout returns the one offset, the sizes and the strides, as constants where they are known.
func (r ReinterpretCastOp) Layout() shapes.Slice {
	layout := shapes.SliceOf(r.Op)
	layout.FoldConstants()
	return refineLayout(layout, TypeOf(r.Result(0)))
}

func (ReinterpretCastOp) ResultName(int) string   { return "reinterpret_cast" }
func (r ReinterpretCastOp) ViewSource() *ir.Value { return r.Source() }

func (r ReinterpretCastOp) Verify() error {
	source, result := TypeOf(r.Source()), TypeOf(r.Result(0))
	if err := shapes.VerifySliceLists(r.Op, 1, result.Rank()); err != nil {
		return err
	}
	if source.Elem != result.Elem {
		return r.Errorf("can't change the element type from %v to %v", source.Elem, result.Elem)
	}
	offsets, sizes, strides := shapes.StaticSlice(r.Op)
	resultStrides, resultOffset, _ := result.Strides()
	ofOp := slices.Concat(offsets, sizes, strides)
	ofType := slices.Concat([]int64{resultOffset}, result.Shape, resultStrides)
	if !shapes.Refines(ofOp, ofType) {
		return r.Errorf("has the offset %s, sizes %s and strides %s, which are not those of its result %v",
			shapes.Text(offsets), shapes.Text(sizes), shapes.Text(strides), result)
	}
	return verifySameSpace(r.Op)
}

func (r ReinterpretCastOp) Fold(f *ir.Folding) bool {
	source := r.Source()
	// Only the allocation counts, so an op that views the same one can be skipped.
	subview, isSubview := ir.DefinedBy[SubviewOp](source)
	startsAlike := isSubview && shapes.AllAre(subview.Slice().Offsets, 0)
	if source.IsResultOf(r.Def) || source.IsResultOf(Cast) || startsAlike {
		return f.InPlace(func() { r.SetOperand(0, source.Op().Operand(0)) })
	}
	// Equal types mean equal views only if they state the whole layout.
	result := TypeOf(r.Result(0))
	strides, offset, _ := result.Strides()
	if !result.IsStatic() || offset != 0 || ir.CountDynamic(strides) > 0 {
		return false
	}
	return f.ToValue(source)
}

// View views bytes as elements.
var View = ops.Add(&ir.OpDef{
	Name:    "memref.view",
	Summary: "A view of a buffer of bytes, from some byte on, as a contiguous buffer of any shape and element type.",
	Inputs: []ir.Param{
		{Name: "source", Type: shapes.OfRankOne(ir.AnyMemRef).Of(ir.Exactly(ir.I8))},
		{Name: "byte_shift", Type: ir.IndexOnly},
		shapes.Indices("sizes"),
	},
	Results: []ir.Param{{Name: "result", Type: ir.RankedMemRef}},
	Traits:  ir.Pure,
	Format:  "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[ViewOp],
})

// ViewOp is a view of a [View].
type ViewOp struct{ *ir.Op }

func (ViewOp) ResultName(int) string   { return "view" }
func (v ViewOp) ViewSource() *ir.Value { return v.Source() }
func (v ViewOp) ResultSizes() []ir.Mixed {
	return ir.JoinMixed(shapes.Of(v.Result(0)), v.Sizes())
}

func (v ViewOp) Verify() error {
	if err := verifyPlainPair(v.Op); err != nil {
		return err
	}
	return shapes.VerifyDynamicSizes(v.Op, v.Type(), v.Sizes())
}

func (v ViewOp) Fold(f *ir.Folding) bool {
	if !TypeOf(v.Result(0)).IsStatic() || !ir.IsConstantInt(v.ByteShift(), 0) {
		return false
	}
	return f.ToValue(v.Source())
}
