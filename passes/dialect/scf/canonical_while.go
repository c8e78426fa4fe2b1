package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

var whilePatterns = []*rewrite.Pattern{
	{
		Name: "while-condition-true", Root: scf.While, Apply: whileConditionTrue,
		Doc: "A condition that is passed to the second region is true there.",
	},
	{
		Name: "while-comparison-known", Root: scf.While, Apply: whileComparisonKnown,
		Doc: "In the second region, a comparison that repeats the condition has a known result.",
	},
	{
		Name: "while-forward-in-order", Root: scf.While, Apply: whileForwardInOrder,
		Doc: "Forward the first region's arguments in their own order.",
	},
	{
		Name: "while-sink-if", Root: scf.While, Apply: whileSinkIf,
		Doc: "Move into the second region what an scf.if does when the loop goes on.",
	},
}

func whileConditionTrue(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	changed := false
	for i, v := range loop.Forwarded() {
		if arg := loop.After().Arg(i); v == loop.Condition() && !arg.Unused() {
			rw.ReplaceUses(arg, arith.Bool(&rw.Builder, true))
			changed = true
		}
	}
	return changed || rw.Decline("the second region does not use the condition")
}

func whileComparisonKnown(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	changed := false
	test, ok := ir.DefinedBy[arith.CmpIOp](loop.Condition())
	if !ok {
		return rw.DeclineAt(loop.Condition(), "the condition is not an arith.cmpi")
	}
	for i, v := range loop.Forwarded() {
		side := slices.Index(test.Operands(), v)
		if side < 0 {
			continue
		}
		otherSide := 1 - side
		for _, user := range loop.After().Arg(i).Users() {
			again, isComparison := ir.As[arith.CmpIOp](user)
			isErased := user.Block() == nil
			if !isComparison || isErased || again.Operand(otherSide) != test.Operand(otherSide) {
				continue
			}
			switch again.Predicate() {
			case test.Predicate():
				changed = rw.Replace(user, arith.Bool(&rw.Builder, true))
			case test.Predicate().Inverse():
				changed = rw.Replace(user, arith.Bool(&rw.Builder, false))
			}
		}
	}
	return changed || rw.Decline("the second region does not repeat the comparison")
}

func whileForwardInOrder(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	args := loop.Before().Args()
	positions := make([]int64, len(loop.Forwarded()))
	for i, v := range loop.Forwarded() {
		isArgument := v.Op() == nil && v.Block() == loop.Before()
		if !isArgument {
			return rw.DeclineAt(v, "it forwards this, which is no argument of its first region")
		}
		positions[i] = int64(v.Index())
	}
	if len(positions) != len(args) || !shapes.AreDistinctDims(positions, len(args)) {
		return rw.Decline("it does not forward each of its arguments once")
	}
	if slices.IsSorted(positions) {
		return rw.Decline("it forwards its arguments in order already")
	}
	ordered := scf.NewWhile(&rw.Builder, op.Operands(), ir.TypesOf(args))
	rw.SetOperands(loop.Before().Last(), prepend(loop.Condition(), args))
	rw.InlineBlock(loop.After(), ir.AtEnd(ordered.After()), shapes.Select(ordered.After().Args(), positions)...)
	rw.InlineBlock(loop.Before(), ir.AtEnd(ordered.Before()), ordered.Before().Args()...)
	return rw.Replace(op, shapes.Select(ordered.Results(), positions)...)
}

func whileSinkIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	condition := loop.Before().Last()
	branch, ok := ir.As[scf.IfOp](condition.Prev())
	if !ok || branch.Condition() != loop.Condition() {
		return rw.Decline("its first region does not end in an scf.if on the condition")
	}
	if !hasIdleElse(branch) {
		return rw.Decline("the else region of that scf.if does something")
	}
	// The loop's results are what the else region yields, and the second region gets what the other does.
	for i, v := range slices.Clone(loop.Forwarded()) {
		if v.Op() == branch.Op {
			rw.SetOperand(condition, 1+i, yieldedBy(branch.Else())[v.Index()])
			rw.ReplaceUses(loop.After().Arg(i), yieldedBy(branch.Then())[v.Index()])
		}
	}
	// What the moved ops use of the first region is now forwarded too.
	then, after := branch.Then(), loop.After()
	captured := slices.DeleteFunc(branch.Region(0).Captures(), func(v *ir.Value) bool { return v.Block() != loop.Before() })
	rw.Erase(then.Last())
	rw.InlineBlock(then, ir.AtStart(after))
	rw.Erase(branch.Op)
	for _, v := range captured {
		rw.ReplaceUsesIf(v, rw.AddArg(after, v.Type()), func(use *ir.Use) bool { return after.Ancestor(use.Op) != nil })
	}
	rw.SetOperands(condition, slices.Concat(condition.Operands(), captured))
	wider := rw.RemakeWithRegions(op, op.Operands(), ir.TypesOf(after.Args()))
	return rw.Replace(op, wider.Results()[:op.NumResults()]...)
}
