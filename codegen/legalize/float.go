package legalize

import (
	"math"
	"slices"

	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/vmath"
)

// Floats of 16 bits are computed in a wider format and rounded back, and conversions that a target lacks go by way of
// one that it has. The danger in both is rounding twice: a number just off a tie may be rounded onto it, and then
// the wrong way. So where the first step is not exact, it keeps a trace of what it lost in its lowest bit.

// float expands an op on f32 or f64 lanes.
func (e expander) float(v *mir.Value) *mir.Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch v.Op {
	case mir.FRem:
		if v.Type.IsVector() {
			return e.scalarize(v)
		}
		return vmath.Remainder(e.Builder, x, y)
	case mir.Round: // halves away from zero
		belowHalf := e.OpImm(mir.Add, e.Bitcast(v.Type.AsInt(), e.Float(v.Type, 0.5)), -1)
		nudge := vmath.CopySign(e.Builder, e.Bitcast(v.Type, belowHalf), x)
		return e.Emit(mir.Round, v.Type, int64(mir.ToZero), e.Op(mir.FAdd, x, nudge))
	case mir.FLesser:
		return e.Select(e.Compare(mir.Less, x, y), x, y)
	case mir.FGreater:
		return e.Select(e.Compare(mir.Greater, x, y), x, y)
	case mir.MinNum, mir.Minimum:
		return e.minOrMax(v, mir.FLesser, x, y)
	}
	return e.minOrMax(v, mir.FGreater, x, y)
}

// minOrMax builds an op that heeds NaNs and the signs of zeros from pick, which gives its second argument for those.
func (e expander) minOrMax(v *mir.Value, pick mir.Op, x, y *mir.Value) *mir.Value {
	c, isConstant := y.Float()
	ignoresNaN := v.Op == mir.MinNum || v.Op == mir.MaxNum
	yIsNumber := v.Flags&mir.NoNaNs != 0 || isConstant && !math.IsNaN(c)
	switch {
	case ignoresNaN && yIsNumber:
		return e.Op(pick, x, y)
	case ignoresNaN:
		return e.Select(e.Compare(mir.Unordered, y, y), x, e.Op(pick, x, y))
	case isConstant && math.Abs(c) > 0:
		return e.Op(pick, y, x)
	case v.Op == mir.Minimum:
		// The two orders differ only for zeros and NaNs, and then the union of their bits is right.
		return e.Op(mir.Or, e.Op(pick, x, y), e.Op(pick, y, x))
	}
	return e.Op(mir.FNeg, e.Op(mir.Minimum, e.Op(mir.FNeg, x), e.Op(mir.FNeg, y)))
}

// conversion expands a conversion that involves f32 or f64, and no narrower float.
func (e expander) conversion(v, x *mir.Value) *mir.Value {
	switch v.Op {
	case mir.SIToF, mir.UIToF:
		return e.intToFloat(v, x)
	case mir.FToSI, mir.FToUI:
		return e.floatToInt(v, x)
	}
	return nil
}

func (e expander) intToFloat(v, x *mir.Value) *mir.Value {
	t, width := v.Type, x.Type.Bits()
	ext := mir.SExt
	if v.Op == mir.UIToF {
		ext = mir.ZExt
	}
	switch {
	case width < 32 || !isStandard(x.Type):
		wider := max(mir.I32, container(x.Type).Elem())
		return e.Convert(mir.SIToF, t, e.Resize(ext, wider, x))
	case e.target.Supports(v):
		return nil
	case v.Op == mir.UIToF && mir.RangeOf(x).Min >= 0:
		return e.Convert(mir.SIToF, t, x)
	case width == 32 && (t.Bits() == 64 || !t.IsVector()):
		return e.Convert(mir.SIToF, t, e.Resize(ext, mir.I64, x))
	case v.Op == mir.SIToF:
		return e.scalarize(v)
	}
	// Halve a number that has its top bit set, keeping the lowest bit for the rounding.
	big := e.CompareImm(mir.Less, x, 0)
	halved := e.Op(mir.Or, e.OpImm(mir.LShr, x, 1), e.OpImm(mir.And, x, 1))
	converted := e.Convert(mir.SIToF, t, e.Select(big, halved, x))
	return e.Select(big, e.Op(mir.FAdd, converted, converted), converted)
}

func (e expander) floatToInt(v, x *mir.Value) *mir.Value {
	t := v.Type
	switch {
	case t.Bits() < 32 || !isStandard(t):
		wider := t.WithElem(max(mir.I32, container(t).Elem()))
		return e.Resize(mir.Trunc, t, e.Convert(mir.FToSI, wider, x))
	case e.target.Supports(v):
		return nil
	case t.Bits() < x.Type.Bits():
		return e.Resize(mir.Trunc, t, e.Convert(mir.FToSI, x.Type.AsInt(), x))
	case v.Op == mir.FToSI:
		return e.scalarize(v)
	}
	// A number too large for the signed conversion loses its top bit before, and gets it back after.
	top := e.Float(x.Type, math.Ldexp(1, t.Bits()-1))
	big := e.Compare(mir.GreaterEqual, x, top)
	converted := e.Convert(mir.FToSI, t, e.Select(big, e.Op(mir.FSub, x, top), x))
	return e.Select(big, e.OpImm(mir.Xor, converted, 1<<(t.Bits()-1)), converted)
}

