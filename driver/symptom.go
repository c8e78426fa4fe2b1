package driver

import (
	"context"
	"errors"
	"regexp"

	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A symptom is how a compilation goes wrong. The zero symptom is that it does not.
type symptom struct {
	message string
	// culprit names what is blamed for a changed result: a pattern, a step, or the op whose fold it was.
	// One pass may have several faults, and a reduction must not slide from one to another.
	culprit string
}

// Shrink returns a small module that goes as wrong as the check's own does: with the
// same error, or with its result changed by the same pattern of the same pass. It also says what that is.
func (c *Check) Shrink(ctx context.Context) (smallest *ir.Op, message string, err error) {
	module, err := c.Read()
	if err != nil {
		return nil, "", err
	}
	wanted := c.symptomOf(ctx, module)
	if err := ctx.Err(); err != nil {
		return nil, "", err
	}
	if wanted.message == "" {
		return nil, "", errors.New("there is nothing to keep: the passes neither fail on this input nor change its result")
	}
	// Lines and counts in a message change as the input shrinks. A number within a name must not.
	numbers := regexp.MustCompile(`([A-Za-z][\w-]*)|\d+`)
	kind := numbers.ReplaceAllString(wanted.message, "$1")
	isSameKind := func(candidate *ir.Op) bool {
		found := c.symptomOf(ctx, candidate)
		return found.culprit == wanted.culprit && numbers.ReplaceAllString(found.message, "$1") == kind
	}
	return Reduce(ctx, module, isSameKind), wanted.message, nil
}

// symptomOf runs the check in silence on copies of a module.
func (c *Check) symptomOf(ctx context.Context, module *ir.Op) symptom {
	quiet := *c
	quiet.Baseline, quiet.Idle, quiet.Report = nil, nil, func(*passes.Step, trial.Verdict) {}
	quiet.Read = func() (*ir.Op, error) { return ir.NewBuilder().Clone(module, nil), nil }
	quiet.Manager = func(module *ir.Op) (*passes.Manager, error) {
		m, err := c.Manager(module)
		if err == nil {
			m.Warn, m.Remark, m.Log, m.Out = nil, nil, nil, nil
		}
		return m, err
	}
	switch found, err := quiet.Run(ctx); {
	case ctx.Err() != nil:
	case found != nil:
		return symptom{found.Step.Pass.Name + " changes the result", culpritName(found.Rewrite)}
	case err != nil:
		return symptom{message: ir.Diagnostics(err)[0].Message}
	}
	return symptom{}
}

func culpritName(culprit *Culprit) string {
	switch {
	case culprit == nil:
		return ""
	case culprit.Kind == rewrite.ByFold:
		return culprit.OpName
	}
	return culprit.Name
}
