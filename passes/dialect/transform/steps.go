package transform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/syntax"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those that need no other dialect.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{
		transform.Yield:    func(*schedule.Interpreter, *ir.Op) ([]schedule.Payload, error) { return nil, nil },
		transform.Sequence: sequence,
		transform.Include:  include,
		transform.Foreach:  foreach,

		transform.Match:         schedule.Each(match),
		transform.GetParent:     parents,
		transform.GetProducer:   schedule.Each(producer),
		transform.GetConsumers:  schedule.Each(consumers),
		transform.GetResult:     results,
		transform.GetDefiningOp: definingOps,
		transform.Cast:          cast,
		transform.Merge:         merge,
		transform.Split:         split,
		transform.Constant:      constant,

		transform.Annotate:   schedule.Rewriting(annotate),
		transform.Print:      printOps,
		transform.EmitRemark: schedule.Each(emitRemark),

		transform.ApplyPatterns: schedule.Inside(applyPatterns),
		transform.ApplyCSE:      schedule.Inside(applyCSE),
		transform.ApplyDCE:      schedule.Inside(applyDCE),
		transform.ApplyLICM:     schedule.Inside(applyLICM),
		transform.ApplyPass:     schedule.Inside(applyPass),
	}
}

func sequence(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	args := in.GetAll(op.Operands())
	if len(args) == 0 {
		args = []schedule.Payload{{Ops: []*ir.Op{in.Op}}}
	}
	return in.RunBlock(op.Body(), args, transform.Suppresses(op))
}

func include(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step := transform.IncludeOp{Op: op}
	callee, _ := step.Sequence(&in.Symbols)
	if callee.Region(0).Empty() {
		return nil, op.Errorf("can't run %v, which is only declared", step.Target())
	}
	yielded, err := in.RunBlock(callee.Body(), in.GetAll(op.Operands()), transform.Suppresses(op))
	for i, handle := range op.Operands() {
		if callee.Consumes(i) {
			in.Spoil(handle, op)
		}
	}
	return yielded, err
}

func foreach(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	lists := in.GetAll(op.Operands())
	trips := lists[0].Len()
	if slices.ContainsFunc(lists, func(list schedule.Payload) bool { return list.Len() != trips }) {
		return nil, schedule.Refusal(op.Errorf("needs handles that stand for equally many items"))
	}
	gathered := make([]schedule.Payload, op.NumResults())
	for trip := range trips {
		var args []schedule.Payload
		for _, list := range lists {
			args = append(args, list.Item(trip))
		}
		yielded, err := in.RunBlock(op.Body(), args, false)
		if err != nil {
			return nil, err
		}
		for i := range gathered {
			gathered[i] = gathered[i].Join(yielded[i])
		}
	}
	return gathered, nil
}

func annotate(in *schedule.Interpreter, step transform.AnnotateOp, target *ir.Op) (schedule.Made, error) {
	value := ir.Unit
	if step.Param() != nil {
		params := in.Get(step.Param()).Params
		if len(params) != 1 {
			return nil, errors.New("the parameter must hold one attribute")
		}
		value = params[0]
	}
	in.SetAttr(target, step.NameAttr(), value)
	return nil, nil
}

func printOps(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step := transform.PrintOp{Op: op}
	targets := []*ir.Op{in.Op}
	if step.Target() != nil {
		targets = in.Targets(op)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "[[[ IR printer: %s ]]]\n", step.NameAttr())
	for _, target := range targets {
		text.WriteString(syntax.String(target, syntax.PrintOptions{LocalScope: step.UseLocalScope(), SkipRegions: step.SkipRegions()}))
	}
	_, err := fmt.Fprint(in.Out(), text.String())
	return nil, err
}

func emitRemark(in *schedule.Interpreter, step transform.EmitRemarkOp, target *ir.Op) (schedule.Made, error) {
	in.Report(&ir.Diagnostic{Severity: ir.Remark, Loc: target.Loc, Message: step.Message()})
	return nil, nil
}
