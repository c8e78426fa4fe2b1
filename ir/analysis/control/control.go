// Package control answers plain questions about control flow: what ends a region, where a branch sends each of its
// operands, and which blocks may run again. It knows ops only through their traits and [ir.Branch].
package control

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Owner returns the op that has v as a result, or as an argument of one of its blocks.
func Owner(v *ir.Value) *ir.Op {
	if v.Op() != nil {
		return v.Op()
	}
	return v.Block().Parent()
}

// IsPassed reports whether v gets its value from branches: it is an argument of a block that is not the first.
func IsPassed(v *ir.Value) bool { return v.Op() == nil && !v.Block().IsEntry() }

// Terminators returns the last op of each block in the regions of op.
func Terminators(op *ir.Op) (list []*ir.Op) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			list = append(list, block.Last())
		}
	}
	return list
}

// Returns lists the ops by which a function returns.
func Returns(function *ir.Op) []*ir.Op {
	return slices.DeleteFunc(Terminators(function), func(op *ir.Op) bool { return !IsReturn(op) })
}

// IsReturn reports whether op hands its operands to the caller of the function around it, in that function's dialect.
func IsReturn(op *ir.Op) bool {
	if !op.Has(ir.ReturnLike) {
		return false
	}
	function := op.Parent()
	return function != nil && ir.Implements[ir.Callable](function.Def) && function.Def.Dialect() == op.Def.Dialect()
}

// FirstPassed returns the position of the first operand that an [ir.Branch] passes to a successor.
// A branch has its own operands first, and then those of each successor in turn.
func FirstPassed(op *ir.Op, successor int) int {
	branch, _ := ir.As[ir.Branch](op)
	first := op.NumOperands()
	for i := successor; i < op.NumSuccessors(); i++ {
		first -= len(branch.Passed(i))
	}
	return first
}

// Receiver returns the argument that an [ir.Branch] passes an operand to, or nil if the operand is the branch's own.
func Receiver(use *ir.Use) *ir.Value {
	for successor := use.Op.NumSuccessors() - 1; successor >= 0; successor-- {
		position := use.Index() - FirstPassed(use.Op, successor)
		if position >= 0 {
			return use.Op.Successor(successor).Arg(position)
		}
	}
	return nil
}
