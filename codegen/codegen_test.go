package codegen

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/irscope/irscope/codegen/sandbox"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/syntax"
)

func parse(t *testing.T, source string) *ir.Op {
	t.Helper()
	module, err := syntax.Parse(source, syntax.ParseOptions{Dialects: ir.Registry{builtin.Dialect, llvm.Dialect}})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func compileText(t *testing.T, source string, options Options) *Program {
	t.Helper()
	options.Source, options.Verify = source, true
	p, err := Compile(parse(t, source), options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// tool returns the path of the first program that is installed, or skips the test.
func tool(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// A runner runs programs for one target, natively or under QEMU.
type runner struct {
	*Target
	emulator  string
	vectorize bool
}

// onEachTarget runs a test for each target that this machine can run.
func onEachTarget(t *testing.T, test func(*testing.T, runner)) {
	for _, target := range Targets() {
		t.Run(target.Name, func(t *testing.T) {
			r := runner{Target: target}
			if err := target.CanRun(); err != nil && target == AArch64 && sandbox.Available {
				r.emulator = tool(t, "qemu-aarch64", "qemu-aarch64-static")
			} else if err != nil {
				t.Skip(err)
			}
			test(t, r)
		})
	}
}

// run returns what a program prints.
func (r runner) run(t *testing.T, source string, options RunOptions) (string, error) {
	t.Helper()
	var out strings.Builder
	options.Stdout, options.Emulator = &out, r.emulator
	if options.Time == 0 {
		options.Time = time.Minute
	}
	_, err := compileText(t, source, Options{Target: r.Target, Vectorize: r.vectorize}).Run(t.Context(), options)
	return out.String(), err
}
