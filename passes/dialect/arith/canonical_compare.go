package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// An integer that is made a float only to be compared with a constant can be compared as it is:
//
//	arith.cmpf olt, (arith.sitofp %x), 2.5    =>    arith.cmpi sle, %x, 2
//
// Converting keeps the order of integers. So take the integer next to the constant: all below it compare as less than
// the constant, and all above it as greater. Three cases remain, and some predicate on integers agrees on all three.
// That fails only where neighbouring integers round to one float.

func compareBeforeConverting(rw *rewrite.Rewriter, op *ir.Op) bool {
	comparison := arith.CmpFOp{Op: op}
	conversion := arith.CastOp{Op: comparison.Lhs().Op()}
	constant, isConstant := ir.ConstantOf(comparison.Rhs()).(*ir.FloatAttr)
	convertsInteger := conversion.Is(arith.SIToFP) || conversion.Is(arith.UIToFP)
	if !convertsInteger || !isConstant || constant.Value.IsNaN() {
		return rw.Decline("this does not compare an integer made a float with a constant number")
	}
	x, bound, signed := conversion.In(), constant.Value, conversion.Is(arith.SIToFP)
	asFloat := func(n num.Int) num.Float {
		float, _ := num.FloatFromInt(bound.Format(), n, signed)
		return float
	}
	if !asFloat(num.MaxInt(elemWidth(x), signed)).IsFinite() {
		return rw.Decline("a large integer overflows this float type")
	}
	below, near, above := integersAround(bound, elemWidth(x), signed)
	roundsAsNear := func(n num.Int) bool { return n != near && asFloat(n).Equal(asFloat(near)) }
	if roundsAsNear(below) || roundsAsNear(above) {
		return rw.Decline("several integers round to the same float near the constant")
	}
	b, predicate := &rw.Builder, comparison.Predicate()
	holds := func(n num.Int) bool { return predicate.Holds(asFloat(n), bound) }
	if holds(below) == holds(near) && holds(near) == holds(above) {
		return rw.Replace(op, arith.Bool(b, holds(near)))
	}
	onIntegers := predicateFor(orderHolds(predicate, -1), holds(near), orderHolds(predicate, 1), signed)
	return rw.Replace(op, arith.Compare(b, onIntegers, x, arith.NewConstant(b, ir.NewIntValue(x.Type(), near))))
}

// integersAround returns an integer of some width next to a float, and its neighbours. At an end of the range, it is its own neighbour.
func integersAround(bound num.Float, width int, signed bool) (below, near, above num.Int) {
	lowest, highest, one := num.MinInt(width, signed), num.MaxInt(width, signed), num.NewInt(width, 1)
	near, inRange := bound.ToInt(width, signed)
	if !inRange {
		near = highest
		if bound.IsNegative() {
			near = lowest
		}
	}
	below, above = near, near
	if near != lowest {
		below = near.Sub(one)
	}
	if near != highest {
		above = near.Add(one)
	}
	return below, near, above
}

// predicateFor returns the comparison of integers that gives the three answers, which must not all be the same.
func predicateFor(ifLess, ifEqual, ifGreater, signed bool) scalar.IntPredicate {
	for p := scalar.EQ; ; p++ {
		readsSignsRight := p == scalar.EQ || p == scalar.NE || p.Signed() == signed
		agrees := p.HoldsFor(-1) == ifLess && p.HoldsFor(0) == ifEqual && p.HoldsFor(1) == ifGreater
		if readsSignsRight && agrees {
			return p
		}
	}
}

// orderHolds reports whether a predicate is true of numbers in the given order.
func orderHolds(predicate scalar.FloatPredicate, order float64) bool {
	return predicate.Holds(num.NewFloat(num.F64, order), num.NewFloat(num.F64, 0))
}
