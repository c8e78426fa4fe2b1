package visual

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dot"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// These bound the warnings and remarks of one step, and the characters that its pass prints.
const (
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
	debugger     *debugger

	module   *ir.Op
	steps    int             // how many are finished
	attempts []string        // the names of the rewrites under way
	printed  strings.Builder // by this step's pass
	reported int             // diagnostics in this step
	located  bool            // whether listings show locations
}

func (c *Compilation) newRun() *run {
	r := &run{job: c.job, names: newNames(), number: c.number}
	r.job.Printed = &r.printed
	recipe, _ := c.job.Recipe() // the run reports a bad one
	r.located = slices.ContainsFunc(recipe.Passes, func(step *passes.Step) bool { return step.Pass.OnLocations })
	return r
}

func (r *run) parsed(module *ir.Op) error {
	r.module = module
	r.names.rememberSource()
	return r.finishIR(&Step{Kind: Input, Name: "input"})
}

func (r *run) hooks() passes.Hooks {
	note := func(_ *passes.Step, d *ir.Diagnostic) {
		if r.reported++; r.reported <= maxDiagnostics {
			r.report(d)
		}
	}
	automatic := false // the pass under way
	return passes.Hooks{
		Listener: r, Tracer: r, Warn: note, Remark: note,
		Before: func(step *passes.Step) error {
			if automatic = step.Automatic; step.Note != "" {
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
			})
		},
		Substep: func(name string, lit []*ir.Op) {
			name = name[strings.LastIndexByte(name, '.')+1:] // ops of one schedule mostly share their prefix
			if err := r.finishIR(&Step{Kind: Pass, Name: name, Partial: true, Automatic: automatic, lit: lit}); err != nil {
				panic(passes.Stop{Err: err})
			}
		},
	}
}

func (r *run) finishIR(step *Step) error {
	if r.printed.Len() > 0 {
		r.report(&ir.Diagnostic{Severity: ir.Remark, Message: dot.Shorten(r.printed.String(), maxPrinted)})
		r.printed.Reset()
	}
	r.names.update(r.module)
	return r.finish(step, r.module)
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

// debugging reports whether the step under way is the one that a debugger follows.
func (r *run) debugging() bool { return r.debugger != nil && r.debugger.step == r.steps }

// Notify hears of a change to the IR.
func (r *run) Notify(event ir.Event) {
	switch event.Kind {
	case ir.OpReplacing:
		r.names.replace(event.Op.Results(), event.With)
	case ir.ArgReplacing:
		r.names.replace([]*ir.Value{event.Old}, event.With)
	}
	if r.onChange != nil {
		by := ""
		if len(r.attempts) > 0 {
			by = r.attempts[len(r.attempts)-1]
		}
		r.onChange(event, by)
	}
	if r.debugging() {
		r.debugger.hear(event)
	}
}

// Begin, Decline, FailedAt, End and Undo follow the rewriter's attempts.

func (r *run) Begin(attempt rewrite.Attempt) {
	if r.attempts = append(r.attempts, attempt.Name); r.debugging() {
		r.debugger.begin(attempt)
	}
}

func (r *run) Decline(reason string, culprit *ir.Value) {
	if r.debugging() {
		r.debugger.decline(reason, culprit)
	}
}

func (r *run) FailedAt(constraint ir.Loc) {
	if r.debugging() {
		r.debugger.failedAt(constraint)
	}
}

func (r *run) End(applied bool) {
	if r.attempts = r.attempts[:len(r.attempts)-1]; r.debugging() {
		r.debugger.end(applied)
	}
}

func (r *run) Undo(count int, reason string) {
	if r.debugging() {
		r.debugger.undo(count, reason)
	}
}

// listing returns the text of the module after a step. With exact its values have mlir-opt's names.
func (r *run) listing(step *Step, exact bool) *Listing {
	options := syntax.PrintOptions{Unverified: step.Failed, DebugInfo: r.located, LocalScope: r.located}
	if !exact {
		options.Name = r.names.name
	}
	return r.print(r.module, options)
}

// print returns the text of an op, with each line's own op.
func (r *run) print(root *ir.Op, options syntax.PrintOptions) *Listing {
	var spans syntax.Spans
	options.Spans = &spans
	listing := NewListing(syntax.String(root, options), ByOp)
	type openOp struct {
		end    int
		number Op
		source int32
	}
	open := []openOp{{end: math.MaxInt}} // the ops around the present line
	next, offset := spans.Ops, 0
	for i := range listing.Lines {
		line := &listing.Lines[i]
		start := offset + indentOf(line.Text)
		offset += len(line.Text) + 1
		for open[len(open)-1].end <= start {
			open = open[:len(open)-1]
		}
		for ; len(next) > 0 && next[0].Start <= start; next = next[1:] {
			if op := next[0].Op; next[0].End > start {
				open = append(open, openOp{next[0].End, r.number(op.ID()), int32(op.Loc.Line)})
			}
		}
		if n := len(open); n > 1 {
			line.Op, line.Source, line.Parent = open[n-1].number, open[n-1].source, open[n-2].number
		}
	}
	return listing
}

// report passes on the diagnostics in an error, which may be nil.
func (r *run) report(err error) {
	if r.onDiagnostic == nil {
		return
	}
	for _, d := range ir.Diagnostics(err) {
		r.onDiagnostic(r.convert(d))
	}
}

func (r *run) convert(d *ir.Diagnostic) Diagnostic {
	converted := Diagnostic{
		Severity: Severity(d.Severity.String()), Line: int(d.Loc.Line), Column: int(d.Loc.Col), Message: d.Message,
	}
	if d.Severity != ir.Error && d.Severity != ir.Note {
		converted.Step = r.steps
	}
	text := r.job.Source
	if file := d.Loc.Attr; file != nil && file.Kind == ir.SourceText && file.Name != sourceFile {
		converted.In, text = file.Name, r.job.Patterns // a fault in the pipeline has no fix
	}
	for _, note := range d.Notes {
		converted.Notes = append(converted.Notes, r.convert(note))
	}
	if fix := d.Fix; fix != nil {
		converted.Fix = &Fix{Title: fix.Title, Text: fix.Text}
		converted.Fix.Line, converted.Fix.Column = placeOf(text, fix.Start)
		converted.Fix.EndLine, converted.Fix.EndColumn = placeOf(text, fix.End)
	}
	return converted
}
