package visual

import (
	"context"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// A Hearing is what one step tried on one op, and what the user may ask "what if" about.
type Hearing struct {
	Tries []Try `json:"tries"`
	// Place names the op to the options of the step's pass. It is "" where no option could: if the
	// pass made the op itself, or is not in the user's pipeline.
	Place string `json:"place,omitempty"`
}

// Hear returns what a traced step tried on the first of some ops that it tried anything on.
// Failing that, the hearing is of the first that was there when the step began.
func (c *Compilation) Hear(ctx context.Context, trace *Trace, ops []Op) (Hearing, error) {
	hearing := Hearing{Tries: []Try{}}
	if at := slices.IndexFunc(ops, func(op Op) bool { return trace.tries[op] != nil }); at >= 0 {
		ops, hearing.Tries = ops[at:at+1], slices.Clone(trace.tries[ops[at]])
	}
	pass, before, err := c.askedFor(ctx, trace.step)
	if pass == nil {
		return hearing, err
	}
	err = c.WithScene(ctx, before, func(scene *Scene) error {
		op := scene.firstOf(ops)
		if op == nil {
			return nil
		}
		hearing.Place = passes.PlaceOf(scene.Module, op)
		for i, try := range hearing.Tries {
			hearing.Tries[i].Alone = try.Rewrite > 0 && c.appliesAlone(ctx, scene.Module, *pass, try.Name, hearing.Place)
		}
		return nil
	})
	return hearing, err
}

// askedFor returns the pass of the user's pipeline that made a step, or nil, and the step that the pass started from.
func (c *Compilation) askedFor(ctx context.Context, index int) (pass *passes.Step, before int, _ error) {
	earlier := 0
	for i := 1; i <= index; i++ {
		step, err := c.Step(ctx, i)
		switch {
		case err != nil || step.Automatic:
			return nil, 0, err
		case step.Partial:
		case i == index:
			recipe, err := c.job.Recipe()
			return recipe.Passes[earlier], before, err
		default:
			earlier, before = earlier+1, i
		}
	}
	return nil, 0, nil
}

// firstOf returns the first of some ops that is in the scene, or nil.
func (s *Scene) firstOf(numbers []Op) *ir.Op {
	present := map[Op]*ir.Op{}
	for op := range s.Module.Walk() {
		present[s.Number(op)] = op
	}
	for _, number := range numbers {
		if number != 0 && present[number] != nil {
			return present[number]
		}
	}
	return nil
}

// appliesAlone tries one rewrite on a copy of a module. Only trying can tell: a fold, say, may have
// applied in the whole pass just because an earlier rewrite had made its operand a constant.
func (c *Compilation) appliesAlone(ctx context.Context, module *ir.Op, pass passes.Step, name, place string) bool {
	manager, err := c.job.Manager(passes.Hooks{})
	if err != nil {
		return false
	}
	pass.Options, err = passes.ParseOptions(pass.Pass, fmt.Sprintf("%v apply-once={%s} only-at=%s", pass.Options, name, place))
	if err != nil {
		return false
	}
	copied := ir.NewBuilder().Clone(module, nil)
	_, err = manager.RunStep(ctx, copied, &pass)
	// A conversion that rolls the rewrite back has changed the IR twice, so the texts must decide.
	return err == nil && syntax.String(copied, syntax.PrintOptions{}) != syntax.String(module, syntax.PrintOptions{})
}
