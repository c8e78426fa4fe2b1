package vmath

import (
	"math"

	"github.com/irscope/irscope/codegen/mir"
)

// An angle is reduced to a number of quarter turns and a rest of at most pi/4, on which a short series is accurate.
// The quarter turns then choose between the rest's sine and cosine, and give the sign. The inverse functions all go through atan.

// Half of pi, as the sum of three f64.
const (
	halfPi1 = 0x1.921fb54442d18p+0
	halfPi2 = 0x1.1a62633145c07p-54
	halfPi3 = -0x1.f1976b7ed8fbcp-110
)

// reduce returns a whole k and a small r such that x = k*pi/2 + r, but for whole turns.
func (c calculator) reduce(x value) (k, r value) {
	k = c.round(mir.ToEven, c.scale(x, 2/math.Pi))
	r = c.fma(k, c.k(-halfPi3), c.fma(k, c.k(-halfPi2), c.fma(k, c.k(-halfPi1), x)))
	huge := c.Op(mir.And, c.above(c.abs(x), 0x1p40), c.below(c.abs(x), math.Inf(1)))
	reduced := c.When(c.Reduce(mir.Or, huge), []value{k, r}, func() []value {
		exactK, exactR := c.reduceLanes(x)
		return []value{c.Select(huge, exactK, k), c.Select(huge, exactR, r)}
	})
	return reduced[0], reduced[1]
}

// reduceLanes reduces huge arguments, one lane after another.
func (c calculator) reduceLanes(x value) (k, r value) {
	size := int64(c.t.Bytes())
	bits := c.ConstVector(mir.I64.WithLanes(len(twoOverPi)), func(i int) int64 { return int64(twoOverPi[i]) })
	table := c.Emit(mir.Slot, mir.I64, int64(bits.Type.Bytes()))
	lanes := c.Emit(mir.Slot, mir.I64, 2*size) // those of x, which become those of k, and then those of r
	c.Store(table, bits)
	c.Store(lanes, x)
	scalar := calculator{Builder: c.Builder, t: mir.F64}
	c.Repeat([]value{c.Const(mir.I64, 0)}, func(offset []value) ([]value, value) {
		lane, next := c.Op(mir.Add, lanes, offset[0]), c.OpImm(mir.Add, offset[0], 8)
		k, r := scalar.reduceHuge(c.Load(mir.F64, lane), table)
		c.Store(lane, k)
		c.Store(c.OpImm(mir.Add, lane, size), r)
		return []value{next}, c.CompareImm(mir.Less, next, size)
	})
	return c.Load(c.t, lanes), c.Load(c.t, c.OpImm(mir.Add, lanes, size))
}

// reduceHuge follows Payne and Hanek. With x = m * 2^e, the leading bits of 2/pi
// add only whole turns, so it multiplies m by the next 192, in fixed point.
func (c calculator) reduceHuge(x, table value) (k, r value) {
	m := c.OpImm(mir.Or, c.OpImm(mir.And, c.bits(x), 1<<fractionBits-1), 1<<fractionBits)
	exponent := c.OpImm(mir.LShr, c.bits(c.abs(x)), fractionBits)
	firstBit := c.OpImm(mir.SMax, c.OpImm(mir.Add, exponent, 64-2-exponentBias-fractionBits), 0)
	firstWord := c.OpImm(mir.LShr, firstBit, 6)
	start := c.Op(mir.Add, table, c.OpImm(mir.Mul, firstWord, 8))
	shift := c.OpImm(mir.And, firstBit, 63)
	word := func(i int64) value {
		high, low := c.Load(mir.I64, c.OpImm(mir.Add, start, 8*i)), c.Load(mir.I64, c.OpImm(mir.Add, start, 8*i+8))
		low = c.Op(mir.LShr, c.OpImm(mir.LShr, low, 1), c.OpImm(mir.Xor, shift, 63)) // by 64 - shift, which may be 64
		return c.Op(mir.Or, c.Op(mir.Shl, high, shift), low)
	}
	middle := word(1)
	partial := c.Op(mir.Mul, m, middle)
	low := c.Op(mir.Add, partial, c.Op(mir.UMulHigh, m, word(2)))
	carry := c.Resize(mir.ZExt, mir.I64, c.Compare(mir.Less|mir.Unsigned, low, partial))
	turn := c.Op(mir.Add, c.Op(mir.Add, c.Op(mir.Mul, m, word(0)), c.Op(mir.UMulHigh, m, middle)), carry)

	// The top two bits of the turn are its quadrant.
	quadrant := c.OpImm(mir.LShr, c.OpImm(mir.Add, turn, 1<<61), 62)
	rest := c.Convert(mir.SIToF, c.t, c.OpImm(mir.AShr, c.OpImm(mir.Shl, turn, 2), 2))
	rest = c.fma(c.Convert(mir.UIToF, c.t, low), c.k(0x1p-64), rest)
	sign := c.signed(c.k(1), x)
	return c.mul(c.Convert(mir.SIToF, c.t, quadrant), sign), c.mul(c.scale(rest, halfPi1*0x1p-62), sign)
}

