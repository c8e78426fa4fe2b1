package visual

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
)

// A Compilation is the timeline of a job, with the lineage of its ops.
//
// It keeps each step's text, but not its IR. Compilation is deterministic, so what
// needs the IR of an earlier step, or more detail than was kept, runs the job again.
type Compilation struct {
	*Timeline
	job Job
	err error // set before the timeline ends

	mu          sync.RWMutex // held to change, or from other goroutines to read, what follows
	ledger      *ledger
	diagnostics []Diagnostic
}

// Compile returns the compilation of a job, which runs as its steps are asked
// for. The caller must call Close.
func Compile(job Job) *Compilation {
	c := &Compilation{job: job, ledger: newLedger()}
	c.Timeline = NewTimeline(c.record)
	return c
}

func (c *Compilation) record(yield func(*Step) bool) {
	var last *Step
	r := c.newRun()
	r.onChange = c.ledger.hear
	r.onDiagnostic = func(d Diagnostic) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.diagnostics = append(c.diagnostics, d)
	}
	r.onStep = func(step *Step, module *ir.Op) bool {
		if module != nil {
			c.enter(module, step)
			step.After = r.listing(step, c.job.Exact)
		}
		step.follow(last)
		last = step
		return yield(step)
	}
	if err := r.run(context.Background()); !errors.Is(err, errStopped) {
		c.err = err
		r.report(err)
	}
}

func (c *Compilation) enter(module *ir.Op, step *Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ledger.enter(module, step)
}

// follow compares a step with the one before, unless that is in another language.
func (s *Step) follow(last *Step) {
	if last == nil || s.Kind == Assembly || s.Kind == Stage && last.Kind != Stage {
		s.Before, s.Changed = s.After, true
		if s.Kind != Input {
			s.Size = len(s.After.Lines)
		}
		s.Added = 0
		return
	}
	if s.Before = last.After; s.Kind == Stage {
		s.CountLines()
	} else {
		s.Changed = !s.Before.SameText(s.After)
	}
	if slices.Equal(s.Before.Lines, s.After.Lines) {
		s.After = s.Before // so that the copy can be freed
	} else if !s.Changed {
		s.Added, s.Removed = 0, 0 // ops gave way to their doubles
	}
}

func (c *Compilation) number(id ir.OpID) Op {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ledger.numbers[id]
}

// Err returns what ended the compilation early, if anything did. Call it only once all steps are made.
func (c *Compilation) Err() error { return c.err }

// Diagnostics returns those of the steps made so far.
func (c *Compilation) Diagnostics() []Diagnostic {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return append([]Diagnostic{}, c.diagnostics...)
}

// Lineage returns an op's history in the steps made so far. It is zero if there is no such op.
func (c *Compilation) Lineage(op Op) Lineage {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ledger.lineage(op)
}

// Resolve returns the op that an anchor names, or 0.
func (c *Compilation) Resolve(anchor Anchor) Op {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ledger.resolve(anchor)
}

// ErrNoIR means that a step is not IR, but a stage of the back end.
var ErrNoIR = errors.New("this step has no IR")

// replay runs r up to the end of a step, and returns the step and its IR.
func (c *Compilation) replay(ctx context.Context, r *run, index int) (*Step, *ir.Op, error) {
	target, err := c.Step(ctx, index)
	if err != nil {
		return nil, nil, err
	}
	if !target.IsIR() {
		return nil, nil, ErrNoIR
	}
	var reached *ir.Op
	r.onStep = func(step *Step, module *ir.Op) bool {
		if step.Index == index {
			reached = module
		}
		return reached == nil
	}
	if err := r.run(ctx); reached == nil {
		return nil, nil, err
	}
	return target, reached, nil
}

// Scene returns the IR of a step.
func (c *Compilation) Scene(ctx context.Context, index int) (*Scene, error) {
	r := c.newRun()
	step, module, err := c.replay(ctx, r, index)
	return &Scene{Module: module, Step: step, run: r}, err
}
