package visual

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// A Compilation is the timeline of a job, with the lineage of its ops.
//
// It keeps each step's text, but not its IR. Compilation is deterministic, so what
// needs the IR of an earlier step, or more detail than was kept, runs the job again.
type Compilation struct {
	*Timeline
	job       Job
	err       error // set before the timeline ends
	projector projector

	mu          sync.RWMutex // held to change, or from other goroutines to read, what follows
	ledger      *ledger
	diagnostics []Diagnostic
}

// Registry returns the dialects and passes that the compilation knows.
func (c *Compilation) Registry() *passes.Registry { return c.job.Registry }

// Compile returns the compilation of a job, which runs as its steps are asked
// for. The caller must call Close.
func Compile(job Job) *Compilation {
	c := &Compilation{job: job, ledger: newLedger(), projector: projector{turn: make(chan struct{}, 1)}}
	c.Timeline = NewTimeline(c.record)
	return c
}

// Close abandons the steps that were not made.
func (c *Compilation) Close() {
	c.Timeline.Close()
	c.projector.rewind()
}

func (c *Compilation) record(yield func(*Step) bool) {
	var last *Step
	r := c.newRun()
	if !c.job.TextOnly {
		r.onChange = c.hear
	}
	r.onDiagnostic = func(d Diagnostic) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.diagnostics = append(c.diagnostics, d)
	}
	r.onStep = func(step *Step, module *ir.Op) bool {
		switch {
		case module == nil:
		case step.idle:
			step.After, step.Size, step.Dialects = last.After, last.Size, last.Dialects
		case c.job.TextOnly:
			step.After = NewListing(syntax.String(module, r.optionsFor(step)), ByShape)
		default:
			c.enter(module, step)
			options := r.optionsFor(step)
			options.Name = r.names.name
			step.After = r.print(module, options)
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

func (c *Compilation) hear(event ir.Event, rewrite string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ledger.hear(event, rewrite)
}

func (c *Compilation) enter(module *ir.Op, step *Step) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ledger.enter(module, step)
	for _, id := range step.handles {
		step.Handles = append(step.Handles, c.ledger.numbers.get(id))
	}
}

// firstMachineStage is where the back end goes from its own instructions to the target's.
const firstMachineStage = "select instructions"

// follow compares a step with the one before, unless that is in another language.
func (s *Step) follow(last *Step) {
	s.Fresh = last == nil || s.changesLanguage(last)
	if s.Fresh {
		s.Before, s.Changed, s.Added = s.After, true, 0
		if s.Kind != Input {
			s.Size = len(s.After.Lines)
		}
		return
	}
	s.Before = last.After
	if s.Kind == Stage {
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

func (s *Step) changesLanguage(last *Step) bool {
	return s.Kind != Pass && (s.Kind != last.Kind || s.Name == firstMachineStage)
}

func (c *Compilation) number(id ir.OpID) Op {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ledger.numbers.get(id)
}

// Err returns what ended the compilation early, if anything did. Call it only once all steps are made.
func (c *Compilation) Err() error { return c.err }

// Diagnostics returns those of the steps made so far.
func (c *Compilation) Diagnostics() []Diagnostic {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return append([]Diagnostic{}, c.diagnostics...)
}

// Ops returns how many ops the steps made so far have shown.
func (c *Compilation) Ops() int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return len(c.ledger.ops) - 1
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

// irStep returns a step, unless it is a stage of the back end.
func (c *Compilation) irStep(ctx context.Context, index int) (*Step, error) {
	step, err := c.Step(ctx, index)
	if err == nil && !step.IsIR() {
		return nil, errors.New("this step has no IR")
	}
	return step, err
}
