// Package trial tests whether a compilation keeps what a program computes, by
// running the program after each step on the same inputs.
//
// A step may make a program more defined, but no less: a run that is undefined
// before the step says nothing, and poison may become any value.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/interpret"
)

// DefaultSteps bounds each run.
const DefaultSteps = 200_000_000

// Options configure a [Trial].
type Options struct {
	// Inputs, if given, replace those that would be generated for the one entry.
	Inputs []Input
	// Entry names the one function to run. Otherwise that is main, or without one, each public function.
	Entry string
	Seed  uint64
	Steps int64
}

// Allowances are what a step may do beyond keeping every bit.
type Allowances struct {
	Inexact      bool // floats may round otherwise
	DistinctArgs bool // memref arguments are assumed not to overlap
}

// Kind is the sort of a [Verdict].
type Kind uint8

// The kinds of verdict.
const (
	Agrees Kind = iota
	Differs
	CouldNotRun
	// Skipped is for native code that this host can't run.
	Skipped
)

// A Verdict is the outcome of comparing one step with the one before it.
type Verdict struct {
	Kind Kind
	// Inputs counts those on which the two agree.
	Inputs int
	// Tolerant says that floats were compared with a tolerance, and Distinct
	// that buffers which overlap were left out.
	Tolerant, Distinct bool
	// Unstable counts the inputs that are left out because rounding may change their results by any amount,
	// and NotNative those that abort or follow another call, which native code is not given.
	Unstable, NotNative int
	// Why is the reason for CouldNotRun or Skipped.
	Why error
	// Counterexample is set for Differs.
	Counterexample *Counterexample
}

// A Counterexample is an input on which two steps differ.
type Counterexample struct {
	Input Input
	// What names the result, buffer or output; Before and After are its two values.
	What, Before, After string

	expected *Outcome
	tolerant bool
}

func (v Verdict) String() string {
	switch v.Kind {
	case Differs:
		c := v.Counterexample
		return fmt.Sprintf("changes the result of %v: %s was %s, and is now %s", c.Input, c.What, c.Before, c.After)
	case CouldNotRun:
		return "could not run, because " + describe(v.Why)
	case Skipped:
		return "skipped, because " + describe(v.Why)
	}
	if v.Inputs == 0 {
		return "changes nothing that is run"
	}
	text := "agrees on " + ir.Plural(v.Inputs, "input")
	if v.Tolerant {
		text += ", floats within a tolerance"
	}
	if v.Distinct {
		text += ", with buffers that do not overlap"
	}
	if v.Unstable > 0 {
		text += fmt.Sprintf("; leaves out %d on which it differs, since no tolerance holds at edge values", v.Unstable)
	}
	if v.NotNative > 0 {
		text += fmt.Sprintf("; leaves out %d with an abort or an earlier call", v.NotNative)
	}
	return text
}

func describe(err error) string {
	d := ir.Diagnostics(err)[0]
	if d.Loc.Line == 0 {
		return d.Message
	}
	return fmt.Sprintf("%s (line %d)", d.Message, d.Loc.Line)
}

// A Trial follows one program through its steps.
type Trial struct {
	ctx       context.Context
	semantics *interp.Semantics
	options   Options
	entries   []*entry
	byName    map[string]*entry
}

// An entry is a function that the trial calls.
type entry struct {
	name string
	runs []run
	// unfit says why it can't be run at all.
	unfit error
	// inexact says that a step which may round otherwise has not been run on every input.
	inexact, distinct bool
}

// A run is an input with its last defined outcome.
type run struct {
	input   Input
	outcome *Outcome
}

var errNoEntry = errors.New("the module has no such function with a body")

// Start runs a valid module as it is before any step, and says on how many inputs it ran.
// The bundles of the registry say what its ops do.
func Start(ctx context.Context, registry *passes.Registry, module *ir.Op, options Options) (*Trial, Verdict) {
	options.Steps = cmp.Or(options.Steps, DefaultSteps)
	t := &Trial{ctx: ctx, semantics: interpret.Of(registry), options: options, byName: map[string]*entry{}}
	t.admit(module, Entries(module, options.Entry))
	t.addSequences(t.semantics.Load(module))
	var v Verdict
	for _, e := range t.entries {
		v.Inputs += len(e.runs)
	}
	return t, conclude(v, t.entries, nil)
}

// Fork returns a trial that goes on from where t is, and leaves t there.
func (t *Trial) Fork(ctx context.Context) *Trial {
	fork := &Trial{ctx: ctx, semantics: t.semantics, options: t.options, byName: map[string]*entry{}}
	for _, e := range t.entries {
		copied := *e
		copied.runs = slices.Clone(e.runs)
		for i := range copied.runs {
			copied.runs[i].input.Args = slices.Clone(e.runs[i].input.Args)
		}
		fork.entries = append(fork.entries, &copied)
		fork.byName[e.name] = &copied
	}
	return fork
}

// Admit starts afresh with those of some functions, in order of name, that are entries. It is for
// a program that comes to light piece by piece. The module need hold only what they use.
func (t *Trial) Admit(module *ir.Op, functions []string) (foundAny bool) {
	name := t.options.Entry
	if name == "" && t.byName[mainEntry] != nil {
		name = mainEntry
	}
	entries := slices.DeleteFunc(Entries(module, name), func(function *ir.Op) bool {
		_, wanted := slices.BinarySearch(functions, function.SymbolName())
		return !wanted
	})
	if len(entries) > 0 && entries[0].SymbolName() == mainEntry {
		t.entries, t.byName = nil, map[string]*entry{}
	}
	t.admit(module, entries)
	return len(entries) > 0
}

