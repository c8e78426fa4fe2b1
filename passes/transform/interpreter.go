package transform

import (
	"errors"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes"
)

// A payload is what a handle or parameter stands for. Only one of the lists is used.
type payload struct {
	ops    []*ir.Op
	values []*ir.Value
	params []ir.Attr
}

func (p payload) count() int { return len(p.ops) + len(p.values) + len(p.params) }

func (p payload) join(other payload) payload {
	return payload{slices.Concat(p.ops, other.ops), slices.Concat(p.values, other.values),
		slices.Concat(p.params, other.params)}
}

func (p payload) item(i int) payload {
	switch {
	case p.ops != nil:
		return payload{ops: p.ops[i : i+1]}
	case p.values != nil:
		return payload{values: p.values[i : i+1]}
	}
	return payload{params: p.params[i : i+1]}
}

// A step applies one op of a schedule, and returns what each of its results stands for.
type step func(in *interpreter, op *ir.Op) ([]payload, error)

// A refusal is the error of a step that could not be applied, and left the payload valid. A sequence may suppress it.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func refuse(op, target *ir.Op, why error) error {
	err := op.Errorf("can't be applied to '%s': %v", target.Name(), why)
	return refusal{ir.WithNote(err, target.Loc, "the payload op is here")}
}

type interpreter struct {
	*passes.Run
	steps     ir.Table[step]
	handles   map[*ir.Value]payload
	consumers map[*ir.Value]*ir.Op // the op that made each handle invalid
	successor map[*ir.Op]*ir.Op    // the op of the same kind that has replaced a payload op
	running   []*ir.Block
}

func newInterpreter(r *passes.Run) *interpreter {
	in := &interpreter{Run: r, handles: map[*ir.Value]payload{}, consumers: map[*ir.Value]*ir.Op{},
		successor: map[*ir.Op]*ir.Op{}}
	for _, add := range []func(*ir.Table[step]){addCoreSteps, addCleanupSteps, addLoopSteps, addStructuredSteps} {
		add(&in.steps)
	}
	return in
}

// Notify lets handles follow the ops that patterns replace.
func (in *interpreter) Notify(event ir.Event) {
	if event.Kind == ir.OpReplacing && len(event.With) > 0 && event.With[0] != nil {
		with := event.With[0].Op()
		for with != nil && with.Def != event.Op.Def && strings.HasSuffix(with.Name(), ".cast") {
			with = with.Operand(0).Op()
		}
		if with.Is(event.Op.Def) {
			in.successor[event.Op] = with
		}
	}
}

// get returns what a handle stands for now. Ops that have been erased are left out.
func (in *interpreter) get(handle *ir.Value) payload {
	p := in.handles[handle]
	var alive []*ir.Op
	for _, op := range p.ops {
		for !in.Op.Contains(op) && in.successor[op] != nil {
			op = in.successor[op]
		}
		if in.Op.Contains(op) {
			alive = append(alive, op)
		}
	}
	p.ops = alive
	p.values = slices.DeleteFunc(slices.Clone(p.values), func(v *ir.Value) bool { return !in.Op.Contains(v.Op()) })
	return p
}

func (in *interpreter) getAll(handles []*ir.Value) []payload {
	payloads := make([]payload, len(handles))
	for i, handle := range handles {
		payloads[i] = in.get(handle)
	}
	return payloads
}

func (in *interpreter) targets(op *ir.Op) []*ir.Op { return in.get(op.Operand(0)).ops }

func (in *interpreter) bind(handles []*ir.Value, payloads []payload, by *ir.Op) error {
	for i, handle := range handles {
		in.handles[handle] = payload{}
		delete(in.consumers, handle)
		if i >= len(payloads) {
			continue
		}
		for _, op := range payloads[i].ops {
			if want := transform.RequiredOp(handle.Type()); want != "" && op.Name() != want {
				return refuse(by, op, errors.New("the type of the handle allows only '"+want+"'"))
			}
		}
		in.handles[handle] = payloads[i]
	}
	return nil
}

// block runs the steps of a block, and returns what it yields.
func (in *interpreter) block(block *ir.Block, args []payload, suppress bool) ([]payload, error) {
	if slices.Contains(in.running, block) {
		return nil, block.Parent().Errorf("includes itself")
	}
	in.running = append(in.running, block)
	defer func() { in.running = in.running[:len(in.running)-1] }()
	if err := in.bind(block.Args(), args, block.Parent()); err != nil {
		return nil, err
	}
	for op := range block.Ops() {
		if err := in.apply(op); err != nil && (!suppress || !errors.As(err, &refusal{})) {
			return nil, err
		}
	}
	return in.getAll(block.Last().Operands()), nil
}

