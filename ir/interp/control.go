package interp

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/cf"
	indexdialect "github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/ub"
)

func controlOps() compilers {
	return compilers{
		arith.Select:        selectOp,
		llvm.Select:         selectOp,
		indexdialect.SizeOf: giving(func(exec) Value { return index(ir.IndexWidth) }),
		builtin.Cast:        plainly(reinterpret),
		cf.Assert: plainly(func(x exec) {
			if !x.isTrue(x.arg(0)) {
				x.fail("failed: %s", x.StringAttr("msg"))
			}
		}),
		scf.ExecuteRegion: plainly(func(x exec) { x.yieldFrom(x.regions[0]) }),
		scf.If:            plainly(func(x exec) { x.either(x.isTrue(x.arg(0))) }),
		scf.IndexSwitch: plainly(func(x exec) {
			x.yieldFrom(x.regions[scf.IndexSwitchOp{Op: x.Op}.Chosen(x.integer(x.arg(0))).Index()])
		}),
	}
}

// yieldFrom runs a region, if it is not empty, and gives what it yields.
func (x exec) yieldFrom(entry *block) {
	if entry != nil {
		x.assign(x.out, x.enter(entry).in)
	}
}

func (x exec) either(condition bool) {
	if condition {
		x.yieldFrom(x.regions[0])
	} else {
		x.yieldFrom(x.regions[1])
	}
}

func isUnreachable(op *ir.Op) bool { return op.Def == ub.Unreachable || op.Def == llvm.Unreachable }

// choose returns the successor that a branch takes.
func (f *frame) choose(n *node) int {
	switch {
	case len(n.successors) == 1:
		return 0
	case n.Def == cf.CondBr || n.Def == llvm.CondBr:
		if f.isTrue(f.values[n.in[0]]) {
			return 0
		}
		return 1
	}
	return n.branch.Taken([]ir.Attr{ir.FromBits(n.Operand(0).Type(), f.observe(f.values[n.in[0]], "branches on"))})
}

func narrows(from, to ir.Type) bool {
	return ir.Is[*ir.IntType](from) && ir.Is[*ir.IntType](to) && ir.Width(to) < ir.Width(from)
}

// reinterpret runs an unrealized cast: the scalars stay, and only their grouping changes.
func reinterpret(x exec) {
	var leaves []Value
	for i, operand := range x.Operands() {
		if t := operand.Type(); ir.Is[*ir.TensorType](t) || x.NumResults() == 1 && t == x.Type() {
			x.give(x.arg(i))
			return
		}
		if x.NumResults() == 1 && narrows(operand.Type(), x.Type()) {
			x.stop(ErrUnsupported, "drops bits, which only the conversion that made it can explain")
		}
		leaves = x.Leaves(leaves, operand.Type(), x.arg(i))
	}
	for i, result := range x.Results() {
		x.values[x.out[i]], leaves = x.FromLeaves(result.Type(), leaves)
	}
}
