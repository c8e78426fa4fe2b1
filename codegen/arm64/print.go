package arm64

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// The table spells each operand with letters (see instructions.txt). This file writes what those stand for.

// The conditions, by their codes.
var conditionNames = [...]string{"eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"}

// sizeLetters names registers and lanes, by the logarithm of their size.
const sizeLetters = "bhsdq"

func (t *isa) RegisterName(r mach.Reg, _ uint8) string {
	if r.Class() == mach.Vector {
		return string(appendRegister(nil, 'v', r))
	}
	return string(appendRegister(nil, 'x', r))
}

func appendRegister(dst []byte, letter byte, r mach.Reg) []byte {
	switch {
	case !r.IsPhysical():
		return mach.AppendPlaceholder(dst, r)
	case r == sp:
		return append(dst, "sp"...)
	}
	return strconv.AppendInt(append(dst, letter), int64(r.Number()), 10)
}

func (t *isa) AppendText(dst []byte, f *mach.Func, in *mach.Instr, _ mach.Syntax) []byte {
	switch {
	case len(in.Op.Operands) == 0:
		return append(dst, in.Op.Name...)
	case t.encodings[in.Op.Row].conditional:
		dst = mach.AppendMnemonic(dst, "b.", conditionNames[in.Imm])
	default:
		dst = mach.AppendMnemonic(dst, in.Op.Name)
	}
	for i, operand := range in.Op.Operands {
		if operand == "#lsl" && in.Imm == 0 {
			break
		}
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if isRegister(operand) {
			dst = appendRegisterOperand(dst, in, operand[1], in.Regs[i])
		} else {
			dst = appendOtherOperand(dst, f, in, operand)
		}
	}
	return dst
}

func appendRegisterOperand(dst []byte, in *mach.Instr, kind byte, r mach.Reg) []byte {
	lane := in.Op.Elem.Bytes()
	vector := func(dst []byte, lane, size int) []byte {
		dst = strconv.AppendInt(append(appendRegister(dst, 'v', r), '.'), int64(size/lane), 10)
		return append(dst, sizeLetters[log2(lane)])
	}
	switch kind {
	case 'g':
		return appendRegister(dst, "wx"[in.Size/8], r)
	case 'f':
		return appendRegister(dst, sizeLetters[log2(lane)], r)
	case 'v':
		return vector(dst, lane, 16)
	case 'l':
		return vector(dst, lane, 8)
	case 'V':
		return vector(dst, 2*lane, 16)
	case 'L':
		return vector(dst, lane/2, 8)
	case 'b':
		return vector(dst, 1, 16)
	case 't', 'T':
		return append(vector(append(dst, '{'), lane, 16), '}')
	case 'e':
		return fmt.Appendf(appendRegister(dst, 'v', r), ".%c[%d]", sizeLetters[log2(lane)], in.Imm)
	case '0':
		return fmt.Appendf(appendRegister(dst, 'v', r), ".%c[0]", sizeLetters[log2(lane)])
	}
	return appendRegister(dst, kind, r)
}

func appendOtherOperand(dst []byte, f *mach.Func, in *mach.Instr, operand string) []byte {
	switch shift := wideShift(in.Imm); {
	case operand[0] == '\'':
		return append(dst, operand[1:]...)
	case operand[0] == '[':
		return appendAddress(dst, in.Address())
	case operand == "#lsl":
		return strconv.AppendInt(append(dst, "lsl #"...), in.Imm, 10)
	case operand == "#bits":
		return fmt.Appendf(dst, "#%#x", mir.Int(8*int(in.Size)).Unsigned(in.Imm))
	case operand == "#wide" && shift > 0:
		return fmt.Appendf(dst, "#%#x, lsl #%d", uint64(in.Imm)>>shift, shift)
	case operand[0] == '#':
		return strconv.AppendInt(append(dst, '#'), in.Imm, 10)
	case strings.HasSuffix(operand, "cond"):
		return append(dst, conditionNames[in.Imm]...)
	case in.Target != nil:
		return f.AppendLabel(dst, in.Target.Block)
	case operand == "low":
		dst = append(dst, referenceTo(in.Sym).lowPrefix...)
	case operand == "page":
		dst = append(dst, referenceTo(in.Sym).pagePrefix...)
	}
	return appendSymbol(dst, in.Sym)
}

// operandWord matches the names that an assembler takes for a register, a shift or an extension, unless they are in quotes.
var operandWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(([xwbhsdqvzp]|pn|ip|zt)\d+|w?sp|[wx]zr|fp|lr|za\w*|ffr|nzcv|fp[cms]r|vg|` +
		`[lam]s[lr]|ror|mul|vl|[su]xt[bhwx])(\.[\w.]*)?$`)
})

func appendSymbol(dst []byte, sym *mir.Symbol) []byte {
	if operandWord().MatchString(sym.Name) {
		return strconv.AppendQuote(dst, sym.Name)
	}
	return append(dst, mir.QuoteName(sym.Name)...)
}

func appendAddress(dst []byte, a mach.Address) []byte {
	dst = append(dst, '[')
	if a.Base == 0 {
		return append(appendSymbol(dst, a.Sym), ']')
	}
	dst = appendRegister(dst, 'x', a.Base)
	if a.Sym != nil {
		dst = appendSymbol(append(dst, ", "+referenceTo(a.Sym).lowPrefix...), a.Sym)
	}
	if a.Index != 0 {
		dst = appendRegister(append(dst, ", "...), 'x', a.Index)
	}
	if a.Scale > 1 {
		dst = strconv.AppendInt(append(dst, ", lsl #"...), int64(log2(int(a.Scale))), 10)
	}
	if a.Disp != 0 {
		dst = strconv.AppendInt(append(dst, ", #"...), int64(a.Disp), 10)
	}
	return append(dst, ']')
}
