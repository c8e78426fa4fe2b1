package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

var arithCastPatterns = []*rewrite.Pattern{
	{
		Name: "compute-before-extending", RootIf: rewrite.OneOf(arith.AndI, arith.OrI, arith.XOrI, arith.CmpI),
		Apply: computeBeforeExtending,
		Doc:   "Do a bitwise op or a test for equality on the narrow integers that both operands extend.",
	},
	{
		Name:   "merge-casts",
		RootIf: rewrite.OneOf(arith.IndexCast, arith.IndexCastUI, arith.Bitcast, arith.ExtSI, arith.TruncI, arith.TruncF),
		Apply:  mergeCasts,
		Doc:    "Make one cast, or none, of two in a row.",
	},
	{
		Name: "truncate-sign-fill", Root: arith.TruncI, Apply: truncateSignFill,
		Doc: "Shift in zeros, not the sign, when the bits shifted in are then dropped.",
	},
	{
		Name: "compare-before-converting", Root: arith.CmpF, Apply: compareBeforeConverting,
		Doc: "Compare an integer itself, rather than its conversion to a float, with a constant.",
	},
}

func elemWidth(v *ir.Value) int { return ir.Width(ir.ElemOf(v.Type())) }

func computeBeforeExtending(rw *rewrite.Rewriter, op *ir.Op) bool {
	if comparison, ok := ir.As[arith.CmpIOp](op); ok && comparison.Predicate() > scalar.NE {
		return rw.Decline("the comparison is not for equality")
	}
	for _, extension := range [...]*ir.OpDef{arith.ExtUI, arith.ExtSI} {
		if narrow, ok := sources(op, extension); ok && op.Is(arith.CmpI) {
			return rw.ReplaceWith(op, rw.Remake(op, narrow, []ir.Type{op.Type()}))
		} else if ok {
			return rw.Replace(op, rw.MakeAs(extension, op.Type(), rw.Make(op.Def, narrow...)))
		}
	}
	return rw.Decline("the operands are not extended in the same way from one type")
}

func mergeCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	first, ok := ir.DefinedBy[arith.CastOp](op.Operand(0))
	if !ok {
		return rw.DeclineAt(op.Operand(0), "the operand is not a cast")
	}
	origin := first.Operand(0)
	var merged *ir.OpDef
	switch {
	case first.Def == op.Def && (op.Is(arith.IndexCast) || op.Is(arith.IndexCastUI)) && origin.Type() == op.Type():
		if elemWidth(op.Operand(0)) < elemWidth(origin) {
			return rw.DeclineAt(op.Operand(0), "the first cast drops bits, which the second can't restore")
		}
		return rw.Replace(op, origin)
	case op.Is(arith.Bitcast) && first.Is(arith.Bitcast):
		if origin.Type() == op.Type() {
			return rw.Replace(op, origin)
		}
		merged = op.Def
	case op.Is(arith.IndexCast) && first.Is(arith.ExtSI), op.Is(arith.IndexCastUI) && first.Is(arith.ExtUI):
		merged = op.Def
	case op.Is(arith.ExtSI) && first.Is(arith.ExtUI),
		op.Is(arith.TruncI) && (first.Is(arith.ExtSI) || first.Is(arith.ExtUI)) && elemWidth(origin) < elemWidth(op.Result(0)):
		merged = first.Def
	case op.Is(arith.TruncF) && !op.HasAttr("roundingmode") && convertsExactly(first.Op):
		merged = first.Def
	default:
		return rw.DeclineAt(op.Operand(0), "no single cast does what %s and then %s do", first.Name(), op.Name())
	}
	return rw.Replace(op, rw.MakeAs(merged, op.Type(), origin))
}

// convertsExactly reports whether an op makes a float of an integer, and never rounds.
func convertsExactly(op *ir.Op) bool {
	if !op.Is(arith.SIToFP) && !op.Is(arith.UIToFP) {
		return false
	}
	signed := op.Is(arith.SIToFP)
	_, exact := num.FloatFromInt(scalar.FormatOf(op.Result(0)), num.MaxInt(elemWidth(op.Operand(0)), signed), signed)
	return exact
}

func truncateSignFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	x, amount := arith.Operands(op.Operand(0), arith.ShRSI)
	dropsFill := func(n num.Int) bool { return n.Int64() == int64(elemWidth(x)-elemWidth(op.Result(0))) }
	if x == nil || !scalar.IsInt(ir.ConstantOf(amount), dropsFill) {
		return rw.DeclineAt(op.Operand(0), "the operand is not an arith.shrsi by the number of bits that are dropped")
	}
	shifted := rw.Create(arith.ShRUI, ir.State{Operands: []*ir.Value{x, amount}, Attrs: op.Operand(0).Op().Attrs()})
	return rw.Replace(op, rw.MakeAs(arith.TruncI, op.Type(), shifted.Result(0)))
}

func compareBeforeConverting(rw *rewrite.Rewriter, op *ir.Op) bool {
	conversion := op.Operand(0).Op()
	constant, ok := ir.ConstantOf(op.Operand(1)).(*ir.FloatAttr)
	if !ok || constant.Value.IsNaN() || !conversion.Is(arith.SIToFP) && !conversion.Is(arith.UIToFP) {
		return rw.Decline("this does not compare an integer made a float with a constant number")
	}
	x, bound, signed := conversion.Operand(0), constant.Value, conversion.Is(arith.SIToFP)
	width, predicate := elemWidth(x), arith.CmpFOp{Op: op}.Predicate()
	asFloat := func(n num.Int) num.Float {
		float, _ := num.FloatFromInt(bound.Format(), n, signed)
		return float
	}
	holds := func(n num.Int) bool { return predicate.Holds(asFloat(n), bound) }
	lowest, highest, one := num.MinInt(width, signed), num.MaxInt(width, signed), num.NewInt(width, 1)
	if !asFloat(highest).IsFinite() {
		return rw.Decline("a large integer overflows this float type")
	}
	// near splits the integers into those that convert to less than the bound and to more.
	near, inRange := bound.ToInt(width, signed)
	if !inRange {
		near = highest
		if bound.IsNegative() {
			near = lowest
		}
	}
	below, above := near, near
	if near != lowest {
		below = near.Sub(one)
	}
	if near != highest {
		above = near.Add(one)
	}
	if below != near && asFloat(below).Equal(asFloat(near)) || above != near && asFloat(above).Equal(asFloat(near)) {
		return rw.Decline("several integers round to the same float near the constant")
	}
	if holds(below) == holds(near) && holds(near) == holds(above) {
		return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.NewBool(holds(near))))
	}
	integral := scalar.EQ
	for integral > scalar.NE && integral.Signed() != signed || integral.HoldsFor(0) != holds(near) ||
		integral.HoldsFor(-1) != orderHolds(predicate, -1) || integral.HoldsFor(1) != orderHolds(predicate, 1) {
		integral++
	}
	return rw.Replace(op, arith.Compare(&rw.Builder, integral, x, arith.NewConstant(&rw.Builder, ir.NewIntValue(x.Type(), near))))
}

// orderHolds reports whether a predicate is true of numbers in the given order.
func orderHolds(predicate scalar.FloatPredicate, order float64) bool {
	return predicate.Holds(num.NewFloat(num.F64, order), num.NewFloat(num.F64, 0))
}
