package importer

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/vmath"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// builtin returns the rule for the current call, of a function that the module only declares, or nil if the
// back end does not know that function. Like C compilers, it knows the math library by name.
func (f *function) builtin(name string) rule {
	if f.System && name == "irscope.syscall" {
		return func(f *function) { f.yield(f.Emit(mir.Syscall, mir.I64, 0, f.args()...)) }
	}
	unlikeResult := func(v *ir.Value) bool { return v.Type() != f.op.Type() }
	if f.op.NumResults() != 1 || slices.ContainsFunc(f.op.Operands(), unlikeResult) {
		return nil
	}
	if stem, isSingle := strings.CutSuffix(name, "f"); isSingle && f.op.Type() == ir.F32 {
		name = stem
	} else if f.op.Type() != ir.F64 {
		return nil
	}
	r, operands := libraryRule(name)
	if operands != f.op.NumOperands() {
		return nil
	}
	return r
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
	case "rint", "nearbyint", "roundeven":
		return direct(mir.Round, int64(mir.ToEven)), 1
	case "floor":
		return direct(mir.Round, int64(mir.Down)), 1
	case "ceil":
		return direct(mir.Round, int64(mir.Up)), 1
	case "trunc":
		return direct(mir.Round, int64(mir.ToZero)), 1
	case "round":
		return direct(mir.Round, int64(mir.HalfAway)), 1
	}
	return nil, 0
}

func (f *function) sinCos() {
	x := f.arg(0)
	f.yield(f.Emit(mir.Math, x.Type, int64(mir.Sin), x), f.Emit(mir.Math, x.Type, int64(mir.Cos), x))
}

// powerByInteger squares and multiplies, for each bit of the exponent: in a loop, or in line if that is a constant.
func (f *function) powerByInteger() {
	const product, square, bits = 0, 1, 2 // the parts of the state
	x, exponent := f.arg(0), f.Resize(mir.SExt, mir.I64, f.arg(1))
	one := f.Splat(x.Type, f.Convert(mir.SIToF, x.Type.Elem(), f.Const(mir.I32, 1)))
	step := func(state []*mir.Value) (next []*mir.Value, again *mir.Value) {
		next = make([]*mir.Value, len(state))
		next[bits] = f.OpImm(mir.LShr, state[bits], 1)
		isOdd := f.Resize(mir.Trunc, mir.I1, state[bits])
		next[product] = f.Select(isOdd, f.Op(mir.FMul, state[product], state[square]), state[product])
		next[square] = f.Op(mir.FMul, state[square], state[square])
		return next, f.CompareImm(mir.NotEqual, next[bits], 0)
	}
	state := []*mir.Value{product: one, square: x, bits: f.Op(mir.Abs, exponent)}
	if exponent.IsConstant() {
		for !state[bits].Is(0) {
			state, _ = step(state)
		}
	} else {
		state = f.Repeat(state, step)
	}
	isNegative := f.CompareImm(mir.Less, exponent, 0)
	f.yield(f.Select(isNegative, f.Op(mir.FDiv, one, state[product]), state[product]))
}

// isOfClass tests the bits of a float against the ranges that the classes take up.
func (f *function) isOfClass() {
	x, classes := f.arg(0), llvm.IsFPClassOp{Op: f.op}.Bit()
	fraction := x.Type.Format().Precision - 1
	sign, normal := int64(1)<<(x.Type.Bits()-1), int64(1)<<fraction
	infinity := sign - normal
	bits, found := f.Bitcast(x.Type.AsInt(), x), f.Const(f.resultType(), 0)
	test := func(class int, bits *mir.Value, low, end int64) {
		if classes>>class&1 != 0 {
			isWithin := f.CompareImm(mir.Less|mir.Unsigned, f.OpImm(mir.Sub, bits, low), end-low)
			found = f.Op(mir.Or, found, isWithin)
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
