package mach

import (
	"fmt"
	"strconv"

	"github.com/irscope/irscope/codegen/mir"
)

// A Syntax is a way to write assembly. Only x86-64 has two.
type Syntax uint8

// The syntaxes.
const (
	Intel Syntax = iota
	ATT
)

// AppendLabel appends the local label of a block.
func (f *Func) AppendLabel(dst []byte, b *mir.Block) []byte {
	dst = strconv.AppendInt(append(dst, ".LB"...), int64(f.Number), 10)
	return strconv.AppendInt(append(dst, '_'), int64(b.ID), 10)
}

// AppendPlaceholder appends the name of a register that is not physical.
func AppendPlaceholder(dst []byte, r Reg) []byte {
	if r < 0 {
		return append(dst, [...]string{"locals", "incoming", "outgoing", "above_outgoing"}[Locals-r]...)
	}
	return strconv.AppendInt(append(dst, '%'), int64(r-FirstVirtual), 10)
}

// Listing returns the function as it stands before Layout.
func (f *Func) Listing() mir.Listing {
	var l mir.Listing
	lines := 1
	for _, b := range f.Blocks {
		lines += 1 + len(b.Instrs)
	}
	l.Grow(lines)
	l.Text = append(l.Text, mir.QuoteName(f.Sym.Name)+":"...)
	l.End(f.Sym.Origin, 0)
	for _, b := range f.Blocks {
		l.Text = append(f.AppendLabel(l.Text, b.Block), ':')
		l.End(nil, b.Depth())
		for i := range b.Instrs {
			in := &b.Instrs[i]
			l.Text = append(l.Text, "  "...)
			if in.Op.Row < 0 {
				l.Text = f.appendPseudo(l.Text, b, in)
			} else {
				l.Text = f.ISA.AppendText(l.Text, f, in, Intel)
			}
			l.End(in.Origin, b.Depth())
		}
	}
	return l
}

func (f *Func) appendPseudo(dst []byte, b *Block, in *Instr) []byte {
	if in.Op == Branch || in.Op == Jump {
		// Shown as the jumps that it will become.
		jump := *in
		for i, succ := range b.Succs {
			jump.Target = &(Block{Block: succ})
			if i > 0 {
				jump.Op = Jump
				dst = append(dst, "; "...)
			}
			dst = f.ISA.AppendText(dst, f, &f.ISA.Finish(nil, f, &jump, nil)[0], Intel)
		}
		return dst
	}
	dst = append(dst, in.Op.Name...)
	separator := " "
	for _, r := range in.Regs[:MaskSlot] {
		switch {
		case r.IsPhysical():
			dst = append(append(dst, separator...), f.ISA.RegisterName(r, in.Size)...)
		case r != 0:
			dst = AppendPlaceholder(append(dst, separator...), r)
		}
		separator = ", "
	}
	switch {
	case in.Sym != nil:
		dst = append(append(dst, ' '), mir.QuoteName(in.Sym.Name)...)
	case in.Flags&Memory != 0:
		dst = fmt.Appendf(dst, ", [%s + %d]", AppendPlaceholder(nil, in.Regs[BaseSlot]), in.Disp)
	case in.Flags&Constant != 0:
		dst = fmt.Appendf(dst, ", %d", in.Imm)
	}
	return dst
}

// AppendMnemonic appends a name and the spaces that line up the operands.
func AppendMnemonic(dst []byte, parts ...string) []byte {
	const column = "            "
	start := len(dst)
	for _, part := range parts {
		dst = append(dst, part...)
	}
	return append(dst, column[min(len(dst)-start, len(column)-1):]...)
}
