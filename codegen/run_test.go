package codegen

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/codegen/importer"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes"
	llvmbundle "github.com/irscope/irscope/passes/dialect/llvm"
	"github.com/irscope/irscope/passes/interpret"
)

// inMain returns a program whose main function has a body, which starts on line 2.
func inMain(body string) string {
	return `llvm.func @main() {
` + body + `
  llvm.return
}
llvm.func @hide(%x: i64) -> i64 attributes {no_inline} { llvm.return %x : i64 }
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @puts(!llvm.ptr)
llvm.func @printNewline()
llvm.func @abort()
llvm.func @missing()
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global constant @format("` + strings.Repeat("%c", 40) + `\00")`
}

func TestFaults(t *testing.T) {
	const zero = "%c = llvm.mlir.constant(0) : i64  %zero = llvm.call @hide(%c) : (i64) -> i64  " +
		"%null = llvm.inttoptr %zero : i64 to !llvm.ptr\n"
	cases := []struct {
		name, body, cause string
		line              uint32
		nativeOnly        bool
	}{
		{"null", zero + "llvm.store %zero, %null : i64, !llvm.ptr", "invalid address 0x0", 3, false},
		{"bad string", zero + "llvm.call @puts(%null) : (!llvm.ptr) -> ()", "invalid address 0x0", 3, false},
		{"division", zero + "%q = llvm.sdiv %zero, %zero : i64\nllvm.call @hide(%q) : (i64) -> i64",
			"divided by zero", 3, true},
		{"abort", "\nllvm.call @abort() : () -> ()", "aborted", 3, false},
		{"trap", `"llvm.intr.trap"() : () -> ()`, "trapped", 2, false},
		{"double free", zero + "%p = llvm.call @malloc(%zero) : (i64) -> !llvm.ptr\n" +
			strings.Repeat("llvm.call @free(%p) : (!llvm.ptr) -> ()\n", 2), "freed what", 5, false},
		{"recursion", "llvm.call @main() : () -> ()", "overflowed its stack", 0, false},
		{"spin", "llvm.br ^spin\n^spin: llvm.br ^spin\n^never:", "past its limit of 300ms", 0, false},
		{"flood", "llvm.br ^again\n^again: llvm.call @printNewline() : () -> ()\nllvm.br ^again\n^never:",
			"limit of 100 bytes", 1, false},
		{"hoard", "%n = llvm.mlir.constant(50000000) : i64  llvm.br ^again\n" +
			"^again: llvm.call @malloc(%n) : (i64) -> !llvm.ptr\nllvm.br ^again\n^never:", "out of memory", 3, true},
		{"long printf", `%p = llvm.mlir.addressof @format : !llvm.ptr
llvm.call @printf(%p) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32`, "words of arguments", 0, false},
		{"undefined", "llvm.call @missing() : () -> ()", "declares @missing", 11, false},
	}
	onEachTarget(t, func(t *testing.T, r runner) {
		for _, c := range cases {
			if c.nativeOnly && r.Target == AArch64 {
				continue
			}
			limits := RunOptions{Memory: 256 << 20, Output: 100}
			if c.name == "spin" {
				limits.Time = 300 * time.Millisecond
				if r.emulator != "" {
					continue // an emulator may not even have started by then
				}
			}
			_, err := r.run(t, inMain(c.body), limits)
			var d *ir.Diagnostic
			if !errors.As(err, &d) || !strings.Contains(d.Message, c.cause) || c.line != 0 && d.Loc.Line != c.line {
				t.Errorf("%s: got %v, want %q on line %d", c.name, err, c.cause, c.line)
			}
		}
	})
}

func hostOrSkip(t *testing.T) *Target {
	if err := HostTarget().CanRun(); err != nil {
		t.Skip(err)
	}
	return HostTarget()
}

