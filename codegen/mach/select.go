package mach

import (
	"slices"
	"sync"

	"github.com/irscope/irscope/codegen/mir"
)

// A Selector chooses the instructions for a function. It walks backwards, and
// computes a value only if a later instruction asked for its register. So a
// target folds an address or a load into its user simply by not asking.
//
//	v3 = add v1, 8
//	v4 = load v3
//	v5 = fmul v2, v4          vmulsd %5, %2, [%1 + 8]
//
// The uses of a value come after it, so all have asked by the time that the walk reaches it. Phis are the
// exception, and are always selected. Each value gets a virtual register of its own.
type Selector struct {
	*Func
	Writer // of the instructions for one value
	// Constants makes the constants that instructions need.
	Constants *mir.Builder

	value *mir.Value // being selected
	block *mir.Block

	// By the ID of a value:
	regs     []Reg
	incoming []Reg // of a phi: where its predecessors leave its next value
	uses     []int32
	epoch    []int32 // how many writes to memory precede it

	slots   map[*mir.Value]Address
	hoisted map[hoistedConstant]Reg
	toHoist map[*mir.Block][]*mir.Value
}

type hoistedConstant struct {
	value     *mir.Value
	preheader *mir.Block
}

// scratchPool recycles the arrays that hold instructions from Select until Layout.
var scratchPool = sync.Pool{New: func() any { return new([]Instr) }}

// Select translates a legalized function.
func Select(isa ISA, f *mir.Func, number int) *Func {
	splitCriticalEdges(f)
	n := f.NumValues()
	s := &Selector{
		Func:      &Func{ISA: isa, Sym: f.Sym, Number: number, Blocks: make([]*Block, len(f.Blocks))},
		Constants: f.NewBuilder(nil), Writer: Writer{Table: isa.Table()},
		regs: make([]Reg, n), incoming: make([]Reg, n), epoch: make([]int32, n), uses: f.UseCounts(),
		slots: map[*mir.Value]Address{}, hoisted: map[hoistedConstant]Reg{}, toHoist: map[*mir.Block][]*mir.Value{},
	}
	var writes int32
	for v := range f.Values {
		s.epoch[v.ID] = writes
		if v.Op.Writes() {
			writes++
		}
		s.GrowsFrame = s.GrowsFrame || v.Op == mir.Alloca || v.Op == mir.StackRestore
	}
	// All instructions go, last first, into one array that the blocks then share.
	s.scratch = scratchPool.Get().(*[]Instr)
	backwards, ends := slices.Grow((*s.scratch)[:0], f.Size()), make([]int, len(f.Blocks)+1)
	for i, b := range slices.Backward(f.Blocks) {
		backwards = s.selectBlock(backwards, b)
		ends[i] = len(backwards)
	}
	slices.Reverse(backwards)
	*s.scratch = backwards
	blocks := make([]Block, len(f.Blocks))
	for i, b := range f.Blocks {
		start, end := len(backwards)-ends[i], len(backwards)-ends[i+1]
		blocks[i] = Block{Block: b, Instrs: slices.Clip(backwards[start:end])}
		s.Blocks[i] = &blocks[i]
	}
	return s.Func
}

// splitCriticalEdges makes room for the copies and spills that belong to one edge.
func splitCriticalEdges(f *mir.Func) {
	before := f.NumBlocks()
	for _, b := range f.Blocks {
		for _, succ := range b.Succs {
			mayNeedCode := len(succ.Preds) > 1 || len(succ.Phis()) > 0
			if len(b.Succs) > 1 && mayNeedCode {
				f.SplitEdge(b, succ)
			}
		}
	}
	if f.NumBlocks() > before {
		f.Analyze()
	}
}

func (s *Selector) selectBlock(backwards []Instr, b *mir.Block) []Instr {
	s.block = b
	flush := func() {
		slices.Reverse(s.Instrs)
		backwards = append(backwards, s.Instrs...)
		s.Instrs = s.Instrs[:0]
	}
	for i, v := range slices.Backward(b.Values) {
		isAskedFor := s.regs[v.ID] != 0
		if isAskedFor || v.MustStay() || v.Op == mir.Phi {
			s.value, s.Origin = v, v.Origin
			s.selectValue(v, b.Values[i+1:])
			flush()
		}
	}
	if len(b.Preds) == 0 {
		s.enter(b.Values)
		flush()
	}
	return backwards
}

func (s *Selector) selectValue(v *mir.Value, rest []*mir.Value) {
	switch v.Op {
	case mir.Param, mir.Result: // done with the entry or the call
	case mir.Phi:
		s.Copy(s.Dst(v), s.incomingOf(v))
	case mir.Jump:
		s.jump(v.Block.Succs[0])
	case mir.Call:
		s.call(v, rest)
	case mir.Syscall:
		s.syscall(v)
	case mir.Return:
		s.leave(v)
	case mir.Build, mir.Insert, mir.Extract:
		if max(SizeOf(v.Type), SizeOf(v.Args[0].Type)) > 16 {
			panic("mach: single lanes move only within 128 bits: " + v.Text())
		}
		s.ISA.Select(s, v)
	case mir.Native:
		s.native(v)
	case mir.Trap:
		s.EmitOp(Trap, 0)
	default:
		s.ISA.Select(s, v)
	}
}

