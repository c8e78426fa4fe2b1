package llvm

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// IntrinsicPrefix starts the name of each op that LLVM IR writes as a call of an intrinsic function.
const IntrinsicPrefix = "llvm.intr."

// The intrinsics on floats.
var (
	FAbs      = floatIntrinsic("fabs", 1, "The magnitude of a float.")
	Sqrt      = floatIntrinsic("sqrt", 1, "The square root.")
	Ceil      = floatIntrinsic("ceil", 1, "Rounds up to a whole number.")
	Floor     = floatIntrinsic("floor", 1, "Rounds down to a whole number.")
	FTrunc    = floatIntrinsic("trunc", 1, "Rounds toward zero to a whole number.")
	Round     = floatIntrinsic("round", 1, "Rounds to the nearest whole number; ties go away from zero.")
	RoundEven = floatIntrinsic("roundeven", 1, "Rounds to the nearest whole number; ties go to the even one.")
	Rint      = floatIntrinsic("rint", 1, "Rounds to a whole number in the current mode.")
	NearbyInt = floatIntrinsic("nearbyint", 1, "Rounds to a whole number in the current mode, quietly.")
	Exp       = floatIntrinsic("exp", 1, "e to a power.")
	Exp2      = floatIntrinsic("exp2", 1, "2 to a power.")
	Exp10     = floatIntrinsic("exp10", 1, "10 to a power.")
	Log       = floatIntrinsic("log", 1, "The natural logarithm.")
	Log2      = floatIntrinsic("log2", 1, "The logarithm to base 2.")
	Log10     = floatIntrinsic("log10", 1, "The logarithm to base 10.")
	Sin       = floatIntrinsic("sin", 1, "The sine.")
	Cos       = floatIntrinsic("cos", 1, "The cosine.")
	Tan       = floatIntrinsic("tan", 1, "The tangent.")
	Asin      = floatIntrinsic("asin", 1, "The inverse sine.")
	Acos      = floatIntrinsic("acos", 1, "The inverse cosine.")
	Atan      = floatIntrinsic("atan", 1, "The inverse tangent.")
	Sinh      = floatIntrinsic("sinh", 1, "The hyperbolic sine.")
	Cosh      = floatIntrinsic("cosh", 1, "The hyperbolic cosine.")
	Tanh      = floatIntrinsic("tanh", 1, "The hyperbolic tangent.")
	Atan2     = floatIntrinsic("atan2", 2, "The angle of the point (b, a).")
	Pow       = floatIntrinsic("pow", 2, "A float to a power.")
	CopySign  = floatIntrinsic("copysign", 2, "The magnitude of one float with the sign of another.")
	MaxNum    = floatIntrinsic("maxnum", 2, "The larger float, ignoring a NaN.")
	MinNum    = floatIntrinsic("minnum", 2, "The smaller float, ignoring a NaN.")
	Maximum   = floatIntrinsic("maximum", 2, "The larger float, or NaN if either is.")
	Minimum   = floatIntrinsic("minimum", 2, "The smaller float, or NaN if either is.")
	FMA       = floatIntrinsic("fma", 3, "a * b + c, rounded once.")
	FMulAdd   = floatIntrinsic("fmuladd", 3, "a * b + c, rounded once or twice, whichever is faster.")

	PowI = intrinsic("powi", "A float to an integer power.", callForm, ir.Pure, fastMath,
		params(floatLike, ir.AnySignless), ir.SameAs("a"))
	SinCos = intrinsic("sincos", "The sine and the cosine.", callForm, ir.Pure, fastMath,
		params(floatLike), ir.Derived("a", func(t ir.Type) ir.Type { return Struct(t, t) }))
	IsFPClass = intrinsic("is.fpclass", "Whether a float is of one of the classes in a bit set.", "", ir.Pure,
		required(ir.I32Kind, "bit"), params(floatLike), ir.BoolsLike("a"))
	ConstrainedFPTrunc = intrinsic("experimental.constrained.fptrunc", "Narrows a float, in a given rounding mode.",
		"$a $roundingmode $fpExceptionBehavior attr-dict `:` type($a) `to` type($res)", ir.Pure,
		append(required(Rounding.Kind(), "roundingmode"), defaulted("fpExceptionBehavior", exceptionBehavior)),
		params(floatLike), floatLike)
)

// The intrinsics on integers.
var (
	CtPop      = intIntrinsic("ctpop", 1, "Counts the bits that are set.")
	ByteSwap   = intIntrinsic("bswap", 1, "Reverses the bytes.")
	BitReverse = intIntrinsic("bitreverse", 1, "Reverses the bits.")
	SMax       = intIntrinsic("smax", 2, "The larger signed integer.")
	SMin       = intIntrinsic("smin", 2, "The smaller signed integer.")
	UMax       = intIntrinsic("umax", 2, "The larger unsigned integer.")
	UMin       = intIntrinsic("umin", 2, "The smaller unsigned integer.")
	SAddSat    = intIntrinsic("sadd.sat", 2, "The signed sum, clamped to the type's range.")
	UAddSat    = intIntrinsic("uadd.sat", 2, "The unsigned sum, clamped to the type's range.")
	SSubSat    = intIntrinsic("ssub.sat", 2, "The signed difference, clamped to the type's range.")
	USubSat    = intIntrinsic("usub.sat", 2, "The unsigned difference, clamped at zero.")
	FShl       = intIntrinsic("fshl", 3, "Shifts a left, filling with the high bits of b.")
	FShr       = intIntrinsic("fshr", 3, "Shifts b right, filling with the low bits of a.")

	Abs  = partial("abs", "is_int_min_poison", "The magnitude of a signed integer.")
	Ctlz = partial("ctlz", "is_zero_poison", "Counts the zeros above the highest set bit.")
	Cttz = partial("cttz", "is_zero_poison", "Counts the zeros below the lowest set bit.")

	SAddWithOverflow = checked("sadd", "The signed sum")
	UAddWithOverflow = checked("uadd", "The unsigned sum")
	SSubWithOverflow = checked("ssub", "The signed difference")
	USubWithOverflow = checked("usub", "The unsigned difference")
	SMulWithOverflow = checked("smul", "The signed product")
	UMulWithOverflow = checked("umul", "The unsigned product")
)

