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

// outermostLoops returns the affine loops that stand directly in a function.
func outermostLoops(function *ir.Op) (loops []affine.ForOp) {
	for op := range function.Region(0).Ops() {
		if op.Def == affine.For {
			loops = append(loops, affine.ForOp{Op: op})
		}
	}
	return loops
}

// PerfectNests returns the longest perfect nests within root that have several loops, outer ones first.
func PerfectNests(root *ir.Op) (nests [][]affine.ForOp) {
	for _, op := range ir.Collect(root, affine.For) {
		if !isWholeBody(op) {
			if nest := PerfectNest(affine.ForOp{Op: op}); len(nest) > 1 {
				nests = append(nests, nest)
			}
		}
	}
	return nests
}

func runTiling(r *passes.Run, a *dependence.Analysis) error {
	if sizes := append(r.Ints("tile-sizes"), 1); r.Int("tile-size") < 0 || slices.Min(sizes) <= 0 {
		return r.Op.Loc.Errorf("a tile must have a positive size")
	}
	for _, loop := range outermostLoops(r.Op) {
		nest := PerfectNest(loop)
		sizes := append(r.Ints("tile-sizes"), slices.Repeat([]int64{defaultTileSize}, len(nest))...)
		if size := r.Int("tile-size"); size > 0 {
			sizes = slices.Repeat([]int64{size}, len(nest))
		} else if len(sizes) == len(nest) {
			sizes = tileSizesFor(nest, kibibytes(r, "cache-size"))
		}
		tiled := r.Attempt("tile", loop.Op, func() error {
			_, _, err := Tile(r.Rewriter, a, nest, sizes)
			return err
		})
		if tiled && r.Bool("separate") {
			r.Attempt("separate-full-tiles", loop.Op, func() error {
				_, err := SeparateFullTiles(r.Rewriter, nest)
				return err
			})
		}
	}
	return nil
}

func kibibytes(r *passes.Run, option string) int64 {
	return min(r.Int(option), math.MaxInt64>>10) << 10
}

func runInterchange(r *passes.Run, a *dependence.Analysis) error {
	given := r.Ints("order")
	if !shapes.AreDistinctDims(given, len(given)) {
		return r.Op.Loc.Errorf("order must list each depth from 0 on once, but is %v", given)
	}
	for _, nest := range PerfectNests(r.Op) {
		order := OrderForLocality(nest)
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

func runUnrolling(r *passes.Run) error {
	factor := r.Int("unroll-factor")
	if factor < 1 && factor != -1 {
		return r.Op.Loc.Errorf("unroll-factor must be positive or -1, but is %d", factor)
	}
	if factor == -1 && r.IsSet("unroll-full-threshold") {
		for _, loop := range LoopsIn(r.Op) {
			if trips, known := ConstantTrips(loop); known && trips <= r.Int("unroll-full-threshold") {
				r.Attempt("unroll", loop.Op, func() error { return UnrollFully(r.Rewriter, loop) })
			}
		}
		return nil
	}
	for range r.Int("unroll-num-reps") {
		changes := r.Changes
		for _, loop := range slices.DeleteFunc(LoopsIn(r.Op), func(loop affine.ForOp) bool { return !IsInnermost(loop) }) {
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
	switch isShort := known && trips < factor; {
	case factor == -1, isShort && r.Bool("unroll-up-to-factor"), r.Bool("cleanup-unroll") &&
		(isShort || !TripsDivide(loop, factor)):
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
		if loop, ok := ir.As[affine.ParallelOp](op); ok {
			r.Attempt("normalize", op, func() error { return NormalizeParallel(r.Rewriter, loop) })
		} else if loop, ok := ir.As[affine.ForOp](op); ok {
			if !r.Bool("promote-single-iter") || !r.Try("promote", op, func() bool { return Promote(r.Rewriter, loop) }) {
				r.Attempt("normalize", op, func() error { return Normalize(r.Rewriter, loop) })
			}
		}
	})
}

func runCoalescing(r *passes.Run) error {
	for _, nest := range PerfectNests(r.Op) {
		// From the inside out, each band is as long as its bounds allow.
		for end := len(nest); end > 1; {
			start := end - 1
			for start > 0 && !slices.ContainsFunc(nest[start:end], func(loop affine.ForOp) bool {
				return BoundsUse(loop, nest[start-1].Op)
			}) {
				start--
			}
			if band := nest[start:end]; len(band) > 1 {
				r.Attempt("coalesce", band[0].Op, func() error { return Coalesce(r.Rewriter, band) })
			}
			end = start
		}
	}
	for _, op := range ir.Collect(r.Op, scf.For) {
		if op.Block() == nil {
			continue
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

func runHoisting(r *passes.Run, a *dependence.Analysis) error {
	for _, loop := range LoopsIn(r.Op) {
		HoistInvariants(r.Rewriter, a, loop, func(op *ir.Op, why error) { r.Remark(op, "this stays in its loop: %v", why) })
	}
	return nil
}

func runParallelization(r *passes.Run, a *dependence.Analysis) error {
	for _, op := range ir.Collect(r.Op, affine.For) {
		r.Attempt("parallelize", op, func() error {
			nested := int64(0)
			for parent := op.Parent(); !parent.Has(ir.AffineScope) && parent != r.Op; parent = parent.Parent() {
				if parent.Def == affine.Parallel {
					nested++
				}
			}
			if nested >= r.Int("max-nested") {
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

func runVectorization(r *passes.Run, a *dependence.Analysis) error {
	shape := r.Ints("virtual-vector-size")
	search := vectorSearch{a, r.Ints("test-fastest-varying"), r.Bool("vectorize-reductions")}
	switch {
	case len(shape) == 0 || slices.Min(shape) <= 0:
		return r.Op.Loc.Errorf("affine-super-vectorize needs positive sizes, as in virtual-vector-size=8")
	case len(search.fastest) == 0:
		search.fastest = slices.Repeat([]int64{-1}, len(shape))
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
	return (transfer.MayOverrun() || transfer.Mask() != nil) && slices.ContainsFunc(LoopsAround(op, nil), isUnsplit)
}

// tailMark is on the loops that splitting has left partial vectors in, so that it takes each loop just once.
const tailMark = "vector_tail"

func isUnsplit(loop affine.ForOp) bool { return loop.Step() > 1 && !loop.HasAttr(tailMark) }

func runTailSplitting(r *passes.Run) error {
	for _, op := range ir.Collect(r.Op, affine.For) {
		if loop := (affine.ForOp{Op: op}); isUnsplit(loop) {
			r.Try("split-vector-tail", op, func() bool {
				tail, changed := SplitTail(r.Rewriter, loop)
				if tail.Op != nil {
					for _, partial := range ir.Collect(tail.Op, affine.For) {
						r.SetAttr(partial, tailMark, ir.Unit)
					}
				}
				return changed
			})
		}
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
