// Package scf transforms structured loops: it peels, specializes, tiles, fuses
// and coalesces them, converts between their kinds, and lowers them to branches.
//
// Each transformation is a function that returns why it does not apply, if it
// doesn't, and has then changed nothing.
package scf

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// Passes are the passes of this package.
var Passes = []*passes.Pass{
	{
		Name:    "convert-scf-to-cf",
		Summary: "Lowers loops and conditionals to branches between blocks.",
		Options: []passes.Option{{Name: "allow-pattern-rollback", Default: "true",
			Doc: "Has no effect: nothing here is rolled back."}},
		Patterns: LowerPatterns,
		Lowering: &passes.Lowering{
			Level: passes.ControlLevel, Goal: passes.LLVM, Removes: []string{"scf"}, Produces: []string{"cf", "arith"},
		},
		Run: func(r *passes.Run) error {
			return r.Locally(func(r *passes.Run, skipIsolated bool) error { return lowerAll(r, r.Op, skipIsolated) })
		},
	},
	onEach("scf-forall-to-for", "Turns each scf.forall into a nest of loops.", forallToFor),
	onEach("scf-forall-to-parallel", "Turns each scf.forall into an scf.parallel.", forallToParallel),
	onEach("scf-parallel-for-to-nested-fors", "Turns each scf.parallel into a nest of loops.", parallelToFor),
	{Name: "scf-for-to-while", Summary: "Turns each scf.for into an scf.while.",
		Patterns: rewrite.NewSet([]*rewrite.Pattern{forToWhile})},
	{
		Name:     "scf-for-loop-canonicalization",
		Summary:  "Simplifies mins, maxes and sizes by what is known of the loops around them.",
		Patterns: rewrite.NewSet(LoopBodyPatterns),
	},
	{
		Name:    "scf-for-loop-peeling",
		Summary: "Moves the last, partial trip of each loop into a loop of its own.",
		Options: []passes.Option{
			{Name: "peel-front", Doc: "Move the first trip instead."},
			{Name: "skip-partial", Default: "true", Doc: "Leave alone the loops within a partial trip."},
		},
		Run: func(r *passes.Run) error { return r.InFunctions(runPeeling) },
	},
	{
		Name:    "scf-for-loop-range-folding",
		Summary: "Moves additions to, and multiplications of, an induction variable into its loop's bounds.",
		Run: passes.Local(func(r *passes.Run) {
			for _, op := range ir.Collect(r.Op, scf.For) {
				r.Try("fold-range", op, func() bool { return FoldRange(r.Rewriter, scf.ForOp{Op: op}) })
			}
		}),
	},
	specialization("scf-for-loop-specialization", scf.For),
	specialization("scf-parallel-loop-specialization", scf.Parallel),
	{
		Name:    "scf-parallel-loop-tiling",
		Summary: "Tiles each innermost parallel loop.",
		Options: []passes.Option{
			{Name: "parallel-loop-tile-sizes", Kind: passes.IntList, Doc: "The trips in a tile, by dimension."},
			{Name: "no-min-max-bounds", Doc: "Keep all tiles whole, and test each point instead."},
		},
		Run: runParallelTiling,
	},
	{
		Name:    "scf-parallel-loop-fusion",
		Summary: "Fuses neighbouring parallel loops over the same points.",
		Run: passes.Local(func(r *passes.Run) {
			var analysis dependence.Analysis
			ir.WalkPost(r.Op, func(op *ir.Op) {
				for _, region := range op.Regions() {
					for block := range region.Blocks() {
						fuseAllParallel(r, &analysis, block)
					}
				}
			})
		}),
	},
	{
		Name:    "test-scf-parallel-loop-collapsing",
		Summary: "Merges groups of a parallel loop's dimensions.",
		Options: []passes.Option{
			{Name: "collapsed-indices-0", Kind: passes.IntList, Doc: "The dimensions that become the first."},
			{Name: "collapsed-indices-1", Kind: passes.IntList, Doc: "The dimensions that become the second."},
			{Name: "collapsed-indices-2", Kind: passes.IntList, Doc: "The dimensions that become the third."},
		},
		Run: runCollapsing,
	},
}

// onEach returns the pass that applies a pattern once to each op.
func onEach(name, summary string, pattern *rewrite.Pattern) *passes.Pass {
	return passes.Walking(&passes.Pass{Name: name, Summary: summary, Patterns: rewrite.NewSet([]*rewrite.Pattern{pattern})})
}

func runPeeling(r *passes.Run) error {
	if r.Bool("peel-front") {
		peelAll(r, r.Op, PeelFirst, false)
	} else {
		peelAll(r, r.Op, PeelLast, r.Bool("skip-partial"))
	}
	return r.Greedy(nil, rewrite.GreedyOptions{})
}

func specialization(name string, def *ir.OpDef) *passes.Pass {
	return &passes.Pass{
		Name:    name,
		Summary: "Adds, for each " + def.Name + " that an affine.min bounds, a version for when the constant in that wins.",
		Run: passes.Local(func(r *passes.Run) {
			for _, loop := range slices.Backward(ir.Collect(r.Op, def)) {
				r.Attempt("specialize", loop, func() error {
					if err := checkGrowth(loop); err != nil {
						return err
					}
					return Specialize(r.Rewriter, loop)
				})
			}
		}),
	}
}

func runParallelTiling(r *passes.Run) error {
	sizes := r.Ints("parallel-loop-tile-sizes")
	if len(sizes) > 0 && slices.Min(sizes) <= 0 {
		return r.Op.Loc.Errorf("parallel-loop-tile-sizes must be positive, but is %v", sizes)
	}
	return eachParallel(r, "tile-parallel", func(r *passes.Run, loop scf.ParallelOp) (err error) {
		if !holdsParallel(loop.Op) {
			_, _, err = TileParallel(r.Rewriter, loop, sizes, r.Bool("no-min-max-bounds"))
		}
		return err
	})
}

// eachParallel attempts a step on each parallel loop, outer ones first.
func eachParallel(r *passes.Run, name string, step func(*passes.Run, scf.ParallelOp) error) error {
	return passes.Local(func(r *passes.Run) {
		for _, op := range ir.Collect(r.Op, scf.Parallel) {
			r.Attempt(name, op, func() error { return step(r, scf.ParallelOp{Op: op}) })
		}
	})(r)
}

func runCollapsing(r *passes.Run) error {
	var groups [][]int64
	for i := range 3 {
		if group := r.Ints(fmt.Sprint("collapsed-indices-", i)); len(group) > 0 {
			if len(groups) < i {
				return r.Op.Loc.Errorf("collapsed-indices-%d needs collapsed-indices-%d", i, i-1)
			}
			groups = append(groups, group)
		}
	}
	if dims := slices.Concat(groups...); len(dims) == 0 || !shapes.AreDistinctDims(dims, len(dims)) {
		return r.Op.Loc.Errorf("the collapsed-indices options must list each dimension from 0 on once, but are %v", groups)
	}
	return eachParallel(r, "collapse", func(r *passes.Run, loop scf.ParallelOp) error {
		_, err := Collapse(r.Rewriter, loop, groups)
		return err
	})
}