func (s *Selector) native(v *mir.Value) {
	row, args := s.Table.Must(v.Sym.Name), v.Args
	in := NewInstr(row, max(SizeOf(v.Type), SizeOf(args[0].Type)), s.Dst(v))
	if mask := args[len(args)-1]; mask.Type.IsMask() {
		in.Regs[MaskSlot] = s.Reg(mask)
		in.Role = Updates // it keeps the lanes that are off
		args = args[:len(args)-1]
	}
	if in.Role == Updates {
		s.Move(s.Dst(v), args[0])
		args = args[1:]
	}
	for i, arg := range args {
		in.Regs[1+i] = s.Reg(arg)
	}
	in.Imm, in.Origin = v.Imm, v.Origin
	s.Instrs = append(s.Instrs, in)
}

// jump passes values to the phis of the successor. They go by way of a second
// register each, so that the order of the copies does not matter.
func (s *Selector) jump(to *mir.Block) {
	for _, phi := range to.Phis() {
		s.Move(s.incomingOf(phi), phi.Args[to.PredIndex(s.block)])
	}
	for _, v := range s.toHoist[s.block] {
		s.Move(s.hoisted[hoistedConstant{v, s.block}], v)
	}
	s.EmitOp(Jump, 0)
}

func (s *Selector) incomingOf(phi *mir.Value) Reg {
	if s.incoming[phi.ID] == 0 {
		s.incoming[phi.ID] = s.Temp(phi.Type)
	}
	return s.incoming[phi.ID]
}

// Temp returns a new register for a type.
func (s *Selector) Temp(t mir.Type) Reg {
	s.Virtuals = append(s.Virtuals, Virtual{ClassOf(t), SizeOf(t)})
	s.WidestVector = max(s.WidestVector, SizeOf(t))
	return FirstVirtual + Reg(len(s.Virtuals)-1)
}

// Step emits an instruction into a new register for a type, and returns that.
func (s *Selector) Step(key string, t mir.Type, imm int64, sources ...Reg) Reg {
	operands := [MaskSlot]Reg{s.Temp(t)}
	copy(operands[1:], sources)
	s.Emit(key, SizeOf(t), operands[:]...).With(imm)
	return operands[0]
}

// Dst returns the register that the instruction for v writes.
func (s *Selector) Dst(v *mir.Value) Reg {
	if s.regs[v.ID] == 0 {
		s.regs[v.ID] = s.Temp(v.Type)
	}
	return s.regs[v.ID]
}

// Reg returns a register that holds v. Constants are loaded ahead of the outermost loop.
func (s *Selector) Reg(v *mir.Value) Reg {
	v = underlying(v)
	if !isMaterialized(v) {
		return s.Dst(v)
	}
	loop := s.block.Loop
	if loop == nil || v.Op == mir.Undef {
		r := s.Temp(v.Type)
		s.Move(r, v)
		return r
	}
	for loop.Parent != nil {
		loop = loop.Parent
	}
	key := hoistedConstant{v, loop.Preheader}
	if s.hoisted[key] == 0 {
		s.hoisted[key] = s.Temp(v.Type)
		s.toHoist[key.preheader] = append(s.toHoist[key.preheader], v)
	}
	return s.hoisted[key]
}

func isMaterialized(v *mir.Value) bool { return v.IsConstant() || v.Op == mir.Slot }

// underlying looks through the ops that leave a register as it is.
func underlying(v *mir.Value) *mir.Value {
	for {
		switch v.Op {
		case mir.Trunc, mir.AnyExt, mir.ZExt:
			clearsBits := v.Op == mir.ZExt && v.Args[0].Type != mir.I1 // an i1 is 0 or 1 already
			if v.Type.IsVector() || clearsBits {
				return v
			}
		case mir.Bitcast, mir.Subvector, mir.Extract:
			if v.Imm != 0 || ClassOf(v.Type) != ClassOf(v.Args[0].Type) {
				return v
			}
		case mir.Concat:
			if v.Args[1].Op != mir.Undef {
				return v
			}
		default:
			return v
		}
		v = v.Args[0]
	}
}

// Copy copies one register to another. At least one is virtual.
func (s *Selector) Copy(dst, src Reg) {
	sized := dst
	if !dst.IsVirtual() {
		sized = src
	}
	s.EmitOp(Copy, s.Virtual(sized).Size, dst, src)
}

// Move puts v in a register.
func (s *Selector) Move(dst Reg, v *mir.Value) {
	switch source := underlying(v); {
	case source.Op == mir.Undef:
		s.EmitOp(Undef, 0, dst)
	case isMaterialized(source):
		s.ISA.Materialize(s, dst, source)
		s.Instrs[len(s.Instrs)-1].Flags |= Constant
	default:
		s.EmitOp(Copy, SizeOf(v.Type), dst, s.Dst(source))
	}
}

// InLoop reports whether the instruction being selected is in a loop.
func (s *Selector) InLoop() bool { return s.block.Loop != nil }

// IsNear reports whether v is computed as often as the instruction being selected.
func (s *Selector) IsNear(v *mir.Value) bool { return v.Block == s.block }

// IsPrivate reports whether v has one user, and is near it.
func (s *Selector) IsPrivate(v *mir.Value) bool { return s.IsNear(v) && s.uses[v.ID] == 1 }

// CanFoldLoad reports whether v is a load that its user may do itself.
func (s *Selector) CanFoldLoad(v *mir.Value) bool {
	if v.Op != mir.Load || v.Flags&mir.Volatile != 0 {
		return false
	}
	memoryIsUnchanged := s.epoch[v.ID] == s.epoch[s.value.ID]
	return memoryIsUnchanged && s.IsPrivate(v)
}

// SlotAddress returns the place of a Slot in the frame.
func (s *Selector) SlotAddress(slot *mir.Value) Address {
	if _, ok := s.slots[slot]; !ok {
		s.slots[slot] = s.NewSlot(mir.AlignUp(int(slot.Imm), 16))
	}
	return s.slots[slot]
}
