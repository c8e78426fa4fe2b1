package transform

// This file makes steps of functions that work on one payload op at a time.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
)

// An Action is the work of a step on one payload op. It gets the op of the schedule as a V: its view, or else *ir.Op.
// An error that is not an [ir.Diagnostic] says why the step does not apply, and becomes a [Refusal].
type Action[V any] func(in *Interpreter, step V, target *ir.Op) (Made, error)

// Made holds the ops that an action adds to each result of its step. Those that are nil are left out.
type Made [][]*ir.Op

// Apart gives each op to a result of its own.
func Apart(ops ...*ir.Op) Made {
	made := make(Made, len(ops))
	for i, op := range ops {
		made[i] = []*ir.Op{op}
	}
	return made
}

func viewOf[V any](op *ir.Op) V {
	if view, ok := ir.As[V](op); ok {
		return view
	}
	return any(op).(V)
}

// Each makes the step that takes an action on each of its targets.
func Each[V any](act Action[V]) Step {
	return func(in *Interpreter, op *ir.Op) ([]Payload, error) {
		results := make([]Payload, op.NumResults())
		for _, target := range in.Targets(op) {
			if !in.Op.Contains(target) {
				continue // the action on an earlier target has erased it
			}
			made, err := act(in, viewOf[V](op), target)
			switch {
			case errors.As(err, new(*ir.Diagnostic)):
				return nil, err
			case err != nil:
				return nil, Refuse(op, target, err)
			case len(made) != len(results):
				return nil, op.Errorf("has %s, but gives %d", ir.Plural(len(results), "result"), len(made))
			}
			made.addTo(results)
		}
		return results, nil
	}
}

func (m Made) addTo(results []Payload) {
	for i, ops := range m {
		for _, op := range ops {
			if op != nil {
				results[i].Ops = append(results[i].Ops, op)
			}
		}
	}
}

// Rewriting is like [Each], for an action that is one rewrite. If that fails, nothing has changed.
func Rewriting[V any](act Action[V]) Step {
	return Each(func(in *Interpreter, op, target *ir.Op) (Made, error) {
		return in.Rewrite(op, target, func() (Made, error) { return act(in, viewOf[V](op), target) })
	})
}

// Only is like [Rewriting], for targets that must be of one kind.
func Only[V any](def *ir.OpDef, act Action[V]) Step {
	return Rewriting(func(in *Interpreter, step V, target *ir.Op) (Made, error) {
		if !target.Is(def) {
			return nil, fmt.Errorf("it is not a '%s'", def.Name)
		}
		return act(in, step, target)
	})
}

// Inside makes a step that works within each target, and gives the targets back if it has a result.
func Inside[V any](work func(in *Interpreter, step V, target *ir.Op) error) Step {
	return Each(func(in *Interpreter, op, target *ir.Op) (Made, error) {
		err := work(in, viewOf[V](op), target)
		if op.NumResults() == 0 {
			return nil, err
		}
		return Apart(target), err
	})
}

// Rewrite makes a change to target as one rewrite that is named after a step, and undoes it if it fails.
func (in *Interpreter) Rewrite(step, target *ir.Op, change func() (Made, error)) (made Made, err error) {
	err = errors.New("the rewrite is switched off")
	in.Try(strings.TrimPrefix(step.Name(), transform.Name+"."), target, func() bool {
		return in.Atomically(func() bool {
			made, err = change()
			if err != nil {
				return in.Decline("%v", err)
			}
			return true
		})
	})
	return made, err
}