// TestSystemCallsAreRefused gives a program the runtime's own way to call the kernel.
func TestSystemCallsAreRefused(t *testing.T) {
	getpid := map[bool]string{false: "39", true: "172"}[hostOrSkip(t) == AArch64]
	module, err := importer.Import(parse(t, `llvm.func @irscope.syscall(i64) -> i64
llvm.func @main() {
  %getpid = llvm.mlir.constant(`+getpid+`) : i64
  llvm.call @irscope.syscall(%getpid) : (i64) -> i64
  llvm.return
}`), importer.Options{System: true})
	if err != nil {
		t.Fatal(err)
	}
	p, _ := compile(module, Options{Target: HostTarget()})
	if _, err := p.Run(t.Context(), RunOptions{}); err == nil || !strings.Contains(err.Error(), "sandbox forbids") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestCancel(t *testing.T) {
	p := compileText(t, inMain("llvm.br ^spin\n^spin: llvm.br ^spin\n^never:"), Options{Target: hostOrSkip(t)})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := p.Run(ctx, RunOptions{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestResult(t *testing.T) {
	p := compileText(t, `llvm.func @half() -> f32 {
  %x = llvm.mlir.constant(0.5 : f32) : f32
  llvm.return %x : f32
}`, Options{Target: hostOrSkip(t)})
	if got, err := p.Run(t.Context(), RunOptions{Entry: "half"}); err != nil || got != ir.NewFloat(ir.F32, 0.5) {
		t.Errorf("got %v, %v; want 0.5", got, err)
	}
}

// TestPrograms runs the files in testdata/programs, each of which ends with what it prints.
func TestPrograms(t *testing.T) {
	files, _ := os.ReadDir("testdata/programs")
	onEachTarget(t, func(t *testing.T, r runner) {
		for _, file := range files {
			text, _ := os.ReadFile("testdata/programs/" + file.Name())
			source, want, _ := strings.Cut(string(text), "// PRINTS:\n")
			if got, err := r.run(t, source, RunOptions{}); err != nil || got != strings.ReplaceAll(want, "// ", "") {
				t.Errorf("%s printed\n%s%v", file.Name(), got, err)
			}
		}
	})
}

// TestInterpreterAgrees runs the programs about memory and symbols in the interpreter too.
func TestInterpreterAgrees(t *testing.T) {
	semantics := interpret.Of(new(passes.Registry).Add(llvmbundle.Bundle))
	for _, name := range []string{"packed.mlir", "symbols.mlir"} {
		text, _ := os.ReadFile("testdata/programs/" + name)
		source, want, _ := strings.Cut(string(text), "// PRINTS:\n")
		var got strings.Builder
		_, err := semantics.Run(t.Context(), parse(t, source), "main", interp.Options{Stdout: &got})
		if err != nil || got.String() != strings.ReplaceAll(want, "// ", "") {
			t.Errorf("%s printed\n%s%v", name, &got, err)
		}
	}
}

func TestUnsupported(t *testing.T) {
	_, err := Compile(parse(t, "llvm.func @f() {\n%x = llvm.mlir.zero : f128\nllvm.return\n}"), Options{})
	if d := new(ir.Diagnostic); !errors.As(err, &d) || d.Loc.Line != 2 || !strings.Contains(d.Message, "f128") {
		t.Errorf("got %v, want an error about f128 on line 2", err)
	}
}

// TestOnlyTheMathLibraryIsExpanded checks that a user's function is called, though an intrinsic has its name.
func TestOnlyTheMathLibraryIsExpanded(t *testing.T) {
	for name, isCalled := range map[string]bool{"fmax": false, "maximum": true, "maxnum": true} {
		p := compileText(t, strings.ReplaceAll(`llvm.func @NAME(f64, f64) -> f64
llvm.func @f(%x: f64, %y: f64) -> f64 {
  %z = llvm.call @NAME(%x, %y) : (f64, f64) -> f64
  llvm.return %z : f64
}`, "NAME", name), Options{})
		unit, err := p.assemble()
		if err != nil || len(unit.Undefined()) > 0 != isCalled {
			t.Errorf("@%s: got %v; want it called: %t", name, err, isCalled)
		}
	}
}
