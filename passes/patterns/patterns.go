// Package patterns holds the pass that applies a user's own patterns.
package patterns

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/pdll"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle holds the pass, and the helpers that belong to no dialect.
var Bundle = &passes.Bundle{Passes: []*passes.Pass{Apply}, Parts: []passes.Part{Part(builtinNatives)}}

// Part returns the part of a bundle that gives users' patterns more constraints and helpers.
func Part(natives func() []pdll.Native) passes.Part { return passes.Supply(natives) }

// Natives returns the constraints and helpers of all bundles.
func Natives(registry *passes.Registry) []pdll.Native {
	return slices.Concat(passes.Supplied[[]pdll.Native](registry)...)
}

// Apply applies the patterns of [passes.Manager.UserPatterns].
var Apply = &passes.Pass{
	Name:    "apply-patterns",
	Summary: "Applies your own PDLL or PDL patterns, from --patterns or the Patterns pane, until nothing changes.",
	Options: []passes.Option{
		{Name: "fold", Kind: passes.Bool, Doc: "Also fold ops, which may get there before a pattern does."},
		{Name: "top-down", Kind: passes.Bool, Default: "true", Doc: "Visit ops in program order, not from the end."},
	},
	Run: apply,
}

// Load returns the user's patterns.
func Load(m *passes.Manager) ([]*rewrite.Pattern, error) {
	if m.UserPatterns == "" {
		return nil, errors.New("apply-patterns has no patterns: give them with --patterns=FILE, or in the Patterns pane")
	}
	vocabulary, err := pdll.NewVocabulary(m.Registry.Dialects, Natives(m.Registry))
	if err != nil {
		return nil, err
	}
	module, err := vocabulary.Parse(m.UserPatterns, m.PatternsFile)
	if err != nil {
		return nil, err
	}
	return vocabulary.Patterns(module)
}

func apply(r *passes.Run) (err error) {
	patterns, err := Load(r.Manager)
	if err != nil {
		return err
	}
	defer func() {
		cause := recover()
		if fault, ok := cause.(pdll.Fault); ok {
			err = ir.Diagnostics(fault)[0]
		} else if cause != nil {
			panic(cause)
		}
	}()
	options := rewrite.GreedyOptions{
		TopDown: r.Bool("top-down"), NoFolding: !r.Bool("fold"), Regions: rewrite.TidyRegions,
		KeepConstants: !r.Bool("fold"),
	}
	return rewrite.Greedy(r.Rewriter, r.Op, rewrite.NewSet(patterns), options)
}
