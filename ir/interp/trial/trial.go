// Package trial tests whether a compilation keeps what a program computes, by
// running the program after each step on the same inputs.
//
// A step may make a program more defined, but no less: a run that is undefined
// before the step says nothing, and poison may become any value.
package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
)

// DefaultSteps bounds each run.
const DefaultSteps = 200_000_000

// Options configure a [Trial].
type Options struct {
	// Inputs, if given, replace those that would be generated.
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
)

// A Verdict is the outcome of comparing one step with the one before it.
type Verdict struct {
	Kind Kind
	// Inputs counts those on which the two agree.
	Inputs int
	// Tolerant says that floats were compared with a tolerance, and Distinct
	// that buffers which overlap were left out.
	Tolerant, Distinct bool
	// Why is the reason for CouldNotRun.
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
	}
	text := "agrees on " + ir.Plural(v.Inputs, "input")
	if v.Tolerant {
		text += ", floats within a tolerance"
	}
	if v.Distinct {
		text += ", with buffers that do not overlap"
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
	ctx     context.Context
	options Options
	runs    []run
	// unfit says why some function can't be run at all.
	unfit error
	// inexact says that the last IR seen lets floats round otherwise.
	inexact, distinct bool
}

// A run is an input with its last defined outcome.
type run struct {
	input   Input
	outcome *Outcome
}

// Start runs a valid module as it is before any step, and says on how many inputs it ran.
func Start(ctx context.Context, module *ir.Op, options Options) (*Trial, Verdict) {
	t := &Trial{ctx: ctx, options: options, inexact: allowsInexact(module)}
	if t.options.Steps == 0 {
		t.options.Steps = DefaultSteps
	}
	functions := Entries(module, options.Entry)
	if options.Inputs != nil {
		t.admit(module, options.Inputs)
	} else if len(functions) == 0 {
		t.unfit = errors.New("the module has no such function with a body")
	} else {
		for _, function := range functions {
			inputs, err := Generate(function, options.Seed)
			t.unfit = errors.Join(t.unfit, err)
			t.admit(module, inputs)
		}
	}
	return t, t.conclude(Verdict{Inputs: len(t.runs)}, nil)
}

// admit keeps the inputs of one function on which it is defined, and fewer of them if it is slow.
func (t *Trial) admit(module *ir.Op, inputs []Input) {
	const effort = 4_000_000
	var fault error
	before, steps := len(t.runs), int64(0)
	for _, input := range inputs {
		outcome := Run(t.ctx, module, input, t.options.Steps)
		if outcome.Err == nil {
			t.runs = append(t.runs, run{input, outcome})
		} else if fault == nil {
			fault = outcome.Err
		}
		if steps += outcome.steps; steps > effort && (len(t.runs) > before || errors.Is(outcome.Err, interp.ErrLimit)) {
			break
		}
	}
	if len(t.runs) == before {
		t.unfit = errors.Join(t.unfit, fault)
	}
}

func (t *Trial) conclude(v Verdict, obstacle error) Verdict {
	if v.Why = errors.Join(obstacle, t.unfit); v.Why == nil && v.Inputs == 0 {
		v.Why = errors.New("no input is left on which the step must keep the result")
	}
	if v.Why != nil {
		v.Kind = CouldNotRun
	}
	return v
}

// Step compares a valid module with the last one that ran.
func (t *Trial) Step(module *ir.Op, allowed Allowances) Verdict {
	tolerant := t.inexact || allowed.Inexact
	if t.inexact = allowsInexact(module); allowed.DistinctArgs {
		count := len(t.runs)
		t.runs = slices.DeleteFunc(t.runs, func(r run) bool { return r.input.overlaps() })
		t.distinct = t.distinct || len(t.runs) < count
	}
	v := Verdict{Distinct: t.distinct}
	var obstacle error
	for i, before := range t.runs {
		after := Run(t.ctx, module, before.input, 20*before.outcome.steps+t.options.Steps)
		if after.isInconclusive() {
			obstacle = after.Err
			break
		}
		c := compare(before.input, before.outcome, after, false)
		if c != nil && tolerant {
			c, v.Tolerant = compare(before.input, before.outcome, after, true), true
			// Infinities and NaNs make nonsense of a tolerance.
			if c != nil && before.input.extreme && after.Err == nil {
				t.runs[i].outcome = after
				continue
			}
		}
		if c != nil {
			return Verdict{Kind: Differs, Counterexample: c}
		}
		t.runs[i].outcome = after
		v.Inputs++
	}
	return t.conclude(v, obstacle)
}

// Refutes reports whether a valid module also differs from the step before the counterexample's.
func (t *Trial) Refutes(c *Counterexample, module *ir.Op) bool {
	after := Run(t.ctx, module, c.Input, 20*c.expected.steps+t.options.Steps)
	return !after.isInconclusive() && compare(c.Input, c.expected, after, c.tolerant) != nil
}

// allowsInexact reports whether a module has ops whose floats may be reordered or rounded otherwise.
func allowsInexact(module *ir.Op) bool {
	for op := range module.Walk() {
		if op.IntAttr("fastmath") != 0 || op.IntAttr("fastmathFlags") != 0 || isUnordered(op) {
			return true
		}
	}
	return false
}