func (in *interpreter) apply(op *ir.Op) error {
	for _, handle := range op.Operands() {
		if consumer := in.consumers[handle]; consumer != nil {
			err := op.Errorf("uses a handle whose payload ops an earlier step has consumed; " +
				"use a result of that step, or match again")
			return ir.WithNote(err, consumer.Loc, "'%s' consumed them here", consumer.Name())
		}
	}
	run := in.steps.Get(op.Def)
	if run == nil {
		return op.Errorf("is not a step that a schedule can run")
	}
	spoiled, err := in.spoiledBy(op)
	if err != nil {
		return err
	}
	before := in.Changes
	results, err := run(in, op)
	for _, handle := range spoiled {
		in.consumers[handle] = op
	}
	err = errors.Join(err, in.bind(op.Results(), results, op))
	if err != nil {
		return err
	}
	if len(op.Regions()) == 0 && !op.Is(transform.Yield) && !op.Is(transform.Include) || op.Is(transform.ApplyPatterns) {
		in.Substep(op.Name(), in.lit(op, in.Changes != before))
	}
	return nil
}

// lit returns the payload ops that a step points at once it is done.
func (in *interpreter) lit(op *ir.Op, changed bool) (ops []*ir.Op) {
	handles := op.Results()
	if len(handles) == 0 && !changed {
		handles = op.Operands()
	}
	for _, p := range in.getAll(handles) {
		ops = append(ops, p.ops...)
	}
	return ops
}

// spoiledBy returns the handles that a step makes invalid: those that point at the ops that it consumes, or into them.
func (in *interpreter) spoiledBy(op *ir.Op) (spoiled []*ir.Value, err error) {
	if len(op.Def.Inputs) == 0 || op.Def.Inputs[0].Effect&ir.Free == 0 {
		return nil, nil
	}
	consumed := map[*ir.Op]bool{}
	for _, target := range in.targets(op) {
		if consumed[target] && !op.Is(transform.FuseInto) {
			return nil, refuse(op, target, errors.New("the handle points at it twice"))
		}
		consumed[target] = true
	}
	isGone := func(op *ir.Op) bool {
		for op != nil && !consumed[op] {
			op = op.Parent()
		}
		return op != nil
	}
	for handle := range in.handles {
		p := in.get(handle)
		gone := slices.ContainsFunc(p.ops, isGone) || slices.ContainsFunc(p.values, func(v *ir.Value) bool {
			return isGone(v.Op())
		})
		if in.consumers[handle] == nil && (gone || handle == op.Operand(0)) {
			spoiled = append(spoiled, handle)
		}
	}
	return spoiled, nil
}

// An action is the work of a step on one payload op. It returns the ops for each result of the step.
type action func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error)

// each makes the step that takes an action on each of its targets.
func each(act action) step {
	return func(in *interpreter, op *ir.Op) ([]payload, error) {
		results := make([]payload, op.NumResults())
		for _, target := range in.targets(op) {
			if !in.Op.Contains(target) {
				continue
			}
			made, err := act(in, op, target)
			if err != nil && !errors.As(err, new(*ir.Diagnostic)) {
				err = refuse(op, target, err)
			}
			if err != nil {
				return nil, err
			}
			if len(made) != len(results) {
				return nil, op.Errorf("has %s, but gives %d", ir.Plural(len(results), "result"), len(made))
			}
			for i, ops := range made {
				results[i].ops = append(results[i].ops,
					slices.DeleteFunc(ops, func(op *ir.Op) bool { return op == nil })...)
			}
		}
		return results, nil
	}
}

// rewriting is like [each], for an action that is one rewrite. If that fails, nothing has changed.
func rewriting(act action) step {
	return each(func(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) { return in.rewrite(op, target, act) })
}

func (in *interpreter) rewrite(op, target *ir.Op, act action) (made [][]*ir.Op, err error) {
	err = errors.New("the rewrite is switched off")
	in.Try(strings.TrimPrefix(op.Name(), "transform."), target, func() bool {
		return in.Atomically(func() bool {
			made, err = act(in, op, target)
			return err == nil || in.Decline("%v", err)
		})
	})
	return made, err
}

// apart returns one list for each op.
func apart(ops ...*ir.Op) [][]*ir.Op {
	lists := make([][]*ir.Op, len(ops))
	for i, op := range ops {
		lists[i] = []*ir.Op{op}
	}
	return lists
}
