package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
)

// RangeRules returns how each op on integers bounds its result.
func RangeRules() ir.Table[ranges.Rule] {
	const signed, unsigned = true, false
	return ir.Table[ranges.Rule]{
		arith.AddI: flaggedRule(ranges.Add),
		arith.SubI: flaggedRule(ranges.Sub),
		arith.MulI: flaggedRule(ranges.Mul),

		arith.DivUI:      divisionRule(num.Int.UDiv, unsigned),
		arith.DivSI:      divisionRule(num.Int.SDiv, signed),
		arith.CeilDivUI:  divisionRule(num.Int.UCeilDiv, unsigned),
		arith.CeilDivSI:  divisionRule(num.Int.SCeilDiv, signed),
		arith.FloorDivSI: divisionRule(num.Int.SFloorDiv, signed),
		arith.RemUI:      signRule(ranges.Remainder, unsigned),
		arith.RemSI:      signRule(ranges.Remainder, signed),

		arith.MaxUI: signRule(ranges.Max, unsigned),
		arith.MaxSI: signRule(ranges.Max, signed),
		arith.MinUI: signRule(ranges.Min, unsigned),
		arith.MinSI: signRule(ranges.Min, signed),

		arith.AndI:  ranges.Binary(ranges.And),
		arith.OrI:   ranges.Binary(ranges.Or),
		arith.XOrI:  ranges.Binary(ranges.Xor),
		arith.ShLI:  ranges.Binary(ranges.ShiftLeft),
		arith.ShRUI: signRule(ranges.ShiftRight, unsigned),
		arith.ShRSI: signRule(ranges.ShiftRight, signed),

		arith.ExtUI:       castRule(unsigned),
		arith.ExtSI:       castRule(signed),
		arith.IndexCastUI: castRule(unsigned),
		arith.IndexCast:   castRule(signed),
		arith.TruncI:      castRule(signed),

		arith.CmpI:   {Result: rangeOfComparison},
		arith.Select: {Result: rangeOfSelect},
	}
}

func flaggedRule(apply func(x, y ranges.Range, flags int64) ranges.Range) ranges.Rule {
	return ranges.Rule{Result: func(op *ir.Op, in []ranges.Range) ranges.Range {
		return apply(in[0], in[1], arith.OverflowOf(op))
	}}
}

func divisionRule(divide func(x, y num.Int) (num.Int, bool), signed bool) ranges.Rule {
	return ranges.Binary(func(x, y ranges.Range) ranges.Range { return ranges.Quotient(x, y, signed, divide) })
}

func signRule(apply func(x, y ranges.Range, signed bool) ranges.Range, signed bool) ranges.Rule {
	return ranges.Binary(func(x, y ranges.Range) ranges.Range { return apply(x, y, signed) })
}

func castRule(signed bool) ranges.Rule {
	return ranges.Rule{Result: func(op *ir.Op, in []ranges.Range) ranges.Range {
		return ranges.Resize(in[0], ir.Width(ir.ElemOf(op.Type())), signed)
	}}
}

func rangeOfComparison(op *ir.Op, in []ranges.Range) ranges.Range {
	return ranges.Compare(in[0], in[1], arith.CmpIOp{Op: op}.Predicate())
}

func rangeOfSelect(_ *ir.Op, in []ranges.Range) ranges.Range {
	ifTrue, ifFalse := in[1], in[2]
	switch condition, known := in[0].Constant(); {
	case !known:
		return ifTrue.Union(ifFalse)
	case condition.IsZero():
		return ifFalse
	}
	return ifTrue
}
