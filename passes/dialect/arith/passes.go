// Package arith holds what the arith dialect brings beyond its definitions.
package arith

import (
	"slices"

	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

var allPasses = []*passes.Pass{
	toLLVMPass,
	{
		Name:    "arith-expand",
		Summary: "Spells out rounding divisions, minima, maxima and scaling casts in simpler ops.",
		Options: []passes.Option{
			{Name: "include-bf16", Kind: passes.Bool, Doc: "Also convert between f32 and bf16 with integer ops."},
			{Name: "include-f8e8m0", Kind: passes.Bool, Doc: "Also widen f8E8M0FNU with integer ops."},
		},
		Patterns: rewrite.NewSet(divisionExpansions, Expansions, bf16Expansions, scaleExpansions),
		Inexact:  true, // the minimum and maximum of two zeros may lose their sign
		Run: func(r *passes.Run) error {
			patterns := slices.Concat(divisionExpansions, Expansions)
			if r.Bool("include-bf16") {
				patterns = append(patterns, bf16Expansions...)
			}
			if r.Bool("include-f8e8m0") {
				patterns = append(patterns, scaleExpansions...)
			}
			return expand(r, rewrite.NewSet(patterns))
		},
	},
	{
		Name:    "int-range-optimizations",
		Summary: "Works out the range of each integer, and replaces those that can have only one value.",
		Run:     optimizeByRanges,
	},
	{
		Name:    "arith-unsigned-when-equivalent",
		Summary: "Replaces signed ops by their unsigned twins, which are cheaper, where no value can be negative.",
		Run:     preferUnsigned,
	},
}
