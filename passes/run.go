package passes

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// A pass fans out over a module's functions, and must give the same result however they are scheduled. So each function
// gets a Run of its own, with a scope for the ids of its new ops that is reserved beforehand. All that would be shared
// (diagnostics, statistics, changes outside the function) waits in a tally, and the tallies are taken in afterwards, in
// the functions' order.

// A Run is one pass at work on one op. It is the pass's rewriter, and gives its options.
type Run struct {
	*rewrite.Rewriter
	Options
	Op      *ir.Op
	Manager *Manager

	ctx  context.Context
	step *Step
	// nested is set within a fan-out, where scopes can't be reserved in a fixed order.
	nested bool
	tally
}

// A tally is what a run leaves for the one that started it.
type tally struct {
	changes, rewrites int // of the runs that it started in turn
	statistics        map[string]int
	diagnostics       []report
	deferred          []func(*rewrite.Rewriter)
}

func (r *Run) enterScope(scope uint32) {
	rw, hooks := r.Rewriter, &r.Manager.Hooks
	rw.Arena.EnterScope(scope)
	rw.Arena.Meter = &r.Manager.growth
	rw.Changes, rw.Rewrites = 0, 0
	rw.Listener, rw.Tracer = hooks.Listener, hooks.Tracer
	rw.At, rw.Loc, rw.Origin = ir.Point{}, r.Op.Loc, ir.Origin{Op: r.Op.ID()}
	rw.Ongoing = rewrite.Attempt{}
	own := r.control()
	switch {
	case own == nil:
		rw.Control = hooks.Control
	case hooks.Control == nil:
		rw.Control = own
	default:
		rw.Control = func(attempt rewrite.Attempt) bool { return own(attempt) && hooks.Control(attempt) }
	}
}

func (r *Run) outcome(start time.Time, err error) Outcome {
	return Outcome{
		Changed: r.Changes+r.changes > 0, Rewrites: int(r.Rewrites) + r.rewrites,
		Statistics: r.statistics, Time: time.Since(start), Err: err,
	}
}

// each runs work on isolated ops, in parallel where that is allowed. Whatever
// the timing, ids, diagnostics and deferred changes come out in the ops' order.
func (r *Run) each(ops []*ir.Op, work func(*Run) error) error {
	if r.nested {
		return r.eachInTurn(ops, work)
	}
	m, workers := r.Manager, ir.Workers(len(ops))
	if m.Sequential || m.isWatched() {
		workers = 1
	}
	for len(m.workers) < workers {
		m.workers = append(m.workers, rewrite.New())
	}
	for _, rw := range m.workers {
		rw.Symbols = ir.Symbols{}
	}
	firstScope := m.newScopes(len(ops))
	tallies, faults := make([]tally, len(ops)), make([]error, len(ops))
	ir.Parallel(workers, len(ops), func(worker, i int) {
		child := &Run{
			Rewriter: m.workers[worker], Options: r.Options, Op: ops[i], Manager: m,
			ctx: r.ctx, step: r.step, nested: true,
		}
		child.enterScope(firstScope + uint32(i))
		child.Context = r.Context
		child.Defer = func(change func(*rewrite.Rewriter)) { child.deferred = append(child.deferred, change) }
		faults[i] = r.ctx.Err()
		if faults[i] == nil && !m.growth.isPastLimit() {
			faults[i] = child.guarded(work)
		}
		tallies[i] = child.tally
		tallies[i].changes, tallies[i].rewrites = child.Changes, int(child.Rewrites)
	})
	if m.growth.isPastLimit() {
		r.changes++
		return m.growth.refusal() // what the functions left is half made
	}
	for _, t := range tallies {
		r.absorb(t)
	}
	return cmp.Or(r.ctx.Err(), errors.Join(faults...))
}

func (r *Run) eachInTurn(ops []*ir.Op, work func(*Run) error) (err error) {
	outer := r.Op
	for _, r.Op = range ops {
		err = errors.Join(err, work(r))
	}
	r.Op = outer
	return err
}

