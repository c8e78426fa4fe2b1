package math

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// fusions make fused multiply-adds.
var fusions = []*rewrite.Pattern{
	{
		Name: "uplift-to-fma", Root: arith.AddF, Apply: upliftToFMA,
		Doc: "Fuse a product into the sum that uses it.",
	},
}

func upliftToFMA(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, operand := range op.Operands() {
		product := operand.Op()
		if !product.Is(arith.MulF) {
			continue
		}
		if common := arith.FastMathOf(op) & arith.FastMathOf(product); common&arith.Contract != 0 {
			flags := ir.Named(arith.FastMathAttr.Name, arith.FastMath.Attr(common))
			operands := []*ir.Value{product.Operand(0), product.Operand(1), op.Operand(1 - i)}
			return rw.ReplaceWith(op, rw.Create(math.Fma, ir.State{Operands: operands, Attrs: []ir.NamedAttr{flags}}))
		}
	}
	return rw.Decline("it does not add an arith.mulf, with the contract flag on both")
}

// powerSimplifications replace powers with small constant exponents.
var powerSimplifications = []*rewrite.Pattern{
	{
		Name: "simplify-powf", Root: math.PowF, Apply: simplifyPowF,
		Doc: "Use products, a quotient or square roots.",
	},
	{
		Name: "simplify-powi", RootIf: rewrite.OneOf(math.IPowI, math.FPowI), Apply: simplifyPowI,
		Doc: "Multiply, and divide 1 by that if the exponent is negative.",
	},
}

func simplifyPowF(rw *rewrite.Rewriter, op *ir.Op) bool {
	x := op.Operand(0)
	exponent, constant := scalar.FloatOf(ir.ConstantOf(op.Operand(1)))
	if !constant {
		return rw.DeclineAt(op.Operand(1), "the exponent is not one constant")
	}
	switch exponent.Float64() {
	case 1:
		return rw.Replace(op, x)
	case 2:
		return rw.Replace(op, rw.Make(arith.MulF, x, x))
	case 3:
		return rw.Replace(op, rw.Make(arith.MulF, x, rw.Make(arith.MulF, x, x)))
	case -1:
		return rw.Replace(op, rw.Make(arith.DivF, arith.Number(&rw.Builder, op.Type(), 1), x))
	case 0.5:
		return rw.Replace(op, rw.Make(math.Sqrt, x))
	case -0.5:
		return rw.Replace(op, rw.Make(math.Rsqrt, x))
	case 0.75:
		root := rw.Make(math.Sqrt, x)
		return rw.Replace(op, rw.Make(arith.MulF, root, rw.Make(math.Sqrt, root)))
	}
	return rw.Decline("there is nothing cheaper for the exponent %v", exponent.Float64())
}

func simplifyPowI(rw *rewrite.Rewriter, op *ir.Op) bool {
	const largest = 3
	exponent, constant := scalar.IntOf(ir.ConstantOf(op.Operand(1)))
	if !constant || exponent.Width() > 64 || exponent.Int64() < -largest || exponent.Int64() > largest {
		return rw.DeclineAt(op.Operand(1), "the exponent is not one constant from -%d to %d", largest, largest)
	}
	multiply, divide := arith.MulI, arith.DivSI
	if op.Is(math.FPowI) {
		multiply, divide = arith.MulF, arith.DivF
	}
	n, power, one := exponent.Int64(), op.Operand(0), arith.Number(&rw.Builder, op.Type(), 1)
	for range max(n, -n) - 1 {
		power = rw.Make(multiply, power, op.Operand(0))
	}
	switch {
	case n == 0:
		power = one
	case n < 0:
		power = rw.Make(divide, one, power)
	}
	return rw.Replace(op, power)
}
