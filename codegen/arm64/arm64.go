// Package arm64 is the AArch64 target: Armv8.1 with NEON, and the calling
// convention of Linux.
package arm64

import (
	_ "embed"
	"slices"

	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

//go:embed instructions.txt
var instructions string

// The general registers that have a job of their own.
const (
	syscallNumber = mach.FirstInteger + 8
	resultAddress = mach.FirstInteger + 8
	scratch       = mach.FirstInteger + 16 // for addresses that one instruction cannot form
	framePointer  = mach.FirstInteger + 29
	link          = mach.FirstInteger + 30
	sp            = mach.FirstInteger + 31
)

// Pseudo-instructions that take several real ones, but count as one so that
// the register allocator can repeat them.
var (
	loadNumber  = mach.Pseudo("number", mach.Writes)
	loadAddress = mach.Pseudo("address", mach.Writes)
)

type isa struct {
	table        *mach.Table
	encodings    []encoding // by row
	convention   mach.Convention
	capabilities legalize.Target
}

// New returns the instruction set.
func New() mach.ISA {
	t := &isa{table: mach.ParseTable(instructions, func(*mach.Opcode) bool { return true })}
	for _, row := range t.table.Rows {
		t.encodings = append(t.encodings, parseEncoding(row))
	}
	x := func(first, last int) []mach.Reg { return mach.PhysicalRange(mach.Integer, first, last) }
	v := func(first, last int) []mach.Reg { return mach.PhysicalRange(mach.Vector, first, last) }
	arguments := [mach.NumClasses][]mach.Reg{x(0, 7), v(0, 7)}
	t.convention = mach.Convention{
		Allocatable: [mach.NumClasses][]mach.Reg{
			slices.Concat(x(8, 15), x(0, 7), x(19, 29)), slices.Concat(v(0, 7), v(16, 31), v(8, 15)),
		},
		Arguments: arguments, Results: arguments, ResultAddress: resultAddress,
		// A callee keeps only the low halves of v8 to v15, so they are in both lists.
		CallerSaved: slices.Concat(x(0, 15), v(0, 31)), CalleeSaved: slices.Concat(x(19, 29), v(8, 15)),
		FramePointer: framePointer,
		Syscall:      slices.Concat([]mach.Reg{syscallNumber}, x(0, 5)), SyscallClobbers: x(0, 0),
	}
	t.capabilities = legalize.Target{VectorBits: 128, ByteShuffleBits: 128, Supports: t.supports}
	return t
}

func (t *isa) Convention() *mach.Convention   { return &t.convention }
func (t *isa) Capabilities() *legalize.Target { return &t.capabilities }
func (t *isa) Table() *mach.Table             { return t.table }

func (t *isa) supports(v *mir.Value) bool {
	return v.Op == mir.Cmp || v.Op == mir.FCmp || t.table.For(v) != nil
}
