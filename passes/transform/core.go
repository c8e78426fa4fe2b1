package transform

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/syntax"
	linalgpasses "github.com/irscope/irscope/passes/dialect/linalg"
)

// addCoreSteps adds the steps that steer a schedule, and find ops.
func addCoreSteps(t *ir.Table[step]) {
	t.Set(transform.Yield, func(*interpreter, *ir.Op) ([]payload, error) { return nil, nil })
	t.Set(transform.Sequence, sequence)
	t.Set(transform.Include, include)
	t.Set(transform.Foreach, foreach)

	t.Set(transform.Match, each(match))
	t.Set(transform.GetParent, deduplicating(each(parent)))
	t.Set(transform.GetProducer, each(producer))
	t.Set(transform.GetConsumers, each(consumers))
	t.Set(transform.GetResult, results)
	t.Set(transform.GetDefiningOp, definingOps)
	t.Set(transform.Cast, merge)
	t.Set(transform.Merge, deduplicating(merge))
	t.Set(transform.Split, split)
	t.Set(transform.Constant, func(_ *interpreter, op *ir.Op) ([]payload, error) {
		return []payload{{params: []ir.Attr{op.Attr("value")}}}, nil
	})

	t.Set(transform.Annotate, rewriting(annotate))
	t.Set(transform.Print, printOps)
	t.Set(transform.EmitRemark, each(func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
		in.Report(&ir.Diagnostic{Severity: ir.Remark, Loc: target.Loc, Message: op.StringAttr("message")})
		return nil, nil
	}))
}

func sequence(in *interpreter, op *ir.Op) ([]payload, error) {
	args := in.getAll(op.Operands())
	if len(args) == 0 {
		args = []payload{{ops: []*ir.Op{in.Op}}}
	}
	return in.block(op.Body(), args, transform.Suppresses(op))
}

func include(in *interpreter, op *ir.Op) ([]payload, error) {
	callee, _ := transform.IncludeOp{Op: op}.Sequence(&in.Symbols)
	if callee.Region(0).Empty() {
		return nil, op.Errorf("can't run %v, which is only declared", op.Attr("target"))
	}
	yielded, err := in.block(callee.Body(), in.getAll(op.Operands()), transform.Suppresses(op))
	for i, handle := range op.Operands() {
		if callee.Consumes(i) {
			in.consumers[handle] = op
		}
	}
	return yielded, err
}

func foreach(in *interpreter, op *ir.Op) ([]payload, error) {
	lists, gathered := in.getAll(op.Operands()), make([]payload, op.NumResults())
	if slices.ContainsFunc(lists, func(p payload) bool { return p.count() != lists[0].count() }) {
		return nil, refusal{op.Errorf("needs handles that stand for equally many items")}
	}
	for i := range lists[0].count() {
		var args []payload
		for _, list := range lists {
			args = append(args, list.item(i))
		}
		yielded, err := in.block(op.Body(), args, false)
		if err != nil {
			return nil, err
		}
		for j := range gathered {
			gathered[j] = gathered[j].join(yielded[j])
		}
	}
	return gathered, nil
}

func match(_ *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	var found []*ir.Op
	ir.WalkPost(target, func(candidate *ir.Op) {
		if matches(op, candidate) {
			found = append(found, candidate)
		}
	})
	return [][]*ir.Op{found}, nil
}

func matches(op, candidate *ir.Op) bool {
	interfaces := [...]bool{linalg.IsStructured(candidate.Def), linalgpasses.IsTileable(candidate),
		ir.Implements[ir.LoopLike](candidate.Def)}
	attrs, _ := op.Attr("op_attrs").(*ir.DictAttr)
	operandTypes := op.ArrayAttr("filter_operand_types")
	if len(operandTypes) == 1 {
		operandTypes = slices.Repeat(operandTypes, candidate.NumOperands())
	}
	switch {
	case op.HasAttr("ops") && !slices.Contains(op.ArrayAttr("ops"), ir.Attr(ir.NewString(candidate.Name()))),
		op.HasAttr("interface") && !interfaces[op.IntAttr("interface")],
		slices.ContainsFunc(attrs.Entries(), func(a ir.NamedAttr) bool { return candidate.Attr(a.Name) != a.Value }),
		op.HasAttr("filter_result_type") &&
			!ir.HaveTypes(candidate.Results(), []ir.Type{op.TypeAttr("filter_result_type")}):
		return false
	}
	return !op.HasAttr("filter_operand_types") ||
		slices.EqualFunc(candidate.Operands(), operandTypes, func(v *ir.Value, t ir.Attr) bool {
			return ir.NewType(v.Type()) == t
		})
}

