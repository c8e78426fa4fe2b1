package importer

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/vmath"
	"github.com/irscope/irscope/ir"
)

// builtin imports a call of a function that the module only declares, if the
// back end knows it. Like C compilers, it knows the math library by name.
func (f *function) builtin(name string) bool {
	if f.System && name == "irscope.syscall" {
		f.yield(f.Emit(mir.Syscall, mir.I64, 0, f.args()...))
		return true
	}
	unlikeResult := func(v *ir.Value) bool { return v.Type() != f.op.Type() }
	if f.op.NumResults() != 1 || slices.ContainsFunc(f.op.Operands(), unlikeResult) {
		return false
	}
	if stem, isSingle := strings.CutSuffix(name, "f"); isSingle && f.op.Type() == ir.F32 {
		name = stem
	} else if f.op.Type() != ir.F64 {
		return false
	}
	rule, operands := libraryRule(name)
	if rule == nil || operands != f.op.NumOperands() {
		return false
	}
	rule(f)
	return true
}

// intrinsicRule returns the rule for a math intrinsic, or nil. Most have the name of a function in C.
func intrinsicRule(name string) rule {
	switch name {
	case "maxnum", "minnum", "maximum", "minimum":
		return direct(combiner(name), 0)
	case "fmuladd":
		return direct(mir.FMA, 0)
	}
	r, _ := libraryRule(name)
	return r
}

// libraryRule returns the rule for a function of C's math library, or nil, and how many arguments it takes.
func libraryRule(name string) (r rule, operands int) {
	for function := range mir.NumMathFuncs {
		if function.String() == name {
			return direct(mir.Math, int64(function)), function.Arity()
		}
	}
	switch name {
	case "fabs", "sqrt":
		return direct(combiner(name), 0), 1
	case "fmax", "fmin":
		return direct(combiner(name), 0), 2
	case "fmod":
		return direct(mir.FRem, 0), 2
	case "fma":
		return direct(mir.FMA, 0), 3
	case "copysign":
		return func(f *function) { f.yield(vmath.CopySign(f.Builder, f.arg(0), f.arg(1))) }, 2
	case "rint", "nearbyint":
		name = "roundeven"
	}
	if direction := slices.Index([]string{"roundeven", "floor", "ceil", "trunc", "round"}, name); direction >= 0 {
		return direct(mir.Round, int64(direction)), 1
	}
	return nil, 0
}

func (f *function) sinCos() {
	x := f.arg(0)
	f.yield(f.Emit(mir.Math, x.Type, int64(mir.Sin), x), f.Emit(mir.Math, x.Type, int64(mir.Cos), x))
}

// powerByInteger squares and multiplies.
func (f *function) powerByInteger() {
	x, n := f.arg(0), f.Resize(mir.SExt, mir.I64, f.arg(1))
	one := f.Splat(x.Type, f.Convert(mir.SIToF, x.Type.Elem(), f.Const(mir.I32, 1)))
	step := func(state []*mir.Value) ([]*mir.Value, *mir.Value) {
		product, square, rest := state[0], state[1], f.OpImm(mir.LShr, state[2], 1)
		product = f.Select(f.Resize(mir.Trunc, mir.I1, state[2]), f.Op(mir.FMul, product, square), product)
		return []*mir.Value{product, f.Op(mir.FMul, square, square), rest}, f.CompareImm(mir.NotEqual, rest, 0)
	}
	state := []*mir.Value{one, x, f.Op(mir.Abs, n)}
	if !n.IsConstant() {
		state = f.Repeat(state, step)
	}
	for n.IsConstant() && !state[2].Is(0) {
		state, _ = step(state)
	}
	f.yield(f.Select(f.CompareImm(mir.Less, n, 0), f.Op(mir.FDiv, one, state[0]), state[0]))
}

// isOfClass tests the bits of a float against the ranges that the classes take up.
func (f *function) isOfClass() {
	x, classes := f.arg(0), f.op.IntAttr("bit")
	fraction := map[mir.Type]int{mir.F16: 10, mir.BF16: 7, mir.F32: 23, mir.F64: 52}[x.Type.Elem()]
	sign, normal := int64(1)<<(x.Type.Bits()-1), int64(1)<<fraction
	infinity := sign - normal
	bits, found := f.Bitcast(x.Type.AsInt(), x), f.Const(f.resultType(), 0)
	test := func(class int, bits *mir.Value, low, end int64) {
		if classes>>class&1 != 0 {
			found = f.Op(mir.Or, found, f.CompareImm(mir.Less|mir.Unsigned, f.OpImm(mir.Sub, bits, low), end-low))
		}
	}
	const signalling, quiet, negativeZero, positiveZero = 0, 1, 5, 6
	test(signalling, f.OpImm(mir.And, bits, ^sign), infinity+1, infinity+normal/2)
	test(quiet, f.OpImm(mir.And, bits, ^sign), infinity+normal/2, sign)
	bounds := [...]int64{0, 1, normal, infinity, infinity + 1} // of zero, subnormal, normal and infinite
	for i := range len(bounds) - 1 {
		test(positiveZero+i, bits, bounds[i], bounds[i+1])
		test(negativeZero-i, bits, sign+bounds[i], sign+bounds[i+1])
	}
	f.yield(found)
}
