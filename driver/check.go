package driver

import (
	"context"
	"errors"
	"fmt"
	"sort"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/trial"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A Check runs a program after each pass, and finds the first that changes its result.
type Check struct {
	// Load returns a fresh module and manager. It is called again for each replay.
	Load   func() (*ir.Op, *passes.Manager, error)
	Recipe Recipe
	// Lower also checks the automatic lowering.
	Lower   bool
	Options trial.Options
	// Report hears each verdict: first the input's, with a nil step, then that of each step that changed the IR.
	Report func(step *passes.Step, verdict trial.Verdict)
}

// A Miscompilation is a step that changed a program's result.
type Miscompilation struct {
	Step    *passes.Step
	Verdict trial.Verdict
	// Rewrite is the one after which the result was first wrong, if replay found it.
	Rewrite *Culprit
}

// A Culprit is one rewrite of a step.
type Culprit struct {
	Number int // from 1
	Kind   rewrite.AttemptKind
	Name   string
	OpName string
	Loc    ir.Loc
}

func (c *Culprit) String() string {
	what := fmt.Sprintf("%v '%s'", c.Kind, c.Name)
	if c.Kind == rewrite.ByFold {
		what = "a fold"
	}
	return fmt.Sprintf("rewrite %d, %s of '%s'", c.Number, what, c.OpName)
}

var errStopped = errors.New("stopped")

// AllowancesOf returns what a pass, which may be nil, declares.
func AllowancesOf(pass *passes.Pass) trial.Allowances {
	if pass == nil {
		return trial.Allowances{}
	}
	return trial.Allowances{Inexact: pass.Inexact, DistinctArgs: pass.AssumesDistinctArgs}
}

// Run returns the first miscompilation, or nil. An error means that the compilation itself failed.
func (c *Check) Run(ctx context.Context) (*Miscompilation, error) {
	module, m, err := c.Load()
	if err != nil {
		return nil, err
	}
	t, verdict := trial.Start(ctx, module, c.Options)
	c.Report(nil, verdict)
	var found *Miscompilation
	position, rewrites := 0, 0
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		if position++; outcome.Err != nil || !outcome.Changed {
			return nil
		}
		verdict := t.Step(module, AllowancesOf(step.Pass))
		if c.Report(step, verdict); verdict.Kind != trial.Differs {
			return nil
		}
		found, rewrites = &Miscompilation{Step: step, Verdict: verdict}, outcome.Rewrites
		return errStopped
	}
	if err := c.compile(ctx, m, module); found == nil {
		return nil, err
	}
	// The result is right before the step and wrong after it, so bisection ends at a rewrite that breaks it.
	sort.Search(rewrites, func(skipped int) bool {
		module, culprit := c.replay(ctx, position, skipped+1)
		wrong := culprit == nil || t.Refutes(found.Verdict.Counterexample, module)
		if wrong && culprit != nil {
			found.Rewrite = culprit
		}
		return wrong
	})
	return found, nil
}

func (c *Check) compile(ctx context.Context, m *passes.Manager, module *ir.Op) (err error) {
	if c.Lower {
		_, err = Lower(ctx, m, module, c.Recipe)
	} else {
		_, err = Prepare(ctx, m, module, c.Recipe)
	}
	return err
}

// replay compiles again, and stops within the step at a position, after the
// first rewrite from the given number on that leaves valid IR.
func (c *Check) replay(ctx context.Context, position, number int) (*ir.Op, *Culprit) {
	module, m, err := c.Load()
	if err != nil {
		return nil, nil
	}
	stopper := &stopper{module: module, from: number}
	m.Warn, m.Remark = nil, nil
	m.Before = func(*passes.Step) error {
		if position--; position == 0 {
			m.Tracer = stopper
		} else if position < 0 {
			return errStopped
		}
		return nil
	}
	_ = c.compile(ctx, m, module) // it always ends by being stopped
	return module, stopper.culprit
}

// A stopper is a tracer that ends a pass after some rewrite.
type stopper struct {
	module      *ir.Op
	from, count int
	open        []rewrite.Attempt
	culprit     *Culprit
}

func (s *stopper) Begin(attempt rewrite.Attempt) {
	if s.culprit != nil { // the pass's other functions must stay as they are too
		panic(passes.Stop{Err: errStopped})
	}
	s.open = append(s.open, attempt)
}

func (s *stopper) Decline(string, *ir.Value) {}
func (s *stopper) Undo(int, string)          {}

func (s *stopper) End(applied bool) {
	attempt := s.open[len(s.open)-1]
	if s.open = s.open[:len(s.open)-1]; !applied {
		return
	}
	if s.count++; s.count >= s.from && len(s.open) == 0 && ir.Verify(s.module) == nil {
		s.culprit = &Culprit{s.count, attempt.Kind, attempt.Name, attempt.Op.Name(), attempt.Op.Loc}
		panic(passes.Stop{Err: errStopped})
	}
}
