package index

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/index"
	arithpasses "github.com/irscope/irscope/passes/dialect/arith"
)

// rangeRules bounds each op as arith does its twin, unless that rule reads an attribute.
func rangeRules() ir.Table[ranges.Rule] {
	like := arithpasses.RangeRules()
	return ir.Table[ranges.Rule]{
		index.Add: wrappingRule(ranges.Add),
		index.Sub: wrappingRule(ranges.Sub),
		index.Mul: wrappingRule(ranges.Mul),
		index.Cmp: {Result: rangeOfComparison},

		index.DivU: like[arith.DivUI], index.DivS: like[arith.DivSI],
		index.CeilDivU: like[arith.CeilDivUI], index.CeilDivS: like[arith.CeilDivSI], index.FloorDivS: like[arith.FloorDivSI],
		index.RemU: like[arith.RemUI], index.RemS: like[arith.RemSI],
		index.MaxU: like[arith.MaxUI], index.MaxS: like[arith.MaxSI],
		index.MinU: like[arith.MinUI], index.MinS: like[arith.MinSI],
		index.And: like[arith.AndI], index.Or: like[arith.OrI], index.XOr: like[arith.XOrI],
		index.Shl: like[arith.ShLI], index.ShrU: like[arith.ShRUI], index.ShrS: like[arith.ShRSI],
		index.CastU: like[arith.IndexCastUI], index.CastS: like[arith.IndexCast],
	}
}

func wrappingRule(apply func(x, y ranges.Range, flags int64) ranges.Range) ranges.Rule {
	return ranges.Binary(func(x, y ranges.Range) ranges.Range { return apply(x, y, 0) })
}

func rangeOfComparison(op *ir.Op, in []ranges.Range) ranges.Range {
	return ranges.Compare(in[0], in[1], index.CmpOp{Op: op}.Predicate())
}
