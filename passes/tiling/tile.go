package tiling

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// This file replaces an op by loops over its tiles. Each trip computes one tile with a smaller op of the same kind, and
// inserts the result into a tensor that the loops carry. The tiles cover each loop exactly once: the last is cut short
// where the size does not divide the range. With tiles of 4:
//
//	%r = linalg.exp ins(%a) outs(%b) : tensor<10xf32>
//
//	%r = scf.for %i = 0 to 10 step 4 iter_args(%t = %b) {
//	  %n = affine.min (10 - %i, 4)
//	  %part = linalg.exp ins(%a[%i][%n]) outs(%t[%i][%n])
//	  scf.yield (tensor.insert_slice %part into %t[%i][%n])
//	}

// Options say how to cut the loops of an op.
type Options struct {
	// Sizes has the size of a tile in each loop. A loop whose size is 0 or missing stays whole.
	Sizes []ir.Mixed
	// Order lists the loops of the op as the loops over tiles nest, outermost first. It may be empty.
	Order []int64
	// Parallel makes one scf.forall, with an optional Mapping, in place of a nest of scf.for.
	Parallel bool
	Mapping  ir.Attr
	// ByCount takes Sizes as the number of tiles in each loop. It needs Parallel.
	ByCount bool
}

// A Plan is options that suit an op. Its Sizes have an entry for each loop.
type Plan struct {
	Options
	// Cut lists the loops that are cut, in the order in which they nest.
	Cut []int64
}

// NewPlan checks options against an op.
func NewPlan(op Tileable, options Options) (plan Plan, err error) {
	loops := len(op.Loops())
	if len(options.Sizes) > loops {
		return plan, fmt.Errorf("it has %s, but gets %d sizes", ir.Plural(loops, "loop"), len(options.Sizes))
	}
	order := slices.Concat(options.Order, shapes.Iota(int64(len(options.Order)), int64(loops)))
	if !shapes.AreDistinctDims(order, loops) {
		return plan, fmt.Errorf("%v is not an order of its %s", options.Order, ir.Plural(loops, "loop"))
	}
	options.Sizes = slices.Concat(options.Sizes, shapes.Repeat(0, loops-len(options.Sizes)))
	isCut := make([]bool, loops)
	for loop, size := range options.Sizes {
		if n, known := size.Int(); known && n < 0 {
			return plan, fmt.Errorf("a size can't be %d", n)
		}
		isCut[loop] = !size.IsInt(0)
	}
	if err := op.Check(isCut); err != nil {
		return plan, err
	}
	plan = Plan{options, slices.DeleteFunc(order, func(loop int64) bool { return !isCut[loop] })}
	return plan, plan.checkRaces(op.Loops())
}

func (p Plan) checkRaces(loops []Loop) error {
	for _, loop := range p.Cut {
		isOneTile := p.Sizes[loop].IsInt(loops[loop].Trips)
		if p.ByCount {
			isOneTile = p.Sizes[loop].IsInt(1)
		}
		if p.Parallel && loops[loop].IsReduction && !isOneTile {
			return fmt.Errorf("loop d%d is a reduction, so its tiles would race to update the same elements", loop)
		}
	}
	return nil
}

// Tiled is what tiling leaves: the op that computes one tile, and the loops around it, outermost first.
type Tiled struct {
	Op    *ir.Op
	Loops []*ir.Op
}

// Tile replaces an op by loops that compute it tile by tile. It inserts them where the run's builder stands.
func Tile(r *passes.Run, op *ir.Op, options Options) (tiled Tiled, err error) {
	whole, err := asTileable(r, op)
	if err != nil {
		return tiled, err
	}
	plan, err := NewPlan(whole, options)
	if err != nil || len(plan.Cut) == 0 {
		return Tiled{Op: op}, err
	}
	b := &r.Builder
	ranges := whole.Ranges(b)
	outs := whole.Destinations(b)
	tensors, buffers := outs[:op.NumResults()], outs[op.NumResults():]
	tiled.Loops = plan.Loops(b, ranges, tensors, func(tile Box, carried []*ir.Value) (parts []*ir.Value, places []shapes.Slice) {
		tiled.Op, parts = whole.Compute(b, tile, slices.Concat(carried, buffers))
		for i := range carried {
			places = append(places, whole.Place(b, i, tile))
		}
		return parts, places
	})
	r.ReplaceWith(op, tiled.Loops[0])
	return tiled, nil
}

// A Body computes a tile into carried tensors, and returns each result with where it belongs.
type Body func(tile Box, carried []*ir.Value) (parts []*ir.Value, places []shapes.Slice)

// Loops inserts the loops over the tiles of some ranges, which carry tensors that start as inits. The first has the results.
func (p Plan) Loops(b *ir.Builder, ranges []ir.Mixed, inits []*ir.Value, body Body) []*ir.Op {
	if p.Parallel {
		return []*ir.Op{p.forall(b, ranges, inits, body)}
	}
	return p.nest(b, ranges, inits, body)
}

