package transform

import (
	"errors"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/general"
)

// addCleanupSteps adds the steps that apply patterns and passes within their targets.
func addCleanupSteps(t *ir.Table[step]) {
	t.Set(transform.ApplyPatterns, inside(applyPatterns))
	t.Set(transform.ApplyCSE, inside(func(in *interpreter, _, target *ir.Op) error {
		return in.runPass(target, general.CSE.Name)
	}))
	t.Set(transform.ApplyDCE, inside(eraseDeadOps))
	t.Set(transform.ApplyLICM, inside(func(in *interpreter, _, target *ir.Op) error {
		general.HoistInvariants(in.Run, target)
		return nil
	}))
	t.Set(transform.ApplyPass, inside(applyPass))

	t.Set(transform.Bufferize, inside(bufferizeWithin))
	t.Set(transform.EliminateEmpties, inside(func(in *interpreter, _, target *ir.Op) error {
		return bufferize.EliminateEmpties(in.Run, target)
	}))
	t.Set(transform.HoistAllocations, inside(func(in *interpreter, _, target *ir.Op) error {
		return bufferize.HoistAllocationsFromLoops(in.Run, target)
	}))
	t.Set(transform.EmptyToAlloc, only(tensor.Empty, func(in *interpreter, _, target *ir.Op) ([][]*ir.Op, error) {
		next := target.Next()
		bufferize.EmptyToAllocPattern.Apply(in.Rewriter, target)
		return apart(next.Prev()), nil
	}))
}

// inside makes a step that works within each target, and gives the targets back if it has a result.
func inside(work func(in *interpreter, op, target *ir.Op) error) step {
	return each(func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		return apart(target)[:op.NumResults()], work(in, op, target)
	})
}

var errHoldsSchedule = errors.New("it holds the schedule that is running; match the functions in it")

func (in *interpreter) runPass(target *ir.Op, text string) error {
	pipeline, err := in.Manager.Registry.ParsePipeline(text)
	if err != nil {
		return err
	}
	return in.NestedOn(target, pipeline)
}

func applyPass(in *interpreter, op, target *ir.Op) error {
	if target.Contains(op) {
		return errHoldsSchedule
	}
	var options []string
	for _, option := range op.Attr("options").(*ir.DictAttr).Entries() {
		options = append(options, option.Name+"="+optionText(option.Value))
	}
	return in.runPass(target, op.StringAttr("pass_name")+"{"+strings.Join(options, " ")+"}")
}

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
	text, _, _ := strings.Cut(value.String(), " : ")
	return text
}

func eraseDeadOps(in *interpreter, op, target *ir.Op) error {
	if target.Contains(op) {
		return errHoldsSchedule
	}
	for _, candidate := range slices.Backward(slices.Collect(target.Walk())) {
		if candidate != target && target.Contains(candidate) && ir.IsDead(candidate) {
			in.Try("erase-dead-op", candidate, func() bool { return in.Erase(candidate) })
		}
	}
	return nil
}

func applyPatterns(in *interpreter, op, target *ir.Op) error {
	if target.Contains(op) {
		return errHoldsSchedule
	}
	var lists [][]*rewrite.Pattern
	for group := range op.Region(0).Ops() {
		patterns := patternsOf(in.Manager.Registry, group)
		if patterns == nil {
			return group.Errorf("does not stand for a group of patterns")
		}
		if strategy := missingStrategy(group); strategy != "" {
			return group.Errorf("asks for '%s', a strategy that irscope does not have", strategy)
		}
		lists = append(lists, patterns)
	}
	options := rewrite.GreedyOptions{MaxIterations: int(max(op.IntAttr("max_iterations"), 0)),
		MaxRewrites: int(op.IntAttr("max_num_rewrites"))}
	for {
		err := rewrite.Greedy(in.Rewriter, target, rewrite.NewSet(lists...), options)
		if err != nil || !op.HasAttr("apply_cse") {
			return err
		}
		before := in.Changes
		if err := in.runPass(target, general.CSE.Name); err != nil || in.Changes == before {
			return err
		}
	}
}

func bufferizeWithin(in *interpreter, op, target *ir.Op) error {
	options := bufferize.Options{
		Functions:         op.IntAttr("bufferize_function_boundaries") != 0,
		UnknownOps:        op.IntAttr("allow_unknown_ops") != 0,
		AllocsFromLoops:   op.IntAttr("allow_return_allocs_from_loops") != 0,
		AnalysisOnly:      op.IntAttr("test_analysis_only") != 0,
		IgnoreParallelism: op.IntAttr("check_parallel_regions") == 0,
		BoundaryLayout:    bufferize.Layout(op.IntAttr("function_boundary_type_conversion")),
		UnknownLayout:     bufferize.DynamicLayout,
		Alignment:         64,
	}
	if options.Functions && !target.Has(ir.SymbolTable) {
		return errors.New("only a whole module can have the boundaries of its functions bufferized")
	}
	if op.StringAttr("memcpy_op") == linalg.Copy.Name {
		options.Copy = func(b *ir.Builder, from, to *ir.Value) { linalg.NewCopy(b, from, to) }
	}
	return bufferize.Bufferize(in.Run, target, options)
}
