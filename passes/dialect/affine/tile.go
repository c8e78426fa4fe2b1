package affine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
)

// Tiling visits the points of a nest box by box, so that what a box touches stays in the cache:
//
//	for %i = 0 to %m {                 for %ti = 0 to %m step 32 { for %tj = 0 to %n step 32 {
//	  for %j = 0 to %n {        =>       for %i = %ti to min(%ti + 32, %m) {
//	    f(%i, %j)                          for %j = %tj to min(%tj + 32, %n) { f(%i, %j) }
//
// Each loop is strip-mined: it keeps the trips of one tile, and a new loop around the whole nest counts the tiles.
// A later row of one tile then runs before an earlier row of the next, so no dependence may go back in any of the loops.
//
// The loops over tiles can't use the variables of the nest. Where a loop's bounds do, its tiles cover its hull, the range
// that it has in any trip, and the loop keeps its own bounds beside those of the tile.

// Tile splits each loop of a perfect nest into one over tiles and one over the
// points of a tile, with all the former outside. A size counts trips.
func Tile(rw *rewrite.Rewriter, a *dependence.Analysis, nest []affine.ForOp,
	sizes []int64) (tiles, points []affine.ForOp, err error) {
	if err := cmp.Or(checkInnerBounds(nest), checkTiling(a, nest, sizes)); err != nil {
		return nil, nil, err
	}
	for i, loop := range nest {
		tiles = append(tiles, StripMine(rw, loop, sizes[i], nest[0].Op))
	}
	return tiles, nest, nil
}

// StripMine confines a loop to a tile of its trips, and returns a new loop over
// those tiles, around an op that is or holds it. That must be legal, and [Hull] must succeed.
func StripMine(rw *rewrite.Rewriter, loop affine.ForOp, size int64, around *ir.Op) affine.ForOp {
	lower, upper, _ := Hull(loop, around)
	rw.At = ir.Before(around)
	tiles := affine.NewFor(&rw.Builder, lower, upper, size*loop.Step(), nil, nil)
	first, end := affine.Identity(tiles.Induction()), tileEnd(loop, tiles, size)
	if BoundsUse(loop, around) {
		first = withBound(loop.Lower(), tiles.Induction(), 0)
		end = withBound(loop.Upper(), tiles.Induction(), tiles.Step())
	}
	rw.Move(around, tiles.End())
	setBounds(rw, loop, first, end)
	return tiles
}

func checkTiling(a *dependence.Analysis, nest []affine.ForOp, sizes []int64) error {
	// The order changes only if a loop has several tiles, within one whose tiles have several points.
	reorders := false
	for i, loop := range nest {
		if span, fits := num.Mul64(sizes[i], loop.Step()); span <= 0 || !fits {
			return fmt.Errorf("%d is no size for a tile", sizes[i])
		}
		if CarriesValues(loop) {
			return errCarriesValues
		}
		if _, _, err := Hull(loop, nest[0].Op); err != nil {
			return err
		}
		trips, known := ConstantTrips(loop)
		isOneTile := known && trips <= sizes[i] && !BoundsUse(loop, nest[0].Op)
		isInWideTile := i > 0 && slices.Max(sizes[:i]) > 1
		if isInWideTile && !isOneTile {
			reorders = true
		}
	}
	if reorders {
		return a.CheckPermutable(nest[0], len(nest))
	}
	return nil
}

// Hull returns bounds that hold a loop's range in every trip of the loops around it, up to root.
func Hull(loop affine.ForOp, root *ir.Op) (lower, upper affine.ValueMap, err error) {
	if !BoundsUse(loop, root) {
		return loop.Lower(), loop.Upper(), nil
	}
	inside := &dependence.Access{Op: loop.Body().Last()}
	frame, x := dependence.FrameOf(root, inside), dependence.At(inside.Op)
	hull := x.Interval(x.Value(loop.Induction()), frame)
	if Leaps(loop) || len(hull.Lower) == 0 || len(hull.Upper) == 0 {
		return lower, upper, errors.New("the bounds of a loop in it depend on the loops around that, and no box holds its range")
	}
	return frame.Over(hull.Lower...).Canonical(), frame.Over(hull.Upper...).Canonical(), nil
}

