package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// Shuffle picks rows from two vectors.
var Shuffle = ops.Add(&ir.OpDef{
	Name:    "vector.shuffle",
	Summary: "The rows of two vectors that a mask lists, numbered through the first and then the second.",
	Inputs:  []ir.Param{{Name: "v1", Type: fixedVector}, {Name: "v2", Type: fixedVector}},
	Results: result(withDims),
	Attrs:   []ir.AttrParam{{Name: "mask", Kind: ir.I64Array}},
	Traits:  ir.Pure | ir.SameElementType,
	Format:  "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)",
	View:    ir.ViewAs[ShuffleOp],
})

// ShuffleOp is a view of a [Shuffle].
type ShuffleOp struct{ *ir.Op }

// NewShuffle inserts a [Shuffle].
func NewShuffle(b *ir.Builder, v1, v2 *ir.Value, mask []int64) *ir.Value {
	b.Arena.WeighLanes(len(mask))
	return b.Create(Shuffle, ir.State{Operands: []*ir.Value{v1, v2},
		Attrs: []ir.NamedAttr{i64Array("mask", mask)}}).Result(0)
}

// Rows splits a type's shape into its first size and the rest. A vector of rank 0 has one row.
func Rows(t *ir.VectorType) (count int64, row []int64) {
	if t.Rank() == 0 {
		return 1, nil
	}
	return t.Shape[0], t.Shape[1:]
}

func (s ShuffleOp) InferResults() ([]ir.Type, error) {
	v1, v2 := TypeOf(s.V1()), TypeOf(s.V2())
	mask := s.Mask()
	count1, row1 := Rows(v1)
	count2, row2 := Rows(v2)
	if v1.Rank() != v2.Rank() || !slices.Equal(row1, row2) {
		return nil, s.Errorf("can't mix the rows of %v and %v", v1, v2)
	}
	if len(mask) == 0 || slices.Min(mask) < PoisonIndex || slices.Max(mask) >= count1+count2 {
		return nil, s.Errorf("needs a mask that lists some of its operands' %d rows", count1+count2)
	}
	return []ir.Type{ir.Vector(append([]int64{int64(len(mask))}, row1...), v1.Elem)}, nil
}

// doubled returns t with its last dimension twice as long.
func doubled(t ir.Type) ir.Type {
	dims := DimsOf(t)
	if len(dims) == 0 {
		dims = []Dim{Unit}
	}
	dims[len(dims)-1].Size *= 2
	return Of(dims, ir.ElemOf(t))
}

// halved returns t with its last dimension half as long.
func halved(t ir.Type) ir.Type {
	dims := DimsOf(t)
	dims[len(dims)-1].Size /= 2
	return Of(dims, ir.ElemOf(t))
}

// Interleave alternates the elements of two vectors.
var Interleave = ops.Add(&ir.OpDef{
	Name:    "vector.interleave",
	Summary: "The elements of two vectors, alternating along the last dimension.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ir.AnyVector}, {Name: "rhs", Type: ir.SameAs("lhs")}},
	Results: result(ir.Derived("lhs", doubled)),
	Traits:  ir.Pure,
	Format:  "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
})

// InterleavingMask returns the mask with which a shuffle interleaves two rows of a length.
func InterleavingMask(length int64) (mask []int64) {
	for lane := range length {
		mask = append(mask, lane, length+lane)
	}
	return mask
}

// Deinterleave undoes an [Interleave].
var Deinterleave = ops.Add(&ir.OpDef{
	Name:    "vector.deinterleave",
	Summary: "The even and the odd elements of a vector's last dimension.",
	Inputs: source(such("a vector whose last dimension is even", func(t *ir.VectorType) bool {
		return t.Rank() > 0 && t.Shape[t.Rank()-1]%2 == 0
	})),
	Results: []ir.Param{{Name: "res1", Type: ir.Derived("source", halved)}, {Name: "res2", Type: ir.SameAs("res1")}},
	Traits:  ir.Pure,
	Format:  "$source attr-dict `:` type($source) `->` type($res1)",
	View:    ir.ViewAs[DeinterleaveOp],
})

// DeinterleaveOp is a view of a [Deinterleave].
type DeinterleaveOp struct{ *ir.Op }

func (d DeinterleaveOp) ResultName(i int) string { return d.Def.Results[i].Name }

