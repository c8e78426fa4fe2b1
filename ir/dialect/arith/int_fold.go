package arith

import (
	"cmp"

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
			return f.ToValue(op.Lhs())
		case absorber != nil && absorber(rhs):
			return f.ToAttr(f.Constants[1])
		case rhs.IsOne() && (op.Is(RemUI) || op.Is(RemSI)):
			return f.ToAttr(scalar.Number(op.Type(), 0))
		}
	}
	// Each of these gives nil if it does not apply, and nothing is folded to nil.
	return f.ToAttr(op.cancelsToConstant()) || f.ToValue(op.cancelsToValue()) || f.ToAttr(scalar.Fold(op.Op, 0, f.Constants))
}

// cancelsToConstant returns what an op of a value and itself, or its complement, always gives, or nil.
func (op IntOp) cancelsToConstant() ir.Attr {
	lhs, rhs := op.Lhs(), op.Rhs()
	switch {
	case lhs == rhs && (op.Is(SubI) || op.Is(XOrI)):
		return scalar.Number(op.Type(), 0)
	case op.Is(AndI) && (isNot(lhs, rhs) || isNot(rhs, lhs)):
		return scalar.Number(op.Type(), 0)
	case op.Is(OrI) && (isNot(lhs, rhs) || isNot(rhs, lhs)):
		return scalar.Number(op.Type(), -1)
	}
	return nil
}

// cancelsToValue returns what is left if an op undoes, or repeats, the op that defines an operand, or nil.
func (op IntOp) cancelsToValue() *ir.Value {
	lhs, rhs := op.Lhs(), op.Rhs()
	switch op.Def {
	case AddI: // (a - b) + b
		return cmp.Or(minuendOf(lhs, rhs), minuendOf(rhs, lhs))
	case SubI: // (a + b) - b, a - (a - b)
		return cmp.Or(Other(lhs, AddI, rhs), subtrahendOf(rhs, lhs))
	case DivUI: // (a * b) / b
		return otherFactor(lhs, rhs, scalar.NoUnsignedWrap)
	case DivSI:
		return otherFactor(lhs, rhs, scalar.NoSignedWrap)
	case AndI: // (a & b) & a
		if Other(lhs, AndI, rhs) != nil {
			return lhs
		}
		if Other(rhs, AndI, lhs) != nil {
			return rhs
		}
	case XOrI: // (a ^ b) ^ b
		return cmp.Or(Other(lhs, XOrI, rhs), Other(rhs, XOrI, lhs))
	}
	return nil
}

// minuendOf returns a, if v is a - b, and otherwise nil.
func minuendOf(v, b *ir.Value) *ir.Value {
	if lhs, rhs := Operands(v, SubI); rhs == b {
		return lhs
	}
	return nil
}

// subtrahendOf returns b, if v is a - b, and otherwise nil.
func subtrahendOf(v, a *ir.Value) *ir.Value {
	if lhs, rhs := Operands(v, SubI); lhs == a {
		return rhs
	}
	return nil
}

// otherFactor returns a, if v is a * b with a flag that says that it does not wrap, and otherwise nil.
func otherFactor(v, b *ir.Value, noWrap int64) *ir.Value {
	if !v.IsResultOf(MulI) || OverflowOf(v.Op())&noWrap == 0 {
		return nil
	}
	return Other(v, MulI, b)
}
