package soak_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/soak"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/dialect/bufferization"
	"github.com/irscope/irscope/passes/interpret"
)

// A trial is one program and pipeline, tried on one target.
type trial struct {
	seed     uint64
	registry *passes.Registry
	program  soak.Program
	pipeline *soak.Pipeline // nil until it has been drawn
	reach    *reach         // may be nil

	target    *codegen.Target
	vectorize bool
	emulator  string
}

func (t *trial) String() string {
	pipeline := soak.Pipeline{}
	if t.pipeline != nil {
		pipeline = *t.pipeline
	}
	return fmt.Sprintf("irscope run --target=%s --auto-vectorize=%v -O=%v %s",
		t.target.Name, t.vectorize, pipeline.Optimize, strings.Join(pipeline.Passes, " "))
}

// An attempt is one run of a trial, on its program or on a shrunk one.
type attempt struct {
	*trial
	ctx     context.Context
	manager *passes.Manager
	module  *ir.Op
	backup  *ir.Op // a copy of the module as it is, or nil
	want    string
	leaks   []*ir.Op // of the input
	code    *codegen.Program
}

// errRefused ends an attempt without a verdict: a pass has said that it can't take the program.
var errRefused = errors.New("refused")

// run returns the stage at which a program goes wrong and how, or "" and nil.
func (t *trial) run(ctx context.Context, source string) (stage string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	a := &attempt{trial: t, ctx: ctx}
	a.manager = &passes.Manager{Registry: t.registry, Sequential: true, Machine: driver.MachineOf(t.target)}
	if t.reach != nil {
		a.manager.Hooks = t.reach.hooks()
	}
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"the input", func() error { return a.start(source) }},
		{"the passes", a.runPasses},
		{"interpreting after the passes", a.reinterpret},
		{"bufferizing or optimizing", a.prepare},
		{"compiling", a.compile},
		{"running", a.execute},
	} {
		stage = step.name
		if err := step.run(); err != nil {
			return stage, err
		}
	}
	return "", nil
}

func (t *trial) read(source string) (*ir.Op, error) {
	return driver.Read(source, syntax.ParseOptions{Dialects: t.registry.Dialects})
}

func (a *attempt) start(source string) (err error) {
	a.module, err = a.read(source)
	if err != nil {
		return err
	}
	a.reach.noteOps(a.module)
	a.want, a.leaks, err = a.interpret()
	return err
}

func (a *attempt) interpret() (printed string, leaks []*ir.Op, err error) {
	var out strings.Builder
	m := interpret.Of(a.registry).Load(a.module).NewMachine(a.ctx, interp.Options{Stdout: &out, Steps: 1e8})
	err = m.Do(func() {
		m.Call(m.Function("main"), nil)
		leaks = m.Leaks()
	})
	return out.String(), leaks, err
}

// agrees reports the first line that differs from what the input printed.
func (a *attempt) agrees(printed string, err error) error {
	if err != nil || printed == a.want {
		return err
	}
	got, want := strings.SplitAfter(printed, "\n"), strings.SplitAfter(a.want, "\n")
	line := 0
	for got[line] == want[line] {
		line++
	}
	return fmt.Errorf("printed %q as line %d, want %q", got[line], line+1, want[line])
}

// runPasses runs the pipeline, and the first time draws it as it goes.
func (a *attempt) runPasses() (err error) {
	if a.pipeline != nil {
		for _, flag := range a.pipeline.Passes {
			if _, err := a.runPass(flag); err != nil {
				return err
			}
		}
		return nil
	}
	a.pipeline = &soak.Pipeline{}
	*a.pipeline = soak.NewPipeline(a.seed, a.registry, a.program, func(flag string) (changed bool) {
		if err != nil {
			return false
		}
		a.pipeline.Passes = append(a.pipeline.Passes, flag) // so that a panic names it
		changed, err = a.runPass(flag)
		if !changed && err == nil {
			a.pipeline.Passes = a.pipeline.Passes[:len(a.pipeline.Passes)-1]
		}
		return changed || err != nil
	})
	return err
}

