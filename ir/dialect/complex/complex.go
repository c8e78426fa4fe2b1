// Package complex defines arithmetic on complex numbers.
package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
)

var ops ir.OpList

// Dialect is the complex dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name: "complex", Summary: "Arithmetic on complex numbers.", Ops: &ops, Attrs: []*ir.AttrDef{numberAttr}, Constant: materialize,
})

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if ir.Is[*ir.ArrayAttr](value) && ir.Is[*ir.ComplexType](t) {
		return b.Create(Constant, ir.State{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{ir.Named("value", value)}})
	}
	return arith.Materialize(b, value, t)
}

// PartType returns the type of the parts of a complex type, or nil.
func PartType(t ir.Type) ir.Type {
	if pair, ok := t.(*ir.ComplexType); ok {
		return pair.Elem
	}
	return nil
}

var (
	ofFloats = ir.Such("a complex number of floats", func(t ir.Type) bool { return ir.Is[*ir.FloatType](PartType(t)) })
	fastMath = []ir.AttrParam{arith.FastMathAttr}
	twoAlike = []ir.Param{{Name: "lhs", Type: ofFloats}, {Name: "rhs", Type: ir.SameAs("lhs")}}

	whole, part = ir.SameAs("complex"), ir.Derived("complex", PartType)
)

func define(def *ir.OpDef) *ir.OpDef {
	def.Traits |= ir.Pure
	def.View = ir.ViewAs[Op]
	return ops.Add(def)
}

func unary(name, summary string, result ir.Constraint, traits ir.Traits) *ir.OpDef {
	return define(&ir.OpDef{
		Name: name, Summary: summary, Attrs: fastMath, Traits: ir.Elementwise | traits,
		Inputs:  []ir.Param{{Name: "complex", Type: ofFloats}},
		Results: []ir.Param{{Name: "result", Type: result}},
		Format:  "$complex" + arith.FastMathFormat + "attr-dict `:` type($complex)",
	})
}

func binary(name, summary string) *ir.OpDef {
	return define(&ir.OpDef{
		Name: name, Summary: summary, Attrs: fastMath, Traits: ir.Elementwise, Inputs: twoAlike,
		Results: []ir.Param{{Name: "result", Type: ir.SameAs("lhs")}},
		Format:  "$lhs `,` $rhs" + arith.FastMathFormat + "attr-dict `:` type($lhs)",
	})
}

func comparison(name, summary string) *ir.OpDef {
	return define(&ir.OpDef{
		Name: name, Summary: summary, Traits: ir.Elementwise, Inputs: twoAlike,
		Results: []ir.Param{{Name: "result", Type: ir.BoolOnly}},
		Format:  "$lhs `,` $rhs attr-dict `:` type($lhs)",
	})
}

// The functions of complex numbers.
var (
	Re    = unary("complex.re", "The real part.", part, 0)
	Im    = unary("complex.im", "The imaginary part.", part, 0)
	Abs   = unary("complex.abs", "The distance from zero.", part, 0)
	Angle = unary("complex.angle", "The angle from the positive real axis.", part, 0)
	Conj  = unary("complex.conj", "Negates the imaginary part.", whole, ir.Involution)
	Neg   = unary("complex.neg", "Negates both parts.", whole, ir.Involution)
	Cos   = unary("complex.cos", "The cosine.", whole, 0)
	Exp   = unary("complex.exp", "e to a power.", whole, 0)
	Expm1 = unary("complex.expm1", "e to a power, minus one.", whole, 0)
	Log   = unary("complex.log", "The natural logarithm.", whole, 0)
	Log1p = unary("complex.log1p", "The natural logarithm of one plus a number.", whole, 0)
	Rsqrt = unary("complex.rsqrt", "One over the square root.", whole, 0)
	Sign  = unary("complex.sign", "The number of the same angle at distance one, or zero.", whole, 0)
	Sin   = unary("complex.sin", "The sine.", whole, 0)
	Sqrt  = unary("complex.sqrt", "The square root.", whole, 0)
	Tan   = unary("complex.tan", "The tangent.", whole, 0)
	Tanh  = unary("complex.tanh", "The hyperbolic tangent.", whole, 0)

	Add   = binary("complex.add", "Adds complex numbers.")
	Sub   = binary("complex.sub", "Subtracts complex numbers.")
	Mul   = binary("complex.mul", "Multiplies complex numbers.")
	Div   = binary("complex.div", "Divides complex numbers.")
	Pow   = binary("complex.pow", "A complex number to a complex power.")
	Atan2 = binary("complex.atan2", "The two-argument inverse tangent.")

	Equal    = comparison("complex.eq", "Whether both parts are equal.")
	NotEqual = comparison("complex.neq", "Whether either part differs.")
)

