package amd64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// Most integer instructions overwrite their first operand, so they follow a copy, which the allocator removes if it can.
// A comparison leaves its outcome in the flags, so it is selected again just before each reader in its block.

// Condition codes. Flipping the low bit negates one.
const (
	ccBelow      = 2
	ccAboveEqual = 3
	ccEqual      = 4
	ccNotEqual   = 5
	ccBelowEqual = 6
	ccAbove      = 7
	ccNoParity   = 11
	ccLess       = 12
	ccLessEqual  = 14
)

// integer selects an op whose result is in a general register.
func (s selector) integer(v *mir.Value) {
	dst, size, x := s.Dst(v), mach.IntegerSize(v.Type), v.Args[0]
	switch v.Op {
	case mir.Cmp, mir.FCmp:
		s.Copy(dst, s.truthValue(s.compare(v)))
	case mir.Select:
		yes, no := s.Reg(v.Args[1]), s.Reg(v.Args[2])
		cc := s.condition(x)
		if v.Args[1].Op == mir.Phi || v.Args[2].IsConstant() { // overwrite the one that is less likely needed again
			yes, no = no, yes
			cc ^= 1
		}
		s.Copy(dst, no)
		s.Emit("cmov", size, dst, yes).With(cc)
	case mir.SMulHigh, mir.UMulHigh, mir.SDiv, mir.UDiv, mir.SRem, mir.URem:
		s.doubleWidth(v, size)
	case mir.PopCount, mir.LeadingZeros, mir.TrailingZeros:
		s.emit(s.table.For(v), size, s.operand(x), dst)
	case mir.Shl, mir.LShr, mir.AShr:
		if count, ok := immediate(v.Args[1]); ok {
			s.shift(v.Op, dst, x, count)
		} else {
			s.emit(s.table.For(v), size, s.operand(x), dst, s.Reg(v.Args[1]))
		}
	default:
		s.arithmetic(v, dst, size)
	}
}

func (s selector) shift(op mir.Op, dst mach.Reg, x *mir.Value, count int64) {
	s.Move(dst, x)
	s.Emit(scalarShifts[op], mach.IntegerSize(x.Type), dst).With(count & 63)
}

// arithmetic selects the binary ops that overwrite their first operand.
func (s selector) arithmetic(v *mir.Value, dst mach.Reg, size uint8) {
	x, y := s.ordered(v)
	held := mir.Int(8 * int(size))
	row := s.table.Find(v.Op, held, held)
	imm, isImmediate := immediate(y)
	exponent, isPower := mir.Log2(uint64(imm))
	foldsLoad := s.inMemory(y) && y.Type.Bytes() == int(size)
	fitsAddress := y.Op != mir.Const || mach.SplitOffset(v).Base != v
	switch {
	case v.Op == mir.Add && fitsAddress && !foldsLoad:
		s.sum(v, dst, size)
	case v.Op == mir.Sub && x.Is(0):
		s.Move(dst, y)
		s.Emit("neg", size, dst)
	case v.Op == mir.Mul && isImmediate && isPower:
		s.shift(mir.Shl, dst, x, exponent)
	case v.Op == mir.Mul && isImmediate && isScale(imm-1):
		r := s.Reg(x)
		s.Emit("lea", size, dst).At(mach.Address{Base: r, Index: r, Scale: uint8(imm - 1)})
	case v.Op == mir.Mul && isImmediate:
		s.emit(s.row("imul.imm"), size, s.operand(x), dst).With(imm)
	case isImmediate:
		s.Move(dst, x)
		s.Emit(row.Name+".imm", size, dst).With(imm)
	case foldsLoad:
		rm := s.operand(y)
		s.Move(dst, x)
		s.emit(row, size, rm, dst)
	default:
		if v.Op.Commutes() && s.IsPrivate(y) && !s.IsPrivate(x) {
			x, y = y, x // overwrite the one that is not needed again
		}
		rm := s.register(y)
		s.Move(dst, x)
		s.emit(row, size, rm, dst)
	}
}

