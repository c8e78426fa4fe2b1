package llvm

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// IntrinsicPrefix starts the name of each op that LLVM IR writes as a call of an intrinsic function.
const IntrinsicPrefix = "llvm.intr."

// The intrinsics on floats.
var (
	FAbs      = floatIntrinsic("llvm.intr.fabs", 1, "The magnitude of a float.")
	Sqrt      = floatIntrinsic("llvm.intr.sqrt", 1, "The square root.")
	Ceil      = floatIntrinsic("llvm.intr.ceil", 1, "Rounds up to a whole number.")
	Floor     = floatIntrinsic("llvm.intr.floor", 1, "Rounds down to a whole number.")
	FTrunc    = floatIntrinsic("llvm.intr.trunc", 1, "Rounds toward zero to a whole number.")
	Round     = floatIntrinsic("llvm.intr.round", 1, "Rounds to the nearest whole number; ties go away from zero.")
	RoundEven = floatIntrinsic("llvm.intr.roundeven", 1, "Rounds to the nearest whole number; ties go to the even one.")
	Rint      = floatIntrinsic("llvm.intr.rint", 1, "Rounds to a whole number in the current mode.")
	NearbyInt = floatIntrinsic("llvm.intr.nearbyint", 1, "Rounds to a whole number in the current mode, quietly.")
	Exp       = floatIntrinsic("llvm.intr.exp", 1, "e to a power.")
	Exp2      = floatIntrinsic("llvm.intr.exp2", 1, "2 to a power.")
	Exp10     = floatIntrinsic("llvm.intr.exp10", 1, "10 to a power.")
	Log       = floatIntrinsic("llvm.intr.log", 1, "The natural logarithm.")
	Log2      = floatIntrinsic("llvm.intr.log2", 1, "The logarithm to base 2.")
	Log10     = floatIntrinsic("llvm.intr.log10", 1, "The logarithm to base 10.")
	Sin       = floatIntrinsic("llvm.intr.sin", 1, "The sine.")
	Cos       = floatIntrinsic("llvm.intr.cos", 1, "The cosine.")
	Tan       = floatIntrinsic("llvm.intr.tan", 1, "The tangent.")
	Asin      = floatIntrinsic("llvm.intr.asin", 1, "The inverse sine.")
	Acos      = floatIntrinsic("llvm.intr.acos", 1, "The inverse cosine.")
	Atan      = floatIntrinsic("llvm.intr.atan", 1, "The inverse tangent.")
	Sinh      = floatIntrinsic("llvm.intr.sinh", 1, "The hyperbolic sine.")
	Cosh      = floatIntrinsic("llvm.intr.cosh", 1, "The hyperbolic cosine.")
	Tanh      = floatIntrinsic("llvm.intr.tanh", 1, "The hyperbolic tangent.")
	Atan2     = floatIntrinsic("llvm.intr.atan2", 2, "The angle of the point (b, a).")
	Pow       = floatIntrinsic("llvm.intr.pow", 2, "A float to a power.")
	CopySign  = floatIntrinsic("llvm.intr.copysign", 2, "The magnitude of one float with the sign of another.")
	MaxNum    = floatIntrinsic("llvm.intr.maxnum", 2, "The larger float, ignoring a NaN.")
	MinNum    = floatIntrinsic("llvm.intr.minnum", 2, "The smaller float, ignoring a NaN.")
	Maximum   = floatIntrinsic("llvm.intr.maximum", 2, "The larger float, or NaN if either is.")
	Minimum   = floatIntrinsic("llvm.intr.minimum", 2, "The smaller float, or NaN if either is.")
	FMA       = floatIntrinsic("llvm.intr.fma", 3, "a * b + c, rounded once.")
	FMulAdd   = floatIntrinsic("llvm.intr.fmuladd", 3, "a * b + c, rounded once or twice, whichever is faster.")

	PowI = family{inputs: params(floatLike, ir.AnySignless), results: likeA, attrs: fastMath, traits: ir.Pure, format: callForms[2]}.
		define("llvm.intr.powi", "A float to an integer power.")
	SinCos = family{inputs: floatOperands[:1], results: result(twoOfA), attrs: fastMath, traits: ir.Pure, format: callForms[1]}.
		define("llvm.intr.sincos", "The sine and the cosine.")
	IsFPClass = family{
		inputs: floatOperands[:1], results: result(ir.BoolsLike("a")), attrs: required(ir.I32Kind, "bit"), traits: ir.Pure,
		view: ir.ViewAs[IsFPClassOp],
	}.define("llvm.intr.is.fpclass", "Whether a float is of one of the classes in a bit set.")
	ConstrainedFPTrunc = family{
		inputs: floatOperands[:1], results: floats.to, traits: ir.Pure, view: ir.ViewAs[ConstrainedFPTruncOp],
		attrs:  []ir.AttrParam{{Name: "roundingmode", Kind: Rounding.Kind()}, defaulted("fpExceptionBehavior", ExceptionBehavior)},
		format: "$a $roundingmode $fpExceptionBehavior attr-dict `:` type($a) `to` type($res)",
	}.define("llvm.intr.experimental.constrained.fptrunc", "Narrows a float, in a given rounding mode.")
)

