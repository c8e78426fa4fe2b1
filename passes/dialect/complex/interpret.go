package complex

// A complex number is held as a list of its two parts. Sums are exact in the parts' own format.
// All else is computed with Go's complex128, and rounded once.

import (
	"cmp"
	gomath "math"
	"math/cmplx"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/num"
)

func interpretation() interp.Support {
	return interp.Support{IsInexact: isArithmetic, Ops: ir.Table[interp.Compiler]{
		complex.Create:   interp.Giving(func(x interp.Exec) interp.Value { return interp.List(x.Args()...) }),
		complex.Re:       interp.Giving(func(x interp.Exec) interp.Value { return x.Arg(0).Elems()[0] }),
		complex.Im:       interp.Giving(func(x interp.Exec) interp.Value { return x.Arg(0).Elems()[1] }),
		complex.Bitcast:  interp.Giving(shared.Bitcast),
		complex.Equal:    interp.Giving(func(x interp.Exec) interp.Value { return interp.Bool(goOperand(x, 0) == goOperand(x, 1)) }),
		complex.NotEqual: interp.Giving(func(x interp.Exec) interp.Value { return interp.Bool(goOperand(x, 0) != goOperand(x, 1)) }),

		complex.Add: onEachPart(arith.AddF),
		complex.Sub: onEachPart(arith.SubF),
		complex.Neg: onEachPart(arith.NegF),

		complex.Abs:   goUnary(func(z complex128) complex128 { return goComplex(cmplx.Abs(z), 0) }),
		complex.Angle: goUnary(func(z complex128) complex128 { return goComplex(cmplx.Phase(z), 0) }),
		complex.Conj:  goUnary(cmplx.Conj),
		complex.Cos:   goUnary(cmplx.Cos),
		complex.Exp:   goUnary(cmplx.Exp),
		complex.Expm1: goUnary(goExpm1),
		complex.Log:   goUnary(cmplx.Log),
		complex.Log1p: goUnary(goLog1p),
		complex.Rsqrt: goUnary(func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) }),
		complex.Sign:  goUnary(func(z complex128) complex128 { return z / goComplex(cmp.Or(cmplx.Abs(z), 1), 0) }),
		complex.Sin:   goUnary(cmplx.Sin),
		complex.Sqrt:  goUnary(cmplx.Sqrt),
		complex.Tan:   goUnary(cmplx.Tan),
		complex.Tanh:  goUnary(cmplx.Tanh),

		complex.Atan2: goBinary(func(y, x complex128) complex128 { return -1i * cmplx.Log((x+1i*y)/cmplx.Sqrt(x*x+y*y)) }),
		complex.Div:   goBinary(func(z, w complex128) complex128 { return z / w }),
		complex.Mul:   goBinary(func(z, w complex128) complex128 { return z * w }),
		complex.Pow:   goBinary(cmplx.Pow),
		complex.PowI:  goBinary(cmplx.Pow),
	}}
}

func onEachPart(def *ir.OpDef) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value { return x.Compute(def, complex.PartType(x.Type()), x.Args()...) })
}

func goUnary(apply func(z complex128) complex128) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value { return roundedResult(x, apply(goOperand(x, 0))) })
}

func goBinary(apply func(z, w complex128) complex128) interp.Compiler {
	return interp.Giving(func(x interp.Exec) interp.Value { return roundedResult(x, apply(goOperand(x, 0), goOperand(x, 1))) })
}

// goExpm1 and goLog1p keep the digits of a small number, which a sum with 1 would lose.
func goExpm1(z complex128) complex128 {
	if cmplx.Abs(z) < 1 {
		return 2 * cmplx.Exp(z/2) * cmplx.Sinh(z/2)
	}
	return cmplx.Exp(z) - 1
}

func goLog1p(z complex128) complex128 {
	if cmplx.Abs(z) >= 0.5 {
		return cmplx.Log(1 + z)
	}
	re, im := real(z), imag(z)
	return goComplex(gomath.Log1p(re*(2+re)+im*im)/2, gomath.Atan2(im, 1+re))
}

func formatOfParts(x interp.Exec) *num.Format {
	return complex.PartType(x.Operand(0).Type()).(*ir.FloatType).Format
}

// goOperand returns operand i, which is a complex number or an integer exponent.
func goOperand(x interp.Exec, i int) complex128 {
	v := x.Arg(i)
	if !v.IsArray() {
		return goComplex(float64(v.Bits.Int64()), 0)
	}
	part := func(i int) float64 { return num.FloatFromBits(formatOfParts(x), v.Elems()[i].Bits).Float64() }
	return goComplex(part(0), part(1))
}

// roundedResult returns z in the result's type, as poison if any part of an operand is.
func roundedResult(x interp.Exec, z complex128) interp.Value {
	cause := interp.List(x.Args()...).FirstPoison()
	part := func(f float64) interp.Value { return interp.Tainted(num.NewFloat(formatOfParts(x), f).Bits(), cause) }
	if ir.IsScalar(x.Type()) {
		return part(real(z))
	}
	return interp.List(part(real(z)), part(imag(z)))
}

// isArithmetic reports whether an op computes with complex numbers, and does not just build one or take it apart.
func isArithmetic(op *ir.Op) bool {
	onlyMovesParts := op.Has(ir.ConstantLike) || op.Is(complex.Create) || op.Is(complex.Re) || op.Is(complex.Im)
	return op.Def.Dialect() == complex.Dialect && !onlyMovesParts
}
