package soak_test

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/codegen/sandbox"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/soak"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first program")
	programs  = flag.Int("programs", 60, "how many programs to run")
	shrink    = flag.Bool("shrink", false, "shrink each failing program, and print it")
)

// A trial is one pipeline, tried on one target.
type trial struct {
	registry  *passes.Registry
	passes    string
	optimize  bool
	vectorize bool
	target    *codegen.Target
	emulator  string
}

func (t *trial) String() string {
	return fmt.Sprintf("irscope run --target=%s --auto-vectorize=%v -O=%v %s", t.target.Name, t.vectorize, t.optimize, t.passes)
}

func (t *trial) read(source string) (*ir.Op, error) {
	return driver.Read(source, syntax.ParseOptions{Dialects: t.registry.Dialects})
}

func interpret(ctx context.Context, module *ir.Op) (string, error) {
	var out strings.Builder
	_, err := interp.Run(ctx, module, "main", interp.Options{Stdout: &out, Steps: 1e8})
	return out.String(), err
}

// run returns the stage at which a program goes wrong and how, or "" and nil.
func (t *trial) run(ctx context.Context, source string) (stage string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	stage = "the input"
	module, err := t.read(source)
	if err != nil {
		return stage, err
	}
	want, err := interpret(ctx, module)
	if err != nil {
		return stage, err
	}
	agrees := func(got string, err error) error {
		if err == nil && got != want {
			return fmt.Errorf("printed %q, want %q", got, want)
		}
		return err
	}
	m := &passes.Manager{Registry: t.registry, Sequential: true, Machine: driver.MachineOf(t.target)}
	var program *codegen.Program
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"the passes", func() error { return t.prepare(ctx, m, module) }},
		{"interpreting after the passes", func() error { return agrees(interpret(ctx, module)) }},
		{"compiling", func() (err error) {
			options := codegen.Options{Target: t.target, Vectorize: t.vectorize, Verify: true}
			program, err = driver.Compile(ctx, m, module, driver.Recipe{}, options)
			return err
		}},
		{"running", func() error { return t.execute(ctx, program, agrees) }},
	} {
		stage = step.name
		if err := step.run(); err != nil {
			return stage, err
		}
	}
	return "", nil
}

func (t *trial) prepare(ctx context.Context, m *passes.Manager, module *ir.Op) error {
	pipeline, err := t.registry.Parse(t.passes)
	if err == nil {
		_, err = driver.Prepare(ctx, m, module, driver.Recipe{Passes: pipeline, Optimize: t.optimize})
	}
	return err
}

// execute runs the code if this machine can.
func (t *trial) execute(ctx context.Context, program *codegen.Program, agrees func(string, error) error) error {
	if t.target.CanRun() != nil && t.emulator == "" {
		return nil
	}
	var out strings.Builder
	_, err := program.Run(ctx, codegen.RunOptions{Stdout: &out, Time: time.Minute, Emulator: t.emulator})
	return agrees(out.String(), err)
}

// TestRandomPrograms gives each program to one target, in turn.
func TestRandomPrograms(t *testing.T) {
	const maxFailures = 10
	registry, targets := driver.Standard(), codegen.Targets()
	qemu, _ := exec.LookPath("qemu-aarch64")
	var failures atomic.Int32
	ir.Parallel(ir.Workers(*programs), *programs, func(_, i int) {
		if failures.Load() >= maxFailures {
			return
		}
		seed := *firstSeed + uint64(i)
		try := &trial{registry: registry, target: targets[seed%uint64(len(targets))], vectorize: seed%2 == 0}
		if try.target == codegen.AArch64 && sandbox.Available && try.target.CanRun() != nil {
			try.emulator = qemu
		}
		try.passes, try.optimize = soak.Pipeline(seed)
		source := soak.Program(seed)
		if stage, err := try.run(t.Context(), source); err != nil {
			failures.Add(1)
			if t.Errorf("seed %d, %v\n%s: %v", seed, try, stage, err); *shrink {
				t.Log("\n" + try.shrink(t.Context(), source, stage))
			}
		}
	})
}

// shrink returns a smaller program that goes wrong at the same stage.
func (t *trial) shrink(ctx context.Context, source, stage string) string {
	module, err := t.read(source)
	if err != nil {
		return source
	}
	patience, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return syntax.String(driver.Reduce(patience, module, func(candidate *ir.Op) bool {
		failed, _ := t.run(ctx, syntax.String(candidate, syntax.PrintOptions{}))
		return failed == stage
	}), syntax.PrintOptions{})
}