// The intrinsics on integers.
var (
	CtPop      = intIntrinsic("llvm.intr.ctpop", 1, "Counts the bits that are set.")
	ByteSwap   = intIntrinsic("llvm.intr.bswap", 1, "Reverses the bytes.")
	BitReverse = intIntrinsic("llvm.intr.bitreverse", 1, "Reverses the bits.")
	SMax       = intIntrinsic("llvm.intr.smax", 2, "The larger signed integer.")
	SMin       = intIntrinsic("llvm.intr.smin", 2, "The smaller signed integer.")
	UMax       = intIntrinsic("llvm.intr.umax", 2, "The larger unsigned integer.")
	UMin       = intIntrinsic("llvm.intr.umin", 2, "The smaller unsigned integer.")
	SAddSat    = intIntrinsic("llvm.intr.sadd.sat", 2, "The signed sum, clamped to the type's range.")
	UAddSat    = intIntrinsic("llvm.intr.uadd.sat", 2, "The unsigned sum, clamped to the type's range.")
	SSubSat    = intIntrinsic("llvm.intr.ssub.sat", 2, "The signed difference, clamped to the type's range.")
	USubSat    = intIntrinsic("llvm.intr.usub.sat", 2, "The unsigned difference, clamped at zero.")
	FShl       = intIntrinsic("llvm.intr.fshl", 3, "Shifts a left, filling with the high bits of b.")
	FShr       = intIntrinsic("llvm.intr.fshr", 3, "Shifts b right, filling with the low bits of a.")

	Abs  = partial("llvm.intr.abs", "is_int_min_poison", "The magnitude of a signed integer.")
	Ctlz = partial("llvm.intr.ctlz", "is_zero_poison", "Counts the zeros above the highest set bit.")
	Cttz = partial("llvm.intr.cttz", "is_zero_poison", "Counts the zeros below the lowest set bit.")

	SAddWithOverflow = checked.define("llvm.intr.sadd.with.overflow", "The signed sum, and whether it overflowed.")
	UAddWithOverflow = checked.define("llvm.intr.uadd.with.overflow", "The unsigned sum, and whether it overflowed.")
	SSubWithOverflow = checked.define("llvm.intr.ssub.with.overflow", "The signed difference, and whether it overflowed.")
	USubWithOverflow = checked.define("llvm.intr.usub.with.overflow", "The unsigned difference, and whether it overflowed.")
	SMulWithOverflow = checked.define("llvm.intr.smul.with.overflow", "The signed product, and whether it overflowed.")
	UMulWithOverflow = checked.define("llvm.intr.umul.with.overflow", "The unsigned product, and whether it overflowed.")
)

// The intrinsics on memory and control.
var (
	Memcpy  = copying.define("llvm.intr.memcpy", "Copies bytes between places that don't overlap.")
	Memmove = copying.define("llvm.intr.memmove", "Copies bytes between places that may overlap.")
	Memset  = onBytes(ir.Exactly(ir.I8)).define("llvm.intr.memset", "Fills memory with one byte.")

	Prefetch = family{inputs: onPointer.inputs, attrs: required(ir.I32Kind, "rw", "hint", "cache")}.
			define("llvm.intr.prefetch", "Asks for an address to be brought into the cache.")
	StackSave = family{results: result(anyPointer), format: typeForm}.define("llvm.intr.stacksave", "The present top of the stack.")

	StackRestore  = onPointer.define("llvm.intr.stackrestore", "Frees what was put on the stack since its top was saved.")
	LifetimeStart = onPointer.define("llvm.intr.lifetime.start", "Marks where a stack slot starts to matter.")
	LifetimeEnd   = onPointer.define("llvm.intr.lifetime.end", "Marks where a stack slot stops mattering.")

	Trap   = family{format: "attr-dict"}.define("llvm.intr.trap", "Stops the program.")
	Expect = family{inputs: twoScalars, results: likeA, traits: ir.Pure, format: "$a `,` $b attr-dict `:` type($a)"}.
		define("llvm.intr.expect", "Its first operand, which is likely to equal the second.")
)

