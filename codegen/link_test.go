package codegen

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/codegen/llvmir"
)

// compiler returns the C compiler that links for a runner's target.
func (r runner) compiler(t *testing.T) string {
	if r.emulator != "" {
		return tool(t, "aarch64-linux-gnu-gcc")
	}
	return tool(t, "gcc", "cc")
}

// linkAndRun links a program with other files in three ways, runs it, and checks and returns what it prints:
// its object in a position-independent executable, its object as a shared library, and its assembly as one.
func (r runner) linkAndRun(t *testing.T, p *Program, others []string, want string) string {
	t.Helper()
	object, err := p.Object()
	if err != nil {
		t.Fatal(err)
	}
	var assembly strings.Builder
	if err := p.WriteAssembly(&assembly, Intel); err != nil {
		t.Fatal(err)
	}
	shared := func(source string) string {
		library := filepath.Join(t.TempDir(), "library.so")
		command(t, "", r.compiler(t), "-shared", "-Wl,-z,text", "-o", library, source)
		return library
	}
	ours := writeFile(t, "ours.o", object)
	for _, way := range [...]struct{ name, file string }{
		{"an executable", ours},
		{"a shared library", shared(ours)},
		{"a shared library from assembly", shared(writeFile(t, "ours.s", []byte(assembly.String())))},
	} {
		program := writeFile(t, "program", nil)
		flags := []string{"-O1", "-fPIE", "-pie", "-pthread", "-o", program}
		command(t, "", r.compiler(t), slices.Concat(flags, others, []string{way.file})...)
		run := exec.Command(program)
		if r.emulator != "" {
			run = exec.Command(r.emulator, "-L", "/usr/aarch64-linux-gnu", program)
		}
		if got, err := run.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("as %s, it printed\n%s%v\nwant\n%s", way.name, got, err, want)
			return string(got)
		}
	}
	return want
}

// TestLinksWithC has C and generated code call each other and share globals.
func TestLinksWithC(t *testing.T) {
	source, _ := os.ReadFile("testdata/link/library.mlir")
	const want = "started\n1 2 3 4 5 6 7 8 0.5 -3\n37.5 1\n" +
		"tickets 6 7, in another thread 6\n" + "buffer 3 4\n" + "puts 1, missing 0, section 11, registers 42\n"
	onEachTarget(t, func(t *testing.T, r runner) {
		r.linkAndRun(t, compileText(t, string(source), Options{Target: r.Target}), []string{"testdata/link/main.c"}, want)
	})
}

// TestRandomCalls has our code and clang's call each other, with random signatures.
func TestRandomCalls(t *testing.T) {
	const batch = 50
	clang := tool(t, "clang-22")
	onEachTarget(t, func(t *testing.T, r runner) {
		flags := []string{"--target=x86_64-linux-gnu", "-march=" + r.Name}
		if r.Target == AArch64 {
			flags = []string{"--target=aarch64-linux-gnu"}
		}
		for first, end := *firstSeed, *firstSeed+*programs; first < end; first += batch {
			var signatures []*signature
			for seed := first; seed < min(first+batch, end); seed++ {
				signatures = append(signatures, randomSignature(seed))
			}
			var translated strings.Builder
			if err := llvmir.Write(&translated, parse(t, callsOf("clang", "ours", signatures))); err != nil {
				t.Fatal(err)
			}
			theirs := writeFile(t, "theirs.o", nil)
			command(t, translated.String(), clang, append(flags, "-O1", "-Xclang", "-disable-llvm-passes", "-Wno-override-module",
				"-fPIC", "-c", "-o", theirs, "-x", "ir", "-")...)
			ours := compileText(t, callsOf("ours", "clang", signatures), Options{Target: r.Target})
			got := r.linkAndRun(t, ours, []string{"testdata/calls/main.c", theirs}, "checked\n")
			for _, s := range signatures {
				if strings.Contains(got, fmt.Sprintf("seed %d:", s.seed)) {
					t.Logf("seed %d is (%s) -> (%s), with %d fixed", s.seed, declarations(s.params), declarations(s.results), s.fixed)
				}
			}
		}
	})
}
