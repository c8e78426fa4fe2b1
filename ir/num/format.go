package num

// A Format describes how a kind of float is encoded. The formats are the
// variables below, and compare by address.
type Format struct {
	Name      string // as MLIR spells the type
	Width     int
	Precision int // bits of the significand, counting the leading one

	exponentBits int
	bias         int
	specials     specials
}

// specials says which encodings stand for something other than a number.
type specials uint8

const (
	ieee       specials = iota // the top exponent holds infinities and NaNs
	nanAllOnes                 // no infinity; exponent and fraction all ones is NaN
	nanNegZero                 // no infinity; the encoding of -0 is NaN
	finiteOnly
)

// The float formats of MLIR.
var (
	F16           = &Format{"f16", 16, 11, 5, 15, ieee}
	BF16          = &Format{"bf16", 16, 8, 8, 127, ieee}
	TF32          = &Format{"tf32", 19, 11, 8, 127, ieee}
	F32           = &Format{"f32", 32, 24, 8, 127, ieee}
	F64           = &Format{"f64", 64, 53, 11, 1023, ieee}
	F80           = &Format{"f80", 80, 64, 15, 16383, ieee}
	F128          = &Format{"f128", 128, 113, 15, 16383, ieee}
	F8E5M2        = &Format{"f8E5M2", 8, 3, 5, 15, ieee}
	F8E4M3        = &Format{"f8E4M3", 8, 4, 4, 7, ieee}
	F8E4M3FN      = &Format{"f8E4M3FN", 8, 4, 4, 7, nanAllOnes}
	F8E5M2FNUZ    = &Format{"f8E5M2FNUZ", 8, 3, 5, 16, nanNegZero}
	F8E4M3FNUZ    = &Format{"f8E4M3FNUZ", 8, 4, 4, 8, nanNegZero}
	F8E4M3B11FNUZ = &Format{"f8E4M3B11FNUZ", 8, 4, 4, 11, nanNegZero}
	F8E3M4        = &Format{"f8E3M4", 8, 5, 3, 3, ieee}
	F8E8M0FNU     = &Format{"f8E8M0FNU", 8, 1, 8, 127, nanAllOnes}
	F6E2M3FN      = &Format{"f6E2M3FN", 6, 4, 2, 1, finiteOnly}
	F6E3M2FN      = &Format{"f6E3M2FN", 6, 3, 3, 3, finiteOnly}
	F4E2M1FN      = &Format{"f4E2M1FN", 4, 2, 2, 1, finiteOnly}
)

// Formats lists every format.
var Formats = []*Format{
	F16, BF16, TF32, F32, F64, F80, F128, F8E5M2, F8E4M3, F8E4M3FN, F8E5M2FNUZ, F8E4M3FNUZ, F8E4M3B11FNUZ,
	F8E3M4, F8E8M0FNU, F6E2M3FN, F6E3M2FN, F4E2M1FN,
}

// HasInf reports whether the format has infinities.
func (f *Format) HasInf() bool { return f.specials == ieee }

// isScale reports whether the format is a bare exponent, with no sign, zero or
// subnormals.
func (f *Format) isScale() bool { return f.exponentBits == f.Width }

// isNative reports whether the host computes in the format.
func (f *Format) isNative() bool { return f == F32 || f == F64 }

// isWide reports whether the format has values that a float64 can't hold.
func (f *Format) isWide() bool { return f.Width > 64 }

// fractionBits is the width of the field below the exponent. In f80 alone it
// includes the leading one.
func (f *Format) fractionBits() int { return max(f.Width-1-f.exponentBits, 0) }

func (f *Format) topExponent() int { return 1<<f.exponentBits - 1 }

// minExponent is the power of two of the least normal value.
func (f *Format) minExponent() int {
	if f.isScale() {
		return -f.bias
	}
	return 1 - f.bias
}

// bit returns an integer of the format's width with only bit i set.
func (f *Format) bit(i int) Int { return NewUint(f.Width, 1).Shl(i) }

// encode puts the fields of a float together. The significand may include its
// leading one.
func (f *Format) encode(negative bool, exponent int, significand Int) Float {
	fraction := significand.Trunc(f.fractionBits()).ZExt(f.Width)
	x := FloatFromBits(f, NewUint(f.Width, uint64(exponent)).Shl(f.fractionBits()).Or(fraction))
	return x.withSign(negative)
}

// Zero returns a zero, or the least value of a format that has none.
func (f *Format) Zero(negative bool) Float { return Float{format: f}.withSign(negative) }

// Inf returns an infinity. A format without one gives what it overflows to:
// NaN if it has that, and else its largest value.
func (f *Format) Inf(negative bool) Float {
	switch f.specials {
	case ieee:
		return f.encode(negative, f.topExponent(), f.bit(f.Precision-1))
	case finiteOnly:
		return f.Largest(negative)
	}
	return f.NaN().withSign(negative)
}

// NaN returns the default quiet NaN, or zero if the format has none.
func (f *Format) NaN() Float {
	switch f.specials {
	case ieee:
		return f.encode(false, f.topExponent(), NewUint(f.Width, 3).Shl(f.Precision-2))
	case nanAllOnes:
		return f.encode(false, f.topExponent(), NewInt(f.Width, -1))
	case nanNegZero:
		return FloatFromBits(f, f.bit(f.Width-1))
	}
	return f.Zero(false)
}

// Largest returns the finite value of the greatest magnitude.
func (f *Format) Largest(negative bool) Float {
	exponent, significand := f.topExponent(), NewInt(f.Width, -1)
	if f.specials == ieee || f.isScale() {
		exponent--
	} else if f.specials == nanAllOnes {
		significand = significand.plus(-1)
	}
	return f.encode(negative, exponent, significand)
}

// SmallestNormal returns the normal value of the least magnitude.
func (f *Format) SmallestNormal(negative bool) Float {
	return f.encode(negative, f.minExponent()+f.bias, f.bit(f.Precision-1))
}

// round returns the float nearest to ±significand × 2^exponent, with ties to
// even, and whether that is exact.
func (f *Format) round(negative bool, significand Int, exponent int) (x Float, exact bool) {
	if f.isScale() && negative && !significand.IsZero() {
		return f.NaN(), false
	}
	if significand.IsZero() {
		x = f.Zero(negative)
		return x, x.IsZero() && x.IsNegative() == negative
	}
	significand = significand.ZExt(max(significand.width, f.Width))
	// A number below the normal range is shifted as if its leading bit were that of the least normal one.
	leading := max(exponent+significand.BitLen()-1, f.minExponent())
	significand, exact = shiftToNearest(significand, leading-(f.Precision-1)-exponent)
	biased := leading + f.bias
	if significand.BitLen() > f.Precision { // rounding carried into the next power of two
		significand, biased = significand.LShr(1), biased+1
	} else if significand.BitLen() < f.Precision { // subnormal
		biased = 0
	}
	if biased <= f.topExponent() {
		x = f.encode(false, biased, significand)
		if x.IsFinite() {
			return x.withSign(negative), exact
		}
	}
	return f.Inf(negative), false
}

// shiftToNearest divides x by 2^n, rounding to nearest with ties to even.
func shiftToNearest(x Int, n int) (quotient Int, exact bool) {
	if n <= 0 {
		return x.Shl(-n), true
	}
	quotient, zeros := x.LShr(n), x.TrailingZeros()
	atLeastHalf, isTie := x.Bit(n-1), zeros == n-1
	if atLeastHalf && (!isTie || quotient.Bit(0)) {
		quotient = quotient.plus(1)
	}
	return quotient, zeros >= n || x.IsZero()
}
