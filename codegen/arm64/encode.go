package arm64

import (
	"debug/elf"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// Every instruction is one word of 32 bits. The table has it with its fields zero, and each operand sets its own bits:
//
//	add x1, x2, x3          0B000000 | 1<<31 for x | 3<<16 | 2<<5 | 1  =  8B030041

// An encoding is the third column of a row of the table.
type encoding struct {
	word                          uint32
	conditional, setsN, twoCopies bool
}

func parseEncoding(row *mach.Opcode) encoding {
	word, _ := strconv.ParseUint(row.Encoding[0], 16, 32)
	has := func(option string) bool { return slices.Contains(row.Encoding, option) }
	if has("z") {
		word |= uint64(log2(row.Elem.Bytes())) << 22
	} else if has("f") {
		word |= uint64(row.Elem.Bytes()/8) << 22
	}
	return encoding{uint32(word), has("cc"), has("N"), has("twice")}
}

func log2(size int) int { return bits.Len(uint(size)) - 1 }

// isRegister reports whether an operand of the table is a field and a kind.
func isRegister(operand string) bool {
	return len(operand) == 2 && strings.Contains("dnam", operand[:1])
}

// accessBytes returns the size that an operand such as [8] states, or 0.
func accessBytes(operand string) int {
	size, _ := strconv.Atoi(strings.Trim(operand, "[]"))
	return size
}

func (t *isa) Encode(c *mach.Code, in *mach.Instr) {
	e := &t.encodings[in.Op.Row]
	word := e.word
	for i, operand := range in.Op.Operands {
		switch {
		case isRegister(operand):
			word |= registerField(in, operand, in.Regs[i])
		case operand[0] == '[':
			if in.Sym != nil {
				c.Relocate(uint32(referenceTo(in.Sym).low), in.Sym, 0)
			}
			word = withAddress(word, in.Address(), accessBytes(operand))
		case operand[0] == '#':
			word |= immediateField(in, operand)
		default:
			word |= placeField(c, in, operand, e.conditional)
		}
	}
	if e.setsN && in.Size == 8 {
		word |= 1 << 22
	}
	if e.twoCopies {
		word |= uint32(in.Regs[1].Number()) << 16
	}
	c.Bytes = binary.LittleEndian.AppendUint32(c.Bytes, word)
}

// fieldStarts has the lowest bit of each field for a register.
var fieldStarts = [...]uint8{'d': 0, 'n': 5, 'a': 10, 'm': 16}

func registerField(in *mach.Instr, operand string, r mach.Reg) uint32 {
	field := uint32(r.Number()) << fieldStarts[operand[0]]
	switch operand[1] {
	case 'g':
		field |= uint32(in.Size/8) << 31
	case 'e': // the lane's number, above a one whose place tells its size
		field |= uint32(2*in.Imm+1) << log2(in.Op.Elem.Bytes()) << 16
	}
	return field
}

// fitsScaled reports whether an offset suits the usual form of a load or store.
func fitsScaled(offset int32, size int) bool {
	return offset >= 0 && int(offset)%size == 0 && int(offset)/size < 1<<12
}

func fitsUnscaled(offset int32) bool { return offset >= -256 && offset < 256 }

func withAddress(word uint32, a mach.Address, size int) uint32 {
	const scaledOffset, registerOffset, shifted = 1 << 24, 0x206800, 1 << 12
	word |= uint32(a.Base.Number()) << 5
	switch {
	case size == 0:
		return word
	case a.Index != 0 && a.Scale > 1:
		word |= shifted
		fallthrough
	case a.Index != 0:
		return word&^scaledOffset | registerOffset | uint32(a.Index.Number())<<16
	case fitsScaled(a.Disp, size):
		return word | uint32(int(a.Disp)/size)<<10
	}
	return word&^scaledOffset | uint32(a.Disp&0x1ff)<<12
}

// wideShift returns where the 16 bits of a #wide operand stand.
func wideShift(imm int64) int { return bits.TrailingZeros64(uint64(imm)) & 48 }

func immediateField(in *mach.Instr, operand string) uint32 {
	imm, width := uint32(in.Imm), 8*uint32(in.Size)
	vector := in.Op.Operands[0] == "dv"
	switch lane := uint32(in.Op.Elem.Bits()); {
	case operand == "#add" && imm >= 1<<12:
		return 1<<22 | (imm>>12)<<10
	case operand == "#add", operand == "#lsl":
		return imm << 10
	case operand == "#bytes":
		return imm << 11
	case operand == "#wide":
		return uint32(wideShift(in.Imm)/16)<<21 | uint32(uint64(in.Imm)>>wideShift(in.Imm))<<5
	case operand == "#bits":
		field, _ := bitPattern(in.Imm, in.Size)
		return field << 10
	case operand == "#left" && vector:
		return (lane + imm) << 16
	case vector:
		return (2*lane - imm) << 16
	case operand == "#left": // a scalar shift is a rotation to the right, and the highest bit that it keeps
		rotation := (width - imm) % width
		return rotation<<16 | (width-1-imm)<<10
	}
	return imm<<16 | (width-1)<<10
}

// bitPattern encodes a constant of a logical instruction: a rotated run of
// ones, repeated with a period that is a power of two.
func bitPattern(imm int64, size uint8) (field uint32, ok bool) {
	x := uint64(imm)
	if size == 4 {
		x = x<<32 | uint64(uint32(x))
	}
	period := 64
	for period > 2 && bits.RotateLeft64(x, period/2) == x {
		period /= 2
	}
	// The run starts at a one that has a zero below it.
	start := bits.TrailingZeros64(x &^ bits.RotateLeft64(x, 1))
	if start == 64 {
		return 0, false // all bits are alike
	}
	ones := bits.OnesCount64(x) * period / 64
	runLength := bits.TrailingZeros64(^bits.RotateLeft64(x, -start))
	if runLength != ones {
		return 0, false
	}
	// The period is told by N if it is 64, and else by the ones that stand above the length.
	n, rotation, length := period/64, -start&(period-1), (-2*period)&63|(ones-1)
	return uint32(n<<12 | rotation<<6 | length), true
}

// A reference is how two instructions refer to the page of a symbol and to its place there: in an object, and in assembly.
type reference struct {
	page, low             elf.R_AARCH64
	pagePrefix, lowPrefix string
}

func referenceTo(sym *mir.Symbol) reference {
	switch {
	case !sym.InTable:
		return reference{elf.R_AARCH64_ADR_PREL_PG_HI21, elf.R_AARCH64_ADD_ABS_LO12_NC, "", ":lo12:"}
	case sym.ThreadLocal:
		return reference{
			elf.R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21, elf.R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC, ":gottprel:", ":gottprel_lo12:",
		}
	}
	return reference{elf.R_AARCH64_ADR_GOT_PAGE, elf.R_AARCH64_LD64_GOT_LO12_NC, ":got:", ":got_lo12:"}
}

// placeField encodes conditions, and the operands that refer to code or data.
func placeField(c *mach.Code, in *mach.Instr, operand string, conditional bool) uint32 {
	switch {
	case operand == "cond":
		return uint32(in.Imm) << 12
	case operand == "!cond":
		return uint32(in.Imm^1) << 12
	case operand == "page":
		c.Relocate(uint32(referenceTo(in.Sym).page), in.Sym, 0)
	case operand == "low":
		c.Relocate(uint32(referenceTo(in.Sym).low), in.Sym, 0)
	case operand == "label" && in.Target == nil:
		c.Relocate(uint32(elf.R_AARCH64_CALL26), in.Sym, 0)
	case operand == "label":
		words := (in.Target.Offset - len(c.Bytes)) / 4
		if !conditional {
			return uint32(words) & (1<<26 - 1)
		}
		if c.Placed && max(words, -words) >= 1<<18 {
			c.OutOfRange = true
		}
		return uint32(words)&(1<<19-1)<<5 | uint32(in.Imm)
	}
	return 0
}

func (t *isa) Pad(c *mach.Code, n int) {
	const nop = 0xD503201F
	for range n / 4 {
		c.Bytes = binary.LittleEndian.AppendUint32(c.Bytes, nop)
	}
}
