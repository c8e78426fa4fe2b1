package builtin

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/interp"
)

func interpretation() interp.Support {
	return interp.Support{Ops: ir.Table[interp.Compiler]{builtin.Cast: interp.Doing(regroup)}}
}

// regroup runs an unrealized cast: the scalars stay, and only their grouping changes.
func regroup(x interp.Exec) {
	var leaves []interp.Value
	for i, operand := range x.Operands() {
		isResultType := x.NumResults() == 1 && operand.Type() == x.Type()
		if isResultType {
			x.Give(x.Arg(i))
			return
		}
		requireKept(x, operand.Type())
		if ir.Is[*ir.TensorType](operand.Type()) {
			x.Give(x.Arg(i))
			return
		}
		if x.NumResults() == 1 && narrows(operand.Type(), x.Type()) {
			x.Stop(interp.ErrUnsupported, "drops bits, which only the conversion that made it can explain")
		}
		leaves = x.Leaves(leaves, operand.Type(), x.Arg(i))
	}
	for i, result := range x.Results() {
		requireKept(x, result.Type())
		x.Values[x.Out[i]], leaves = x.FromLeaves(result.Type(), leaves)
	}
}

func requireKept(x interp.Exec, t ir.Type) {
	if unkept := x.Semantics.FindUnkept(t); unkept != nil {
		x.Stop(interp.ErrUnsupported, "converts a %v, whose dialect does not say that its bits are kept", unkept)
	}
}

func narrows(from, to ir.Type) bool {
	return ir.Is[*ir.IntType](from) && ir.Is[*ir.IntType](to) && ir.Width(to) < ir.Width(from)
}
