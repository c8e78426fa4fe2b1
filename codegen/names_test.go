package codegen

import (
	"debug/elf"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// TestNamesSurviveAssembly checks that each assembler takes awkward names for symbols, wherever they stand.
func TestNamesSurviveAssembly(t *testing.T) {
	names := append(strings.Fields(`rax RAX eax al r8b xmm3 k1 st rip fs cr0 mod and or not shl eq offset ptr byte dword short
		flat size type x0 W1 sp xzr lr v0.4s d1 lsl sxtw ne .str a.b $a a+1 1 1f *a [a] a#b a//b :lo12:a é`), "a b")
	for _, target := range Targets()[1:] {
		assemblers := [][]string{{tool(t, "llvm-mc-22"), "-filetype=obj", "-triple=x86_64"}, {tool(t, "x86_64-linux-gnu-as")}}
		if target == AArch64 {
			assemblers = [][]string{{tool(t, "llvm-mc-22"), "-filetype=obj", "-triple=aarch64"}, {tool(t, "aarch64-linux-gnu-as")}}
		}
		for _, definition := range []string{"", "attributes {dso_local}", "attributes {no_inline} { llvm.return }"} {
			var source strings.Builder
			for i, name := range names {
				fmt.Fprintf(&source, `llvm.func @"%[1]s"() %[3]s
llvm.func @user%[2]d() -> !llvm.ptr {
  llvm.call @"%[1]s"() : () -> ()
  %%p = llvm.mlir.addressof @"%[1]s" : !llvm.ptr
  llvm.return %%p : !llvm.ptr
}
llvm.mlir.global @pointer%[2]d() : !llvm.ptr {
  %%p = llvm.mlir.addressof @"%[1]s" : !llvm.ptr
  llvm.return %%p : !llvm.ptr
}
`, name, i, definition)
			}
			p := compileText(t, source.String(), Options{Target: target})
			object, _ := p.Object()
			want := relocatedNames(t, writeFile(t, "ours.o", object))
			for _, assembler := range assemblers {
				for _, syntax := range []Syntax{Intel, ATT} {
					var text strings.Builder
					if err := p.WriteAssembly(&text, syntax); err != nil {
						t.Fatal(err)
					}
					path := writeFile(t, "theirs.o", nil)
					command(t, text.String(), assembler[0], append(assembler[1:], "-o", path)...)
					if got := relocatedNames(t, path); !slices.Equal(got, want) {
						t.Errorf("%s refers to %q, want %q", assembler[0], got, want)
					}
				}
			}
		}
	}
}

// relocatedNames returns the symbol of each relocation in an object, sorted.
//
//nolint:misspell // It has ELF's names for relocations with addends.
func relocatedNames(t *testing.T, path string) (names []string) {
	file, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	symbols, _ := file.Symbols()
	for _, section := range file.Sections {
		if section.Type != elf.SHT_RELA {
			continue
		}
		const entryBytes, symbolAt = 24, 12
		data, _ := section.Data()
		for entry := range slices.Chunk(data, entryBytes) {
			names = append(names, symbols[file.ByteOrder.Uint32(entry[symbolAt:])-1].Name)
		}
	}
	slices.Sort(names)
	return names
}
