// Package mach holds functions as lists of a target's instructions, and all
// that is done with them in the same way on every target: the walk that
// selects instructions, calls, block layout, listings and assembly.
package mach

import (
	"fmt"

	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mir"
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
		offset = f.OutgoingBytes
		if area == Incoming {
			offset = bytes + gap
		}
		if f.GrowsFrame {
			base = f.ISA.Convention().FramePointer
			offset -= bytes
		}
	case AboveOutgoing:
		offset = f.OutgoingBytes
	}
	in.Regs[BaseSlot] = base
	in.Disp += int32(offset)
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
		f.Pool = append(f.Pool, sym)
		f.pooled[string(data)] = sym
	}
	return Address{Sym: sym}
}
