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
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
)

// The passes of passes.go at work: each reads its options, chooses loops, and attempts a transformation on them.

func runTiling(r *passes.Run, a *dependence.Analysis) error {
	if r.Int("tile-size") < 0 || !arePositive(r.Ints("tile-sizes")) {
		return r.Op.Loc.Errorf("a tile must have a positive size")
	}
	for _, loop := range outermostLoops(r.Op) {
		nest := PerfectNest(loop)
		sizes := tileSizesAsked(r, nest)
		tiled := r.Attempt("tile", loop.Op, func() error {
			_, _, err := Tile(r.Rewriter, a, nest, sizes)
			return err
		})
		if tiled && r.Bool("separate") {
			r.Attempt("separate-full-tiles", loop.Op, func() error {
				_, err := separateFullTiles(r.Rewriter, nest)
				return err
			})
		}
	}
	return nil
}

func arePositive(sizes []int64) bool { return len(sizes) == 0 || slices.Min(sizes) > 0 }

// tileSizesAsked returns at least one size for each loop of a nest.
func tileSizesAsked(r *passes.Run, nest []affine.ForOp) []int64 {
	if size := r.Int("tile-size"); size > 0 {
		return slices.Repeat([]int64{size}, len(nest))
	}
	if listed := r.Ints("tile-sizes"); len(listed) > 0 {
		return slices.Concat(listed, slices.Repeat([]int64{defaultTileSize}, len(nest)))
	}
	return tileSizesFor(nest, kibibytes(r, "cache-size"))
}

// kibibytes returns the bytes that an option gives in KiB.
func kibibytes(r *passes.Run, option string) int64 {
	return min(r.Int(option), math.MaxInt64>>10) << 10
}

func runInterchange(r *passes.Run, a *dependence.Analysis) error {
	given := r.Ints("order")
	if !shapes.AreDistinctDims(given, len(given)) {
		return r.Op.Loc.Errorf("order must list each depth from 0 on once, but is %v", given)
	}
	for _, nest := range perfectNests(r.Op) {
		order := orderForLocality(nest)
		if len(given) > 0 {
			order = shapes.Select(shapes.Iota(0, len(given)), given)
		}
		if len(order) <= len(nest) && !slices.IsSorted(order) {
			r.Attempt("interchange", nest[0].Op, func() error {
				_, err := Interchange(r.Rewriter, a, nest[:len(order)], order)
				return err
			})
		}
	}
	return nil
}

// allTrips is the factor that asks for a loop to be unrolled fully.
const allTrips = -1

func runUnrolling(r *passes.Run) error {
	factor := r.Int("unroll-factor")
	if factor < 1 && factor != allTrips {
		return r.Op.Loc.Errorf("unroll-factor must be positive or -1, but is %d", factor)
	}
	if factor == allTrips && r.IsSet("unroll-full-threshold") {
		for _, loop := range LoopsIn(r.Op) {
			if trips, known := ConstantTrips(loop); known && trips <= r.Int("unroll-full-threshold") {
				r.Attempt("unroll", loop.Op, func() error { return UnrollFully(r.Rewriter, loop) })
			}
		}
		return nil
	}
	for range r.Int("unroll-num-reps") {
		changes := r.Changes
		innermost := slices.DeleteFunc(LoopsIn(r.Op), func(loop affine.ForOp) bool { return !IsInnermost(loop) })
		for _, loop := range innermost {
			r.Attempt("unroll", loop.Op, func() error { return unrollAsAsked(r, loop, factor) })
		}
		if r.Changes == changes {
			break
		}
	}
	return nil
}

func unrollAsAsked(r *passes.Run, loop affine.ForOp, factor int64) error {
	trips, known := ConstantTrips(loop)
	isShort := known && trips < factor
	switch {
	case factor == allTrips:
		return UnrollFully(r.Rewriter, loop)
	case r.Bool("unroll-up-to-factor") && isShort:
		return UnrollFully(r.Rewriter, loop)
	case r.Bool("cleanup-unroll") && (isShort || !TripsDivide(loop, factor)):
		return UnrollFully(r.Rewriter, loop)
	}
	return Unroll(r.Rewriter, loop, factor)
}

func runUnrollAndJam(r *passes.Run, a *dependence.Analysis) error {
	factor := r.Int("unroll-jam-factor")
	if factor < 1 {
		return r.Op.Loc.Errorf("unroll-jam-factor must be positive, but is %d", factor)
	}
	for _, loop := range outermostLoops(r.Op) {
		r.Attempt("unroll-and-jam", loop.Op, func() error {
			if loop.Op != r.Op.Body().First() && !r.Bool("every-nest") {
				return errors.New("without every-nest, the pass takes only a loop that is the first op of its function")
			}
			return UnrollAndJam(r.Rewriter, a, loop, factor)
		})
	}
	return nil
}

func runNormalization(r *passes.Run) {
	ir.WalkPost(r.Op, func(op *ir.Op) {
		switch op.Def {
		case affine.Parallel:
			r.Attempt("normalize", op, func() error { return NormalizeParallel(r.Rewriter, affine.ParallelOp{Op: op}) })
		case affine.For:
			promoteOrNormalize(r, affine.ForOp{Op: op})
		}
	})
}

func promoteOrNormalize(r *passes.Run, loop affine.ForOp) {
	if r.Bool("promote-single-iter") {
		promoted := r.Try("promote", loop.Op, func() bool { return Promote(r.Rewriter, loop) })
		if promoted {
			return
		}
	}
	r.Attempt("normalize", loop.Op, func() error { return Normalize(r.Rewriter, loop) })
}

