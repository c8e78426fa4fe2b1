package object

import (
	"debug/elf"
	"encoding/binary"
	"slices"

	"github.com/irscope/irscope/codegen/mir"
)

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
func Relocatable(u *Unit) []byte {
	l := newLayout(u)
	l.placeList(u.Machine, Constructors, u.Constructors)
	destructors := slices.Clone(u.Destructors)
	slices.Reverse(destructors) // they run from the last to the first
	l.placeList(u.Machine, Destructors, destructors)
	header := fileHeader(elf.ET_REL, u.Machine)
	w := &objectWriter{file: make([]byte, header.Ehsize), headers: make([]elf.Section64, firstIndex), strings: []byte{0}}
	numbers := w.addSymbols(l)
	for in := range numSections {
		w.addSection(in, &l.sections[in], numbers)
	}
	// An empty note says that the stack need not be executable.
	note := elf.Section64{Name: w.name(".note.GNU-stack"), Type: uint32(elf.SHT_PROGBITS)}
	w.headers = append(w.headers, w.add(note, nil))
	strings := elf.Section64{Name: w.name(".strtab"), Type: uint32(elf.SHT_STRTAB)}
	w.headers[stringsIndex] = w.add(strings, w.strings)

	header.Shoff, header.Shnum = w.add(elf.Section64{}, nil).Off, uint16(len(w.headers))
	header.Shentsize, header.Shstrndx = uint16(binary.Size(elf.Section64{})), stringsIndex
	appendStruct(w.file[:0], header)
	return appendStruct(w.file, w.headers)
}

// placeList places the addresses of functions that run at the start or the end of a program.
func (l *layout) placeList(machine elf.Machine, in Section, funcs []*mir.Symbol) {
	for _, f := range funcs {
		l.place(nil, in, nil, 8, 8, pointerRelocations(machine, []mir.Pointer{{Target: f}}))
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
			entry.Shndx = uint16(firstIndex + 2*p.section)
			entry.Value = uint64(p.offset)
			entry.Size = uint64(p.size)
			kind = elf.STT_OBJECT
			if p.section == Text {
				kind = elf.STT_FUNC
			}
		}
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
		if sym.Weak {
			add(sym, elf.STB_WEAK)
		} else {
			add(sym, elf.STB_GLOBAL)
		}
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
func (w *objectWriter) addSection(in Section, s *section, numbers map[*mir.Symbol]uint32) {
	kind := [...]elf.SectionType{
		elf.SHT_PROGBITS, elf.SHT_PROGBITS, elf.SHT_PROGBITS, elf.SHT_NOBITS, elf.SHT_INIT_ARRAY, elf.SHT_FINI_ARRAY,
	}[in]
	flags := elf.SHF_ALLOC | [...]elf.SectionFlag{elf.SHF_EXECINSTR, 0, elf.SHF_WRITE}[min(in, Writable)]
	contents := w.add(elf.Section64{
		Name: w.name(in.String()), Type: uint32(kind), Flags: uint64(flags),
		Size: uint64(s.size), Addralign: uint64(s.align),
	}, s.data)
	entries := make([]elf.Rela64, len(s.relocations))
	for i, r := range s.relocations {
		entries[i] = elf.Rela64{Off: uint64(r.Offset), Info: elf.R_INFO(numbers[r.Sym], r.Kind), Addend: r.Addend}
	}
	w.headers = append(w.headers, contents, w.add(elf.Section64{
		Name: w.name(".rela" + in.String()), Type: uint32(elf.SHT_RELA), Flags: uint64(elf.SHF_INFO_LINK),
		Link: symbolsIndex, Info: uint32(len(w.headers)), Addralign: 8, Entsize: uint64(binary.Size(elf.Rela64{})),
	}, appendStruct(nil, entries)))
}