// half computes with 16-bit floats in a wider format. Targets convert between f16 and f32.
func (e expander) half(v *mir.Value) *mir.Value {
	t, x := v.Type, v.Args[0]
	switch v.Op {
	case mir.FExt:
		if t.Elem() == mir.F64 {
			return e.Convert(mir.FExt, t, e.Resize(mir.FExt, mir.F32, x))
		}
		if x.Type.Elem() == mir.F16 {
			return nil
		}
		bits := e.Resize(mir.ZExt, mir.I32, e.Bitcast(x.Type.AsInt(), x))
		return e.Bitcast(t, e.OpImm(mir.Shl, bits, 16)) // a bf16 is the upper half of an f32
	case mir.FTrunc:
		if x.Type.Elem() == mir.F64 {
			return e.Convert(mir.FTrunc, t, e.roundToOdd(x))
		}
		if t.Elem() == mir.F16 {
			return nil
		}
		return e.roundToBrain(t, x)
	case mir.FNeg:
		return e.Bitcast(t, e.OpImm(mir.Xor, e.Bitcast(t.AsInt(), x), 0x8000))
	case mir.FAbs:
		return e.Bitcast(t, e.OpImm(mir.And, e.Bitcast(t.AsInt(), x), 0x7fff))
	}
	isFromInteger := v.Op == mir.SIToF || v.Op == mir.UIToF
	work := mir.F32 // wide enough that rounding twice does no harm, except for these:
	if v.Op == mir.FMA || isFromInteger {
		work = mir.F64
	}
	args := slices.Clone(v.Args)
	if isFromInteger && x.Type.Bits() > fractionBits+1 {
		args[0] = e.fitSignificand(x, v.Op == mir.SIToF)
	}
	for i, arg := range args {
		if isHalf(arg.Type) {
			args[i] = e.Resize(mir.FExt, work, arg)
		}
	}
	if !isHalf(t) {
		return e.Like(v, t, args...)
	}
	return e.Convert(mir.FTrunc, t, e.Like(v, t.WithElem(work), args...))
}

// fitSignificand rounds an integer to an i64 that f64 holds exactly, in a way that a second rounding cannot spoil:
// the low bits of a large one become a single bit that says whether any was set.
func (e expander) fitSignificand(x *mir.Value, signed bool) *mir.Value {
	const lowBits = 1<<(64-fractionBits-1) - 1
	var magnitude *mir.Value
	if signed {
		x = e.Resize(mir.SExt, mir.I64, x)
		magnitude = e.Op(mir.Abs, x)
	} else {
		x = e.Resize(mir.ZExt, mir.I64, x)
		magnitude = x
	}
	sticky := e.OpImm(mir.Add, e.OpImm(mir.And, x, lowBits), lowBits)
	rounded := e.OpImm(mir.And, e.Op(mir.Or, x, sticky), ^lowBits)
	isExact := e.CompareImm(mir.Less|mir.Unsigned, magnitude, 1<<(fractionBits+1))
	return e.Select(isExact, x, rounded)
}

// roundToOdd narrows f64 to f32 in a way that a second rounding cannot spoil.
func (e expander) roundToOdd(x *mir.Value) *mir.Value {
	near := e.Resize(mir.FExt, mir.F32, x)
	back := e.Resize(mir.FExt, mir.F64, near)
	bits := e.Bitcast(near.Type.AsInt(), near)
	overshot := e.Compare(mir.Greater, e.Op(mir.FAbs, back), e.Op(mir.FAbs, x))
	towardZero := e.Op(mir.Add, bits, e.Resize(mir.SExt, mir.I32, overshot))
	odd := e.OpImm(mir.Or, towardZero, 1)
	isInexact := e.Compare(mir.NotEqual, back, x)
	return e.Bitcast(near.Type, e.Select(isInexact, odd, bits))
}

// roundToBrain rounds f32 to the nearest bf16, which is its upper half.
func (e expander) roundToBrain(t mir.Type, x *mir.Value) *mir.Value {
	const belowHalf, quiet = 0x7fff, 0x400000
	bits := e.Bitcast(x.Type.AsInt(), x)
	parity := e.OpImm(mir.And, e.OpImm(mir.LShr, bits, 16), 1)
	rounded := e.OpImm(mir.Add, e.Op(mir.Add, bits, parity), belowHalf)
	bits = e.Select(e.Compare(mir.Unordered, x, x), e.OpImm(mir.Or, bits, quiet), rounded)
	return e.Bitcast(t, e.Resize(mir.Trunc, mir.I16, e.OpImm(mir.LShr, bits, 16)))
}
