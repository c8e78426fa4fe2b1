package passes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/rewrite"
)

// A Machine is what cost models know of the processor that code is for.
type Machine struct {
	VectorBits, VectorRegisters int
}

// A Manager runs passes on one module. Use one per compilation: it numbers the
// scopes that keep op ids distinct.
type Manager struct {
	Registry *Registry
	Hooks
	// Sequential runs everything on the calling goroutine. Hooks that see single ops imply it.
	Sequential bool
	SkipVerify bool

	// Out receives what a pass prints as its result, and Log what it reports. Either may be nil.
	Out, Log io.Writer
	// Untrusted forbids passes to touch files.
	Untrusted bool
	// UserPatterns is the source of the patterns that --apply-patterns applies, and PatternsFile its name.
	UserPatterns, PatternsFile string
	Machine                    Machine

	scopes  uint32
	growth  growth
	calls   *alias.Calls
	ranks   ranks // as the present step began
	workers []*rewrite.Rewriter
}

// Hooks let a caller watch a pipeline. Any may be nil. An error from one stops the run.
type Hooks struct {
	// Before and After surround each step, on the whole module. After also runs when the step failed.
	Before func(step *Step) error
	After  func(step *Step, outcome Outcome) error
	// Skip may leave a step out.
	Skip func(step *Step) bool
	// BeforeOp and AfterOp surround the run of a step on one op.
	BeforeOp func(step *Step, op *ir.Op)
	AfterOp  func(step *Step, op *ir.Op, outcome Outcome)
	// Substep hears of a stage within a pass, such as one op of a transform
	// schedule, with the ops that the stage points at.
	Substep func(name string, lit []*ir.Op)

	// Listener and Tracer are attached to the rewriter of every pass.
	Listener ir.Listener
	Tracer   rewrite.Tracer
	// Control vetoes rewrites, besides what each step's options do.
	Control func(rewrite.Attempt) bool
	// Warn receives warnings and the remarks of schedules, and Remark the passes' remarks on what they did not do.
	Warn, Remark func(step *Step, d *ir.Diagnostic)
}

// An Outcome is how a step went.
type Outcome struct {
	Changed bool
	// Rewrites counts those applied, and Statistics what the pass counted itself.
	Rewrites   int
	Statistics map[string]int
	Time       time.Duration
	Err        error
}

// Run runs a pipeline, and verifies the module after each step that changed it.
func (m *Manager) Run(ctx context.Context, module *ir.Op, pipeline Pipeline) error {
	for _, step := range pipeline {
		if _, err := m.RunStep(ctx, module, step); err != nil {
			return err
		}
	}
	return nil
}

// RunStep runs one step, and reports whether it changed the module.
func (m *Manager) RunStep(ctx context.Context, module *ir.Op, step *Step) (changed bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if m.Skip != nil && m.Skip(step) {
		return false, nil
	}
	if m.Before != nil {
		if err := m.Before(step); err != nil {
			return false, err
		}
	}
	start := time.Now()
	m.surveyCalls(module, step)
	m.ranks = ranksFor(step, module)
	m.growth.begin(module, step)
	r := &Run{Op: module, Options: step.Options, Manager: m, ctx: ctx, step: step, Rewriter: rewrite.New()}
	r.enterScope(m.newScopes(1))
	r.survey()
	if ops := step.targets(module); len(ops) == 1 && ops[0] == module {
		err = r.runPass()
	} else {
		err = r.each(ops, (*Run).runPass)
	}
	outcome := r.outcome(start, err)
	if err == nil && outcome.Changed && !m.SkipVerify {
		outcome.Err = blame(ir.Verify(module, m.Registry.Dialects...), step)
	}
	r.flushDiagnostics()
	if m.After != nil {
		outcome.Err = errors.Join(outcome.Err, m.After(step, outcome))
	}
	return outcome.Changed, outcome.Err
}

// newScopes reserves count scopes and returns the first.
func (m *Manager) newScopes(count int) uint32 {
	m.scopes += uint32(count)
	return m.scopes - uint32(count) + 1
}

func (m *Manager) isWatched() bool {
	seesRewrites := m.Listener != nil || m.Tracer != nil || m.Control != nil
	seesOps := m.BeforeOp != nil || m.AfterOp != nil || m.Substep != nil
	return seesRewrites || seesOps
}

func blame(err error, step *Step) error {
	for _, d := range ir.Diagnostics(err) {
		d.Message += " (after " + step.Pass.Name + ")"
	}
	return err
}

// targets returns the ops that a step runs on.
func (s *Step) targets(root *ir.Op) []*ir.Op {
	ops := []*ir.Op{root}
	descend := func(wanted func(*ir.Op) bool) {
		parents := ops
		ops = nil
		for _, parent := range parents {
			for _, region := range parent.Regions() {
				for op := range region.Ops() {
					if op.Has(ir.IsolatedFromAbove) && wanted(op) {
						ops = append(ops, op)
					}
				}
			}
		}
	}
	for _, name := range s.Nesting {
		descend(func(op *ir.Op) bool { return name == "any" || op.Name() == name })
	}
	if s.Pass.On == Function && len(ops) > 0 && !ir.Implements[ir.Callable](ops[0].Def) {
		descend(func(op *ir.Op) bool { return ir.Implements[ir.Callable](op.Def) })
	}
	return ops
}

// runPass runs the step's pass on r.Op.
func (r *Run) runPass() (err error) {
	m, pass, start := r.Manager, r.step.Pass, time.Now()
	if pass.On == Function && (!ir.Implements[ir.Callable](r.Op.Def) || r.Op.Region(0).Empty()) {
		return nil
	}
	if m.BeforeOp != nil {
		m.BeforeOp(r.step, r.Op)
	}
	err = r.guarded(pass.work)
	if m.AfterOp != nil {
		m.AfterOp(r.step, r.Op, r.outcome(start, err))
	}
	return err
}

func (r *Run) survey() {
	r.Context = nil
	if r.step.Pass.Survey != nil {
		r.Context = r.step.Pass.Survey(r.Op)
	}
}

func (p *Pass) work(r *Run) error {
	if p.Run == nil {
		return r.Greedy(r.Manager.Registry.PatternsOf(p), rewrite.GreedyOptions{})
	}
	return p.Run(r)
}

// A Stop is a panic with which a hook or a limit ends a pass in the middle. The run returns its Err.
type Stop struct{ Err error }

// guarded turns a panic into an error, so that a fault in a pass loses no earlier step.
func (r *Run) guarded(work func(*Run) error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Stop:
			err = cause.Err
		default:
			err = r.internalError(cause)
			if log := r.Manager.Log; log != nil && !r.Manager.Untrusted {
				fmt.Fprintf(log, "panic: %v\n%s", cause, debug.Stack())
			}
		}
	}()
	return work(r)
}

// internalError reports a panic at the op that was being rewritten, or else at the one that the pass runs on.
func (r *Run) internalError(cause any) error {
	if attempt := r.Ongoing; attempt.Op != nil {
		return attempt.Op.Diagnose(ir.Error, "internal error in %s: %v (in %v)", r.step.Pass.Name, cause, attempt)
	}
	return r.Op.Diagnose(ir.Error, "internal error in %s: %v", r.step.Pass.Name, cause)
}