// IsFPClassOp is a view of an [IsFPClass].
type IsFPClassOp struct{ *ir.Op }

// ConstrainedFPTruncOp is a view of a [ConstrainedFPTrunc].
type ConstrainedFPTruncOp struct{ *ir.Op }

// BytesOp is a view of a [Memcpy], a [Memmove] or a [Memset].
type BytesOp struct{ *ir.Op }

// Destination returns the address of the first byte that is written.
func (op BytesOp) Destination() *ir.Value { return op.A() }

// Source returns the address of the first byte that is read or, for a [Memset], the byte itself.
func (op BytesOp) Source() *ir.Value { return op.B() }

// Length returns the number of bytes.
func (op BytesOp) Length() *ir.Value { return op.C() }

// A family is what several intrinsics have in common: all but a name and a summary. They share its lists,
// since every start of the program pays for making them.
type family struct {
	inputs, results []ir.Param
	attrs           []ir.AttrParam
	traits          ir.Traits
	format          string // without one, the ops have only the generic form
	view            func(*ir.Op) any
}

func (f family) define(name, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name: name, Summary: summary, Inputs: slices.Clip(f.inputs), Results: f.results, Attrs: f.attrs, Traits: f.traits,
		Format: f.format, View: f.view,
	})
}

const (
	signatureForm = "attr-dict `:` functional-type(operands, results)"
	typeForm      = "attr-dict `:` type($res)"
)

// callForms are the formats that look like a call, by the number of operands.
var callForms = [...]string{
	1: "`(` $a `)`" + signatureForm,
	2: "`(` $a `,` $b `)`" + signatureForm,
	3: "`(` $a `,` $b `,` $c `)`" + signatureForm,
}

var (
	// An op takes as many of these as it needs.
	floatOperands = params(floatLike, ir.SameAs("a"), ir.SameAs("a"))
	intOperands   = params(intLike, ir.SameAs("a"), ir.SameAs("a"))

	twoScalars = params(ir.AnySignless, ir.SameAs("a"))
	twoOfA     = ir.Derived("a", func(t ir.Type) ir.Type { return Struct(t, t) })

	checked   = family{inputs: intOperands[:2], results: result(ir.Derived("a", WithFlag)), traits: ir.Pure}
	copying   = onBytes(anyPointer)
	onPointer = family{inputs: params(anyPointer), format: "$a attr-dict `:` type($a)"}
)

// params names operands a, b, c and d.
func params(types ...ir.Constraint) []ir.Param {
	names := [...]string{"a", "b", "c", "d"}
	list := make([]ir.Param, len(types))
	for i, t := range types {
		list[i] = ir.Param{Name: names[i], Type: t}
	}
	return list
}

func required(kind ir.AttrKind, names ...string) []ir.AttrParam {
	attrs := make([]ir.AttrParam, len(names))
	for i, name := range names {
		attrs[i] = ir.AttrParam{Name: name, Kind: kind}
	}
	return attrs
}

func falseByDefault(name string) []ir.AttrParam {
	return []ir.AttrParam{{Name: name, Kind: ir.BoolKind, Default: ir.NewBool(false)}}
}

func floatIntrinsic(name string, operands int, summary string) *ir.OpDef {
	f := family{inputs: floatOperands[:operands], results: likeA, attrs: fastMath, traits: ir.Pure, format: callForms[operands]}
	return f.define(name, summary)
}

func intIntrinsic(name string, operands int, summary string) *ir.OpDef {
	return family{inputs: intOperands[:operands], results: likeA, traits: ir.Pure, format: callForms[operands]}.define(name, summary)
}

// partial defines an op whose attribute says whether its one awkward input gives poison.
func partial(name, attr, summary string) *ir.OpDef {
	return family{inputs: intOperands[:1], results: likeA, attrs: falseByDefault(attr), traits: ir.Pure}.define(name, summary)
}

func onBytes(source ir.Constraint) family {
	return family{inputs: params(anyPointer, source, ir.AnySignless), attrs: falseByDefault("isVolatile"), view: ir.ViewAs[BytesOp]}
}
