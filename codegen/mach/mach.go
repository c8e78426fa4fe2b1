// Package mach holds functions as lists of a target's instructions, and all
// that is done with them in the same way on every target: the walk that
// selects instructions, calls, block layout, listings and assembly.
package mach

import (
	"fmt"

	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
)

// An ISA is what is particular to an instruction set.
type ISA interface {
	Convention() *Convention
	Capabilities() *legalize.Target
	Table() *Table

	// Select emits the instructions that compute v into s.Dst(v). It is not
	// asked about phis, parameters, calls, jumps or returns.
	Select(s *Selector, v *mir.Value)
	// Materialize emits one instruction that loads a constant, or the address of a Slot.
	Materialize(s *Selector, dst Reg, v *mir.Value)
	// FoldReload makes an instruction read one of its operands from a slot of
	// some bytes in place of a register, if it can.
	FoldReload(in *Instr, operand int, slot Address, size uint8) bool
	// Finish appends the real instructions for one that has its registers. It
	// expands the pseudo-instructions and resolves addresses in the frame.
	Finish(dst []Instr, f *Func, in *Instr, rest []Instr) []Instr

	// RegisterName names a physical register, as a whole.
	RegisterName(r Reg, size uint8) string
	AppendText(dst []byte, f *Func, in *Instr, syntax Syntax) []byte
	Encode(code *Code, in *Instr)
	// Pad appends n bytes of instructions that do nothing.
	Pad(code *Code, n int)
	// Describe explains a line of assembly in a sentence, or returns "".
	Describe(line string) string
}

// A Class is a register file.
type Class uint8

// The classes.
const (
	Integer Class = iota
	Vector        // floats too
	Mask
	NumClasses
)

// ClassOf returns the registers that hold a legal type.
func ClassOf(t mir.Type) Class {
	switch {
	case t.IsMask():
		return Mask
	case t.IsVector() || t.IsFloat():
		return Vector
	}
	return Integer
}

// SizeOf returns the bytes of the register that holds a legal type.
func SizeOf(t mir.Type) uint8 {
	if t.IsVector() && !t.IsMask() {
		return uint8(max(t.Bytes(), 16))
	}
	return 8
}

// IntegerSize returns the bytes at which to compute with an integer.
func IntegerSize(t mir.Type) uint8 { return uint8(max(t.Bytes(), 4)) }

// A Reg is a physical or a virtual register. Zero is none.
type Reg int32

const classSize = 32

// These stand for addresses in the frame until its size is known.
const (
	Locals        Reg = -1 - iota // slots and spills
	Incoming                      // the arguments that the caller put on the stack
	Outgoing                      // the arguments for a callee
	AboveOutgoing                 // the lowest address that a call leaves alone
)

// Where the physical registers start, and where they end.
const (
	FirstInteger Reg = classSize
	FirstVirtual     = Reg(NumClasses+1) * classSize
)

// Physical returns the register that has a number in its class.
func Physical(c Class, number int) Reg { return Reg(c+1)*classSize + Reg(number) }

// PhysicalRange returns the registers of a class from first to last.
func PhysicalRange(c Class, first, last int) (regs []Reg) {
	for n := first; n <= last; n++ {
		regs = append(regs, Physical(c, n))
	}
	return regs
}

// IsVirtual reports whether r is yet to be allocated.
func (r Reg) IsVirtual() bool { return r >= FirstVirtual }

// IsPhysical reports whether r is a register of the machine.
func (r Reg) IsPhysical() bool { return r > 0 && r < FirstVirtual }

// Class returns the class of a physical register.
func (r Reg) Class() Class { return Class(r/classSize - 1) }

// Number returns the number that encodes a physical register, and 0 for any other.
func (r Reg) Number() int {
	if !r.IsPhysical() {
		return 0
	}
	return int(r % classSize)
}

// A Convention says how a target uses its registers.
type Convention struct {
	Allocatable              [NumClasses][]Reg // in order of preference
	Arguments                [NumClasses][]Reg // further arguments go on the stack
	Results                  [NumClasses][]Reg // further results go where the stack arguments were
	CallerSaved, CalleeSaved []Reg
	FramePointer             Reg // set aside in functions whose frame grows
	// VariadicCount, if any, tells a variadic callee how many vector registers hold arguments.
	VariadicCount Reg
	// System calls take their number and then their arguments in Syscall.
	Syscall, SyscallClobbers []Reg // the result is in the first one clobbered
}

// A Role is what an instruction does with its first operand. It only reads the others.
type Role uint8

// The roles.
const (
	Reads Role = iota
	Writes
	Updates
)

// The places in Instr.Regs after the four operands.
const (
	MaskSlot = 4 + iota
	BaseSlot
	IndexSlot
	NumSlots
)

// Flags qualify an instruction.
type Flags uint8

// The flags.
const (
	Memory    Flags = 1 << iota // an operand is in memory
	Broadcast                   // that operand is one lane, for all
	Zeroing                     // lanes that the mask turns off become zero
	Far                         // the jump needs its long form
	Constant                    // it loads a constant, and may be repeated in place of a reload
)

// An Instr is a machine instruction, or one of a few pseudo-instructions.
type Instr struct {
	Op     *Opcode
	Regs   [NumSlots]Reg // the operands as written, first the destination
	Role   Role
	Size   uint8 // of the operation, in bytes
	Scale  uint8 // of the index
	Flags  Flags
	Disp   int32
	Imm    int64 // an immediate or a condition
	Sym    *mir.Symbol
	Target *Block
	Fixed  *Fixed
	Origin *ir.Op
}

// NewInstr returns an instruction.
func NewInstr(op *Opcode, size uint8, operands ...Reg) Instr {
	in := Instr{Op: op, Role: op.Role, Size: size}
	copy(in.Regs[:], operands)
	return in
}

