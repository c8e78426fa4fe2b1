package transform

// This file runs the steps of a schedule, one after the other. A step can fail in two ways. A refusal says that it
// does not apply to its payload, which is still valid, so a sequence may go on after it. Any other error is a
// mistake in the schedule, and ends the pass.

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
)

// An Interpreter is the state of a running schedule. A step changes the payload through its Run.
type Interpreter struct {
	*passes.Run
	steps     ir.Table[Step]
	handles   map[*ir.Value]Payload
	consumers map[*ir.Value]*ir.Op // the step that spoiled each handle
	successor successors
	running   []*ir.Block
}

type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Refusal marks the error of a step that could not be applied, and left the payload valid. A sequence may suppress it.
func Refusal(err error) error { return refusal{err} }

// Refuse returns the [Refusal] of a step that can't be applied to one payload op.
func Refuse(step, target *ir.Op, why error) error {
	err := step.Errorf("can't be applied to '%s': %v", target.Name(), why)
	return Refusal(ir.WithNote(err, target.Loc, "the payload op is here"))
}

// RunBlock runs the steps of a block, and returns what it yields. With suppress, it goes on after a refusal.
func (in *Interpreter) RunBlock(block *ir.Block, args []Payload, suppress bool) ([]Payload, error) {
	if slices.Contains(in.running, block) {
		return nil, block.Parent().Errorf("includes itself")
	}
	in.running = append(in.running, block)
	defer func() { in.running = in.running[:len(in.running)-1] }()
	if err := in.bind(block.Args(), args, block.Parent()); err != nil {
		return nil, err
	}
	for op := range block.Ops() {
		err := in.apply(op)
		isSuppressed := suppress && errors.As(err, &refusal{})
		if err != nil && !isSuppressed {
			return nil, err
		}
	}
	return in.GetAll(block.Last().Operands()), nil
}

func (in *Interpreter) apply(op *ir.Op) error {
	if err := in.checkUnspoiled(op); err != nil {
		return err
	}
	step := in.steps[op.Def]
	if step == nil {
		return op.Errorf("is not a step that a schedule can run")
	}
	spoiled, err := in.spoiledBy(op)
	if err != nil {
		return err
	}
	changesBefore := in.Changes
	results, stepErr := step(in, op)
	for _, handle := range spoiled {
		in.Spoil(handle, op)
	}
	bindErr := in.bind(op.Results(), results, op)
	if err := errors.Join(stepErr, bindErr); err != nil {
		return err
	}
	if !onlySteers(op) {
		in.Substep(op.Name(), in.highlights(op, in.Changes != changesBefore))
	}
	return nil
}

// onlySteers reports whether an op leaves the work to other steps, so that there is nothing to show for it.
func onlySteers(op *ir.Op) bool {
	holdsSteps := len(op.Regions()) > 0 && !op.Is(transform.ApplyPatterns)
	return holdsSteps || op.Is(transform.Yield) || op.Is(transform.Include)
}

// highlights returns the payload ops that a step points at once it is done.
func (in *Interpreter) highlights(op *ir.Op, changed bool) (ops []*ir.Op) {
	handles := op.Results()
	if len(handles) == 0 && !changed {
		handles = op.Operands()
	}
	for _, payload := range in.GetAll(handles) {
		ops = append(ops, payload.Ops...)
	}
	return ops
}
