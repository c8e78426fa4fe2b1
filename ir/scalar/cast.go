package scalar

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// The semantics of casts.
var (
	SignedResize    = resizing(true)
	UnsignedResize  = resizing(false)
	SignedToFloat   = toFloat(true)
	UnsignedToFloat = toFloat(false)
	FloatToSigned   = toInt(true)
	FloatToUnsigned = toInt(false)
	SameBits        = total(func(x, _ num.Int) num.Int { return x })
)

func resultWidth(op *ir.Op) int { return ir.Width(ir.ElemOf(op.Type())) }

func resizing(signed bool) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		width := resultWidth(op)
		return func(x, _, _ num.Int) (num.Int, Outcome) { return x.Resize(width, signed), Defined }
	}
}

// Truncate is the semantics of dropping an integer's high bits.
func Truncate(op *ir.Op, _ int) Kernel {
	width, flags := resultWidth(op), wrapFlagsOf(op)
	return func(x, _, _ num.Int) (num.Int, Outcome) {
		return x.Trunc(width), flags.outcome(func(signed bool) bool { return !x.Fits(width, signed) })
	}
}

func toFloat(signed bool) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		to := FormatOf(op.Result(0))
		return func(x, _, _ num.Int) (num.Int, Outcome) {
			y, _ := num.FloatFromInt(to, x, signed)
			return y.Bits(), Defined
		}
	}
}

func toInt(signed bool) Semantics {
	return func(op *ir.Op, _ int) Kernel {
		from, width := FormatOf(op.Operand(0)), resultWidth(op)
		return func(x, _, _ num.Int) (num.Int, Outcome) {
			y, fits := num.FloatFromBits(from, x).ToInt(width, signed)
			return y, unless(fits, Poison)
		}
	}
}

// The values of the attribute "roundingmode".
const (
	ToNearestEven = iota
	Downward
	Upward
	TowardZero
	ToNearestAway
)

// ConvertFloat is the semantics of a change of float format.
func ConvertFloat(op *ir.Op, _ int) Kernel {
	from, to, mode := FormatOf(op.Operand(0)), FormatOf(op.Result(0)), op.IntAttr(roundingModeAttr)
	return func(bits, _, _ num.Int) (num.Int, Outcome) {
		x := num.FloatFromBits(from, bits)
		y, exact := x.Convert(to)
		if !exact && mode != ToNearestEven && !y.IsNaN() {
			return rerounded(x, y, mode), Defined
		}
		return y.Bits(), Defined
	}
}

// rerounded corrects y, which is x rounded to nearest, for another mode. The
// floats of one sign are ordered as their bits are.
func rerounded(x, y num.Float, mode int64) num.Int {
	widened := func(bits num.Int) num.Float {
		wide, _ := num.FloatFromBits(y.Format(), bits).Convert(x.Format())
		return wide.Abs()
	}
	one := num.NewInt(y.Format().Width, 1)
	inner, outer := y.Bits(), y.Bits().Add(one)
	if order, _ := widened(inner).Compare(x.Abs()); order > 0 {
		inner, outer = inner.Sub(one), inner
	}
	switch {
	case mode == TowardZero, mode == Downward && !x.IsNegative(), mode == Upward && x.IsNegative():
		return inner
	case mode != ToNearestAway, x.Abs().Sub(widened(inner)).Equal(widened(outer).Sub(x.Abs())):
		return outer
	}
	return y.Bits()
}
