package linalg

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	vectorpasses "github.com/irscope/irscope/passes/dialect/vector"
	"github.com/irscope/irscope/passes/tiling"
)

// The passes in this file each do one step of a schedule, so that a pipeline can do without one.

var (
	anchor = passes.Option{Name: "anchor-op", Kind: passes.String,
		Doc: "Take only the ops of this name, such as linalg.matmul."}
	tileSizes = passes.Option{Name: "tile-sizes", Kind: passes.IntList,
		Doc: "The size of a tile in each loop; 0 leaves a loop whole."}
	tileOrder = passes.Option{Name: "tile-interchange", Kind: passes.IntList,
		Doc: "The order in which the loops over tiles nest."}
	loopType = passes.Option{
		Name: "loop-type", Kind: passes.String, Default: "for", Choices: []string{"for", "forall"},
		Doc: "The loops over tiles: a nest, or one parallel grid.",
	}
)

// stepPass makes a pass that takes one step on each structured op, from the last to the first.
func stepPass(name, summary, action string, step nestStep, options ...passes.Option) *passes.Pass {
	return &passes.Pass{
		Name: name, Summary: summary, On: passes.Function, Options: append(options, anchor), AssumesDistinctArgs: true,
		Run: func(r *passes.Run) error {
			only := r.Text(anchor.Name)
			for _, op := range slices.Backward(slices.Collect(r.Op.Walk())) {
				s, isStructured := linalg.AsStructured(op)
				isErased := op.Block() == nil // by fusion into a later op
				isWanted := only == "" || only == op.Name()
				if isStructured && !isErased && isWanted {
					r.Attempt(action, op, func() error { return step.orNothing(r, s) })
				}
			}
			return nil
		},
	}
}

// A nestStep transforms one structured op, or says why it can't.
type nestStep func(r *passes.Run, s linalg.Structured) error

// orNothing takes the step, and undoes it if it fails.
func (step nestStep) orNothing(r *passes.Run, s linalg.Structured) (err error) {
	r.Atomically(func() bool {
		err = step(r, s)
		return err == nil
	})
	return err
}

// forLoops returns as many of an option's numbers as an op has loops.
func forLoops(r *passes.Run, option string, s linalg.Structured) []int64 {
	numbers := r.Ints(option)
	return numbers[:min(len(numbers), s.NumLoops())]
}

func tilingOf(r *passes.Run, s linalg.Structured) tiling.Options {
	isBeyondLoops := func(loop int64) bool { return loop >= int64(s.NumLoops()) }
	return tiling.Options{
		Sizes:    shapes.Statics(forLoops(r, tileSizes.Name, s)),
		Order:    slices.DeleteFunc(r.Ints(tileOrder.Name), isBeyondLoops),
		Parallel: r.Text(loopType.Name) == "forall",
	}
}