// twoOverPi holds the bits of 2/pi, from a word before the point on.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// sineAt returns sin(k*pi/2 + r).
func (c calculator) sineAt(k, r value) value {
	square, n := c.mul(r, r), c.terms(5, 8)
	tail := c.series(square, n, func(i int) float64 { return -alternating(i) / factorial(2*i+3) })
	sine := c.fma(c.mul(square, r), tail, r)
	cosine := c.series(square, n+1, func(i int) float64 { return alternating(i) / factorial(2*i) })
	quadrant := c.fma(c.round(mir.Down, c.scale(k, 0.25)), c.k(-4), k)
	isOdd := c.is(c.abs(c.plus(quadrant, -2)), 1)
	result := c.Select(isOdd, cosine, sine)
	return c.Select(c.above(quadrant, 1), c.neg(result), result)
}

func (c calculator) sin(x value) value { return c.Select(c.is(x, 0), x, c.sineAt(c.reduce(x))) }

func (c calculator) cos(x value) value {
	k, r := c.reduce(x)
	return c.sineAt(c.plus(k, 1), r)
}

func (c calculator) tan(x value) value {
	k, r := c.reduce(x)
	return c.Select(c.is(x, 0), x, c.div(c.sineAt(k, r), c.sineAt(c.plus(k, 1), r)))
}

// atan moves its argument below tan(pi/8) by turning it through pi/4 or pi/2.
func (c calculator) atan(x value) value {
	a := c.abs(x)
	middle, far := c.above(a, math.Sqrt2-1), c.above(a, math.Sqrt2+1)
	pick := func(near, between, beyond value) value { return c.Select(far, beyond, c.Select(middle, between, near)) }
	t := c.div(pick(a, c.plus(a, -1), c.k(-1)), pick(c.k(1), c.plus(a, 1), a))
	turns := pick(c.k(0), c.k(0.5), c.k(1)) // in units of pi/2
	square := c.mul(t, t)
	tail := c.series(square, c.terms(10, 20), func(i int) float64 { return -alternating(i) / float64(2*i+3) })
	small := c.add(t, c.fma(c.mul(square, t), tail, c.scale(turns, halfPi2)))
	return c.signed(c.fma(turns, c.k(halfPi1), small), x)
}

func (c calculator) atan2(y, x value) value {
	a, b := c.abs(y), c.abs(x)
	ratio := c.Select(c.Compare(mir.Equal, a, b), c.Select(c.is(a, 0), a, c.k(1)), c.div(a, b))
	angle := c.atan(ratio)
	opposite := c.plus(c.sub(c.k(2*halfPi2), angle), 2*halfPi1)
	isLeft := c.below(c.signed(c.k(1), x), 0) // for -0 too
	return c.signed(c.Select(isLeft, opposite, angle), y)
}

// otherSide returns sqrt(1 - x*x).
func (c calculator) otherSide(x value) value { return c.sqrt(c.fma(c.neg(x), x, c.k(1))) }

func (c calculator) asin(x value) value { return c.atan(c.div(x, c.otherSide(x))) }
func (c calculator) acos(x value) value { return c.atan2(c.otherSide(x), x) }
