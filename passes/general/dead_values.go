package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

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

func (n *need) link(from *ir.Op, first int, to []*ir.Value) {
	for i, v := range to {
		n.sources[v], n.forwarded[from.Use(first+i)] = append(n.sources[v], from.Operand(first+i)), true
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
			n.values[v], n.pending = true, append(n.pending, n.sources[v]...)
			n.keep(v.Op())
		}
	}
}

func removeDeadValues(r *passes.Run) error {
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
	if !r.Try("remove-dead-values", r.Op, func() bool { return n.remove(r, ops) }) || !r.Bool("canonicalize") {
		return nil
	}
	structured := slices.DeleteFunc(ops, func(op *ir.Op) bool {
		carriesDead := slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return !n.values[v] })
		mayShrink := carriesDead || ir.Implements[ir.LoopLike](op.Def)
		return op.Block() == nil || !ir.Implements[ir.RegionBranch](op.Def) || !mayShrink
	})
	options := rewrite.GreedyOptions{Strictness: rewrite.ExistingAndNewOps}
	_, err := rewrite.GreedyOn(r.Rewriter, structured, r.Manager.Registry.CanonicalPatterns(), options)
	return err
}

func (n *need) remove(r *passes.Run, ops []*ir.Op) bool {
	changes, isDead := r.Changes, func(v *ir.Value) bool { return !n.values[v] }
	for _, op := range ops {
		for i, v := range op.Operands() {
			if n.ops[op] && isDead(v) && !v.IsResultOf(ub.Poison) {
				r.At, r.Loc = ir.Before(op), op.Loc
				r.SetOperand(op, i, r.MakeAs(ub.Poison, v.Type()))
			} else if n.ops[op] && v.IsResultOf(ub.Poison) {
				n.ops[v.Op()] = true
			}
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
				if rewrite.HasOnlyBranches(block) && slices.ContainsFunc(block.Args(), isDead) {
					r.ErasePassedArgs(block, isDead)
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
		if op.Is(ub.Poison) && op.Unused() {
			r.Erase(op)
		}
	}
	return r.Changes > changes
}

func kept[T any](list []T, keep func(i int) bool) (rest []T) {
	for i, item := range list {
		if keep(i) {
			rest = append(rest, item)
		}
	}
	return rest
}

func (n *need) callsOf(function *ir.Op) []*ir.Op {
	return slices.DeleteFunc(slices.Clone(n.calls.Calls(function)), func(call *ir.Op) bool { return call.Block() == nil })
}

// narrow drops some of a function's inputs or results from its type and from the named attribute.
func narrow(r *passes.Run, function *ir.Op, attr string, keep func(int) bool) {
	t := function.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType)
	if attr == ir.ArgAttrs {
		t = ir.Function(kept(t.Inputs, keep), t.Results)
	} else {
		t = ir.Function(t.Inputs, kept(t.Results, keep))
	}
	r.SetAttr(function, ir.FunctionTypeAttr, ir.NewType(t))
	r.SetAttr(function, attr, ir.DictsIfAny(kept(function.ArrayAttr(attr), keep)))
}

func (n *need) dropArguments(r *passes.Run, function *ir.Op) {
	args := function.Body().Args()
	keep := func(i int) bool { return n.values[args[i]] }
	if len(kept(args, keep)) == len(args) {
		return
	}
	for _, call := range n.callsOf(function) {
		r.Modify(call, func() {
			call.SetOperands(kept(call.Operands(), keep))
			call.SetAttr(ir.ArgAttrs, ir.DictsIfAny(kept(call.ArrayAttr(ir.ArgAttrs), keep)))
		})
	}
	narrow(r, function, ir.ArgAttrs, keep)
	r.EraseArgs(function.Body(), func(arg *ir.Value) bool { return !n.values[arg] })
}

func (n *need) dropResults(r *passes.Run, function *ir.Op) {
	results, calls := function.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType).Results, n.callsOf(function)
	used := make([]bool, len(results))
	for i := range used {
		used[i] = slices.ContainsFunc(calls, func(call *ir.Op) bool { return n.values[call.Result(i)] })
	}
	if !slices.Contains(used, false) {
		return
	}
	keep := func(i int) bool { return used[i] }
	for _, exit := range returnsOf(function) {
		r.Modify(exit, func() { exit.SetOperands(kept(exit.Operands(), keep)) })
	}
	narrow(r, function, ir.ResultAttrs, keep)
	for _, call := range calls {
		r.At = ir.Before(call)
		narrower := r.Remake(call, call.Operands(), kept(results, keep))
		r.SetAttr(narrower, ir.ResultAttrs, ir.DictsIfAny(kept(call.ArrayAttr(ir.ResultAttrs), keep)))
		with := make([]*ir.Value, len(results))
		for i, old := range kept(call.Results(), keep) {
			with[old.Index()] = narrower.Result(i)
		}
		r.Replace(call, with...)
	}
}
