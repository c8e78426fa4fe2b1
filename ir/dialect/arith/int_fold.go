package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// Operands returns the operands of the op that defines v, if it is of the given binary kind.
func Operands(v *ir.Value, def *ir.OpDef) (lhs, rhs *ir.Value) {
	if !v.IsResultOf(def) {
		return nil, nil
	}
	return v.Op().Operand(0), v.Op().Operand(1)
}

// Other returns x, if v is the commutative op def of x and known, in either order.
func Other(v *ir.Value, def *ir.OpDef, known *ir.Value) *ir.Value {
	switch lhs, rhs := Operands(v, def); known {
	case rhs:
		return lhs
	case lhs:
		return rhs
	}
	return nil
}

// isNot reports whether v is the complement of x.
func isNot(v, x *ir.Value) bool {
	lhs, rhs := Operands(v, XOrI)
	return lhs == x && scalar.IsInt(ir.ConstantOf(rhs), num.Int.IsAllOnes)
}

// identityAndAbsorber tells which right operands leave the left one as it is,
// and which are themselves the result.
func identityAndAbsorber(def *ir.OpDef) (identity, absorber func(num.Int) bool) {
	switch def {
	case AddI, SubI, XOrI, ShLI, ShRUI, ShRSI:
		return num.Int.IsZero, nil
	case MulI:
		return num.Int.IsOne, num.Int.IsZero
	case DivUI, DivSI, CeilDivUI, CeilDivSI, FloorDivSI:
		return num.Int.IsOne, nil
	case AndI, MinUI:
		return num.Int.IsAllOnes, num.Int.IsZero
	case OrI, MaxUI:
		return num.Int.IsZero, num.Int.IsAllOnes
	case MaxSI:
		return num.Int.IsMinSigned, num.Int.IsMaxSigned
	case MinSI:
		return num.Int.IsMaxSigned, num.Int.IsMinSigned
	}
	return nil, nil
}

func (op IntOp) Fold(f *ir.Folding) bool {
	if rhs, ok := scalar.IntOf(f.Constants[1]); ok {
		switch identity, absorber := identityAndAbsorber(op.Def); {
		case identity != nil && identity(rhs):
			return f.ToValue(op.Operand(0))
		case absorber != nil && absorber(rhs):
			return f.ToAttr(f.Constants[1])
		case rhs.IsOne() && (op.Is(RemUI) || op.Is(RemSI)):
			return f.ToAttr(scalar.Number(op.Type(), 0))
		}
	}
	return op.cancel(f, op.Operand(0), op.Operand(1)) || f.ToAttr(scalar.Fold(op.Op, 0, f.Constants))
}

// cancel folds an op that undoes, or repeats, the op that defines an operand.
func (op IntOp) cancel(f *ir.Folding, lhs, rhs *ir.Value) bool {
	eitherWay := func(rule func(x, y *ir.Value) bool) bool { return rule(lhs, rhs) || rule(rhs, lhs) }
	toNumber := func(n int64) bool { return f.ToAttr(scalar.Number(op.Type(), n)) }
	switch op.Def {
	case AddI: // (a - b) + b
		return eitherWay(func(x, y *ir.Value) bool {
			a, b := Operands(x, SubI)
			return b == y && f.ToValue(a)
		})
	case SubI: // x - x, (a + b) - b, a - (a - b)
		a, b := Operands(rhs, SubI)
		return lhs == rhs && toNumber(0) || f.ToValue(Other(lhs, AddI, rhs)) || a == lhs && f.ToValue(b)
	case DivUI: // (a * b) / b, if the product did not wrap
		return isProductWith(lhs, scalar.NoUnsignedWrap) && f.ToValue(Other(lhs, MulI, rhs))
	case DivSI:
		return isProductWith(lhs, scalar.NoSignedWrap) && f.ToValue(Other(lhs, MulI, rhs))
	case AndI: // x & ^x, a & (a & b)
		return eitherWay(isNot) && toNumber(0) ||
			eitherWay(func(x, y *ir.Value) bool { return Other(x, AndI, y) != nil && f.ToValue(x) })
	case OrI: // x | ^x
		return eitherWay(isNot) && toNumber(-1)
	case XOrI: // x ^ x, (a ^ b) ^ b
		return lhs == rhs && toNumber(0) ||
			eitherWay(func(x, y *ir.Value) bool { return f.ToValue(Other(x, XOrI, y)) })
	}
	return false
}

func isProductWith(v *ir.Value, flag int64) bool {
	return v.IsResultOf(MulI) && v.Op().IntAttr("overflowFlags")&flag != 0
}
