package amd64

import (
	"debug/elf"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// An x86 instruction is some prefixes, an opcode, and then whichever of these it needs: a ModRM byte that names a register
// and a register or memory, a SIB byte for an index, a displacement and an immediate.
//
//	add r9, [rax + 8*rcx + 16]          4C    03      4C     C8   10
//	                                    REX   opcode  ModRM  SIB  displacement
//
// ModRM and SIB have three bits for each register. The higher bits go in the prefix, which is REX for a legacy instruction,
// VEX for AVX, and EVEX for what only AVX-512 can express. The last two also name a third register, and store those bits inverted.

// An encoding is the third column of a row of the table.
type encoding struct {
	scheme, w      byte
	prefix, opMap  byte // as VEX numbers them
	opcode         byte
	digit          int // the fixed ModRM.reg, or -1
	conditional    bool
	longVector     bool
	locked         bool
	packedInMemory bool
}

func parseEncoding(row *mach.Opcode) encoding {
	fields := row.Encoding
	scheme, prefix, opMap, opcode, w, options := fields[0], fields[1], fields[2], fields[3], fields[4], fields[5:]
	number, _ := strconv.ParseUint(opcode, 16, 8)
	e := encoding{
		scheme: scheme[0], w: w[0], opcode: byte(number), digit: -1,
		prefix:      byte(slices.Index([]string{"-", "66", "F3", "F2"}, prefix)),
		opMap:       byte(slices.Index([]string{"-", "0F", "38", "3A"}, opMap)),
		conditional: slices.Contains(options, "cc"), longVector: slices.Contains(options, "L1"),
		packedInMemory: slices.Contains(options, "packed"), locked: slices.Contains(options, "lock"),
	}
	if len(options) > 0 && options[0][0] == '/' {
		e.digit = int(options[0][1] - '0')
	}
	return e
}

// wBit returns the bit of the prefix that selects operands or lanes of 64 bits.
func (e *encoding) wBit(in *mach.Instr, evex bool) byte {
	switch e.w {
	case 's':
		return bit(in.Size == 8)
	case 'e':
		return bit(evex)
	}
	return bit(e.w == '1')
}

// needsEVEX reports whether an instruction uses anything that only AVX-512 can express.
func (t *isa) needsEVEX(in *mach.Instr) bool {
	scheme := t.encodings[in.Op.Row].scheme
	if scheme != 'V' {
		return scheme == 'E'
	}
	hasOptions := in.Flags&mach.Broadcast != 0 || in.Regs[mach.MaskSlot] != 0
	isHigh := func(r mach.Reg) bool { return r.Number() >= 16 }
	return in.Size == 64 || hasOptions || slices.ContainsFunc(in.Regs[:], isHigh)
}

// fields are an instruction's operands, sorted by where they are encoded.
type fields struct {
	reg, vvvv, rm, index int // register numbers; rm is the base of a memory operand
	hasModRM, inMemory   bool
	memoryBytes          int
	threadPointer        bool
	byteRegister         bool // one of spl, bpl, sil and dil, which need a REX prefix
	opcode               byte
	immediate            int64
	immediateBytes       int
}

func (t *isa) sortOperands(in *mach.Instr, e *encoding) fields {
	f := fields{opcode: e.opcode, immediate: in.Imm}
	if e.digit >= 0 {
		f.reg, f.hasModRM = e.digit, true
	}
	if e.conditional {
		f.opcode += byte(in.Imm)
	}
	for i, operand := range in.Op.Operands {
		r, kind := register(in, i), operand[1]
		f.byteRegister = f.byteRegister || kind == 'b' && r.Number() >= 4
		switch operand[0] {
		case 'r':
			f.reg = r.Number()
		case 'v', 'V':
			f.vvvv = r.Number()
		case 'o':
			f.rm = r.Number()
			f.opcode += byte(r.Number() & 7)
		case 'm', 'M':
			f.rm = r.Number()
			f.hasModRM, f.inMemory = true, r == 0
			if f.inMemory {
				f.rm, f.index = in.Regs[mach.BaseSlot].Number(), in.Regs[mach.IndexSlot].Number()
				f.memoryBytes, _ = operandBytes(kind, in)
			}
		case 't':
			f.threadPointer = true
		case 'u':
			f.immediate, f.immediateBytes = int64(r.Number()<<4), 1
		default:
			f.sizeImmediate(kind)
		}
	}
	if in.Flags&mach.Broadcast != 0 || e.packedInMemory {
		f.memoryBytes = in.Op.Elem.Bytes()
	}
	return f
}

func (f *fields) sizeImmediate(kind byte) {
	const shortImmediate = 2 // the opcode bit that selects the one-byte form
	switch {
	case kind != 'z':
		f.immediateBytes = int(kind - '0')
	case fitsByte(f.immediate):
		f.immediateBytes = 1
		f.opcode |= shortImmediate
	default:
		f.immediateBytes = 4
	}
}

func fitsByte(x int64) bool { return x == int64(int8(x)) }

func (t *isa) Encode(c *mach.Code, in *mach.Instr) {
	const shortJumpBytes = 2
	isShortJump := in.Target != nil && in.Flags&mach.Far == 0
	if isShortJump && c.Placed && !fitsByte(int64(in.Target.Offset-len(c.Bytes)-shortJumpBytes)) {
		in.Op = t.table.Must(in.Op.Name + ".far")
		in.Flags |= mach.Far
	}
	e := &t.encodings[in.Op.Row]
	f := t.sortOperands(in, e)
	evex := t.needsEVEX(in)
	w := e.wBit(in, evex)
	unit := 1 // of a one-byte displacement
	switch {
	case evex:
		c.Bytes = appendEVEX(c.Bytes, in, e, &f, w)
		unit = f.memoryBytes
	case e.scheme == 'L':
		c.Bytes = appendLegacy(c.Bytes, e, &f, w)
	default:
		c.Bytes = appendVEX(c.Bytes, e, &f, w, bit(e.longVector || in.Size == 32))
	}
	c.Bytes = append(c.Bytes, f.opcode)
	switch {
	case f.threadPointer: // an address with no registers, and a displacement of zero
		c.Bytes = append(c.Bytes, modRM(noDisplacement, f.reg, withSIB), modRM(0, withSIB, noBase), 0, 0, 0, 0)
	case f.inMemory:
		appendMemory(c, in, &f, unit)
	case f.hasModRM:
		c.Bytes = append(c.Bytes, modRM(inRegister, f.reg, f.rm))
	case in.Target != nil:
		f.immediate = int64(in.Target.Offset - len(c.Bytes) - f.immediateBytes)
	case in.Sym != nil:
		c.Relocate(uint32(elf.R_X86_64_PLT32), in.Sym, -4)
	}
	c.Bytes = binary.LittleEndian.AppendUint64(c.Bytes, uint64(f.immediate))[:len(c.Bytes)+f.immediateBytes]
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// extensions returns the R, X and B bits: bit 3 of the three register numbers.
func (f *fields) extensions() byte { return bitOf(f.reg, 3)<<2 | bitOf(f.index, 3)<<1 | bitOf(f.rm, 3) }

func bitOf(number, position int) byte { return byte(number>>position) & 1 }

func appendLegacy(dst []byte, e *encoding, f *fields, w byte) []byte {
	if e.prefix != 0 {
		dst = append(dst, [...]byte{1: 0x66, 0xF3, 0xF2}[e.prefix])
	}
	if f.threadPointer {
		dst = append(dst, 0x64)
	}
	if e.locked {
		dst = append(dst, 0xF0)
	}
	if rex := w<<3 | f.extensions(); rex != 0 || f.byteRegister {
		dst = append(dst, 0x40|rex)
	}
	if e.opMap != 0 {
		dst = append(dst, 0x0F)
	}
	return dst
}

func appendVEX(dst []byte, e *encoding, f *fields, w, long byte) []byte {
	vvvv := byte(^f.vvvv & 15)
	last := w<<7 | vvvv<<3 | long<<2 | e.prefix
	// The form of two bytes has no room for X, B, W or another map than 0F.
	fitsTwoBytes := f.extensions()&3 == 0 && w == 0 && e.opMap == 1
	if fitsTwoBytes {
		return append(dst, 0xC5, (^bitOf(f.reg, 3))<<7|last)
	}
	return append(dst, 0xC4, (^f.extensions())<<5|e.opMap, last)
}

func appendEVEX(dst []byte, in *mach.Instr, e *encoding, f *fields, w byte) []byte {
	const alwaysSet = 1 << 2
	extensions := f.extensions()<<1 | bitOf(f.reg, 4)
	if !f.inMemory {
		extensions |= bitOf(f.rm, 4) << 2 // X extends rm where there is no index
	}
	first := (^extensions)<<4 | e.opMap

	vvvv := byte(^f.vvvv & 15)
	second := w<<7 | vvvv<<3 | alwaysSet | e.prefix

	zeroing, broadcast := bit(in.Flags&mach.Zeroing != 0), bit(in.Flags&mach.Broadcast != 0)
	length := byte(max(log2(int(in.Size))-4, 0)) // 0 for 16 bytes
	highV := bitOf(^(f.vvvv | f.index), 4)       // extends vvvv, or a vector of indices
	mask := byte(in.Regs[mach.MaskSlot].Number())
	third := zeroing<<7 | length<<5 | broadcast<<4 | highV<<3 | mask
	return append(dst, 0x62, first, second, third)
}

// The modes of a ModRM byte.
const (
	noDisplacement = iota
	shortDisplacement
	longDisplacement
	inRegister
)

// modRM packs a ModRM byte. A SIB byte has the same layout, for a scale, an index and a base.
func modRM(mode, reg, rm int) byte { return byte(mode<<6 | (reg&7)<<3 | rm&7) }

const withSIB, noBase = 4, 5 // the values of rm that name no register

// reference returns how a memory operand refers to a symbol: in an object, and after its name in assembly.
func reference(sym *mir.Symbol) (elf.R_X86_64, string) {
	switch {
	case !sym.InTable:
		return elf.R_X86_64_PC32, ""
	case sym.ThreadLocal:
		return elf.R_X86_64_GOTTPOFF, "@GOTTPOFF"
	}
	return elf.R_X86_64_REX_GOTPCRELX, "@GOTPCREL"
}

func appendMemory(c *mach.Code, in *mach.Instr, f *fields, unit int) {
	if in.Sym != nil {
		c.Bytes = append(c.Bytes, modRM(noDisplacement, f.reg, noBase)) // which means relative to rip
		kind, _ := reference(in.Sym)
		c.Relocate(uint32(kind), in.Sym, int64(int(in.Disp)-4-f.immediateBytes))
		c.Bytes = append(c.Bytes, 0, 0, 0, 0)
		return
	}
	mode, disp, dispBytes := longDisplacement, int(in.Disp), 4
	switch {
	case disp == 0 && f.rm&7 != noBase:
		mode, dispBytes = noDisplacement, 0
	case disp%unit == 0 && fitsByte(int64(disp/unit)):
		mode, disp, dispBytes = shortDisplacement, disp/unit, 1
	}
	switch {
	case in.Regs[mach.IndexSlot] != 0:
		c.Bytes = append(c.Bytes, modRM(mode, f.reg, withSIB), modRM(bits.TrailingZeros8(in.Scale), f.index, f.rm))
	case f.rm&7 == withSIB:
		c.Bytes = append(c.Bytes, modRM(mode, f.reg, withSIB), modRM(0, withSIB, f.rm))
	default:
		c.Bytes = append(c.Bytes, modRM(mode, f.reg, f.rm))
	}
	c.Bytes = binary.LittleEndian.AppendUint32(c.Bytes, uint32(disp))[:len(c.Bytes)+dispBytes]
}

// nops has an instruction that does nothing for each length.
var nops = [...]string{
	1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func (t *isa) Pad(c *mach.Code, n int) {
	for ; n > 0; n -= len(nops) - 1 {
		c.Bytes = append(c.Bytes, nops[min(n, len(nops)-1)]...)
	}
}
