package linalg

import (
	"errors"
	"fmt"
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

// This file tiles structured ops. A tile is the same op on the boxes of its operands that the tile's loops reach, which
// the indexing maps give. For in[d0 + d1], the tile of d0 in [8, 12) and d1 in [0, 3) uses the 6 elements from 8.

// tileables says how the ops of the dialect are tiled.
func tileables() ir.Table[tiling.Model] {
	models := ir.Table[tiling.Model]{linalg.Softmax: tileSoftmax, linalg.Pack: tilePack, linalg.Unpack: tileUnpack}
	for _, def := range linalg.Dialect.Defs() {
		switch {
		case linalg.IsStructured(def):
			models[def] = tileNest
		case ir.Implements[linalg.WinogradOp](def):
			models[def] = tileWinograd
		}
	}
	return models
}

type tiledNest struct{ linalg.Structured }

func tileNest(op *ir.Op) tiling.Tileable { return tiledNest{linalg.Structured{Op: op}} }

func (s tiledNest) Loops() (loops []tiling.Loop) {
	trips := s.StaticRanges()
	for i, iterator := range s.Iterators() {
		loops = append(loops, tiling.Loop{IsReduction: iterator == linalg.Reduction, Trips: trips[i]})
	}
	return loops
}

func (s tiledNest) Destinations(*ir.Builder) []*ir.Value { return s.Outs() }
func (s tiledNest) Overwrites(result int) bool           { return s.Structured.Overwrites(len(s.Ins()) + result) }
func (s tiledNest) resultMap(result int) *expr.Map       { return s.Maps()[len(s.Ins())+result] }

func (s tiledNest) Ranges(b *ir.Builder) (ranges []ir.Mixed) {
	sizes := make([][]ir.Mixed, s.NumOperands())
	for i, v := range s.Operands() {
		if linalg.IsArray(v) {
			sizes[i] = tensor.SizesOf(b, v)
		}
	}
	for _, extent := range s.Extents() {
		operand := slices.Index(s.Operands(), extent.Of)
		ranges = append(ranges, sizes[operand][extent.Dim])
	}
	return ranges
}

// Check needs each index to be a sum that grows with the loops: then a tile uses a box of each
// operand, and the same maps index that box.
func (s tiledNest) Check([]bool) error {
	if usesIndexAsSymbol(s.Structured) {
		return errors.New("an affine op in it takes a linalg.index as a symbol, which the position in a tile is not")
	}
	for i, m := range s.Maps() {
		for _, index := range m.Results {
			if !growsWithLoops(index) {
				return fmt.Errorf("operand #%d is indexed by %v, which is not a sum of positive multiples of loops", i, index)
			}
		}
	}
	return nil
}

func growsWithLoops(index *expr.Expr) bool {
	for _, term := range index.Summands() {
		if term.HasConst(expr.KindMul) && term.RHS.Value > 0 {
			term = term.LHS
		}
		isOffset := term.IsConst() && term.Value >= 0
		if term.Kind != expr.KindDim && !isOffset {
			return false
		}
	}
	return true
}

func plus(b *ir.Builder, m ir.Mixed, n int64) ir.Mixed {
	return affine.Compute(b, expr.Dim(0).Plus(n), m)
}

// lastIn returns the greatest position within a tile in each loop, counted from its start.
func lastIn(b *ir.Builder, tile tiling.Box) []ir.Mixed {
	last := make([]ir.Mixed, len(tile.Sizes))
	for i, size := range tile.Sizes {
		last[i] = plus(b, size, -1)
	}
	return last
}

// boxUsed returns the box of an operand that a tile uses through a map. The smaller op keeps the map, and so adds
// its constant terms itself: the box starts without them, and is longer by them.
func boxUsed(b *ir.Builder, tile tiling.Box, operand *ir.Value, m *expr.Map, last []ir.Mixed) (box tiling.Box) {
	for dim, index := range m.Results {
		if index.IsConst() {
			box.Offsets = append(box.Offsets, ir.Static(0))
			box.Sizes = append(box.Sizes, tensor.SizeOf(b, operand, dim))
			continue
		}
		constant, _ := index.Eval(make([]int64, m.Dims), nil)
		box.Offsets = append(box.Offsets, affine.FoldedApply(b, m.WithResults(index.Plus(-constant)), tile.Offsets...))
		lastUsed := affine.FoldedApply(b, m.WithResults(index), last...)
		box.Sizes = append(box.Sizes, plus(b, lastUsed, 1))
	}
	return box
}

// partsUsed inserts the part that a tile uses of each operand. Those that follow the op's inputs are its outputs.
func (s tiledNest) partsUsed(b *ir.Builder, tile tiling.Box, operands []*ir.Value) []*ir.Value {
	last := lastIn(b, tile)
	parts := slices.Clone(operands)
	for i, m := range s.Maps()[:len(operands)] {
		_, isSameForAllTiles := m.Consts()
		isInsertedBack := i >= len(s.Ins()) && tensor.Is(operands[i])
		if !isSameForAllTiles || isInsertedBack {
			parts[i] = tensor.SliceOf(b, operands[i], boxUsed(b, tile, operands[i], m, last).Slice(), nil)
		}
	}
	return parts
}

func (s tiledNest) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	parts := s.partsUsed(b, tile, slices.Concat(s.Ins(), outs))
	resultTypes := ir.TypesOf(parts[len(parts)-s.NumResults():])
	smaller := b.Remake(s.Op, parts, resultTypes)
	body := b.AddBlock(smaller.Region(0), ir.TypesOf(s.Body().Args())...)
	var copies ir.Mapping
	copies.SetAll(s.Body().Args(), body.Args())
	b.Within(ir.AtEnd(body), func() {
		yielded := copyBody(b, s.Structured, &copies, positionInWhole(b, tile))
		b.Do(linalg.Yield, yielded...)
	})
	return smaller, smaller.Results()
}

// positionInWhole returns what stands for a linalg.index of the whole op, within the region of a tile.
func positionInWhole(b *ir.Builder, tile tiling.Box) func(loop int) *ir.Value {
	return func(loop int) *ir.Value {
		inTile := ir.Mixed{Value: linalg.NewIndex(b, loop)}
		return arith.ValueOf(b, affine.Compute(b, expr.Dim(0).Add(expr.Dim(1)), inTile, tile.Offsets[loop]))
	}
}

func (s tiledNest) Place(b *ir.Builder, result int, tile tiling.Box) shapes.Slice {
	return boxUsed(b, tile, s.Outs()[result], s.resultMap(result), lastIn(b, tile)).Slice()
}

// Cover runs in full the loops that do not index the result.
func (s tiledNest) Cover(b *ir.Builder, result int, slice shapes.Slice) (tiling.Box, error) {
	written := s.resultMap(result)
	if !written.IsProjectedPermutation() {
		return tiling.Box{}, errors.New("its result is not indexed by plain loops")
	}
	tile := tiling.Whole(s.Ranges(b))
	for dim, loop := range written.DimPositions() {
		tile.Offsets[loop], tile.Sizes[loop] = slice.Offsets[dim], slice.Sizes[dim]
	}
	return tile, s.Check(nil)
}
