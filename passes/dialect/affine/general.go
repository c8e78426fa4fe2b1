package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/passes/general"
)

// generalSupport lends the general passes affine arithmetic, which serves the loops and indices of any dialect.
func generalSupport() general.Support {
	return general.Support{MarkAnchors: affine.MarkAnchors, AlwaysRuns: dependence.AlwaysRuns, Difference: constantDifference}
}

// constantDifference returns Σ plus - Σ minus, if that is a constant.
func constantDifference(plus, minus []ir.Mixed) (int64, bool) {
	sum := expr.Const(0)
	for i := range plus {
		sum = sum.Add(expr.Symbol(i))
	}
	for i := range minus {
		sum = sum.Sub(expr.Symbol(len(plus) + i))
	}
	terms := slices.Concat(plus, minus)
	return affine.Bind(expr.NewMap(0, len(terms), sum), terms...).Composed().Canonical().Simplified().Const()
}
