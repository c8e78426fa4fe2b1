package dependence

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/flow"
	"github.com/irscope/irscope/ir/dialect/affine"
)

// EntryOf returns which ops of a loop's body are sure to run whenever the loop is reached.
func EntryOf(loop *ir.Op) flow.Entry {
	return flow.EntryOf(loop, func() bool { return AlwaysRuns(loop) })
}

// AlwaysRuns reports whether a loop is certain to make at least one trip.
func AlwaysRuns(loop *ir.Op) bool {
	inductions, x := InductionsOf(loop), At(loop)
	for _, induction := range inductions {
		counter, known := CounterOf(induction)
		if !known {
			return false
		}
		for _, lower := range x.Results(choicesOf(counter.Lower, affine.Max)) {
			for _, upper := range x.Results(choicesOf(counter.Upper, affine.Min)) {
				if !x.ProvesLessEq(lower.Plus(1), upper) {
					return false
				}
			}
		}
	}
	return len(inductions) > 0
}

// choicesOf returns what a bound is the least or greatest of, if it is the result of such an op, and else the bound.
func choicesOf(bound affine.ValueMap, extremum *ir.OpDef) affine.ValueMap {
	if v := bound.SoleValue(); v != nil && v.IsResultOf(extremum) {
		return affine.ApplyOp{Op: v.Op()}.ValueMap()
	}
	return bound
}
