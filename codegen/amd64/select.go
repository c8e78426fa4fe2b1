package amd64

import (
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A selector chooses x86 instructions. Asking for a register or an operand may
// emit instructions, so each method asks for all of them before it emits its own.
type selector struct {
	*mach.Selector
	*isa
}

func (t *isa) Select(generic *mach.Selector, v *mir.Value) {
	s := selector{generic, t}
	switch op := v.Op; {
	case op == mir.Branch:
		cc := s.condition(v.Args[0])
		s.EmitOp(mach.Branch, 0).With(cc)
	case op.IsMemoryOp():
		s.memory(v)
	case op == mir.Bitcast, op.MovesLanes():
		s.rearrange(v)
	case op.IsConversion():
		s.convert(v, v.Args[0])
	case mach.ClassOf(v.Type) == mach.Integer:
		s.integer(v)
	default:
		s.vector(v)
	}
}

// An operand is a register or a place in memory.
type operand struct {
	reg       mach.Reg
	address   mach.Address
	broadcast bool
}

// emit adds an instruction whose m operand is rm. Its other operands are regs, in order.
func (s selector) emit(row *mach.Opcode, size uint8, rm operand, regs ...mach.Reg) *mach.Instr {
	var all [mach.MaskSlot]mach.Reg
	at := slices.IndexFunc(row.Operands, func(operand string) bool { return operand[0] == 'm' })
	copy(all[:at], regs)
	all[at] = rm.reg
	copy(all[at+1:], regs[at:])
	in := s.EmitOp(row, size, all[:]...)
	if rm.reg == 0 {
		in.At(rm.address)
		if rm.broadcast {
			in.Flags |= mach.Broadcast
		}
	}
	return in
}

func (s selector) row(key string) *mach.Opcode { return s.table.Must(key) }

// inMemory reports whether an instruction can take v straight from memory.
func (s selector) inMemory(v *mir.Value) bool {
	isShortVector := v.Type.IsVector() && v.Type.Bytes() < 16 // the instruction would read past its end
	return s.CanFoldLoad(v) && !isShortVector || s.broadcasts(v)
}

// broadcasts reports whether an instruction can repeat a loaded scalar itself.
func (s selector) broadcasts(v *mir.Value) bool {
	return s.isBroadcastable(v) && s.IsPrivate(v) && s.CanFoldLoad(v.Args[0])
}

// isBroadcastable reports whether v repeats a scalar in a way that an operand in memory can.
func (s selector) isBroadcastable(v *mir.Value) bool {
	return s.avx512 && v.Op == mir.Splat && v.Type.Bits() >= 32
}

// operand returns v for an instruction that reads all of it. Outside loops,
// float constants are read where they are.
func (s selector) operand(v *mir.Value) operand {
	switch {
	case s.broadcasts(v):
		return operand{address: s.address(v.Args[0].Args[0]), broadcast: true}
	case s.inMemory(v):
		return operand{address: s.address(v.Args[0])}
	case !v.IsConstant(), mach.ClassOf(v.Type) != mach.Vector, s.InLoop(), v.Is(0):
		return s.register(v)
	case s.isBroadcastable(v):
		return operand{address: s.Pooled(mach.ConstantBytes(v, v.Type.Elem().Bytes())), broadcast: true}
	}
	return operand{address: s.Pooled(mach.ConstantBytes(v, int(mach.SizeOf(v.Type))))}
}

func (s selector) register(v *mir.Value) operand { return operand{reg: s.Reg(v)} }

// source returns v for an instruction that reads as many bytes as v has, and cannot broadcast.
func (s selector) source(v *mir.Value) operand {
	if s.CanFoldLoad(v) {
		return operand{address: s.address(v.Args[0])}
	}
	return s.register(v)
}

// ordered returns the arguments of a binary op, with one that is in memory last if the op allows.
func (s selector) ordered(v *mir.Value) (x, y *mir.Value) {
	x, y = v.Args[0], v.Args[1]
	if v.Op.Commutes() && s.inMemory(x) && !s.inMemory(y) {
		return y, x
	}
	return x, y
}

func isScale(n int64) bool { return n == 1 || n == 2 || n == 4 || n == 8 }

func (s selector) address(v *mir.Value) mach.Address {
	shape := mach.SplitOffset(v)
	if shape.Base.Op == mir.Addr && !shape.Base.Sym.InTable {
		return mach.Address{Sym: shape.Base.Sym, Disp: int32(shape.Offset)}
	}
	return s.Address(s.SplitIndex(shape, isScale))
}

// immediate returns a constant if an instruction can hold it.
func immediate(v *mir.Value) (int64, bool) {
	if v.Type == mir.I1 {
		return v.Imm & 1, v.Op == mir.Const
	}
	return v.Imm, v.Op == mir.Const && v.Imm == int64(int32(v.Imm))
}

// vectorSize returns the size of the register for the largest of some types.
func vectorSize(types ...mir.Type) (size uint8) {
	for _, t := range types {
		size = max(size, mach.SizeOf(t), 16)
	}
	return size
}

// asFloat returns the float type with lanes as wide as those of t, or f32 for narrower ones.
func asFloat(t mir.Type) mir.Type {
	if t.Bits() == 64 {
		return mir.F64
	}
	return mir.F32
}

func (t *isa) Materialize(generic *mach.Selector, dst mach.Reg, v *mir.Value) {
	s, size := selector{generic, t}, vectorSize(v.Type)
	pooled := func(row *mach.Opcode, bytes int) {
		s.emit(row, size, operand{address: s.Pooled(mach.ConstantBytes(v, bytes))}, dst)
	}
	switch class, unsigned := mach.ClassOf(v.Type), v.Type.Unsigned(v.Imm); {
	case v.Op == mir.Addr && v.Sym.InTable: // in a memory operand, such a symbol stands for its entry in the table
		s.Emit("mov", 8, dst).At(mach.Address{Sym: v.Sym})
	case v.Op == mir.Slot || v.Op == mir.Addr:
		s.emit(s.row("lea"), 8, operand{address: s.address(v)}, dst)
	case class == mach.Integer && unsigned>>32 == 0:
		s.Emit("mov.imm", 4, dst).With(int64(unsigned))
	case class == mach.Integer && v.Imm == int64(int32(v.Imm)):
		s.Emit("mov.simm", 8, dst).With(v.Imm)
	case class == mach.Integer:
		s.Emit("movabs", 8, dst).With(v.Imm)
	case class == mach.Mask:
		pooled(s.row("kmovq"), 8)
	case v.Is(0):
		s.Emit("vxorps.zero", 16, dst)
	case v.Op == mir.Const:
		pooled(s.row("vmovs"+mach.Letter(v.Type)), v.Type.Bytes())
	case v.Op == mir.Splat:
		pooled(s.broadcastRow(v.Type), v.Type.Elem().Bytes())
	default:
		pooled(s.row("vmovups"), int(size))
	}
}
