package math

import (
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// approximate is the fact that [IsApproximate] asks for.
type approximate struct{}

// IsApproximate reports whether implementations of an op may differ in the last bits.
func IsApproximate(def *ir.OpDef) bool {
	_, is := ir.FactOf[approximate](def)
	return is
}

func approximated(def *ir.OpDef) *ir.OpDef {
	def.Facts = append(def.Facts, approximate{})
	return def
}

func inFloat64(apply func(float64) float64) scalar.Semantics {
	return scalar.FloatUnary(func(x num.Float) num.Float { return num.NewFloat(x.Format(), apply(x.Float64())) })
}

func function(name, summary string, apply func(float64) float64) *ir.OpDef {
	return approximated(floatOp(name, summary, unary, inFloat64(apply)))
}

func function2(name, summary string, apply func(x, y float64) float64) *ir.OpDef {
	return approximated(floatOp(name, summary, binary, scalar.FloatBinary(func(x, y num.Float) num.Float {
		return num.NewFloat(x.Format(), apply(x.Float64(), y.Float64()))
	})))
}

// The ops that a library approximates.
var (
	Acos  = function("math.acos", "The inverse cosine.", acos)
	Acosh = function("math.acosh", "The inverse hyperbolic cosine.", math.Acosh)
	Asin  = function("math.asin", "The inverse sine.", asin)
	Asinh = function("math.asinh", "The inverse hyperbolic sine.", math.Asinh)
	Atan  = function("math.atan", "The inverse tangent.", math.Atan)
	Atanh = function("math.atanh", "The inverse hyperbolic tangent.", math.Atanh)
	Cbrt  = function("math.cbrt", "The cube root.", math.Cbrt)
	Cos   = function("math.cos", "The cosine.", cos)
	Cosh  = function("math.cosh", "The hyperbolic cosine.", cosh)
	Erf   = function("math.erf", "The error function.", math.Erf)
	Erfc  = function("math.erfc", "One minus the error function.", math.Erfc)
	Exp   = function("math.exp", "e to a power.", exp)
	Exp2  = function("math.exp2", "Two to a power.", math.Exp2)
	ExpM1 = function("math.expm1", "e to a power, minus one.", math.Expm1)
	Log   = function("math.log", "The natural logarithm.", log)
	Log10 = function("math.log10", "The logarithm to base ten.", log10)
	Log1p = function("math.log1p", "The natural logarithm of one plus a float.", math.Log1p)
	Log2  = function("math.log2", "The logarithm to base two.", log2)
	Rsqrt = function("math.rsqrt", "One over the square root.", func(x float64) float64 { return 1 / math.Sqrt(x) })
	Sin   = function("math.sin", "The sine.", sin)
	Sinh  = function("math.sinh", "The hyperbolic sine.", sinh)
	Tan   = function("math.tan", "The tangent.", tan)
	Tanh  = function("math.tanh", "The hyperbolic tangent.", math.Tanh)

	Atan2 = function2("math.atan2", "The angle of the point (rhs, lhs).", math.Atan2)
	PowF  = function2("math.powf", "A float to a power.", Pow)
)

// Sincos gives a sine and a cosine at once.
var Sincos = approximated(define(sineAndCosine, &ir.OpDef{
	Name:    "math.sincos",
	Summary: "The sine and the cosine of one angle.",
	Inputs:  []ir.Param{{Name: "operand", Type: ir.FloatLike}},
	Results: []ir.Param{{Name: "sin", Type: ir.SameAs("operand")}, {Name: "cos", Type: ir.SameAs("operand")}},
	Attrs:   fastMath,
	Format:  "$operand" + arith.FastMathFormat + "attr-dict `:` type($operand)",
}))

func sineAndCosine(op *ir.Op, result int) scalar.Kernel {
	return inFloat64([...]func(float64) float64{sin, cos}[result])(op, 0)
}

// FPowI raises a float to an integer power.
var FPowI = approximated(define(integerPower, &ir.OpDef{
	Name:    "math.fpowi",
	Summary: "A float to a signed integer power.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ir.FloatLike}, {Name: "rhs", Type: ir.IntLike}},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("lhs")}},
	Attrs:   fastMath,
	Traits:  ir.SameShape,
	Format:  "$lhs `,` $rhs" + arith.FastMathFormat + "attr-dict `:` type($lhs) `,` type($rhs)",
}))

func integerPower(op *ir.Op, _ int) scalar.Kernel {
	f := scalar.FormatOf(op.Operand(0))
	return func(x, n, _ num.Int) (num.Int, scalar.Outcome) {
		return num.NewFloat(f, Pow(num.FloatFromBits(f, x).Float64(), float64(n.Int64()))).Bits(), scalar.Defined
	}
}