var stepPasses = []*passes.Pass{
	stepPass("linalg-tile", "Computes each structured op tile by tile, in loops around a smaller op.", "tile",
		func(r *passes.Run, s linalg.Structured) error {
			_, err := tiling.Tile(r, s.Op, tilingOf(r, s))
			return err
		}, tileSizes, tileOrder, loopType),
	stepPass("linalg-tile-and-fuse",
		"Tiles each structured op on tensors, and computes the tiles of its operands within the same loops.", "tile-and-fuse",
		func(r *passes.Run, s linalg.Structured) error {
			_, err := tiling.TileAndFuse(r, s.Op, tilingOf(r, s))
			return err
		}, tileSizes, tileOrder, loopType),
	stepPass("linalg-interchange", "Rewrites each structured op as a linalg.generic whose loops are in another order.",
		"interchange",
		func(r *passes.Run, s linalg.Structured) error {
			return Interchange(r.Rewriter, Generalize(r.Rewriter, s), r.Ints("iterator-interchange"))
		},
		passes.Option{Name: "iterator-interchange", Kind: passes.IntList, Doc: "The old position of each loop, outermost first."}),
	stepPass("linalg-pad",
		"Pads each tile of a structured op on tensors to the static size of the largest, where zeros change nothing.", "pad",
		func(r *passes.Run, s linalg.Structured) error {
			how, err := zeroPadding(s)
			if err == nil {
				_, err = Pad(r.Rewriter, s, how)
			}
			return err
		}),
	stepPass("linalg-promote", "Copies the subviews that each structured op works on into contiguous buffers.", "promote",
		func(r *passes.Run, s linalg.Structured) error {
			return Promote(r.Rewriter, s, Promotion{Operands: r.Ints("operands"), OnStack: r.Bool("use-alloca")})
		},
		passes.Option{Name: "operands", Kind: passes.IntList, Doc: "The operands to copy; all by default."},
		passes.Option{Name: "use-alloca", Kind: passes.Bool, Doc: "Put the copies on the stack."}),
	stepPass("linalg-decompose-windows",
		"Rewrites each convolution or pooling of a single row as one of fewer dimensions.", "decompose",
		func(r *passes.Run, s linalg.Structured) error {
			_, err := DropWindow(r.Rewriter, s)
			return err
		}),
	vectorizePass(),
	{
		Name:    "linalg-hoist-transfers",
		Summary: "Keeps in registers the vectors that a loop reads and writes back on every trip.",
		On:      passes.Function, AssumesDistinctArgs: true,
		Run: func(r *passes.Run) error {
			vectorpasses.HoistTransfers(r, r.Op, true)
			return r.RunPasses("loop-invariant-subset-hoisting")
		},
	},
}

// zeroPadding pads all loops with zeros. In a reduction that is right only for sums of products.
func zeroPadding(s linalg.Structured) (how Padding, err error) {
	for _, arg := range s.Body().Args() {
		if !ir.IsScalar(arg.Type()) {
			return how, errors.New("its elements are not numbers")
		}
		how.Values = append(how.Values, zeroFor(s, arg))
	}
	if err := checkPure(s); err != nil {
		return how, err
	}
	if !s.IsParallel() && !keepsZero(s) {
		return how, errZerosCount
	}
	how.Loops = shapes.Iota(0, int64(s.NumLoops()))
	return how, nil
}

// mostTrips returns the least bound that any operand gives each loop, or else the greatest integer.
func mostTrips(s linalg.Structured) []int64 {
	trips := slices.Repeat([]int64{math.MaxInt64}, s.NumLoops())
	for i, m := range s.Maps() {
		for dim, loop := range m.DimPositions() {
			if most, known := boundOf(s.Operand(i), dim); known && loop >= 0 {
				trips[loop] = min(trips[loop], most)
			}
		}
	}
	return trips
}

func vectorizePass() *passes.Pass {
	pass := stepPass("linalg-vectorize",
		"Rewrites each structured op on vectors, masked if its tiles vary in size, and finds contractions.", "vectorize",
		func(r *passes.Run, s linalg.Structured) error {
			var how Vectorization
			for loop, most := range mostTrips(s) {
				if most > r.Int("max-size") {
					return fmt.Errorf("loop d%d may have more than %d trips; tile the op first", loop, r.Int("max-size"))
				}
				how.Sizes = append(how.Sizes, vector.Dim{Size: most})
			}
			return Vectorize(r.Rewriter, s.Op, how)
		}, passes.Option{
			Name: "max-size", Kind: passes.Int, Default: "64", Doc: "The longest that a vector may be in one dimension.",
		})
	vectorize := pass.Run
	pass.Patterns = rewrite.LazySet(func() []*rewrite.Pattern {
		return slices.Concat(vectorpasses.LowerMaskedAccesses, Sweep{}.cleanups())
	})
	pass.Run = func(r *passes.Run) error {
		return errors.Join(vectorize(r), r.Greedy(pass.Patterns, rewrite.GreedyOptions{}))
	}
	return pass
}