// A Writer appends instructions to a list.
type Writer struct {
	Table  *Table
	Instrs []Instr
	Origin *ir.Op
}

// Emit adds the instruction with a key. The result is valid until the next is added.
func (w *Writer) Emit(key string, size uint8, operands ...Reg) *Instr {
	return w.EmitOp(w.Table.Must(key), size, operands...)
}

// EmitOp is like Emit, for a row at hand.
func (w *Writer) EmitOp(op *Opcode, size uint8, operands ...Reg) *Instr {
	w.Instrs = append(w.Instrs, NewInstr(op, size, operands...))
	in := &w.Instrs[len(w.Instrs)-1]
	in.Origin = w.Origin
	return in
}

// Fixed lists the physical registers that an instruction uses without naming them.
type Fixed struct{ Reads, Writes []Reg }

// An Address is Sym + Base + Index*Scale + Disp.
type Address struct {
	Sym         *mir.Symbol
	Base, Index Reg
	Scale       uint8
	Disp        int32
}

// At gives the instruction a memory operand.
func (in *Instr) At(a Address) *Instr {
	in.Flags |= Memory
	in.Sym, in.Regs[BaseSlot], in.Regs[IndexSlot], in.Scale, in.Disp = a.Sym, a.Base, a.Index, a.Scale, a.Disp
	return in
}

// Address returns the memory operand.
func (in *Instr) Address() Address {
	return Address{in.Sym, in.Regs[BaseSlot], in.Regs[IndexSlot], in.Scale, in.Disp}
}

// With gives the instruction an immediate.
func (in *Instr) With(imm int64) *Instr {
	in.Imm = imm
	return in
}

// ReadsSlot reports whether the instruction reads the register in a slot.
func (in *Instr) ReadsSlot(slot int) bool { return slot != 0 || in.Role != Writes }

// WritesSlot reports whether the instruction writes the register in a slot.
func (in *Instr) WritesSlot(slot int) bool { return slot == 0 && in.Role != Reads }

// The pseudo-instructions, which ISA.Finish replaces.
var (
	Enter  = Pseudo("enter", Reads) // sets up the frame
	Copy   = Pseudo("copy", Writes)
	Undef  = Pseudo("undef", Writes)
	Reload = Pseudo("reload", Writes) // from the frame
	Spill  = Pseudo("spill", Reads)   // to the frame
	Call   = Pseudo("call", Reads)    // Sym or a register; Size is that of its widest argument
	Kernel = Pseudo("syscall", Reads)
	Jump   = Pseudo("jump", Reads)
	Branch = Pseudo("branch", Reads) // on the condition Imm; flipping its low bit negates it
	Return = Pseudo("return", Reads) // Size is that of its widest result
	Trap   = Pseudo("trap", Reads)
)

// Pseudo returns the opcode of a new pseudo-instruction.
func Pseudo(name string, role Role) *Opcode { return &Opcode{Name: name, Role: role, Row: -1} }

// A Block is a list of instructions.
type Block struct {
	*mir.Block // its place in the graph
	Instrs     []Instr
	Aligned    bool // it heads a hot loop
	Labelled   bool // a jump names it
	Offset     int  // in the function's code
}

// A Virtual describes a virtual register.
type Virtual struct {
	Class Class
	Size  uint8
}

// A Func is a function in machine instructions.
type Func struct {
	ISA      ISA
	Sym      *mir.Symbol
	Number   int      // in its module; it keeps local labels apart
	Blocks   []*Block // in the order of their Index, until Layout
	Virtuals []Virtual
	Pool     []*mir.Symbol // constants

	LocalBytes, OutgoingBytes int
	MakesCalls                bool
	GrowsFrame                bool
	WidestVector              uint8
	Saved                     []Reg // the callee-saved registers that it uses

	pooled  map[string]*mir.Symbol
	scratch *[]Instr
}

// Virtual returns the description of a virtual register.
func (f *Func) Virtual(r Reg) *Virtual { return &f.Virtuals[r-FirstVirtual] }

// NewSlot reserves bytes of the frame.
func (f *Func) NewSlot(size int) Address {
	offset := mir.AlignUp(f.LocalBytes, min(mir.CeilPow2(size), 16))
	f.LocalBytes = offset + size
	return Address{Base: Locals, Disp: int32(offset)}
}

// Resolve makes an address in the frame relative to the stack pointer or, if
// the frame grows, to the frame pointer. The prologue leaves the frame pointer
// some bytes above the stack pointer, and the caller's arguments start a further gap above that.
func (f *Func) Resolve(in *Instr, stackPointer Reg, bytes, gap int) {
	base, offset := stackPointer, 0
	switch area := in.Regs[BaseSlot]; area {
	case Locals, Incoming:
		if offset = f.OutgoingBytes; area == Incoming {
			offset = bytes + gap
		}
		if f.GrowsFrame {
			base, offset = f.ISA.Convention().FramePointer, offset-bytes
		}
	case AboveOutgoing:
		offset = f.OutgoingBytes
	}
	in.Regs[BaseSlot], in.Disp = base, in.Disp+int32(offset)
}

// Pooled returns the address of read-only data, whose size is a power of two.
func (f *Func) Pooled(data []byte) Address {
	sym := f.pooled[string(data)]
	if sym == nil {
		sym = &mir.Symbol{
			Name:   fmt.Sprintf(".LC%d_%d", f.Number, len(f.Pool)),
			IsData: true, ReadOnly: true, Data: data, Size: len(data), Align: len(data),
		}
		if f.pooled == nil {
			f.pooled = map[string]*mir.Symbol{}
		}
		f.Pool, f.pooled[string(data)] = append(f.Pool, sym), sym
	}
	return Address{Sym: sym}
}
