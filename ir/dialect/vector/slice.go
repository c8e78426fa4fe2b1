package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

func intLists(names ...string) (attrs []ir.AttrParam) {
	for _, name := range names {
		attrs = append(attrs, ir.AttrParam{Name: name, Kind: ir.I64List})
	}
	return attrs
}

func intList(name string, values []int64) ir.NamedAttr { return ir.Named(name, ir.NewIntList(values)) }
func unitStrides(count int) ir.NamedAttr               { return intList("strides", slices.Repeat([]int64{1}, count)) }

// ExtractSlice reads a box out of a vector.
var ExtractSlice = ops.Add(&ir.OpDef{
	Name:    "vector.extract_strided_slice",
	Summary: "The part of a vector that offsets and sizes mark in its leading dimensions.",
	Inputs:  source(withDims),
	Results: result(withDims),
	Attrs:   intLists("offsets", "sizes", "strides"),
	Traits:  ir.Pure,
	Format:  castFormat,
	View:    ir.ViewAs[ExtractSliceOp],
})

// ExtractSliceOp is a view of an [ExtractSlice].
type ExtractSliceOp struct{ *ir.Op }

// NewExtractSlice inserts an [ExtractSlice].
func NewExtractSlice(b *ir.Builder, from *ir.Value, offsets, sizes []int64) *ir.Value {
	return create(b, ExtractSlice, sliceType(TypeOf(from), sizes), []*ir.Value{from},
		intList("offsets", offsets), intList("sizes", sizes), unitStrides(len(sizes)))
}

func sliceType(whole *ir.VectorType, sizes []int64) *ir.VectorType {
	return ir.ScalableVector(slices.Concat(sizes, whole.Shape[len(sizes):]), whole.Scalable, whole.Elem)
}

// StatedOffsets returns where the slice starts in the leading dimensions, for which it has sizes.
func (e ExtractSliceOp) StatedOffsets() []int64 { return e.IntsAttr("offsets") }

// Offsets returns where the slice starts in each of the source's dimensions.
func (e ExtractSliceOp) Offsets() []int64 {
	offsets := make([]int64, TypeOf(e.Operand(0)).Rank())
	copy(offsets, e.StatedOffsets())
	return offsets
}

// verifyBox checks that a box with unit strides lies within a vector's leading dimensions.
func verifyBox(op *ir.Op, whole *ir.VectorType, offsets, sizes []int64) error {
	if slices.ContainsFunc(op.IntsAttr("strides"), func(stride int64) bool { return stride != 1 }) {
		return op.Errorf("can only have strides of 1")
	}
	for dim, size := range sizes {
		if offsets[dim] < 0 || size < 1 || offsets[dim] > whole.Shape[dim]-size {
			return op.Errorf("takes %d from %d on in dimension %d, which is outside %v", size, offsets[dim], dim, whole)
		}
	}
	return nil
}

func (e ExtractSliceOp) Verify() error {
	whole, offsets, sizes := TypeOf(e.Source()), e.StatedOffsets(), e.Sizes()
	if len(offsets) != len(sizes) || len(sizes) != len(e.ArrayAttr("strides")) || len(sizes) > whole.Rank() {
		return e.Errorf("needs equally many offsets, sizes and strides, and at most %d of each", whole.Rank())
	}
	if err := verifyBox(e.Op, whole, offsets, sizes); err != nil {
		return err
	}
	for dim, size := range sizes {
		if whole.IsScalableDim(dim) && size != whole.Shape[dim] {
			return e.Errorf("must take the whole of the scalable dimension %d", dim)
		}
	}
	if want := sliceType(whole, sizes); e.Type() != ir.Type(want) {
		return e.Errorf("has the type %v, but its slice is %v", e.Type(), want)
	}
	return nil
}

// InsertSlice replaces a box of a vector.
var InsertSlice = ops.Add(&ir.OpDef{
	Name:    "vector.insert_strided_slice",
	Summary: "A copy of a vector with a smaller one written into it at the given offsets.",
	Inputs:  []ir.Param{{Name: "value", Type: withDims}, {Name: "dest", Type: withDims}},
	Results: result(ir.SameAs("dest")),
	Attrs:   intLists("offsets", "strides"),
	Traits:  ir.Pure | ir.SameElementType,
	Format:  "$value `,` $dest attr-dict `:` type($value) `into` type($dest)",
	View:    ir.ViewAs[InsertSliceOp],
})

