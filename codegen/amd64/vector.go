package amd64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// Most of these ops are one row of the table. Scalar floats use the same registers as vectors do, and
// much the same code. A mask is a vector of all ones or all zeros under AVX2, and a k register under AVX-512.

// vector selects a lanewise op whose result is in a vector or a mask register.
func (s selector) vector(v *mir.Value) {
	dst, t, x := s.Dst(v), v.Type, v.Args[0]
	sign := int64(1) << (t.Bits() - 1)
	switch v.Op {
	case mir.FCmp:
		s.compareLanes(dst, v)
	case mir.Cmp:
		s.compareIntegerLanes(dst, v)
	case mir.Select:
		s.blend(dst, t, s.mask(x, t), s.Reg(v.Args[1]), v.Args[2])
	case mir.And, mir.Or, mir.Xor:
		x, y := s.ordered(v)
		s.logic(v.Op, dst, x, y)
	case mir.FNeg:
		s.logic(mir.Xor, dst, x, s.Constants.Const(t, sign))
	case mir.FAbs:
		s.logic(mir.And, dst, x, s.Constants.Const(t, ^sign))
	case mir.FMA:
		s.multiplyAdd(dst, v)
	case mir.Round:
		const quietly = 8 // raises no inexact exception
		s.unary(s.table.For(v), dst, t, x).With(v.Imm | quietly)
	default:
		s.byTable(dst, v)
	}
}

func (s selector) byTable(dst mach.Reg, v *mir.Value) {
	size, row := vectorSize(v.Type), s.table.For(v)
	switch shift := s.shiftByConstant(v); {
	case shift != nil:
		s.Emit(shift.Key, size, dst, s.Reg(v.Args[0])).With(v.Args[1].Lane(0) & 0xff)
	case row == nil:
		s.multiplyQuadwords(dst, v)
	case len(v.Args) == 1:
		s.unary(row, dst, v.Type, v.Args[0])
	default:
		x, y := s.ordered(v)
		s.emit(row, size, s.operand(y), dst, s.Reg(x))
	}
}

// unary emits an op on one value. A scalar form merges its result into another
// register; the source serves, as the instruction waits for it anyway.
func (s selector) unary(row *mach.Opcode, dst mach.Reg, t mir.Type, x *mir.Value) *mach.Instr {
	size := vectorSize(t, x.Type)
	switch {
	case row.Operands[1][0] == 'v':
		r := s.Reg(x)
		return s.EmitOp(row, size, dst, r, r)
	case t.Bits() == x.Type.Bits():
		return s.emit(row, size, s.operand(x), dst)
	case t.Bits() > x.Type.Bits() && t.Bytes() >= 16:
		return s.emit(row, size, s.source(x), dst)
	}
	return s.EmitOp(row, size, dst, s.Reg(x))
}

func (s selector) logic(op mir.Op, dst mach.Reg, x, y *mir.Value) {
	t := x.Type
	switch {
	case t.IsMask() && op == mir.Xor && y.Is(-1):
		s.Emit("knotq", 8, dst, s.Reg(x))
	case t.IsMask():
		s.Emit("k"+op.String()+"q", 8, dst, s.Reg(x), s.Reg(y))
	case !t.IsVector():
		s.EmitOp(s.table.Find(op, t.WithLanes(2), t), 16, dst, s.Reg(x), s.Reg(y))
	default:
		lane := max(t.Elem(), mir.I32)
		s.emit(s.table.Find(op, t.WithElem(lane), lane), vectorSize(t), s.operand(y), dst, s.Reg(x))
	}
}

// multiplyAdd overwrites the addend, as in a sum of products, unless that is
// needed again and a factor is not, as in Horner's rule.
func (s selector) multiplyAdd(dst mach.Reg, v *mir.Value) {
	x, y, negated := mach.Factors(v)
	if s.inMemory(x) && !s.inMemory(y) {
		x, y = y, x
	}
	addend := v.Args[2]
	name, shape := "vfmadd", "s"
	if negated {
		name = "vfnmadd"
	}
	if v.Type.IsVector() {
		shape = "p"
	}
	shape += mach.Letter(v.Type)
	hasSpareFactor := s.IsPrivate(x) || s.IsPrivate(y)
	keepsAddend := addend.IsConstant() || s.inMemory(addend) && hasSpareFactor
	if keepsAddend && !s.inMemory(y) {
		if s.IsPrivate(y) {
			x, y = y, x
		}
		rm, factor := s.operand(addend), s.Reg(y)
		s.Move(dst, x)
		s.emit(s.row(name+"213"+shape), vectorSize(v.Type), rm, dst, factor)
		return
	}
	rm, factor := s.operand(y), s.Reg(x)
	s.Move(dst, addend)
	s.emit(s.row(name+"231"+shape), vectorSize(v.Type), rm, dst, factor)
}

