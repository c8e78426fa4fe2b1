package driver

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// A LogCheck checks the passes of another compiler from the dumps in its log.
type LogCheck struct {
	Registry *passes.Registry
	Options  trial.Options
	// Report hears the verdict on each pass that changed the IR.
	Report func(pass string, verdict trial.Verdict)

	module  *dumpedModule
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
	var known bool
	if function == "" || c.module == nil {
		known = c.takeModule(ctx, dumped, blamed)
	} else {
		known = c.takeFunction(dumped, blamed)
	}
	if !known && blamed != "" && !before {
		c.Report(blamed, trial.Verdict{Kind: trial.CouldNotRun, Why: errNoEarlierDump})
	}
}

// takeModule checks a dump of everything, and says whether there was an earlier one to compare it with.
func (c *LogCheck) takeModule(ctx context.Context, dumped *ir.Op, pass string) (known bool) {
	earlier := c.module
	c.module = newDumpedModule(dumped)
	if earlier != nil && ir.Equivalent(earlier.op, dumped) {
		return true
	}
	module := ir.NewBuilder().Clone(dumped, nil)
	_ = dropBroken(module) // a run that needs one of them says that it is missing
	if earlier == nil {
		c.trial, _ = trial.Start(ctx, c.Registry, module, c.Options)
		return false
	}
	c.Report(pass, c.trial.Step(module, AllowancesOf(c.Registry.Pass(pass))))
	return true
}

// takeFunction does the same for a dump of one function. It runs only what that function can affect.
func (c *LogCheck) takeFunction(dumped *ir.Op, pass string) (known bool) {
	function := dumped.Body().First()
	used := slices.Collect(maps.Keys(c.module.uses[function.SymbolName()])) // a global still counts after its last store is lost
	older := c.module.replace(function)
	if older != nil && ir.Equivalent(older, function) {
		return true
	}
	affected := c.module.affectedBy(function.SymbolName())
	excerpt := c.module.excerpt(append(used, affected...))
	fault := dropBroken(excerpt)
	if older == nil {
		c.trial.Admit(excerpt, affected)
		return false
	}
	verdict := c.trial.StepSome(excerpt, affected, AllowancesOf(c.Registry.Pass(pass)))
	if fault != nil && verdict.Kind != trial.Differs && verdict.Inputs == 0 {
		verdict = trial.Verdict{Kind: trial.CouldNotRun, Why: fault}
	}
	c.Report(pass, verdict)
	return true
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
