package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

var (
	packSource = ir.Param{Name: "source", Type: ir.RankedTensor}
	packDest   = ir.Param{Name: "dest", Type: ir.RankedTensor}
	packAttrs  = []ir.AttrParam{
		{Name: "outer_dims_perm", Kind: ir.I64Array, Default: ir.NewDenseArray(ir.I64), Optional: true},
		{Name: "inner_dims_pos", Kind: ir.I64Array},
		{Name: "static_inner_tiles", Kind: ir.I64Array},
	}
)

const packFormat = "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos `inner_tiles` `=` " +
	"custom<MixedList>($inner_tiles, $static_inner_tiles) `into` $dest attr-dict `:` type($source) `->` type($dest)"

// Pack cuts a tensor into tiles.
var Pack = ops.Add(&ir.OpDef{
	Name:    "linalg.pack",
	Summary: "Lays a tensor out in tiles, whose dimensions come last; partial tiles are padded.",
	Inputs: []ir.Param{
		packSource, packDest,
		{Name: "padding_value", Type: ir.ElementOf("source"), Arity: ir.Optional},
		shapes.Indices("inner_tiles"),
	},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Attrs:   packAttrs,
	Traits:  ir.PureIfStatic,
	Format:  "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " + packFormat,
	View:    ir.ViewAs[Relayout],
})

// Unpack puts tiles back together.
var Unpack = ops.Add(&ir.OpDef{
	Name:    "linalg.unpack",
	Summary: "Undoes a linalg.pack: joins the tiles, and drops the padding.",
	Inputs:  []ir.Param{packSource, packDest, shapes.Indices("inner_tiles")},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Attrs:   packAttrs,
	Traits:  ir.PureIfStatic,
	Format:  "$source " + packFormat,
	View:    ir.ViewAs[Relayout],
})

// Tiling is the layout of a packed tensor: its dimensions are those of the
// plain tensor in some order, and then one for each tile size. With Dims [0, 1] and Tiles [8, 4],
// a tensor<20x12> is packed to a tensor<3x3x8x4>, in which [i, j] lies at [i/8, j/4, i%8, j%4].
type Tiling struct {
	Order []int64 // the plain dimension of each outer one; empty keeps the order
	Dims  []int64 // the plain dimension that each tile size divides
	Tiles []ir.Mixed
}

// Outer returns the plain dimension of each outer one.
func (t Tiling) Outer(rank int) []int64 {
	if len(t.Order) == 0 {
		return shapes.Iota(0, int64(rank))
	}
	return t.Order
}

// PackedShape returns the shape that a plain one is packed to.
func (t Tiling) PackedShape(plain []int64) []int64 {
	outer, tiles := slices.Clone(plain), shapes.StaticOf(t.Tiles)
	for i, dim := range t.Dims {
		if outer[dim] == ir.Dynamic || tiles[i] == ir.Dynamic {
			outer[dim] = ir.Dynamic
		} else {
			outer[dim] = num.CeilDiv(outer[dim], tiles[i])
		}
	}
	return append(shapes.Select(outer, t.Outer(len(plain))), tiles...)
}

// PackedSizes is like [Tiling.PackedShape], and inserts what it needs for dynamic sizes.
func (t Tiling) PackedSizes(b *ir.Builder, plain []ir.Mixed) []ir.Mixed {
	outer := slices.Clone(plain)
	for i, dim := range t.Dims {
		outer[dim] = affine.Compute(b, expr.Symbol(0).CeilDiv(expr.Symbol(1)), outer[dim], t.Tiles[i])
	}
	return append(shapes.Select(outer, t.Outer(len(plain))), t.Tiles...)
}

// Divides reports whether every tile is known to be full.
func (t Tiling) Divides(plain []int64) bool {
	return slices.EqualFunc(t.Dims, t.Tiles, func(dim int64, tile ir.Mixed) bool {
		size, known := tile.Int()
		isStatic := known && plain[dim] != ir.Dynamic
		return isStatic && size > 0 && plain[dim]%size == 0
	})
}

// Equal reports whether two layouts of a plain tensor are known to be the same.
func (t Tiling) Equal(other Tiling, rank int) bool {
	return slices.Equal(t.Outer(rank), other.Outer(rank)) && slices.Equal(t.Dims, other.Dims) &&
		slices.EqualFunc(t.Tiles, other.Tiles, shapes.Same)
}

// Pack inserts an op that packs source into dest. padding may be nil.
func (t Tiling) Pack(b *ir.Builder, source, dest, padding *ir.Value) *ir.Value {
	return t.create(b, Pack, []*ir.Value{source}, []*ir.Value{dest}, ir.Maybe(padding))
}

// Unpack inserts an op that unpacks source into dest.
func (t Tiling) Unpack(b *ir.Builder, source, dest *ir.Value) *ir.Value {
	return t.create(b, Unpack, []*ir.Value{source}, []*ir.Value{dest})
}

