package general

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// StaysInLanes reports whether each lane of v affects only the same lane of
// what a write stores. Then it does not matter what the lanes that it skips hold.
func StaysInLanes(v *ir.Value, write *ir.Op) bool {
	pending, seen := []*ir.Value{v}, map[*ir.Value]bool{v: true}
	follow := func(values ...*ir.Value) {
		for _, next := range values {
			if !seen[next] {
				pending, seen[next] = append(pending, next), true
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for use := range pending[0].Uses() {
			switch op, fromEnd := use.Op, use.Op.NumOperands()-use.Index(); {
			case op == write && use.Index() == 0:
			case op.Has(ir.Elementwise) && op.NumResults() == 1 && op.Has(ir.AlwaysSpeculatable),
				(op.Is(vector.Contract) || op.Is(vector.OuterProduct)) && use.Index() == 2:
				follow(op.Result(0))
			case carriesInits(op):
				follow(op.Result(op.NumResults()-fromEnd), op.Body().Arg(len(op.Body().Args())-fromEnd))
			case op.Has(ir.Terminator) && carriesInits(op.Parent()) &&
				op.Block() != write.Block():
				follow(op.Parent().Result(use.Index()), op.Block().Arg(1+use.Index()))
			default:
				return false
			}
		}
	}
	return true
}
