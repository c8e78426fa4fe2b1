package math

import (
	gomath "math"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// approximations returns patterns that compute elementary functions in f32
// without branches or calls. Each brings its argument near zero, where a short
// Taylor series is good to a few units in the last place, or uses one that does.
func approximations() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		approximation(math.Exp, "Split off a power of 2, and sum a series for the rest.", floats.exp),
		approximation(math.ExpM1, "Sum a series near 0, and else use exp.", floats.expm1),
		approximation(math.Log, "Split off the exponent, and sum a series for the fraction.", floats.log),
		approximation(math.Log2, "Scale the natural logarithm.", func(f floats, x *ir.Value) *ir.Value {
			return f.times(f.Make(math.Log, x), gomath.Log2E)
		}),
		approximation(math.Log1p, "Correct log(1 + x) for what that sum loses.", floats.log1p),
		approximation(math.Tanh, "Use expm1(-2|x|).", floats.tanh),
		approximation(math.Erf, "Sum a series near 0, and else use a continued fraction.", floats.erf),
		approximation(math.Sin, "Take whole quarter turns away, and sum a series.",
			func(f floats, x *ir.Value) *ir.Value { return f.sine(x, 0) }),
		approximation(math.Cos, "Use the sine, a quarter turn on.", func(f floats, x *ir.Value) *ir.Value {
			return f.sine(x, 1)
		}),
		approximation(math.Atan, "Reflect the argument toward 0, and sum a series.", floats.atan),
		approximation(math.Asin, "Use atan(x / sqrt(1 - x*x)).", func(f floats, x *ir.Value) *ir.Value {
			return f.Make(math.Atan, f.div(x, f.Make(math.Sqrt, f.mul(f.sub(f.number(1), x), f.plus(x, 1)))))
		}),
		approximation(math.Acos, "Use 2 * atan(sqrt((1 - x) / (1 + x))).", func(f floats, x *ir.Value) *ir.Value {
			return f.times(f.Make(math.Atan, f.Make(math.Sqrt, f.div(f.sub(f.number(1), x), f.plus(x, 1)))), 2)
		}),
	}
}

func approximation(def *ir.OpDef, doc string, compute func(f floats, x *ir.Value) *ir.Value) *rewrite.Pattern {
	name := "approximate-" + strings.TrimPrefix(def.Name, "math.")
	return &rewrite.Pattern{Name: name, Doc: doc, Root: def, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		b, elem := &rw.Builder, ir.ElemOf(op.Type())
		if shape := ir.ShapeOf(op.Type()); ir.Width(elem) > 32 || shape != nil && !shape.IsStatic() {
			return rw.Decline("the approximation is good only for f32, and needs constants of a known shape")
		}
		f := floats{b, ir.WithElem(op.Type(), ir.F32)}
		if elem == ir.F32 {
			return rw.Replace(op, compute(f, op.Operand(0)))
		}
		widened := arith.CastElements(b, arith.ExtF, ir.F32, op.Operand(0))
		return rw.Replace(op, arith.CastElements(b, arith.TruncF, elem, compute(f, widened)))
	}}
}

// floats builds arithmetic on f32, or on vectors or tensors of it.
type floats struct {
	*ir.Builder
	t ir.Type
}

func (f floats) number(x float64) *ir.Value {
	return arith.NewConstant(f.Builder, ir.Splat(f.t, ir.NewFloat(ir.F32, x)))
}

func (f floats) sub(x, y *ir.Value) *ir.Value           { return f.Make(arith.SubF, x, y) }
func (f floats) mul(x, y *ir.Value) *ir.Value           { return f.Make(arith.MulF, x, y) }
func (f floats) div(x, y *ir.Value) *ir.Value           { return f.Make(arith.DivF, x, y) }
func (f floats) plus(x *ir.Value, c float64) *ir.Value  { return f.Make(arith.AddF, x, f.number(c)) }
func (f floats) times(x *ir.Value, c float64) *ir.Value { return f.mul(x, f.number(c)) }

