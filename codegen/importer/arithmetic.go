package importer

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/vmath"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// fastMath gives the values that follow the op's permissions.
func (f *function) fastMath() {
	const noNaNs, contract, reassociate = 1 << 0, 1 << 4, 1 << 6 // the bits of llvm.FastMath
	allowed := f.op.IntAttr(llvm.FastMathFlags)
	for flag, bit := range [...]int64{contract, reassociate, noNaNs} {
		if allowed&bit != 0 {
			f.Flags |= mir.Contract << flag
		}
	}
}

// lanewise imports an op that mir has too.
func (f *function) lanewise(op mir.Op, imm int64) {
	if op >= mir.FAdd && op < mir.Trunc {
		f.fastMath()
	}
	f.yield(f.Emit(op, f.resultType(), imm, f.args()...))
}

func (f *function) compareIntegers() {
	const u = mir.Unsigned
	conds := [...]mir.Cond{
		mir.Equal, mir.NotEqual, mir.Less, mir.LessEqual, mir.Greater, mir.GreaterEqual,
		mir.Less | u, mir.LessEqual | u, mir.Greater | u, mir.GreaterEqual | u,
	}
	f.lanewise(mir.Cmp, int64(conds[f.op.IntAttr("predicate")]))
}

// compareFloats relies on predicates being numbered by their outcomes, but for
// "unordered" alone, which comes after the others that admit a NaN.
func (f *function) compareFloats() {
	c := mir.Cond(f.op.IntAttr("predicate"))
	switch all := mir.Ordered | mir.Unordered; {
	case c == all-1:
		c = mir.Unordered
	case c >= mir.Unordered && c < all:
		c++
	}
	f.lanewise(mir.FCmp, int64(c))
}

func (f *function) selectOp() {
	yes, no := f.parts(f.op.Operand(1)), f.parts(f.op.Operand(2))
	f.yield(f.mapLeaves(f.op.Type(), func(i int, _ leaf) *mir.Value { return f.Select(f.arg(0), yes[i], no[i]) })...)
}

// resize imports a cast between integers or pointers, or between floats.
func (f *function) resize(ext mir.Op) {
	x := f.arg(0)
	if t := f.resultType(); ext == mir.FExt && t != x.Type && t.Bits() == x.Type.Bits() {
		x = f.Resize(ext, mir.F32, x)
	}
	f.yield(f.Resize(ext, f.resultType(), x))
}

func (f *function) constrainedTruncation() {
	if mode := llvm.Rounding.Keywords(f.op.IntAttr("roundingmode")); mode != "tonearest" && mode != "dynamic" {
		fail(f.op, "rounds %s, but the back end only rounds to the nearest", mode)
	}
	f.resize(mir.FExt)
}

func (f *function) bitcast() {
	t, x := f.resultType(), f.arg(0)
	if t.Lanes() != x.Type.Lanes() {
		f.packable(t)
		f.packable(x.Type)
	}
	if t.TotalBits() != x.Type.TotalBits() {
		fail(f.op, "changes the number of bits")
	}
	f.yield(f.Bitcast(t, x))
}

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
	if f.op.Type() == ir.F32 {
		name = strings.TrimSuffix(name, "f")
	} else if f.op.Type() != ir.F64 {
		return false
	}
	rule, operands := mathRule(name)
	if rule == nil || operands != f.op.NumOperands() {
		return false
	}
	rule(f)
	return true
}

// mathRule returns the rule for a function of the math library, by its name in C
// or as an intrinsic, and how many arguments it takes.
func mathRule(name string) (r rule, operands int) {
	for function := range mir.NumMathFuncs {
		if function.String() == name {
			return direct(mir.Math, int64(function)), 1 + int(function/mir.Pow)
		}
	}
	switch name {
	case "fabs", "sqrt":
		return direct(combiner(name), 0), 1
	case "fmax", "fmin", "maxnum", "minnum", "maximum", "minimum":
		return direct(combiner(name), 0), 2
	case "fmod":
		return direct(mir.FRem, 0), 2
	case "fma", "fmuladd":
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

// reverse reverses the order of the fields of some bits in an integer.
func (f *function) reverse(field int) {
	x := f.arg(0)
	reversed, last := f.Const(x.Type, 0), int64(x.Type.Bits()-field)
	for shift := int64(0); shift <= last; shift += int64(field) {
		part := f.OpImm(mir.And, f.OpImm(mir.LShr, x, shift), 1<<field-1)
		reversed = f.Op(mir.Or, reversed, f.OpImm(mir.Shl, part, last-shift))
	}
	f.yield(reversed)
}

// funnel shifts two integers as one, and keeps the half that it shifts into.
func (f *function) funnel(op mir.Op) {
	kept, other, back := f.arg(0), f.arg(1), mir.LShr
	if op == mir.LShr {
		kept, other, back = other, kept, mir.Shl
	}
	width := int64(kept.Type.Bits())
	count := f.OpImm(mir.URem, f.arg(2), width)
	filled := f.Op(back, f.OpImm(back, other, 1), f.Op(mir.Sub, f.Const(kept.Type, width-1), count))
	f.yield(f.Op(mir.Or, f.Op(op, kept, count), filled))
}

// checked returns the result of an op on the two operands, and whether it overflowed.
func (f *function) checked(op mir.Op, signed bool) (result, overflow *mir.Value) {
	x, y := f.arg(0), f.arg(1)
	result = f.Op(op, x, y)
	switch {
	case op == mir.Mul && signed:
		return result, f.Compare(mir.NotEqual, f.Op(mir.SMulHigh, x, y), f.signOf(result))
	case op == mir.Mul:
		return result, f.CompareImm(mir.NotEqual, f.Op(mir.UMulHigh, x, y), 0)
	case !signed && op == mir.Add:
		return result, f.Compare(mir.Less|mir.Unsigned, result, x)
	case !signed:
		return result, f.Compare(mir.Less|mir.Unsigned, x, y)
	case op == mir.Sub:
		y = f.Not(y)
	}
	return result, f.CompareImm(mir.Less, f.Op(mir.And, f.Op(mir.Xor, result, x), f.Op(mir.Xor, result, y)), 0)
}

func (f *function) signOf(x *mir.Value) *mir.Value {
	return f.OpImm(mir.AShr, x, int64(x.Type.Bits()-1))
}

func (f *function) saturating(op mir.Op, signed bool) {
	result, overflow := f.checked(op, signed)
	limit := f.Const(result.Type, -1)
	if signed {
		limit = f.Op(mir.Xor, f.OpImm(mir.LShr, limit, 1), f.signOf(f.arg(0)))
	} else if op == mir.Sub {
		limit = f.Const(result.Type, 0)
	}
	f.yield(f.Select(overflow, limit, result))
}
