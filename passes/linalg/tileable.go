package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
)

// A tile is a box within the loops of an op.
type tile struct{ offsets, sizes []ir.Mixed }

func (t tile) slice() shapes.Slice { return shapes.Contiguous(t.offsets, t.sizes) }

// A tileable op can be computed box by box.
type tileable interface {
	Iterators() []linalg.Iterator
	ranges(b *ir.Builder) []ir.Mixed
	// destinations returns the tensors or buffers that it writes to.
	destinations(b *ir.Builder) []*ir.Value
	// check says why the marked loops can't be cut, if they can't.
	check(cut []bool) error
	// compute inserts what computes one tile, into slices of outs, and returns the op that gives its results.
	compute(b *ir.Builder, t tile, outs []*ir.Value) *ir.Op
	// place returns where a tile's result lies in the whole result.
	place(b *ir.Builder, result int, t tile) shapes.Slice
	// cover returns the tile that computes a slice of a result.
	cover(b *ir.Builder, result int, slice shapes.Slice) (tile, error)
}

func asTileable(op *ir.Op) (tileable, error) {
	switch s, ok := linalg.AsStructured(op); {
	case ok:
		return tiledNest{s}, nil
	case op.Is(linalg.Softmax):
		return tiledSoftmax{byResult{op}}, nil
	case op.Is(linalg.Pack):
		return tiledPack{byResult{op}}, nil
	case op.Is(linalg.Unpack):
		return tiledUnpack{byResult{op}}, nil
	}
	return nil, fmt.Errorf("'%s' is not an op that can be tiled", op.Name())
}

// IsTileable reports whether [Tile] can take an op.
func IsTileable(op *ir.Op) bool {
	_, err := asTileable(op)
	return err == nil
}

type tiledNest struct{ linalg.Structured }

func (s tiledNest) destinations(*ir.Builder) []*ir.Value { return s.Outs() }

func (s tiledNest) ranges(b *ir.Builder) (ranges []ir.Mixed) {
	sizes := make([][]ir.Mixed, s.NumOperands())
	for i, v := range s.Operands() {
		if linalg.IsArray(v) {
			sizes[i] = tensor.SizesOf(b, v)
		}
	}
	for _, extent := range s.Extents() {
		ranges = append(ranges, sizes[slices.Index(s.Operands(), extent.Of)][extent.Dim])
	}
	return ranges
}

// check needs each index to be a sum that grows with the loops: then a tile uses a box of each
// operand, and the same maps index that box.
func (s tiledNest) check([]bool) error {
	for i, m := range s.Maps() {
		for _, e := range m.Results {
			for _, term := range e.Summands() {
				if term.HasConst(expr.KindMul) && term.RHS.Value > 0 {
					term = term.LHS
				}
				if term.Kind != expr.KindDim && (!term.IsConst() || term.Value < 0) {
					return fmt.Errorf("operand #%d is indexed by %v, which is not a sum of positive multiples of loops", i, e)
				}
			}
		}
	}
	return nil
}

func plus(b *ir.Builder, m ir.Mixed, n int64) ir.Mixed {
	return affine.Compute(b, expr.Dim(0).Plus(n), m)
}

// last returns the greatest position within a tile in each loop, counted from its start.
func (t tile) last(b *ir.Builder) []ir.Mixed {
	last := make([]ir.Mixed, len(t.sizes))
	for i, size := range t.sizes {
		last[i] = plus(b, size, -1)
	}
	return last
}

// used returns the box of an operand that a tile uses through a map.
func (t tile) used(b *ir.Builder, operand *ir.Value, m *expr.Map, last []ir.Mixed) (box tile) {
	for dim, e := range m.Results {
		if e.IsConst() {
			box.offsets, box.sizes = append(box.offsets, ir.Static(0)), append(box.sizes, tensor.SizeOf(b, operand, dim))
			continue
		}
		start, _ := e.Eval(make([]int64, m.Dims), nil)
		box.offsets = append(box.offsets, affine.FoldedApply(b, m.WithResults(e.Plus(-start)), t.offsets...))
		box.sizes = append(box.sizes, plus(b, affine.FoldedApply(b, m.WithResults(e), last...), 1))
	}
	return box
}

// slices inserts the part of each operand that a tile uses through its map.
func (t tile) slices(b *ir.Builder, operands []*ir.Value, maps []*expr.Map, inputs int) []*ir.Value {
	last, parts := t.last(b), slices.Clone(operands)
	for i, v := range operands {
		if _, constant := maps[i].Consts(); !constant || i >= inputs && tensor.Is(v) {
			parts[i] = tensor.SliceOf(b, v, t.used(b, v, maps[i], last).slice(), nil)
		}
	}
	return parts
}