// sum adds with lea, which has a destination of its own. It takes in an inner
// sum only if nothing else needs that.
func (s selector) sum(v *mir.Value, dst mach.Reg, size uint8) {
	shape := mach.SplitOffset(v)
	if shape.Base == v || s.IsPrivate(shape.Base) {
		shape = s.SplitIndex(shape, isScale)
	}
	s.emit(s.row("lea"), size, operand{address: s.Address(shape)}, dst)
}

// doubleWidth selects the ops that work on rdx:rax.
func (s selector) doubleWidth(v *mir.Value, size uint8) {
	row, y := s.table.For(v), s.Reg(v.Args[1])
	pair := []mach.Reg{rax, rdx}
	fixed := &mach.Fixed{Reads: pair, Writes: pair}
	s.Move(rax, v.Args[0])
	switch v.Op {
	case mir.SDiv, mir.SRem:
		row = s.row("idiv")
		extendSign := "cdq"
		if size == 8 {
			extendSign = "cqo"
		}
		s.Emit(extendSign, size).Fixed = &mach.Fixed{Reads: pair[:1], Writes: pair[1:]}
	case mir.UDiv, mir.URem:
		row = s.row("div")
		s.Move(rdx, s.Constants.Const(mir.I32, 0))
	default:
		fixed.Reads = pair[:1]
	}
	s.EmitOp(row, size, y).Fixed = fixed
	result := rdx // the remainder, or the high half
	if v.Op == mir.SDiv || v.Op == mir.UDiv {
		result = rax
	}
	s.Copy(s.Dst(v), result)
}

// condition sets the flags by a truth value, and returns the code that holds if it is true.
func (s selector) condition(v *mir.Value) int64 {
	if v.Op.IsComparison() && s.IsNear(v) {
		return s.compare(v)
	}
	r := s.Reg(v)
	s.Emit("test", 4, r, r)
	return ccNotEqual
}

// truthValue returns a register that is 1 if the flags meet a condition, and else 0.
func (s selector) truthValue(cc int64) mach.Reg {
	low, whole := s.Temp(mir.I8), s.Temp(mir.I1)
	s.Emit("set", 1, low).With(cc)
	s.Emit("movzx.b", 4, whole, low)
	return whole
}

func (s selector) compare(v *mir.Value) int64 {
	if v.Op == mir.FCmp {
		return s.compareFloats(v.Cond(), v.Args[0], v.Args[1])
	}
	x, y, size := v.Args[0], v.Args[1], mach.IntegerSize(v.Args[0].Type)
	switch imm, isImmediate := immediate(y); {
	case !isImmediate:
		s.emit(s.row("cmp"), size, s.operand(y), s.Reg(x))
	case imm == 0:
		r := s.Reg(x)
		s.Emit("test", size, r, r)
	default:
		s.emit(s.row("cmp.imm"), size, s.operand(x)).With(imm)
	}
	if v.Cond()&mir.Unsigned != 0 {
		return mach.ConditionCode(v.Cond(), ccEqual, ccBelow, ccBelowEqual)
	}
	return mach.ConditionCode(v.Cond(), ccEqual, ccLess, ccLessEqual)
}

// compareFloats works around a NaN, which sets the flags for below, equal and parity all at once.
func (s selector) compareFloats(c mir.Cond, x, y *mir.Value) int64 {
	switch {
	case c&mir.Unordered != 0:
		return s.compareFloats(c.Not(mir.FCmp), x, y) ^ 1
	case c&mir.NotEqual == mir.Less:
		return s.compareFloats(c.Swap(), y, x)
	}
	s.emit(s.row("vucomis"+mach.Letter(x.Type)), 16, s.operand(y), s.Reg(x))
	if c == mir.Equal {
		s.Emit("test", 4, s.truthValue(ccEqual), s.truthValue(ccNoParity))
	}
	return [...]int64{
		mir.Equal: ccNotEqual, mir.NotEqual: ccNotEqual, mir.Ordered: ccNoParity,
		mir.Greater: ccAbove, mir.GreaterEqual: ccAboveEqual,
	}[c]
}
