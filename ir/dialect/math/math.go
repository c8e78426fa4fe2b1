// Package math defines elementary functions of floats, and counts of bits.
package math

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

var ops ir.OpList

// Dialect is the math dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "math", Summary: "Elementary functions, element by element.", Ops: &ops, Constant: arith.Materialize,
})

var (
	fastMath    = []ir.AttrParam{arith.FastMathAttr}
	floatResult = []ir.Param{{Name: "result", Type: ir.FloatLike}}
	like        = ir.SameAs("result")
	unary       = []ir.Param{{Name: "operand", Type: like}}
	binary      = []ir.Param{{Name: "lhs", Type: like}, {Name: "rhs", Type: like}}
)

func define(semantics scalar.Semantics, def *ir.OpDef) *ir.OpDef {
	def.Traits |= ir.Pure | ir.Elementwise
	def.View = ir.ViewAs[Op]
	return scalar.Define(ops.Add(def), semantics)
}

// operandsFormat writes the first one, two or three inputs of a definition.
func operandsFormat(inputs []ir.Param) string {
	return [...]string{"$operand", "$lhs `,` $rhs", "$a `,` $b `,` $c"}[len(inputs)-1]
}

func floatOp(name, summary string, inputs []ir.Param, semantics scalar.Semantics) *ir.OpDef {
	return define(semantics, &ir.OpDef{
		Name: name, Summary: summary, Inputs: inputs, Results: floatResult, Attrs: fastMath,
		Format: operandsFormat(inputs) + arith.FastMathFormat + "attr-dict `:` type($result)",
	})
}

func exact(name, summary string, apply func(num.Float) num.Float) *ir.OpDef {
	return floatOp(name, summary, unary, scalar.FloatUnary(apply))
}

func intOp(name, summary string, inputs []ir.Param, semantics scalar.Semantics) *ir.OpDef {
	return define(semantics, &ir.OpDef{
		Name: name, Summary: summary, Inputs: inputs, Results: []ir.Param{{Name: "result", Type: ir.IntLike}},
		Format: operandsFormat(inputs) + " attr-dict `:` type($result)",
	})
}

// dividing marks an op that may divide by zero.
func dividing(def *ir.OpDef) *ir.OpDef {
	def.Traits &^= ir.AlwaysSpeculatable
	return def
}

func test(name, summary string, holds func(num.Float) bool) *ir.OpDef {
	return define(scalar.FloatTest(holds), &ir.OpDef{
		Name: name, Summary: summary, Attrs: fastMath,
		Inputs:  []ir.Param{{Name: "operand", Type: ir.FloatLike}},
		Results: []ir.Param{{Name: "result", Type: ir.BoolsLike("operand")}},
		Format:  "$operand attr-dict `:` type($operand)",
	})
}

// The ops that are exact, or round correctly.
var (
	AbsF      = exact("math.absf", "The magnitude of a float.", num.Float.Abs)
	Ceil      = exact("math.ceil", "Rounds up to an integer.", num.Float.Ceil)
	Floor     = exact("math.floor", "Rounds down to an integer.", num.Float.Floor)
	Round     = exact("math.round", "Rounds to an integer, halves away from zero.", num.Float.Round)
	RoundEven = exact("math.roundeven", "Rounds to an integer, halves to even.", num.Float.RoundEven)
	Trunc     = exact("math.trunc", "Rounds toward zero to an integer.", num.Float.Trunc)
	Sqrt      = exact("math.sqrt", "The square root.", num.Float.Sqrt)
	CopySign  = floatOp("math.copysign", "The first float with the sign of the second.", binary, scalar.CopySign)
	Fma       = floatOp("math.fma", "a·b + c, rounded once.",
		[]ir.Param{{Name: "a", Type: like}, {Name: "b", Type: like}, {Name: "c", Type: like}}, scalar.FMA)

	AbsI  = intOp("math.absi", "The magnitude of an integer.", unary, scalar.Abs)
	Ctlz  = intOp("math.ctlz", "Counts the zeros above the highest one bit.", unary, scalar.LeadingZeros)
	Cttz  = intOp("math.cttz", "Counts the zeros below the lowest one bit.", unary, scalar.TrailingZeros)
	CtPop = intOp("math.ctpop", "Counts the one bits.", unary, scalar.OnesCount)
	IPowI = dividing(intOp("math.ipowi", "A signed integer to a signed power.", binary, scalar.IntPow))

	IsFinite = test("math.isfinite", "Whether a float is neither infinite nor NaN.", num.Float.IsFinite)
	IsInf    = test("math.isinf", "Whether a float is infinite.", num.Float.IsInf)
	IsNaN    = test("math.isnan", "Whether a float is NaN.", num.Float.IsNaN)
	IsNormal = test("math.isnormal", "Whether a float is finite, and neither zero nor subnormal.", num.Float.IsNormal)
)

// ClampF limits a float to a range.
var ClampF = define(scalar.FloatTernary(clamp), &ir.OpDef{
	Name:    "math.clampf",
	Summary: "The nearest float within a range.",
	Inputs:  []ir.Param{{Name: "value", Type: like}, {Name: "min", Type: like}, {Name: "max", Type: like}},
	Results: floatResult,
	Attrs:   fastMath,
	Format:  "$value `to` ` ` `[` $min `,` $max `]`" + arith.FastMathFormat + "attr-dict `:` type($result)",
})

func clamp(x, low, high num.Float) num.Float { return x.Minimum(high).Maximum(low) }

// Op is a view of any op of the dialect.
type Op struct{ *ir.Op }

func (op Op) ResultName(i int) string {
	if op.Is(Sincos) {
		return op.Def.Results[i].Name
	}
	return ""
}

func (op Op) Fold(f *ir.Folding) bool {
	for _, constant := range f.Constants {
		if constant == nil {
			return false
		}
	}
	if op.Is(Fma) || op.Is(FPowI) || op.NumResults() > 1 {
		return false
	}
	folded := scalar.Fold(op.Op, 0, f.Constants)
	if !IsApproximate(op.Def) && !op.Is(Sqrt) {
		return f.ToAttr(folded)
	}
	// As in MLIR, what is outside a function's domain is left for the library to report.
	format := scalar.FormatOf(op.Result(0))
	hasLibraryFunction := format == num.F32 || format == num.F64
	if !hasLibraryFunction || hasNaN(folded, format) {
		return false
	}
	return f.ToAttr(folded)
}

func hasNaN(constant ir.Attr, format *num.Format) bool {
	if dense, ok := constant.(*ir.DenseAttr); ok && !dense.IsSplat() {
		for i := range dense.Len() {
			if num.FloatFromBits(format, dense.Bits(i)).IsNaN() {
				return true
			}
		}
	}
	return scalar.IsFloat(constant, num.Float.IsNaN)
}

// PowerOperands returns those of a [PowF], [FPowI] or [IPowI].
func PowerOperands(op *ir.Op) (base, exponent *ir.Value) { return op.Operand(0), op.Operand(1) }
