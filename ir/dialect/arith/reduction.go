package arith

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// AtomicKind is the way in which an atomic update or a parallel loop combines two values.
var AtomicKind = &ir.Enum{
	Storage: ir.I64,
	Cases: []string{
		"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
		"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
	},
}

// combiners is indexed by the values of AtomicKind.
var combiners = []*ir.OpDef{
	AddF, AddI, AndI, nil, MaximumF, MaxNumF, MaxSI, MaxUI,
	MinimumF, MinNumF, MinSI, MinUI, MulF, MulI, OrI, XOrI,
}

// Combiner returns the op of an [AtomicKind], or nil for assign.
func Combiner(kind int64) *ir.OpDef { return combiners[kind] }

// KindOf returns the [AtomicKind] of a combining op.
func KindOf(def *ir.OpDef) (kind int64, ok bool) {
	i := slices.Index(combiners, def)
	return int64(i), i >= 0
}

// Neutral returns the scalar of type t with which a reduction by a combining op starts, or nil.
func Neutral(def *ir.OpDef, t ir.Type) ir.Attr {
	switch def {
	case AddF: // -0 + 0 is 0, so only -0 leaves every float as it is
		return ir.NewFloatValue(ir.NewFloat(t, 0).Value.Neg())
	case AddI, OrI, XOrI, MaxUI:
		return ir.Number(t, 0)
	case MulF, MulI:
		return ir.Number(t, 1)
	case AndI, MinUI:
		return ir.Number(t, -1)
	case MaxSI:
		return ir.NewIntValue(t, num.MinInt(ir.Width(t), true))
	case MinSI:
		return ir.NewIntValue(t, num.MaxInt(ir.Width(t), true))
	case MaximumF, MinimumF:
		return ir.NewFloatValue(t.(*ir.FloatType).Format.Inf(def == MaximumF))
	case MaxNumF, MinNumF:
		return ir.NewFloatValue(t.(*ir.FloatType).Format.NaN())
	}
	return nil
}