// InsertSliceOp is a view of an [InsertSlice].
type InsertSliceOp struct{ *ir.Op }

// NewInsertSlice inserts an [InsertSlice].
func NewInsertSlice(b *ir.Builder, value, dest *ir.Value, offsets []int64) *ir.Value {
	return create(b, InsertSlice, dest.Type(), []*ir.Value{value, dest}, intList("offsets", offsets),
		unitStrides(TypeOf(value).Rank()))
}

// Sizes returns the extent of the inserted vector in each of the destination's dimensions.
func (i InsertSliceOp) Sizes() []int64 {
	part := TypeOf(i.Value())
	return append(slices.Repeat([]int64{1}, TypeOf(i.Dest()).Rank()-part.Rank()), part.Shape...)
}

func (i InsertSliceOp) Verify() error {
	part, whole, offsets := TypeOf(i.Value()), TypeOf(i.Dest()), i.Offsets()
	if len(offsets) != whole.Rank() || len(i.ArrayAttr("strides")) != part.Rank() || part.Rank() > whole.Rank() {
		return i.Errorf("needs an offset for each dimension of %v, and a stride for each of %v, which can't have more",
			whole, part)
	}
	outer := DimsOf(whole)[whole.Rank()-part.Rank():]
	for d, dim := range DimsOf(part) {
		if dim != outer[d] && (dim.Scalable || outer[d].Scalable) {
			return i.Errorf("must replace the whole of each scalable dimension of %v", whole)
		}
	}
	return verifyBox(i.Op, whole, offsets, i.Sizes())
}

var (
	scalableVector = such("a scalable vector of one dimension", func(t *ir.VectorType) bool {
		return t.Rank() == 1 && t.Scalable != nil
	})
	posAttr = []ir.AttrParam{{Name: "pos", Kind: ir.I64Kind}}
)

// ScalableExtract reads a run of a scalable vector.
var ScalableExtract = ops.Add(&ir.OpDef{
	Name:    "vector.scalable.extract",
	Summary: "A run of the elements of a scalable vector.",
	Inputs:  source(scalableVector),
	Results: result(oneDim),
	Attrs:   posAttr,
	Traits:  ir.Pure | ir.SameElementType,
	Format:  "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
	View:    ir.ViewAs[ScalableRunOp],
})

// ScalableInsert replaces a run of a scalable vector.
var ScalableInsert = ops.Add(&ir.OpDef{
	Name:    "vector.scalable.insert",
	Summary: "A copy of a scalable vector with a run of its elements replaced.",
	Inputs:  []ir.Param{{Name: "value", Type: oneDim}, {Name: "dest", Type: scalableVector}},
	Results: result(ir.SameAs("dest")),
	Attrs:   posAttr,
	Traits:  ir.Pure | ir.SameElementType,
	Format:  "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)",
	View:    ir.ViewAs[ScalableRunOp],
})

// ScalableRunOp is a view of a [ScalableExtract] or [ScalableInsert].
type ScalableRunOp struct{ *ir.Op }

// NewScalableExtract inserts a [ScalableExtract] of a run of type t.
func NewScalableExtract(b *ir.Builder, t ir.Type, from *ir.Value, pos int64) *ir.Value {
	return create(b, ScalableExtract, t, []*ir.Value{from}, ir.Named("pos", ir.NewInt(ir.I64, pos)))
}

// NewScalableInsert inserts a [ScalableInsert].
func NewScalableInsert(b *ir.Builder, run, dest *ir.Value, pos int64) *ir.Value {
	return create(b, ScalableInsert, dest.Type(), []*ir.Value{run, dest}, ir.Named("pos", ir.NewInt(ir.I64, pos)))
}

func (s ScalableRunOp) Verify() error {
	run := s.Result(0)
	if s.Def == ScalableInsert {
		run = s.Operand(0)
	}
	if length := TypeOf(run).Shape[0]; s.Pos()%length != 0 {
		return s.Errorf("needs a position that is a multiple of the run's length, %d", length)
	}
	return nil
}