func runCoalescing(r *passes.Run) error {
	for _, nest := range perfectNests(r.Op) {
		for len(nest) > 1 {
			band := innermostBox(nest)
			if len(band) > 1 {
				r.Attempt("coalesce", band[0].Op, func() error { return Coalesce(r.Rewriter, band) })
			}
			nest = nest[:len(nest)-len(band)]
		}
	}
	for _, op := range ir.Collect(r.Op, scf.For) {
		if op.Block() == nil {
			continue // it has been merged into a loop around it
		}
		if nest := scfpasses.CoalescibleNest(scf.ForOp{Op: op}); len(nest) > 1 {
			r.Attempt("coalesce", op, func() error {
				_, err := scfpasses.Coalesce(r.Rewriter, nest)
				return err
			})
		}
	}
	return nil
}

// innermostBox returns as many of a nest's last loops as have bounds that don't depend on each other.
func innermostBox(nest []affine.ForOp) []affine.ForOp {
	start := len(nest) - 1
	followsNextOuter := func(loop affine.ForOp) bool { return BoundsUse(loop, nest[start-1].Op) }
	for start > 0 && !slices.ContainsFunc(nest[start:], followsNextOuter) {
		start--
	}
	return nest[start:]
}

func runHoisting(r *passes.Run, a *dependence.Analysis) error {
	for _, loop := range LoopsIn(r.Op) {
		HoistInvariants(r.Rewriter, a, loop, func(op *ir.Op, why error) { r.Remark(op, "this stays in its loop: %v", why) })
	}
	return nil
}

func runParallelization(r *passes.Run, a *dependence.Analysis) error {
	for _, op := range ir.Collect(r.Op, affine.For) {
		r.Attempt("parallelize", op, func() error {
			if nested := parallelLoopsAround(op, r.Op); nested >= r.Int("max-nested") {
				return fmt.Errorf("max-nested is %d", nested)
			}
			if op.NumResults() > 0 && !r.Bool("parallel-reductions") {
				return errors.New("it carries values from trip to trip; a reduction needs parallel-reductions")
			}
			_, err := Parallelize(r.Rewriter, a, affine.ForOp{Op: op})
			return err
		})
	}
	return nil
}

func parallelLoopsAround(op, root *ir.Op) (count int64) {
	for parent := op.Parent(); !parent.Has(ir.AffineScope) && parent != root; parent = parent.Parent() {
		if parent.Def == affine.Parallel {
			count++
		}
	}
	return count
}

func runVectorization(r *passes.Run, a *dependence.Analysis) error {
	shape := r.Ints("virtual-vector-size")
	search := vectorSearch{a, r.Ints("test-fastest-varying"), r.Bool("vectorize-reductions")}
	switch {
	case len(shape) == 0 || !arePositive(shape):
		return r.Op.Loc.Errorf("affine-super-vectorize needs positive sizes, as in virtual-vector-size=8")
	case len(search.fastest) == 0:
		search.fastest = slices.Repeat([]int64{anyDimension}, len(shape))
	case len(search.fastest) != len(shape):
		return r.Op.Loc.Errorf("test-fastest-varying must have as many entries as virtual-vector-size")
	}
	if search.reductions && len(shape) > 1 {
		return r.Op.Loc.Errorf("vectorize-reductions needs vectors of one dimension")
	}
	var latest *ir.Op // the loops around it are those that hold vectors already
	for _, loop := range LoopsIn(r.Op) {
		if latest != nil && loop.Contains(latest) {
			continue
		}
		r.Attempt("vectorize", loop.Op, func() error {
			loops, err := search.plan(loop, 0)
			if err != nil {
				return err
			}
			wide, err := Vectorize(r.Rewriter, a, Vectorization{Shape: shape, Loops: loops, Reassociate: true})
			latest = cmp.Or(wide.Op, latest)
			return err
		})
	}
	return nil
}

// mayBeWhole reports whether a transfer checks its bounds within an affine loop that leaps, and has not been split yet.
func mayBeWhole(op *ir.Op) bool {
	transfer := vector.AsTransfer(op)
	isChecked := transfer.MayOverrun() || transfer.Mask() != nil
	return isChecked && slices.ContainsFunc(LoopsAround(op, nil), isUnsplit)
}

// tailMark is on the loops that splitting has left partial vectors in, so that it takes each loop just once.
const tailMark = "vector_tail"

func isUnsplit(loop affine.ForOp) bool { return loop.Step() > 1 && !loop.HasAttr(tailMark) }

func runTailSplitting(r *passes.Run) error {
	for _, op := range ir.Collect(r.Op, affine.For) {
		loop := affine.ForOp{Op: op}
		if !isUnsplit(loop) {
			continue
		}
		r.Try("split-vector-tail", op, func() bool {
			tail, changed := splitTail(r.Rewriter, loop)
			if tail.Op != nil {
				for _, partial := range ir.Collect(tail.Op, affine.For) {
					r.SetAttr(partial, tailMark, ir.Unit)
				}
			}
			return changed
		})
	}
	return nil
}

func runFusion(r *passes.Run, a *dependence.Analysis) error {
	options := FusionOptions{
		Producers: r.Text("mode") != "sibling", Siblings: r.Text("mode") != "producer",
		Tolerance: r.Float("compute-tolerance"), Maximal: r.Bool("maximal"), FastBytes: kibibytes(r, "local-buf-threshold"),
	}
	if r.IsSet("fast-mem-space") {
		options.FastSpace = ir.NewInt(ir.I64, r.Int("fast-mem-space"))
	}
	FuseWithin(r, a, options)
	return nil
}
