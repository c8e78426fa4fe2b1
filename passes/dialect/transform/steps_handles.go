package transform

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/tiling"
	schedule "github.com/irscope/irscope/passes/transform"
)

// This file has the steps that find payload ops, and rearrange handles. None changes the payload.

func match(in *schedule.Interpreter, step transform.MatchOp, target *ir.Op) (schedule.Made, error) {
	var found []*ir.Op
	ir.WalkPost(target, func(op *ir.Op) {
		if hasName(step, op) && hasInterface(in.Run, step, op) && hasAttrs(step, op) && hasTypes(step, op) {
			found = append(found, op)
		}
	})
	return schedule.Made{found}, nil
}

func hasName(step transform.MatchOp, op *ir.Op) bool {
	names, given := step.Ops()
	return !given || slices.Contains(names, ir.Attr(ir.NewString(op.Name())))
}

func hasInterface(r *passes.Run, step transform.MatchOp, op *ir.Op) bool {
	switch family, given := step.Interface(); {
	case !given:
		return true
	case family == transform.LinalgInterface:
		return linalg.IsStructured(op.Def)
	case family == transform.TilingInterface:
		return tiling.IsTileable(r, op)
	}
	return ir.Implements[ir.LoopLike](op.Def)
}

func hasAttrs(step transform.MatchOp, op *ir.Op) bool {
	differs := func(wanted ir.NamedAttr) bool { return op.Attr(wanted.Name) != wanted.Value }
	return !slices.ContainsFunc(step.OpAttrs(), differs)
}

func hasTypes(step transform.MatchOp, op *ir.Op) bool {
	if result := step.FilterResultType(); result != nil && !ir.HaveTypes(op.Results(), []ir.Type{result}) {
		return false
	}
	types, given := step.FilterOperandTypes()
	if len(types) == 1 {
		types = slices.Repeat(types, op.NumOperands()) // one type stands for all
	}
	return !given || slices.EqualFunc(op.Operands(), types, func(v *ir.Value, t ir.Attr) bool { return ir.NewType(v.Type()) == t })
}

func parents(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	found, err := schedule.Each(parent)(in, op)
	if step, _ := ir.As[transform.GetParentOp](op); err == nil && step.Deduplicate() {
		found[0].Ops = distinct(found[0].Ops)
	}
	return found, err
}

func parent(_ *schedule.Interpreter, step transform.GetParentOp, target *ir.Op) (schedule.Made, error) {
	var met int64
	for around := target.Parent(); around != nil; around = around.Parent() {
		nameFits := step.OpName() == "" || around.Name() == step.OpName()
		isolationFits := !step.IsolatedFromAbove() || around.Has(ir.IsolatedFromAbove)
		if !nameFits || !isolationFits {
			continue
		}
		met++
		if met == step.NthParent() {
			return schedule.Apart(around), nil
		}
	}
	if step.AllowEmptyResults() {
		return schedule.Made{nil}, nil
	}
	return nil, errors.New("no op around it meets the conditions")
}

// distinct returns the first occurrence of each item.
func distinct[T comparable](items []T) (firsts []T) {
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			firsts = append(firsts, item)
		}
	}
	return firsts
}

func producer(_ *schedule.Interpreter, step transform.GetProducerOp, target *ir.Op) (schedule.Made, error) {
	i := int(step.OperandNumber())
	exists := i >= 0 && i < target.NumOperands()
	if !exists || target.Operand(i).Op() == nil {
		return nil, fmt.Errorf("it has no operand #%d that an op defines", i)
	}
	return schedule.Apart(target.Operand(i).Op()), nil
}

func consumers(_ *schedule.Interpreter, step transform.GetConsumersOp, target *ir.Op) (schedule.Made, error) {
	i := int(step.ResultNumber())
	if i < 0 || i >= target.NumResults() {
		return nil, fmt.Errorf("it has no result #%d", i)
	}
	return schedule.Made{target.Result(i).Users()}, nil
}

func results(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step, _ := ir.As[transform.GetResultOp](op)
	var values []*ir.Value
	for _, target := range in.Targets(op) {
		count := int64(target.NumResults())
		for _, i := range step.RawPositionList() {
			if i < 0 {
				i += count // counted from the end
			}
			if i < 0 || i >= count {
				return nil, schedule.Refuse(op, target, fmt.Errorf("it has %s", ir.Plural(target.NumResults(), "result")))
			}
			values = append(values, target.Result(int(i)))
		}
	}
	return []schedule.Payload{{Values: values}}, nil
}

func definingOps(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	var ops []*ir.Op
	for _, v := range in.Get(transform.StepOp{Op: op}.Target()).Values {
		if v.Op() == nil {
			return nil, schedule.Refusal(op.Errorf("is given an argument of a block, which no op defines"))
		}
		ops = append(ops, v.Op())
	}
	return []schedule.Payload{{Ops: ops}}, nil
}

// cast has nothing to check, since the interpreter holds each payload against the type of its handle.
func cast(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	return in.GetAll(op.Operands()), nil
}

func merge(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step := transform.MergeOp{Op: op}
	var all schedule.Payload
	for _, payload := range in.GetAll(step.Handles()) {
		all = all.Join(payload)
	}
	if step.Deduplicate() {
		all = schedule.Payload{Ops: distinct(all.Ops), Values: distinct(all.Values), Params: distinct(all.Params)}
	}
	return []schedule.Payload{all}, nil
}

func split(in *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	step, _ := ir.As[transform.SplitOp](op)
	targets := in.Targets(op)
	parts := make([]schedule.Payload, op.NumResults())
	overflow, mayOverflow := step.OverflowResult()
	passesThrough := len(targets) == 0 && step.PassThroughEmptyHandle()
	tooMany := len(targets) > len(parts) && !mayOverflow
	tooFew := len(targets) < len(parts) && step.FailOnPayloadTooSmall() && !passesThrough
	if tooMany || tooFew {
		err := op.Errorf("has %s, but its handle points at %s", ir.Plural(len(parts), "result"), ir.Plural(len(targets), "op"))
		return nil, schedule.Refusal(err)
	}
	for i, target := range targets {
		if i >= len(parts) {
			i = overflow
		}
		parts[i].Ops = append(parts[i].Ops, target)
	}
	return parts, nil
}

func constant(_ *schedule.Interpreter, op *ir.Op) ([]schedule.Payload, error) {
	value := transform.ConstantOp{Op: op}.Value()
	return []schedule.Payload{{Params: []ir.Attr{value}}}, nil
}