func (t Tiling) create(b *ir.Builder, def *ir.OpDef, groups ...[]*ir.Value) *ir.Value {
	static, dynamic := ir.SplitMixed(t.Tiles)
	attrs := []ir.NamedAttr{
		ir.Named("inner_dims_pos", ir.NewDenseArray(ir.I64, t.Dims...)),
		ir.Named("static_inner_tiles", ir.NewDenseArray(ir.I64, static...)),
	}
	if len(t.Order) > 0 {
		attrs = append(attrs, ir.Named("outer_dims_perm", ir.NewDenseArray(ir.I64, t.Order...)))
	}
	return b.Create(def, ir.State{Groups: append(groups, dynamic), Attrs: attrs}).Result(0)
}

// Relayout is a view of a [Pack] or an [Unpack].
type Relayout struct{ *ir.Op }

// Source returns the tensor whose elements are moved.
func (r Relayout) Source() *ir.Value { return r.Operand(0) }

// Dest returns the tensor that gives the result its shape.
func (r Relayout) Dest() *ir.Value { return r.Operand(1) }

// Sides returns the source and the destination, whichever is not tiled first.
func (r Relayout) Sides() (plain, packed *ir.Value) {
	if r.Is(Pack) {
		return r.Source(), r.Dest()
	}
	return r.Dest(), r.Source()
}

// Padding returns the value that fills partial tiles, or nil.
func (r Relayout) Padding() *ir.Value {
	if r.Is(Pack) {
		return r.Input("padding_value")
	}
	return nil
}

// DropPadding takes its padding value from a [Pack].
func (r Relayout) DropPadding() { r.SetInputs("padding_value") }

// Tiling returns the layout of the packed side.
func (r Relayout) Tiling() Tiling {
	tiles := ir.JoinMixed(r.StaticInnerTiles(), r.InnerTiles())
	return Tiling{r.OuterDimsPerm(), r.InnerDimsPos(), tiles}
}

// HasPartialTile reports whether the types show that some tile is not full.
func (r Relayout) HasPartialTile() bool {
	plain, packed := r.Sides()
	tiling := r.Tiling()
	counts := shapes.Select(shapes.Of(packed), shapes.Invert(tiling.Outer(shapes.Rank(plain))))
	for i, dim := range tiling.Dims {
		divisor, known := tiling.Tiles[i].Int()
		if !known {
			divisor = counts[dim]
		}
		if size := shapes.Of(plain)[dim]; size != ir.Dynamic && divisor > 0 && size%divisor != 0 {
			return true
		}
	}
	return false
}

func (r Relayout) ResultName(int) string                      { return r.Name()[len("linalg."):] }
func (Relayout) InitRange() (start, end int)                  { return 1, 2 }
func (r Relayout) ReifySizes(b *ir.Builder, _ int) []ir.Mixed { return tensor.SizesOf(b, r.Dest()) }

// Speculatable holds if the tile sizes are constants.
func (r Relayout) Speculatable() bool { return len(r.InnerTiles()) == 0 }

func (r Relayout) Fold(f *ir.Folding) bool {
	dense, ok := f.Constants[0].(*ir.DenseAttr)
	if !ok || !dense.IsSplat() {
		return false
	}
	const padding = 2 // its position among the operands
	if r.Padding() != nil && f.Constants[padding] != dense.At(0) {
		return false
	}
	return tensor.FoldSplat(f, r.Op)
}

func (r Relayout) Verify() error {
	static := r.StaticInnerTiles()
	if err := shapes.VerifyMixed(r.Op, "tile sizes", static, r.InnerTiles()); err != nil {
		return err
	}
	plain, packed := r.Sides()
	tiling, rank := r.Tiling(), shapes.Rank(plain)
	switch {
	case slices.ContainsFunc(static, func(size int64) bool { return size <= 0 && size != ir.Dynamic }):
		return r.Errorf("needs tile sizes above 0, but has %s", shapes.Text(static))
	case !shapes.AreDistinctDims(tiling.Dims, rank) || len(tiling.Dims) != len(static):
		return r.Errorf("needs 'inner_dims_pos' to name a distinct dimension of %v for each tile size", plain.Type())
	case !shapes.AreDistinctDims(tiling.Order, rank) || len(tiling.Outer(rank)) != rank:
		return r.Errorf("needs 'outer_dims_perm' to be a permutation of the %d dimensions of %v", rank, plain.Type())
	case ir.ElemOf(plain.Type()) != ir.ElemOf(packed.Type()):
		return r.Errorf("can't change the element type between %v and %v", plain.Type(), packed.Type())
	}
	want, got := tiling.PackedShape(shapes.Of(plain)), shapes.Of(packed)
	if !slices.EqualFunc(want, got, ir.CompatibleSizes) || !slices.Equal(want[rank:], got[rank:]) {
		return r.Errorf("tiles %v to the sizes %s, but has %v", plain.Type(), shapes.Text(want), packed.Type())
	}
	if r.Is(Pack) && r.Padding() == nil && r.HasPartialTile() {
		return r.Errorf("needs a 'padding_value', since its tiles don't divide %v", plain.Type())
	}
	return nil
}
