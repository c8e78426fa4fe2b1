package visual

import (
	"context"
	"errors"
	"strings"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// These bound one step's warnings and remarks, the ops that it points at, and the characters that its pass prints.
const (
	maxHandles     = 300
	maxDiagnostics = 100
	maxPrinted     = 50_000
)

// errStopped ends a run whose watcher has seen enough.
var errStopped = errors.New("stopped")

// A run is one execution of a job, which keeps the names of values as it goes.
type run struct {
	job    Job
	names  *names
	number func(ir.OpID) Op

	// onStep hears of each step, with its IR or else its listing, and says whether to go on.
	onStep func(step *Step, module *ir.Op) bool
	// These may be nil.
	onChange     func(event ir.Event, by string)
	onDiagnostic func(Diagnostic)
	observer     observer
	observed     int // the index of the observer's step

	module   *ir.Op
	steps    int             // how many are finished
	attempts []string        // the names of the rewrites under way
	printed  strings.Builder // by this step's pass
	reported int             // diagnostics in this step
	spans    syntax.Spans    // kept only for its memory
	assumes  string          // what the pass under way takes for granted
	located  bool            // whether listings show locations
}

func (c *Compilation) newRun() *run {
	r := &run{job: c.job, names: newNames(), number: c.number}
	r.job.Printed = &r.printed
	r.located = c.job.ShowsLocations()
	return r
}

// newReplay returns a run that is to go no further than a step already made.
func (c *Compilation) newReplay() *run {
	r := c.newRun()
	r.job.verified = true
	return r
}

func (r *run) run(ctx context.Context) (err error) {
	named := r.names.given
	if r.job.TextOnly {
		named = nil
	}
	r.module, err = r.job.Read(named)
	if err != nil {
		return err
	}
	r.names.sourceEnds()
	if err := r.finishIR(&Step{Kind: Input, Name: "input"}); err != nil {
		return err
	}
	if err := r.job.Lower(ctx, r.module, r.hooks()); err != nil || r.job.Manual {
		return err
	}
	return r.generate()
}

// generate runs the back end, which only a panic can stop between its stages.
func (r *run) generate() (err error) {
	defer func() {
		if cause := recover(); cause == errStopped {
			err = errStopped
		} else if cause != nil {
			panic(cause)
		}
	}()
	observe := func(stage codegen.Stage) {
		if err := r.finishCode(&Step{Kind: Stage, Name: stage.Name, Summary: stage.Summary}, stage.Lines); err != nil {
			panic(err)
		}
	}
	program, err := r.job.generate(r.module, codegen.Options{Observe: observe})
	if err != nil {
		return err
	}
	step := &Step{Kind: Assembly, Name: "assembly", Summary: program.Target.Summary}
	return r.finishCode(step, program.Assembly(codegen.Intel))
}

func (r *run) hooks() passes.Hooks {
	note := func(_ *passes.Step, d *ir.Diagnostic) {
		r.reported++
		if r.reported <= maxDiagnostics {
			r.report(d)
		}
	}
	automatic := false // the pass under way
	hooks := passes.Hooks{
		Warn: note, Remark: note,
		Before: func(step *passes.Step) error {
			automatic, r.assumes = step.Automatic, ""
			if step.Pass.AssumesDistinctArgs && takesBuffers(r.module) {
				r.assumes = driver.DistinctArgs
			}
			if step.Note != "" {
				r.report(&ir.Diagnostic{Severity: ir.Remark, Message: step.Note})
			}
			return nil
		},
		After: func(step *passes.Step, outcome passes.Outcome) error {
			if errors.Is(outcome.Err, errStopped) {
				return nil
			}
			return r.finishIR(&Step{
				Kind: Pass, Name: step.Pass.Name, Options: step.Options.String(), Automatic: step.Automatic,
				Failed: outcome.Err != nil, Micros: outcome.Time.Microseconds(),
				idle: outcome.Err == nil && !outcome.Changed,
			})
		},
		Substep: func(name string, handles []*ir.Op) { r.finishSubstep(name, handles, automatic) },
	}
	if !r.job.TextOnly {
		hooks.Listener = r
	}
	if r.onChange != nil || r.observer != nil {
		hooks.Tracer = r
	}
	return hooks
}

func (r *run) finishSubstep(name string, handles []*ir.Op, automatic bool) {
	name = name[strings.LastIndexByte(name, '.')+1:] // ops of one schedule mostly share their prefix
	step := &Step{Kind: Pass, Name: name, Partial: true, Automatic: automatic}
	for _, op := range handles[:min(len(handles), maxHandles)] {
		step.handles = append(step.handles, op.ID())
	}
	if err := r.finishIR(step); err != nil {
		panic(passes.Stop{Err: err})
	}
}

func (r *run) finishIR(step *Step) error {
	step.Assumes = r.assumes
	if r.printed.Len() > 0 {
		r.report(&ir.Diagnostic{Severity: ir.Remark, Message: dot.Shorten(r.printed.String(), maxPrinted)})
		r.printed.Reset()
	}
	if !step.idle && !r.job.TextOnly && !r.isObserved() { // an observer's run ends here
		r.names.update(r.module)
	}
	return r.finish(step, r.module)
}

func (r *run) finishCode(step *Step, lines []codegen.Line) error {
	step.After = &Listing{Lines: make([]Line, len(lines))}
	for i, line := range lines {
		step.After.Lines[i] = Line{
			Text: line.Text, Op: r.number(line.Op), Source: int32(line.SourceLine), Loops: int32(line.LoopDepth),
		}
	}
	return r.finish(step, nil)
}

func (r *run) finish(step *Step, module *ir.Op) error {
	step.Index = r.steps
	if !r.onStep(step, module) {
		return errStopped
	}
	r.steps++
	r.reported = 0
	return nil
}
