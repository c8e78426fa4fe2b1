// Package canonicalize holds the pass that brings ops to their simplest form, with the patterns that each dialect's
// bundle brings.
package canonicalize

import (
	"slices"

	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle holds the pass.
var Bundle = &passes.Bundle{Passes: []*passes.Pass{Pass}}

// Pass folds ops and applies the canonical patterns until nothing changes.
var Pass = &passes.Pass{
	Name:    "canonicalize",
	Summary: "Folds constants, erases dead ops and simplifies, until nothing changes.",
	Options: []passes.Option{
		{Name: "top-down", Kind: passes.Bool, Default: "true", Doc: "Visit ops in program order, not from the end."},
		{
			Name: "region-simplify", Kind: passes.String, Default: "normal", Choices: regionLevels,
			Doc: "How far to tidy control flow: normal erases dead blocks and arguments, aggressive also merges blocks.",
		},
		{Name: "max-iterations", Kind: passes.Int, Default: "10", Doc: "The most rounds over all ops; -1 is no limit."},
		{
			Name: "max-num-rewrites", Kind: passes.Int, Default: "-1",
			Doc: "The most patterns applied in a round; -1 is no limit.",
		},
		{Name: "test-convergence", Kind: passes.Bool, Doc: "Fail if a limit is reached."},
	},
	Gather: (*passes.Registry).CanonicalPatterns,
	Run:    run,
}

// regionLevels is indexed by [rewrite.RegionLevel].
var regionLevels = []string{"aggressive", "normal", "disabled"}

func run(r *passes.Run) error {
	const unlimited = 1000 // patterns that have not settled by then never will
	iterations := int(r.Int("max-iterations"))
	if iterations < 0 {
		iterations = unlimited
	}
	return r.Greedy(r.Manager.Registry.CanonicalPatterns(), rewrite.GreedyOptions{
		TopDown:       r.Bool("top-down"),
		Regions:       rewrite.RegionLevel(slices.Index(regionLevels, r.Text("region-simplify"))),
		MaxIterations: iterations,
		MaxRewrites:   int(r.Int("max-num-rewrites")),
		MustConverge:  r.Bool("test-convergence"),
	})
}