func parent(_ *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	name, wanted := op.StringAttr("op_name"), op.IntAttr("nth_parent")
	for around := target.Parent(); around != nil; around = around.Parent() {
		if (name == "" || around.Name() == name) &&
			(!op.HasAttr("isolated_from_above") || around.Has(ir.IsolatedFromAbove)) {
			wanted--
			if wanted == 0 {
				return apart(around), nil
			}
		}
	}
	if op.HasAttr("allow_empty_results") {
		return apart(nil), nil
	}
	return nil, errors.New("no op around it meets the conditions")
}

func producer(_ *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	i := int(op.IntAttr("operand_number"))
	if i < 0 || i >= target.NumOperands() || target.Operand(i).Op() == nil {
		return nil, fmt.Errorf("it has no operand #%d that an op defines", i)
	}
	return apart(target.Operand(i).Op()), nil
}

func consumers(_ *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	i := int(op.IntAttr("result_number"))
	if i < 0 || i >= target.NumResults() {
		return nil, fmt.Errorf("it has no result #%d", i)
	}
	return [][]*ir.Op{target.Result(i).Users()}, nil
}

func results(in *interpreter, op *ir.Op) ([]payload, error) {
	var p payload
	for _, target := range in.targets(op) {
		for _, i := range op.IntsAttr("raw_position_list") {
			if i < 0 {
				i += int64(target.NumResults())
			}
			if i < 0 || i >= int64(target.NumResults()) {
				return nil, refuse(op, target, fmt.Errorf("it has %s", ir.Plural(target.NumResults(), "result")))
			}
			p.values = append(p.values, target.Result(int(i)))
		}
	}
	return []payload{p}, nil
}

func definingOps(in *interpreter, op *ir.Op) ([]payload, error) {
	var p payload
	for _, v := range in.get(op.Operand(0)).values {
		p.ops = append(p.ops, v.Op())
	}
	return []payload{p}, nil
}

func merge(in *interpreter, op *ir.Op) ([]payload, error) {
	var all payload
	for _, p := range in.getAll(op.Operands()) {
		all = all.join(p)
	}
	return []payload{all}, nil
}

// deduplicating lets a step with one result leave out repeated ops.
func deduplicating(run step) step {
	return func(in *interpreter, op *ir.Op) ([]payload, error) {
		results, err := run(in, op)
		if seen := map[*ir.Op]bool{}; err == nil && op.HasAttr("deduplicate") {
			results[0].ops = slices.DeleteFunc(results[0].ops, func(op *ir.Op) (repeated bool) {
				repeated, seen[op] = seen[op], true
				return repeated
			})
		}
		return results, err
	}
}

func split(in *interpreter, op *ir.Op) ([]payload, error) {
	targets, parts := in.targets(op), make([]payload, op.NumResults())
	overflow := int(op.IntAttr("overflow_result"))
	tooMany := len(targets) > len(parts) && (!op.HasAttr("overflow_result") || overflow < 0 || overflow >= len(parts))
	tooFew := len(targets) < len(parts) && op.IntAttr("fail_on_payload_too_small") != 0 &&
		(len(targets) > 0 || op.IntAttr("pass_through_empty_handle") == 0)
	if tooMany || tooFew {
		return nil, refusal{op.Errorf("has %s, but its handle points at %s", ir.Plural(len(parts), "result"),
			ir.Plural(len(targets), "op"))}
	}
	for i, target := range targets {
		if i >= len(parts) {
			i = overflow
		}
		parts[i].ops = append(parts[i].ops, target)
	}
	return parts, nil
}

func annotate(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	value := ir.Unit
	if handle := op.Input("param"); handle != nil {
		params := in.get(handle).params
		if len(params) != 1 {
			return nil, errors.New("the parameter must hold one attribute")
		}
		value = params[0]
	}
	in.SetAttr(target, op.StringAttr("name"), value)
	return nil, nil
}

func printOps(in *interpreter, op *ir.Op) ([]payload, error) {
	targets := []*ir.Op{in.Op}
	if op.NumOperands() > 0 {
		targets = in.targets(op)
	}
	text := "[[[ IR printer: " + op.StringAttr("name") + " ]]]\n"
	for _, target := range targets {
		text += syntax.String(target,
			syntax.PrintOptions{LocalScope: op.HasAttr("use_local_scope"), SkipRegions: op.HasAttr("skip_regions")})
	}
	_, err := fmt.Fprint(in.Out(), text)
	return nil, err
}
