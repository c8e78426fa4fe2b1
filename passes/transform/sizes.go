package transform

// This file looks up the sizes that a step takes from parameters and handles.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/ir/shapes"
)

// Sizes returns the sizes that a list of a step holds for one of its targets.
// A parameter in it gives a number, and a handle the result of a payload op.
func (in *Interpreter) Sizes(step *ir.Op, list transform.SizeList, target *ir.Op) (sizes []ir.Mixed, err error) {
	if list.Packed != nil {
		return sizesIn(in.Get(list.Packed), target)
	}
	targets := in.handles[step.Operand(0)].Ops
	handles := list.Handles
	for _, n := range list.Static {
		if n != ir.Dynamic {
			sizes = append(sizes, ir.Static(n))
			continue
		}
		given, err := sizesIn(in.Get(handles[0]), target)
		handles = handles[1:]
		if i := slices.Index(targets, target); i >= 0 && len(given) == len(targets) {
			given = given[i : i+1]
		}
		if err != nil || len(given) != 1 {
			return nil, errors.Join(err, fmt.Errorf("each handle among the %s must stand for one size, or one for each target", list.Name))
		}
		sizes = append(sizes, given[0])
	}
	return sizes, nil
}

func sizesIn(payload Payload, target *ir.Op) (sizes []ir.Mixed, err error) {
	for _, param := range payload.Params {
		n, ok := param.(*ir.IntAttr)
		if !ok {
			return nil, fmt.Errorf("the size %v is not an integer", param)
		}
		sizes = append(sizes, ir.Static(n.Int64()))
	}
	for _, op := range payload.Ops {
		givesIndex := ir.HaveTypes(op.Results(), []ir.Type{ir.Index})
		if !givesIndex || !new(ir.Dominance).Available(op.Result(0), target) {
			return nil, fmt.Errorf("'%s' does not give one index ahead of the target", op.Name())
		}
		sizes = append(sizes, ir.Mixed{Value: op.Result(0)})
	}
	return sizes, nil
}

// Numbers is like [Interpreter.Sizes], for a list of constants.
func (in *Interpreter) Numbers(step *ir.Op, list transform.SizeList, target *ir.Op) ([]int64, error) {
	sizes, err := in.Sizes(step, list, target)
	if err != nil {
		return nil, err
	}
	shapes.FoldConstants(sizes, 0)
	numbers := shapes.StaticOf(sizes)
	if slices.Contains(numbers, ir.Dynamic) {
		return nil, fmt.Errorf("the %s must be constants", list.Name)
	}
	return numbers, nil
}
