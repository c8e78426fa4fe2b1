package legalize

import (
	"math/bits"

	"github.com/irscope/irscope/codegen/mir"
)

// An integer of an odd width lives in a wider register, whose high bits are unspecified. Sums and products don't
// mind those. Any other op is promoted: its arguments are extended as it needs them, and its result is truncated.
//
//	v3: i24 = udiv v1, v2          trunc (udiv (v1 & 0xffffff), (v2 & 0xffffff))

// resize expands the truncations and extensions that involve an odd width.
func (e expander) resize(v, x *mir.Value) *mir.Value {
	t, from := v.Type, x.Type
	switch {
	case t.Elem() == mir.I1:
		return e.CompareImm(mir.NotEqual, e.OpImm(mir.And, x, 1), 0)
	case from == mir.I1 && v.Op == mir.SExt:
		return e.Neg(e.Convert(mir.ZExt, t, x))
	case from.IsMask() && v.Op != mir.SExt:
		return e.Select(x, e.Const(t, 1), e.Const(t, 0))
	case from.Elem() == mir.I1, isStandard(from), v.Op == mir.Trunc, v.Op == mir.AnyExt:
		return nil
	}
	return e.extendByShifts(v, x)
}

// extendByShifts computes a ZExt or SExt from an AnyExt.
func (e expander) extendByShifts(v, x *mir.Value) *mir.Value {
	held, width := e.Resize(mir.AnyExt, container(v.Type), x), x.Type.Bits()
	unused := int64(held.Type.Bits() - width)
	switch {
	case v.Op == mir.SExt:
		held = e.OpImm(mir.AShr, e.OpImm(mir.Shl, held, unused), unused)
	case width < 64:
		held = e.OpImm(mir.And, held, 1<<width-1)
	default:
		held = e.OpImm(mir.LShr, e.OpImm(mir.Shl, held, unused), unused)
	}
	return e.Resize(mir.Trunc, v.Type, held)
}

// promote computes an integer op in wider lanes.
func (e expander) promote(v *mir.Value) *mir.Value {
	from := v.Args[0].Type
	width := int64(from.Bits())
	wider := mir.Int(max(8, mir.CeilPow2(from.Bits()+1)))
	if v.Op == mir.SMulHigh || v.Op == mir.UMulHigh {
		wider = container(mir.Int(2 * from.Bits()))
	}
	if !from.IsVector() {
		wider = max(wider, mir.I32)
	}
	args := make([]*mir.Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = e.Resize(extensionFor(v, i), wider, arg)
	}
	var result *mir.Value
	switch x := args[0]; v.Op {
	case mir.Cmp:
		return e.Like(v, v.Type, args...)
	case mir.SMulHigh, mir.UMulHigh:
		result = e.OpImm(mir.LShr, e.Op(mir.Mul, args...), width)
	case mir.LeadingZeros:
		result = e.OpImm(mir.Sub, e.Op(v.Op, x), int64(wider.Bits())-width)
	case mir.TrailingZeros:
		stop := e.OpImm(mir.Shl, e.Const(x.Type, 1), width) // keeps the count out of the high bits
		result = e.Op(v.Op, e.Op(mir.Or, x, stop))
	default:
		result = e.Op(v.Op, args...)
	}
	return e.Resize(mir.Trunc, from, result)
}

// extensionFor returns the extension that keeps the meaning of an argument of v.
func extensionFor(v *mir.Value, arg int) mir.Op {
	switch v.Op {
	case mir.Shl, mir.AShr:
		if arg == 1 {
			return mir.ZExt
		}
	case mir.Cmp:
		if v.Cond()&mir.Unsigned == 0 {
			return mir.SExt
		}
	}
	switch v.Op {
	case mir.Add, mir.Sub, mir.Mul, mir.Shl, mir.TrailingZeros:
		return mir.AnyExt
	case mir.SMulHigh, mir.SDiv, mir.SRem, mir.AShr, mir.SMin, mir.SMax, mir.Abs:
		return mir.SExt
	}
	return mir.ZExt
}

