// Package plan derives the pipeline that takes IR to a goal, such as the llvm dialect, from what each pass
// declares that it removes and produces.
//
// The passes are put in one order, in which each comes before those that remove what it produces (order.go). Then,
// again and again, the planner looks at the ops that are left and runs the first pass that has something to do. So a
// pass that does not apply is never run, and one runs again if a later pass has made more work for it.
package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/passes"
)

// maxSteps stops passes that lower to each other's ops for ever.
const maxSteps = 64

// Lower runs lowering passes until only the ops that a goal takes are left, and returns the passes.
func Lower(ctx context.Context, m *passes.Manager, module *ir.Op, goal string) (pipeline passes.Pipeline, err error) {
	if goals := m.Registry.Goals(); !slices.Contains(goals, goal) {
		return nil, fmt.Errorf("there is no way down to '%s'; the goals are: %s", goal, strings.Join(goals, ", "))
	}
	order := inOrder(m.Registry.Lowerings(goal))
	idle := map[*passes.Pass]bool{} // those that changed nothing since the IR last did
	for {
		left := census(m.Registry, module, goal)
		next := slices.IndexFunc(order, func(pass *passes.Pass) bool { return !idle[pass] && applies(pass.Lowering, left) })
		if next < 0 || len(pipeline) >= maxSteps {
			return pipeline, explain(ctx, m, module, left, goal)
		}
		pass, before := order[next], len(pipeline)
		pipeline, err = Run(ctx, m, module, pipeline, cmp.Or(pass.Lowering.Flags, "--"+pass.Name))
		if err != nil {
			return pipeline, err
		}
		if len(pipeline) > before {
			clear(idle)
		}
		idle[pass] = true
	}
}

// Run runs passes that the user did not ask for. It appends those that change the module, or fail, to the ones that ran.
func Run(ctx context.Context, m *passes.Manager, module *ir.Op, ran passes.Pipeline, flags string) (passes.Pipeline, error) {
	steps, err := m.Registry.Parse(flags)
	if err != nil {
		return ran, err
	}
	for _, step := range steps {
		step.Automatic = true
		changed, err := m.RunStep(ctx, module, step)
		if changed || err != nil {
			ran = append(ran, step)
		}
		if err != nil {
			return ran, err
		}
	}
	return ran, nil
}

// census lists the ops that are still to be lowered, by kind, in order of first appearance.
func census(registry *passes.Registry, module *ir.Op, goal string) (kinds [][]*ir.Op) {
	const final = -1
	positions := ir.Table[int]{builtin.Module: final} // in kinds
	for op := range module.Region(0).Walk() {
		at, known := positions[op.Def]
		if !known {
			at = final
			if !registry.IsFinal(op.Def.DialectName(), goal) {
				at, kinds = len(kinds), append(kinds, nil)
			}
			positions[op.Def] = at
		}
		if at != final {
			kinds[at] = append(kinds[at], op)
		}
	}
	return kinds
}

func applies(l *passes.Lowering, kinds [][]*ir.Op) bool {
	return slices.ContainsFunc(kinds, func(ops []*ir.Op) bool { return l.Covers(ops[0].Def) && slices.ContainsFunc(ops, l.Accepts) })
}
