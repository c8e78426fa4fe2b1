package math

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

// The C library computes on one f32 or f64 at a time. So an op on vectors is taken apart, one on narrower floats is
// widened, and what is left becomes a call:
//
//	%y = math.erf %x : f16
//
//	%wide = arith.extf %x : f16 to f32
//	%r = func.call @erff(%wide) : (f32) -> f32
//	%y = arith.truncf %r : f32 to f16

var (
	// withoutIntrinsic are the ops for which LLVM has nothing, or only a formula that loses small values.
	withoutIntrinsic = []*ir.OpDef{math.Acosh, math.Asinh, math.Atanh, math.Cbrt, math.Erf, math.Erfc, math.ExpM1, math.Log1p}

	inLibm = append([]*ir.OpDef{
		math.AbsF, math.Acos, math.Asin, math.Atan, math.Atan2, math.Ceil, math.Cos, math.Cosh, math.Exp, math.Exp2, math.Floor,
		math.Fma, math.Log, math.Log10, math.Log2, math.PowF, math.Round, math.RoundEven, math.Rsqrt, math.Sin, math.Sinh,
		math.Sqrt, math.Tan, math.Tanh, math.Trunc,
	}, withoutIntrinsic...)
)

var toLibmPass = &passes.Pass{
	Name:     "convert-math-to-libm",
	Summary:  "Turns ops of math into calls of the C library, one scalar at a time.",
	On:       passes.Module,
	Options:  []passes.Option{{Name: "only-without-intrinsic", Kind: passes.Bool, Doc: "Leave the ops that LLVM has an intrinsic for."}},
	Patterns: libmPatterns,
	Lowering: &passes.Lowering{
		Level: passes.ScalarLevel, Goal: passes.LLVM,
		Removes: []string{"math"}, When: among(withoutIntrinsic),
		Produces: []string{"func", "arith", "vector.extract", "vector.insert"},
		Flags:    "--convert-math-to-libm=only-without-intrinsic",
	},
	Run: func(r *passes.Run) error {
		if r.Bool("only-without-intrinsic") {
			return ReplaceOps(r, libmPatterns, among(withoutIntrinsic))
		}
		return ReplaceOps(r, libmPatterns, among(inLibm))
	},
}

func among(kinds []*ir.OpDef) func(*ir.Op) bool {
	return func(op *ir.Op) bool { return slices.Contains(kinds, op.Def) }
}

// ReplaceOps converts the ops that are unwanted, where it can, to any others.
func ReplaceOps(r *passes.Run, patterns *rewrite.Set, unwanted func(*ir.Op) bool) error {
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
		Name: "promote-math-to-f32", RootIf: rewrite.OneOf(inLibm...), Apply: promoteToF32,
		Doc: "Compute on f16 or bf16 in f32, and round the result.",
	},
	CallLibm(inLibm, libmName),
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

func promoteToF32(rw *rewrite.Rewriter, op *ir.Op) bool {
	if op.Type() != ir.F16 && op.Type() != ir.BF16 {
		return rw.Decline("it is not on f16 or bf16")
	}
	var wide []*ir.Value
	for _, operand := range op.Operands() {
		wide = append(wide, rw.MakeAs(arith.ExtF, ir.F32, operand))
	}
	return rw.Replace(op, rw.MakeAs(arith.TruncF, op.Type(), rw.MakeAs(op.Def, ir.F32, wide...)))
}

func libmName(def *ir.OpDef) string {
	switch def {
	case math.AbsF:
		return "fabs"
	case math.PowF:
		return "pow"
	}
	return strings.TrimPrefix(def.Name, "math.")
}

// CallLibm returns the pattern that turns ops on real or complex numbers into calls of the C library.
// nameOf gives the name of the function on doubles that does what an op does.
func CallLibm(kinds []*ir.OpDef, nameOf func(*ir.OpDef) string) *rewrite.Pattern {
	return &rewrite.Pattern{
		Name: "call-libm", RootIf: rewrite.OneOf(kinds...),
		Doc:   "Call the C library's function for f32 or f64.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool { return callLibm(rw, op, nameOf(op.Def)) },
	}
}

func callLibm(rw *rewrite.Rewriter, op *ir.Op, name string) bool {
	float := op.Operand(0).Type()
	number, isComplex := float.(*ir.ComplexType)
	if isComplex {
		float = number.Elem
	}
	if float != ir.F32 && float != ir.F64 {
		return rw.Decline("the C library computes only on f32 and f64")
	}
	if float == ir.F32 {
		name += "f"
	}
	signature := ir.Function(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results()))
	if symbol := rw.Symbols.In(lower.SymbolTable(rw), name); symbol != nil && !declaresFunction(symbol, signature) {
		return rw.Decline("it needs the library's @%s, but the program has its own", name)
	}
	lower.Declare(rw, name, func(b *ir.Builder) *ir.Op {
		function := fn.Declare(b, name, signature)
		function.SetAttr(fn.ReadNoneAttr, ir.UnitIf(!isComplex))
		return function.Op
	})
	return rw.ReplaceWith(op, fn.NewCall(&rw.Builder, name, signature.Results, op.Operands()...))
}

func declaresFunction(symbol *ir.Op, signature ir.Type) bool {
	return symbol.TypeAttr(ir.FunctionTypeAttr) == signature && symbol.Region(0).Empty()
}
