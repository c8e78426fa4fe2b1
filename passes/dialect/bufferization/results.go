package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/passes"
)

// A function that updates a tensor in place returns its own argument. Deallocation would have to clone that, since a
// caller owns what it gets. But the caller has the buffer already:
//
//	%r = call @update(%m)      becomes      call @update(%m)
//	... %r ...                              ... %m ...

var dropEquivalentResults = &passes.Pass{
	Name:    "drop-equivalent-buffer-results",
	Summary: "Drops each buffer that a private function returns if it is one of its arguments; callers use the argument.",
	On:      passes.Module,
	Run: func(r *passes.Run) error {
		for _, f := range changeables(r, false) {
			r.Try("drop-equivalent-results", f.Op, func() bool { return dropReturnedArguments(r, f) })
		}
		return nil
	},
}

func dropReturnedArguments(r *passes.Run, f changeable) bool {
	returns := control.Returns(f.Op)
	if len(returns) == 0 {
		return r.Decline("it never returns")
	}
	count := returns[0].NumOperands()
	args, dropped := make([]int, count), make([]bool, count)
	for result := range count {
		args[result] = slices.Index(f.Body().Args(), alwaysReturned(returns, result))
		dropped[result] = args[result] >= 0
	}
	if !slices.Contains(dropped, true) {
		return r.Decline("it returns none of its arguments")
	}
	f.dropResults(r, dropped)
	for _, call := range f.calls {
		substitutes := make([]*ir.Value, count)
		for result, arg := range args {
			if dropped[result] {
				substitutes[result] = call.Operand(arg)
			}
		}
		r.At = ir.Before(call)
		f.updateCall(r, call, nil, substitutes)
	}
	return true
}

// alwaysReturned returns the value that every return gives as a result, leaving casts aside, or nil if they differ.
func alwaysReturned(returns []*ir.Op, result int) *ir.Value {
	first := withoutCasts(returns[0].Operand(result))
	for _, ret := range returns[1:] {
		if withoutCasts(ret.Operand(result)) != first {
			return nil
		}
	}
	return first
}

func withoutCasts(v *ir.Value) *ir.Value {
	for v != uncast(v) {
		v = uncast(v)
	}
	return v
}
