package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// This file makes tileable the ops that are not structured.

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
func (o byResult) on(b *ir.Builder, in, out *ir.Value) (*ir.Op, []*ir.Value) {
	op := b.Remake(o.Op, append([]*ir.Value{in, out}, o.Operands()[2:]...), ir.TypesOf(one(out))[:o.NumResults()])
	return op, op.Results()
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
	if size := slice.Sizes[dim]; !size.IsInt(shapes.Of(s.Operand(1))[dim]) &&
		(size.Value == nil || !tensor.IsDimOf(size.Value, s.Result(0), dim)) {
		return tile{}, errPartialRow
	}
	return s.byResult.cover(b, result, slice)
}

func (s tiledSoftmax) compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value) {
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

func (p tiledPack) compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value) {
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
func (u tiledUnpack) compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value) {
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
			if most, bounded := mostOf(t.sizes[dim]); bounded && most <= n {
				box.sizes[dim] = ir.Static(1)
			} else {
				box.sizes[dim] = at(count.CeilDiv(size))
			}
			continue
		}
		touched := position.Add(count).Plus(-1).FloorDiv(size).Sub(position.FloorDiv(size)).Plus(1)
		box.sizes[dim], within.offsets[dim] = at(touched), at(position.Mod(size))
		unpacked[dim] = ir.MixedOf(b.Folded(b.Make(arith.MulI, arith.ValueOf(b, box.sizes[dim]),
			arith.ValueOf(b, tiling.Tiles[i]))))
	}
	order := tiling.Outer(rank)
	offsets := slices.Concat(shapes.Select(box.offsets, order), shapes.Repeat(0, len(tiling.Tiles)))
	source := tensor.SliceOf(b, unpack.Source(),
		shapes.Contiguous(offsets, slices.Concat(shapes.Select(box.sizes, order), tiling.Tiles)), nil)
	if slices.Equal(unpacked, t.sizes) && shapes.AllAre(within.offsets, 0) {
		return u.on(b, source, tensor.SliceOf(b, outs[0], t.slice(), nil))
	}
	op, wider := u.on(b, source, tensor.NewEmpty(b, unpacked, ir.ElemOf(u.Type())))
	return op, one(tensor.SliceOf(b, wider[0], within.slice(), nil))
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

type tiledPad struct{ byResult }

func (p tiledPad) Iterators() []linalg.Iterator    { return linalg.AllParallel(shapes.Rank(p.Operand(0))) }
func (p tiledPad) ranges(b *ir.Builder) []ir.Mixed { return tensor.PadOp{Op: p.Op}.ReifySizes(b, 0) }

func (p tiledPad) destinations(b *ir.Builder) []*ir.Value {
	return one(emptyForPad(b, tensor.PadOp{Op: p.Op}))
}

// emptyForPad returns an empty tensor of the type of a padding, which may have a ? for a size that is known.
func emptyForPad(b *ir.Builder, pad tensor.PadOp) *ir.Value {
	var sizes []*ir.Value
	for dim, size := range pad.ReifySizes(b, 0) {
		if shapes.Of(pad.Result(0))[dim] == ir.Dynamic {
			sizes = append(sizes, arith.ValueOf(b, size))
		}
	}
	return b.MakeAs(tensor.Empty, pad.Type(), sizes...)
}

func (p tiledPad) check([]bool) error {
	if (tensor.PadOp{Op: p.Op}).Filler() == nil {
		return errors.New("the value of its border depends on the position")
	}
	return nil
}

func (p tiledPad) cover(b *ir.Builder, result int, slice shapes.Slice) (tile, error) {
	t, _ := p.byResult.cover(b, result, slice)
	return t, p.check(nil)
}

