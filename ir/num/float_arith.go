package num

import (
	"cmp"
	"math"
	"math/big"
)

// Formats up to f64 compute in float64. For the narrower ones that rounds twice,
// which is harmless: float64 has more than twice their precision.
//
// The commonest operations first try the host's own formats, without a call.

// result rounds v, which was computed from the operands. A NaN is the first
// NaN operand, made quiet, or else the default one, whatever the host produced.
func (f *Format) result(v float64, operands ...Float) Float {
	if !math.IsNaN(v) {
		return NewFloat(f, v)
	}
	for _, x := range operands {
		if x.IsNaN() {
			return FloatFromBits(f, x.Bits().Or(f.NaN().Bits()))
		}
	}
	return f.NaN()
}

// standIn returns x as a float64. A wide number that is not zero becomes ±1,
// which serves where the result depends only on its sign.
func (x Float) standIn() float64 {
	if x.format.isWide() && x.IsFinite() && !x.IsZero() {
		return NewFloat(F64, 1).CopySign(x).Float64()
	}
	return x.Float64()
}

// needsBig reports whether an operation on x and y is beyond float64.
func (x Float) needsBig(y Float) bool { return x.format.isWide() && x.IsFinite() && y.IsFinite() }

// Add returns x + y.
func (x Float) Add(y Float) Float {
	if v := x.native() + y.native(); x.format.isNative() && !math.IsNaN(v) {
		return x.format.fromNative(v)
	}
	if x.needsBig(y) {
		return x.format.roundWorking(newWorking().Add(x.big(), y.big()))
	}
	return x.format.result(x.standIn()+y.standIn(), x, y)
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	if v := x.native() - y.native(); x.format.isNative() && !math.IsNaN(v) {
		return x.format.fromNative(v)
	}
	if x.needsBig(y) {
		return x.Add(y.Neg())
	}
	return x.format.result(x.standIn()-y.standIn(), x, y)
}

// Mul returns x * y.
func (x Float) Mul(y Float) Float {
	if v := x.native() * y.native(); x.format.isNative() && !math.IsNaN(v) {
		return x.format.fromNative(v)
	}
	if x.needsBig(y) {
		return x.format.roundWorking(newWorking().Mul(x.big(), y.big()))
	}
	return x.format.result(x.standIn()*y.standIn(), x, y)
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	if v := x.native() / y.native(); x.format.isNative() && !math.IsNaN(v) {
		return x.format.fromNative(v)
	}
	if x.needsBig(y) && !y.IsZero() {
		return x.format.roundWorking(newWorking().Quo(x.big(), y.big()))
	}
	return x.format.result(x.standIn()/y.standIn(), x, y)
}

// Rem returns the remainder of x / y that has the sign of x, like C's fmod.
func (x Float) Rem(y Float) Float {
	if x.IsFinite() && y.IsInf() {
		return x
	}
	if !x.needsBig(y) || y.IsZero() {
		return x.format.result(math.Mod(x.standIn(), y.standIn()), x, y)
	}
	a, aExponent := x.decompose()
	b, bExponent := y.decompose()
	exponent := min(aExponent, bExponent)
	width := x.format.Precision + max(aExponent, bExponent) - exponent
	remainder, _ := a.ZExt(width).Shl(aExponent - exponent).URem(b.ZExt(width).Shl(bExponent - exponent))
	x, _ = x.format.round(x.IsNegative(), remainder, exponent)
	return x
}

// FMA returns x * y + z, rounded once.
func (x Float) FMA(y, z Float) Float {
	f := x.format
	if product := x.native() * y.native(); f == F32 && math.Abs(product+z.native()) <= math.MaxFloat64 {
		return f.fromNative(addToOdd(product, z.native()))
	}
	allFinite := x.IsFinite() && y.IsFinite() && z.IsFinite()
	if f == F64 || !allFinite {
		return f.result(math.FMA(x.standIn(), y.standIn(), z.standIn()), x, y, z)
	}
	if f.isWide() {
		return f.roundWorking(newWorking().Add(newWorking().Mul(x.big(), y.big()), z.big()))
	}
	return NewFloat(f, addToOdd(x.Float64()*y.Float64(), z.Float64()))
}

