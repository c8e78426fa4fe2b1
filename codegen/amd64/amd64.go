// Package amd64 is the x86-64 target: level v3, with AVX2 and FMA, and level
// v4, with AVX-512. It follows the System V calling convention.
package amd64

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/irscope/irscope/codegen/legalize"
	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

//go:embed instructions.txt
var instructions string

// The general registers that instructions or the convention single out.
const (
	rax mach.Reg = mach.FirstInteger + iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
)

type isa struct {
	avx512       bool
	table        *mach.Table
	encodings    []encoding // by row
	convention   mach.Convention
	capabilities legalize.Target
}

// New returns level v4 if avx512 is set, and else level v3.
func New(avx512 bool) mach.ISA {
	t := &isa{avx512: avx512}
	absent := "EK" // the schemes of encoding that the level lacks
	vectors, bits := mach.PhysicalRange(mach.Vector, 0, 15), 256
	var masks []mach.Reg
	if avx512 {
		absent = "X"
		vectors, bits = mach.PhysicalRange(mach.Vector, 0, 31), 512
		masks = mach.PhysicalRange(mach.Mask, 1, 7) // k0 means no mask
	}
	t.table = mach.ParseTable(instructions, func(row *mach.Opcode) bool {
		return !strings.Contains(absent, row.Encoding[0])
	})
	for _, row := range t.table.Rows {
		t.encodings = append(t.encodings, parseEncoding(row))
	}
	scratch := []mach.Reg{rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11}
	preserved := []mach.Reg{rbx, r14, r15, r12, r13, rbp}
	t.convention = mach.Convention{
		Allocatable: [...][]mach.Reg{slices.Concat(scratch, preserved), vectors, masks},
		Arguments:   [...][]mach.Reg{{rdi, rsi, rdx, rcx, r8, r9}, vectors[:8], nil},
		Results:     [...][]mach.Reg{{rax, rdx, rcx}, vectors[:4], nil},
		CallerSaved: slices.Concat(scratch, vectors, masks), CalleeSaved: preserved,
		FramePointer: rbp, VariadicCount: rax,
		Syscall: []mach.Reg{rax, rdi, rsi, rdx, r10, r8, r9}, SyscallClobbers: []mach.Reg{rax, rcx, r11},
	}
	t.capabilities = legalize.Target{VectorBits: bits, MaskRegisters: avx512, ByteShuffleBits: 128, Supports: t.supports}
	return t
}

func (t *isa) Convention() *mach.Convention   { return &t.convention }
func (t *isa) Capabilities() *legalize.Target { return &t.capabilities }
func (t *isa) Table() *mach.Table             { return t.table }

func (t *isa) supports(v *mir.Value) bool {
	vector, width := v.Type.IsVector(), v.Type.Bits()
	switch v.Op {
	case mir.FMA, mir.FNeg, mir.FAbs, mir.FCmp:
		return true
	case mir.Cmp:
		return t.avx512 || !vector || v.Cond()&mir.Unsigned == 0
	case mir.SDiv, mir.UDiv, mir.SRem, mir.URem:
		return !vector
	case mir.Mul:
		return width > 8
	case mir.Round:
		return mir.Rounding(v.Imm) != mir.HalfAway
	case mir.MaskedLoad, mir.MaskedStore:
		return t.avx512 || v.AccessType().Bits() >= 32
	case mir.Gather, mir.Scatter:
		return (t.avx512 || v.Op == mir.Gather) && v.AccessType().Bits() >= 32
	case mir.ExpandLoad, mir.Compress:
		return t.avx512 && v.AccessType().Bits() >= 32 && v.AccessType().Bytes() <= 64
	}
	return t.table.For(v) != nil || t.shiftByConstant(v) != nil
}

// shiftByConstant returns the row that shifts all lanes of a vector by an immediate, or nil.
func (t *isa) shiftByConstant(v *mir.Value) *mach.Opcode {
	if !v.Op.IsShift() || !v.Type.IsVector() {
		return nil
	}
	if _, uniform := v.Args[1].Int(); !uniform {
		return nil
	}
	return t.table.Lookup(vectorShifts[v.Op] + mach.Letter(v.Type))
}

// The instructions that shift by an immediate.
var (
	scalarShifts = [...]string{mir.Shl: "shl", mir.LShr: "shr", mir.AShr: "sar"}
	vectorShifts = [...]string{mir.Shl: "vpsll", mir.LShr: "vpsrl", mir.AShr: "vpsra"}
)

// operandBytes returns the size of an operand of a kind: in memory, and as a register. instructions.txt lists the kinds.
func operandBytes(kind byte, in *mach.Instr) (memory, register int) {
	size, lane := int(in.Size), in.Op.Elem.Bytes()
	switch kind {
	case 'b', 'w', 'd', 'q':
		size = 1 << strings.IndexByte("bwdq", kind)
	case 'k':
		size = 8
	case 'n':
		return lane, max(lane, 4)
	case 's':
		return lane, 16
	case 'X':
		return lane, size
	case 'H':
		return lane, max(size/2, 16)
	case 'h', 'f', 'e':
		size >>= 1 + strings.IndexByte("hfe", kind)
		return size, max(size, 16)
	case 'o':
		size = 16
	case 'y':
		size = 32
	}
	return size, size
}

// register returns the register of an operand, or 0 if it is in memory.
func register(in *mach.Instr, operand int) mach.Reg {
	if field := in.Op.Operands[operand][0]; field == 'V' || field == 'M' {
		return in.Regs[0]
	}
	return in.Regs[operand]
}