// multiplyQuadwords builds the 64-bit product that AVX2 lacks from 32-bit ones.
func (s selector) multiplyQuadwords(dst mach.Reg, v *mir.Value) {
	t, x, y := v.Type, s.Reg(v.Args[0]), s.Reg(v.Args[1])
	cross := func(a, b mach.Reg) mach.Reg { return s.Step("vpmuludq", t, 0, s.Step("vpsrlq", t, 32, a), b) }
	high := s.Step("vpsllq", t, 32, s.Step("vpaddq", t, 0, cross(x, y), cross(y, x)))
	s.Emit("vpaddq", vectorSize(t), dst, high, s.Step("vpmuludq", t, 0, x, y))
}

// floatPredicates has the immediate of vcmpps for each mir.Cond.
var floatPredicates = [16]int64{11, 0, 14, 13, 1, 2, 12, 7, 3, 8, 6, 5, 9, 10, 4, 15}

func (s selector) compareLanes(dst mach.Reg, v *mir.Value) {
	t := v.Args[0].Type
	s.emit(s.table.Find(mir.FCmp, t, t), vectorSize(t), s.operand(v.Args[1]), dst, s.Reg(v.Args[0])).
		With(floatPredicates[v.Cond()])
}

func (s selector) compareIntegerLanes(dst mach.Reg, v *mir.Value) {
	x, y, c := v.Args[0], v.Args[1], v.Cond()&mir.Ordered
	size, letter := vectorSize(x.Type), mach.Letter(x.Type)
	if s.avx512 {
		if v.Cond()&mir.Unsigned != 0 {
			letter = "u" + letter
		}
		predicate := [...]int64{mir.Less: 1, mir.LessEqual: 2, mir.NotEqual: 4, mir.GreaterEqual: 5, mir.Greater: 6}
		s.emit(s.row("vpcmp"+letter), size, s.operand(y), dst, s.Reg(x)).With(predicate[c])
		return
	}
	// AVX2 has only "equal" and "greater".
	result, name := dst, "vpcmpgt"
	if c != mir.Equal && c != mir.Less && c != mir.Greater {
		result = s.Temp(v.Type)
		c = c.Not(mir.Cmp)
	}
	switch c {
	case mir.Equal:
		name = "vpcmpeq"
	case mir.Less:
		x, y = y, x
	}
	s.emit(s.row(name+letter), size, s.operand(y), result, s.Reg(x))
	if result != dst {
		s.Emit("vpxord", size, dst, result, s.Reg(s.Constants.Const(v.Type, -1)))
	}
}

// mask returns a condition in the form that blend takes for values of a type.
func (s selector) mask(cond *mir.Value, t mir.Type) mach.Reg {
	if t.IsVector() {
		return s.Reg(cond)
	}
	maskType := t
	if s.avx512 {
		maskType = mir.I1.WithLanes(2)
	}
	mask := s.Temp(maskType)
	switch {
	case cond.Op == mir.FCmp && cond.Args[0].Type == t && s.IsNear(cond):
		s.compareLanes(mask, cond)
	case s.avx512:
		s.Emit("kmovd", 4, mask, s.Reg(cond))
	default:
		ones := s.Temp(mir.I64)
		s.Move(ones, cond)
		s.Emit("neg", 8, ones)
		s.Emit("vmovq", 16, mask, ones)
	}
	return mask
}

// blend takes yes in the lanes that a mask turns on, and no in the others.
func (s selector) blend(dst mach.Reg, t mir.Type, mask, yes mach.Reg, no *mir.Value) {
	size, letter := vectorSize(t), mach.Letter(t)
	switch {
	case s.avx512 && t.IsFloat():
		s.Emit("vblendmp"+letter, size, dst, s.Reg(no), yes).Regs[mach.MaskSlot] = mask
	case s.avx512:
		s.Emit("vpblendm"+letter, size, dst, s.Reg(no), yes).Regs[mach.MaskSlot] = mask
	case no.Is(0):
		s.Emit("vandps", size, dst, mask, yes)
	case t.Bits() < 32:
		s.Emit("vpblendvb", size, dst, s.Reg(no), yes, mask)
	default:
		s.Emit("vblendvp"+mach.Letter(asFloat(t)), size, dst, s.Reg(no), yes, mask)
	}
}