// addToOdd returns a + b, or its odd neighbour if the sum is inexact, so that it
// can be rounded again.
func addToOdd(a, b float64) float64 {
	sum := a + b
	// Knuth's two-sum: lost is exactly what the addition rounded away.
	part := sum - a
	lost := (a - (sum - part)) + (b - part)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// Sqrt returns the square root.
func (x Float) Sqrt() Float {
	if !x.needsBig(x) || x.IsNegative() {
		return x.format.result(math.Sqrt(x.standIn()), x)
	}
	significand, exponent := x.decompose()
	shift := workingPrecision + exponent&1
	square := new(big.Int).Lsh(significand.Big(false), uint(shift))
	root := new(big.Int).Sqrt(square)
	if new(big.Int).Mul(root, root).Cmp(square) != 0 {
		root.SetBit(root, 0, 1)
	}
	x, _ = x.format.round(false, IntFromBig(workingPrecision, root), (exponent-shift)/2)
	return x
}

// Compare returns -1, 0 or 1 as x is less than, equal to or greater than y. They
// are not ordered if either is a NaN.
func (x Float) Compare(y Float) (order int, ordered bool) {
	areNative := x.format.isNative() && y.format.isNative()
	switch a, b := x.native(), y.native(); {
	case areNative && !math.IsNaN(a) && !math.IsNaN(b):
		return cmp.Compare(a, b), true
	case x.IsNaN() || y.IsNaN():
		return 0, false
	case x.format.isWide():
		return x.big().Cmp(y.big()), true
	}
	return cmp.Compare(x.Float64(), y.Float64()), true
}

// Minimum returns the lesser of x and y, or a NaN if either is one. It takes -0
// to be less than +0, as do Maximum, MinNum and MaxNum.
func (x Float) Minimum(y Float) Float { return x.extreme(y, -1) }

// Maximum returns the greater of x and y, or a NaN if either is one.
func (x Float) Maximum(y Float) Float { return x.extreme(y, 1) }

// MinNum returns the lesser of x and y, ignoring a NaN.
func (x Float) MinNum(y Float) Float { return x.unlessNaN(y).Minimum(y.unlessNaN(x)) }

// MaxNum returns the greater of x and y, ignoring a NaN.
func (x Float) MaxNum(y Float) Float { return x.unlessNaN(y).Maximum(y.unlessNaN(x)) }

func (x Float) unlessNaN(other Float) Float {
	if x.IsNaN() {
		return other
	}
	return x
}

func (x Float) extreme(y Float, direction int) Float {
	order, ordered := x.Compare(y)
	switch {
	case !ordered:
		return x.format.result(math.NaN(), x, y)
	case order == direction, order == 0 && x.IsNegative() == (direction < 0):
		return x
	}
	return y
}

// Floor rounds down to an integer.
func (x Float) Floor() Float { return x.integral(math.Floor) }

// Ceil rounds up to an integer.
func (x Float) Ceil() Float { return x.integral(math.Ceil) }

// Trunc rounds toward zero to an integer.
func (x Float) Trunc() Float { return x.integral(math.Trunc) }

// Round rounds to the nearest integer, with ties away from zero.
func (x Float) Round() Float { return x.integral(math.Round) }

// RoundEven rounds to the nearest integer, with ties to even.
func (x Float) RoundEven() Float { return x.integral(math.RoundToEven) }

func (x Float) integral(round func(float64) float64) Float {
	if !x.needsBig(x) {
		return x.format.result(round(x.Float64()), x)
	}
	significand, exponent := x.decompose()
	point := -exponent
	if x.IsZero() || significand.TrailingZeros() >= point {
		return x
	}
	// Every rounding depends only on the sign, the bits on either side of the
	// point, and whether any lower one is set. A float64 can hold those.
	tail := significand.LShr(point - 1).Trunc(2).ZExt(3).Shl(1)
	tail = tail.Or(Bool(significand.TrailingZeros() < point-1).ZExt(3))
	rounded := math.Abs(round(x.standIn() * float64(tail.low) / 4))
	evenPart := significand.LShr(point + 1).Shl(1).ZExt(128)
	x, _ = x.format.round(x.IsNegative(), evenPart.plus(int64(rounded)), 0)
	return x
}