// Transpose reorders dimensions.
var Transpose = ops.Add(&ir.OpDef{
	Name:    "vector.transpose",
	Summary: "Reorders dimensions: the result's dimension i is the source's permutation[i].",
	Inputs:  source(ir.AnyVector),
	Results: result(ir.AnyVector),
	Attrs:   []ir.AttrParam{{Name: "permutation", Kind: ir.I64Array}},
	Traits:  ir.Pure,
	Format:  "$source `,` $permutation attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[TransposeOp],
})

// TransposeOp is a view of a [Transpose].
type TransposeOp struct{ *ir.Op }

// NewTranspose inserts a [Transpose].
func NewTranspose(b *ir.Builder, v *ir.Value, permutation ...int64) *ir.Value {
	return b.Create(Transpose, ir.State{Operands: []*ir.Value{v},
		Attrs: []ir.NamedAttr{i64Array("permutation", permutation)}}).Result(0)
}

// Permutation returns, for each dimension of the result, that of the source.
func (t TransposeOp) Permutation() []int64 { return t.IntsAttr("permutation") }

// KeepsOrder reports whether only dimensions of size 1 move, so that no element does.
func (t TransposeOp) KeepsOrder() bool {
	dims := DimsOf(t.Operand(0).Type())
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(t.Permutation()), func(dim int64) bool {
		return dims[dim] == Unit
	}))
}

func (t TransposeOp) InferResults() ([]ir.Type, error) {
	from, permutation := TypeOf(t.Operand(0)), t.Permutation()
	if len(permutation) != from.Rank() || !shapes.AreDistinctDims(permutation, from.Rank()) {
		return nil, t.Errorf("must list each dimension of %v once, but lists %v", from, permutation)
	}
	return []ir.Type{Of(shapes.Select(DimsOf(from), permutation), from.Elem)}, nil
}

// ShapeCast gives the same elements another shape.
var ShapeCast = ops.Add(&ir.OpDef{
	Name:    "vector.shape_cast",
	Summary: "The same elements, in row-major order, in another shape.",
	Inputs:  source(ir.AnyVector),
	Results: result(ir.AnyVector),
	Traits:  ir.Pure | ir.SameElementType,
	Format:  castFormat,
	View:    ir.ViewAs[ShapeCastOp],
})

// ShapeCastOp is a view of a [ShapeCast].
type ShapeCastOp struct{ *ir.Op }

// ScalableDims counts the dimensions of t that are scalable.
func ScalableDims(t *ir.VectorType) (count int) {
	for _, scalable := range t.Scalable {
		if scalable {
			count++
		}
	}
	return count
}

// HoldEquallyMany reports whether two vectors have the same number of elements, whatever vscale is.
func HoldEquallyMany(a, b *ir.VectorType) bool {
	return a.Count() == b.Count() && ScalableDims(a) == ScalableDims(b)
}

func (c ShapeCastOp) Verify() error {
	if from, to := TypeOf(c.Source()), TypeOf(c.Result(0)); !HoldEquallyMany(from, to) {
		return c.Errorf("can't turn %v into %v, which holds a different number of elements", from, to)
	}
	return nil
}

// Bitcast reads the bits of each row as elements of another type.
var Bitcast = ops.Add(&ir.OpDef{
	Name:    "vector.bitcast",
	Summary: "The same bits as elements of another type, so that the last dimension may change.",
	Inputs:  source(ir.AnyVector),
	Results: result(ir.AnyVector),
	Traits:  ir.Pure,
	Format:  castFormat,
	View:    ir.ViewAs[BitcastOp],
})

// BitcastOp is a view of a [Bitcast].
type BitcastOp struct{ *ir.Op }

// rowBits returns the number of bits along a type's last dimension.
func rowBits(t *ir.VectorType) int64 {
	if t.Rank() == 0 {
		return int64(ir.Width(t.Elem))
	}
	return int64(ir.Width(t.Elem)) * t.Shape[t.Rank()-1]
}

func (c BitcastOp) Verify() error {
	from, to := TypeOf(c.Operand(0)), TypeOf(c.Result(0))
	outer := max(from.Rank()-1, 0)
	haveSameRows := from.Rank() == to.Rank() && slices.Equal(from.Shape[:outer], to.Shape[:outer])
	if !haveSameRows || rowBits(from) != rowBits(to) {
		return c.Errorf("can't turn %v into %v: only the last dimension may change, and it must keep its number of bits",
			from, to)
	}
	return nil
}
