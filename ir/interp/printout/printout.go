// Package printout formats what programs print, the way mlir-runner's utility
// libraries do. The interpreter and the native sandbox share it, so the two
// engines cannot disagree about text.
package printout

import (
	"math"
	"strconv"

	"github.com/irscope/irscope/ir/num"
)

// AppendScalar appends what the utility function of that name prints, such as
// printF32 or printComma, given the bits of its argument if it has one. It
// reports false if there is no such function.
func AppendScalar(dst []byte, function string, bits uint64) ([]byte, bool) {
	switch function {
	case "printI64":
		return strconv.AppendInt(dst, int64(bits), 10), true
	case "printU64":
		return strconv.AppendUint(dst, bits, 10), true
	case "printF16":
		return appendBits(dst, num.F16, 16, bits), true
	case "printBF16":
		return appendBits(dst, num.BF16, 16, bits), true
	case "printF32":
		return appendBits(dst, num.F32, 32, bits), true
	case "printF64":
		return AppendFloat(dst, math.Float64frombits(bits)), true
	case "printOpen":
		return append(dst, "( "...), true
	case "printClose":
		return append(dst, " )"...), true
	case "printComma":
		return append(dst, ", "...), true
	case "printNewline":
		return append(dst, '\n'), true
	}
	return dst, false
}

func appendBits(dst []byte, format *num.Format, width int, bits uint64) []byte {
	x := num.FloatFromBits(format, num.NewUint(width, bits))
	sign := 1.0
	if x.IsNegative() {
		sign = -1
	}
	return AppendFloat(dst, math.Copysign(x.Float64(), sign))
}

// AppendFloat appends x as C's %g does.
func AppendFloat(dst []byte, x float64) []byte {
	if name, ok := nonFinite(x); ok {
		return append(dst, name...)
	}
	return strconv.AppendFloat(dst, x, 'g', 6, 64)
}

func nonFinite(x float64) (name string, ok bool) {
	switch {
	case math.IsNaN(x):
		name = "nan"
	case math.IsInf(x, 0):
		name = "inf"
	default:
		return "", false
	}
	if math.Signbit(x) {
		name = "-" + name
	}
	return name, true
}
