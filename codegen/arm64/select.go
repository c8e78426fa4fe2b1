package arm64

import (
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// Condition codes. Flipping the low bit negates one.
const (
	ccEqual        = 0
	ccNotEqual     = 1
	ccLower        = 3
	ccMinus        = 4
	ccNoOverflow   = 7
	ccLowerSame    = 9
	ccGreaterEqual = 10
	ccLess         = 11
	ccGreater      = 12
	ccLessEqual    = 13
)

// A selector chooses AArch64 instructions. Asking for a register may emit
// instructions, so none is asked for between a comparison and its reader.
type selector struct {
	*mach.Selector
	table *mach.Table
}

func (t *isa) Select(generic *mach.Selector, v *mir.Value) {
	s := selector{generic, t.table}
	switch op := v.Op; {
	case op == mir.Branch:
		cc := s.condition(v.Args[0])
		s.EmitOp(mach.Branch, 0).With(cc)
	case op.IsMemoryOp():
		s.memory(v)
	case op == mir.Bitcast, op.MovesLanes():
		s.rearrange(v)
	case op.IsBitwise() && mach.ClassOf(v.Type) == mach.Vector:
		s.Emit(logicNames[op]+".v", 16, s.Dst(v), s.Reg(v.Args[0]), s.Reg(v.Args[1]))
	case op == mir.FMA:
		s.multiplyAdd(v)
	case op == mir.Round:
		s.Emit(roundingNames[v.Imm]+form(v.Type), 16, s.Dst(v), s.Reg(v.Args[0]))
	case v.Type.IsVector():
		s.vector(v)
	default:
		s.scalar(v)
	}
}

var (
	logicNames    = [...]string{mir.And: "and", mir.Or: "orr", mir.Xor: "eor"}
	roundingNames = [...]string{mir.ToEven: "frintn", mir.Down: "frintm", mir.Up: "frintp", mir.ToZero: "frintz", mir.HalfAway: "frinta"}

	// By the bytes that are extended. Writing the low half of a register clears its high half.
	signExtensions = [...]string{1: "sxtb", 2: "sxth", 4: "sxtw"}
	zeroExtensions = [...]string{1: "uxtb", 2: "uxth", 4: "mov"}
)

// form returns the end of the key for a scalar float or a vector.
func form(t mir.Type) string {
	if t.IsVector() {
		return ".v" + mach.Letter(t)
	}
	return "." + mach.Letter(t)
}

// direct emits a row on the arguments of v, in their order.
func (s selector) direct(row *mach.Opcode, size uint8, v *mir.Value) {
	operands := []mach.Reg{s.Dst(v)}
	for _, arg := range v.Args {
		operands = append(operands, s.Reg(arg))
	}
	s.EmitOp(row, size, operands...)
}

func (t *isa) Materialize(s *mach.Selector, dst mach.Reg, v *mir.Value) {
	switch size := int(mach.SizeOf(v.Type)); {
	case v.Op == mir.Slot:
		s.EmitOp(loadAddress, 8, dst).At(s.SlotAddress(v))
	case v.Op == mir.Addr:
		s.EmitOp(loadAddress, 8, dst).At(mach.Address{Sym: v.Sym})
	case mach.ClassOf(v.Type) == mach.Integer:
		s.EmitOp(loadNumber, mach.IntegerSize(v.Type), dst).With(int64(v.Type.Unsigned(v.Imm)))
	case v.Is(0):
		s.Emit("movi.zero", 16, dst)
	default:
		if !v.Type.IsVector() {
			size = v.Type.Bytes()
		}
		s.Emit(accessKey("ldr", mach.Vector, size), 16, dst).At(s.Pooled(mach.ConstantBytes(v, size)))
	}
}

func (s selector) scalar(v *mir.Value) {
	dst, x, size := s.Dst(v), v.Args[0], mach.IntegerSize(v.Type)
	switch op := v.Op; {
	case op.IsComparison():
		cc := s.compare(v)
		s.Emit("cset", 4, dst).With(cc)
	case op == mir.Select:
		yes, no := s.Reg(v.Args[1]), s.Reg(v.Args[2])
		key := "csel"
		if v.Type.IsFloat() {
			key = "fcsel" + form(v.Type)
		}
		cc := s.condition(x)
		s.Emit(key, size, dst, yes, no).With(cc)
	case op == mir.SExt:
		s.Emit(signExtensions[x.Type.Bytes()], size, dst, s.Reg(x))
	case op == mir.ZExt:
		s.Emit(zeroExtensions[x.Type.Bytes()], 4, dst, s.Reg(x))
	case op == mir.FExt && x.Type == mir.I16:
		s.Emit("fcvtl.h", 16, dst, s.Step("fmov.ind", mir.F32, 0, s.Reg(x)))
	case op == mir.FTrunc && v.Type == mir.I16:
		s.Emit("fmov.outd", 16, dst, s.Step("fcvtn.s", mir.F32, 0, s.Reg(x)))
	case op >= mir.Add && op <= mir.AShr:
		s.arithmetic(v, dst, size)
	default:
		s.direct(s.table.For(v), mach.IntegerSize(x.Type), v)
	}
}

// fitsAdd reports whether add, sub and cmp can hold a constant.
func fitsAdd(n int64) bool { return n&0xfff == n || n&0xfff000 == n }

// shiftedLeft returns x and n such that v is x << n.
func (s selector) shiftedLeft(v *mir.Value) (x *mir.Value, n int64) {
	if v.Op == mir.Shl && v.Args[1].Op == mir.Const {
		return v.Args[0], v.Args[1].Imm & int64(v.Type.Bits()-1)
	}
	if v.Op == mir.Mul && v.Args[1].Op == mir.Const {
		if n, ok := mir.Log2(v.Type.Unsigned(v.Args[1].Imm)); ok {
			return v.Args[0], n
		}
	}
	return v, 0
}

// arithmetic selects a binary op on general registers.
func (s selector) arithmetic(v *mir.Value, dst mach.Reg, size uint8) {
	x, y := v.Args[0], v.Args[1]
	held := mir.Int(8 * int(size))
	row := s.table.Find(v.Op, held, held)
	imm, known := y.Int()
	if y.Type == mir.I1 {
		imm &= 1
	}
	_, isPattern := bitPattern(imm, size)
	switch shifted, count := s.shiftedLeft(v); {
	case shifted != v:
		s.Emit("lsl.imm", size, dst, s.Reg(shifted)).With(count)
	case known && v.Op.IsShift():
		s.Emit(row.Name+".imm", size, dst, s.Reg(x)).With(imm & int64(held.Bits()-1))
	case known && v.Op.IsBitwise() && isPattern, known && v.Op == mir.Add && fitsAdd(imm):
		s.Emit(row.Name+".imm", size, dst, s.Reg(x)).With(imm)
	case known && v.Op == mir.Add && fitsAdd(-imm):
		s.Emit("sub.imm", size, dst, s.Reg(x)).With(-imm)
	case v.Op == mir.Sub && x.Is(0):
		s.Emit("neg", size, dst, s.Reg(y))
	case v.Op == mir.Add || v.Op == mir.Sub:
		s.sum(row, dst, size, x, y)
	default:
		s.direct(row, size, v)
	}
}

// sum adds or subtracts, and takes in a shift or a product.
func (s selector) sum(row *mach.Opcode, dst mach.Reg, size uint8, x, y *mir.Value) {
	if row.Name == "add" && s.IsNear(x) && (x.Op == mir.Mul || x.Op == mir.Shl) {
		x, y = y, x
	}
	switch shifted, count := s.shiftedLeft(y); {
	case shifted != y && s.IsNear(y):
		s.EmitOp(row, size, dst, s.Reg(x), s.Reg(shifted)).With(count)
	case y.Op == mir.Mul && s.IsPrivate(y):
		s.Emit("m"+row.Name, size, dst, s.Reg(y.Args[0]), s.Reg(y.Args[1]), s.Reg(x))
	default:
		s.EmitOp(row, size, dst, s.Reg(x), s.Reg(y))
	}
}

func (s selector) multiplyAdd(v *mir.Value) {
	x, y, negated := mach.Factors(v)
	addend := v.Args[2]
	scalarName, vectorName := "fmadd", "fmla"
	if negated {
		scalarName, vectorName = "fmsub", "fmls"
	}
	if !v.Type.IsVector() {
		s.Emit(scalarName+form(v.Type), 8, s.Dst(v), s.Reg(x), s.Reg(y), s.Reg(addend))
		return
	}
	key := vectorName + form(v.Type)
	if x.Op == mir.Splat {
		x, y = y, x
	}
	if y.Op == mir.Splat { // the instruction can repeat a lane itself
		key = vectorName + ".e" + mach.Letter(v.Type)
		y = y.Args[0]
	}
	a, b := s.Reg(x), s.Reg(y)
	s.Move(s.Dst(v), addend)
	s.Emit(key, 16, s.Dst(v), a, b)
}

// condition sets the flags by a truth value, and returns the code that holds if it is true.
func (s selector) condition(v *mir.Value) int64 {
	if v.Op.IsComparison() && s.IsNear(v) {
		return s.compare(v)
	}
	s.Emit("cmp.imm", 4, s.Reg(v))
	return ccNotEqual
}

func (s selector) compare(v *mir.Value) int64 {
	x, y, c := v.Args[0], v.Args[1], v.Cond()
	if v.Op == mir.FCmp {
		s.Emit("fcmp"+form(x.Type), 8, s.Reg(x), s.Reg(y))
		return s.floatCondition(c)
	}
	size := mach.IntegerSize(x.Type)
	if y.Op == mir.Const && fitsAdd(y.Imm) {
		s.Emit("cmp.imm", size, s.Reg(x)).With(y.Imm)
	} else {
		s.Emit("cmp", size, s.Reg(x), s.Reg(y))
	}
	if c&mir.Unsigned != 0 {
		return mach.ConditionCode(c, ccEqual, ccLower, ccLowerSame)
	}
	return mach.ConditionCode(c, ccEqual, ccLess, ccLessEqual)
}

func (s selector) floatCondition(c mir.Cond) int64 {
	if c&mir.Unordered != 0 {
		return s.floatCondition(c.Not(mir.FCmp)) ^ 1
	}
	if c == mir.NotEqual { // no one code means this
		s.Emit("cmp", 4, s.Step("cset", mir.I1, ccMinus), s.Step("cset", mir.I1, ccGreater))
	}
	return [...]int64{
		mir.Equal: ccEqual, mir.NotEqual: ccNotEqual, mir.Ordered: ccNoOverflow,
		mir.Less: ccMinus, mir.LessEqual: ccLowerSame, mir.Greater: ccGreater, mir.GreaterEqual: ccGreaterEqual,
	}[c]
}
