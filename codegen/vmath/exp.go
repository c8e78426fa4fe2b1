package vmath

import (
	"math"

	"github.com/irscope/irscope/codegen/mir"
)

// A short series is accurate only near zero, so each function first takes out a power of two, which a float applies exactly:
//
//	exp(x) = 2^k * exp(r)           where x = k*ln(2) + r, and r is small
//	log(x) = e*ln(2) + log(m)       where x = 2^e * m, and m is near 1
//
// Powers, roots and the hyperbolic functions are built on those two. Where they would magnify a rounding error, they carry
// it along in a pair. There are no branches: the usual result is always computed, and selects then put in the special ones.

// What is left of some constants after their nearest f64.
const (
	ln2Rest    = math.Ln2 - 0x1.62e42fefa39efp-1
	ln10Rest   = math.Ln10 - 0x1.26bb1bbb55516p+1
	log2eRest  = math.Log2E - 0x1.71547652b82fep+0
	log10eRest = math.Log10E - 0x1.bcb7b1526e50ep-2
)

const (
	fractionBits = 52
	exponentBias = 1023
	beyondExp    = 750 // exp overflows or vanishes before this
)

// pow2 returns 2^k for a whole k in the range of exponents. Adding 2^52 moves
// k to the low bits.
func (c calculator) pow2(k value) value {
	exponent := c.bits(c.plus(k, 1<<fractionBits+exponentBias))
	return c.Bitcast(c.t, c.OpImm(mir.Shl, exponent, fractionBits))
}

// expParts returns k and p such that exp(x + rest) = 2^k * (1 + p). rest may be nil.
func (c calculator) expParts(x, rest value) (k, p value) {
	k = c.round(mir.ToEven, c.scale(x, math.Log2E))
	r := c.fma(k, c.k(-math.Ln2), x)
	if !c.single {
		r = c.fma(k, c.k(-ln2Rest), r)
		if rest != nil {
			r = c.add(r, rest)
		}
	}
	square := c.mul(r, r)
	tail := c.series(r, c.terms(8, 12), func(i int) float64 { return 1 / factorial(i+2) })
	return k, c.fma(square, tail, r)
}

func (c calculator) exp(x value) value { return c.expOf(pair{x, c.k(0)}) }

func (c calculator) expOf(x pair) value {
	if c.single {
		k, p := c.expParts(c.clamp(x.high, -200, 200), nil)
		return c.fma(c.pow2(k), p, c.pow2(k))
	}
	rest := c.Select(c.below(c.abs(x.high), beyondExp), x.low, c.k(0))
	k, p := c.expParts(c.clamp(x.high, -beyondExp, beyondExp), rest)
	half := c.round(mir.Down, c.scale(k, 0.5)) // 2^k itself may be out of range
	return c.mul(c.fma(c.pow2(half), p, c.pow2(half)), c.pow2(c.sub(k, half)))
}

func (c calculator) exp2(x value) value {
	return c.expOf(c.times(pair{x, c.k(0)}, c.k(math.Ln2), c.k(ln2Rest)))
}

func (c calculator) exp10(x value) value {
	return c.expOf(c.times(pair{x, c.k(0)}, c.k(math.Ln10), c.k(ln10Rest)))
}

func (c calculator) expm1(x value) value {
	k, p := c.expParts(c.clamp(x, -50, 710), nil)
	half := c.pow2(c.plus(k, -1)) // 2^k itself may be out of range
	isTiny := c.below(c.abs(x), 0x1p-54)
	halfResult := c.fma(half, p, c.plus(half, -0.5))
	return c.Select(isTiny, x, c.scale(halfResult, 2))
}

// logOf returns the logarithm of a positive finite x. With x = 2^e * m and
// s = (m-1)/(m+1), that is e*ln(2) + 2*atanh(s).
func (c calculator) logOf(x value) pair {
	bias := c.k(1<<fractionBits + exponentBias)
	if !c.single {
		tiny := c.below(x, 0x1p-1022)
		x = c.Select(tiny, c.scale(x, 0x1p54), x)
		bias = c.Select(tiny, c.plus(bias, 54), bias)
	}
	lowest := int64(math.Float64bits(math.Sqrt2 / 2)) // of the values of m
	moved := c.OpImm(mir.Add, c.bits(x), int64(math.Float64bits(1))-lowest)
	exponent := c.OpImm(mir.Or, c.OpImm(mir.LShr, moved, fractionBits), int64(math.Float64bits(1<<fractionBits)))
	e := c.sub(c.Bitcast(c.t, exponent), bias)
	fraction := c.OpImm(mir.And, moved, 1<<fractionBits-1)
	m := c.Bitcast(c.t, c.OpImm(mir.Add, fraction, lowest))
	f := c.plus(m, -1)

	s := c.div(f, c.plus(f, 2))
	square, twice := c.mul(s, s), c.add(s, s)
	tail := c.mul(c.mul(square, s), c.series(square, c.terms(6, 11), func(i int) float64 { return 2 / float64(2*i+3) }))
	if c.single {
		return pair{c.fma(e, c.k(math.Ln2), c.add(twice, tail)), c.k(0)}
	}
	// The rounding error of s, times the slope of the series.
	lost := c.div(c.fma(c.neg(s), f, c.sub(f, twice)), c.plus(f, 2))
	tail = c.fma(c.add(lost, lost), c.plus(square, 1), tail)
	whole := c.times(pair{e, c.k(0)}, c.k(math.Ln2), c.k(ln2Rest))
	head := c.sum(whole.high, twice)
	return c.sum(head.high, c.add(c.add(head.low, whole.low), tail))
}

