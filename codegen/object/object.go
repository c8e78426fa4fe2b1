// Package object writes machine code and data as ELF files: relocatable
// objects for a system linker, and static executables for the sandbox.
package object

import (
	"debug/elf"
	"encoding/binary"
	"slices"

	"github.com/irscope/irscope/codegen/mach"
	"github.com/irscope/irscope/codegen/mir"
)

// A Unit is a compiled module.
type Unit struct {
	Machine                   elf.Machine
	Code                      []*mach.Code
	Data                      []*mir.Symbol
	Constructors, Destructors []mir.Hook
}

// Undefined returns the symbols that the unit refers to but does not define.
func (u *Unit) Undefined() (symbols []*mir.Symbol) {
	seen := map[*mir.Symbol]bool{}
	add := func(sym *mir.Symbol) {
		if !sym.Defined() && !seen[sym] {
			symbols = append(symbols, sym)
			seen[sym] = true
		}
	}
	for _, code := range u.Code {
		for _, r := range code.Relocations {
			add(r.Sym)
		}
	}
	for _, sym := range u.Data {
		for _, p := range sym.Pointers {
			add(p.Target)
		}
	}
	return symbols
}

// Exports reports whether other units can call a function of this one.
func (u *Unit) Exports(name string) bool {
	return slices.ContainsFunc(u.Code, func(c *mach.Code) bool { return c.Sym.Exported && c.Sym.Name == name })
}

type section struct {
	Section
	number      int // in its layout
	data        []byte
	size, align int
	relocations []mach.Relocation
}

// A placement is where a symbol lies.
type placement struct {
	section      *section
	offset, size int
}

// A layout is some units, with their symbols placed in sections.
type layout struct {
	sections []*section // the first are those of an executable, by Kind
	byName   map[string]*section
	symbols  []*mir.Symbol
	places   map[*mir.Symbol]placement
}

func newLayout(sectionOf func(*mir.Symbol) Section, units ...*Unit) *layout {
	l := &layout{places: map[*mir.Symbol]placement{}, byName: map[string]*section{}}
	for kind := Text; kind <= Zeroed; kind++ {
		l.section(kind.section())
	}
	for _, u := range units {
		for _, code := range u.Code {
			l.place(code.Sym, sectionOf(code.Sym), code.Bytes, len(code.Bytes), max(mach.Alignment, code.Sym.Align), code.Relocations)
		}
		for _, sym := range u.Data {
			l.place(sym, sectionOf(sym), sym.Data, sym.Size, sym.Align, pointerRelocations(u.Machine, sym.Pointers))
		}
	}
	return l
}

func (l *layout) section(in Section) *section {
	if l.byName[in.Name] == nil {
		l.byName[in.Name] = &section{Section: in, number: len(l.sections)}
		l.sections = append(l.sections, l.byName[in.Name])
	}
	return l.byName[in.Name]
}

func pointerRelocations(machine elf.Machine, pointers []mir.Pointer) (list []mach.Relocation) {
	kind := uint32(elf.R_X86_64_64)
	if machine == elf.EM_AARCH64 {
		kind = uint32(elf.R_AARCH64_ABS64)
	}
	for _, p := range pointers {
		list = append(list, mach.Relocation{Offset: p.Offset, Kind: kind, Sym: p.Target, Addend: p.Addend})
	}
	return list
}

func (l *layout) place(sym *mir.Symbol, in Section, data []byte, size, align int, relocations []mach.Relocation) {
	s := l.section(in)
	offset := mir.AlignUp(s.size, max(align, 1))
	s.size = offset + size
	s.align = max(s.align, align)
	if s.Kind.hasBytes() {
		s.data = padTo(append(padTo(s.data, offset), data...), s.size)
	}
	for _, r := range relocations {
		r.Offset += offset
		s.relocations = append(s.relocations, r)
	}
	if sym != nil {
		l.symbols = append(l.symbols, sym)
		l.places[sym] = placement{s, offset, size}
	}
}

func padTo(data []byte, size int) []byte { return append(data, make([]byte, size-len(data))...) }

// appendStruct appends one of package elf's records, which cannot fail.
func appendStruct(dst []byte, record any) []byte {
	dst, _ = binary.Append(dst, binary.LittleEndian, record)
	return dst
}

func fileHeader(kind elf.Type, machine elf.Machine) elf.Header64 {
	h := elf.Header64{Type: uint16(kind), Machine: uint16(machine), Version: uint32(elf.EV_CURRENT)}
	copy(h.Ident[:], append([]byte(elf.ELFMAG), byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)))
	h.Ehsize = uint16(binary.Size(h))
	return h
}
