package driver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp/trial"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// A LogCheck checks the passes of another compiler from the dumps in its log.
type LogCheck struct {
	Registry *passes.Registry
	Options  trial.Options
	// Report hears the verdict on each pass that changed the IR.
	Report func(pass string, verdict trial.Verdict)

	module  *ir.Op // as the dumps so far leave it
	trial   *trial.Trial
	pending map[string]string // by function, or "" for the module: the pass that a "before" dump announced
}

// Add takes the next dump: of the module, or of one function. pass is the one
// that it follows or, if before is set, precedes. The input has neither.
func (c *LogCheck) Add(ctx context.Context, text, function, pass string, before bool) {
	blamed := pass
	if before {
		blamed = c.announce(function, pass)
	}
	dumped, err := syntax.Parse(text, syntax.ParseOptions{Dialects: c.Registry.Dialects, AllowUnregistered: true})
	if err != nil {
		c.Report(pass, trial.Verdict{Kind: trial.CouldNotRun, Why: err})
		c.module, c.trial = nil, nil
		return
	}
	known, changed := c.absorb(dumped, function)
	if !changed {
		return
	}
	module := withoutBrokenFunctions(c.module)
	if !known || c.trial == nil {
		c.trial, _ = trial.Start(ctx, module, c.Options)
		if blamed != "" && !before {
			c.Report(blamed, trial.Verdict{Kind: trial.CouldNotRun, Why: errNoEarlierDump})
		}
		return
	}
	c.Report(blamed, c.trial.Step(module, AllowancesOf(c.Registry.Pass(blamed))))
}

var errNoEarlierDump = errors.New(
	"the log does not show the IR before it; give the input FILE too, or add --mlir-print-ir-before-all")

// announce notes the pass that is about to run, and returns the one that has just run on the same IR.
func (c *LogCheck) announce(function, pass string) (finished string) {
	finished = cmp.Or(c.pending[function], c.pending[""])
	if function == "" {
		finished = c.solePending()
	}
	if function == "" || c.pending == nil {
		c.pending = map[string]string{}
	}
	c.pending[function] = pass
	return finished
}

// solePending returns the pass that ran last: the one announced for the functions, or else for the module.
func (c *LogCheck) solePending() string {
	var announced []string
	for function, pass := range c.pending {
		if function != "" {
			announced = append(announced, pass)
		}
	}
	if len(announced) > 0 {
		return slices.Min(announced)
	}
	return c.pending[""]
}

// absorb makes a dump part of the module, and says whether there was an earlier version of it, and whether it differs.
func (c *LogCheck) absorb(dumped *ir.Op, function string) (known, changed bool) {
	if function == "" || c.module == nil {
		earlier := c.module
		c.module = dumped
		return earlier != nil && function == "", earlier == nil || !ir.Equivalent(earlier, dumped)
	}
	newer, older := dumped.Body().First(), new(ir.Symbols).In(c.module, function)
	c.module.Body().Insert(newer, older)
	if older == nil {
		return false, true
	}
	older.Detach()
	return true, !ir.Equivalent(older, newer)
}

// withoutBrokenFunctions returns a copy of a module less the functions that are
// invalid, as those are that use symbols which the log has not shown.
func withoutBrokenFunctions(module *ir.Op) *ir.Op {
	module = ir.NewBuilder().Clone(module, nil)
	for err := ir.Verify(module); err != nil; err = ir.Verify(module) {
		culprit, faulty := module.Body().First(), ir.Diagnostics(err)[0].Op
		for op := range module.Region(0).Walk() {
			if op.ID() == faulty {
				culprit = module.Body().Ancestor(op)
			}
		}
		if culprit == nil {
			break
		}
		culprit.Erase()
	}
	return module
}
