package driver

import (
	"context"
	"fmt"
	"sort"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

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

// bisect finds a rewrite that breaks the result, which is right before the step at a position and wrong after it.
func (c *Check) bisect(ctx context.Context, t *trial.Trial, verdict trial.Verdict, position, rewrites int) *Culprit {
	var earliest *Culprit
	sort.Search(rewrites, func(skipped int) bool {
		module, culprit := c.replay(ctx, position, skipped+1)
		wrong := culprit == nil || t.Refutes(verdict.Counterexample, module)
		if wrong && culprit != nil {
			earliest = culprit
		}
		return wrong
	})
	return earliest
}

// replay compiles again, and stops within the step at a position, after the
// first rewrite from the given number on that leaves valid IR.
func (c *Check) replay(ctx context.Context, position, number int) (*ir.Op, *Culprit) {
	module, m, err := c.load()
	if err != nil {
		return nil, nil
	}
	stopper := &stopper{module: module, from: number}
	m.Warn, m.Remark = nil, nil
	m.Before = func(*passes.Step) error {
		position--
		if position == 0 {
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
	s.open = s.open[:len(s.open)-1]
	if !applied {
		return
	}
	s.count++
	if s.count < s.from || len(s.open) > 0 {
		return
	}
	if isValid := attempt.By.CutShort(s.module); isValid {
		s.culprit = &Culprit{s.count, attempt.Kind, attempt.Name, attempt.Op.Name(), attempt.Op.Loc}
		panic(passes.Stop{Err: errStopped})
	}
}
