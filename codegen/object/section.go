package object

import (
	"debug/elf"
	"fmt"

	"github.com/irscope/irscope/codegen/mir"
)

// A Section is where a symbol goes.
type Section struct {
	Name string
	Kind Kind
}

// A Kind is what a section holds.
type Kind int

// The kinds. An executable has only the first four.
const (
	Text Kind = iota
	ReadOnly
	Writable
	Zeroed
	ThreadData
	ThreadZeroed
	Constructors
	Destructors
)

var kinds = [...]struct {
	name, directive string
	elfType         elf.SectionType
	flags           elf.SectionFlag
}{
	Text:         {".text", `"ax", @progbits`, elf.SHT_PROGBITS, elf.SHF_EXECINSTR},
	ReadOnly:     {".rodata", `"a", @progbits`, elf.SHT_PROGBITS, 0},
	Writable:     {".data", `"aw", @progbits`, elf.SHT_PROGBITS, elf.SHF_WRITE},
	Zeroed:       {".bss", `"aw", @nobits`, elf.SHT_NOBITS, elf.SHF_WRITE},
	ThreadData:   {".tdata", `"awT", @progbits`, elf.SHT_PROGBITS, elf.SHF_WRITE | elf.SHF_TLS},
	ThreadZeroed: {".tbss", `"awT", @nobits`, elf.SHT_NOBITS, elf.SHF_WRITE | elf.SHF_TLS},
	Constructors: {".init_array", `"aw", @init_array`, elf.SHT_INIT_ARRAY, elf.SHF_WRITE},
	Destructors:  {".fini_array", `"aw", @fini_array`, elf.SHT_FINI_ARRAY, elf.SHF_WRITE},
}

// section returns the usual section of a kind.
func (k Kind) section() Section { return Section{kinds[k].name, k} }

func (k Kind) hasBytes() bool { return kinds[k].elfType != elf.SHT_NOBITS }

// String returns the section as its directive states it. An assembler knows the usual ones by name.
func (s Section) String() string {
	if s == s.Kind.section() {
		return s.Name
	}
	return s.Name + ", " + kinds[s.Kind].directive
}

// SectionOf returns the section of an object for a symbol's code or data.
func SectionOf(sym *mir.Symbol) Section {
	switch {
	case sym.ThreadLocal && len(sym.Data) == 0:
		return ThreadZeroed.section()
	case sym.ThreadLocal:
		return ThreadData.section()
	case sym.Section == "":
		return segmentOf(sym)
	case !sym.IsData:
		return Section{sym.Section, Text}
	case sym.ReadOnly:
		return Section{sym.Section, ReadOnly}
	}
	return Section{sym.Section, Writable}
}

// segmentOf returns the section of an executable for a symbol. That has one thread, and no names for sections.
func segmentOf(sym *mir.Symbol) Section {
	switch {
	case !sym.IsData:
		return Text.section()
	case len(sym.Data) == 0:
		return Zeroed.section()
	case sym.ReadOnly:
		return ReadOnly.section()
	}
	return Writable.section()
}

// SectionOfHook returns the section for the address of a constructor or a destructor.
// By its name the linker orders those of all objects.
func SectionOfHook(kind Kind, hook mir.Hook) Section {
	const usualPriority = 65535
	if hook.Priority >= usualPriority {
		return kind.section()
	}
	return Section{fmt.Sprintf("%s.%05d", kinds[kind].name, max(hook.Priority, 0)), kind}
}
