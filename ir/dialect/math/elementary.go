package math

import (
	"math"
	"math/big"
)

// These stand in for the functions of Go's library that overflow early, or lose most of their digits somewhere.

// nearOverflow is a power of e from which on [math.Exp] can't be relied on.
const nearOverflow = 700

func exp(x float64) float64 {
	if x > nearOverflow {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

func cosh(x float64) float64 {
	if math.Abs(x) > nearOverflow {
		root := math.Exp(math.Abs(x) / 2)
		return root / 2 * root
	}
	return math.Cosh(x)
}

func sinh(x float64) float64 {
	if math.Abs(x) > nearOverflow {
		return math.Copysign(cosh(x), x)
	}
	return math.Sinh(x)
}

// nearOne returns m and e such that x is m * 2^e, with m as near to 1 as may be.
func nearOne(x float64) (m, e float64) {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		return 2 * m, float64(exponent - 1)
	}
	return m, float64(exponent)
}

func log(x float64) float64 {
	if x < 0x1p-1022 {
		m, e := nearOne(x)
		return math.FMA(e, math.Ln2, math.Log(m))
	}
	return math.Log(x)
}

func log2(x float64) float64 {
	m, e := nearOne(x)
	return math.FMA(math.Log(m), math.Log2E, e)
}

func log10(x float64) float64 {
	result := log(x) * math.Log10E
	if whole := math.Round(result); math.Abs(whole) <= 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return result
}

func asin(x float64) float64 { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }
func acos(x float64) float64 { return 2 * math.Atan2(math.Sqrt(1-x), math.Sqrt(1+x)) }

// Pow raises x to the power y. [math.Pow] settles the special cases, but its error grows with y.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	isSpecial := rough == 0 || math.IsInf(rough, 0) || math.IsNaN(rough) || math.Abs(rough) == 1
	isRootOrSquare := math.Abs(y) == 0.5 || y == 2
	if isSpecial || isRootOrSquare {
		return rough
	}
	// x^y is x^part · x^whole. The first is near enough in a float64, and the second is found by squaring with more digits.
	const precision = 128
	whole := math.Round(y)
	part, square := y-whole, big.NewFloat(math.Abs(x)).SetPrec(precision)
	if whole < 0 {
		square.Quo(big.NewFloat(1), square)
	}
	m, e := nearOne(math.Abs(x))
	lost := math.FMA(e, part, -(e * part))
	power := big.NewFloat(math.Exp2(e*part) * math.Exp(part*math.Log(m)+lost*math.Ln2)).SetPrec(precision)
	for n := uint64(math.Abs(whole)); n > 0; n /= 2 {
		if n%2 == 1 {
			power.Mul(power, square)
		}
		square.Mul(square, square)
	}
	result, _ := power.Float64()
	return math.Copysign(result, rough)
}
