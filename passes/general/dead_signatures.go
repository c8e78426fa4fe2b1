package general

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
)

// The last step of remove-dead-values: a function whose calls are all known loses its dead arguments and results.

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
	r.EraseArgs(function.Body(), n.isDead)
}

func (n *need) dropResults(r *passes.Run, function *ir.Op) {
	results := function.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType).Results
	calls := n.callsOf(function)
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
