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
		first, end = withBound(loop.Lower(), tiles.Induction(), 0), withBound(loop.Upper(), tiles.Induction(), tiles.Step())
	}
	rw.Move(around, tiles.End())
	rw.Modify(loop.Op, func() {
		loop.SetLower(first)
		loop.SetUpper(end)
	})
	return tiles
}

func checkTiling(a *dependence.Analysis, nest []affine.ForOp, sizes []int64) error {
	// The order changes only if a loop has several tiles, within one whose tiles have several points.
	reorders := false
	for i, loop := range nest {
		if span, fits := num.Mul64(sizes[i], loop.Step()); span <= 0 || !fits {
			return fmt.Errorf("%d is no size for a tile", sizes[i])
		}
		if loop.NumResults() > 0 {
			return errors.New("it carries values from trip to trip")
		}
		if _, _, err := Hull(loop, nest[0].Op); err != nil {
			return err
		}
		if trips, known := ConstantTrips(loop); i > 0 && (!known || trips > sizes[i] || BoundsUse(loop, nest[0].Op)) {
			reorders = reorders || slices.Max(sizes[:i]) > 1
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
	if loop.Step() != 1 || len(hull.Lower) == 0 || len(hull.Upper) == 0 {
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

// SeparateFullTiles puts the point loops of a tiled nest under a test for a
// whole tile, beside a copy whose loops have constant trip counts, which it returns.
func SeparateFullTiles(rw *rewrite.Rewriter, points []affine.ForOp) ([]affine.ForOp, error) {
	ends, margins := make([]affine.ValueMap, len(points)), []affine.ValueMap{}
	for i, loop := range points {
		upper := loop.Upper()
		if loop.Step() != 1 || len(loop.Lower().Results()) > 1 || !upper.Map.IsPureAffine() ||
			BoundsUse(loop, points[0].Op) {
			return nil, errors.New("its tiles are not boxes with steps of 1")
		}
		ends[i] = upper.With(upper.Results()[0]).Canonical()
		margins = append(margins, affine.Combine(upper.With(upper.Results()[1:]...), ends[i], (*expr.Expr).Sub))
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
	bytes, known := Footprint(nest[0].Op, nil)
	if cacheBytes <= 0 || known && bytes <= cacheBytes {
		return sizes
	}
	excess := num.CeilDiv(bytes, cacheBytes)
	share := int64(math.Pow(float64(excess), 1/float64(len(nest))))
	for i, loop := range nest {
		switch {
		case !known:
			sizes[i] = defaultTileSize
		case i < len(nest)-1:
			sizes[i], excess = share, excess/share
		default:
			sizes[i] = max(excess, 1)
		}
		// A divisor of the trip count needs no min in the bounds.
		if trips, ok := ConstantTrips(loop); ok && trips > 0 {
			for sizes[i] = min(sizes[i], max(trips/2, 1), 1<<20); trips%sizes[i] != 0; {
				sizes[i]--
			}
		}
	}
	return sizes
}