// when selects then if a predicate holds between x and a constant.
func (f floats) when(x *ir.Value, predicate scalar.FloatPredicate, c float64, then, otherwise *ir.Value) *ir.Value {
	return f.Make(arith.Select, arith.CompareF(f.Builder, predicate, x, f.number(c)), then, otherwise)
}

// series sums coefficient(k) * x^k for k below terms, by Horner's rule.
func (f floats) series(x *ir.Value, terms int, coefficient func(k float64) float64) *ir.Value {
	sum := f.number(coefficient(float64(terms - 1)))
	for k := terms - 2; k >= 0; k-- {
		sum = f.Make(math.Fma, sum, x, f.number(coefficient(float64(k))))
	}
	return sum
}

func factorial(n float64) float64   { return gomath.Round(gomath.Gamma(n + 1)) }
func alternating(k float64) float64 { return 1 - 2*gomath.Mod(k, 2) }

// reduce returns the whole number n nearest to x / period, and x - n * period.
// The period is taken in parts, so that the difference keeps its low digits.
func (f floats) reduce(x *ir.Value, period float64) (n, rest *ir.Value) {
	n, rest = f.Make(math.Floor, f.plus(f.times(x, 1/period), 0.5)), x
	for range 2 {
		part := float64(float32(period))
		rest, period = f.Make(math.Fma, n, f.number(-part), rest), period-part
	}
	return n, rest
}

// integer converts a whole number, and gives 0 for one that is NaN or too large.
func (f floats) integer(n *ir.Value) *ir.Value {
	return arith.CastElements(f.Builder, arith.FPToSI, ir.I32, f.when(f.Make(math.AbsF, n), scalar.OLT, 1<<30, n, f.number(0)))
}

// The layout of an f32.
const (
	f32Fraction = 23 // bits
	f32Bias     = 127
)

func (f floats) exp(x *ir.Value) *ir.Value {
	// Beyond these the result is 0 or infinite anyway.
	const lowest, highest = -104, 89
	x = f.when(x, scalar.OLT, lowest, f.number(lowest), f.when(x, scalar.OGT, highest, f.number(highest), x))
	n, rest := f.reduce(x, gomath.Ln2)
	result := f.series(rest, 8, func(k float64) float64 { return 1 / factorial(k) })
	// 2^n may not be an f32, but its two halves are.
	exponent := f.integer(n)
	half := arith.WithNumber(f.Builder, arith.ShRSI, exponent, 1)
	for _, part := range [...]*ir.Value{half, f.Make(arith.SubI, exponent, half)} {
		bits := arith.WithNumber(f.Builder, arith.ShLI, arith.WithNumber(f.Builder, arith.AddI, part, f32Bias), f32Fraction)
		result = f.mul(result, arith.CastElements(f.Builder, arith.Bitcast, ir.F32, bits))
	}
	return result
}

func (f floats) expm1(x *ir.Value) *ir.Value {
	near := f.mul(x, f.series(x, 9, func(k float64) float64 { return 1 / factorial(k+1) }))
	return f.when(f.Make(math.AbsF, x), scalar.OLT, 0.7, near, f.plus(f.Make(math.Exp, x), -1))
}

func (f floats) log(x *ir.Value) *ir.Value {
	const leastNormal = 0x1p-126
	b := f.Builder
	bits := arith.CastElements(b, arith.Bitcast, ir.I32, f.when(x, scalar.OLT, leastNormal, f.times(x, 1<<f32Fraction), x))
	// x = m * 2^exponent, with m between sqrt(1/2) and sqrt(2).
	exponent := arith.WithNumber(b, arith.ShRSI, arith.WithNumber(b, arith.SubI, bits, int64(gomath.Float32bits(gomath.Sqrt2/2))),
		f32Fraction)
	m := arith.CastElements(b, arith.Bitcast, ir.F32, f.Make(arith.SubI, bits, arith.WithNumber(b, arith.ShLI, exponent, f32Fraction)))
	doublings := arith.CastElements(b, arith.SIToFP, ir.F32, exponent)
	doublings = f.when(x, scalar.OLT, leastNormal, f.plus(doublings, -f32Fraction), doublings)
	s := f.div(f.plus(m, -1), f.plus(m, 1))
	result := f.Make(math.Fma, doublings, f.number(gomath.Ln2),
		f.mul(s, f.series(f.mul(s, s), 5, func(k float64) float64 { return 2 / (2*k + 1) })))
	result = f.when(x, scalar.OEQ, 0, f.number(gomath.Inf(-1)), f.when(x, scalar.OEQ, gomath.Inf(1), x, result))
	return f.when(x, scalar.FULT, 0, f.number(gomath.NaN()), result)
}

