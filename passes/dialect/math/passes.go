package math

import (
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

var allPasses = []*passes.Pass{
	toLLVMPass,
	toLibmPass,
	toFuncsPass,
	{
		Name:     "math-uplift-to-fma",
		Summary:  "Fuses a multiplication and an addition into math.fma, where both have the contract flag.",
		Patterns: rewrite.NewSet(fusions),
	},
	{
		Name:     "test-math-algebraic-simplification",
		Summary:  "Turns powers with small constant exponents into products, quotients and roots.",
		Patterns: rewrite.NewSet(powerSimplifications),
		Inexact:  true,
	},
	{
		Name:     "test-math-polynomial-approximation",
		Summary:  "Replaces the elementary functions on f32 and narrower floats by polynomials, which vectorize.",
		Patterns: rewrite.LazySet(approximations),
		Inexact:  true,
	},
}
