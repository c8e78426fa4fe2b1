package vmath

import (
	"math"

	"github.com/irscope/irscope/codegen/mir"
)

// Half of pi, as the sum of three f64.
const (
	halfPi1 = 0x1.921fb54442d18p+0
	halfPi2 = 0x1.1a62633145c07p-54
	halfPi3 = -0x1.f1976b7ed8fbcp-110
)

// reduce returns a whole k and a small r such that x = k*pi/2 + r, but for whole turns.
func (c calculator) reduce(x value) (k, r value) {
	k = c.round(mir.ToEven, c.scale(x, 2/math.Pi))
	return k, c.fma(k, c.k(-halfPi3), c.fma(k, c.k(-halfPi2), c.fma(k, c.k(-halfPi1), x)))
}

// sineAt returns sin(k*pi/2 + r).
func (c calculator) sineAt(k, r value) value {
	square, n := c.mul(r, r), c.terms(5, 8)
	sine := c.fma(c.mul(square, r), c.series(square, n, func(i int) float64 { return -alternating(i) / factorial(2*i+3) }), r)
	cosine := c.series(square, n+1, func(i int) float64 { return alternating(i) / factorial(2*i) })
	quadrant := c.fma(c.round(mir.Down, c.scale(k, 0.25)), c.k(-4), k)
	result := c.Select(c.is(c.abs(c.plus(quadrant, -2)), 1), cosine, sine)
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
	turns, square := pick(c.k(0), c.k(0.5), c.k(1)), c.mul(t, t)
	tail := c.series(square, c.terms(10, 20), func(i int) float64 { return -alternating(i) / float64(2*i+3) })
	small := c.add(t, c.fma(c.mul(square, t), tail, c.scale(turns, halfPi2)))
	return c.signed(c.fma(turns, c.k(halfPi1), small), x)
}

func (c calculator) atan2(y, x value) value {
	a, b := c.abs(y), c.abs(x)
	ratio := c.Select(c.Compare(mir.Equal, a, b), c.Select(c.is(a, 0), a, c.k(1)), c.div(a, b))
	angle := c.atan(ratio)
	opposite := c.plus(c.sub(c.k(2*halfPi2), angle), 2*halfPi1)
	return c.signed(c.Select(c.below(c.signed(c.k(1), x), 0), opposite, angle), y)
}

// otherSide returns sqrt(1 - x*x).
func (c calculator) otherSide(x value) value { return c.sqrt(c.fma(c.neg(x), x, c.k(1))) }

func (c calculator) asin(x value) value { return c.atan(c.div(x, c.otherSide(x))) }
func (c calculator) acos(x value) value { return c.atan2(c.otherSide(x), x) }
