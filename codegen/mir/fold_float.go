package mir

import (
	"cmp"
	"math"
)

func (b *Builder) foldFloat(v *Value) *Value {
	if folded := b.evaluateFloat(v); folded != nil {
		return folded
	}
	x := v.Args[0]
	switch {
	case v.Op == FNeg && x.Op == FNeg:
		return x.Args[0]
	case v.Op == FNeg:
		return b.mapConstants(v, func(x, _ int64) int64 { return x ^ 1<<(v.Type.Bits()-1) })
	case v.Op == FCmp && v.Cond() == 0, v.Op == FCmp && v.Cond() == Ordered|Unordered:
		return b.Const(v.Type, Truth(v.Cond() != 0))
	case v.Op != FMul && v.Op != FDiv:
		return nil
	}
	switch c, ok := v.Args[1].Float(); {
	case ok && c == 1:
		return x
	case ok && v.Op == FDiv && c > 1 && c < 1<<62 && c == float64(FloorPow2(int(c))):
		return b.Op(FMul, x, b.Float(v.Type, 1/c)) // exact for a power of two
	}
	return nil
}

// evaluateFloat computes an op on F32 or F64 constants. It works in f64, which
// is wide enough that rounding again to f32 changes nothing. NaNs are left to the machine.
func (b *Builder) evaluateFloat(v *Value) *Value {
	var args [3]float64
	for i, arg := range v.Args {
		var known bool
		if args[i], known = arg.Float(); !known || math.IsNaN(args[i]) {
			return nil
		}
	}
	result := math.NaN()
	switch x, y := args[0], args[1]; v.Op {
	case FAdd:
		result = x + y
	case FSub:
		result = x - y
	case FMul:
		result = x * y
	case FDiv:
		result = x / y
	case FAbs:
		result = math.Abs(x)
	case Sqrt:
		result = math.Sqrt(x)
	case FExt, FTrunc:
		result = x
	case Round:
		result = [...]func(float64) float64{math.RoundToEven, math.Floor, math.Ceil, math.Trunc, math.Round}[v.Imm](x)
	case FMA:
		if v.Type.Elem() == F64 {
			result = math.FMA(x, y, args[2])
		}
	case FLesser, FGreater:
		if v.Op == FLesser && x < y || v.Op == FGreater && x > y {
			return v.Args[0]
		}
		return v.Args[1]
	case FCmp:
		return b.Const(v.Type, Truth(v.Cond().admits(cmp.Compare(x, y))))
	}
	if math.IsNaN(result) || v.Type.Bits() < 32 {
		return nil
	}
	return b.Float(v.Type, result)
}