// The intrinsics on memory and control.
var (
	Memcpy  = memoryIntrinsic("memcpy", "Copies bytes between places that don't overlap.", anyPointer)
	Memmove = memoryIntrinsic("memmove", "Copies bytes between places that may overlap.", anyPointer)
	Memset  = memoryIntrinsic("memset", "Fills memory with one byte.", ir.Exactly(ir.I8))

	Prefetch = intrinsic("prefetch", "Asks for an address to be brought into the cache.", "", 0,
		required(ir.I32Kind, "rw", "hint", "cache"), params(anyPointer))
	StackSave = intrinsic("stacksave", "The present top of the stack.", typeForm, 0, nil, nil, anyPointer)

	StackRestore  = onPointer("stackrestore", "Frees what was put on the stack since its top was saved.")
	LifetimeStart = onPointer("lifetime.start", "Marks where a stack slot starts to matter.")
	LifetimeEnd   = onPointer("lifetime.end", "Marks where a stack slot stops mattering.")

	Trap   = intrinsic("trap", "Stops the program.", "attr-dict", 0, nil, nil)
	Expect = intrinsic("expect", "Its first operand, which is likely to equal the second.",
		"$a `,` $b attr-dict `:` type($a)", ir.Pure, nil, alike(ir.AnySignless, 2), ir.SameAs("a"))
)

const (
	// callForm follows the operands, which stand in parentheses.
	callForm = "attr-dict `:` functional-type(operands, results)"
	typeForm = "attr-dict `:` type($res)"
)

var paramNames = [...]string{"a", "b", "c", "d"}

// params names operands a, b, c and d.
func params(types ...ir.Constraint) []ir.Param {
	list := make([]ir.Param, len(types))
	for i, t := range types {
		list[i] = ir.Param{Name: paramNames[i], Type: t}
	}
	return list
}

// alike returns a number of operands of one type.
func alike(t ir.Constraint, count int) []ir.Param {
	return params(t, ir.SameAs("a"), ir.SameAs("a"))[:count]
}

func required(kind ir.AttrKind, names ...string) (attrs []ir.AttrParam) {
	for _, name := range names {
		attrs = append(attrs, ir.AttrParam{Name: name, Kind: kind})
	}
	return attrs
}

// intrinsic defines an op with no result or one. Without a format it has only the generic form.
func intrinsic(name, summary, format string, traits ir.Traits, attrs []ir.AttrParam, inputs []ir.Param,
	res ...ir.Constraint) *ir.OpDef {
	def := &ir.OpDef{Name: IntrinsicPrefix + name, Summary: summary, Inputs: inputs, Attrs: attrs, Traits: traits,
		Format: format}
	if len(res) > 0 {
		def.Results = result(res[0])
	}
	if format == callForm {
		def.Format = "`(` $" + strings.Join(paramNames[:len(inputs)], " `,` $") + " `)`" + callForm
	}
	return ops.Add(def)
}

func floatIntrinsic(name string, operands int, summary string) *ir.OpDef {
	return intrinsic(name, summary, callForm, ir.Pure, fastMath, alike(floatLike, operands), ir.SameAs("a"))
}

func intIntrinsic(name string, operands int, summary string) *ir.OpDef {
	return intrinsic(name, summary, callForm, ir.Pure, nil, alike(intLike, operands), ir.SameAs("a"))
}

// partial defines an op whose attribute says whether its one awkward input gives poison.
func partial(name, attr, summary string) *ir.OpDef {
	attrs := []ir.AttrParam{{Name: attr, Kind: ir.BoolKind, Default: ir.NewBool(false)}}
	return intrinsic(name, summary, "", ir.Pure, attrs, params(intLike), ir.SameAs("a"))
}

func checked(name, what string) *ir.OpDef {
	return intrinsic(name+".with.overflow", what+", and whether it overflowed.", "", ir.Pure, nil,
		alike(intLike, 2), ir.Derived("a", WithFlag))
}

func memoryIntrinsic(name, summary string, source ir.Constraint) *ir.OpDef {
	attrs := []ir.AttrParam{{Name: "isVolatile", Kind: ir.BoolKind, Default: ir.NewBool(false)}}
	return intrinsic(name, summary, "", 0, attrs, params(anyPointer, source, ir.AnySignless))
}

func onPointer(name, summary string) *ir.OpDef {
	return intrinsic(name, summary, "$a attr-dict `:` type($a)", 0, nil, params(anyPointer))
}
