package complex

import (
	gomath "math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/math"
)

// The elementary functions of a complex number, with the care that large, small and special values need.

func (r reals) infinity(sign int) *ir.Value { return r.number(gomath.Inf(sign)) }
func (r reals) nan() *ir.Value              { return r.number(gomath.NaN()) }
func (r reals) angle(z parts) *ir.Value     { return r.do(math.Atan2, z.im, z.re) }

// mayBeNonFinite reports whether the flags leave NaN or infinity to be handled.
func (r reals) mayBeNonFinite() bool { return r.flags&finite != finite }

// A modulusPower says which power of |z| is wanted.
type modulusPower int

const (
	plainModulus modulusPower = iota
	rootOfModulus
	inverseRootOfModulus
)

// modulus uses |z| = large * sqrt(1 + (small/large)^2), which is NaN only if both parts are 0 or infinite.
func (r reals) modulus(z parts, power modulusPower) *ir.Value {
	x, y := r.abs(z.re), r.abs(z.im)
	large, small := r.do(arith.MaximumF, x, y), r.do(arith.MinimumF, x, y)
	n := r.nonFinite()
	ratio := n.div(small, large)
	sum := n.add(n.mul(ratio, ratio), r.number(1))
	var result *ir.Value
	switch power {
	case plainModulus:
		result = n.mul(large, n.do(math.Sqrt, sum))
	case rootOfModulus:
		result = n.mul(n.do(math.Sqrt, large), n.do(math.PowF, sum, r.number(0.25)))
	case inverseRootOfModulus:
		result, small = n.mul(n.do(math.Rsqrt, large), n.do(math.Sqrt, n.do(math.Rsqrt, sum))), n.do(math.Rsqrt, small)
	}
	return r.choose(n.isNaN(result), small, result)
}

// exp multiplies by e^(re/2) twice where e^re alone would overflow.
func (r reals) exp(z parts) parts {
	zero, whole, half := r.number(0), r.do(math.Exp, z.re), r.do(math.Exp, r.mul(z.re, r.number(0.5)))
	overflows := r.is(whole, "oeq", r.infinity(1))
	scale := func(x *ir.Value) *ir.Value { return r.choose(overflows, r.mul(r.mul(half, x), half), r.mul(whole, x)) }
	return parts{scale(r.do(math.Cos, z.im)),
		r.choose(r.strict().is(z.im, "oeq", zero), zero, scale(r.do(math.Sin, z.im)))}
}

func (r reals) expm1(z parts) parts {
	zero, one, growth, cosm1 := r.number(0), r.number(1), r.do(math.ExpM1, z.re), r.cosMinusOne(z.im)
	re := r.add(r.mul(growth, r.add(cosm1, one)), cosm1)
	return parts{re, r.choose(r.is(z.im, "oeq", zero), zero, r.mul(r.add(growth, one), r.do(math.Sin, z.im)))}
}

// cosMinusOne uses, within pi/4 of zero, the polynomial of cosm1 in Stephen Moshier's Cephes library.
func (r reals) cosMinusOne(x *ir.Value) *ir.Value {
	square := r.mul(x, x)
	series := r.number(4.7377507964246204691685e-14)
	for _, c := range [...]float64{
		-1.1470284843425359765671e-11, 2.0876754287081521758361e-9, -2.7557319214999787979814e-7,
		2.4801587301570552304991e-5, -1.3888888888888872993737e-3, 4.1666666666666666609054e-2,
	} {
		series = r.do(math.Fma, series, square, r.number(c))
	}
	near := r.strict().add(r.mul(r.mul(square, square), series), r.mul(r.number(-0.5), square))
	const quarterPiSquared = 0.61685
	return r.choose(r.is(square, "oge", r.number(quarterPiSquared)), r.add(r.do(math.Cos, x), r.number(-1)), near)
}

func (r reals) log1p(z parts) parts {
	one := r.number(1)
	shifted := r.add(z.re, one)
	x, y := r.abs(shifted), r.abs(z.im)
	large, small := r.do(arith.MaximumF, x, y), r.do(arith.MinimumF, x, y)
	ofLarge := r.do(math.Log1p, r.choose(r.is(shifted, "ogt", y), z.re, r.sub(large, one)))
	n := r.nonFinite()
	ratio := n.div(small, large)
	re := n.add(n.mul(r.number(0.5), n.do(math.Log1p, n.mul(ratio, ratio))), ofLarge)
	return parts{r.choose(n.isNaN(re), small, re), r.angle(parts{shifted, z.im})}
}

// hyperbolic returns cosh x and sinh x. As a difference of powers, sinh loses small values, so that needs the flag afn.
func (r reals) hyperbolic(x *ir.Value) (cosh, sinh *ir.Value) {
	if r.flags&arith.ApproxFunc == 0 {
		return r.do(math.Cosh, x), r.do(math.Sinh, x)
	}
	half, exp := r.number(0.5), r.do(math.Exp, x)
	up, down := r.mul(half, exp), r.div(half, exp)
	return r.add(up, down), r.sub(up, down)
}

func (r reals) sin(z parts) parts {
	cosh, sinh := r.hyperbolic(z.im)
	return parts{r.mul(cosh, r.do(math.Sin, z.re)), r.mul(sinh, r.do(math.Cos, z.re))}
}

func (r reals) cos(z parts) parts {
	cosh, sinh := r.hyperbolic(z.im)
	return parts{r.mul(cosh, r.do(math.Cos, z.re)), r.mul(r.do(arith.NegF, sinh), r.do(math.Sin, z.re))}
}

func (r reals) tan(z parts) parts {
	minusOne := r.number(-1)
	w := r.tanh(parts{r.mul(z.im, minusOne), z.re})
	return parts{w.im, r.mul(w.re, minusOne)}
}

