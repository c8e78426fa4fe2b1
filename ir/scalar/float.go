package scalar

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// The semantics of float ops that round correctly.
var (
	FAdd     = FloatBinary(num.Float.Add)
	FSub     = FloatBinary(num.Float.Sub)
	FMul     = FloatBinary(num.Float.Mul)
	FDiv     = FloatBinary(num.Float.Div)
	FRem     = FloatBinary(num.Float.Rem)
	Maximum  = FloatBinary(num.Float.Maximum)
	Minimum  = FloatBinary(num.Float.Minimum)
	MaxNum   = FloatBinary(num.Float.MaxNum)
	MinNum   = FloatBinary(num.Float.MinNum)
	CopySign = FloatBinary(num.Float.CopySign)
	FNeg     = FloatUnary(num.Float.Neg)
	FMA      = FloatTernary(num.Float.FMA)
)

// FormatOf returns the format of a float value, or of its elements.
func FormatOf(v *ir.Value) *num.Format { return ir.ElemOf(v.Type()).(*ir.FloatType).Format }

// FloatUnary returns the semantics of a function of one float.
func FloatUnary(apply func(num.Float) num.Float) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		f := FormatOf(op.Operand(0))
		return func(x, _, _ num.Int) (num.Int, Outcome) { return apply(num.FloatFromBits(f, x)).Bits(), Defined }
	}
}

// FloatBinary returns the semantics of a function of two floats.
func FloatBinary(apply func(x, y num.Float) num.Float) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		f := FormatOf(op.Operand(0))
		return func(x, y, _ num.Int) (num.Int, Outcome) {
			return apply(num.FloatFromBits(f, x), num.FloatFromBits(f, y)).Bits(), Defined
		}
	}
}

// FloatTernary returns the semantics of a function of three floats.
func FloatTernary(apply func(x, y, z num.Float) num.Float) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		f := FormatOf(op.Operand(0))
		return func(x, y, z num.Int) (num.Int, Outcome) {
			return apply(num.FloatFromBits(f, x), num.FloatFromBits(f, y), num.FloatFromBits(f, z)).Bits(), Defined
		}
	}
}

// FloatTest returns the semantics of a question about one float.
func FloatTest(holds func(num.Float) bool) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		f := FormatOf(op.Operand(0))
		return func(x, _, _ num.Int) (num.Int, Outcome) { return num.Bool(holds(num.FloatFromBits(f, x))), Defined }
	}
}

// A FloatPredicate is a comparison of floats, numbered as arith and llvm both do.
type FloatPredicate int64

// The comparisons. Those with O are false if an operand is NaN, and those with U true.
const (
	AlwaysFalse FloatPredicate = iota
	OEQ
	OGT
	OGE
	OLT
	OLE
	ONE
	ORD
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	UNO
	AlwaysTrue
)

// Holds reports whether the predicate is true of x and y.
func (p FloatPredicate) Holds(x, y num.Float) bool {
	order, ordered := x.Compare(y)
	switch {
	case !ordered:
		return p >= FUEQ
	case p == ORD || p == AlwaysTrue:
		return true
	case p == UNO || p == AlwaysFalse:
		return false
	}
	return [...]IntPredicate{EQ, SGT, SGE, SLT, SLE, NE}[(p-OEQ)%(FUEQ-OEQ)].HoldsFor(order)
}

// CompareFloats is the semantics of a comparison with the attribute "predicate".
func CompareFloats(op *ir.Op, _ int) Kernel {
	predicate, f := FloatPredicate(op.IntAttr(predicateAttr)), FormatOf(op.Operand(0))
	return func(x, y, _ num.Int) (num.Int, Outcome) {
		return num.Bool(predicate.Holds(num.FloatFromBits(f, x), num.FloatFromBits(f, y))), Defined
	}
}
