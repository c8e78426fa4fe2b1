package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/tiling"
)

// This file tiles linalg.pack and linalg.unpack. To tell them from the tiles of the loops, it calls the tiles of the
// packed layout blocks. A tile always works on whole blocks.

// A tiledPack has a loop for each outer dimension of its result, so it counts in blocks.
type tiledPack struct {
	tiling.ByOutput
	pack linalg.Relayout
}

func tilePack(op *ir.Op) tiling.Tileable {
	pack := linalg.Relayout{Op: op}
	return tiledPack{tiling.ByOutput{Out: pack.Dest()}, pack}
}

func (p tiledPack) rank() int                       { return shapes.Rank(p.pack.Source()) }
func (p tiledPack) Loops() []tiling.Loop            { return make([]tiling.Loop, p.rank()) }
func (p tiledPack) Ranges(b *ir.Builder) []ir.Mixed { return p.ByOutput.Ranges(b)[:p.rank()] }

func (p tiledPack) Place(b *ir.Builder, _ int, tile tiling.Box) shapes.Slice {
	block := tensor.SizesOf(b, p.pack.Dest())[p.rank():]
	return shapes.Contiguous(slices.Concat(tile.Offsets, shapes.Repeat(0, len(block))), slices.Concat(tile.Sizes, block))
}

func (p tiledPack) Cover(_ *ir.Builder, _ int, slice shapes.Slice) (tiling.Box, error) {
	if !slices.EqualFunc(slice.Sizes[p.rank():], p.pack.Tiling().Tiles, shapes.Same) {
		return tiling.Box{}, errors.New("the slice cuts through the packed tiles")
	}
	return tiling.Box{Offsets: slice.Offsets[:p.rank()], Sizes: slice.Sizes[:p.rank()]}, nil
}

func (p tiledPack) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	layout := p.pack.Tiling()
	order := shapes.Invert(layout.Outer(p.rank()))
	used := tiling.Box{Offsets: shapes.Select(tile.Offsets, order), Sizes: shapes.Select(tile.Sizes, order)}
	product := expr.Dim(0).Mul(expr.Symbol(0))
	for dim, whole := range tensor.SizesOf(b, p.pack.Source()) {
		if i := slices.Index(layout.Dims, int64(dim)); i >= 0 {
			used.Offsets[dim] = affine.Compute(b, product, used.Offsets[dim], layout.Tiles[i])
			used.Sizes[dim] = affine.Compute(b, product, used.Sizes[dim], layout.Tiles[i])
		}
		if p.pack.Padding() != nil { // the last block may reach past the source
			left := affine.Compute(b, expr.Dim(0).Sub(expr.Dim(1)), whole, used.Offsets[dim])
			used.Sizes[dim] = affine.FoldedMin(b, expr.IdentityMap(2), used.Sizes[dim], left)
		}
	}
	in := tensor.SliceOf(b, p.pack.Source(), used.Slice(), nil)
	out := tensor.SliceOf(b, outs[0], p.Place(b, 0, tile), nil)
	return remakeOn(b, p.pack.Op, in, out)
}

// A tiledUnpack has a loop for each dimension of its result, so it counts in elements.
type tiledUnpack struct {
	tiling.ByOutput
	unpack linalg.Relayout
}

func tileUnpack(op *ir.Op) tiling.Tileable {
	unpack := linalg.Relayout{Op: op}
	return tiledUnpack{tiling.ByOutput{Out: unpack.Dest()}, unpack}
}

// Compute unpacks all the blocks that a tile touches. If the tile may start within one, it then cuts the tile out.
func (u tiledUnpack) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	layout := u.unpack.Tiling()
	blocks := tile.Clone()               // those that are touched
	unpacked := slices.Clone(tile.Sizes) // the sizes of what comes of them
	within := tiling.Whole(tile.Sizes)   // where the tile lies in that
	start, length, blockSize := expr.Dim(0), expr.Dim(1), expr.Symbol(0)
	for i, dim := range layout.Dims {
		compute := func(e *expr.Expr) ir.Mixed {
			return affine.FoldedApply(b, expr.NewMap(2, 1, e), tile.Offsets[dim], tile.Sizes[dim], layout.Tiles[i])
		}
		firstBlock := start.FloorDiv(blockSize)
		blocks.Offsets[dim] = compute(firstBlock)
		n, isStatic := layout.Tiles[i].Int()
		isAligned := isStatic && isMultiple(tile.Offsets[dim], n)
		switch {
		case isAligned && isAtMost(tile.Sizes[dim], n):
			blocks.Sizes[dim] = ir.Static(1)
		case isAligned:
			blocks.Sizes[dim] = compute(length.CeilDiv(blockSize))
		default:
			lastBlock := start.Add(length).Plus(-1).FloorDiv(blockSize)
			blocks.Sizes[dim] = compute(lastBlock.Sub(firstBlock).Plus(1))
			within.Offsets[dim] = compute(start.Mod(blockSize))
			elements := b.Make(arith.MulI, arith.ValueOf(b, blocks.Sizes[dim]), arith.ValueOf(b, layout.Tiles[i]))
			unpacked[dim] = ir.MixedOf(b.Folded(elements))
		}
	}
	order := layout.Outer(len(tile.Sizes))
	offsets := slices.Concat(shapes.Select(blocks.Offsets, order), shapes.Repeat(0, len(layout.Tiles)))
	sizes := slices.Concat(shapes.Select(blocks.Sizes, order), layout.Tiles)
	in := tensor.SliceOf(b, u.unpack.Source(), shapes.Contiguous(offsets, sizes), nil)
	if slices.Equal(unpacked, tile.Sizes) && shapes.AllAre(within.Offsets, 0) {
		return remakeOn(b, u.unpack.Op, in, tensor.SliceOf(b, outs[0], tile.Slice(), nil))
	}
	smaller, wider := remakeOn(b, u.unpack.Op, in, tensor.NewEmpty(b, unpacked, ir.ElemOf(u.unpack.Type())))
	return smaller, one(tensor.SliceOf(b, wider[0], within.Slice(), nil))
}

func isAtMost(size ir.Mixed, limit int64) bool {
	most, isBounded := mostOf(size)
	return isBounded && most <= limit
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
	if i < 0 || loop.Lower == nil {
		return false
	}
	return isMultiple(loop.Lower[i], n) && isMultiple(loop.Step[i], n)
}
