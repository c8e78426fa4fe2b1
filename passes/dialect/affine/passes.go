// Package affine transforms affine loop nests: it tiles, fuses, interchanges,
// unrolls and vectorizes them, and lowers them to scf.
//
// Each transformation is a function that asks package dependence whether it is
// legal. If not, it changes nothing and returns the reason, which names the two
// accesses whose order matters. The passes choose loops and report those reasons as remarks.
//
// Each file opens with its algorithm. Start with edit.go, whose small edits the others combine; then interchange.go
// and tile.go show how legality is decided, and fusion.go and vectorize.go are the largest.
package affine

import (
	"strconv"

	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Passes are the passes of this package.
var Passes = []*passes.Pass{
	{
		Name:     "lower-affine",
		Summary:  "Lowers affine ops to integer arithmetic, scf loops and plain loads and stores.",
		Patterns: LowerPatterns,
		Lowering: &passes.Lowering{Level: passes.AffineLevel, Removes: []string{"affine"},
			Produces: []string{"arith", "scf", "memref.load", "memref.store"}},
		Run: func(r *passes.Run) error { return r.Locally(lowerAll) },
	},
	{
		Name:     "affine-expand-index-ops",
		Summary:  "Lowers affine.linearize_index and affine.delinearize_index to integer arithmetic.",
		Patterns: rewrite.NewSet(sparingDimensions(expandIndexPatterns)),
	},
	{
		Name:     "affine-expand-index-ops-as-affine",
		Summary:  "Lowers affine.linearize_index and affine.delinearize_index to affine.apply.",
		Patterns: rewrite.NewSet(expandIndexAsAffinePatterns),
	},
	onLoops(passes.Pass{
		Name:    "affine-loop-tile",
		Summary: "Splits each outermost perfect nest into loops over tiles and loops within a tile.",
		Options: []passes.Option{
			{Name: "tile-size", Kind: passes.Int, Doc: "The trips in a tile, for every loop."},
			{Name: "tile-sizes", Kind: passes.IntList,
				Doc: "The trips in a tile, by depth; 4 for the loops beyond the list."},
			{Name: "cache-size", Kind: passes.Int, Default: "512",
				Doc: "Without sizes, choose tiles whose data fit in this many KiB."},
			{Name: "separate", Doc: "Give whole tiles a copy of the loops without a min in their bounds."},
		},
	}, runTiling),
	onLoops(passes.Pass{
		Name:    "affine-loop-fusion",
		Summary: "Computes what one nest needs of another inside it, and shrinks the buffers between them.",
		Options: []passes.Option{
			{Name: "mode", Kind: passes.String, Default: "greedy", Choices: []string{"greedy", "producer", "sibling"},
				Doc: "Fuse a producer with its consumer, nests that read the same buffer, or both."},
			{Name: "maximal", Doc: "Fuse as deeply as is legal, whatever it costs."},
			{Name: "compute-tolerance", Kind: passes.Float, Default: "0.30",
				Doc: "The share of extra work that recomputing may add."},
			{Name: "fast-mem-space", Kind: passes.Int, Doc: "The memory space for small private buffers."},
			{Name: "local-buf-threshold", Kind: passes.Int,
				Doc: "The size, in KiB, up to which a private buffer is small."},
		},
	}, runFusion),
	onLoops(passes.Pass{
		Name:    "affine-loop-distribute",
		Summary: "Splits each loop into as many loops as its dependences allow, which makes nests perfect.",
	}, onEachLoop("distribute", func(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp) error {
		_, err := Distribute(rw, a, loop)
		return err
	})),
	onLoops(passes.Pass{
		Name:    "affine-data-copy-generate",
		Summary: "Copies the parts of buffers that loops use into small, fast ones, and back.",
		Options: []passes.Option{
			{Name: "generate-dma", Doc: "Copy with affine.dma_start, not with loops."},
			{Name: "fast-mem-capacity", Kind: passes.Int, Doc: "Copy within the loops whose data exceed this many KiB."},
			{Name: "skip-non-unit-stride-loops", Doc: "Instead, copy within the loops whose step is not 1."},
			{Name: "fast-mem-space", Kind: passes.Int, Default: "1", Doc: "The memory space of the copies."},
			{Name: "slow-mem-space", Kind: passes.Int, Doc: "The memory space of the buffers to copy."},
			{Name: "tag-mem-space", Kind: passes.Int, Doc: "The memory space of the tags of transfers."},
			{Name: "min-dma-transfer", Kind: passes.Int, Default: strconv.Itoa(defaultMinTransfer),
				Doc: "Must keep its default: transfers of any size are made."},
		},
	}, runCopyGeneration),
	onLoops(passes.Pass{
		Name:    "affine-pipeline-data-transfer",
		Summary: "Starts each trip's incoming transfers a trip early, into a second buffer.",
	}, onEachLoop("pipeline-transfers", PipelineTransfers)),
	{
		Name:    "affine-simplify-structures",
		Summary: "Simplifies the maps and sets of affine ops, and decides the conditions that always or never hold.",
		On:      passes.Function,
		Run:     runSimplification,
	},
	passes.Walking(&passes.Pass{
		Name:     "affine-raise-from-memref",
		Summary:  "Turns loads and stores whose indices are affine into affine ones.",
		On:       passes.Function,
		Patterns: RaisePatterns,
	}),
	onLoops(passes.Pass{
		Name:    "affine-loop-interchange",
		Summary: "Reorders the loops of each perfect nest.",
		Options: []passes.Option{{Name: "order", Kind: passes.IntList,
			Doc: "The present depths of the loops, from the outside in. " +
				"Without it, the loop that walks along rows goes innermost."}},
	}, runInterchange),
	{
		Name:    "affine-loop-unroll",
		Summary: "Repeats the body of each innermost loop, so that it makes fewer trips.",
		On:      passes.Function,
		Options: []passes.Option{
			{Name: "unroll-factor", Kind: passes.Int, Default: "4",
				Doc: "The copies of the body; -1 for one for each trip."},
			{Name: "unroll-up-to-factor", Doc: "Unroll fully a loop with fewer trips than the factor."},
			{Name: "unroll-full-threshold", Kind: passes.Int,
				Doc: "With a factor of -1, unroll every loop of at most this many trips."},
			{Name: "unroll-num-reps", Kind: passes.Int, Default: "1",
				Doc: "How often to unroll the loops that are then innermost."},
			{Name: "cleanup-unroll", Doc: "Unroll fully a loop whose trips the factor does not divide."},
		},
		Run: runUnrolling,
	},
	onLoops(passes.Pass{
		Name:    "affine-loop-unroll-jam",
		Summary: "Unrolls the loop that a function starts with, and fuses the copies of the loops in it.",
		Options: []passes.Option{
			{Name: "unroll-jam-factor", Kind: passes.Int, Default: "4", Doc: "The copies of the body."},
			{Name: "every-nest", Doc: "Take each outermost loop of the function, wherever it stands."},
		},
	}, runUnrollAndJam),
	{
		Name:    "affine-loop-normalize",
		Summary: "Makes each affine loop count from 0 by 1.",
		Options: []passes.Option{{Name: "promote-single-iter", Doc: "Replace a loop of one trip by its body."}},
		Run:     passes.Local(runNormalization),
	},
	{
		Name:    "affine-loop-coalescing",
		Summary: "Merges each perfect nest of affine or scf loops with independent bounds into one loop.",
		On:      passes.Function,
		Run:     runCoalescing,
	},
	onLoops(passes.Pass{
		Name:    "affine-loop-invariant-code-motion",
		Summary: "Moves out of affine loops the ops that do the same in every trip, loads and stores included.",
	}, runHoisting),
	onLoops(passes.Pass{
		Name:    "affine-scalrep",
		Summary: "Forwards stored and loaded values to later loads, and removes stores that nothing sees.",
	}, func(r *passes.Run, a *dependence.Analysis) error {
		ReplaceScalars(r.Rewriter, a, r.Op)
		return nil
	}),
	onLoops(passes.Pass{
		Name:    "affine-carry-accumulators",
		Summary: "Keeps in a carried value each element that every trip of a loop updates, in place of its loads and stores.",
	}, onEachLoop("carry-accumulators", func(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp) error {
		_, err := CarryAccumulators(rw, a, loop, nil)
		return err
	})),
	onLoops(passes.Pass{
		Name:    "affine-parallelize",
		Summary: "Turns each affine.for whose trips are independent into an affine.parallel.",
		Inexact: true,
		Options: []passes.Option{
			{Name: "max-nested", Kind: passes.Int, Default: "4294967295", Doc: "The most parallel loops to nest."},
			{Name: "parallel-reductions", Doc: "Also take loops that reduce, which may reorder float operations."},
		},
	}, runParallelization),
	onLoops(passes.Pass{
		Name:    "affine-super-vectorize",
		Summary: "Runs the trips of parallel loops as the lanes of vectors.",
		Inexact: true,
		Options: []passes.Option{
			{Name: "virtual-vector-size", Kind: passes.IntList, Doc: "The shape of the vectors."},
			{Name: "test-fastest-varying", Kind: passes.IntList,
				Doc: "For each dimension of the vectors, the dimension of the buffers to run along, counted from the last."},
			{Name: "vectorize-reductions", Doc: "Also take loops that reduce, which may reorder float operations."},
		},
	}, runVectorization),
	{
		Name: "affine-split-vector-tails",
		Summary: "Moves the partial vectors of each affine loop to a second loop, " +
			"so that the first needs no masks or bounds checks.",
		On: passes.Function,
		Lowering: &passes.Lowering{
			Level:   passes.AffineLevel,
			Removes: []string{"vector.transfer_read", "vector.transfer_write"}, When: mayBeWhole,
			Produces: []string{"affine", "memref.dim", "vector"},
		},
		Run: runTailSplitting,
	},
}

// onLoops completes a pass on functions that needs to know their dependences.
func onLoops(pass passes.Pass, run func(*passes.Run, *dependence.Analysis) error) *passes.Pass {
	pass.On, pass.AssumesDistinctArgs = passes.Function, true
	pass.Run = func(r *passes.Run) error { return run(r, &dependence.Analysis{Analysis: r.Aliases()}) }
	return &pass
}

// A loopStep transforms one loop, or returns why it can't.
type loopStep func(*rewrite.Rewriter, *dependence.Analysis, affine.ForOp) error

// onEachLoop returns the work of a pass that attempts a step on each loop, inner ones first.
func onEachLoop(name string, step loopStep) func(*passes.Run, *dependence.Analysis) error {
	return func(r *passes.Run, a *dependence.Analysis) error {
		for _, loop := range LoopsIn(r.Op) {
			r.Attempt(name, loop.Op, func() error { return step(r.Rewriter, a, loop) })
		}
		return nil
	}
}
