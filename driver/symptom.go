package driver

import (
	"context"
	"errors"
	"regexp"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// Shrink returns a small module that goes as wrong as the check's own does:
// with the same error, or with its result changed by the same pass. It also says what that is.
func (c *Check) Shrink(ctx context.Context) (smallest *ir.Op, symptom string, err error) {
	module, err := c.Read()
	if err != nil {
		return nil, "", err
	}
	symptom = c.symptom(ctx, ir.NewBuilder().Clone(module, nil))
	if symptom == "" {
		return nil, "", errors.New("there is nothing to keep: the passes neither fail on this input nor change its result")
	}
	// Lines and counts in a message change as the input shrinks.
	numbers := regexp.MustCompile(`\d+`)
	kind := numbers.ReplaceAllString(symptom, "")
	isSameKind := func(candidate *ir.Op) bool { return numbers.ReplaceAllString(c.symptom(ctx, candidate), "") == kind }
	return Reduce(ctx, module, isSameKind), symptom, nil
}

// symptom says how compiling a module goes wrong, or returns "".
func (c *Check) symptom(ctx context.Context, module *ir.Op) string {
	m, err := c.Manager(module)
	if err != nil {
		return ""
	}
	t, _ := trial.Start(ctx, m.Registry, module, c.Options)
	m.Warn, m.Remark, m.Log, m.Out = nil, nil, nil, nil
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		if outcome.Err == nil && outcome.Changed && t.Step(module, AllowancesOf(step.Pass)).Kind == trial.Differs {
			return errors.New(step.Pass.Name + " changes the result")
		}
		return nil
	}
	switch err := c.compile(ctx, m, module); {
	case err != nil && ctx.Err() == nil:
		return ir.Diagnostics(err)[0].Message
	case err == nil && c.endsNatively(module) && c.Native.check(ctx, t, module).Kind == trial.Differs:
		return NativeStep.Pass.Name + " changes the result"
	}
	return ""
}
