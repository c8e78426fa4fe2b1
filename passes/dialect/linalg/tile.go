package linalg

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// Tiling says how to cut the loops of an op.
type Tiling struct {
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

// Tiled is what tiling leaves: the op that computes one tile, and the loops around it, outermost first.
type Tiled struct {
	Op    *ir.Op
	Loops []*ir.Op
}

// cutLoops completes the sizes, and returns the loops that are cut, in the order in which they nest.
func (t *Tiling) cutLoops(op tileable) ([]int64, error) {
	iterators := op.Iterators()
	if len(t.Sizes) > len(iterators) {
		return nil, fmt.Errorf("it has %s, but gets %d sizes", ir.Plural(len(iterators), "loop"), len(t.Sizes))
	}
	order := slices.Concat(t.Order, shapes.Iota(int64(len(t.Order)), int64(len(iterators))))
	if !shapes.AreDistinctDims(order, len(iterators)) {
		return nil, fmt.Errorf("%v is not an order of its %s", t.Order, ir.Plural(len(iterators), "loop"))
	}
	t.Sizes = slices.Concat(t.Sizes, shapes.Repeat(0, len(iterators)-len(t.Sizes)))
	cut := make([]bool, len(iterators))
	for loop, size := range t.Sizes {
		if n, known := size.Int(); known && n < 0 {
			return nil, fmt.Errorf("a size can't be %d", n)
		}
		cut[loop] = !size.IsInt(0)
	}
	return slices.DeleteFunc(order, func(loop int64) bool { return !cut[loop] }), op.check(cut)
}

// Tile replaces an op by loops that compute it tile by tile.
func Tile(rw *rewrite.Rewriter, op *ir.Op, tiling Tiling) (tiled Tiled, err error) {
	whole, err := asTileable(op)
	if err != nil {
		return tiled, err
	}
	loops, err := tiling.cutLoops(whole)
	if err != nil || len(loops) == 0 {
		return Tiled{Op: op}, err
	}
	if err := tiling.checkParallel(whole, loops); err != nil {
		return tiled, err
	}
	b := &rw.Builder
	ranges, outs := whole.ranges(b), whole.destinations(b)
	body := func(t tile, carried []*ir.Value) (parts []*ir.Value, places []shapes.Slice) {
		tiled.Op, parts = whole.compute(b, t, slices.Concat(carried, outs[len(carried):]))
		for i := range carried {
			places = append(places, whole.place(b, i, t))
		}
		return parts, places
	}
	if tiling.Parallel {
		tiled.Loops = tiling.forall(rw, loops, ranges, outs[:op.NumResults()], body)
	} else {
		tiled.Loops = tiling.nest(b, loops, ranges, outs[:op.NumResults()], body)
	}
	rw.ReplaceWith(op, tiled.Loops[0])
	return tiled, nil
}

func (t *Tiling) checkParallel(op tileable, loops []int64) error {
	for _, loop := range loops {
		s, isNest := op.(tiledNest)
		isOneTile := t.ByCount && t.Sizes[loop].IsInt(1) ||
			!t.ByCount && isNest && t.Sizes[loop].IsInt(s.StaticRanges()[loop])
		if t.Parallel && op.Iterators()[loop] == linalg.Reduction && !isOneTile {
			return fmt.Errorf("loop d%d is a reduction, so its tiles would race to update the same elements", loop)
		}
	}
	return nil
}

// A tileBody computes a tile into carried tensors, and returns each result with where it belongs.
type tileBody func(t tile, carried []*ir.Value) (parts []*ir.Value, places []shapes.Slice)

// clipped returns the map whose least result is the size of a tile: (offset)[total, size].
func clipped() *expr.Map { return expr.NewMap(1, 2, expr.Symbol(0).Sub(expr.Dim(0)), expr.Symbol(1)) }

// tileAt returns the tile that starts at a position in each loop that is cut.
func (t *Tiling) tileAt(b *ir.Builder, loops []int64, ranges []ir.Mixed, starts []*ir.Value) tile {
	box := tile{shapes.Repeat(0, len(ranges)), slices.Clone(ranges)}
	for i, loop := range loops {
		box.offsets[loop], box.sizes[loop] = ir.Mixed{Value: starts[i]}, t.Sizes[loop]
		size, isStatic := t.Sizes[loop].Int()
		if count, known := ranges[loop].Int(); !isStatic || size != 1 && (!known || count%size != 0) {
			box.sizes[loop] = affine.FoldedMin(b, clipped(), box.offsets[loop], ranges[loop], t.Sizes[loop])
		}
	}
	return box
}

func (t *Tiling) nest(b *ir.Builder, loops []int64, ranges []ir.Mixed, inits []*ir.Value, body tileBody) (made []*ir.Op) {
	lower := slices.Repeat(one(arith.Index(b, 0)), len(loops))
	upper, steps := arith.ValuesOf(b, shapes.Select(ranges, loops)), arith.ValuesOf(b, shapes.Select(t.Sizes, loops))
	nest, _ := scf.NewNest(b, lower, upper, steps, inits, func(starts, carried []*ir.Value) (updated []*ir.Value) {
		parts, places := body(t.tileAt(b, loops, ranges, starts), carried)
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

// fitted returns a tensor with the type that a slice has.
func fitted(b *ir.Builder, part *ir.Value, place shapes.Slice) *ir.Value {
	return tensor.CastTo(b, tensor.WithShape(part, shapes.StaticOf(place.Sizes)), part)
}

func (t *Tiling) forall(rw *rewrite.Rewriter, loops []int64, ranges []ir.Mixed, inits []*ir.Value, body tileBody) []*ir.Op {
	b, given := &rw.Builder, shapes.Select(t.Sizes, loops)
	quotients := make([]ir.Mixed, len(loops))
	for i, loop := range loops {
		quotients[i] = affine.Compute(b, expr.Symbol(0).CeilDiv(expr.Symbol(1)), ranges[loop], given[i])
	}
	counts, sizes := quotients, given
	if t.ByCount {
		counts, sizes = given, quotients
	}
	grid := scf.NewForall(b, shapes.Repeat(0, len(loops)), counts, shapes.Repeat(1, len(loops)), inits, t.Mapping)
	rw.Within(ir.Before(grid.Body().Last()), func() {
		box := tile{shapes.Repeat(0, len(ranges)), slices.Clone(ranges)}
		for i, loop := range loops {
			box.offsets[loop] = affine.Compute(b, expr.Dim(0).Mul(expr.Symbol(0)),
				ir.Mixed{Value: grid.Inductions()[i]}, sizes[i])
			box.sizes[loop] = shareOfThread(b, box.offsets[loop], sizes[i], counts[i], ranges[loop], t.ByCount)
		}
		parts, places := body(box, grid.Shared())
		for i, whole := range grid.Shared() {
			state := places[i].State(nil, fitted(b, parts[i], places[i]), whole)
			rw.Within(ir.AtEnd(grid.Combiners()), func() { b.Create(tensor.ParallelInsertSlice, state) })
		}
	})
	return []*ir.Op{grid.Op}
}

// shareOfThread returns the size of the tile at an offset. If their number is given, the last tiles may be empty.
func shareOfThread(b *ir.Builder, offset, size, count, total ir.Mixed, mayBeEmpty bool) ir.Mixed {
	known := shapes.StaticOf([]ir.Mixed{size, count, total})
	isStatic := !slices.Contains(known, ir.Dynamic)
	if isStatic && known[0]*known[1] == known[2] || size.IsInt(1) && !mayBeEmpty {
		return size
	}
	if !mayBeEmpty {
		return affine.Bind(clipped(), offset, total, size).Canonical().Folded(b, affine.Min)
	}
	share := affine.FoldedMin(b, clipped(), offset, total, size)
	if isStatic && known[0]*(known[1]-1) < known[2] {
		return share
	}
	return affine.FoldedMax(b, expr.IdentityMap(2), ir.Static(0), share)
}
