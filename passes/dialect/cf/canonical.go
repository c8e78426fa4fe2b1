package cf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/rewrite"
	arithpasses "github.com/irscope/irscope/passes/dialect/arith"
)

var isChoice = rewrite.OneOf(cf.CondBr, cf.Switch)

var cfPatterns = []*rewrite.Pattern{
	{
		Name: "assert-true", Root: cf.Assert, Apply: assertTrue,
		Doc: "Erase an assertion that always holds.",
	},
	{
		Name: "merge-successor", Root: cf.Br, Apply: mergeSuccessor,
		Doc: "Join a block to its only predecessor.",
	},
	{
		Name: "branch-on-constant", RootIf: isChoice, Apply: branchOnConstant,
		Doc: "Jump straight to the successor that is always taken.",
	},
	{
		Name: "drop-default-cases", Root: cf.Switch, Apply: dropDefaultCases,
		Doc: "Drop the cases of a switch that do what its default does.",
	},
	{
		Name: "skip-forwarding-block", RootIf: rewrite.OneOf(cf.Br, cf.CondBr, cf.Switch), Apply: skipForwardingBlocks,
		Doc: "Branch past a block that only branches on.",
	},
	{
		Name: "branch-to-one-block", Root: cf.CondBr, Apply: branchToOneBlock,
		Doc: "Select the arguments when both ways lead to one block.",
	},
	{
		Name: "branch-already-decided", RootIf: isChoice, Apply: branchAlreadyDecided,
		Doc: "Use what the way into this block says of the same condition.",
	},
	{
		Name: "propagate-condition", Root: cf.CondBr, Apply: propagateCondition,
		Doc: "In a block that only one way reaches, the condition is a constant.",
	},
	{
		Name: "avoid-unreachable", Root: cf.CondBr, Apply: avoidUnreachable,
		Doc: "Never take the way that leads to ub.unreachable.",
	},
}

// passed returns the values that a branch gives to one of its successors.
func passed(op *ir.Op, successor int) []*ir.Value {
	branch, _ := ir.As[ir.Branch](op)
	return branch.Passed(successor)
}

// conditionOf returns what a cf.cond_br or a cf.switch chooses by.
func conditionOf(choice *ir.Op) *ir.Value { return choice.Operand(0) }

func assertTrue(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition := cf.AssertOp{Op: op}.Condition()
	if !arithpasses.IsAllOnes(condition) {
		return rw.DeclineAt(condition, "the condition is not the constant true")
	}
	return rw.Erase(op)
}

// jumpTo replaces a branch by a jump to one of its successors.
func jumpTo(rw *rewrite.Rewriter, op *ir.Op, successor int) bool {
	return rw.ReplaceWith(op, cf.NewBr(&rw.Builder, op.Successor(successor), passed(op, successor)...))
}

func mergeSuccessor(rw *rewrite.Rewriter, op *ir.Op) bool {
	block, next := op.Block(), op.Successor(0)
	isOwnArg := func(v *ir.Value) bool { return v.Op() == nil && v.Block() == next }
	if next == block || next.SoleEdge() == nil || slices.ContainsFunc(op.Operands(), isOwnArg) {
		return rw.Decline("there is another way into the successor")
	}
	rw.Erase(op)
	rw.InlineBlock(next, ir.AtEnd(block), op.Operands()...)
	return true
}

func branchOnConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	branch, _ := ir.As[ir.Branch](op)
	taken := branch.Taken([]ir.Attr{ir.ConstantOf(conditionOf(op))})
	if taken < 0 {
		return rw.DeclineAt(conditionOf(op), "the condition is not a constant")
	}
	return jumpTo(rw, op, taken)
}

// dropCases replaces a switch by one without some cases. If it has none of them, it declines for the given reason.
func dropCases(rw *rewrite.Rewriter, op *ir.Op, unwanted func(cf.Case) bool, otherwise string) bool {
	choice := cf.SwitchOp{Op: op}
	kept := slices.DeleteFunc(choice.Cases(), func(c cf.Case) bool {
		isDefault := c.Value == nil
		return !isDefault && unwanted(c)
	})
	if len(kept) == op.NumSuccessors() {
		return rw.Decline("%s", otherwise)
	}
	return rw.ReplaceWith(op, cf.NewSwitch(&rw.Builder, cf.Switch, choice.Flag(), kept))
}

func dropDefaultCases(rw *rewrite.Rewriter, op *ir.Op) bool {
	likeDefault := func(c cf.Case) bool { return c.Dest == op.Successor(0) && slices.Equal(c.Passed, passed(op, 0)) }
	return dropCases(rw, op, likeDefault, "every case differs from the default")
}