func (p Plan) nest(b *ir.Builder, ranges []ir.Mixed, inits []*ir.Value, body Body) (made []*ir.Op) {
	lower := slices.Repeat([]*ir.Value{arith.Index(b, 0)}, len(p.Cut))
	upper := arith.ValuesOf(b, shapes.Select(ranges, p.Cut))
	steps := arith.ValuesOf(b, shapes.Select(p.Sizes, p.Cut))
	nest, _ := scf.NewNest(b, lower, upper, steps, inits, func(starts, carried []*ir.Value) (updated []*ir.Value) {
		parts, places := body(p.tileAt(b, ranges, starts), carried)
		for i, whole := range carried {
			updated = append(updated, tensor.NewInsertSlice(b, fitted(b, parts[i], places[i]), whole, places[i]))
		}
		return updated
	})
	for _, loop := range nest {
		made = append(made, loop.Op)
	}
	return made
}

// tileAt returns the tile that starts at a position in each loop that is cut.
func (p Plan) tileAt(b *ir.Builder, ranges []ir.Mixed, starts []*ir.Value) Box {
	tile := Whole(ranges)
	for i, loop := range p.Cut {
		tile.Offsets[loop] = ir.Mixed{Value: starts[i]}
		tile.Sizes[loop] = p.Sizes[loop]
		if !divides(p.Sizes[loop], ranges[loop]) {
			tile.Sizes[loop] = affine.FoldedMin(b, clipped(), tile.Offsets[loop], ranges[loop], p.Sizes[loop])
		}
	}
	return tile
}

// divides reports whether all tiles of a size are known to be full.
func divides(size, total ir.Mixed) bool {
	n, sizeIsKnown := size.Int()
	count, totalIsKnown := total.Int()
	return size.IsInt(1) || sizeIsKnown && totalIsKnown && count%n == 0
}

// clipped returns the map whose least result is the size of a tile: (offset)[total, size].
func clipped() *expr.Map { return expr.NewMap(1, 2, expr.Symbol(0).Sub(expr.Dim(0)), expr.Symbol(1)) }

// fitted returns a tensor with the type that a slice has.
func fitted(b *ir.Builder, part *ir.Value, place shapes.Slice) *ir.Value {
	return tensor.CastTo(b, tensor.WithShape(part, shapes.StaticOf(place.Sizes)), part)
}

// forall makes a thread for each tile. Of the size and the number of the tiles, one is given, and the other follows.
func (p Plan) forall(b *ir.Builder, ranges []ir.Mixed, inits []*ir.Value, body Body) *ir.Op {
	given := shapes.Select(p.Sizes, p.Cut)
	quotients := make([]ir.Mixed, len(p.Cut))
	for i, loop := range p.Cut {
		quotients[i] = affine.Compute(b, expr.Symbol(0).CeilDiv(expr.Symbol(1)), ranges[loop], given[i])
	}
	counts, sizes := quotients, given
	if p.ByCount {
		counts, sizes = given, quotients
	}
	grid := scf.NewForall(b, shapes.Repeat(0, len(p.Cut)), counts, shapes.Repeat(1, len(p.Cut)), inits, p.Mapping)
	b.Within(ir.Before(grid.Body().Last()), func() {
		tile := Whole(ranges)
		for i, loop := range p.Cut {
			thread := ir.Mixed{Value: grid.Inductions()[i]}
			tile.Offsets[loop] = affine.Compute(b, expr.Dim(0).Mul(expr.Symbol(0)), thread, sizes[i])
			tile.Sizes[loop] = shareOfThread(b, tile.Offsets[loop], sizes[i], counts[i], ranges[loop], p.ByCount)
		}
		parts, places := body(tile, grid.Shared())
		for i, whole := range grid.Shared() {
			state := places[i].State(nil, fitted(b, parts[i], places[i]), whole)
			b.Within(ir.AtEnd(grid.Combiners()), func() { b.Create(tensor.ParallelInsertSlice, state) })
		}
	})
	return grid.Op
}

// shareOfThread returns the size of the tile at an offset. If their number is given, the last tiles may be empty.
func shareOfThread(b *ir.Builder, offset, size, count, total ir.Mixed, mayBeEmpty bool) ir.Mixed {
	each, sizeIsKnown := size.Int()
	threads, countIsKnown := count.Int()
	trips, totalIsKnown := total.Int()
	isStatic := sizeIsKnown && countIsKnown && totalIsKnown
	switch {
	case isStatic && each*threads == trips:
		return size
	case !mayBeEmpty && size.IsInt(1):
		return size
	case !mayBeEmpty:
		return affine.Bind(clipped(), offset, total, size).Canonical().Folded(b, affine.Min)
	}
	share := affine.FoldedMin(b, clipped(), offset, total, size)
	lastHasWork := isStatic && each*(threads-1) < trips
	if lastHasWork {
		return share
	}
	return affine.FoldedMax(b, expr.IdentityMap(2), ir.Static(0), share)
}
