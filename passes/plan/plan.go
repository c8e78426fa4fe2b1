// Package plan derives the pipeline that takes IR to the llvm dialect from
// what each pass declares that it removes and produces.
package plan

import (
	"context"
	"slices"
	"strings"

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
	run := func(name, options string) error {
		step, err := m.Registry.Step(name, options)
		if err != nil {
			return err
		}
		step.Automatic = true
		changed, err := m.RunStep(ctx, module, step)
		if changed || err != nil {
			pipeline = append(pipeline, step)
		}
		return err
	}
	for len(pipeline) < maxSteps {
		left := census(module)
		next := slices.IndexFunc(order, func(pass *passes.Pass) bool { return !idle[pass] && applies(pass.Lowering, left) })
		if next < 0 {
			return pipeline, explain(m.Registry, left)
		}
		pass, before := order[next], len(pipeline)
		sequel := pass.Lowering.Sequel(module)
		err := run(pass.Name, pass.Lowering.Options)
		if err == nil && sequel != "" && len(pipeline) > before {
			err = run(sequel, "")
		}
		if err != nil {
			return pipeline, err
		}
		if len(pipeline) > before {
			clear(idle)
		}
		idle[pass] = true
	}
	return pipeline, explain(m.Registry, census(module))
}

// lowerings orders the lowering passes so that each comes before those that
// remove what it produces. Where that leaves a choice, the registry's order decides.
func lowerings(registry *passes.Registry) (order []*passes.Pass) {
	waiting := slices.DeleteFunc(slices.Clone(registry.Passes), func(pass *passes.Pass) bool { return pass.Lowering == nil })
	for len(waiting) > 0 {
		ready := slices.IndexFunc(waiting, func(pass *passes.Pass) bool {
			return !slices.ContainsFunc(waiting, func(other *passes.Pass) bool { return feeds(other, pass) && !feeds(pass, other) })
		})
		ready = max(ready, 0)
		order, waiting = append(order, waiting[ready]), slices.Delete(waiting, ready, ready+1)
	}
	for i, pass := range order {
		if at := slices.Index(order[:i], registry.Pass(pass.Lowering.Before)); at >= 0 {
			copy(order[at+1:], order[at:i])
			order[at] = pass
		}
	}
	return order
}

// feeds reports whether one pass may produce ops that another removes.
func feeds(producer, consumer *passes.Pass) bool {
	for _, made := range producer.Lowering.Produces {
		for _, removed := range consumer.Lowering.Removes {
			if made == removed || isIn(made, removed) || isIn(removed, made) {
				return true
			}
		}
	}
	return false
}

func isIn(op, dialect string) bool {
	return len(op) > len(dialect) && op[len(dialect)] == '.' && strings.HasPrefix(op, dialect)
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
