package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

type checkedOp func(x, y num.Int, signed bool) (num.Int, bool)

func llvmArithmeticOps() compilers {
	total := func(apply func(x, y, z num.Int) num.Int) compiler {
		return elementwise(scalar.Fixed(func(x, y, z num.Int) (num.Int, scalar.Outcome) {
			return apply(x, y, z), scalar.Defined
		}))
	}
	table := compilers{
		llvm.IntToPtr:      total(func(x, _, _ num.Int) num.Int { return x.Resize(ir.IndexWidth, false) }),
		llvm.ByteSwap:      total(func(x, _, _ num.Int) num.Int { return reversed(x, 8) }),
		llvm.BitReverse:    total(func(x, _, _ num.Int) num.Int { return reversed(x, 1) }),
		llvm.FShl:          total(func(x, y, n num.Int) num.Int { return funnel(x, y, x.Width()-amountWithin(n)) }),
		llvm.FShr:          total(func(x, y, n num.Int) num.Int { return funnel(x, y, amountWithin(n)) }),
		llvm.AddrSpaceCast: passOn,
		llvm.Expect:        passOn,
		llvm.Bitcast:       giving(bitcast),
		llvm.IsFPClass:     elementwise(isInClass),
		llvm.Freeze:        giving(func(x exec) Value { return x.spoiled(x.arg(0), nil) }),
		llvm.Exp10: elementwise(scalar.FloatUnary(func(x num.Float) num.Float {
			return num.NewFloat(x.Format(), math.Pow(10, x.Float64()))
		})),
		llvm.SinCos: giving(func(x exec) Value {
			t := ir.ElemOf(x.Operand(0).Type())
			return list(x.compute(math.Sin, t, x.arg(0)), x.compute(math.Cos, t, x.arg(0)))
		}),

		llvm.SAddSat:          total(saturating(num.Int.AddOverflow, true)),
		llvm.UAddSat:          total(saturating(num.Int.AddOverflow, false)),
		llvm.SSubSat:          total(saturating(num.Int.SubOverflow, true)),
		llvm.USubSat:          total(saturating(num.Int.SubOverflow, false)),
		llvm.SAddWithOverflow: withOverflow(num.Int.AddOverflow, true),
		llvm.UAddWithOverflow: withOverflow(num.Int.AddOverflow, false),
		llvm.SSubWithOverflow: withOverflow(num.Int.SubOverflow, true),
		llvm.USubWithOverflow: withOverflow(num.Int.SubOverflow, false),
		llvm.SMulWithOverflow: withOverflow(num.Int.MulOverflow, true),
		llvm.UMulWithOverflow: withOverflow(num.Int.MulOverflow, false),
	}
	for _, twin := range llvm.Twins() {
		if _, known := table[twin.LLVM]; !known {
			table[twin.LLVM] = elementwise(scalar.Of(twin.Op))
		}
	}
	return table
}

func reversed(x num.Int, group int) num.Int {
	result := num.NewInt(x.Width(), 0)
	for i := 0; i < x.Width(); i += group {
		result = result.Or(x.LShr(i).Trunc(group).ZExt(x.Width()).Shl(x.Width() - group - i))
	}
	return result
}

func amountWithin(n num.Int) int { return int(n.Uint64() % uint64(n.Width())) }

// funnel returns the bits of high:low from position n on.
func funnel(high, low num.Int, n int) num.Int {
	width := low.Width()
	return high.ZExt(2 * width).Shl(width).Or(low.ZExt(2 * width)).LShr(n).Trunc(width)
}

func saturating(apply checkedOp, signed bool) func(x, y, _ num.Int) num.Int {
	return func(x, y, _ num.Int) num.Int {
		result, overflow := apply(x, y, signed)
		exact, _ := apply(x.Resize(x.Width()+2, signed), y.Resize(x.Width()+2, signed), true)
		switch {
		case !overflow:
			return result
		case exact.IsNegative():
			return num.MinInt(x.Width(), signed)
		}
		return num.MaxInt(x.Width(), signed)
	}
}

func withOverflow(apply checkedOp, signed bool) compiler {
	return giving(func(x exec) Value {
		part := func(i int) Value {
			return x.mapKernel(func(a, b, _ num.Int) (num.Int, scalar.Outcome) {
				result, overflow := apply(a, b, signed)
				return [...]num.Int{result, num.Bool(overflow)}[i], scalar.Defined
			}, x.args()...)
		}
		return list(part(0), part(1))
	})
}

// isInClass tests a float against a mask whose bits, from the third, run from -∞ up to +∞.
func isInClass(op *ir.Op, _ int) scalar.Kernel {
	const signalling, quiet, positiveZero = 0, 1, 6
	mask := op.IntAttr("bit")
	return scalar.FloatTest(func(x num.Float) bool {
		if x.IsNaN() {
			if x.Bits().Bit(x.Format().Precision - 2) { // the highest bit of the fraction
				return mask>>quiet&1 != 0
			}
			return mask>>signalling&1 != 0
		}
		magnitude := slices.Index([]bool{x.IsZero(), x.IsFinite() && !x.IsNormal(), x.IsNormal(), true}, true)
		if x.IsNegative() {
			return mask>>(positiveZero-1-magnitude)&1 != 0
		}
		return mask>>(positiveZero+magnitude)&1 != 0
	})(op, 0)
}
