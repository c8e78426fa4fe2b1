package vmath

import (
	"math"

	"github.com/irscope/irscope/codegen/mir"
)

// Below 1, erf is its Taylor series. Beyond that it is 1 - erfc, and erfc is exp(-x*x) times a function that changes slowly.

func (c calculator) erf(x value) value {
	near := c.mul(x, c.series(c.mul(x, x), c.terms(11, 19), func(i int) float64 {
		return 2 / math.SqrtPi * alternating(i) / (factorial(i) * float64(2*i+1))
	}))
	a := c.abs(x)
	return c.Select(c.below(a, 1), near, c.signed(c.sub(c.k(1), c.tail(a)), x))
}

func (c calculator) erfc(x value) value {
	tail := c.tail(c.abs(x))
	return c.Select(c.below(x, 0), c.sub(c.k(2), tail), tail)
}

// pivot is the argument that the change of variable in tail maps to zero.
const pivot = 3.75

// tail returns erfc(a) for a >= 0. The function (1+2a) * exp(a*a) * erfc(a) is
// smooth in t = (a-pivot)/(a+pivot), so a short Chebyshev series gives it.
func (c calculator) tail(a value) value {
	a = c.Op(mir.FLesser, c.k(30), a)
	t := c.div(c.plus(a, -pivot), c.plus(a, pivot))
	coefficients := tailSeries[:c.terms(14, 25)]
	b1, b2 := c.k(0), c.k(0)                     // the last two sums
	for i := len(coefficients) - 1; i > 0; i-- { // Clenshaw's recurrence
		b1, b2 = c.fma(c.add(t, t), b1, c.sub(c.k(coefficients[i]), b2)), b1
	}
	smooth := c.fma(t, b1, c.sub(c.k(coefficients[0]), b2))
	factor := c.div(smooth, c.fma(a, c.k(2), c.k(1)))
	minusSquare := c.times(pair{a, c.k(0)}, c.neg(a), c.k(0))
	return c.mul(factor, c.expOf(minusSquare))
}

// tailSeries holds the Chebyshev coefficients for tail, from the function's values at 48 nodes.
var tailSeries = [...]float64{
	1.1775789345674017, -0.004590054580646478, -0.08424913336651792, 0.05920993999819189,
	-0.026658668435305753, 0.009074997670705265, -0.002413163540417608, 0.0004907758365258086,
	-6.916973302501207e-05, 4.13902798607301e-06, 7.74038306619849e-07, -2.1886401049234397e-07,
	1.076499946567091e-08, 4.521959811218287e-09, -7.754400208831351e-10, -6.318088340886684e-11,
	2.86879501093067e-11, 1.9455868545777347e-13, -9.65469674843344e-13, 3.25254814814874e-14,
	3.3478119482868056e-14, -1.864562880419313e-15, -1.2507950530688648e-15, 7.418235256624044e-17,
	5.068148904796111e-17,
}
