package driver

import (
	"context"
	"errors"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// A Check runs a program after each pass, and finds the first that changes its result.
type Check struct {
	// Read returns a fresh module, and Manager a fresh manager for one. Each replay calls them again.
	Read    func() (*ir.Op, error)
	Manager func(module *ir.Op) (*passes.Manager, error)
	Recipe  Recipe
	// Lower also checks the automatic lowering.
	Lower bool
	// Native, if set, has a check that reaches the llvm dialect end with native code.
	Native  *Native
	Options trial.Options
	// Baseline, if set, is a trial that has started on the same input. Its runs are reused, and not reported.
	Baseline *trial.Trial
	// Report hears each verdict: first the input's, with a nil step, then that of each step that changed the IR,
	// and last that of [NativeStep].
	Report func(step *passes.Step, verdict trial.Verdict)
	// Idle, if set, hears of each of the recipe's own passes that changed nothing.
	Idle func(step *passes.Step)
}

// A Miscompilation is a step that changed a program's result.
type Miscompilation struct {
	Step    *passes.Step
	Verdict trial.Verdict
	// Rewrite is the one after which the result was first wrong, if replay found it.
	Rewrite *Culprit
}

var errStopped = errors.New("stopped")

// AllowancesOf returns what a pass, which may be nil, declares.
func AllowancesOf(pass *passes.Pass) trial.Allowances {
	if pass == nil {
		return trial.Allowances{}
	}
	return trial.Allowances{Inexact: pass.Inexact, DistinctArgs: pass.AssumesDistinctArgs}
}

// CallWith has the check call its one function with the constants in a text, and not with made-up ones.
func (c *Check) CallWith(arguments string) error {
	module, m, err := c.load()
	if err != nil {
		return err
	}
	functions := trial.Entries(module, c.Options.Entry)
	if len(functions) != 1 {
		return ErrManyEntries
	}
	input, err := trial.ParseInput(m.Registry, functions[0], arguments)
	c.Options.Inputs = []trial.Input{input}
	return err
}

// ErrManyEntries means that arguments were given, but not which function they are for.
var ErrManyEntries = errors.New("arguments need one function to call")

// DescribeInput words the verdict on the input, which has nothing to agree with.
func DescribeInput(verdict trial.Verdict) string {
	if verdict.Kind == trial.Agrees {
		return "runs on " + ir.Plural(verdict.Inputs, "input")
	}
	return verdict.String()
}

func (c *Check) load() (*ir.Op, *passes.Manager, error) {
	module, err := c.Read()
	if err != nil {
		return nil, nil, err
	}
	m, err := c.Manager(module)
	return module, m, err
}

// Run returns the first miscompilation, or nil. An error means that the compilation itself failed.
func (c *Check) Run(ctx context.Context) (*Miscompilation, error) {
	module, m, err := c.load()
	if err != nil {
		return nil, err
	}
	t := c.start(ctx, m.Registry, module)
	var found *Miscompilation
	position, rewrites := 0, 0
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		position++
		if outcome.Err != nil {
			return nil
		}
		if !outcome.Changed {
			if c.Idle != nil && !step.Automatic {
				c.Idle(step)
			}
			return nil
		}
		verdict := t.Step(module, AllowancesOf(step.Pass))
		c.Report(step, verdict)
		if verdict.Kind != trial.Differs {
			return nil
		}
		found, rewrites = &Miscompilation{Step: step, Verdict: verdict}, outcome.Rewrites
		return errStopped
	}
	err = c.compile(ctx, m, module)
	if found != nil {
		found.Rewrite = c.bisect(ctx, t, found.Verdict, position, rewrites)
		return found, nil
	}
	if err != nil || !c.endsNatively(module) {
		return nil, err
	}
	verdict := c.Native.check(ctx, t, module)
	c.Report(NativeStep, verdict)
	if verdict.Kind == trial.Differs {
		found = &Miscompilation{Step: NativeStep, Verdict: verdict}
	}
	return found, nil
}

func (c *Check) start(ctx context.Context, registry *passes.Registry, module *ir.Op) *trial.Trial {
	if c.Baseline != nil {
		return c.Baseline.Fork(ctx)
	}
	t, verdict := trial.Start(ctx, registry, module, c.Options)
	c.Report(nil, verdict)
	return t
}

func (c *Check) endsNatively(module *ir.Op) bool {
	return c.Native != nil && (c.Lower || isLowered(module))
}

func (c *Check) compile(ctx context.Context, m *passes.Manager, module *ir.Op) (err error) {
	if c.Lower {
		_, err = Lower(ctx, m, module, c.Recipe)
	} else {
		_, err = Prepare(ctx, m, module, c.Recipe)
	}
	return err
}
