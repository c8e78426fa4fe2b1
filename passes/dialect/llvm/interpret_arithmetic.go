package llvm

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

func arithmeticOps() ir.Table[interp.Compiler] {
	ops := ir.Table[interp.Compiler]{
		llvm.Select:        shared.Select,
		llvm.AddrSpaceCast: interp.PassOn,
		llvm.Expect:        interp.PassOn,
		llvm.Bitcast:       interp.Giving(shared.Bitcast),
		llvm.Freeze:        interp.Giving(func(x interp.Exec) interp.Value { return x.Spoiled(x.Arg(0), nil) }),
		llvm.IsFPClass:     interp.Elementwise(isInClass),
		llvm.Exp10:         interp.Elementwise(scalar.FloatUnary(exp10)),
		llvm.SinCos:        interp.Giving(runSinCos),

		llvm.IntToPtr:   onBits(func(x, _, _ num.Int) num.Int { return x.Resize(ir.IndexWidth, false) }),
		llvm.ByteSwap:   onBits(func(x, _, _ num.Int) num.Int { return reversed(x, 8) }),
		llvm.BitReverse: onBits(func(x, _, _ num.Int) num.Int { return reversed(x, 1) }),
		llvm.FShl:       onBits(func(x, y, n num.Int) num.Int { return funnel(x, y, x.Width()-amountWithin(n)) }),
		llvm.FShr:       onBits(func(x, y, n num.Int) num.Int { return funnel(x, y, amountWithin(n)) }),

		llvm.SAddSat:          saturating(num.Int.AddOverflow, true),
		llvm.UAddSat:          saturating(num.Int.AddOverflow, false),
		llvm.SSubSat:          saturating(num.Int.SubOverflow, true),
		llvm.USubSat:          saturating(num.Int.SubOverflow, false),
		llvm.SAddWithOverflow: withOverflow(num.Int.AddOverflow, true),
		llvm.UAddWithOverflow: withOverflow(num.Int.AddOverflow, false),
		llvm.SSubWithOverflow: withOverflow(num.Int.SubOverflow, true),
		llvm.USubWithOverflow: withOverflow(num.Int.SubOverflow, false),
		llvm.SMulWithOverflow: withOverflow(num.Int.MulOverflow, true),
		llvm.UMulWithOverflow: withOverflow(num.Int.MulOverflow, false),
	}
	// Most ops compute what one of arith or math does.
	for _, twin := range llvm.Twins() {
		if ops[twin.LLVM] == nil {
			ops[twin.LLVM] = interp.Elementwise(scalar.Of(twin.Op))
		}
	}
	return ops
}

// onBits returns the compiler for an elementwise op that is defined for all operands.
func onBits(apply func(x, y, z num.Int) num.Int) interp.Compiler {
	return interp.Elementwise(scalar.Fixed(func(x, y, z num.Int) (num.Int, scalar.Outcome) {
		return apply(x, y, z), scalar.Defined
	}))
}

func exp10(x num.Float) num.Float { return num.NewFloat(x.Format(), math.Pow(10, x.Float64())) }

func runSinCos(x interp.Exec) interp.Value {
	t := ir.ElemOf(x.Operand(0).Type())
	return interp.List(x.Compute(math.Sin, t, x.Arg(0)), x.Compute(math.Cos, t, x.Arg(0)))
}

// reversed returns x with its groups of some number of bits in the opposite order.
func reversed(x num.Int, groupWidth int) num.Int {
	width := x.Width()
	result := num.NewInt(width, 0)
	for i := 0; i < width; i += groupWidth {
		group := x.LShr(i).Trunc(groupWidth).ZExt(width)
		result = result.Or(group.Shl(width - groupWidth - i))
	}
	return result
}

func amountWithin(n num.Int) int { return int(n.Uint64() % uint64(n.Width())) }

// funnel returns the bits of high:low from position n on.
func funnel(high, low num.Int, n int) num.Int {
	width := low.Width()
	joined := high.ZExt(2 * width).Shl(width).Or(low.ZExt(2 * width))
	return joined.LShr(n).Trunc(width)
}

func saturating(apply interp.Checked, signed bool) interp.Compiler {
	return onBits(func(x, y, _ num.Int) num.Int {
		result, wraps := apply(x, y, signed)
		if !wraps {
			return result
		}
		roomy := x.Width() + 2 // for a carry and a sign
		exact, _ := apply(x.Resize(roomy, signed), y.Resize(roomy, signed), true)
		if exact.IsNegative() {
			return num.MinInt(x.Width(), signed)
		}
		return num.MaxInt(x.Width(), signed)
	})
}

func withOverflow(apply interp.Checked, signed bool) interp.Compiler {
	wrapped := func(x, y, _ num.Int) (num.Int, scalar.Outcome) {
		result, _ := apply(x, y, signed)
		return result, scalar.Defined
	}
	overflows := func(x, y, _ num.Int) (num.Int, scalar.Outcome) {
		_, wraps := apply(x, y, signed)
		return num.Bool(wraps), scalar.Defined
	}
	return interp.Giving(func(x interp.Exec) interp.Value {
		return interp.List(x.Map(wrapped, x.Args()...), x.Map(overflows, x.Args()...))
	})
}

func isInClass(op *ir.Op, _ int) scalar.Kernel {
	classes := llvm.IsFPClassOp{Op: op}.Bit()
	return scalar.FloatTest(func(x num.Float) bool { return classes>>classOf(x)&1 != 0 })(op, 0)
}

// classOf returns the bit that stands for a float's class. After those of the two kinds of NaN, they run from -∞ up to +∞.
func classOf(x num.Float) int {
	const signalling, quiet, negativeZero, positiveZero = 0, 1, 5, 6
	var fromZero int
	switch {
	case x.IsNaN() && x.Bits().Bit(x.Format().Precision-2): // the highest bit of the fraction
		return quiet
	case x.IsNaN():
		return signalling
	case x.IsZero():
		fromZero = 0
	case !x.IsFinite():
		fromZero = 3
	case x.IsNormal():
		fromZero = 2
	default: // subnormal
		fromZero = 1
	}
	if x.IsNegative() {
		return negativeZero - fromZero
	}
	return positiveZero + fromZero
}
