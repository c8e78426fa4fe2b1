package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
)

// rangeRules bounds the ops that only move elements. One range covers all the lanes of a vector.
func rangeRules() ir.Table[ranges.Rule] {
	likeSource := ranges.Rule{Result: func(_ *ir.Op, in []ranges.Range) ranges.Range { return in[0] }}
	return ir.Table[ranges.Rule]{
		vector.Broadcast: likeSource,
		vector.ShapeCast: likeSource,
		vector.Transpose: likeSource,
		vector.Extract:   likeSource,
		vector.Insert:    ranges.Binary(ranges.Range.Union),
		vector.Step:      {Result: rangeOfStep},
	}
}

func rangeOfStep(op *ir.Op, _ []ranges.Range) ranges.Range {
	t := vector.TypeOf(op.Result(0))
	if t.Scalable != nil {
		return scalar.FullRange(ir.IndexWidth)
	}
	return ranges.Indices(0, t.Count()-1)
}