func (r reals) tanh(z parts) parts {
	minusOne, four, inf := r.number(-1), r.number(4), r.infinity(1)
	twice := r.add(z.re, z.re)
	up, down, cos := r.do(math.ExpM1, twice), r.do(math.ExpM1, r.mul(minusOne, twice)), r.do(math.Cos, z.im)
	sum, imAbove := r.add(up, down), r.mul(four, r.mul(cos, r.do(math.Sin, z.im)))
	w := r.over(parts{r.sub(up, down), imAbove}, r.add(sum, r.mul(r.mul(cos, cos), four)))
	w.re = r.choose(r.is(sum, "oeq", inf), r.do(math.CopySign, minusOne, z.re), w.re)
	if !r.mayBeNonFinite() {
		return w
	}
	zero, infinite, undefined := r.number(0), r.is(r.abs(z.re), "oeq", inf), r.isNaN(imAbove)
	bounded := r.do(arith.XOrI, infinite, arith.Number(r.b, ir.I1, 1))
	return parts{
		r.choose(r.and(undefined, bounded), r.nan(), w.re),
		r.choose(r.or(r.is(z.im, "oeq", zero), r.and(infinite, undefined)), zero, w.im),
	}
}

func (r reals) sqrt(z parts) parts {
	zero, size, angle := r.number(0), r.modulus(z, rootOfModulus), r.mul(r.angle(z), r.number(0.5))
	sin := r.do(math.Sin, angle)
	w := parts{r.mul(size, r.do(math.Cos, angle)), r.choose(r.is(sin, "oeq", zero), zero, r.mul(size, sin))}
	if r.mayBeNonFinite() {
		inf, height := r.infinity(1), r.abs(z.im)
		tall, farLeft := r.is(height, "oeq", inf), r.is(z.re, "oeq", r.infinity(-1))
		w.re = r.choose(r.or(tall, r.is(z.re, "oeq", inf)), inf,
			r.choose(r.and(farLeft, r.is(height, "one", inf)), zero, w.re))
		w.im = r.choose(r.or(tall, farLeft), r.do(math.CopySign, inf, z.im),
			r.choose(r.strict().isNaN(size), r.nan(), w.im))
	}
	return r.chooseParts(r.is(size, "oeq", zero), parts{zero, zero}, w)
}

func (r reals) rsqrt(z parts) parts {
	zero, inf, angle := r.number(0), r.infinity(1), r.mul(r.angle(z), r.number(-0.5))
	w := r.scaled(r.modulus(z, inverseRootOfModulus), parts{r.do(math.Cos, angle), r.do(math.Sin, angle)})
	if r.mayBeNonFinite() {
		infinite := r.or(r.and(r.is(r.abs(z.im), "oeq", inf), r.isNaN(z.re)), r.is(r.abs(z.re), "oeq", inf))
		w = r.chooseParts(infinite, parts{r.do(math.CopySign, zero, z.re),
			r.mul(r.number(-1), r.do(math.CopySign, zero, z.im))}, w)
	}
	return r.chooseParts(r.and(r.is(z.re, "oeq", zero), r.is(z.im, "oeq", zero)), parts{inf, r.nan()}, w)
}

func (r reals) sign(z []*ir.Value) *ir.Value {
	x, zero := r.split(z[0]), r.number(0)
	isZero := r.and(r.strict().is(x.re, "oeq", zero), r.strict().is(x.im, "oeq", zero))
	return r.choose(isZero, z[0], r.join(r.over(x, r.do(complex.Abs, z[0]))))
}

func (r reals) atan2(z []*ir.Value) *ir.Value {
	y, x, zero := z[0], z[1], r.number(0)
	size := r.do(complex.Sqrt, r.do(complex.Add, r.do(complex.Mul, x, x), r.do(complex.Mul, y, y)))
	point := r.do(complex.Add, x, r.do(complex.Mul, r.join(parts{zero, r.number(1)}), y))
	log := r.do(complex.Log, r.do(complex.Div, point, size))
	return r.do(complex.Mul, r.join(parts{zero, r.number(-1)}), log)
}

func (r reals) pow(z []*ir.Value) *ir.Value {
	power, base, size := r.split(z[1]), r.split(z[0]), r.do(complex.Abs, z[0])
	angle := r.angle(base)
	scale := r.mul(r.do(math.PowF, size, power.re), r.do(math.Exp, r.mul(r.do(arith.NegF, power.im), angle)))
	turn := r.add(r.mul(power.re, angle), r.mul(power.im, r.do(math.Log, size)))
	w := r.join(r.scaled(scale, parts{r.do(math.Cos, turn), r.do(math.Sin, turn)}))

	zero, one, inf := r.number(0), r.number(1), r.infinity(1)
	wZero, wOne := r.join(parts{zero, zero}), r.join(parts{one, zero})
	realPower, realBase, zeroth := r.is(power.im, "oeq", zero), r.is(base.im, "oeq", zero), r.is(power.re, "oeq", zero)
	ofZero := r.and(r.and(r.is(size, "oeq", zero), realPower), r.is(zero, "ole", power.re))
	w = r.choose(ofZero, r.choose(zeroth, wOne, wZero), w)
	w = r.choose(r.and(zeroth, realPower), wOne, w)
	w = r.choose(r.and(r.is(base.re, "oeq", one), realBase), wOne, w)
	ofInfinity := r.and(r.is(base.re, "oeq", inf), realBase)
	w = r.choose(r.and(ofInfinity, r.and(realPower, r.is(power.re, "ogt", zero))), r.join(parts{inf, zero}), w)
	return r.choose(r.and(ofInfinity, r.and(realPower, r.is(power.re, "olt", zero))), wZero, w)
}
