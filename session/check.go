package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/driver/trial"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/visual/logs"
)

// checkSteps bounds each run of a check, as someone is waiting for it.
const checkSteps = 20_000_000

func verdictOn(step api.StepName, verdict trial.Verdict) api.Verdict {
	kind := [...]string{
		trial.Agrees: "agrees", trial.Differs: "differs", trial.CouldNotRun: "unknown", trial.Skipped: "unknown",
	}[verdict.Kind]
	return api.Verdict{Step: step, Kind: kind, Text: verdict.String()}
}

// check interprets the program after each pass, and then runs its native code.
// It returns the rewrite that first changed the result, if it finds one.
func (s *Session) check(ctx context.Context, arguments string, emit func(api.Verdict)) (api.Blame, error) {
	ctx, cancel := context.WithTimeout(ctx, s.host.Time/2)
	defer cancel()
	if s.isLog {
		return api.Blame{}, s.checkLog(ctx, emit)
	}
	// The first compilation is the one that reports. It counts the passes of each name as they begin.
	begun := map[string]int{}
	check, err := s.newCheck(arguments, func(step *passes.Step) error {
		begun[step.Pass.Name]++
		return nil
	})
	if err != nil {
		return api.Blame{}, plain(err)
	}
	check.Report = func(step *passes.Step, verdict trial.Verdict) {
		if step == driver.NativeStep {
			begun[step.Pass.Name]++
		}
		if step != nil {
			emit(verdictOn(api.StepName{Name: step.Pass.Name, Occurrence: begun[step.Pass.Name] - 1}, verdict))
			return
		}
		input := verdictOn(api.StepName{Name: "input"}, verdict)
		input.Text = driver.DescribeInput(verdict)
		emit(input)
	}
	found, err := check.Run(ctx)
	if found == nil || found.Rewrite == nil {
		return api.Blame{}, plain(err)
	}
	return api.Blame{Rewrite: found.Rewrite.Number, Text: found.Rewrite.String()}, nil
}

func (s *Session) newCheck(arguments string, before func(*passes.Step) error) (*driver.Check, error) {
	recipe, err := s.job.Recipe()
	check := &driver.Check{
		Read:    func() (*ir.Op, error) { return s.job.Read(nil) },
		Manager: func(*ir.Op) (*passes.Manager, error) { return s.job.Manager(passes.Hooks{Before: before}) },
		Recipe:  recipe, Lower: !s.job.Manual, Options: trial.Options{Steps: checkSteps},
	}
	if target, unknown := s.job.LookupTarget(); unknown == nil {
		check.Native = &driver.Native{Options: codegen.Options{Target: target}, Memory: s.host.Memory}
	}
	if err == nil && arguments != "" {
		err = check.CallWith(arguments)
	}
	if errors.Is(err, driver.ErrManyEntries) {
		err = fmt.Errorf("%w; make the others private", err)
	}
	return check, err
}

// reduce returns a small source that fails as this one does, or whose result the same rewrite changes.
func (s *Session) reduce(ctx context.Context, arguments string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, min(s.host.Time/2, maxRunTime))
	defer cancel()
	check, err := s.newCheck(arguments, nil)
	if err != nil {
		return "", plain(err)
	}
	smallest, _, err := check.Shrink(ctx)
	if err != nil {
		return "", plain(err)
	}
	if smallest.Body().Last() == nil {
		return "", errors.New("an empty source goes as wrong, so the fault is in the pipeline or the patterns")
	}
	return syntax.String(smallest, syntax.PrintOptions{}), nil
}

func (s *Session) checkLog(ctx context.Context, emit func(api.Verdict)) error {
	var step api.StepName
	differs := false
	check := driver.LogCheck{Registry: s.job.Registry, Options: trial.Options{Steps: checkSteps}}
	check.Report = func(pass string, verdict trial.Verdict) {
		step.Name, differs = pass, verdict.Kind == trial.Differs
		emit(verdictOn(step, verdict))
	}
	seen, previous, hasAfter := map[string]int{}, "", logs.HasAfter(s.job.Source)
	for dump := range logs.Dumps(s.job.Source) {
		if differs || dump.Failed || ctx.Err() != nil {
			break
		}
		// An After dump shows the outcome of its own pass. In a log without those, the next Before dump does.
		step.Occurrence = seen[dump.Pass]
		if !dump.Before {
			seen[dump.Pass]++
		} else if !hasAfter {
			step.Occurrence = seen[previous]
			seen[previous]++
		}
		previous = dump.Pass
		check.Add(ctx, dump.IR.String(), dump.Function, dump.Pass, dump.Before)
	}
	return plain(ctx.Err())
}
