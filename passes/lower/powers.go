package lower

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
)

var powers = []*ir.OpDef{math.IPowI, math.FPowI}

var mathToFuncs = &passes.Pass{
	Name:    "convert-math-to-funcs",
	Summary: "Turns powers with integer exponents into calls of functions that it writes, which square and multiply.",
	On:      passes.Module,
	Options: []passes.Option{{Name: "min-width-of-fpowi-exponent", Kind: passes.Int, Default: "1",
		Doc: "Leave math.fpowi if its exponent has fewer bits."}},
	Patterns: powerPatterns,
	Inexact:  true, // each multiplication rounds
	Lowering: &passes.Lowering{
		Level:    passes.ScalarLevel,
		Removes:  []string{math.IPowI.Name, math.FPowI.Name},
		Produces: []string{"func", "scf", "arith", "vector.extract", "vector.insert"},
	},
	Run: func(r *passes.Run) error {
		least := r.Int("min-width-of-fpowi-exponent")
		return replaceOps(r, powerPatterns, func(op *ir.Op) bool {
			return op.Is(math.IPowI) || op.Is(math.FPowI) && int64(ir.Width(ir.ElemOf(op.Operand(1).Type()))) >= least
		})
	},
}

var powerPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "scalarize-power", RootIf: rewrite.OneOf(powers...), Apply: scalarize,
		Doc: "Raise one element at a time.",
	},
	{
		Name: "outline-power", RootIf: rewrite.OneOf(powers...), Apply: outlinePower,
		Doc: "Call a function that squares and multiplies.",
	},
})

func outlinePower(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !ir.IsScalar(op.Type()) {
		return rw.Decline("it is not on scalars")
	}
	signature := ir.Function(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
	name := "__mlir_" + strings.ReplaceAll(op.Name(), ".", "_") + "_" + op.Type().String()
	if op.Is(math.FPowI) {
		name += "_" + signature.Inputs[1].String()
	}
	declare(rw, name, func(b *ir.Builder) *ir.Op {
		function := fn.Declare(b, name, signature)
		body := b.AddBlock(function.Region(0), signature.Inputs...)
		b.At = ir.AtEnd(body)
		b.Do(fn.Return, power(b, body.Arg(0), body.Arg(1)))
		return function.Op
	})
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, signature.Results, op.Operands()...))
}

// power raises base to the magnitude of a signed exponent, bit by bit, and divides 1 by
// that if the exponent is negative.
func power(b *ir.Builder, base, exponent *ir.Value) *ir.Value {
	isFloat, multiply := ir.Is[*ir.FloatType](base.Type()), arith.MulI
	if isFloat {
		multiply = arith.MulF
	}
	one, noBits, lowBit := arith.Number(b, base.Type(), 1), arith.Number(b, exponent.Type(), 0),
		arith.Number(b, exponent.Type(), 1)
	negative := arith.Compare(b, scalar.SLT, exponent, noBits)
	inits := []*ir.Value{one, base, b.Make(arith.Select, negative, b.Make(arith.SubI, noBits, exponent), exponent)}
	loop := scf.NewWhile(b, inits, ir.TypesOf(inits))
	b.Within(ir.AtEnd(loop.Before()), func() {
		state := loop.Before().Args()
		b.Do(scf.Condition, append([]*ir.Value{arith.Compare(b, scalar.NE, state[2], noBits)}, state...)...)
	})
	b.Within(ir.AtEnd(loop.After()), func() {
		product, square, bits := loop.After().Arg(0), loop.After().Arg(1), loop.After().Arg(2)
		odd := arith.Compare(b, scalar.NE, b.Make(arith.AndI, bits, lowBit), noBits)
		product = b.Make(arith.Select, odd, b.Make(multiply, product, square), product)
		b.Do(scf.Yield, product, b.Make(multiply, square, square), b.Make(arith.ShRUI, bits, lowBit))
	})
	result := loop.Result(0)
	if isFloat {
		return b.Make(arith.Select, negative, b.Make(arith.DivF, one, result), result)
	}
	// Among integers only 1 and -1 have inverses, which are themselves. The others round to 0.
	unit := b.Make(arith.OrI, arith.Compare(b, scalar.EQ, base, one),
		arith.Compare(b, scalar.EQ, base, arith.Number(b, base.Type(), -1)))
	return b.Make(arith.Select, negative, b.Make(arith.Select, unit, result, arith.Number(b, base.Type(), 0)), result)
}
