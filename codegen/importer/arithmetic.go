package importer

import (
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// fastMath gives the values that follow the op's permissions.
func (f *function) fastMath() {
	const noNaNs, contract, reassociate = 1 << 0, 1 << 4, 1 << 6 // the bits of llvm.FastMath
	allowed := f.op.IntAttr(llvm.FastMathFlags)
	if allowed&contract != 0 {
		f.Flags |= mir.Contract
	}
	if allowed&reassociate != 0 {
		f.Flags |= mir.Reassociate
	}
	if allowed&noNaNs != 0 {
		f.Flags |= mir.NoNaNs
	}
}

// lanewise imports an op that mir has too.
func (f *function) lanewise(op mir.Op, imm int64) {
	if op >= mir.FAdd && op < mir.Trunc {
		f.fastMath()
	}
	f.yield(f.Emit(op, f.resultType(), imm, f.args()...))
}

// signedRemainder divides by 1 in place of -1. That leaves the same, and its quotient can't overflow,
// on which x86 traps.
func (f *function) signedRemainder() {
	divisor := f.arg(1)
	f.yield(f.Op(mir.SRem, f.arg(0), f.Select(f.CompareImm(mir.Equal, divisor, -1), f.Const(divisor.Type, 1), divisor)))
}

func (f *function) compareIntegers() {
	const u = mir.Unsigned
	conds := [...]mir.Cond{
		mir.Equal, mir.NotEqual, mir.Less, mir.LessEqual, mir.Greater, mir.GreaterEqual,
		mir.Less | u, mir.LessEqual | u, mir.Greater | u, mir.GreaterEqual | u,
	}
	f.lanewise(mir.Cmp, int64(conds[f.op.IntAttr("predicate")]))
}

// compareFloats relies on predicates being numbered by their outcomes, but for
// "unordered" alone, which comes after the others that admit a NaN.
func (f *function) compareFloats() {
	c := mir.Cond(f.op.IntAttr("predicate"))
	switch all := mir.Ordered | mir.Unordered; {
	case c == all-1:
		c = mir.Unordered
	case c >= mir.Unordered && c < all:
		c++
	}
	f.lanewise(mir.FCmp, int64(c))
}

func (f *function) selectOp() {
	yes, no := f.parts(f.op.Operand(1)), f.parts(f.op.Operand(2))
	f.yield(f.mapLeaves(f.op.Type(), func(i int, _ leaf) *mir.Value { return f.Select(f.arg(0), yes[i], no[i]) })...)
}

// resize imports a cast between integers or pointers, or between floats.
func (f *function) resize(ext mir.Op) {
	x := f.arg(0)
	if t := f.resultType(); ext == mir.FExt && t != x.Type && t.Bits() == x.Type.Bits() {
		x = f.Resize(ext, mir.F32, x)
	}
	f.yield(f.Resize(ext, f.resultType(), x))
}

func (f *function) constrainedTruncation() {
	if mode := llvm.Rounding.Keywords(f.op.IntAttr("roundingmode")); mode != "tonearest" && mode != "dynamic" {
		fail(f.op, "rounds %s, but the back end only rounds to the nearest", mode)
	}
	f.resize(mir.FExt)
}

func (f *function) bitcast() {
	t, x := f.resultType(), f.arg(0)
	if t.Lanes() != x.Type.Lanes() {
		f.packable(t)
		f.packable(x.Type)
	}
	if t.TotalBits() != x.Type.TotalBits() {
		fail(f.op, "changes the number of bits")
	}
	f.yield(f.Bitcast(t, x))
}

// reverse reverses the order of the fields of some bits in an integer.
func (f *function) reverse(field int) {
	x := f.arg(0)
	reversed, last := f.Const(x.Type, 0), int64(x.Type.Bits()-field)
	for shift := int64(0); shift <= last; shift += int64(field) {
		part := f.OpImm(mir.And, f.OpImm(mir.LShr, x, shift), 1<<field-1)
		reversed = f.Op(mir.Or, reversed, f.OpImm(mir.Shl, part, last-shift))
	}
	f.yield(reversed)
}

// funnel shifts two integers as one, and keeps the half that it shifts into.
func (f *function) funnel(op mir.Op) {
	kept, other, back := f.arg(0), f.arg(1), mir.LShr
	if op == mir.LShr {
		kept, other, back = other, kept, mir.Shl
	}
	width := int64(kept.Type.Bits())
	count := f.OpImm(mir.URem, f.arg(2), width)
	filled := f.Op(back, f.OpImm(back, other, 1), f.Op(mir.Sub, f.Const(kept.Type, width-1), count))
	f.yield(f.Op(mir.Or, f.Op(op, kept, count), filled))
}

// checked returns the result of an op on the two operands, and whether it overflowed.
func (f *function) checked(op mir.Op, signed bool) (result, overflow *mir.Value) {
	x, y := f.arg(0), f.arg(1)
	result = f.Op(op, x, y)
	switch {
	case op == mir.Mul && signed:
		return result, f.Compare(mir.NotEqual, f.Op(mir.SMulHigh, x, y), f.signOf(result))
	case op == mir.Mul:
		return result, f.CompareImm(mir.NotEqual, f.Op(mir.UMulHigh, x, y), 0)
	case !signed && op == mir.Add:
		return result, f.Compare(mir.Less|mir.Unsigned, result, x)
	case !signed:
		return result, f.Compare(mir.Less|mir.Unsigned, x, y)
	case op == mir.Sub:
		y = f.Not(y)
	}
	return result, f.CompareImm(mir.Less, f.Op(mir.And, f.Op(mir.Xor, result, x), f.Op(mir.Xor, result, y)), 0)
}

func (f *function) signOf(x *mir.Value) *mir.Value {
	return f.OpImm(mir.AShr, x, int64(x.Type.Bits()-1))
}

func (f *function) saturating(op mir.Op, signed bool) {
	result, overflow := f.checked(op, signed)
	limit := f.Const(result.Type, -1)
	if signed {
		limit = f.Op(mir.Xor, f.OpImm(mir.LShr, limit, 1), f.signOf(f.arg(0)))
	} else if op == mir.Sub {
		limit = f.Const(result.Type, 0)
	}
	f.yield(f.Select(overflow, limit, result))
}
