package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

var toStandardPass = &passes.Pass{
	Name:     "convert-complex-to-standard",
	Summary:  "Spells out each op of complex as arithmetic on the real and imaginary parts.",
	Options:  []passes.Option{rangeOption},
	Patterns: partPatterns,
	Lowering: &passes.Lowering{
		Level:   passes.ScalarLevel,
		Removes: []string{"complex"}, When: func(op *ir.Op) bool { return len(partPatterns.For(op.Def)) > 0 },
		Produces: []string{"arith", "math"},
	},
	Run: func(r *passes.Run) error {
		r.Context = r.Text(rangeOption.Name) // for the patterns
		legal := rewrite.Target{LegalDialects: []*ir.Dialect{arith.Dialect, math.Dialect},
			LegalOps: []*ir.OpDef{complex.Create, complex.Re, complex.Im}}
		return r.Convert(rewrite.Conversion{Target: legal, Patterns: partPatterns})
	},
}

var partPatterns = rewrite.LazySet(func() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		byParts(complex.Abs, "Scale by the larger part, so that squaring can't overflow.",
			func(r reals, z []*ir.Value) *ir.Value {
				return r.modulus(r.split(z[0]), plainModulus)
			}),
		byParts(complex.Angle, "Use atan2(im, re).", func(r reals, z []*ir.Value) *ir.Value {
			return r.angle(r.split(z[0]))
		}),
		byParts(complex.Equal, "Compare both parts.", func(r reals, z []*ir.Value) *ir.Value {
			x, y := r.split(z[0]), r.split(z[1])
			return r.and(r.is(x.re, "oeq", y.re), r.is(x.im, "oeq", y.im))
		}),
		byParts(complex.NotEqual, "Compare both parts.", func(r reals, z []*ir.Value) *ir.Value {
			x, y := r.split(z[0]), r.split(z[1])
			return r.or(r.is(x.re, "une", y.re), r.is(x.im, "une", y.im))
		}),
		binaryByParts(complex.Add, "Compute on the parts.", reals.sum),
		binaryByParts(complex.Sub, "Compute on the parts.", reals.difference),
		binaryByParts(complex.Mul, "Compute on the parts.", reals.product),
		binaryByParts(complex.Div, "Divide as complex-range says.", reals.quotient),
		unaryByParts(complex.Conj, "Negate the imaginary part.", func(r reals, z parts) parts {
			return parts{z.re, r.strict().do(arith.NegF, z.im)}
		}),
		unaryByParts(complex.Neg, "Negate both parts.", func(r reals, z parts) parts {
			return parts{r.strict().do(arith.NegF, z.re), r.strict().do(arith.NegF, z.im)}
		}),
		unaryByParts(complex.Exp, "Use e^re * (cos im, sin im).", reals.exp),
		unaryByParts(complex.Expm1, "Use expm1(re) and cos(im) - 1, which keep small values.", reals.expm1),
		unaryByParts(complex.Log1p, "Use log1p of the larger part, which keeps small values.", reals.log1p),
		unaryByParts(complex.Sin, "Use (sin re * cosh im, cos re * sinh im).", reals.sin),
		unaryByParts(complex.Cos, "Use (cos re * cosh im, -sin re * sinh im).", reals.cos),
		unaryByParts(complex.Tanh, "Use expm1 of twice the real part, and the sine and cosine of the other.", reals.tanh),
		unaryByParts(complex.Tan, "Use -i * tanh(i * z).", reals.tan),
		unaryByParts(complex.Sqrt, "Take the root of the modulus, and halve the angle.", reals.sqrt),
		unaryByParts(complex.Rsqrt, "Take the inverse root of the modulus, and halve and negate the angle.", reals.rsqrt),
		byParts(complex.Log, "Use (log |z|, angle).", func(r reals, z []*ir.Value) *ir.Value {
			re := r.do(math.Log, r.do(complex.Abs, z[0]))
			return r.join(parts{re, r.angle(r.split(z[0]))})
		}),
		byParts(complex.Sign, "Use z / |z|, unless z is 0.", reals.sign),
		byParts(complex.Atan2, "Use -i * log((x + i*y) / sqrt(x*x + y*y)).", reals.atan2),
		byParts(complex.Pow, "Use the polar form, and the special values that C gives.", reals.pow),
		byParts(complex.PowI, "Make the exponent a complex number.", func(r reals, z []*ir.Value) *ir.Value {
			base, exponent := z[0], r.b.MakeAs(arith.SIToFP, r.t, z[1])
			return r.do(complex.Pow, base, r.join(parts{exponent, r.number(0)}))
		}),
	}
})

func byParts(def *ir.OpDef, doc string, compute func(r reals, z []*ir.Value) *ir.Value) *rewrite.Pattern {
	return &rewrite.Pattern{Name: lower.PatternName(def, "parts"), Doc: doc, Root: def,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			complexRange := rw.Context.(string)
			return rw.Replace(op, compute(realsFor(&rw.Builder, op, complexRange), op.Operands()))
		}}
}

func unaryByParts(def *ir.OpDef, doc string, compute func(reals, parts) parts) *rewrite.Pattern {
	return byParts(def, doc, func(r reals, z []*ir.Value) *ir.Value { return r.join(compute(r, r.split(z[0]))) })
}

func binaryByParts(def *ir.OpDef, doc string, compute func(r reals, x, y parts) parts) *rewrite.Pattern {
	return byParts(def, doc, func(r reals, z []*ir.Value) *ir.Value {
		return r.join(compute(r, r.split(z[0]), r.split(z[1])))
	})
}

func (r reals) split(z *ir.Value) parts {
	return parts{r.b.Make(complex.Re, z), r.b.Make(complex.Im, z)}
}

func (r reals) join(z parts) *ir.Value {
	return r.b.MakeAs(complex.Create, ir.Complex(r.t), z.re, z.im)
}
