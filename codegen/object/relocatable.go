package object

import (
	"debug/elf"
	"encoding/binary"
	"fmt"

	"github.com/irscope/irscope/codegen/mir"
)

// An object file is a header, the contents of its sections, and a table that describes them. Wherever code or data refers
// to a symbol, it has zeros and a relocation, which tells the linker what to put there.

// The numbers of the sections in an object. Each of those that a Section
// names is followed by its relocations.
const (
	stringsIndex = 1
	symbolsIndex = 2
	firstIndex   = 3
)

type objectWriter struct {
	file    []byte
	headers []elf.Section64
	strings []byte
}

func (w *objectWriter) name(s string) uint32 {
	w.strings = append(append(w.strings, s...), 0)
	return uint32(len(w.strings) - len(s) - 1)
}

// add appends the contents of a section, and returns its completed header.
func (w *objectWriter) add(h elf.Section64, data []byte) elf.Section64 {
	h.Addralign = max(h.Addralign, 1)
	w.file = padTo(w.file, mir.AlignUp(len(w.file), 8))
	h.Off, h.Size = uint64(len(w.file)), max(h.Size, uint64(len(data)))
	w.file = append(w.file, data...)
	return h
}

// Relocatable returns the object file of a unit.
func Relocatable(u *Unit) ([]byte, error) {
	const maxSections = 30000 // ELF numbers them in 16 bits
	l := newLayout(SectionOf, u)
	l.placeHooks(u.Machine, Constructors, u.Constructors)
	l.placeHooks(u.Machine, Destructors, u.Destructors)
	if len(l.sections) > maxSections {
		return nil, fmt.Errorf("the object would have more than %d sections", maxSections)
	}
	header := fileHeader(elf.ET_REL, u.Machine)
	w := &objectWriter{file: make([]byte, header.Ehsize), headers: make([]elf.Section64, firstIndex), strings: []byte{0}}
	numbers := w.addSymbols(l)
	for _, s := range l.sections {
		w.addSection(s, numbers)
	}
	// An empty note says that the stack need not be executable.
	note := elf.Section64{Name: w.name(".note.GNU-stack"), Type: uint32(elf.SHT_PROGBITS)}
	w.headers = append(w.headers, w.add(note, nil))
	strings := elf.Section64{Name: w.name(".strtab"), Type: uint32(elf.SHT_STRTAB)}
	w.headers[stringsIndex] = w.add(strings, w.strings)

	header.Shoff, header.Shnum = w.add(elf.Section64{}, nil).Off, uint16(len(w.headers))
	header.Shentsize, header.Shstrndx = uint16(binary.Size(elf.Section64{})), stringsIndex
	appendStruct(w.file[:0], header)
	return appendStruct(w.file, w.headers), nil
}

// placeHooks places the addresses of functions that run at the start or the end of a program.
func (l *layout) placeHooks(machine elf.Machine, kind Kind, hooks []mir.Hook) {
	for _, hook := range hooks {
		l.place(nil, SectionOfHook(kind, hook), nil, 8, 8, pointerRelocations(machine, []mir.Pointer{{Target: hook.Func}}))
	}
}

// addSymbols writes the symbol table, local symbols first, and returns their numbers.
func (w *objectWriter) addSymbols(l *layout) map[*mir.Symbol]uint32 {
	entries, numbers := make([]elf.Sym64, 1), map[*mir.Symbol]uint32{}
	add := func(sym *mir.Symbol, binding elf.SymBind) {
		if numbers[sym] != 0 {
			return
		}
		entry, kind := elf.Sym64{Name: w.name(sym.Name)}, elf.STT_NOTYPE
		if p, defined := l.places[sym]; defined {
			entry.Shndx = uint16(firstIndex + 2*p.section.number)
			entry.Value = uint64(p.offset)
			entry.Size = uint64(p.size)
			kind = elf.STT_OBJECT
			if !sym.IsData {
				kind = elf.STT_FUNC
			}
		}
		if sym.ThreadLocal {
			kind = elf.STT_TLS
		}
		if sym.Weak {
			binding = elf.STB_WEAK
		}
		entry.Other = uint8([...]elf.SymVis{mir.Hidden: elf.STV_HIDDEN, mir.Protected: elf.STV_PROTECTED}[sym.Visibility])
		entry.Info = elf.ST_INFO(binding, kind)
		numbers[sym] = uint32(len(entries))
		entries = append(entries, entry)
	}
	for _, sym := range l.symbols {
		if !sym.Exported {
			add(sym, elf.STB_LOCAL)
		}
	}
	locals := len(entries)
	for _, sym := range l.symbols {
		add(sym, elf.STB_GLOBAL)
	}
	for _, s := range l.sections {
		for _, r := range s.relocations {
			add(r.Sym, elf.STB_GLOBAL)
		}
	}
	w.headers[symbolsIndex] = w.add(elf.Section64{
		Name: w.name(".symtab"), Type: uint32(elf.SHT_SYMTAB), Link: stringsIndex, Info: uint32(locals),
		Addralign: 8, Entsize: elf.Sym64Size,
	}, appendStruct(nil, entries))
	return numbers
}

//nolint:misspell // It has ELF's names for relocations with addends.
func (w *objectWriter) addSection(s *section, numbers map[*mir.Symbol]uint32) {
	contents := w.add(elf.Section64{
		Name: w.name(s.Name), Type: uint32(kinds[s.Kind].elfType), Flags: uint64(elf.SHF_ALLOC | kinds[s.Kind].flags),
		Size: uint64(s.size), Addralign: uint64(s.align),
	}, s.data)
	entries := make([]elf.Rela64, len(s.relocations))
	for i, r := range s.relocations {
		entries[i] = elf.Rela64{Off: uint64(r.Offset), Info: elf.R_INFO(numbers[r.Sym], r.Kind), Addend: r.Addend}
	}
	w.headers = append(w.headers, contents, w.add(elf.Section64{
		Name: w.name(".rela" + s.Name), Type: uint32(elf.SHT_RELA), Flags: uint64(elf.SHF_INFO_LINK),
		Link: symbolsIndex, Info: uint32(len(w.headers)), Addralign: 8, Entsize: uint64(binary.Size(elf.Rela64{})),
	}, appendStruct(nil, entries)))
}