// integer expands an integer op on standard lanes.
func (e expander) integer(v *mir.Value) *mir.Value {
	if simpler := e.restate(v); simpler != nil {
		return simpler
	}
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	sign := e.Const(x.Type, 1<<(x.Type.Bits()-1))
	switch width := x.Type.Bits(); {
	case v.Op == mir.Cmp: // flipping the signs turns the unsigned order into the signed one
		return e.Compare(v.Cond()&^mir.Unsigned, e.Op(mir.Xor, x, sign), e.Op(mir.Xor, y, sign))
	case v.Op == mir.AShr && width == 64: // (x ^ s) - s extends the sign bit s
		moved := e.Op(mir.LShr, sign, y)
		return e.Op(mir.Sub, e.Op(mir.Xor, e.Op(mir.LShr, x, y), moved), moved)
	case v.Op == mir.PopCount:
		return e.popCount(x)
	case v.Op == mir.LeadingZeros: // smear the highest one downward, and count the zeros that are left
		for shift := 1; shift < width; shift *= 2 {
			x = e.Op(mir.Or, x, e.OpImm(mir.LShr, x, int64(shift)))
		}
		return e.Op(mir.PopCount, e.Not(x))
	case v.Op.IsDivision(), width == 64:
		return e.scalarize(v)
	}
	return e.promote(v)
}

// restate expands the ops that have a simple meaning in other ops of any width.
func (e expander) restate(v *mir.Value) *mir.Value {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	switch v.Op {
	case mir.SMin:
		return e.Select(e.Compare(mir.Less, x, y), x, y)
	case mir.SMax:
		return e.Select(e.Compare(mir.Greater, x, y), x, y)
	case mir.UMin:
		return e.Select(e.Compare(mir.Less|mir.Unsigned, x, y), x, y)
	case mir.UMax:
		return e.Select(e.Compare(mir.Greater|mir.Unsigned, x, y), x, y)
	case mir.Abs:
		return e.Op(mir.SMax, x, e.Neg(x))
	case mir.SRem, mir.URem:
		division := mir.SDiv
		if v.Op == mir.URem {
			division = mir.UDiv
		}
		return e.Op(mir.Sub, x, e.Op(mir.Mul, e.Op(division, x, y), y))
	case mir.TrailingZeros:
		belowLowestOne := e.Op(mir.And, e.Not(x), e.OpImm(mir.Add, x, -1))
		return e.Op(mir.PopCount, belowLowestOne)
	}
	return nil
}

// popCount adds neighbouring fields of 1, 2, 4... bits.
func (e expander) popCount(x *mir.Value) *mir.Value {
	for field := 1; field < x.Type.Bits(); field *= 2 {
		everyOther := int64(^uint64(0) / (1<<field + 1)) // 0x55..., 0x33..., 0x0f...
		even := e.OpImm(mir.And, x, everyOther)
		odd := e.OpImm(mir.And, e.OpImm(mir.LShr, x, int64(field)), everyOther)
		x = e.Op(mir.Add, even, odd)
	}
	return x
}

// divideByConstant multiplies by a reciprocal, as Granlund and Montgomery
// describe. The divisor is at least 2, or the op is a remainder.
func (e expander) divideByConstant(v *mir.Value) *mir.Value {
	if v.Op == mir.SRem || v.Op == mir.URem {
		return e.restate(v)
	}
	x, width := v.Args[0], int64(v.Type.Bits())
	divisor, _ := v.Args[1].Int()
	log := int64(bits.Len64(uint64(divisor - 1)))
	// reciprocal returns 1 + numerator * 2^width / divisor.
	reciprocal := func(numerator uint64) int64 {
		q, _ := bits.Div64(numerator>>(64-width), numerator<<(width-1)<<1, uint64(divisor))
		return int64(q + 1)
	}
	switch {
	case divisor == 1<<log: // signed, or it would have been folded; a negative number gets divisor - 1, to round toward zero
		bias := e.OpImm(mir.LShr, e.OpImm(mir.AShr, x, width-1), width-log)
		return e.OpImm(mir.AShr, e.Op(mir.Add, x, bias), log)
	case v.Op == mir.SDiv:
		scaled := e.Op(mir.Add, e.OpImm(mir.SMulHigh, x, reciprocal(1<<(log-1))), x)
		return e.Op(mir.Sub, e.OpImm(mir.AShr, scaled, log-1), e.OpImm(mir.AShr, x, width-1))
	case mir.RangeOf(x).Min >= 0:
		return e.OpImm(mir.LShr, e.OpImm(mir.UMulHigh, x, reciprocal(1<<(log-1))), log-1)
	}
	// The reciprocal needs one bit more than the width. That bit adds x, and the sum is halved without overflowing.
	high := e.OpImm(mir.UMulHigh, x, reciprocal(1<<log-uint64(divisor)))
	average := e.Op(mir.Add, high, e.OpImm(mir.LShr, e.Op(mir.Sub, x, high), 1))
	return e.OpImm(mir.LShr, average, log-1)
}
