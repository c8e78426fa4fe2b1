package main

// This file adds a step to the transform dialect. schedule.mlir takes it.

import (
	"errors"
	"fmt"

	"github.com/irscope/irscope/cmd/example/modular/mod"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/transform"
	schedule "github.com/irscope/irscope/passes/transform"
)

var (
	stepOps     ir.OpList
	scheduleOps = transform.Extension(&stepOps)
)

var unroll = stepOps.Add(&ir.OpDef{
	Name:    "transform.mod.unroll",
	Summary: "Spells out each mod.powers on a short tensor as multiplications.",
	Inputs:  []ir.Param{transform.Consumes("target")},
	Results: transform.Handles("elements"),
	Format:  "$target attr-dict `:` functional-type(operands, results)",
})

func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{unroll: schedule.Only(mod.Powers, unrollPowers)}
}

const maxUnrolled = 64

// unrollPowers does the step's work on one op. An error says why it can't, and the schedule's user sees it.
func unrollPowers(in *schedule.Interpreter, _, target *ir.Op) (schedule.Made, error) {
	powers := mod.PowersOp{Op: target}
	if !tensor.Is(powers.Dest()) {
		return nil, errors.New("it works on a memref")
	}
	length := ir.ShapeOf(powers.Dest().Type()).Shape[0]
	if length == ir.Dynamic || length > maxUnrolled {
		return nil, fmt.Errorf("its length is not known to be at most %d", maxUnrolled)
	}
	elements := make([]*ir.Value, length)
	power := zerothPower(&in.Builder, powers)
	for i := range elements {
		if i > 0 {
			power = in.Make(mod.Mul, power, powers.Base())
		}
		elements[i] = in.Make(mod.Lift, power)
	}
	listed := in.MakeAs(tensor.FromElements, target.Type(), elements...)
	in.Replace(target, listed)
	return schedule.Apart(listed.Op()), nil
}