func (s tiledNest) compute(b *ir.Builder, t tile, outs []*ir.Value) *ir.Op {
	parts := t.slices(b, slices.Concat(s.Ins(), outs), s.Maps(), len(s.Ins()))
	tiled := linalg.Structured{Op: b.Remake(s.Op, parts, ir.TypesOf(parts[len(parts)-s.NumResults():]))}
	var copies ir.Mapping
	body := b.AddBlock(tiled.Region(0), ir.TypesOf(s.Body().Args())...)
	copies.SetAll(s.Body().Args(), body.Args())
	b.Within(ir.AtEnd(body), func() { b.Do(linalg.Yield, copyBody(b, s.Structured, &copies, t.shifted(b))...) })
	return tiled.Op
}

// shifted returns what gives the position in the whole of a loop, within the region of a tile.
func (t tile) shifted(b *ir.Builder) func(loop int) *ir.Value {
	return func(loop int) *ir.Value {
		return arith.ValueOf(b, affine.Compute(b, expr.Dim(0).Add(expr.Dim(1)), ir.Mixed{Value: linalg.NewIndex(b, loop)}, t.offsets[loop]))
	}
}

func (s tiledNest) place(b *ir.Builder, result int, t tile) shapes.Slice {
	return t.used(b, s.Outs()[result], s.Maps()[len(s.Ins())+result], t.last(b)).slice()
}

func (s tiledNest) cover(b *ir.Builder, result int, slice shapes.Slice) (tile, error) {
	written := s.Maps()[len(s.Ins())+result]
	if !written.IsProjectedPermutation() {
		return tile{}, errors.New("its result is not indexed by plain loops")
	}
	t := tile{shapes.Repeat(0, written.Dims), s.ranges(b)}
	for dim, loop := range written.DimPositions() {
		t.offsets[loop], t.sizes[loop] = slice.Offsets[dim], slice.Sizes[dim]
	}
	return t, s.check(nil)
}

// byResult is the common part of the ops that have a loop for each dimension of their second operand, the output.
type byResult struct{ *ir.Op }

func (o byResult) Iterators() []linalg.Iterator                  { return linalg.AllParallel(shapes.Rank(o.Operand(1))) }
func (o byResult) ranges(b *ir.Builder) []ir.Mixed               { return tensor.SizesOf(b, o.Operand(1)) }
func (o byResult) destinations(*ir.Builder) []*ir.Value          { return o.Operands()[1:2] }
func (byResult) check([]bool) error                              { return nil }
func (byResult) place(_ *ir.Builder, _ int, t tile) shapes.Slice { return t.slice() }

func (byResult) cover(_ *ir.Builder, _ int, slice shapes.Slice) (tile, error) {
	return tile{slice.Offsets, slice.Sizes}, nil
}

// on inserts the same op on another input and output.
func (o byResult) on(b *ir.Builder, in, out *ir.Value) *ir.Op {
	return b.Remake(o.Op, append([]*ir.Value{in, out}, o.Operands()[2:]...), ir.TypesOf(one(out))[:o.NumResults()])
}

type tiledSoftmax struct{ byResult }

func (s tiledSoftmax) Iterators() []linalg.Iterator {
	iterators := s.byResult.Iterators()
	iterators[s.IntAttr("dimension")] = linalg.Reduction
	return iterators
}

var errPartialRow = errors.New("each element of a softmax depends on its whole row, so that dimension can't be cut")

func (s tiledSoftmax) check(cut []bool) error {
	if cut[s.IntAttr("dimension")] {
		return errPartialRow
	}
	return nil
}

func (s tiledSoftmax) cover(b *ir.Builder, result int, slice shapes.Slice) (tile, error) {
	dim := int(s.IntAttr("dimension"))
	if size := slice.Sizes[dim]; !size.IsInt(shapes.Of(s.Operand(1))[dim]) && (size.Value == nil || !tensor.IsDimOf(size.Value, s.Result(0), dim)) {
		return tile{}, errPartialRow
	}
	return s.byResult.cover(b, result, slice)
}

func (s tiledSoftmax) compute(b *ir.Builder, t tile, outs []*ir.Value) *ir.Op {
	return s.on(b, tensor.SliceOf(b, s.Operand(0), t.slice(), nil), tensor.SliceOf(b, outs[0], t.slice(), nil))
}

// A tiledPack has a loop for each outer dimension of its result.
type tiledPack struct{ byResult }

func (p tiledPack) rank() int                       { return shapes.Rank(p.Operand(0)) }
func (p tiledPack) Iterators() []linalg.Iterator    { return linalg.AllParallel(p.rank()) }
func (p tiledPack) ranges(b *ir.Builder) []ir.Mixed { return p.byResult.ranges(b)[:p.rank()] }

