package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
)

// A complex number becomes a struct of its two parts.
func complexPatterns() []*rewrite.Pattern {
	part := func(def *ir.OpDef, field int64) *rewrite.Pattern {
		return pattern(def, "Read the field of the struct.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
			return l.Replace(op, l.extract(in[0], field))
		})
	}
	return []*rewrite.Pattern{
		part(complex.Re, 0),
		part(complex.Im, 1),
		pattern(complex.Constant, "Use a constant struct.", convertConstant),
		pattern(complex.Create, "Make a struct of the parts.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
			return l.Replace(op, llvm.Pack(&l.Builder, l.resultType(op), in...))
		}),
		pattern(complex.Abs, "Scale by the larger part, as complex-range says.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
			r := realsFor(&l.Builder, op, true)
			if l.complexRange == "improved" {
				return l.Replace(op, r.modulus(l.parts(in[0]), plainModulus))
			}
			return l.Replace(op, r.strict().do(math.Sqrt, r.squaredNorm(l.parts(in[0]))))
		}),
		onStructs(complex.Add, func(_ lowering, r reals, x, y parts) parts { return r.sum(x, y) }),
		onStructs(complex.Sub, func(_ lowering, r reals, x, y parts) parts { return r.difference(x, y) }),
		onStructs(complex.Mul, func(_ lowering, r reals, x, y parts) parts {
			return parts{r.sub(r.mul(y.re, x.re), r.mul(y.im, x.im)), r.add(r.mul(x.im, y.re), r.mul(x.re, y.im))}
		}),
		onStructs(complex.Div, func(l lowering, r reals, x, y parts) parts { return r.quotient(x, y, l.complexRange) }),
	}
}

func (l lowering) parts(v *ir.Value) parts { return parts{l.extract(v, 0), l.extract(v, 1)} }

func onStructs(def *ir.OpDef, compute func(l lowering, r reals, x, y parts) parts) *rewrite.Pattern {
	return pattern(def, "Compute on the fields of the structs.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
		result := compute(l, realsFor(&l.Builder, op, true), l.parts(in[0]), l.parts(in[1]))
		return l.Replace(op, llvm.Pack(&l.Builder, l.resultType(op), result.re, result.im))
	})
}