func (t *Trial) admit(module *ir.Op, functions []*ir.Op) {
	program := t.semantics.Load(module)
	for _, function := range functions {
		e := t.byName[function.SymbolName()]
		if e == nil {
			e = &entry{}
			t.entries = append(t.entries, e)
			t.byName[function.SymbolName()] = e
		}
		*e = entry{name: function.SymbolName()}
		e.runs, e.unfit = t.firstRuns(program, function)
	}
}

func conclude(v Verdict, entries []*entry, obstacle error) Verdict {
	for _, e := range entries {
		obstacle = cmp.Or(obstacle, e.unfit)
	}
	switch {
	case len(entries) == 0:
		obstacle = errNoEntry
	case obstacle == nil && v.Inputs == 0:
		obstacle = errors.New("no input is left on which the step must keep the result")
	}
	if obstacle != nil {
		v.Kind, v.Why = CouldNotRun, obstacle
	}
	return v
}

// Step compares a valid module with the last one that ran.
func (t *Trial) Step(module *ir.Op, allowed Allowances) Verdict {
	return t.step(module, t.entries, allowed)
}

// StepSome is like Step, for one that can affect only some functions, in order of name.
// The module need hold only what they use.
func (t *Trial) StepSome(module *ir.Op, functions []string, allowed Allowances) Verdict {
	for _, e := range t.entries { // the module may lack the function that is called first
		e.runs = slices.DeleteFunc(e.runs, run.isSequence)
	}
	var entries []*entry
	var others []string
	for _, function := range functions {
		if e := t.byName[function]; e != nil {
			entries = append(entries, e)
		} else {
			others = append(others, function)
		}
	}
	verdict := Verdict{Kind: Agrees}
	if entries != nil || t.entries == nil {
		verdict = t.step(module, entries, allowed)
	}
	if t.Admit(module, others) && verdict.Kind == Agrees {
		return Verdict{Kind: CouldNotRun, Why: errors.New("an entry could not be run before it")}
	}
	return verdict
}

func (t *Trial) step(module *ir.Op, entries []*entry, allowed Allowances) Verdict {
	var v Verdict
	var obstacle error
	program := t.semantics.Load(module)
	for _, e := range entries {
		if allowed.DistinctArgs {
			count := len(e.runs)
			e.runs = slices.DeleteFunc(e.runs, func(r run) bool { return r.input.overlaps() })
			e.distinct = e.distinct || len(e.runs) < count
		}
		v.Distinct = v.Distinct || e.distinct
		tolerant, stopped := e.inexact || allowed.Inexact, obstacle
		if !errors.Is(obstacle, interp.ErrLimit) { // one such wait is enough
			stopped = t.rerun(e, program, tolerant, &v)
		}
		if v.Counterexample != nil {
			return Verdict{Kind: Differs, Counterexample: v.Counterexample}
		}
		// If some runs keep an older outcome, the next step answers for this one's rounding too.
		e.inexact = tolerant && stopped != nil
		obstacle = cmp.Or(obstacle, stopped)
	}
	return conclude(v, entries, obstacle)
}

// rerun adds an entry's runs to a verdict, up to a counterexample or to the obstacle that it returns.
func (t *Trial) rerun(e *entry, program *interp.Program, tolerant bool, v *Verdict) (obstacle error) {
	for i, before := range e.runs {
		after := runIn(t.ctx, program, before.input, t.limitsAfter(before.outcome))
		if errors.Is(after.Err, errSignature) { // later steps could make it look as if the arguments fitted again
			e.runs, e.unfit = nil, after.Err
		}
		if after.isInconclusive() {
			return after.Err
		}
		changesInexactOps := !before.outcome.inexactWork.IsKeptIn(after.inexactWork)
		v.judge(&e.runs[i], after, tolerant || changesInexactOps)
		if v.Counterexample != nil {
			return nil
		}
	}
	return nil
}

// limitsAfter leaves room for a step to turn each op into many.
func (t *Trial) limitsAfter(before *Outcome) interp.Options {
	return interp.Options{Steps: 20*before.steps + t.options.Steps}
}

// judge adds one outcome to a verdict. Unless it is a counterexample, it becomes the run's last.
func (v *Verdict) judge(before *run, after *Outcome, tolerant bool) {
	c := compare(before.input, before.outcome, after, false)
	if c != nil && tolerant {
		c, v.Tolerant = compare(before.input, before.outcome, after, true), true
	}
	// Infinities, NaNs and values at a threshold make nonsense of a tolerance.
	isAtEdge := before.input.extreme || before.outcome.isAborted()
	isExcused := tolerant && isAtEdge && (after.Err == nil || after.isAborted())
	if c != nil && !isExcused {
		v.Counterexample = c
		return
	}
	if c == nil {
		v.Inputs++
	} else {
		v.Unstable++
	}
	if before.outcome.Err == nil && after.Err == nil {
		keepPoison(before.input, before.outcome, after)
	}
	if after.Err == nil || after.isAborted() {
		before.outcome = after
	}
}

// Refutes reports whether a valid module also differs from the step before the counterexample's.
func (t *Trial) Refutes(c *Counterexample, module *ir.Op) bool {
	after := runIn(t.ctx, t.semantics.Load(module), c.Input, t.limitsAfter(c.expected))
	return !after.isInconclusive() && compare(c.Input, c.expected, after, c.tolerant) != nil
}
