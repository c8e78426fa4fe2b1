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
	// compute inserts what computes one tile, into slices of outs, and returns the smaller op and the tile's results.
	compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value)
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
	case op.Is(tensor.Pad):
		return tiledPad{byResult{op}}, nil
	case ir.Implements[linalg.WinogradOp](op.Def):
		return tiledWinograd{byResult{op}}, nil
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
	if usesIndexAsSymbol(s.Structured) {
		return errors.New("an affine op in it takes a linalg.index as a symbol, which the position in a tile is not")
	}
	for i, m := range s.Maps() {
		for _, e := range m.Results {
			for _, term := range e.Summands() {
				if term.HasConst(expr.KindMul) && term.RHS.Value > 0 {
					term = term.LHS
				}
				if term.Kind != expr.KindDim && (!term.IsConst() || term.Value < 0) {
					return fmt.Errorf("operand #%d is indexed by %v, which is not a sum of positive multiples of loops",
						i, e)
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

func (s tiledNest) compute(b *ir.Builder, t tile, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	parts := t.slices(b, slices.Concat(s.Ins(), outs), s.Maps(), len(s.Ins()))
	tiled := linalg.Structured{Op: b.Remake(s.Op, parts, ir.TypesOf(parts[len(parts)-s.NumResults():]))}
	var copies ir.Mapping
	body := b.AddBlock(tiled.Region(0), ir.TypesOf(s.Body().Args())...)
	copies.SetAll(s.Body().Args(), body.Args())
	b.Within(ir.AtEnd(body), func() { b.Do(linalg.Yield, copyBody(b, s.Structured, &copies, t.shifted(b))...) })
	return tiled.Op, tiled.Results()
}

// shifted returns what gives the position in the whole of a loop, within the region of a tile.
func (t tile) shifted(b *ir.Builder) func(loop int) *ir.Value {
	return func(loop int) *ir.Value {
		return arith.ValueOf(b,
			affine.Compute(b, expr.Dim(0).Add(expr.Dim(1)), ir.Mixed{Value: linalg.NewIndex(b, loop)}, t.offsets[loop]))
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
