package importer

import (
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/scalar"
)

// fastMath gives the values that follow the op's permissions.
func (f *function) fastMath() {
	allowed := f.op.IntAttr(llvm.FastMathFlags)
	if allowed&llvm.Contract != 0 {
		f.Flags |= mir.Contract
	}
	if allowed&llvm.Reassoc != 0 {
		f.Flags |= mir.Reassociate
	}
	if allowed&llvm.NoNaNs != 0 {
		f.Flags |= mir.NoNaNs
	}
}

// lanewise imports an op that mir has too.
func (f *function) lanewise(op mir.Op, imm int64) {
	if op.IsFloatArithmetic() {
		f.fastMath()
	}
	f.yield(f.Emit(op, f.resultType(), imm, f.args()...))
}

// signedRemainder divides by 1 in place of -1. That leaves the same, and its quotient can't overflow,
// on which x86 traps.
func (f *function) signedRemainder() {
	op := llvm.DivisionOp{Op: f.op}
	divisor := f.of(op.Rhs())
	isMinusOne := f.CompareImm(mir.Equal, divisor, -1)
	safeDivisor := f.Select(isMinusOne, f.Const(divisor.Type, 1), divisor)
	f.yield(f.Op(mir.SRem, f.of(op.Lhs()), safeDivisor))
}

// The outcomes for which each predicate holds.
var (
	integerConds = [...]mir.Cond{
		scalar.EQ: mir.Equal, scalar.NE: mir.NotEqual,
		scalar.SLT: mir.Less, scalar.SLE: mir.LessEqual, scalar.SGT: mir.Greater, scalar.SGE: mir.GreaterEqual,
		scalar.ULT: mir.Less | mir.Unsigned, scalar.ULE: mir.LessEqual | mir.Unsigned,
		scalar.UGT: mir.Greater | mir.Unsigned, scalar.UGE: mir.GreaterEqual | mir.Unsigned,
	}
	floatConds = [...]mir.Cond{
		scalar.AlwaysFalse: 0, scalar.ORD: mir.Ordered, scalar.UNO: mir.Unordered, scalar.AlwaysTrue: mir.Ordered | mir.Unordered,
		scalar.OEQ: mir.Equal, scalar.ONE: mir.NotEqual,
		scalar.OLT: mir.Less, scalar.OLE: mir.LessEqual, scalar.OGT: mir.Greater, scalar.OGE: mir.GreaterEqual,
		scalar.FUEQ: mir.Equal | mir.Unordered, scalar.FUNE: mir.NotEqual | mir.Unordered,
		scalar.FULT: mir.Less | mir.Unordered, scalar.FULE: mir.LessEqual | mir.Unordered,
		scalar.FUGT: mir.Greater | mir.Unordered, scalar.FUGE: mir.GreaterEqual | mir.Unordered,
	}
)

func (f *function) compareIntegers() {
	f.lanewise(mir.Cmp, int64(integerConds[llvm.CmpOp{Op: f.op}.PredicateNumber()]))
}

func (f *function) compareFloats() {
	f.lanewise(mir.FCmp, int64(floatConds[llvm.CmpOp{Op: f.op}.PredicateNumber()]))
}

func (f *function) selectOp() {
	op := llvm.SelectOp{Op: f.op}
	condition, yes, no := f.of(op.Condition()), f.parts(op.TrueValue()), f.parts(op.FalseValue())
	f.yield(f.mapLeaves(op.Type(), func(i int, _ leaf) *mir.Value { return f.Select(condition, yes[i], no[i]) })...)
}

// resize imports a cast between integers or pointers, or between floats.
func (f *function) resize(ext mir.Op) {
	x, t := f.arg(0), f.resultType()
	isBetweenHalves := ext == mir.FExt && t != x.Type && t.Bits() == x.Type.Bits()
	if isBetweenHalves { // f32 holds both f16 and bf16
		x = f.Resize(ext, mir.F32, x)
	}
	f.yield(f.Resize(ext, t, x))
}

func (f *function) constrainedTruncation() {
	mode := llvm.Rounding.Keywords(llvm.ConstrainedFPTruncOp{Op: f.op}.Roundingmode())
	if mode != "tonearest" && mode != "dynamic" {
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
	f.yield(f.Bitcast(t, x))
}

// reverse reverses the order of the fields of some bits in an integer.
func (f *function) reverse(field int) {
	x := f.arg(0)
	reversed := f.Const(x.Type, 0)
	last := int64(x.Type.Bits() - field)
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
	// The other half moves by width - count. That takes two steps, since a shift by the whole width is undefined.
	byOne := f.OpImm(back, other, 1)
	rest := f.Op(mir.Sub, f.Const(kept.Type, width-1), count)
	filled := f.Op(back, byOne, rest)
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
	// A signed sum has overflowed if its sign is that of neither operand.
	unlikeBoth := f.Op(mir.And, f.Op(mir.Xor, result, x), f.Op(mir.Xor, result, y))
	return result, f.CompareImm(mir.Less, unlikeBoth, 0)
}

// signOf returns -1 for a negative number, and else 0.
func (f *function) signOf(x *mir.Value) *mir.Value {
	return f.OpImm(mir.AShr, x, int64(x.Type.Bits()-1))
}

// saturating yields, in place of a result that overflows, the end of the range that it passed.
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
