package transform

import (
	"errors"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
	schedule "github.com/irscope/irscope/passes/transform"
)

// This file has the steps that apply patterns and passes within their targets.

func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{Name: "canonicalization", Summary: "All the patterns of --canonicalize.", Choose: schedule.Canonical},
	}
}

var errHoldsSchedule = errors.New("it holds the schedule that is running; match the functions in it")

func runPass(r *passes.Run, target *ir.Op, text string) error {
	pipeline, err := r.Manager.Registry.ParsePipeline(text)
	if err != nil {
		return err
	}
	return r.NestedOn(target, pipeline)
}

func applyPass(in *schedule.Interpreter, step transform.ApplyPassOp, target *ir.Op) error {
	if target.Contains(step.Op) {
		return errHoldsSchedule
	}
	var options []string
	for _, option := range step.Options() {
		options = append(options, option.Name+"="+optionText(option.Value))
	}
	return runPass(in.Run, target, step.PassName()+"{"+strings.Join(options, " ")+"}")
}

// optionText spells an attribute as the value of an option on the command line.
func optionText(value ir.Attr) string {
	switch value := value.(type) {
	case *ir.StringAttr:
		return value.Value
	case *ir.ArrayAttr:
		items := make([]string, len(value.Elems))
		for i, item := range value.Elems {
			items[i] = optionText(item)
		}
		return strings.Join(items, ",")
	}
	withoutType, _, _ := strings.Cut(value.String(), " : ")
	return withoutType
}

func applyCSE(in *schedule.Interpreter, _, target *ir.Op) error {
	return runPass(in.Run, target, general.CSE.Name)
}

func applyLICM(in *schedule.Interpreter, _, target *ir.Op) error {
	general.HoistInvariants(in.Run, target)
	return nil
}

// applyDCE goes backward, so that an op is visited after its users.
func applyDCE(in *schedule.Interpreter, step, target *ir.Op) error {
	if target.Contains(step) {
		return errHoldsSchedule
	}
	for _, op := range slices.Backward(slices.Collect(target.Walk())) {
		isStillWithin := op != target && target.Contains(op)
		if isStillWithin && ir.IsDead(op) {
			in.Try("erase-dead-op", op, func() bool { return in.Erase(op) })
		}
	}
	return nil
}

func applyPatterns(in *schedule.Interpreter, step transform.ApplyPatternsOp, target *ir.Op) error {
	if target.Contains(step.Op) {
		return errHoldsSchedule
	}
	var lists [][]*rewrite.Pattern
	for group := range step.Region(0).Ops() {
		list, err := schedule.PatternsOf(in.Manager.Registry, group)
		if err != nil {
			return err
		}
		lists = append(lists, list)
	}
	patterns := rewrite.NewSet(lists...)
	options := rewrite.GreedyOptions{MaxIterations: int(max(step.MaxIterations(), 0)), MaxRewrites: int(step.MaxNumRewrites())}
	// Merging equal ops may let more patterns apply, so the two take turns.
	for {
		if err := rewrite.Greedy(in.Rewriter, target, patterns, options); err != nil || !step.ApplyCse() {
			return err
		}
		changesBefore := in.Changes
		if err := applyCSE(in, step.Op, target); err != nil || in.Changes == changesBefore {
			return err
		}
	}
}
