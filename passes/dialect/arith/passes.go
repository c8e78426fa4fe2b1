// Package arith holds the passes on scalar arithmetic: those that spell ops of
// arith and math out in simpler ones, and those that use the ranges of integers.
package arith

import (
	"slices"

	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// Passes are the passes on the arith and math dialects.
var Passes = []*passes.Pass{
	{
		Name:    "arith-expand",
		Summary: "Spells out rounding divisions, minima, maxima and scaling casts in simpler ops.",
		Options: []passes.Option{
			{Name: "include-bf16", Kind: passes.Bool, Doc: "Also convert between f32 and bf16 with integer ops."},
			{Name: "include-f8e8m0", Kind: passes.Bool, Doc: "Also widen f8E8M0FNU with integer ops."},
		},
		Patterns: rewrite.NewSet(lower.DivisionExpansions, Expansions, bf16Expansions, scaleExpansions),
		Inexact:  true, // the minimum and maximum of two zeros may lose their sign
		Run: func(r *passes.Run) error {
			patterns := slices.Concat(lower.DivisionExpansions, Expansions)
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
	{
		Name:     "math-uplift-to-fma",
		Summary:  "Fuses a multiplication and an addition into math.fma, where both have the contract flag.",
		Patterns: rewrite.NewSet(Fusions),
	},
	{
		Name:     "test-math-algebraic-simplification",
		Summary:  "Turns powers with small constant exponents into products, quotients and roots.",
		Patterns: rewrite.NewSet(PowerSimplifications),
		Inexact:  true,
	},
	{
		Name:     "test-math-polynomial-approximation",
		Summary:  "Replaces the elementary functions on f32 and narrower floats by polynomials, which vectorize.",
		Patterns: rewrite.LazySet(Approximations),
		Inexact:  true,
	},
}
