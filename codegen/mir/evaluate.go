package mir

import "github.com/irscope/irscope/ir/num"

// This file computes ops on constants. What each op computes is stated in package num, as it is for MLIR's folds and
// for the interpreter. The back end only pairs its ops with that, and chooses which ones it leaves to the machine.

// isNumber reports whether v is a constant whose lanes Lane can read.
func isNumber(v *Value) bool { return v.IsConstant() && v.Op != Addr && v.Type.Bits() <= 64 }

// mapConstants returns the constant that compute gives for the lanes of the
// first and last argument of v, or nil if they are not both numbers.
func (b *Builder) mapConstants(v *Value, compute func(x, y int64) int64) *Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch {
	case !isNumber(x) || !isNumber(y):
		return nil
	case x.Op != Build && y.Op != Build:
		return b.Const(v.Type, compute(x.Lane(0), y.Lane(0)))
	}
	return b.ConstVector(v.Type, func(i int) int64 { return compute(x.Lane(i), y.Lane(i)) })
}

// integerMeanings says what each op on integers computes. One that has a single argument ignores y.
var integerMeanings = [Cmp]func(x, y num.Int) num.Int{
	Add: num.Int.Add, Sub: num.Int.Sub, Mul: num.Int.Mul,
	And: num.Int.And, Or: num.Int.Or, Xor: num.Int.Xor,
	SMin: num.Int.SMin, SMax: num.Int.SMax, UMin: num.Int.UMin, UMax: num.Int.UMax,

	SMulHigh: func(x, y num.Int) num.Int { return highHalf(x.MulExtended(y, true)) },
	UMulHigh: func(x, y num.Int) num.Int { return highHalf(x.MulExtended(y, false)) },

	SDiv: func(x, y num.Int) num.Int { return defined(x.SDiv(y)) },
	UDiv: func(x, y num.Int) num.Int { return defined(x.UDiv(y)) },
	SRem: func(x, y num.Int) num.Int { return defined(x.SRem(y)) },
	URem: func(x, y num.Int) num.Int { return defined(x.URem(y)) },

	// A shift by the width or more may give anything.
	Shl:  func(x, y num.Int) num.Int { return x.Shl(defined(y.ShiftAmount())) },
	LShr: func(x, y num.Int) num.Int { return x.LShr(defined(y.ShiftAmount())) },
	AShr: func(x, y num.Int) num.Int { return x.AShr(defined(y.ShiftAmount())) },

	Abs:           func(x, _ num.Int) num.Int { return x.Abs() },
	PopCount:      func(x, _ num.Int) num.Int { return countLike(x, x.OnesCount()) },
	LeadingZeros:  func(x, _ num.Int) num.Int { return countLike(x, x.LeadingZeros()) },
	TrailingZeros: func(x, _ num.Int) num.Int { return countLike(x, x.TrailingZeros()) },
}

func highHalf(_, high num.Int) num.Int { return high }

// defined drops the flag that comes with a result, where nothing depends on it.
func defined[T any](result T, _ bool) T { return result }

func countLike(x num.Int, count int) num.Int { return num.NewInt(x.Width(), int64(count)) }

// evaluateInteger returns the constant that an op on integers gives, or nil.
func (b *Builder) evaluateInteger(v *Value) *Value {
	if v.Op.IsDivision() && !v.Speculatable() {
		return nil // it may trap
	}
	width := v.Args[0].Type.Bits()
	return b.mapConstants(v, func(xBits, yBits int64) int64 {
		x, y := num.NewInt(width, xBits), num.NewInt(width, yBits)
		if v.Op == Cmp {
			return Truth(v.Cond().admits(x.Cmp(y, v.Cond()&Unsigned == 0)))
		}
		return integerMeanings[v.Op](x, y).Int64()
	})
}

// admits reports whether the condition holds for operands whose order is -1, 0 or 1.
func (c Cond) admits(order int) bool { return c&[...]Cond{Less, Equal, Greater}[order+1] != 0 }

// Truth returns the bits of a truth value: all ones or all zeros.
func Truth(holds bool) int64 {
	if holds {
		return -1
	}
	return 0
}

// floatOf returns the float of type t that has some bits.
func floatOf(t Type, bits int64) num.Float {
	return num.FloatFromBits(t.Format(), num.NewInt(t.Bits(), bits))
}

var roundings = [...]func(num.Float) num.Float{
	ToEven: num.Float.RoundEven, Down: num.Float.Floor, Up: num.Float.Ceil, ToZero: num.Float.Trunc, HalfAway: num.Float.Round,
}

// evaluateFloat returns the constant that an op gives for F32 or F64 constants whose lanes are all equal, or nil.
// Which NaN comes out of an op depends on the machine, so it is left to compute those.
func (b *Builder) evaluateFloat(v *Value) *Value {
	var args [3]num.Float
	for i, arg := range v.Args {
		bits, isUniform := arg.Int()
		if !isUniform || arg.Type.Bits() < 32 {
			return nil
		}
		args[i] = floatOf(arg.Type, bits)
		if args[i].IsNaN() {
			return nil
		}
	}
	x, y := args[0], args[1]
	switch v.Op {
	case FCmp:
		return b.Const(v.Type, Truth(v.Cond().admits(defined(x.Compare(y)))))
	case FLesser, FGreater:
		order := defined(x.Compare(y))
		if v.Op == FLesser && order < 0 || v.Op == FGreater && order > 0 {
			return v.Args[0]
		}
		return v.Args[1]
	}
	result, ok := computeFloat(v, x, y, args[2])
	if !ok || result.IsNaN() {
		return nil
	}
	return b.Const(v.Type, result.Bits().Int64())
}

// computeFloat returns what an op gives, if it is one that the back end folds.
func computeFloat(v *Value, x, y, z num.Float) (result num.Float, ok bool) {
	switch v.Op {
	case FAdd:
		return x.Add(y), true
	case FSub:
		return x.Sub(y), true
	case FMul:
		return x.Mul(y), true
	case FDiv:
		return x.Div(y), true
	case FMA:
		return x.FMA(y, z), v.Type.Elem() == F64
	case FAbs:
		return x.Abs(), true
	case Sqrt:
		return x.Sqrt(), true
	case Round:
		return roundings[v.Imm](x), true
	case FExt, FTrunc:
		return defined(x.Convert(v.Type.Format())), v.Type.Bits() >= 32
	}
	return result, false
}
