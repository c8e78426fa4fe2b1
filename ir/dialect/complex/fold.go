package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Op is a view of a function of complex numbers.
type Op struct{ *ir.Op }

func partsOf(constant ir.Attr) (re, im num.Float, ok bool) {
	if pair, isPair := constant.(*ir.ArrayAttr); isPair {
		re, _ = scalar.FloatOf(pair.Elems[0])
		im, ok = scalar.FloatOf(pair.Elems[1])
	}
	return re, im, ok
}

func (op Op) Fold(f *ir.Folding) bool {
	first, source := op.Operand(0), op.Operand(0).Op()
	re, im, rhsKnown := partsOf(f.Constants[len(f.Constants)-1])
	switch op.Def {
	case Re, Im:
		i := 0
		if op.Is(Im) {
			i = 1
		}
		return source.Is(Create) && f.ToValue(source.Operand(i)) ||
			rhsKnown && f.ToAttr(f.Constants[0].(*ir.ArrayAttr).Elems[i])
	case Create:
		second := op.Operand(1).Op()
		return source.Is(Re) && second.Is(Im) && source.Operand(0) == second.Operand(0) && f.ToValue(source.Operand(0))
	case Mul, Div:
		return rhsKnown && re.IsOne() && im.IsZero() && f.ToValue(first)
	case Add, Sub:
		return op.foldSum(f)
	case Exp, Log: // exp and log undo each other only roughly, and within one turn
		return (source.Is(Exp) || source.Is(Log)) && source.Def != op.Def &&
			arith.Allows(op.Op, arith.ApproxFunc|arith.Reassoc) && f.ToValue(source.Operand(0))
	}
	return false
}

func (op Op) foldSum(f *ir.Folding) bool {
	combine, inverse := num.Float.Add, Sub
	if op.Is(Sub) {
		combine, inverse = num.Float.Sub, Add
	}
	a, b, lhsKnown := partsOf(f.Constants[0])
	c, d, rhsKnown := partsOf(f.Constants[1])
	if lhsKnown && rhsKnown {
		return f.ToAttr(ir.NewArray(ir.NewFloatValue(combine(a, c)), ir.NewFloatValue(combine(b, d))))
	}
	isNeutral := func(x num.Float) bool {
		return x.IsZero() && (x.IsNegative() == op.Is(Add) || arith.Allows(op.Op, arith.NoSignedZeros))
	}
	if rhsKnown && isNeutral(c) && isNeutral(d) {
		return f.ToValue(op.Operand(0))
	}
	x, y := arith.Operands(op.Operand(0), inverse)
	return y == op.Operand(1) && arith.Allows(op.Op, arith.Reassoc|arith.NoSignedZeros) && f.ToValue(x)
}
