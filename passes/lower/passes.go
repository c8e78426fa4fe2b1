package lower

import (
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Bundle holds the passes that belong to no one dialect's conversion.
var Bundle = &passes.Bundle{Passes: []*passes.Pass{
	{
		Name:    "convert-to-llvm",
		Summary: "Converts every dialect that has a conversion to the llvm dialect, all at once.",
		Options: []passes.Option{
			{Name: "filter-dialects", Kind: passes.StringList, Doc: "If given, the only dialects that are converted."},
			{Name: "dynamic", Kind: passes.Bool, Doc: "Accepted for mlir-opt's sake; it changes nothing."},
			{Name: "allow-pattern-rollback", Kind: passes.Bool, Default: "true", Doc: "Accepted for mlir-opt's sake; it changes nothing."},
		},
		Gather: allPatterns,
		Lowering: &passes.Lowering{
			Level: passes.MachineLevel, Goal: passes.LLVM,
			Gather:   convertibleDialects,
			Produces: []string{"llvm", builtin.Cast.Name},
		},
		Run: convertAll,
	},
	{
		Name:     "reconcile-unrealized-casts",
		Summary:  "Removes the unrealized casts that are unused or that cancel out.",
		Lowering: &passes.Lowering{Level: passes.MachineLevel, Removes: []string{builtin.Cast.Name}},
		Run:      func(r *passes.Run) error { return r.Locally(reconcile) },
	},
}}

// convertibleDialects returns the names of the dialects that have a conversion, in order.
func convertibleDialects(registry *passes.Registry) (names []string) {
	for _, c := range passes.Supplied[*Conversion](registry) {
		names = append(names, c.Dialect.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// patternsOf returns the patterns that convert some dialects.
func patternsOf(registry *passes.Registry, dialects []string) *rewrite.Set {
	return rewrite.LazySet(func() (patterns []*rewrite.Pattern) {
		for _, dialect := range dialects {
			for _, c := range passes.Supplied[*Conversion](registry) {
				if c.Dialect.Name == dialect {
					patterns = append(patterns, c.Patterns.All()...)
				}
			}
		}
		return patterns
	})
}

func allPatterns(registry *passes.Registry) *rewrite.Set {
	type all struct{ *rewrite.Set }
	return passes.Derived(registry, func(*passes.Registry) all {
		return all{patternsOf(registry, convertibleDialects(registry))}
	}).Set
}

func convertAll(r *passes.Run) error {
	registry, j := r.Manager.Registry, newJob(r)
	chosen := r.Strings("filter-dialects")
	if chosen == nil {
		patterns := allPatterns(registry)
		j.planDescriptorReuse(r, patterns)
		return j.convert(r, patterns)
	}
	for _, dialect := range chosen {
		if !slices.Contains(convertibleDialects(registry), dialect) {
			return fmt.Errorf("filter-dialects names '%s', which has no conversion to the llvm dialect", dialect)
		}
	}
	return j.convert(r, patternsOf(registry, chosen))
}

func reconcile(r *passes.Run, skipIsolated bool) error {
	if skipIsolated { // then only functions are left
		return nil
	}
	casts := ir.Collect(r.Op, builtin.Cast)
	if len(casts) == 0 {
		return nil
	}
	r.Try("reconcile-casts", r.Op, func() bool {
		before := r.Changes
		rewrite.ReconcileCasts(r.Rewriter, casts)
		return r.Changes != before
	})
	for _, cast := range casts {
		if cast.Block() != nil && r.WantsRemarks() {
			r.Remark(cast, "stays: %s", r.Manager.Registry.ExplainCast(cast, passes.LLVM))
		}
	}
	return nil
}
