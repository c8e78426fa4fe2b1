package tensor

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/tiling"
)

// This file tiles a tensor.pad. A tile of its result is a slice of the source with a smaller border, or all border.
// Tiles of 4, of a source of 5 with 2 before and 5 after:
//
//	. . a b | c d e . | . . . .        pad [a b] by 2 and 0; pad [c d e] by 0 and 1; fill

func tileables() ir.Table[tiling.Model] {
	return ir.Table[tiling.Model]{tensor.Pad: func(op *ir.Op) tiling.Tileable {
		return tiledPad{tiling.ByOutput{Out: op.Result(0)}, tensor.PadOp{Op: op}}
	}}
}

type tiledPad struct {
	tiling.ByOutput
	pad tensor.PadOp
}

func (p tiledPad) Ranges(b *ir.Builder) []ir.Mixed        { return p.pad.ReifySizes(b, 0) }
func (p tiledPad) Destinations(b *ir.Builder) []*ir.Value { return []*ir.Value{EmptyForPad(b, p.pad)} }

// EmptyForPad returns an empty tensor of the type of a padding, which may have a ? for a size that is known.
func EmptyForPad(b *ir.Builder, pad tensor.PadOp) *ir.Value {
	var sizes []*ir.Value
	for dim, size := range pad.ReifySizes(b, 0) {
		if shapes.Of(pad.Result(0))[dim] == ir.Dynamic {
			sizes = append(sizes, arith.ValueOf(b, size))
		}
	}
	return b.MakeAs(tensor.Empty, pad.Type(), sizes...)
}

func (p tiledPad) Check([]bool) error {
	if p.pad.Filler() == nil {
		return errors.New("the value of its border depends on the position")
	}
	return nil
}

func (p tiledPad) Cover(b *ir.Builder, result int, slice shapes.Slice) (tiling.Box, error) {
	if err := p.Check(nil); err != nil {
		return tiling.Box{}, err
	}
	return p.ByOutput.Cover(b, result, slice)
}

// A paddedTile is a tile of a padding: a box of the source, and what is left of the border around that.
type paddedTile struct {
	source    tiling.Box
	low, high []ir.Mixed
	isBorder  *ir.Value // whether the box is empty; nil if nothing is padded
}

func (p tiledPad) clip(b *ir.Builder, tile tiling.Box) paddedTile {
	minus := func(x, y ir.Mixed) ir.Mixed { return affine.Compute(b, expr.Dim(0).Sub(expr.Dim(1)), x, y) }
	least := func(x, y ir.Mixed) ir.Mixed { return affine.FoldedMin(b, expr.IdentityMap(2), x, y) }
	most := func(x, y ir.Mixed) ir.Mixed { return affine.FoldedMax(b, expr.IdentityMap(2), x, y) }
	zero := ir.Static(0)
	t := paddedTile{source: tile.Clone(), low: p.pad.Low(), high: p.pad.High()}
	for dim, before := range p.pad.Low() {
		padsLow, padsHigh := !before.IsInt(0), !t.high[dim].IsInt(0)
		if !padsLow && !padsHigh {
			continue
		}
		sourceSize := tensor.SizeOf(b, p.pad.Source(), dim)
		start := tile.Offsets[dim]
		if padsLow {
			t.low[dim] = most(zero, minus(before, start))
			start = most(minus(start, before), zero)
		}
		start = least(start, sourceSize)
		size := least(minus(sourceSize, start), minus(tile.Sizes[dim], t.low[dim]))
		if padsLow {
			size = most(size, zero)
		}
		if padsHigh {
			t.high[dim] = minus(minus(tile.Sizes[dim], size), t.low[dim])
		}
		t.source.Offsets[dim], t.source.Sizes[dim] = start, size
		isEmpty := arith.Compare(b, scalar.EQ, arith.ValueOf(b, size), arith.Index(b, 0))
		if t.isBorder != nil {
			isEmpty = b.Make(arith.OrI, isEmpty, t.isBorder)
		}
		t.isBorder = isEmpty
	}
	return t
}

func (p tiledPad) Compute(b *ir.Builder, tile tiling.Box, _ []*ir.Value) (smaller *ir.Op, results []*ir.Value) {
	t := p.clip(b, tile)
	static, dynamic := ir.SplitMixed(tile.Sizes)
	tileType := tensor.WithShape(p.pad.Result(0), static)
	filler := p.pad.FillerOutside(b)
	filled := func() []*ir.Value {
		generated := b.MakeAs(tensor.Generate, tileType, dynamic...)
		tensor.YieldEverywhere(b, generated.Op(), filler)
		return []*ir.Value{generated}
	}
	padded := func() []*ir.Value {
		part := tensor.SliceOf(b, p.pad.Source(), t.source.Slice(), nil)
		smaller = tensor.NewPad(b, nil, part, t.low, t.high, p.pad.Nofold()).Op
		tensor.YieldEverywhere(b, smaller, filler)
		return []*ir.Value{tensor.CastTo(b, tileType, smaller.Result(0))}
	}
	if t.isBorder == nil {
		results = padded()
	} else {
		results = scf.NewIf(b, t.isBorder, []ir.Type{tileType}, filled, padded).Results()
	}
	return smaller, results
}
