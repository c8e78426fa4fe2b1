package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/rewrite"
)

func mathPatterns() []*rewrite.Pattern {
	return append(twinPatterns(math.Dialect, math.FPowI),
		elementwise(math.ExpM1, "Use exp(x) - 1, corrected for what the power loses in rounding.", expMinusOne),
		elementwise(math.Rsqrt, "Use 1 / sqrt(x).", func(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
			return l.float(op, llvm.FDiv, l.number(t, 1), l.float(op, llvm.Sqrt, in[0]))
		}),
		elementwise(math.ClampF, "Use the minimum and the maximum.",
			func(l lowering, op *ir.Op, _ ir.Type, in []*ir.Value) *ir.Value {
				return l.float(op, llvm.Maximum, l.float(op, llvm.Minimum, in[0], in[2]), in[1])
			}),
		pattern(math.FPowI, "Use the powi intrinsic.", func(l lowering, op *ir.Op, in []*ir.Value) bool {
			if !ir.IsScalar(op.Type()) || unsupportedFloat(op) != nil {
				return l.Decline("LLVM raises only its own floats, and all lanes to one power; " +
					"--convert-math-to-funcs has no such limit")
			}
			return l.Replace(op, counterpart(llvm.PowI)(l, op, op.Type(), in))
		}),
		pattern(math.Log1p, "Use log(1 + x), corrected for what the sum loses in rounding.", convertLog1p),
		pattern(math.Sincos, "Use the sincos intrinsic.", convertSincos),
		classTest(math.IsNaN, nanClasses),
		classTest(math.IsInf, infiniteClasses),
		classTest(math.IsNormal, normalClasses),
		classTest(math.IsFinite, finiteClasses),
	)
}

// The sets of classes that llvm.intr.is.fpclass tests for. After the two kinds
// of NaN, its bits run from minus infinity to plus infinity.
const (
	nanClasses      = 0b00_0000_0011
	infiniteClasses = 0b10_0000_0100
	normalClasses   = 0b01_0000_1000
	finiteClasses   = 0b01_1111_1000
)

func classTest(def *ir.OpDef, classes int64) *rewrite.Pattern {
	return elementwise(def, "Use the is.fpclass intrinsic.",
		func(l lowering, _ *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
			return l.make(llvm.IsFPClass, t, in, ir.Named("bit", ir.NewInt(ir.I32, classes)))
		})
}

func convertLog1p(l lowering, op *ir.Op, in []*ir.Value) bool {
	if l.keepLog1p || unsupportedFloat(op) != nil {
		return l.Decline("approximate-log1p is off, or LLVM can't compute with this type")
	}
	return l.Replace(op, l.byRows(op, in, logOfOnePlus))
}

// Near x = 0, both 1 + x and exp(x) round to some u that has lost most digits of x. W. Kahan's remedy is that
// log(u) / (u - 1) hardly changes with u, so the rounded u serves for it, and the exact x supplies the digits.
// Only the flag afn, which allows approximations, gives the plain formulas.

func logOfOnePlus(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.number(t, 1)
	if arith.Allows(op, arith.ApproxFunc) {
		return l.float(op, llvm.Log, l.float(op, llvm.FAdd, one, x))
	}
	u := l.Make(llvm.FAdd, one, x)
	log := l.Make(llvm.Log, u)
	corrected := l.Make(llvm.FMul, log, l.Make(llvm.FDiv, x, l.Make(llvm.FSub, u, one)))
	isInfinite := l.areEqual(u, log)
	return l.Make(llvm.Select, l.Make(llvm.Or, l.areEqual(u, one), isInfinite), x, corrected)
}

func expMinusOne(l lowering, op *ir.Op, t ir.Type, in []*ir.Value) *ir.Value {
	x, one := in[0], l.number(t, 1)
	if arith.Allows(op, arith.ApproxFunc) {
		return l.float(op, llvm.FSub, l.float(op, llvm.Exp, x), one)
	}
	u := l.Make(llvm.Exp, x)
	plain := l.Make(llvm.FSub, u, one)
	corrected := l.Make(llvm.FMul, plain, l.Make(llvm.FDiv, x, l.Make(llvm.Log, u)))
	isFarOut := l.Make(llvm.Or, l.areEqual(plain, u), l.areEqual(plain, l.number(t, -1)))
	return l.Make(llvm.Select, l.areEqual(u, one), x, l.Make(llvm.Select, isFarOut, plain, corrected))
}

func (l lowering) areEqual(x, y *ir.Value) *ir.Value {
	return llvm.NewCmp(&l.Builder, llvm.FCmp, "oeq", x, y)
}

func convertSincos(l lowering, op *ir.Op, in []*ir.Value) bool {
	switch t := in[0].Type(); {
	case unsupportedFloat(op) != nil:
		return l.Decline("LLVM can't compute with %v", ir.ElemOf(op.Type()))
	case ir.Is[*llvm.ArrayType](t):
		return l.Replace(op, l.byRows(op, in, counterpart(llvm.Sin)), l.byRows(op, in, counterpart(llvm.Cos)))
	default:
		both := counterpart(llvm.SinCos)(l, op, llvm.Struct(t, t), in)
		return l.Replace(op, l.extract(both, 0), l.extract(both, 1))
	}
}
