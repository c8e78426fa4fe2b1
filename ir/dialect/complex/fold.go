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
	switch op.Def {
	case Re:
		return op.foldPart(f, 0)
	case Im:
		return op.foldPart(f, 1)
	case Create:
		re, im := op.Operand(0).Op(), op.Operand(1).Op()
		joinsPartsOfOne := re.Is(Re) && im.Is(Im) && re.Operand(0) == im.Operand(0)
		return joinsPartsOfOne && f.ToValue(re.Operand(0))
	case Mul, Div:
		re, im, known := partsOf(f.Constants[1])
		isByOne := known && re.IsOne() && im.IsZero()
		return isByOne && f.ToValue(op.Operand(0))
	case Add, Sub:
		return op.foldSum(f)
	case Exp:
		return op.foldInverse(f, Log)
	case Log:
		return op.foldInverse(f, Exp)
	}
	return false
}

// foldPart folds the real part, which is number 0, or the imaginary one.
func (op Op) foldPart(f *ir.Folding, part int) bool {
	if source := op.Operand(0).Op(); source.Is(Create) {
		return f.ToValue(source.Operand(part))
	}
	pair, known := f.Constants[0].(*ir.ArrayAttr)
	return known && f.ToAttr(pair.Elems[part])
}

// foldInverse needs fastmath flags, since exp and log undo each other only roughly, and within one turn.
func (op Op) foldInverse(f *ir.Folding, inverse *ir.OpDef) bool {
	source := op.Operand(0).Op()
	if !source.Is(inverse) || !arith.Allows(op.Op, arith.ApproxFunc|arith.Reassoc) {
		return false
	}
	return f.ToValue(source.Operand(0))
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
	cancels := y == op.Operand(1) && arith.Allows(op.Op, arith.Reassoc|arith.NoSignedZeros) // (x - y) + y
	return cancels && f.ToValue(x)
}
