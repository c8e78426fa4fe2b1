package transform

// This file keeps handles true while the payload changes under them. No step is ever given an op that has left the
// program, for two reasons:
//
//   - A step that may erase its targets consumes their handle. That spoils every handle that points at them, or
//     into them, and to use a spoiled handle is an error.
//   - Patterns erase ops without notice. A handle follows an op to the op of the same kind that replaces it, and
//     otherwise forgets it.
//
//	%matmul = match ops{["linalg.matmul"]} in %function
//	%yield  = match ops{["linalg.yield"]} in %matmul
//	%tiled, %loop = tile_using_for %matmul ...          // spoils %matmul and %yield, but not %function

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
)

// A Payload is what a handle or parameter stands for. Only one of the lists is used.
type Payload struct {
	Ops    []*ir.Op
	Values []*ir.Value
	Params []ir.Attr
}

// Len returns the number of items.
func (p Payload) Len() int { return len(p.Ops) + len(p.Values) + len(p.Params) }

// Join returns the items of p, and then those of other.
func (p Payload) Join(other Payload) Payload {
	return Payload{slices.Concat(p.Ops, other.Ops), slices.Concat(p.Values, other.Values), slices.Concat(p.Params, other.Params)}
}

// Item returns the payload of one item.
func (p Payload) Item(i int) Payload {
	switch {
	case p.Ops != nil:
		return Payload{Ops: p.Ops[i : i+1]}
	case p.Values != nil:
		return Payload{Values: p.Values[i : i+1]}
	}
	return Payload{Params: p.Params[i : i+1]}
}

// successors maps a payload op to the op of the same kind that has replaced it.
type successors map[*ir.Op]*ir.Op

func (s successors) Notify(event ir.Event) {
	if event.Kind != ir.OpReplacing || len(event.With) == 0 || event.With[0] == nil {
		return
	}
	// A pattern that sharpens the type of an op casts the new result back for the old users.
	with := event.With[0].Op()
	for with != nil && with.Def != event.Op.Def && strings.HasSuffix(with.Name(), ".cast") {
		with = with.Operand(0).Op()
	}
	if with.Is(event.Op.Def) {
		s[event.Op] = with
	}
}

// Get returns what a handle stands for at present. Ops that have been erased are left out.
func (in *Interpreter) Get(handle *ir.Value) Payload {
	bound := in.handles[handle]
	current := Payload{Params: bound.Params}
	for _, op := range bound.Ops {
		for !in.Op.Contains(op) && in.successor[op] != nil {
			op = in.successor[op]
		}
		if in.Op.Contains(op) {
			current.Ops = append(current.Ops, op)
		}
	}
	for _, v := range bound.Values {
		if in.Op.Contains(holderOf(v)) {
			current.Values = append(current.Values, v)
		}
	}
	return current
}

// holderOf returns the op with which a value goes: the one that defines it, or whose region has it as an argument.
func holderOf(v *ir.Value) *ir.Op {
	if v.Op() != nil {
		return v.Op()
	}
	return v.Block().Parent()
}

// GetAll is [Interpreter.Get] for several handles.
func (in *Interpreter) GetAll(handles []*ir.Value) []Payload {
	payloads := make([]Payload, len(handles))
	for i, handle := range handles {
		payloads[i] = in.Get(handle)
	}
	return payloads
}

// Targets returns the ops that the first handle of a step points at.
func (in *Interpreter) Targets(step *ir.Op) []*ir.Op { return in.Get(step.Operand(0)).Ops }

// Spoil makes a handle unusable, since a step has consumed it. The interpreter does so by itself for the inputs that a
// definition declares as consumed.
func (in *Interpreter) Spoil(handle *ir.Value, by *ir.Op) { in.consumers[handle] = by }

// bind gives handles their payloads. Those for which a step that failed has none are empty.
func (in *Interpreter) bind(handles []*ir.Value, payloads []Payload, by *ir.Op) error {
	for i, handle := range handles {
		in.handles[handle] = Payload{}
		delete(in.consumers, handle)
		if i >= len(payloads) {
			continue
		}
		required := transform.RequiredOp(handle.Type())
		for _, op := range payloads[i].Ops {
			if required != "" && op.Name() != required {
				return Refuse(by, op, fmt.Errorf("the type of the handle allows only '%s'", required))
			}
		}
		in.handles[handle] = payloads[i]
	}
	return nil
}

func (in *Interpreter) checkUnspoiled(step *ir.Op) error {
	for _, handle := range step.Operands() {
		if consumer := in.consumers[handle]; consumer != nil {
			err := step.Errorf("uses a handle whose payload ops an earlier step has consumed; use a result of that step, or match again")
			return ir.WithNote(err, consumer.Loc, "'%s' consumed them here", consumer.Name())
		}
	}
	return nil
}

func consumedHandles(step *ir.Op) (handles []*ir.Value) {
	for i, input := range step.Def.Inputs {
		if input.Effect&ir.Free != 0 {
			handles = append(handles, step.InputGroup(i)...)
		}
	}
	return handles
}

// spoiledBy returns the handles that a step is about to spoil: those that point at the ops that it consumes, or into them.
func (in *Interpreter) spoiledBy(step *ir.Op) (spoiled []*ir.Value, err error) {
	consumed := consumedHandles(step)
	if len(consumed) == 0 {
		return nil, nil
	}
	// The producers of several operands are often one op, so fusion takes such a handle.
	allowsRepeats := step.Is(transform.FuseInto)
	doomed := map[*ir.Op]bool{}
	for _, handle := range consumed {
		for _, target := range in.Get(handle).Ops {
			if doomed[target] && !allowsRepeats {
				return nil, Refuse(step, target, errors.New("the handle points at it twice"))
			}
			doomed[target] = true
		}
	}
	opGoes := func(op *ir.Op) bool {
		for op != nil && !doomed[op] {
			op = op.Parent()
		}
		return op != nil
	}
	valueGoes := func(v *ir.Value) bool { return opGoes(holderOf(v)) }
	for handle := range in.handles {
		if in.consumers[handle] != nil {
			continue
		}
		payload := in.Get(handle)
		losesItem := slices.ContainsFunc(payload.Ops, opGoes) || slices.ContainsFunc(payload.Values, valueGoes)
		if losesItem || slices.Contains(consumed, handle) {
			spoiled = append(spoiled, handle)
		}
	}
	return spoiled, nil
}