func (r *Run) absorb(t tally) {
	r.changes, r.rewrites = r.changes+t.changes, r.rewrites+t.rewrites
	r.diagnostics = append(r.diagnostics, t.diagnostics...)
	for name, count := range t.statistics {
		r.Count(name, count)
	}
	for _, change := range t.deferred {
		r.Outside(change)
	}
}

// Nested runs other passes on r.Op, as part of this one.
func (r *Run) Nested(pipeline Pipeline) error {
	step, options, context := r.step, r.Options, r.Context
	defer func() { r.step, r.Options, r.Context = step, options, context }()
	for _, r.step = range pipeline {
		r.Options = r.step.Options
		r.survey()
		ops := r.step.targets(r.Op)
		if r.step.Pass.On == Function {
			ops = slices.DeleteFunc(ops, func(op *ir.Op) bool { return op.Region(0).Empty() })
		}
		if err := r.eachInTurn(ops, r.step.Pass.work); err != nil {
			return err
		}
	}
	return nil
}

// NestedOn is like [Run.Nested], on another op within r.Op.
func (r *Run) NestedOn(op *ir.Op, pipeline Pipeline) error {
	return r.eachInTurn([]*ir.Op{op}, func(r *Run) error { return r.Nested(pipeline) })
}

// RunPasses is like [Run.Nested], for a pipeline in textual form.
func (r *Run) RunPasses(text string) error {
	pipeline, err := r.Manager.Registry.ParsePipeline(text)
	if err != nil {
		return err
	}
	return r.Nested(pipeline)
}

// WantsRemarks reports whether anyone would read a remark or the reason for a decline.
func (r *Run) WantsRemarks() bool { return r.Manager.Remark != nil || r.Tracer != nil }

// Remark tells the user why the pass left an op alone, or what it did that may
// surprise. It returns false, and within an attempt it is also the reason for declining.
func (r *Run) Remark(op *ir.Op, format string, args ...any) bool {
	return r.RemarkAt(op, nil, format, args...)
}

// RemarkAt is like [Run.Remark], and points at the value that is the cause.
func (r *Run) RemarkAt(op *ir.Op, culprit *ir.Value, format string, args ...any) bool {
	if r.Manager.Remark != nil {
		remark := op.Diagnose(ir.Remark, format, args...)
		if culprit != nil {
			remark.Notes = []*ir.Diagnostic{{Severity: ir.Note, Loc: culprit.Loc(), Message: "the value is defined here"}}
		}
		r.diagnostics = append(r.diagnostics, report{remark, r.Manager.Remark})
	}
	return r.DeclineAt(culprit, format, args...)
}

// Report passes on what the user must see without asking: a warning, or a remark that the input itself calls for.
func (r *Run) Report(d *ir.Diagnostic) {
	if r.Manager.Warn != nil {
		r.diagnostics = append(r.diagnostics, report{d, r.Manager.Warn})
	}
}

// A report is a diagnostic, and the hook that it waits for.
type report struct {
	diagnostic *ir.Diagnostic
	hook       func(*Step, *ir.Diagnostic)
}

func (r *Run) flushDiagnostics() {
	for _, waiting := range r.diagnostics {
		waiting.hook(r.step, waiting.diagnostic)
	}
}

// Count adds to one of the pass's statistics.
func (r *Run) Count(name string, n int) {
	if r.statistics == nil {
		r.statistics = map[string]int{}
	}
	r.statistics[name] += n
}

// Substep marks the end of a stage within the pass, with the ops that it points at.
func (r *Run) Substep(name string, lit []*ir.Op) {
	if r.Manager.Substep != nil {
		r.Manager.Substep(name, lit)
	}
}

// Out returns where a pass prints its result.
func (r *Run) Out() io.Writer { return cmp.Or(r.Manager.Out, io.Discard) }

// Log returns where a pass prints its reports.
func (r *Run) Log() io.Writer { return cmp.Or(r.Manager.Log, io.Discard) }
