package math

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// A power with an integer exponent becomes a call of a function that squares and multiplies. It goes through the bits
// of the exponent's magnitude, lowest first, and keeps product * square^bits equal to the power that is wanted:
//
//	product, square, bits = 1, base, |exponent|
//	while bits != 0:
//	  product, square, bits = (bits is odd ? product * square : product), square * square, bits >> 1
//
// A module gets one such function for each pair of types.

var integerPowers = []*ir.OpDef{math.IPowI, math.FPowI}

var toFuncsPass = &passes.Pass{
	Name:    "convert-math-to-funcs",
	Summary: "Turns powers with integer exponents into calls of functions that it writes, which square and multiply.",
	On:      passes.Module,
	Options: []passes.Option{
		{Name: "min-width-of-fpowi-exponent", Kind: passes.Int, Default: "1", Doc: "Leave math.fpowi if its exponent has fewer bits."},
	},
	Patterns: powerPatterns,
	Inexact:  true, // each multiplication rounds
	Lowering: &passes.Lowering{
		Level:    passes.ScalarLevel,
		Removes:  []string{math.IPowI.Name, math.FPowI.Name},
		Produces: []string{"func", "scf", "arith", "vector.extract", "vector.insert"},
	},
	Run: func(r *passes.Run) error {
		leastWidth := r.Int("min-width-of-fpowi-exponent")
		return ReplaceOps(r, powerPatterns, func(op *ir.Op) bool {
			if op.Is(math.FPowI) {
				_, exponent := math.PowerOperands(op)
				return int64(ir.Width(ir.ElemOf(exponent.Type()))) >= leastWidth
			}
			return op.Is(math.IPowI)
		})
	},
}

var powerPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "scalarize-power", RootIf: rewrite.OneOf(integerPowers...), Apply: scalarize,
		Doc: "Raise one element at a time.",
	},
	{
		Name: "outline-power", RootIf: rewrite.OneOf(integerPowers...), Apply: outlinePower,
		Doc: "Call a function that squares and multiplies.",
	},
})

func outlinePower(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !ir.IsScalar(op.Type()) {
		return rw.Decline("it is not on scalars")
	}
	base, exponent := math.PowerOperands(op)
	name := "__mlir_" + strings.ReplaceAll(op.Name(), ".", "_") + "_" + base.Type().String()
	if op.Is(math.FPowI) {
		name += "_" + exponent.Type().String()
	}
	signature := ir.Function(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
	lower.Declare(rw, name, func(b *ir.Builder) *ir.Op {
		function := fn.Declare(b, name, signature)
		body := b.AddBlock(function.Region(0), signature.Inputs...)
		b.At = ir.AtEnd(body)
		b.Do(fn.Return, signedPower(b, body.Arg(0), body.Arg(1)))
		return function.Op
	})
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, signature.Results, base, exponent))
}

// signedPower raises base to the magnitude of an exponent, and divides 1 by that if the exponent is negative.
func signedPower(b *ir.Builder, base, exponent *ir.Value) *ir.Value {
	isFloat := ir.Is[*ir.FloatType](base.Type())
	multiply := arith.MulI
	if isFloat {
		multiply = arith.MulF
	}
	one := arith.Number(b, base.Type(), 1)
	noBits := arith.Number(b, exponent.Type(), 0)
	lowBit := arith.Number(b, exponent.Type(), 1)
	isNegative := arith.Compare(b, scalar.SLT, exponent, noBits)
	magnitude := b.Make(arith.Select, isNegative, b.Make(arith.SubI, noBits, exponent), exponent)

	inits := []*ir.Value{one, base, magnitude}
	loop := scf.NewWhile(b, inits, ir.TypesOf(inits))
	b.Within(ir.AtEnd(loop.Before()), func() {
		product, square, bits := loop.Before().Arg(0), loop.Before().Arg(1), loop.Before().Arg(2)
		b.Do(scf.Condition, arith.Compare(b, scalar.NE, bits, noBits), product, square, bits)
	})
	b.Within(ir.AtEnd(loop.After()), func() {
		product, square, bits := loop.After().Arg(0), loop.After().Arg(1), loop.After().Arg(2)
		isOdd := arith.Compare(b, scalar.NE, b.Make(arith.AndI, bits, lowBit), noBits)
		product = b.Make(arith.Select, isOdd, b.Make(multiply, product, square), product)
		b.Do(scf.Yield, product, b.Make(multiply, square, square), b.Make(arith.ShRUI, bits, lowBit))
	})
	power := loop.Result(0)

	if isFloat {
		return b.Make(arith.Select, isNegative, b.Make(arith.DivF, one, power), power)
	}
	// Among integers only 1 and -1 have inverses, which are themselves. The others round to 0.
	isOne := arith.Compare(b, scalar.EQ, base, one)
	isMinusOne := arith.Compare(b, scalar.EQ, base, arith.Number(b, base.Type(), -1))
	inverse := b.Make(arith.Select, b.Make(arith.OrI, isOne, isMinusOne), power, arith.Number(b, base.Type(), 0))
	return b.Make(arith.Select, isNegative, inverse, power)
}
