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
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// This file spells linalg.pack out in three steps, and linalg.unpack in the opposite ones. With tiles of 8 by 4:
//
//	20x12    pad    24x12    expand    3x8x3x4    transpose    3x3x8x4
//
// The shape in the middle, in which each tile size follows the number of those tiles, is called strip-mined.

// stripMining returns the order of the packed dimensions in which each tile
// follows its outer dimension, and the groups that collapse that to the plain shape.
func stripMining(op linalg.Relayout) (order []int64, groups shapes.Groups) {
	plain, _ := op.Sides()
	tiling, rank := op.Tiling(), shapes.Rank(plain)
	lengths := slices.Repeat([]int{1}, rank)
	for dim, outer := range shapes.Invert(tiling.Outer(rank)) {
		order = append(order, outer)
		if i := slices.Index(tiling.Dims, int64(dim)); i >= 0 {
			order = append(order, int64(rank+i))
			lengths[dim] = 2
		}
	}
	return order, shapes.Runs(lengths)
}

// isOneTile reports whether a pack only pads and adds unit dimensions, or an unpack undoes that.
func isOneTile(op linalg.Relayout) bool {
	plain, packed := op.Sides()
	rank := shapes.Rank(plain)
	return slices.Equal(op.Tiling().Dims, shapes.Iota(0, int64(rank))) && shapes.Product(shapes.Of(packed)[:rank]) == 1
}

// LowerPack replaces a linalg.pack by a padding, an expansion and a transposition, and returns
// those. If shortcut is set and there is just one tile, it inserts the padded tensor instead.
func LowerPack(rw *rewrite.Rewriter, op linalg.Relayout, shortcut bool) ([]*ir.Op, error) {
	if slices.Contains(op.StaticInnerTiles(), ir.Dynamic) || !ir.IsScalar(ir.ElemOf(op.Type())) {
		return nil, errors.New("its tiles must be static, and its elements numbers")
	}
	b := &rw.Builder
	order, groups := stripMining(op)
	strips := tensor.WithShape(op.Dest(), shapes.Select(shapes.Of(op.Dest()), order))
	wholeTiles := tensor.WithShape(op.Dest(), groups.Collapse(strips.Shape))
	pad := padToWholeTiles(b, op, wholeTiles.Shape)
	if shortcut && isOneTile(op) {
		all := shapes.Leading(tensor.SizesOf(b, op.Dest()))
		rw.Replace(op.Op, tensor.NewInsertSlice(b, pad.Result(0), op.Dest(), all))
		return []*ir.Op{pad.Op, nil, nil}, nil
	}
	padded := tensor.CastTo(b, wholeTiles, pad.Result(0))
	expanded := tensor.Expand(b, strips, padded, groups, expandedSizes(b, pad.Result(0), groups, strips.Shape))
	transpose := linalg.NewTranspose(b, expanded, op.Dest(), shapes.Invert(order))
	rw.ReplaceWith(op.Op, transpose.Op)
	return []*ir.Op{pad.Op, expanded.Op(), transpose.Op}, nil
}

// padToWholeTiles pads the source of a pack at its end, to a shape that the tiles divide.
func padToWholeTiles(b *ir.Builder, op linalg.Relayout, wanted []int64) tensor.PadOp {
	tiling, rank := op.Tiling(), len(wanted)
	outerOf := shapes.Invert(tiling.Outer(rank))
	low, high := shapes.Repeat(0, rank), shapes.Repeat(0, rank)
	for i, dim := range tiling.Dims {
		count := tensor.SizeOf(b, op.Dest(), int(outerOf[dim]))
		size := tensor.SizeOf(b, op.Source(), int(dim))
		excess := expr.Dim(0).Mul(expr.Symbol(0)).Sub(expr.Dim(1)) // count * tile - size
		high[dim] = affine.Compute(b, excess, count, size, tiling.Tiles[i])
	}
	filler := op.Padding()
	if filler == nil {
		filler = arith.Number(b, ir.ElemOf(op.Type()), 0)
	}
	shape := tensor.PaddedShape(shapes.Of(op.Source()), shapes.StaticOf(low), shapes.StaticOf(high))
	for dim, size := range wanted {
		shape[dim] = max(shape[dim], size) // a static size is the greater
	}
	pad := tensor.NewPad(b, tensor.WithShape(op.Dest(), shape), op.Source(), low, high, false)
	tensor.YieldEverywhere(b, pad.Op, filler)
	return pad
}

// expandedSizes returns the sizes of a shape that source expands to, in which only the first size of a
// group may be dynamic.
func expandedSizes(b *ir.Builder, source *ir.Value, groups shapes.Groups, shape []int64) []ir.Mixed {
	var dynamic []*ir.Value
	for dim, group := range groups {
		if shape[group[0]] == ir.Dynamic {
			total := arith.ValueOf(b, tensor.SizeOf(b, source, dim))
			rest := arith.Index(b, shapes.Product(shapes.Select(shape, group[1:])))
			dynamic = append(dynamic, b.Folded(b.Make(arith.DivSI, total, rest)))
		}
	}
	return ir.JoinMixed(shape, dynamic)
}

// LowerUnpack is the opposite of [LowerPack]. It returns an empty tensor, a transposition, a collapse and a slice.
func LowerUnpack(rw *rewrite.Rewriter, op linalg.Relayout, shortcut bool) []*ir.Op {
	b := &rw.Builder
	if shortcut && isOneTile(op) {
		counts := shapes.Repeat(1, shapes.Rank(op.Dest()))
		slice := shapes.Leading(append(counts, tensor.SizesOf(b, op.Dest())...))
		cut := b.Create(tensor.ExtractSlice, slice.State(op.Type(), op.Source()))
		rw.ReplaceWith(op.Op, cut)
		return []*ir.Op{nil, nil, nil, cut}
	}
	order, groups := stripMining(op)
	empty := tensor.NewEmpty(b, shapes.Select(tensor.SizesOf(b, op.Source()), order), ir.ElemOf(op.Type()))
	transpose := linalg.NewTranspose(b, op.Source(), empty, order)
	collapsed := tensor.NewCollapseShape(b, transpose.Result(0), groups)
	cut := tensor.NewExtractSlice(b, collapsed, shapes.Leading(tensor.SizesOf(b, op.Dest())), nil)
	rw.ReplaceWith(op.Op, linalg.NewCopy(b, cut, op.Dest()).Op)
	return []*ir.Op{empty.Op(), transpose.Op, collapsed.Op(), cut.Op()}
}
