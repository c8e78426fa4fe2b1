package math

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/lower"
)

var approximateLog1p = passes.Option{
	Name: "approximate-log1p", Kind: passes.Bool, Default: "true",
	Doc: "Compute log1p from log. Otherwise it is left for --convert-math-to-libm.",
}

var toLLVMPass = toLLVM.Pass("convert-math-to-llvm", passes.AnyOp, approximateLog1p)

var toLLVM = &lower.Conversion{Dialect: math.Dialect, Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
	return append(lower.Twins(math.Dialect, math.FPowI),
		lower.Elementwise(math.ExpM1, "Use exp(x) - 1, corrected for what the power loses in rounding.", expMinusOne),
		lower.Elementwise(math.Rsqrt, "Use 1 / sqrt(x).", rsqrtToLLVM),
		lower.Elementwise(math.ClampF, "Use the minimum and the maximum.", clampToLLVM),
		lower.Pattern(math.FPowI, "Use the powi intrinsic.", fpowiToLLVM),
		lower.Pattern(math.Log1p, "Use log(1 + x), corrected for what the sum loses in rounding.", log1pToLLVM),
		lower.Pattern(math.Sincos, "Use the sincos intrinsic.", sincosToLLVM),
		classTestToLLVM(math.IsNaN, nanClasses),
		classTestToLLVM(math.IsInf, infiniteClasses),
		classTestToLLVM(math.IsNormal, normalClasses),
		classTestToLLVM(math.IsFinite, finiteClasses),
	)
})}

// withFlagsOf inserts a float op of the llvm dialect that has the fastmath flags of op.
func withFlagsOf(l lower.Rewriter, op *ir.Op, def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return l.MakeWith(def, operands[0].Type(), operands, ir.Named(llvm.FastMathFlags, lower.FastMathOf(op)))
}

func rsqrtToLLVM(l lower.Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	return withFlagsOf(l, op, llvm.FDiv, l.Number(t, 1), withFlagsOf(l, op, llvm.Sqrt, in[0]))
}

func clampToLLVM(l lower.Rewriter, op *ir.Op, _ ir.Type, in []*ir.Value) *ir.Value {
	x, least, greatest := in[0], in[1], in[2]
	return withFlagsOf(l, op, llvm.Maximum, withFlagsOf(l, op, llvm.Minimum, x, greatest), least)
}

func fpowiToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if !ir.IsScalar(op.Type()) || lower.UnsupportedFloat(op) != nil {
		return l.Decline("LLVM raises only its own floats, and all lanes to one power; --convert-math-to-funcs has no such limit")
	}
	return l.Replace(op, lower.Counterpart(llvm.PowI)(l, op, op.Type(), in))
}

func sincosToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if lower.UnsupportedFloat(op) != nil {
		return l.Decline("LLVM can't compute with %v", ir.ElemOf(op.Type()))
	}
	t := in[0].Type()
	if hasRows := ir.Is[*llvm.ArrayType](t); hasRows {
		return l.Replace(op, l.ByRows(op, in, lower.Counterpart(llvm.Sin)), l.ByRows(op, in, lower.Counterpart(llvm.Cos)))
	}
	both := lower.Counterpart(llvm.SinCos)(l, op, llvm.Struct(t, t), in)
	return l.Replace(op, l.ExtractValue(both, 0), l.ExtractValue(both, 1))
}

// The sets of classes that llvm.intr.is.fpclass tests for. After the two kinds
// of NaN, its bits run from minus infinity to plus infinity.
const (
	nanClasses      = 0b00_0000_0011
	infiniteClasses = 0b10_0000_0100
	normalClasses   = 0b01_0000_1000
	finiteClasses   = 0b01_1111_1000
)

func classTestToLLVM(def *ir.OpDef, classes int64) *rewrite.Pattern {
	return lower.Elementwise(def, "Use the is.fpclass intrinsic.", func(l lower.Rewriter, _ *ir.Op, _ ir.Type, in []*ir.Value) *ir.Value {
		return llvm.NewIsFPClass(&l.Builder, in[0], classes)
	})
}

func log1pToLLVM(l lower.Rewriter, op *ir.Op, in []*ir.Value) bool {
	if !l.Bool(approximateLog1p) {
		return l.Decline("approximate-log1p is off")
	}
	if lower.UnsupportedFloat(op) != nil {
		return l.Decline("LLVM can't compute with %v", ir.ElemOf(op.Type()))
	}
	return l.Replace(op, l.ByRows(op, in, logOfOnePlus))
}

// Near x = 0, both 1 + x and exp(x) round to some u that has lost most digits of x. W. Kahan's remedy is that
// log(u) / (u - 1) hardly changes with u, so the rounded u serves for it, and the exact x supplies the digits.
// Only the flag afn, which allows approximations, gives the plain formulas.

func logOfOnePlus(l lower.Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.Number(t, 1)
	if arith.Allows(op, arith.ApproxFunc) {
		return withFlagsOf(l, op, llvm.Log, withFlagsOf(l, op, llvm.FAdd, one, x))
	}
	u := l.Make(llvm.FAdd, one, x)
	log := l.Make(llvm.Log, u)
	correction := l.Make(llvm.FDiv, x, l.Make(llvm.FSub, u, one))
	corrected := l.Make(llvm.FMul, log, correction)
	isInfinite := floatsEqual(l, u, log)
	isTiny := floatsEqual(l, u, one)
	return l.Make(llvm.Select, l.Make(llvm.Or, isTiny, isInfinite), x, corrected)
}

func expMinusOne(l lower.Rewriter, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.Number(t, 1)
	if arith.Allows(op, arith.ApproxFunc) {
		return withFlagsOf(l, op, llvm.FSub, withFlagsOf(l, op, llvm.Exp, x), one)
	}
	u := l.Make(llvm.Exp, x)
	plain := l.Make(llvm.FSub, u, one)
	correction := l.Make(llvm.FDiv, x, l.Make(llvm.Log, u))
	corrected := l.Make(llvm.FMul, plain, correction)
	isFarOut := l.Make(llvm.Or, floatsEqual(l, plain, u), floatsEqual(l, plain, l.Number(t, -1)))
	isTiny := floatsEqual(l, u, one)
	return l.Make(llvm.Select, isTiny, x, l.Make(llvm.Select, isFarOut, plain, corrected))
}

func floatsEqual(l lower.Rewriter, x, y *ir.Value) *ir.Value {
	return llvm.NewCmp(&l.Builder, llvm.FCmp, "oeq", x, y)
}
