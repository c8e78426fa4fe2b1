package interp

import (
	"cmp"
	"math"
	"math/cmplx"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	cx "github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/num"
)

func complexOps() compilers {
	part := func(i int) compiler { return giving(func(x exec) Value { return x.arg(0).Elems()[i] }) }
	partwise := func(def *ir.OpDef) compiler {
		return giving(func(x exec) Value { return x.compute(def, cx.PartType(x.Type()), x.args()...) })
	}
	table := compilers{
		cx.Re: part(0), cx.Im: part(1),
		cx.Add: partwise(arith.AddF), cx.Sub: partwise(arith.SubF), cx.Neg: partwise(arith.NegF),
		cx.Create:   giving(func(x exec) Value { return list(x.args()...) }),
		cx.Bitcast:  giving(bitcast),
		cx.Equal:    giving(func(x exec) Value { return boolean(x.complexArg(0) == x.complexArg(1)) }),
		cx.NotEqual: giving(func(x exec) Value { return boolean(x.complexArg(0) != x.complexArg(1)) }),
	}
	unary := func(apply func(complex128) complex128) func(z, _ complex128) complex128 {
		return func(z, _ complex128) complex128 { return apply(z) }
	}
	for def, apply := range map[*ir.OpDef]func(z, w complex128) complex128{
		cx.Conj: unary(cmplx.Conj), cx.Cos: unary(cmplx.Cos), cx.Exp: unary(cmplx.Exp), cx.Log: unary(cmplx.Log),
		cx.Sin: unary(cmplx.Sin), cx.Sqrt: unary(cmplx.Sqrt), cx.Tan: unary(cmplx.Tan), cx.Tanh: unary(cmplx.Tanh),
		cx.Expm1: unary(expm1), cx.Log1p: unary(log1p), cx.Pow: cmplx.Pow, cx.PowI: cmplx.Pow,
		cx.Mul:   func(z, w complex128) complex128 { return z * w },
		cx.Div:   func(z, w complex128) complex128 { return z / w },
		cx.Abs:   func(z, _ complex128) complex128 { return complex(cmplx.Abs(z), 0) },
		cx.Angle: func(z, _ complex128) complex128 { return complex(cmplx.Phase(z), 0) },
		cx.Rsqrt: func(z, _ complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		cx.Sign:  func(z, _ complex128) complex128 { return z / complex(cmp.Or(cmplx.Abs(z), 1), 0) },
		cx.Atan2: func(y, x complex128) complex128 { return -1i * cmplx.Log((x+1i*y)/cmplx.Sqrt(x*x+y*y)) },
	} {
		table[def] = giving(func(x exec) Value {
			return x.complexResult(apply(x.complexArg(0), x.complexArg(len(x.in)-1)))
		})
	}
	return table
}

// expm1 and log1p keep the digits of a small number, which a sum with 1 would lose.
func expm1(z complex128) complex128 {
	if cmplx.Abs(z) < 1 {
		return 2 * cmplx.Exp(z/2) * cmplx.Sinh(z/2)
	}
	return cmplx.Exp(z) - 1
}

func log1p(z complex128) complex128 {
	if re, im := real(z), imag(z); cmplx.Abs(z) < 0.5 {
		return complex(math.Log1p(re*(2+re)+im*im)/2, math.Atan2(im, 1+re))
	}
	return cmplx.Log(1 + z)
}

func (x exec) partFormat() *num.Format {
	return cx.PartType(x.Operand(0).Type()).(*ir.FloatType).Format
}

func (x exec) complexArg(i int) complex128 {
	v := x.arg(i)
	if !v.isArray() {
		return complex(float64(v.Bits.Int64()), 0)
	}
	part := func(i int) float64 { return num.FloatFromBits(x.partFormat(), v.Elems()[i].Bits).Float64() }
	return complex(part(0), part(1))
}

func (x exec) complexResult(z complex128) Value {
	var cause *Cause
	for i, operand := range x.Operands() {
		for _, leaf := range x.Leaves(nil, operand.Type(), x.arg(i)) {
			cause = cmp.Or(cause, leaf.Poison())
		}
	}
	part := func(f float64) Value { return tainted(num.NewFloat(x.partFormat(), f).Bits(), cause) }
	if ir.IsScalar(x.Type()) {
		return part(real(z))
	}
	return list(part(real(z)), part(imag(z)))
}
