package num

import (
	"math"
	"math/big"
)

// A float is kept as its bits, so that NaN payloads and signed zeros survive. Whatever is not done in the host's own
// floats goes through one exact form, ±significand × 2^exponent: decompose takes a value there, and Format.round brings
// one back. That is the only place that rounds to the formats that the host lacks.

// A Float is a value of a Format. The operands of an operation must have the
// same format, and results round to nearest with ties to even.
type Float struct {
	format    *Format
	low, high uint64
}

// NewFloat returns the value of a format that is nearest to v.
func NewFloat(f *Format, v float64) Float {
	if f.isNative() && !math.IsNaN(v) {
		return f.fromNative(v)
	}
	x, _ := Float{format: F64, low: math.Float64bits(v)}.Convert(f)
	return x
}

// FloatFromBits returns the value of a format that has the given encoding.
func FloatFromBits(f *Format, bits Int) Float {
	if bits.hasHigh() || bits.width > f.Width {
		return f.fromWideBits(bits)
	}
	return Float{format: f, low: bits.low}
}

func (f *Format) fromWideBits(bits Int) Float {
	bits = bits.ZExt(f.Width)
	return Float{format: f, low: bits.low, high: bits.LShr(64).low}
}

// FloatFromInt returns the value of a format that is nearest to an integer, and
// whether that is exact.
func FloatFromInt(f *Format, v Int, signed bool) (x Float, exact bool) {
	negative := signed && v.IsNegative()
	return f.round(negative, v.negateIf(negative), 0)
}

// Format returns the format of x.
func (x Float) Format() *Format { return x.format }

// Bits returns the encoding of x.
func (x Float) Bits() Int {
	if x.high != 0 {
		return x.wideBits()
	}
	return Int{width: x.format.Width, low: x.low}
}

func (x Float) wideBits() Int {
	return NewUint(x.format.Width, x.high).Shl(64).Or(NewUint(x.format.Width, x.low))
}

// Float64 returns the float64 nearest to x, which is exact except for f80 and f128.
func (x Float) Float64() float64 {
	if !x.format.isNative() {
		x, _ = x.Convert(F64)
	}
	return x.native()
}

// native returns the value of an f32 or f64.
func (x Float) native() float64 {
	if x.format == F32 {
		return float64(math.Float32frombits(uint32(x.low)))
	}
	return math.Float64frombits(x.low)
}

// fromNative rounds a number, which is no NaN, to f32 or f64.
func (f *Format) fromNative(v float64) Float {
	if f == F32 {
		return Float{format: f, low: uint64(math.Float32bits(float32(v)))}
	}
	return Float{format: f, low: math.Float64bits(v)}
}

func (x Float) biasedExponent() int {
	word, shift := x.low, x.format.fractionBits()
	if x.format.isWide() {
		word, shift = x.high, shift-64
	}
	return int(word>>shift) & x.format.topExponent()
}

// fraction returns the bits of the significand below its leading one.
func (x Float) fraction() Int { return x.Bits().Trunc(x.format.Precision - 1) }

// decompose returns the magnitude of a finite x as significand × 2^exponent.
func (x Float) decompose() (significand Int, exponent int) {
	f, biased := x.format, x.biasedExponent()
	significand = x.Bits().Trunc(f.fractionBits()).ZExt(f.Precision)
	if biased != 0 || f.isScale() {
		significand = significand.Or(MinInt(f.Precision, true))
	}
	return significand, max(biased-f.bias, f.minExponent()) - (f.Precision - 1)
}

// signBit returns the value of x's format that has only the sign set.
func (x Float) signBit() Float {
	f := x.format
	switch {
	case f.isScale():
		return Float{format: f}
	case f.isWide():
		return Float{format: f, high: 1 << (f.Width - 65)}
	}
	return Float{format: f, low: 1 << (f.Width - 1)}
}

func (x Float) withSign(negative bool) Float {
	sign := x.signBit()
	magnitude := Float{x.format, x.low &^ sign.low, x.high &^ sign.high}
	switch {
	case x.format.specials == nanNegZero && magnitude.low == 0:
		return x // the sign is all that tells zero from NaN
	case negative:
		return Float{x.format, x.low | sign.low, x.high | sign.high}
	}
	return magnitude
}

// Equal reports whether x and y have the same format and bits. Compare orders
// their values.
func (x Float) Equal(y Float) bool { return x == y }

// IsNegative reports whether the sign is set, as it may be on a zero or a NaN.
func (x Float) IsNegative() bool {
	sign := x.signBit()
	return x.low&sign.low|x.high&sign.high != 0
}

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool { return x.Abs() == Float{format: x.format} && !x.format.isScale() }

