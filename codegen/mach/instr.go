package mach

import (
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/ir"
)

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
	in.Sym = a.Sym
	in.Regs[BaseSlot] = a.Base
	in.Regs[IndexSlot] = a.Index
	in.Scale = a.Scale
	in.Disp = a.Disp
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
