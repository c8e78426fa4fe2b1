// Package tiling is the engine that computes an op tile by tile in scf loops, and fuses producers into such loops.
//
// It knows an op only as a [Tileable]. A bundle lists tiling.Part(tileables), and the steps of schedules that tile
// and fuse then take its ops. For an op that maps the elements of one tensor into another:
//
//	func tileables() ir.Table[tiling.Model] {
//		return ir.Table[tiling.Model]{Negate: func(op *ir.Op) tiling.Tileable {
//			return tiledNegate{tiling.ByOutput{Out: op.Operand(1)}, op}
//		}}
//	}
//
//	func (n tiledNegate) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
//		in := tensor.SliceOf(b, n.op.Operand(0), tile.Slice(), nil)
//		out := tensor.SliceOf(b, outs[0], tile.Slice(), nil)
//		smaller := b.Remake(n.op, []*ir.Value{in, out}, []ir.Type{out.Type()})
//		return smaller, smaller.Results()
//	}
//
// An op without a destination is tiled into a new tensor. Give ByOutput an operand that has the shape of the result,
// ignore outs in Compute, and add:
//
//	func (n tiledNegate) Destinations(b *ir.Builder) []*ir.Value {
//		return []*ir.Value{tensor.NewEmpty(b, tensor.SizesOf(b, n.Out), ir.ElemOf(n.op.Type()))}
//	}
//
// To be fused, an op must also declare that it has no effects.
package tiling

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// A Box is a part of the loops of an op, or of the dimensions of a tensor.
type Box struct{ Offsets, Sizes []ir.Mixed }

// Slice returns the same part as a slice.
func (b Box) Slice() shapes.Slice { return shapes.Contiguous(b.Offsets, b.Sizes) }

// Clone returns a box that can be changed without changing b.
func (b Box) Clone() Box { return Box{slices.Clone(b.Offsets), slices.Clone(b.Sizes)} }

// Whole returns the box that has all of some ranges.
func Whole(ranges []ir.Mixed) Box { return Box{shapes.Repeat(0, len(ranges)), slices.Clone(ranges)} }

// A Loop is what is known of one loop of an op before any code is made.
type Loop struct {
	// IsReduction says that its trips update the same elements, so that its tiles can't run at once.
	IsReduction bool
	// Trips may give the length of a reduction. One tile of just that size does not race with itself.
	Trips int64
}

// A Tileable op stands for a nest of loops, and can be computed box by box. The methods that get a builder insert what they need.
type Tileable interface {
	Loops() []Loop
	// Ranges returns the number of trips of each loop.
	Ranges(b *ir.Builder) []ir.Mixed
	// Destinations returns the tensors or buffers that it writes to.
	Destinations(b *ir.Builder) []*ir.Value
	// Check says why the marked loops can't be cut, if they can't.
	Check(cut []bool) error
	// Compute computes one tile into slices of outs, which stand in for the destinations.
	// It returns the smaller op and the tile's results.
	Compute(b *ir.Builder, tile Box, outs []*ir.Value) (*ir.Op, []*ir.Value)
	// Place returns where a tile's result lies in the whole result.
	Place(b *ir.Builder, result int, tile Box) shapes.Slice
	// Cover returns the tile that computes a slice of a result.
	Cover(b *ir.Builder, result int, slice shapes.Slice) (Box, error)
}

// An Overwriter is a [Tileable] that may not read what a destination holds. Fusion can then compute it in a loop's own tensor.
type Overwriter interface{ Overwrites(result int) bool }

// A Model says how the ops of a kind are tiled.
type Model func(op *ir.Op) Tileable

// Part returns the part of a bundle that makes its ops tileable.
func Part(models func() ir.Table[Model]) passes.Part { return passes.Supply(models) }

func modelOf(r *passes.Run, op *ir.Op) Model {
	return passes.TableOf[Model](r.Manager.Registry)[op.Def]
}

// IsTileable reports whether [Tile] can take an op.
func IsTileable(r *passes.Run, op *ir.Op) bool { return modelOf(r, op) != nil }

func asTileable(r *passes.Run, op *ir.Op) (Tileable, error) {
	model := modelOf(r, op)
	if model == nil {
		return nil, fmt.Errorf("'%s' is not an op that can be tiled", op.Name())
	}
	return model(op), nil
}

// ByOutput is all of a [Tileable] but Compute, for an op with one destination and a parallel loop for each of its dimensions.
type ByOutput struct{ Out *ir.Value }

func (o ByOutput) Loops() []Loop                        { return make([]Loop, shapes.Rank(o.Out)) }
func (o ByOutput) Ranges(b *ir.Builder) []ir.Mixed      { return tensor.SizesOf(b, o.Out) }
func (o ByOutput) Destinations(*ir.Builder) []*ir.Value { return []*ir.Value{o.Out} }
func (ByOutput) Check([]bool) error                     { return nil }

func (ByOutput) Place(_ *ir.Builder, _ int, tile Box) shapes.Slice { return tile.Slice() }

func (ByOutput) Cover(_ *ir.Builder, _ int, slice shapes.Slice) (Box, error) {
	return Box{slice.Offsets, slice.Sizes}, nil
}
