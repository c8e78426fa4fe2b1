// Package vmath builds the functions of C's math library out of plain mir
// arithmetic. One recipe serves scalars and vectors on every target, and has no
// branch but for huge arguments of sin, cos and tan.
//
// Everything is computed in f64, with shorter series when the result is f32.
// An f32 result is within 1 ulp. An f64 result is within 4 ulp, except for tan,
// erf and erfc (8 ulp) and pow (32 ulp, for results near the ends of the range).
package vmath

import (
	"math"

	"github.com/irscope/irscope/codegen/mir"
)

type value = *mir.Value

// A calculator does f64 arithmetic on some number of lanes.
type calculator struct {
	*mir.Builder
	t      mir.Type
	single bool // the result is rounded to f32
}

// Expand returns the value of a Math op on f32 or f64 lanes.
func Expand(b *mir.Builder, v *mir.Value) *mir.Value {
	c := calculator{b, v.Type.WithElem(mir.F64), v.Type.Elem() == mir.F32}
	x, y := b.Resize(mir.FExt, c.t, v.Args[0]), b.Resize(mir.FExt, c.t, v.Args[len(v.Args)-1])
	var result value
	switch f := mir.MathFunc(v.Imm); f {
	case mir.Pow:
		result = c.pow(x, y)
	case mir.Atan2:
		result = c.atan2(x, y)
	default:
		result = unary[f](c, x)
	}
	return b.Resize(mir.FExt, v.Type, result)
}

var unary = [...]func(calculator, value) value{
	mir.Exp: calculator.exp, mir.Exp2: calculator.exp2, mir.Exp10: calculator.exp10, mir.Expm1: calculator.expm1,
	mir.Log: calculator.log, mir.LogTwo: calculator.log2, mir.LogTen: calculator.log10, mir.Log1p: calculator.log1p,
	mir.Sin: calculator.sin, mir.Cos: calculator.cos, mir.Tan: calculator.tan,
	mir.Asin: calculator.asin, mir.Acos: calculator.acos, mir.Atan: calculator.atan,
	mir.Sinh: calculator.sinh, mir.Cosh: calculator.cosh, mir.Tanh: calculator.tanh,
	mir.Asinh: calculator.asinh, mir.Acosh: calculator.acosh, mir.Atanh: calculator.atanh,
	mir.Cbrt: calculator.cbrt, mir.Erf: calculator.erf, mir.Erfc: calculator.erfc,
}

// CopySign returns the magnitude of x with the sign of y.
func CopySign(b *mir.Builder, x, y *mir.Value) *mir.Value {
	t, sign := x.Type, int64(1)<<(x.Type.Bits()-1)
	if t.Bits() < 32 { // these live in integer registers
		x, y = b.Bitcast(t.AsInt(), x), b.Bitcast(t.AsInt(), y)
	}
	return b.Bitcast(t, b.Op(mir.Or, b.OpImm(mir.And, x, ^sign), b.OpImm(mir.And, y, sign)))
}

// Remainder returns C's fmod of two scalars, exactly: it doubles the divisor
// up to the dividend, then subtracts it on the way back down.
func Remainder(b *mir.Builder, x, y *mir.Value) *mir.Value {
	c := calculator{Builder: b, t: x.Type}
	valid := c.Op(mir.And, c.below(c.abs(x), math.Inf(1)), c.above(c.abs(y), 0))
	rest, divisor := c.Select(valid, c.abs(x), c.k(0)), c.Select(valid, c.abs(y), c.k(1))
	step := c.Repeat([]value{divisor}, func(carried []value) ([]value, value) {
		doubled := c.scale(carried[0], 2)
		fits := c.Compare(mir.LessEqual, doubled, rest)
		return []value{c.Select(fits, doubled, carried[0])}, fits
	})[0]
	rest = c.Repeat([]value{rest, step}, func(carried []value) ([]value, value) {
		rest, step := carried[0], carried[1]
		rest = c.Select(c.Compare(mir.GreaterEqual, rest, step), c.sub(rest, step), rest)
		return []value{rest, c.scale(step, 0.5)}, c.Compare(mir.Greater, step, divisor)
	})[0]
	return c.Select(valid, c.signed(rest, x), c.k(math.NaN()))
}

func (c calculator) k(x float64) value              { return c.Float(c.t, x) }
func (c calculator) add(x, y value) value           { return c.Op(mir.FAdd, x, y) }
func (c calculator) sub(x, y value) value           { return c.Op(mir.FSub, x, y) }
func (c calculator) mul(x, y value) value           { return c.Op(mir.FMul, x, y) }
func (c calculator) div(x, y value) value           { return c.Op(mir.FDiv, x, y) }
func (c calculator) fma(x, y, z value) value        { return c.Op(mir.FMA, x, y, z) }
func (c calculator) neg(x value) value              { return c.Op(mir.FNeg, x) }
func (c calculator) abs(x value) value              { return c.Op(mir.FAbs, x) }
func (c calculator) sqrt(x value) value             { return c.Op(mir.Sqrt, x) }
func (c calculator) plus(x value, k float64) value  { return c.add(x, c.k(k)) }
func (c calculator) scale(x value, k float64) value { return c.mul(x, c.k(k)) }
func (c calculator) below(x value, k float64) value { return c.Compare(mir.Less, x, c.k(k)) }
func (c calculator) above(x value, k float64) value { return c.Compare(mir.Greater, x, c.k(k)) }
func (c calculator) is(x value, k float64) value    { return c.Compare(mir.Equal, x, c.k(k)) }
func (c calculator) signed(x, like value) value     { return CopySign(c.Builder, x, like) }
func (c calculator) bits(x value) value             { return c.Bitcast(c.t.AsInt(), x) }

func (c calculator) round(direction mir.Rounding, x value) value {
	return c.Emit(mir.Round, c.t, int64(direction), x)
}

// clamp limits x to a range, and lets a NaN through.
func (c calculator) clamp(x value, low, high float64) value {
	return c.Op(mir.FGreater, c.k(low), c.Op(mir.FLesser, c.k(high), x))
}

// terms chooses the length of a series.
func (c calculator) terms(single, double int) int {
	if c.single {
		return single
	}
	return double
}

// series evaluates a polynomial of n terms by Horner's rule.
func (c calculator) series(x value, n int, coefficient func(i int) float64) value {
	sum := c.k(coefficient(n - 1))
	for i := n - 2; i >= 0; i-- {
		sum = c.fma(sum, x, c.k(coefficient(i)))
	}
	return sum
}

func factorial(n int) float64 {
	product := 1.0
	for i := 2; i <= n; i++ {
		product *= float64(i)
	}
	return product
}

// alternating returns 1, -1, 1... for i = 0, 1, 2...
func alternating(i int) float64 { return float64(1 - i%2*2) }

// A pair is a number with twice the precision, as the sum of two.
type pair struct{ high, low value }

// times returns x * (high + low).
func (c calculator) times(x pair, high, low value) pair {
	product := c.mul(x.high, high)
	if c.single {
		return pair{product, c.k(0)}
	}
	roundingError := c.fma(x.high, high, c.neg(product))
	return pair{product, c.fma(x.low, high, c.fma(x.high, low, roundingError))}
}

// sum returns big + small exactly.
func (c calculator) sum(big, small value) pair {
	high := c.add(big, small)
	return pair{high, c.add(c.sub(big, high), small)}
}