// runPass leaves the module as it was if the pass refuses it.
func (a *attempt) runPass(flag string) (changed bool, err error) {
	steps, err := a.registry.Parse(flag)
	if err != nil {
		return false, err
	}
	if a.backup == nil {
		a.backup = ir.NewBuilder().Clone(a.module, nil)
	}
	changed, err = a.manager.RunStep(a.ctx, a.module, steps[0])
	if isRefusal(err) {
		a.module, a.backup = a.backup, nil
		return false, nil
	}
	if changed {
		a.backup = nil
	}
	return changed, err
}

func (a *attempt) reinterpret() error {
	if len(a.pipeline.Passes) == 0 {
		return nil
	}
	printed, _, err := a.interpret()
	return a.agrees(printed, err)
}

// prepare runs -O. Without any passes it bufferizes, as the lowering would, to see that nothing leaks.
func (a *attempt) prepare() error {
	recipe, isPlain := driver.Recipe{Optimize: a.pipeline.Optimize}, len(a.pipeline.Passes) == 0
	if !recipe.Optimize {
		needsBuffers := func(op *ir.Op) bool { return bufferize.NeedsBuffers(a.registry, op) }
		if !isPlain || !slices.ContainsFunc(slices.Collect(a.module.Walk()), needsBuffers) {
			return nil
		}
		recipe.Passes, _ = a.registry.Parse(bufferization.Automatic)
	}
	if _, err := driver.Prepare(a.ctx, a.manager, a.module, recipe); err != nil {
		return a.excuse(err)
	}
	printed, leaks, err := a.interpret()
	if err == nil && isPlain && len(a.leaks) == 0 && len(leaks) > 0 {
		return leaks[0].Errorf("gives a buffer that is never freed")
	}
	return a.agrees(printed, err)
}

// excuse accepts that passes in a random order may leave what can't be lowered. The program itself always can be.
func (a *attempt) excuse(err error) error {
	if len(a.pipeline.Passes) > 0 && isRefusal(err) {
		return errRefused
	}
	return err
}

func (a *attempt) compile() (err error) {
	options := codegen.Options{Target: a.target, Vectorize: a.vectorize, Verify: true}
	a.code, err = driver.Compile(a.ctx, a.manager, a.module, driver.Recipe{}, options)
	return a.excuse(err)
}

// execute runs the code if this machine can.
func (a *attempt) execute() error {
	if a.target.CanRun() != nil && a.emulator == "" {
		return nil
	}
	var out strings.Builder
	_, err := a.code.Run(a.ctx, codegen.RunOptions{Stdout: &out, Time: time.Minute, Emulator: a.emulator})
	return a.excuse(a.agrees(out.String(), err))
}

// shrink drops passes and then ops, while the program goes wrong in the same way, and returns what is left of it.
func (t *trial) shrink(ctx context.Context, stage string, failure error) string {
	t.reach = nil
	fails := func(source string) bool {
		failed, err := t.run(ctx, source)
		return failed == stage && gist(err) == gist(failure)
	}
	module, err := t.read(t.program.Source)
	if err != nil || t.pipeline == nil {
		return t.program.Source
	}
	for i := len(t.pipeline.Passes) - 1; i >= 0; i-- {
		all := t.pipeline.Passes
		t.pipeline.Passes = slices.Delete(slices.Clone(all), i, i+1)
		if !fails(t.program.Source) {
			t.pipeline.Passes = all
		}
	}
	patience, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	smallest := driver.Reduce(patience, module, func(candidate *ir.Op) bool {
		return fails(syntax.String(candidate, syntax.PrintOptions{}))
	})
	return syntax.String(smallest, syntax.PrintOptions{})
}

// gist returns the first words of an error, which stay the same while a program shrinks.
func gist(err error) string {
	isNoWord := func(word string) bool { return strings.ContainsAny(word, `0123456789"(),`) }
	words := slices.DeleteFunc(strings.Fields(err.Error()), isNoWord)
	return strings.Join(words[:min(len(words), 4)], " ")
}