func (p tiledPack) place(b *ir.Builder, _ int, t tile) shapes.Slice {
	inner := tensor.SizesOf(b, p.Operand(1))[p.rank():]
	return shapes.Contiguous(slices.Concat(t.offsets, shapes.Repeat(0, len(inner))), slices.Concat(t.sizes, inner))
}

func (p tiledPack) cover(_ *ir.Builder, _ int, slice shapes.Slice) (tile, error) {
	if !slices.EqualFunc(slice.Sizes[p.rank():], linalg.Relayout{Op: p.Op}.Tiling().Tiles, shapes.Same) {
		return tile{}, errors.New("the slice cuts through the packed tiles")
	}
	return tile{slice.Offsets[:p.rank()], slice.Sizes[:p.rank()]}, nil
}

func (p tiledPack) compute(b *ir.Builder, t tile, outs []*ir.Value) *ir.Op {
	pack := linalg.Relayout{Op: p.Op}
	tiling := pack.Tiling()
	order := shapes.Invert(tiling.Outer(p.rank()))
	box, whole := tile{shapes.Select(t.offsets, order), shapes.Select(t.sizes, order)}, tensor.SizesOf(b, pack.Source())
	product := expr.Dim(0).Mul(expr.Symbol(0))
	for dim := range whole {
		if i := slices.Index(tiling.Dims, int64(dim)); i >= 0 {
			box.offsets[dim] = affine.Compute(b, product, box.offsets[dim], tiling.Tiles[i])
			box.sizes[dim] = affine.Compute(b, product, box.sizes[dim], tiling.Tiles[i])
		}
		if pack.Padding() != nil {
			left := affine.Compute(b, expr.Dim(0).Sub(expr.Dim(1)), whole[dim], box.offsets[dim])
			box.sizes[dim] = affine.FoldedMin(b, expr.IdentityMap(2), box.sizes[dim], left)
		}
	}
	return p.on(b, tensor.SliceOf(b, pack.Source(), box.slice(), nil), tensor.SliceOf(b, outs[0], p.place(b, 0, t), nil))
}

type tiledUnpack struct{ byResult }

// compute unpacks all the tiles that a box touches. If the box may start within one, it then cuts the box out.
func (u tiledUnpack) compute(b *ir.Builder, t tile, outs []*ir.Value) *ir.Op {
	unpack := linalg.Relayout{Op: u.Op}
	tiling, rank := unpack.Tiling(), len(t.sizes)
	box, within := tile{slices.Clone(t.offsets), slices.Clone(t.sizes)}, tile{shapes.Repeat(0, rank), t.sizes}
	unpacked := slices.Clone(t.sizes)
	position, count, size := expr.Dim(0), expr.Dim(1), expr.Symbol(0)
	for i, dim := range tiling.Dims {
		at := func(e *expr.Expr) ir.Mixed {
			return affine.FoldedApply(b, expr.NewMap(2, 1, e), t.offsets[dim], t.sizes[dim], tiling.Tiles[i])
		}
		box.offsets[dim] = at(position.FloorDiv(size))
		if n, known := tiling.Tiles[i].Int(); known && isMultiple(t.offsets[dim], n) {
			box.sizes[dim] = at(count.CeilDiv(size))
			continue
		}
		touched := position.Add(count).Plus(-1).FloorDiv(size).Sub(position.FloorDiv(size)).Plus(1)
		box.sizes[dim], within.offsets[dim], unpacked[dim] = at(touched), at(position.Mod(size)), at(touched.Mul(size))
	}
	order := tiling.Outer(rank)
	offsets := slices.Concat(shapes.Select(box.offsets, order), shapes.Repeat(0, len(tiling.Tiles)))
	source := tensor.SliceOf(b, unpack.Source(), shapes.Contiguous(offsets, slices.Concat(shapes.Select(box.sizes, order), tiling.Tiles)), nil)
	if slices.Equal(unpacked, t.sizes) && shapes.AllAre(within.offsets, 0) {
		return u.on(b, source, tensor.SliceOf(b, outs[0], t.slice(), nil))
	}
	return tensor.SliceOf(b, u.on(b, source, tensor.NewEmpty(b, unpacked, ir.ElemOf(u.Type()))).Result(0), within.slice(), nil).Op()
}

// isMultiple reports whether an offset is known to be a multiple of n: a constant, or a loop that counts so.
func isMultiple(offset ir.Mixed, n int64) bool {
	if value, known := offset.Int(); known {
		return value%n == 0
	}
	view, ok := ir.As[ir.LoopLike](offset.Value.Block().Parent())
	if !ok {
		return false
	}
	loop := view.Loop()
	i := slices.Index(loop.Inductions, offset.Value)
	return i >= 0 && loop.Lower != nil && isMultiple(loop.Lower[i], n) && isMultiple(loop.Step[i], n)
}