// compute pads the part of the source that lies in the tile. A tile that lies wholly in the border is only filled.
func (p tiledPad) compute(b *ir.Builder, t tile, _ []*ir.Value) (op *ir.Op, results []*ir.Value) {
	pad, zero := tensor.PadOp{Op: p.Op}, ir.Static(0)
	minus := func(x, y ir.Mixed) ir.Mixed { return affine.Compute(b, expr.Dim(0).Sub(expr.Dim(1)), x, y) }
	least := func(x, y ir.Mixed) ir.Mixed { return affine.FoldedMin(b, expr.IdentityMap(2), x, y) }
	most := func(x, y ir.Mixed) ir.Mixed { return affine.FoldedMax(b, expr.IdentityMap(2), x, y) }
	low, high, box := pad.Low(), pad.High(), tile{slices.Clone(t.offsets), slices.Clone(t.sizes)}
	var isBorder *ir.Value
	for dim, before := range pad.Low() {
		if before.IsInt(0) && high[dim].IsInt(0) {
			continue
		}
		size, start := tensor.SizeOf(b, p.Operand(0), dim), t.offsets[dim]
		if !before.IsInt(0) {
			low[dim], start = most(zero, minus(before, start)), most(minus(start, before), zero)
		}
		box.offsets[dim] = least(start, size)
		box.sizes[dim] = least(minus(size, box.offsets[dim]), minus(t.sizes[dim], low[dim]))
		if !before.IsInt(0) {
			box.sizes[dim] = most(box.sizes[dim], zero)
		}
		if !high[dim].IsInt(0) {
			high[dim] = minus(minus(t.sizes[dim], box.sizes[dim]), low[dim])
		}
		if isEmpty := arith.Compare(b, scalar.EQ, arith.ValueOf(b, box.sizes[dim]), arith.Index(b, 0)); isBorder == nil {
			isBorder = isEmpty
		} else {
			isBorder = b.Make(arith.OrI, isEmpty, isBorder)
		}
	}
	static, dynamic := ir.SplitMixed(t.sizes)
	result, filler := tensor.WithShape(p.Result(0), static), pad.FillerOutside(b)
	filled := func() []*ir.Value {
		generated := b.MakeAs(tensor.Generate, result, dynamic...)
		tensor.YieldEverywhere(b, generated.Op(), filler)
		return one(generated)
	}
	padded := func() []*ir.Value {
		op = tensor.NewPad(b, nil, tensor.SliceOf(b, p.Operand(0), box.slice(), nil), low, high, pad.NoFold()).Op
		tensor.YieldEverywhere(b, op, filler)
		return one(tensor.CastTo(b, result, op.Result(0)))
	}
	if isBorder == nil {
		results = padded()
	} else {
		results = scf.NewIf(b, isBorder, []ir.Type{result}, filled, padded).Results()
	}
	return op, results
}

// A tiledWinograd has a loop for each dimension of the filter, or else of its side in the
// Winograd domain. Two of them run within one transform, and can't be cut.
type tiledWinograd struct{ byResult }

func (w tiledWinograd) domain() *ir.Value {
	if w.Is(linalg.WinogradInput) {
		return w.Operand(1)
	}
	return w.Operand(0)
}

func (w tiledWinograd) Iterators() []linalg.Iterator {
	return linalg.AllParallel(shapes.Rank(w.domain()))
}
func (w tiledWinograd) ranges(b *ir.Builder) []ir.Mixed { return tensor.SizesOf(b, w.domain()) }

func (w tiledWinograd) check(cut []bool) error {
	if w.Is(linalg.WinogradFilter) {
		cut = cut[1:]
	}
	if cut[0] || cut[1] {
		return errors.New("the height and width of one transform can't be cut")
	}
	return nil
}

func (tiledWinograd) cover(*ir.Builder, int, shapes.Slice) (tile, error) {
	return tile{}, errors.New("a Winograd transform can't be computed from a slice of its result")
}

// other returns what a tile stands for in the operand that the loops don't run over.
func (w tiledWinograd) other(b *ir.Builder, t tile) shapes.Slice {
	if w.Is(linalg.WinogradFilter) {
		sizes := append(shapes.Statics(shapes.Of(w.Operand(1))[:2]), t.sizes[3], t.sizes[0])
		return shapes.Contiguous(shapes.Select(t.offsets, []int{1, 2, 3, 0}), sizes)
	}
	order := []int{4, 2, 3, 5}
	box := tile{shapes.Select(t.offsets, order), shapes.Select(t.sizes, order)}
	step, overlap := linalg.WinogradOp{Op: w.Op}.Sizes()
	overlap--
	if w.Is(linalg.WinogradOutput) {
		overlap = 0
	}
	scale := func(m *ir.Mixed, plus int64) {
		*m = ir.Mixed{Value: affine.ComposedApply(b, expr.NewMap(1, 0, expr.Dim(0).Times(step).Plus(plus)), *m)}
	}
	for axis := range 2 {
		if shapes.Of(w.domain())[axis] != 1 {
			scale(&box.offsets[1+axis], 0)
			scale(&box.sizes[1+axis], overlap)
		}
	}
	return box.slice()
}

func (w tiledWinograd) place(b *ir.Builder, _ int, t tile) shapes.Slice {
	if w.Is(linalg.WinogradInput) {
		return t.slice()
	}
	return w.other(b, t)
}

func (w tiledWinograd) compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	used := t.slice()
	if w.Is(linalg.WinogradInput) {
		used = w.other(b, t)
	}
	return w.on(b, tensor.SliceOf(b, w.Operand(0), used, nil), tensor.SliceOf(b, outs[0], w.place(b, 0, t), nil))
}