// IsPosZero reports whether x is +0.
func (x Float) IsPosZero() bool { return x.IsZero() && !x.IsNegative() }

// IsNegZero reports whether x is -0.
func (x Float) IsNegZero() bool { return x.IsZero() && x.IsNegative() }

// IsOne reports whether x is 1.
func (x Float) IsOne() bool { return x == NewFloat(x.format, 1) }

// IsFinite reports whether x is neither an infinity nor a NaN.
func (x Float) IsFinite() bool {
	f := x.format
	switch f.specials {
	case ieee:
		if f == F80 && x.biasedExponent() != 0 && x.low>>63 == 0 {
			return false // a normal value must spell out its leading one
		}
		return x.biasedExponent() != f.topExponent()
	case nanAllOnes:
		return !NewUint(f.Width, x.low|x.signBit().low).IsAllOnes()
	case nanNegZero:
		return x != x.signBit()
	}
	return true
}

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool {
	return !x.IsFinite() && x.format.HasInf() && x.Abs() == x.format.Inf(false)
}

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool { return !x.IsFinite() && !x.IsInf() }

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (x Float) IsNormal() bool {
	return x.IsFinite() && (x.biasedExponent() != 0 || x.format.isScale())
}

// Neg flips the sign.
func (x Float) Neg() Float { return x.withSign(!x.IsNegative()) }

// Abs clears the sign.
func (x Float) Abs() Float { return x.withSign(false) }

// CopySign returns x with the sign of y.
func (x Float) CopySign(y Float) Float { return x.withSign(y.IsNegative()) }

// Convert returns the value of another format that is nearest to x, and whether
// no information was lost.
func (x Float) Convert(to *Format) (y Float, exact bool) {
	switch {
	case to == x.format:
		return x, true
	case x.IsFinite():
		significand, exponent := x.decompose()
		return to.round(x.IsNegative(), significand, exponent)
	case x.IsInf():
		return to.Inf(x.IsNegative()), to.HasInf()
	case to.specials != ieee || x.format.specials != ieee:
		hasSign := x.format.specials != nanNegZero
		return to.NaN().withSign(hasSign && x.IsNegative()), to.specials == x.format.specials
	}
	// A NaN keeps the leading bits of its payload, and becomes quiet.
	payload := x.fraction().ZExt(max(x.format.Width, to.Width))
	lost := x.format.Precision - to.Precision
	exact = payload.TrailingZeros() >= lost
	payload = payload.LShr(max(lost, 0)).Shl(max(-lost, 0)).Trunc(to.Width)
	return FloatFromBits(to, to.NaN().Bits().Or(payload)).withSign(x.IsNegative()), exact
}

// ToInt rounds x toward zero to an integer of a width. It reports false if x is
// a NaN, which gives zero, or out of range, which gives the nearest bound.
func (x Float) ToInt(width int, signed bool) (Int, bool) {
	if x.IsNaN() {
		return NewUint(width, 0), false
	}
	if x.IsFinite() {
		significand, exponent := x.decompose()
		magnitude, exponent := significand.LShr(max(-exponent, 0)), max(exponent, 0)
		v := magnitude.ZExt(width).Shl(exponent).negateIf(x.IsNegative())
		keepsSign := x.IsNegative() == (signed && v.IsNegative())
		fits := magnitude.BitLen()+exponent <= width
		if magnitude.IsZero() || fits && keepsSign {
			return v, true
		}
	}
	if x.IsNegative() {
		return MinInt(width, signed), false
	}
	return MaxInt(width, signed), false
}

// big returns the exact value of x, which must not be a NaN.
func (x Float) big() *big.Float {
	if x.IsInf() {
		return new(big.Float).SetInf(x.IsNegative())
	}
	significand, exponent := x.decompose()
	v := new(big.Float).SetInt(significand.Big(false))
	if x.IsNegative() {
		v.Neg(v)
	}
	return v.SetMantExp(v, exponent)
}

// workingPrecision holds the exact product of any two significands.
const workingPrecision = 256

// newWorking returns a variable for a result that roundWorking will round.
func newWorking() *big.Float { return new(big.Float).SetPrec(workingPrecision).SetMode(big.ToZero) }

// roundWorking rounds the result of an operation on a working variable. Setting
// the last bit of a truncated result keeps the second rounding from going wrong.
func (f *Format) roundWorking(v *big.Float) Float {
	exponent := v.MantExp(nil) - workingPrecision
	significand, _ := new(big.Float).SetMantExp(v, -exponent).Int(nil)
	significand.Abs(significand)
	if v.Acc() != big.Exact {
		significand.SetBit(significand, 0, 1)
	}
	x, _ := f.round(v.Signbit(), IntFromBig(workingPrecision, significand), exponent)
	return x
}
