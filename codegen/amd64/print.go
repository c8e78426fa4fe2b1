package amd64

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// One instruction is written in either of two syntaxes. AT&T's has the operands in the opposite order, marks registers and
// immediates, and puts sizes in the mnemonic:
//
//	add rax, qword ptr [rdi + 8*rcx + 16]          addq 16(%rdi,%rcx,8), %rax

// The conditions of jumps, by their codes.
var conditionNames = [16]string{"o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"}

// By the logarithm of the size:
var (
	memoryNames = [...]string{"byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword"}
	lowNames    = [4][8]string{
		{"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"},
		{"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"},
		{"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"},
		{"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"},
	}
)

func log2(size int) int { return bits.Len(uint(size)) - 1 }

func (t *isa) RegisterName(r mach.Reg, size uint8) string {
	return string(appendRegister(nil, r, max(int(size), 8)))
}

func appendRegister(dst []byte, r mach.Reg, size int) []byte {
	n, log := int64(r.Number()), log2(size)
	switch {
	case !r.IsPhysical():
		return mach.AppendPlaceholder(dst, r)
	case r.Class() == mach.Mask:
		return strconv.AppendInt(append(dst, 'k'), n, 10)
	case r.Class() == mach.Vector:
		return strconv.AppendInt(append(dst, memoryNames[max(log, 4)][:3]...), n, 10)
	case n < 8:
		return append(dst, lowNames[min(log, 3)][n]...)
	}
	return append(strconv.AppendInt(append(dst, 'r'), n, 10), [...]string{"b", "w", "d", ""}[min(log, 3)]...)
}

// A printer appends one instruction.
type printer struct {
	text []byte
	in   *mach.Instr
	att  bool
}

func (t *isa) AppendText(dst []byte, f *mach.Func, in *mach.Instr, syntax mach.Syntax) []byte {
	p := printer{in: in, att: syntax == mach.ATT}
	name, suffix := in.Op.Name, ""
	e := &t.encodings[in.Op.Row]
	// A legacy instruction's alias is its name in AT&T syntax, and a vector instruction's is that of its VEX form.
	takesAlias := in.Op.Alias != "" && (e.scheme == 'L' && p.att || e.scheme == 'V' && !t.needsEVEX(in))
	switch {
	case e.conditional:
		suffix = conditionNames[in.Imm]
	case takesAlias:
		name = in.Op.Alias
	case p.att:
		name, suffix = attMnemonic(in, e)
	}
	if e.locked {
		dst = append(dst, "lock "...)
	}
	n := len(in.Op.Operands)
	if n == 0 {
		return append(dst, name...)
	}
	p.text = mach.AppendMnemonic(dst, name, suffix)
	for i := range n {
		if i > 0 {
			p.add(", ")
		}
		if p.att {
			i = n - 1 - i
		}
		p.operand(f, i)
	}
	return p.text
}

// attMnemonic adds the letters by which AT&T syntax tells sizes that no register shows.
func attMnemonic(in *mach.Instr, e *encoding) (name, suffix string) {
	name, operands := in.Op.Name, in.Op.Operands
	letter := func(operand int) string {
		size, _ := operandBytes(operands[operand][1], in)
		return "bwlq"[log2(size):][:1]
	}
	switch {
	case strings.HasPrefix(name, "movzx") || strings.HasPrefix(name, "movsx"):
		return name[:4], letter(1) + letter(0)
	case slices.Contains(operands, "mg") && name[0] == 'v':
		return name, letter(2)
	case e.scheme == 'L' && len(operands) > 0 && operands[0][0] != 'j' && name != "prefetcht0":
		return name, letter(0)
	}
	return name, ""
}

func (p *printer) add(text string) { p.text = append(p.text, text...) }

func (p *printer) number(x int64) { p.text = strconv.AppendInt(p.text, x, 10) }

func (p *printer) register(r mach.Reg, size int) {
	if p.att {
		p.add("%")
	}
	p.text = appendRegister(p.text, r, size)
}

func (p *printer) operand(f *mach.Func, i int) {
	in, operand := p.in, p.in.Op.Operands[i]
	memoryBytes, registerBytes := operandBytes(operand[1], in)
	switch {
	case operand[0] == 'j' && in.Target != nil:
		p.text = f.AppendLabel(p.text, in.Target.Block)
	case operand[0] == 'j':
		p.add(mir.QuoteName(in.Sym.Name))
	case operand[0] == 't' && p.att:
		p.add("%fs:0")
	case operand[0] == 't':
		p.add("qword ptr fs:[0]")
	case operand[0] == 'i':
		if p.att {
			p.add("$")
		}
		p.number(in.Imm)
	case register(in, i) != 0:
		if p.att && in.Op.Name == "call" {
			p.add("*")
		}
		p.register(register(in, i), registerBytes)
	default:
		p.memory(operand[1], memoryBytes, registerBytes)
	}
	if mask := in.Regs[mach.MaskSlot]; i == 0 && mask != 0 {
		p.add(" {")
		p.register(mask, 8)
		p.add("}")
		if in.Flags&mach.Zeroing != 0 {
			p.add(" {z}")
		}
	}
}

func (p *printer) memory(kind byte, size, indexBytes int) {
	lanes := 1
	if p.in.Flags&mach.Broadcast != 0 {
		lanes = size / p.in.Op.Elem.Bytes()
	}
	if kind != 'X' && kind != 'H' {
		indexBytes = 8
	}
	switch {
	case p.att:
		p.attAddress(p.in.Address(), indexBytes)
	case kind == 'a':
		p.intelAddress(p.in.Address(), indexBytes)
	default:
		p.add(memoryNames[log2(size/lanes)])
		p.add(" ptr ")
		p.intelAddress(p.in.Address(), indexBytes)
	}
	if lanes > 1 {
		p.add("{1to" + strconv.Itoa(lanes) + "}")
	}
}

func symbolText(sym *mir.Symbol) string {
	_, suffix := reference(sym)
	return mir.QuoteName(sym.Name) + suffix
}

func (p *printer) intelAddress(a mach.Address, indexBytes int) {
	p.add("[")
	if a.Sym != nil {
		p.add("rip + " + symbolText(a.Sym))
	} else {
		p.register(a.Base, 8)
	}
	if a.Index != 0 {
		p.add(" + ")
		if a.Scale > 1 {
			p.text = append(p.text, '0'+a.Scale, '*')
		}
		p.register(a.Index, indexBytes)
	}
	if a.Disp > 0 {
		p.add(" + ")
		p.number(int64(a.Disp))
	} else if a.Disp < 0 {
		p.add(" - ")
		p.number(-int64(a.Disp))
	}
	p.add("]")
}

func (p *printer) attAddress(a mach.Address, indexBytes int) {
	if a.Disp != 0 {
		p.number(int64(a.Disp))
		if a.Sym != nil {
			p.add("+")
		}
	}
	if a.Sym != nil {
		p.add(symbolText(a.Sym) + "(%rip)")
		return
	}
	p.add("(")
	p.register(a.Base, 8)
	if a.Index != 0 {
		p.add(",")
		p.register(a.Index, indexBytes)
		p.text = append(p.text, ',', '0'+a.Scale)
	}
	p.add(")")
}
