package general

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// The pass marks and sweeps. An op with an effect is needed, and so are its operands, but for those that it only
// forwards, as a branch, a yield, a return or a call does: such an operand is needed only if what it flows to is.
// So a value that feeds only itself round a loop, or an argument that a function only passes to itself, is dead:
//
//	func private @f(%used, %dead)           func private @f(%used)
//	  call @f(%used, %dead)           =>      call @f(%used)
//
// The sweep first puts poison where a needed op forwards a dead value, which keeps the IR valid. It then erases the
// dead ops, and narrows blocks and functions. Loops and conditionals are left to their canonical patterns.

// RemoveDeadValues removes what no effect depends on, across calls and loops.
var RemoveDeadValues = &passes.Pass{
	Name:    "remove-dead-values",
	Summary: "Removes the ops, arguments and results that no effect or public result depends on.",
	Options: []passes.Option{{
		Name: "canonicalize", Kind: passes.Bool, Default: "true",
		Doc: "Drop dead values from loops and conditionals, rather than leave poison there.",
	}},
	Run: removeDeadValues,
}

// need finds the ops and values that something observable depends on.
type need struct {
	calls   *ir.CallGraph
	sources map[*ir.Value][]*ir.Value // what may flow into a block argument or result
	ops     map[*ir.Op]bool
	values  map[*ir.Value]bool
	// forwarded marks the operands that only flow to another value.
	forwarded map[*ir.Use]bool
	pending   []*ir.Value
}

// reshapeable reports whether a function's signature may change.
func (n *need) reshapeable(function *ir.Op) bool {
	return n.calls.IsClosed(function) && ir.Is[*ir.FunctionType](function.TypeAttr(ir.FunctionTypeAttr))
}

// link notes that the operands of an op, from first on, only flow to some values.
func (n *need) link(from *ir.Op, first int, to []*ir.Value) {
	for i, v := range to {
		n.sources[v] = append(n.sources[v], from.Operand(first+i))
		n.forwarded[from.Use(first+i)] = true
	}
}

func (n *need) findFlows(op *ir.Op) {
	if branch, ok := ir.As[ir.Branch](op); ok {
		end := op.NumOperands()
		for i, successor := range slices.Backward(op.Successors()) {
			end -= len(branch.Passed(i))
			n.link(op, end, successor.Args())
		}
	} else if branch, ok := ir.As[ir.RegionBranch](op); ok {
		for _, from := range ir.FlowSources(op) {
			if from.Has(ir.Unregistered) {
				continue
			}
			for _, flow := range branch.Flows(from, nil) {
				n.link(from, flow.First, flow.Inputs)
			}
		}
	} else if n.reshapeable(op) {
		for _, exit := range returnsOf(op) {
			for i := range exit.Operands() {
				n.forwarded[exit.Use(i)] = true // even if there is no call
			}
			for _, call := range n.calls.Calls(op) {
				n.link(exit, 0, call.Results())
			}
		}
		for _, call := range n.calls.Calls(op) {
			n.link(call, 0, op.Body().Args())
		}
	}
}

func returnsOf(function *ir.Op) []*ir.Op {
	return slices.DeleteFunc(ir.FlowSources(function)[1:], func(op *ir.Op) bool { return !op.Has(ir.ReturnLike) })
}

// keep marks an op as needed, with the ops around it and the terminators that steer it.
func (n *need) keep(op *ir.Op) {
	for ; op != nil && !n.ops[op]; op = op.Parent() {
		n.ops[op] = true
		for i, v := range op.Operands() {
			if !n.forwarded[op.Use(i)] {
				n.pending = append(n.pending, v)
			}
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if last := block.Last(); last != nil && (last.Has(ir.Terminator) || last.Has(ir.Unregistered)) {
					n.keep(last)
				}
			}
		}
	}
}

func (n *need) propagate() {
	for len(n.pending) > 0 {
		v := n.pending[len(n.pending)-1]
		n.pending = n.pending[:len(n.pending)-1]
		if !n.values[v] {
			n.values[v] = true
			n.pending = append(n.pending, n.sources[v]...)
			n.keep(v.Op())
		}
	}
}

func removeDeadValues(r *passes.Run) error {
	poison := supportOf(r).poison()
	if poison == nil {
		return errors.New("remove-dead-values needs a dialect with poison, such as ub")
	}
	n := &need{
		calls: ir.NewCallGraph(r.Op), sources: map[*ir.Value][]*ir.Value{},
		ops: map[*ir.Op]bool{}, values: map[*ir.Value]bool{}, forwarded: map[*ir.Use]bool{},
	}
	ops := slices.Collect(r.Op.Walk())
	for _, op := range ops {
		n.findFlows(op)
	}
	for _, op := range ops {
		function := op.Enclosing(ir.IsolatedFromAbove)
		uncalled := function != nil && n.reshapeable(function) && len(n.calls.Calls(function)) == 0
		if !op.Has(ir.Terminator) && !ir.IsRemovable(op) && !uncalled {
			n.keep(op)
		}
	}
	n.propagate()
	removed := r.Try("remove-dead-values", r.Op, func() bool { return n.remove(r, ops, poison) })
	if !removed || !r.Bool("canonicalize") {
		return nil
	}
	structured := slices.DeleteFunc(ops, func(op *ir.Op) bool {
		carriesDead := slices.ContainsFunc(op.Results(), n.isDead)
		mayShrink := carriesDead || ir.Implements[ir.LoopLike](op.Def)
		return op.Block() == nil || !ir.Implements[ir.RegionBranch](op.Def) || !mayShrink
	})
	options := rewrite.GreedyOptions{Strictness: rewrite.ExistingAndNewOps}
	_, err := rewrite.GreedyOn(r.Rewriter, structured, r.Manager.Registry.CanonicalPatterns(), options)
	return err
}

func (n *need) isDead(v *ir.Value) bool { return !n.values[v] }

// poisonDeadOperands cuts a needed op loose from the dead values that it forwards.
func (n *need) poisonDeadOperands(r *passes.Run, op *ir.Op, poison *ir.OpDef) {
	for i, v := range op.Operands() {
		if v.IsResultOf(poison) {
			n.ops[v.Op()] = true
		} else if n.isDead(v) {
			r.At, r.Loc = ir.Before(op), op.Loc
			r.SetOperand(op, i, r.MakeAs(poison, v.Type()))
		}
	}
}

func (n *need) remove(r *passes.Run, ops []*ir.Op, poison *ir.OpDef) bool {
	changes := r.Changes
	for _, op := range ops {
		if n.ops[op] {
			n.poisonDeadOperands(r, op, poison)
		}
	}
	for _, op := range slices.Backward(ops) {
		if !n.ops[op] && op.Block() != nil {
			r.Erase(op)
		}
	}
	for _, op := range ops {
		if op.Block() == nil && op != r.Op {
			continue
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if rewrite.HasOnlyBranches(block) && slices.ContainsFunc(block.Args(), n.isDead) {
					r.ErasePassedArgs(block, n.isDead)
				}
			}
		}
	}
	for _, op := range ops {
		if op.Block() != nil && n.reshapeable(op) {
			n.dropArguments(r, op)
		}
	}
	for _, op := range ops {
		if op.Block() != nil && n.reshapeable(op) {
			n.dropResults(r, op)
		}
	}
	for op := range r.Op.Walk() {
		if op.Is(poison) && op.Unused() {
			r.Erase(op)
		}
	}
	return r.Changes > changes
}