// PowI raises a complex number to an integer power.
var PowI = define(&ir.OpDef{
	Name:    "complex.powi",
	Summary: "A complex number to a signed integer power.",
	Inputs:  []ir.Param{{Name: "lhs", Type: ofFloats}, {Name: "rhs", Type: ir.AnySignless}},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("lhs")}},
	Attrs:   []ir.AttrParam{{Name: "fastmath", Kind: arith.FastMath.Kind(), Optional: true}},
	Traits:  ir.Elementwise,
	Format:  "$lhs `,` $rhs" + arith.FastMathFormat + "attr-dict `:` type($lhs) `,` type($rhs)",
})

// Create pairs two floats.
var Create = define(&ir.OpDef{
	Name:    "complex.create",
	Summary: "A complex number from its real and imaginary parts.",
	Inputs:  []ir.Param{{Name: "real", Type: part}, {Name: "imaginary", Type: part}},
	Results: []ir.Param{{Name: "complex", Type: ofFloats}},
	Format:  "$real `,` $imaginary attr-dict `:` type($complex)",
})

// Constant is a complex number known at compile time.
var Constant = ops.Add(&ir.OpDef{
	Name:    "complex.constant",
	Summary: "A complex number known at compile time.",
	Results: []ir.Param{{Name: "complex", Type: ir.AnyComplex}},
	Attrs:   []ir.AttrParam{{Name: "value", Kind: ir.ArrayKind}},
	Traits:  ir.Pure | ir.ConstantLike,
	Format:  "$value attr-dict `:` type($complex)",
	View:    ir.ViewAs[ConstantOp],
})

// ConstantOp is a view of a [Constant].
type ConstantOp struct{ *ir.Op }

func (ConstantOp) ResultName(int) string { return "cst" }

func (c ConstantOp) Verify() error {
	parts, kind := c.Value(), ir.AttrKind{Type: PartType(c.Type())}
	if len(parts) != 2 || !kind.Admits(parts[0]) || !kind.Admits(parts[1]) {
		return c.Errorf("needs two numbers of type %v, but has %v", kind.Type, c.Attr("value"))
	}
	return nil
}

// Bitcast reads a complex number as a scalar, or the reverse.
var Bitcast = ops.Add(&ir.OpDef{
	Name:    "complex.bitcast",
	Summary: "Reads the bits of a complex number as an integer or float, or the reverse.",
	Inputs:  []ir.Param{{Name: "operand"}},
	Results: []ir.Param{{Name: "result"}},
	Traits:  ir.Pure,
	Format:  "$operand attr-dict `:` type($operand) `to` type($result)",
	View:    ir.ViewAs[BitcastOp],
})

// BitcastOp is a view of a [Bitcast].
type BitcastOp struct{ *ir.Op }

func (c BitcastOp) Fold(f *ir.Folding) bool { return f.ToValue(c.Operand(0)) }

func (c BitcastOp) Verify() error {
	pair, scalar := c.Operand(0).Type(), c.Type()
	if PartType(pair) == nil {
		pair, scalar = scalar, pair
	}
	if pair == scalar {
		return nil
	}
	keepsBits := PartType(pair) != nil && scalar != ir.Index && ir.Width(scalar) == 2*ir.Width(PartType(pair))
	if !keepsBits {
		return c.Errorf("casts between a complex number and an integer or float of as many bits, not %v and %v",
			c.Operand(0).Type(), c.Type())
	}
	return nil
}
