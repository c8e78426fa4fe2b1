// Package plan derives the pipeline that takes IR to the llvm dialect from
// what each pass declares that it removes and produces.
package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/passes"
)

// maxSteps stops passes that lower to each other's ops for ever.
const maxSteps = 64

// backEndDialects are those that code generation takes as they are.
var backEndDialects = []string{"llvm", "x86vector", "arm_neon"}

// Lower runs lowering passes until only the llvm dialect is left, and returns
// them. Each is chosen by looking at what the one before it left.
func Lower(ctx context.Context, m *passes.Manager, module *ir.Op) (pipeline passes.Pipeline, err error) {
	order := lowerings(m.Registry)
	idle := map[*passes.Pass]bool{} // those that changed nothing since the IR last did
	for len(pipeline) < maxSteps {
		left := census(module)
		next := slices.IndexFunc(order, func(pass *passes.Pass) bool { return !idle[pass] && applies(pass.Lowering, left) })
		if next < 0 {
			return pipeline, explain(m.Registry, left)
		}
		pass, before := order[next], len(pipeline)
		if pipeline, err = Run(ctx, m, module, pipeline, cmp.Or(pass.Lowering.Flags, "--"+pass.Name)); err != nil {
			return pipeline, err
		}
		if len(pipeline) > before {
			clear(idle)
		}
		idle[pass] = true
	}
	return pipeline, explain(m.Registry, census(module))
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
func census(module *ir.Op) (kinds [][]*ir.Op) {
	const lowered = -1
	var position ir.Table[int] // in kinds, plus one
	for op := range module.Region(0).Walk() {
		at := position.Get(op.Def)
		if at == 0 {
			if at = lowered; !slices.Contains(backEndDialects, op.Def.DialectName()) && !op.Is(builtin.Module) {
				kinds = append(kinds, nil)
				at = len(kinds)
			}
			if !op.Has(ir.Unregistered) {
				position.Set(op.Def, at)
			}
		}
		if at != lowered {
			kinds[at-1] = append(kinds[at-1], op)
		}
	}
	return kinds
}

func applies(l *passes.Lowering, kinds [][]*ir.Op) bool {
	return slices.ContainsFunc(kinds, func(ops []*ir.Op) bool {
		return passes.Names(l.Removes, ops[0].Def) && (l.When == nil || slices.ContainsFunc(ops, l.When))
	})
}

// explain returns an error for the first op that could not be lowered, or nil.
func explain(registry *passes.Registry, kinds [][]*ir.Op) error {
	if len(kinds) == 0 {
		return nil
	}
	// A cast is only the symptom of another op that is left.
	op := kinds[max(0, slices.IndexFunc(kinds, func(ops []*ir.Op) bool { return !ops[0].Is(builtin.Cast) }))][0]
	if op.Is(builtin.Cast) {
		return op.Errorf("is left, and no machine code can do it: %s", registry.ExplainCast(op))
	}
	if pass := registry.Lowerer(op); pass != nil {
		return op.Errorf("can't be lowered in this form: --%s leaves it (--trace-rewrites says why)", pass.Name)
	}
	return op.Errorf("can't be lowered: no pass takes it toward the llvm dialect")
}
