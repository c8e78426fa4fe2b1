package lower

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

var (
	// withoutIntrinsic are the ops for which LLVM has nothing, or only a formula that loses small values.
	withoutIntrinsic = []*ir.OpDef{math.Acosh, math.Asinh, math.Atanh, math.Cbrt, math.Erf, math.Erfc, math.ExpM1,
		math.Log1p}

	inLibm = append([]*ir.OpDef{
		math.AbsF, math.Acos, math.Asin, math.Atan, math.Atan2, math.Ceil, math.Cos, math.Cosh, math.Exp, math.Exp2,
		math.Floor,
		math.Fma, math.Log, math.Log10, math.Log2, math.PowF, math.Round, math.RoundEven, math.Rsqrt, math.Sin, math.Sinh,
		math.Sqrt, math.Tan, math.Tanh, math.Trunc,
	}, withoutIntrinsic...)

	inComplexLibm = []*ir.OpDef{
		complex.Abs, complex.Angle, complex.Conj, complex.Cos, complex.Log, complex.Pow, complex.Sin, complex.Sqrt,
		complex.Tan, complex.Tanh,
	}
)

var mathToLibm = &passes.Pass{
	Name:     "convert-math-to-libm",
	Summary:  "Turns ops of math into calls of the C library, one scalar at a time.",
	On:       passes.Module,
	Options:  []passes.Option{flag("only-without-intrinsic", "Leave the ops that LLVM has an intrinsic for.")},
	Patterns: libmPatterns,
	Lowering: &passes.Lowering{
		Level: passes.ScalarLevel, Goal: passes.LLVM,
		Removes: []string{"math"}, When: among(withoutIntrinsic),
		Produces: []string{"func", "arith", "vector.extract", "vector.insert"},
		Flags:    "--convert-math-to-libm=only-without-intrinsic",
	},
	Run: func(r *passes.Run) error {
		if r.Bool("only-without-intrinsic") {
			return replaceOps(r, libmPatterns, among(withoutIntrinsic))
		}
		return replaceOps(r, libmPatterns, among(inLibm))
	},
}

var complexToLibm = &passes.Pass{
	Name:     "convert-complex-to-libm",
	Summary:  "Turns ops of complex into calls of the C library.",
	On:       passes.Module,
	Patterns: libmPatterns,
	Run:      func(r *passes.Run) error { return replaceOps(r, libmPatterns, among(inComplexLibm)) },
}

func among(kinds []*ir.OpDef) func(*ir.Op) bool {
	return func(op *ir.Op) bool { return slices.Contains(kinds, op.Def) }
}

// replaceOps converts the ops that are unwanted, where it can, to any others.
func replaceOps(r *passes.Run, patterns *rewrite.Set, unwanted func(*ir.Op) bool) error {
	verdict := func(op *ir.Op) rewrite.Legality {
		if unwanted(op) {
			return rewrite.Undecided
		}
		return rewrite.Legal
	}
	return r.Convert(rewrite.Conversion{Target: rewrite.Target{Dynamic: verdict}, Patterns: patterns})
}

var libmPatterns = rewrite.NewSet([]*rewrite.Pattern{
	{
		Name: "scalarize-math", RootIf: rewrite.OneOf(inLibm...), Apply: scalarize,
		Doc: "Apply the op to one element of its vectors at a time.",
	},
	{
		Name: "promote-math-to-f32", RootIf: rewrite.OneOf(inLibm...), Apply: promote,
		Doc: "Compute on f16 or bf16 in f32, and round the result.",
	},
	{
		Name: "call-libm", RootIf: rewrite.OneOf(slices.Concat(inLibm, inComplexLibm)...), Apply: callLibm,
		Doc: "Call the C library's function for f32 or f64.",
	},
})

func scalarize(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := vector.TypeOf(op.Result(0))
	if t == nil || t.Scalable != nil || t.Count() > vector.MaxElements {
		return rw.Decline("it is not on vectors of a fixed and moderate size")
	}
	result := arith.Number(&rw.Builder, t, 0)
	for position := range vector.Positions(t.Shape) {
		var elements []*ir.Value
		for _, operand := range op.Operands() {
			elements = append(elements, vector.NewExtract(&rw.Builder, operand, position...))
		}
		result = vector.NewInsert(&rw.Builder, rw.MakeAs(op.Def, t.Elem, elements...), result, position...)
	}
	return rw.Replace(op, result)
}

func promote(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Type() != ir.F16 && op.Type() != ir.BF16 {
		return rw.Decline("it is not on f16 or bf16")
	}
	var wide []*ir.Value
	for _, operand := range op.Operands() {
		wide = append(wide, rw.MakeAs(arith.ExtF, ir.F32, operand))
	}
	return rw.Replace(op, rw.MakeAs(arith.TruncF, op.Type(), rw.MakeAs(op.Def, ir.F32, wide...)))
}

// libmName returns the name of the function on doubles that does what an op does.
func libmName(def *ir.OpDef) string {
	dialect, name, _ := strings.Cut(def.Name, ".")
	switch {
	case def == math.AbsF:
		return "fabs"
	case def == math.PowF:
		return "pow"
	case def == complex.Angle:
		return "carg"
	case dialect == "complex" && def != complex.Conj:
		return "c" + name
	}
	return name
}

func callLibm(rw *rewrite.Rewriter, op *ir.Op) bool {
	name, t := libmName(op.Def), op.Operand(0).Type()
	var readNone ir.Attr
	if number, ok := t.(*ir.ComplexType); ok {
		t = number.Elem
	} else {
		readNone = ir.Unit
	}
	if t == ir.F32 {
		name += "f"
	} else if t != ir.F64 {
		return rw.Decline("the C library computes only on f32 and f64")
	}
	signature := ir.Function(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
	if !isLibraryName(rw, name, signature) {
		return false
	}
	declare(rw, name, func(b *ir.Builder) *ir.Op {
		function := fn.Declare(b, name, signature)
		function.SetAttr("llvm.readnone", readNone)
		return function.Op
	})
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, signature.Results, op.Operands()...))
}