func (f floats) log1p(x *ir.Value) *ir.Value {
	sum := f.plus(x, 1)
	corrected := f.mul(f.Make(math.Log, sum), f.div(x, f.plus(sum, -1)))
	return f.when(sum, scalar.OEQ, 1, x, f.when(x, scalar.OEQ, gomath.Inf(1), x, corrected))
}

func (f floats) tanh(x *ir.Value) *ir.Value {
	t := f.Make(math.ExpM1, f.times(f.Make(math.AbsF, x), -2))
	return f.Make(math.CopySign, f.div(t, f.plus(t, 2)), x)
}

func (f floats) erf(x *ir.Value) *ir.Value {
	const crossing, saturated, depth = 1.5, 4, 16
	size := f.Make(math.AbsF, x)
	near := f.mul(x, f.series(f.mul(x, x), 14, func(k float64) float64 {
		return 2 / gomath.SqrtPi * alternating(k) / (factorial(k) * (2*k + 1))
	}))
	// erfc(a) = exp(-a*a) / sqrt(pi) / (a + (1/2) / (a + (2/2) / (a + ...))).
	a := f.when(size, scalar.OGT, saturated, f.number(saturated), size)
	fraction := a
	for k := depth; k > 0; k-- {
		fraction = f.Make(arith.AddF, a, f.div(f.number(float64(k)/2), fraction))
	}
	far := f.sub(f.number(1), f.div(f.Make(math.Exp, f.Make(arith.NegF, f.mul(a, a))), f.times(fraction, gomath.SqrtPi)))
	return f.when(size, scalar.OLT, crossing, near, f.Make(math.CopySign, far, x))
}

// sine returns the sine of x plus some quarter turns.
func (f floats) sine(x *ir.Value, quarters int64) *ir.Value {
	n, rest := f.reduce(x, gomath.Pi/2)
	square, quadrant := f.mul(rest, rest), arith.WithNumber(f.Builder, arith.AddI, f.integer(n), quarters)
	sin := f.mul(rest, f.series(square, 5, func(k float64) float64 { return alternating(k) / factorial(2*k+1) }))
	cos := f.series(square, 6, func(k float64) float64 { return alternating(k) / factorial(2*k) })
	has := func(bit int64) *ir.Value {
		return arith.Compare(f.Builder, scalar.NE, arith.WithNumber(f.Builder, arith.AndI, quadrant, bit),
			arith.Number(f.Builder, quadrant.Type(), 0))
	}
	result := f.Make(arith.Select, has(1), cos, sin)
	return f.Make(arith.Select, has(2), f.Make(arith.NegF, result), result)
}

func (f floats) atan(x *ir.Value) *ir.Value {
	// An angle is measured from whichever of 0, pi/4 and pi/2 is nearest.
	const low, high = gomath.Sqrt2 - 1, gomath.Sqrt2 + 1
	size := f.Make(math.AbsF, x)
	among := func(small, middle, large *ir.Value) *ir.Value {
		return f.when(size, scalar.OGT, high, large, f.when(size, scalar.OGT, low, middle, small))
	}
	t := among(size, f.div(f.plus(size, -1), f.plus(size, 1)), f.div(f.number(-1), size))
	series := f.series(f.mul(t, t), 9, func(k float64) float64 { return alternating(k) / (2*k + 1) })
	return f.Make(math.CopySign,
		f.Make(math.Fma, t, series, among(f.number(0), f.number(gomath.Pi/4), f.number(gomath.Pi/2))), x)
}