// forwardingJump returns the cf.br that is all that a block holds and the only user of its arguments, or nil.
func forwardingJump(block *ir.Block) *ir.Op {
	jump := block.First()
	usedElsewhere := func(arg *ir.Value) bool {
		return slices.ContainsFunc(arg.Users(), func(user *ir.Op) bool { return user != jump })
	}
	if !jump.Is(cf.Br) || slices.ContainsFunc(block.Args(), usedElsewhere) {
		return nil
	}
	return jump
}

// forwarded follows an edge past forwarding blocks. It returns nil if there are none, or they never end.
func forwarded(dest *ir.Block, values []*ir.Value) (*ir.Block, []*ir.Value) {
	seen := map[*ir.Block]bool{}
	for jump := forwardingJump(dest); jump != nil; jump = forwardingJump(dest) {
		if seen[dest] {
			return nil, nil
		}
		var args ir.Mapping
		args.SetAll(dest.Args(), values)
		seen[dest] = true
		dest, values = jump.Successor(0), args.GetAll(jump.Operands())
	}
	if len(seen) == 0 {
		return nil, nil
	}
	return dest, values
}

func skipForwardingBlocks(rw *rewrite.Rewriter, op *ir.Op) (skipped bool) {
	branch, _ := ir.As[ir.Branch](op)
	for i := range op.NumSuccessors() {
		if dest, values := forwarded(op.Successor(i), branch.Passed(i)); dest != nil {
			skipped = rw.Modify(op, func() {
				op.SetSuccessor(i, dest)
				branch.SetPassed(i, values)
			})
		}
	}
	return skipped || rw.Decline("no successor holds just a cf.br that leads somewhere")
}

func branchToOneBlock(rw *rewrite.Rewriter, op *ir.Op) bool {
	dest, ifTrue, ifFalse := op.Successor(0), passed(op, 0), passed(op, 1)
	if dest != op.Successor(1) {
		return rw.Decline("the two ways lead to different blocks")
	}
	for edge := range dest.Edges() {
		if edge.From != op && !slices.Equal(ifTrue, ifFalse) {
			return rw.Decline("the arguments differ, and the block has other predecessors")
		}
	}
	chosen := slices.Clone(ifTrue)
	for i := range chosen {
		if ifTrue[i] != ifFalse[i] {
			chosen[i] = rw.Make(arith.Select, conditionOf(op), ifTrue[i], ifFalse[i])
		}
	}
	return rw.ReplaceWith(op, cf.NewBr(&rw.Builder, dest, chosen...))
}

func branchAlreadyDecided(rw *rewrite.Rewriter, op *ir.Op) bool {
	entry := op.Block().SoleEdge()
	followsItsLike := entry != nil && entry.From != op && entry.From.Is(op.Def)
	if !followsItsLike || conditionOf(entry.From) != conditionOf(op) {
		return rw.Decline("the only way into this block is not a branch on the same condition")
	}
	if op.Is(cf.CondBr) {
		return jumpTo(rw, op, entry.Index)
	}
	earlier := cf.SwitchOp{Op: entry.From}.Cases()
	if flag := earlier[entry.Index].Value; flag != nil {
		return jumpTo(rw, op, cf.SwitchOp{Op: op}.Taken([]ir.Attr{flag}))
	}
	// The earlier switch took its default, so the flag is none of its cases.
	excluded := map[ir.Attr]bool{}
	for _, c := range earlier {
		excluded[c.Value] = true
	}
	return dropCases(rw, op, func(c cf.Case) bool { return excluded[c.Value] }, "the earlier switch rules out no case")
}

func propagateCondition(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for i, dest := range op.Successors() {
		if dest.SoleEdge() == nil || dest == op.Block() {
			continue
		}
		var known *ir.Value
		for user := range dest.Ops() {
			for j, operand := range user.Operands() {
				if operand != conditionOf(op) {
					continue
				}
				if known == nil {
					known = arith.NewConstant(&rw.Builder, ir.NewBool(i == 0))
				}
				changed = rw.SetOperand(user, j, known)
			}
		}
	}
	return changed || rw.Decline("no block that only this branch reaches uses the condition")
}

func avoidUnreachable(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, dest := range op.Successors() {
		if dest.First().Is(ub.Unreachable) {
			return jumpTo(rw, op, 1-i)
		}
	}
	return rw.Decline("neither successor is just a ub.unreachable")
}