// logEdges gives a logarithm its value where x is not positive and finite.
func (c calculator) logEdges(x, result value) value {
	result = c.Select(c.below(x, math.Inf(1)), result, x)
	return c.Select(c.is(x, 0), c.k(math.Inf(-1)), c.Select(c.below(x, 0), c.k(math.NaN()), result))
}

func (c calculator) log(x value) value { return c.logEdges(x, c.logOf(x).high) }

func (c calculator) scaledLog(x value, high, low float64) value {
	product := c.times(c.logOf(x), c.k(high), c.k(low))
	return c.logEdges(x, c.add(product.high, product.low))
}

func (c calculator) log2(x value) value  { return c.scaledLog(x, math.Log2E, log2eRest) }
func (c calculator) log10(x value) value { return c.scaledLog(x, math.Log10E, log10eRest) }

func (c calculator) log1p(x value) value {
	u := c.plus(x, 1)
	log := c.logOf(u)
	lost := c.div(c.sub(x, c.plus(u, -1)), u) // what rounding u dropped, times the slope
	return c.Select(c.is(x, 0), x, c.logEdges(u, c.add(log.high, c.add(log.low, lost))))
}

func (c calculator) pow(x, y value) value {
	a := c.abs(x)
	log := c.logOf(a)
	result := c.expOf(c.times(pair{c.logEdges(a, log.high), log.low}, y, c.k(0)))
	staysOne := c.Op(mir.And, c.is(a, 1), c.Compare(mir.Ordered, y, y)) // even for an infinite y
	result = c.Select(staysOne, c.k(1), result)

	isWhole := func(x value) value { return c.Compare(mir.Equal, c.round(mir.ToZero, x), x) }
	odd := c.Op(mir.And, isWhole(y), c.Not(isWhole(c.scale(y, 0.5))))
	result = c.Select(odd, c.signed(result, x), result)
	negative := c.Op(mir.And, c.below(x, 0), c.above(x, math.Inf(-1)))
	result = c.Select(c.Op(mir.And, negative, c.Not(isWhole(y))), c.k(math.NaN()), result)
	return c.Select(c.Op(mir.Or, c.is(y, 0), c.is(x, 1)), c.k(1), result)
}

func (c calculator) cbrt(x value) value {
	a := c.abs(x)
	root := c.exp(c.scale(c.logOf(a).high, 1.0/3))
	root = c.fma(c.sub(c.div(a, c.mul(root, root)), root), c.k(1.0/3), root) // one Newton step
	isOrdinary := c.Op(mir.And, c.above(a, 0), c.below(a, math.Inf(1)))
	return c.Select(isOrdinary, c.signed(root, x), x)
}

// halfExp returns exp(a)/2 without overflowing early.
func (c calculator) halfExp(a value) value {
	root := c.exp(c.scale(a, 0.5))
	return c.mul(c.scale(root, 0.5), root)
}

func (c calculator) sinh(x value) value {
	a := c.abs(x)
	e := c.expm1(a)
	isLarge, large := c.above(a, 700), c.halfExp(a)
	twice := c.add(e, c.div(e, c.plus(e, 1))) // exp(a) - exp(-a), without cancellation
	return c.signed(c.Select(isLarge, large, c.scale(twice, 0.5)), x)
}

func (c calculator) cosh(x value) value {
	half := c.halfExp(c.abs(x))
	return c.add(half, c.div(c.k(0.25), half))
}

func (c calculator) tanh(x value) value {
	e := c.expm1(c.scale(c.clamp(c.abs(x), 0, 20), 2))
	return c.signed(c.div(e, c.plus(e, 2)), x)
}

// inverseHyperbolic returns log1p(small), or log(2a) where a is so large that 1 is lost beside its square.
func (c calculator) inverseHyperbolic(a, small value) value {
	large := c.above(a, 0x1p28)
	log := c.log1p(c.Select(large, c.plus(a, -1), small))
	return c.add(log, c.Select(large, c.k(math.Ln2), c.k(0)))
}

func (c calculator) asinh(x value) value {
	a := c.abs(x)
	square := c.mul(a, a)
	root := c.sqrt(c.fma(a, a, c.k(1)))
	rootLessOne := c.div(square, c.plus(root, 1)) // without cancellation
	return c.signed(c.inverseHyperbolic(a, c.add(a, rootLessOne)), x)
}

func (c calculator) acosh(x value) value {
	t := c.plus(x, -1)
	isOutside := c.below(x, 1)
	root := c.sqrt(c.fma(t, t, c.add(t, t))) // of x*x - 1
	return c.Select(isOutside, c.k(math.NaN()), c.inverseHyperbolic(x, c.add(t, root)))
}

func (c calculator) atanh(x value) value {
	a := c.abs(x)
	ratioLessOne := c.div(c.add(a, a), c.sub(c.k(1), a)) // of (1+a) / (1-a)
	return c.signed(c.scale(c.log1p(ratioLessOne), 0.5), x)
}
