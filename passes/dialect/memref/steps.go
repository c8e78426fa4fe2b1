package memref

import (
	"slices"

	"github.com/irscope/irscope/ir/rewrite"
	schedule "github.com/irscope/irscope/passes/transform"
)

// patternGroups are the patterns that a schedule can name.
func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{Name: "memref.expand_ops", Summary: "Rewrites reshapes as views with explicit strides.", Patterns: Expansions},
		{
			Name:     "memref.expand_strided_metadata",
			Summary:  "Spells out the offsets, sizes and strides of views.",
			Patterns: slices.Concat(ViewExpansions, MetadataFolds),
		},
		{Name: "memref.fold_memref_alias_ops", Summary: "Accesses buffers directly, not through views.", Patterns: AliasFolds},
		{
			Name:     "memref.resolve_ranked_shaped_type_result_dims",
			Summary:  "Computes the sizes of results from the operands of their ops.",
			Patterns: []*rewrite.Pattern{ResolveSize},
		},
	}
}
