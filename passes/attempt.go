package passes

import (
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
)

// Attempt runs one named step of a pass on an op, as Try does. An error from
// the step is why it declined, and becomes a remark.
func (r *Run) Attempt(name string, op *ir.Op, step func() error) bool {
	return r.Try(name, op, func() bool {
		before := r.Changes
		if err := step(); err != nil && r.WantsRemarks() {
			r.Remark(op, "can't %s: %v", strings.ReplaceAll(name, "-", " "), err)
		}
		return r.Changes != before
	})
}

// Aliases returns a new analysis with what the running pass may assume: see [Pass.AssumesDistinctArgs].
func (r *Run) Aliases() alias.Analysis {
	if r.Manager.calls == nil {
		return alias.Analysis{}
	}
	return alias.Analysis{Distinct: r.Manager.calls.Distinct}
}

// surveyCalls looks at a module's calls before a step's functions start to change in parallel.
func (m *Manager) surveyCalls(module *ir.Op, step *Step) {
	m.calls = nil
	if step.Pass.AssumesDistinctArgs {
		m.calls = alias.SurveyCalls(module)
	}
}