// tileEnd returns the upper bound of the points of a tile.
func tileEnd(loop, tile affine.ForOp, size int64) affine.ValueMap {
	trips, known := ConstantTrips(loop)
	if known && trips < size {
		size = trips
	} else if !TripsDivide(loop, size) {
		return withBound(loop.Upper(), tile.Induction(), tile.Step())
	}
	return affine.Identity(tile.Induction()).With(expr.Dim(0).Plus(size * loop.Step()))
}

// withBound returns a bound with v + offset before its results.
func withBound(bound affine.ValueMap, v *ir.Value, offset int64) affine.ValueMap {
	results := slices.Insert(slices.Clone(bound.Results()), 0, expr.Dim(bound.Map.Dims).Plus(offset))
	return affine.Over(append(bound.Dims(), v), bound.Symbols(), results...)
}

// separateFullTiles puts the point loops of a tiled nest under a test for a
// whole tile, beside a copy whose loops have constant trip counts, which it returns.
func separateFullTiles(rw *rewrite.Rewriter, points []affine.ForOp) ([]affine.ForOp, error) {
	// The first upper bound of each loop is the end of a whole tile. A tile is whole if no other bound is less.
	ends := make([]affine.ValueMap, len(points))
	var margins []affine.ValueMap
	for i, loop := range points {
		upper := loop.Upper()
		isSideOfBox := !HasSeveralLowerBounds(loop) && upper.Map.IsPureAffine() && !BoundsUse(loop, points[0].Op)
		if Leaps(loop) || !isSideOfBox {
			return nil, errors.New("its tiles are not boxes with steps of 1")
		}
		ends[i] = upper.With(upper.Results()[0]).Canonical()
		margins = append(margins, upper.With(upper.Results()[1:]...).Minus(ends[i]))
	}
	var full []affine.ForOp
	rw.At = ir.Before(points[0].Op)
	guard := newGuard(&rw.Builder, affine.Concat(margins...), nil, func() []*ir.Value {
		full = PerfectNest(affine.ForOp{Op: rw.Clone(points[0].Op, nil)})[:len(points)]
		return nil
	}, func() []*ir.Value { return nil })
	rw.Move(points[0].Op, ir.AtStart(guard.Else()))
	for i, loop := range full {
		rw.Modify(loop.Op, func() { loop.SetUpper(ends[i]) })
	}
	return full, nil
}

const defaultTileSize = 4

// tileSizesFor shares out among a nest's loops the factor by which its data exceeds a cache.
func tileSizesFor(nest []affine.ForOp, cacheBytes int64) []int64 {
	sizes := slices.Repeat([]int64{1}, len(nest))
	bytes, known := footprint(nest[0].Op, nil)
	fitsAlready := known && bytes <= cacheBytes
	if cacheBytes <= 0 || fitsAlready {
		return sizes
	}
	excess := num.CeilDiv(bytes, cacheBytes)
	share := int64(math.Pow(float64(excess), 1/float64(len(nest))))
	for i, loop := range nest {
		switch {
		case !known:
			sizes[i] = defaultTileSize
		case i < len(nest)-1:
			sizes[i] = share
			excess /= share
		default:
			sizes[i] = max(excess, 1)
		}
		if trips, ok := ConstantTrips(loop); ok && trips > 0 {
			sizes[i] = evenTileSize(sizes[i], trips)
		}
	}
	return sizes
}

// evenTileSize lowers a size until it divides the trips into several whole tiles, which need no min in their bounds.
func evenTileSize(size, trips int64) int64 {
	const longestSearch = 1 << 20
	size = min(size, max(trips/2, 1), longestSearch)
	for trips%size != 0 {
		size--
	}
	return size
}
