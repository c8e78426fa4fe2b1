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
	loop, changed := scf.WhileOp{Op: op}, false
	for i, v := range loop.Forwarded() {
		if arg := loop.After().Arg(i); v == loop.Condition() && !arg.Unused() {
			rw.ReplaceUses(arg, arith.Bool(&rw.Builder, true))
			changed = true
		}
	}
	return changed || rw.Decline("the second region does not use the condition")
}

func whileComparisonKnown(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop, changed := scf.WhileOp{Op: op}, false
	test, ok := ir.DefinedBy[arith.CmpIOp](loop.Condition())
	if !ok {
		return rw.DeclineAt(loop.Condition(), "the condition is not an arith.cmpi")
	}
	for i, v := range loop.Forwarded() {
		for _, user := range loop.After().Arg(i).Users() {
			again, ok := ir.As[arith.CmpIOp](user)
			side := slices.Index(test.Operands(), v)
			if !ok || user.Block() == nil || side < 0 || user.Operand(1-side) != test.Operand(1-side) {
				continue
			}
			if same := again.Predicate() == test.Predicate(); same || again.Predicate() == test.Predicate().Inverse() {
				changed = rw.Replace(user, arith.Bool(&rw.Builder, same))
			}
		}
	}
	return changed || rw.Decline("the second region does not repeat the comparison")
}

func whileForwardInOrder(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	args, forwarded := loop.Before().Args(), slices.Clone(loop.Forwarded())
	positions := make([]int, len(forwarded))
	for i, v := range forwarded {
		positions[i] = -1
		if v.Op() == nil && v.Block() == loop.Before() {
			positions[i] = v.Index()
		}
	}
	if slices.IsSorted(positions) || !slices.Equal(slices.Sorted(slices.Values(positions)), shapes.Iota(0, len(args))) {
		return rw.Decline("it does not forward just its arguments in another order")
	}
	ordered := scf.NewWhile(&rw.Builder, op.Operands(), ir.TypesOf(args))
	rw.SetOperands(loop.Before().Last(), append([]*ir.Value{loop.Condition()}, args...))
	rw.InlineBlock(loop.After(), ir.AtEnd(ordered.After()), shapes.Select(ordered.After().Args(), positions)...)
	rw.InlineBlock(loop.Before(), ir.AtEnd(ordered.Before()), ordered.Before().Args()...)
	return rw.Replace(op, shapes.Select(ordered.Results(), positions)...)
}

func whileSinkIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.WhileOp{Op: op}
	condition := loop.Before().Last()
	branch, ok := ir.As[scf.IfOp](condition.Prev())
	if !ok || branch.Condition() != loop.Condition() || branch.Else() != nil && !onlyTerminates(branch.Else()) {
		return rw.Decline("its first region does not end in an scf.if on the condition, with an idle else region")
	}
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
