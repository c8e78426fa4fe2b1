package trial

// A function may find a global as another entry has left it. To make up the contents would be unfair, since a pass may
// work out what a private global can hold. So the trial makes a real call first:
//
//	@set(3 : i32), then @get()

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
)

const (
	maxEarlierEntries = 3 // for each entry
	maxEarlierCalls   = 3 // of each of those
)

// addSequences gives each entry some runs that follow a call of another, with which it shares a global.
func (t *Trial) addSequences(program *interp.Program) {
	users := map[string][]*entry{}
	for _, e := range t.entries {
		if len(e.runs) > 0 && e.runs[0].input.hasOnlyScalars() {
			for _, global := range e.runs[0].input.globals {
				users[global] = append(users[global], e)
			}
		}
	}
	for _, e := range t.entries {
		own := e.plainRuns()
		for _, other := range e.sharersAmong(users) {
			for i, earlier := range other.plainRuns() {
				t.addSequence(program, e, earlier, own[i%len(own)])
			}
		}
	}
}

// sharersAmong returns the first few other entries that use one of the globals of e.
func (e *entry) sharersAmong(users map[string][]*entry) (sharers []*entry) {
	own := e.plainRuns()
	if len(own) == 0 {
		return nil
	}
	for _, global := range own[0].input.globals {
		for _, other := range users[global] {
			if len(sharers) == maxEarlierEntries {
				return sharers
			}
			if other != e && !slices.Contains(sharers, other) {
				sharers = append(sharers, other)
			}
		}
	}
	return sharers
}

// plainRuns returns the first few runs that are one call with ordinary values, which returns.
func (e *entry) plainRuns() (runs []run) {
	for _, r := range e.runs {
		isPlain := !r.input.extreme && !r.isSequence() && r.outcome.Err == nil
		if isPlain && len(runs) < maxEarlierCalls {
			runs = append(runs, r)
		}
	}
	return runs
}

func (t *Trial) addSequence(program *interp.Program, e *entry, earlier, later run) {
	input := later.input
	input.Args, input.earlier = slices.Clone(input.Args), &earlier.input
	input.floatWidth = narrower(input.floatWidth, earlier.input.floatWidth)
	steps := 2*(earlier.outcome.steps+later.outcome.steps) + extraEffort
	outcome := runIn(t.ctx, program, input, interp.Options{Steps: steps, Strict: true, IndexLimit: madeUpIndexLimit})
	if outcome.Err == nil {
		e.runs = append(e.runs, run{input, outcome})
	}
}

func (r run) isSequence() bool { return r.input.earlier != nil }

func (in Input) hasOnlyScalars() bool {
	return !slices.ContainsFunc(in.Args, func(a Argument) bool { return !ir.IsScalar(a.Type) })
}

// callEarlier makes the call that comes before an input's own, or returns false if it no longer fits its function.
func (c *caller) callEarlier(input Input) (matched bool) {
	function := c.Function(input.Function)
	if function == nil || function.Region(0).Empty() {
		return false
	}
	callable, _ := ir.As[ir.Callable](function)
	params, _ := callable.Signature()
	earlier := caller{Machine: c.Machine}
	args, matched := earlier.arguments(input, params)
	if matched {
		c.Call(function, args)
	}
	return matched
}
