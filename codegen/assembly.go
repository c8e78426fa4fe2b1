package codegen

import (
	"bufio"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
	"github.com/irscope/irscope/codegen/object"
	"github.com/irscope/irscope/ir"
)

// Assembly is written in parts: a heading, one for each function, and one for all data. They are independent, so
// they are written in parallel. The same code serves a file, which needs only the text, and the explorer, which also
// needs to know the op that each line came from.

// A Syntax is a way to write x86 assembly. Other targets have only one.
type Syntax = mach.Syntax

// The syntaxes.
const (
	Intel = mach.Intel
	ATT   = mach.ATT
)

const indent = "    "

// An assemblyWriter collects the lines of one part of a program.
type assemblyWriter struct {
	*Program
	syntax     Syntax
	quotes     []string // the lines of the source
	text       []byte
	lines      []Line
	keepsLines bool
}

// Assembly returns the program as lines that GNU as and llvm-mc accept.
func (p *Program) Assembly(syntax Syntax) (lines []Line) {
	for part := range p.writeParts(syntax, true) {
		lines = append(lines, part.lines...)
	}
	return lines
}

// WriteAssembly writes the text of those lines, unless a symbol has a name that an assembler would misread.
func (p *Program) WriteAssembly(out io.Writer, syntax Syntax) error {
	if err := p.checkAssemblyNames(); err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(out, 1<<16)
	for part := range p.writeParts(syntax, false) {
		if _, err := buffered.Write(part.text); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// writeParts yields the heading, each function, and the data. A part is valid until the next.
func (p *Program) writeParts(syntax Syntax, keepsLines bool) iter.Seq[*assemblyWriter] {
	const batch = 128 // parts that are written in parallel, before their buffers serve the next ones
	count := len(p.funcs) + 2
	empty := assemblyWriter{Program: p, syntax: syntax, quotes: strings.Split(p.source, "\n"), keepsLines: keepsLines}
	return func(yield func(*assemblyWriter) bool) {
		writers := slices.Repeat([]assemblyWriter{empty}, min(batch, count))
		for first := 0; first < count; first += batch {
			parts := writers[:min(batch, count-first)]
			ir.Parallel(ir.Workers(max(len(parts)-2, 1)), len(parts), func(_, i int) { parts[i].part(first + i) })
			for i := range parts {
				if !yield(&parts[i]) {
					return
				}
			}
		}
	}
}

// part starts afresh, and writes the part with a number.
func (w *assemblyWriter) part(number int) {
	w.text, w.lines = w.text[:0], w.lines[:0]
	switch number {
	case 0:
		w.heading()
	case len(w.funcs) + 1:
		w.allData()
	default:
		w.function(w.funcs[number-1])
	}
}

func (w *assemblyWriter) heading() {
	if w.Target.machine == elf.EM_AARCH64 {
		w.directive(nil, ".arch armv8.6-a") // for the ops of arm_neon; all else is Armv8.1
	} else if w.syntax == Intel {
		w.directive(nil, ".intel_syntax noprefix")
	}
	w.directive(nil, ".text")
}

// end finishes the line that starts at an offset.
func (w *assemblyWriter) end(start int, origin *ir.Op, depth int) {
	if w.keepsLines {
		w.lines = append(w.lines, newLine(string(w.text[start:]), origin, depth))
	}
	w.text = append(w.text, '\n')
}

func (w *assemblyWriter) line(origin *ir.Op, depth int, parts ...string) {
	start := len(w.text)
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
	w.end(start, origin, depth)
}

func (w *assemblyWriter) directive(origin *ir.Op, format string, args ...any) {
	w.line(origin, 0, indent, fmt.Sprintf(format, args...))
}

// naming writes lines that name a symbol. If Intel syntax can't, it leaves that syntax for them.
func (w *assemblyWriter) naming(sym *mir.Symbol, write func(Syntax)) {
	isIntel := w.syntax == Intel && w.Target.machine == elf.EM_X86_64
	if !isIntel || !isMisreadInIntel(sym.Name) {
		write(w.syntax)
		return
	}
	w.directive(nil, ".att_syntax")
	write(ATT)
	w.directive(nil, ".intel_syntax noprefix")
}

// binding tells the linker who may see a symbol.
func (w *assemblyWriter) binding(sym *mir.Symbol) {
	name := mir.QuoteName(sym.Name)
	if sym.Weak {
		w.directive(sym.Origin, ".weak %s", name)
	} else if sym.Exported && sym.Defined() {
		w.directive(sym.Origin, ".globl %s", name)
	}
	if sym.Visibility != mir.Default {
		w.directive(sym.Origin, ".%v %s", sym.Visibility, name)
	}
}

func (w *assemblyWriter) label(sym *mir.Symbol, kind string, align int) {
	w.naming(sym, func(Syntax) {
		name := mir.QuoteName(sym.Name)
		w.binding(sym)
		if sym.Exported {
			w.directive(sym.Origin, ".type %s, @%s", name, kind)
		}
		if sym.Exported && sym.IsData { // an executable copies as much from a shared library
			w.directive(sym.Origin, ".size %s, %d", name, sym.Size)
		}
		w.directive(sym.Origin, ".balign %d", align)
		w.line(sym.Origin, 0, name, ":")
	})
}

func (w *assemblyWriter) instruction(f *mach.Func, in *mach.Instr, depth int) {
	write := func(syntax Syntax) {
		start := len(w.text)
		w.text = f.ISA.AppendText(append(w.text, indent...), f, in, syntax)
		w.end(start, in.Origin, depth)
	}
	if in.Sym == nil {
		write(w.syntax)
	} else {
		w.naming(in.Sym, write)
	}
}

func (w *assemblyWriter) function(f *mach.Func) {
	const typicalLine = 36
	lines := 0
	for _, b := range f.Blocks {
		lines += 1 + 2*len(b.Instrs) // most have a quote
	}
	w.text = slices.Grow(w.text, lines*typicalLine)
	w.line(nil, 0)
	if f.Sym.Section != "" {
		w.directive(nil, ".section %v", object.SectionOf(f.Sym))
		defer w.directive(nil, ".text")
	}
	w.label(f.Sym, "function", max(mach.Alignment, f.Sym.Align))
	quoted := uint32(0)
	for _, b := range f.Blocks {
		if b.Aligned {
			w.line(nil, 0, indent, ".balign ", strconv.Itoa(mach.Alignment))
		}
		if b.Labelled {
			start := len(w.text)
			w.text = append(f.AppendLabel(w.text, b.Block), ':')
			w.end(start, nil, b.Depth())
		}
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if in.Origin != nil && in.Origin.Loc.Line != quoted {
				quoted = in.Origin.Loc.Line
				w.quote(in.Origin, b.Depth())
			}
			w.instruction(f, in, b.Depth())
		}
	}
}

// quote writes the source line of an op as a comment.
func (w *assemblyWriter) quote(op *ir.Op, depth int) {
	const maxQuote = 100
	number := int(op.Loc.Line)
	if w.source == "" || number == 0 || number > len(w.quotes) {
		return
	}
	text := strings.TrimSpace(w.quotes[number-1])
	if len(text) > maxQuote {
		text = text[:maxQuote] + "..."
	}
	text = strings.Map(func(c rune) rune {
		if !unicode.IsPrint(c) {
			return ' '
		}
		return c
	}, text)
	w.line(op, depth, indent, w.Target.comment, " line ", strconv.Itoa(number), ": ", text)
}

func (w *assemblyWriter) allData() {
	var current object.Section
	enter := func(section object.Section) {
		if section != current {
			current = section
			w.line(nil, 0)
			w.directive(nil, ".section %v", section)
		}
	}
	for _, sym := range w.data() {
		enter(object.SectionOf(sym))
		w.label(sym, "object", sym.Align)
		w.contents(sym)
	}
	listHooks := func(kind object.Kind, hooks []mir.Hook) {
		for _, hook := range hooks {
			enter(object.SectionOfHook(kind, hook))
			w.directive(nil, ".balign 8")
			w.naming(hook.Func, func(Syntax) { w.directive(nil, ".quad %s", mir.QuoteName(hook.Func.Name)) })
		}
	}
	listHooks(object.Constructors, w.module.Constructors)
	listHooks(object.Destructors, w.module.Destructors)
	for _, sym := range w.module.Symbols {
		if !sym.Defined() && (sym.Weak || sym.Visibility != mir.Default) {
			w.naming(sym, func(Syntax) { w.binding(sym) })
		}
	}
	w.directive(nil, `.section .note.GNU-stack, "", @progbits`)
}

func (w *assemblyWriter) contents(sym *mir.Symbol) {
	done := 0
	for _, p := range sym.Pointers {
		w.numbers(sym.Origin, sym.Data[done:p.Offset])
		w.naming(p.Target, func(Syntax) { w.directive(sym.Origin, ".quad %s%+d", mir.QuoteName(p.Target.Name), p.Addend) })
		done = p.Offset + 8
	}
	w.numbers(sym.Origin, sym.Data[done:])
	if sym.Size > len(sym.Data) {
		w.directive(sym.Origin, ".zero %d", sym.Size-len(sym.Data))
	}
}

// numbers writes data as 32-bit words if it divides into them, and else as bytes.
func (w *assemblyWriter) numbers(origin *ir.Op, data []byte) {
	const perLine = 8
	name, size := ".long ", 4
	if len(data)%size != 0 {
		name, size = ".byte ", 1
	}
	for chunk := range slices.Chunk(data, perLine*size) {
		start := len(w.text)
		w.text = append(append(w.text, indent...), name...)
		for item := range slices.Chunk(chunk, size) {
			var word [4]byte
			copy(word[:], item)
			w.text = strconv.AppendUint(append(w.text, "0x"...), uint64(binary.LittleEndian.Uint32(word[:])), 16)
			w.text = append(w.text, ", "...)
		}
		w.text = bytes.TrimSuffix(w.text, []byte(", "))
		w.end(start, origin, 0)
	}
}
