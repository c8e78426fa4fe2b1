package scf

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
)

var ifPatterns = []*rewrite.Pattern{
	{
		Name: "if-negated", Root: scf.If, Apply: ifNegated,
		Doc: "Swap the regions of an scf.if rather than negate its condition.",
	},
	{
		Name: "if-after-if", Root: scf.If, Apply: ifAfterIf,
		Doc: "Merge two scf.if in a row on one condition, or on opposite ones.",
	},
	{
		Name: "if-within-if", Root: scf.If, Apply: ifWithinIf,
		Doc: "Merge an scf.if that holds only another into one on both conditions.",
	},
	{
		Name: "if-condition-known", Root: scf.If, Apply: ifConditionKnown,
		Doc: "Within each region, the condition is a constant.",
	},
	{
		Name: "if-to-select", Root: scf.If, Apply: ifToSelect,
		Doc: "Select between two yielded values that both come from outside.",
	},
	{
		Name: "if-empty-else", Root: scf.If, Apply: DropEmptyElse,
		Doc: "Remove an else region that does nothing.",
	},
	{
		Name: "if-constant", Root: scf.If, Apply: ifConstant,
		Doc: "Replace an scf.if on a constant by the region that runs.",
	},
	{
		Name: "if-yields-condition", Root: scf.If, Apply: ifYieldsCondition,
		Doc: "A result that is true in one region and false in the other is the condition, or its negation.",
	},
}

// negated returns the condition that v is the negation of, or nil.
func negated(v *ir.Value) *ir.Value {
	condition, other := arith.Operands(v, arith.XOrI)
	if condition == nil || ir.ConstantOf(other) != ir.Attr(ir.NewBool(true)) {
		return nil
	}
	return condition
}

// hasIdleElse reports whether an scf.if does nothing, but perhaps yield, if its condition is false.
func hasIdleElse(branch scf.IfOp) bool { return branch.Else() == nil || onlyTerminates(branch.Else()) }

func ifNegated(rw *rewrite.Rewriter, op *ir.Op) bool {
	branch := scf.IfOp{Op: op}
	condition := negated(branch.Condition())
	if condition == nil {
		return rw.Decline("its condition is no negation")
	}
	then, otherwise := branch.Then(), branch.Else()
	if otherwise == nil {
		return rw.Decline("it has no else region")
	}
	rw.MoveBlock(then, op.Region(1), nil)
	rw.MoveBlock(otherwise, op.Region(0), nil)
	return rw.SetOperand(op, 0, condition)
}

func ifAfterIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !op.Prev().Is(scf.If) {
		return rw.Decline("no scf.if comes just before it")
	}
	first, second := scf.IfOp{Op: op.Prev()}, scf.IfOp{Op: op}
	later := []*ir.Block{second.Then(), second.Else()}
	areOpposite := negated(second.Condition()) == first.Condition() || negated(first.Condition()) == second.Condition()
	if areOpposite {
		slices.Reverse(later)
	} else if first.Condition() != second.Condition() {
		return rw.DeclineAt(first.Condition(), "the scf.if before it has an unrelated condition")
	}
	if symbol := symbolFrom(first.Op, op); symbol != nil {
		return rw.DeclineAt(symbol, "it uses this as an affine symbol, which a value from within a region is not")
	}
	types := ir.TypesOf(slices.Concat(first.Results(), second.Results()))
	merged := rw.RemakeWithRegions(first.Op, first.Operands(), types)
	for i, block := range later {
		earlier := merged.Region(i).Entry()
		if block == nil {
			continue
		}
		if earlier == nil {
			rw.MoveBlock(block, merged.Region(i), nil)
			continue
		}
		// Within the later block, it is known which region gave the first results.
		yield := earlier.Last()
		for j, result := range first.Results() {
			rw.ReplaceUsesIf(result, yield.Operand(j), func(use *ir.Use) bool { return block.Ancestor(use.Op) != nil })
		}
		rw.InlineBlock(block, ir.AtEnd(earlier))
		rw.SetOperands(earlier.Last(), slices.Concat(yield.Operands(), earlier.Last().Operands()))
		rw.Erase(yield)
	}
	rw.Replace(op, merged.Results()[first.NumResults():]...)
	return rw.Replace(first.Op, merged.Results()[:first.NumResults()]...)
}

// symbolFrom returns a result of one op that the affine ops within another depend on, or nil.
func symbolFrom(source, user *ir.Op) *ir.Value {
	if source.NumResults() == 0 {
		return nil
	}
	for _, region := range user.Regions() {
		anchors := affine.Anchors(region)
		if i := slices.IndexFunc(source.Results(), func(v *ir.Value) bool { return anchors[v] }); i >= 0 {
			return source.Result(i)
		}
	}
	return nil
}

// yieldedBy returns what a block, which may be nil, yields.
func yieldedBy(block *ir.Block) []*ir.Value {
	if block == nil {
		return nil
	}
	return block.Last().Operands()
}

func ifWithinIf(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := scf.IfOp{Op: op}
	inner, ok := ir.As[scf.IfOp](outer.Then().First())
	if !ok || !holdsOnly(outer.Then(), inner.Op) {
		return rw.Decline("its first region is not just another scf.if")
	}
	if !hasIdleElse(outer) || !hasIdleElse(inner) {
		return rw.Decline("one of the else regions does something")
	}
	yielded, otherwise := slices.Clone(yieldedBy(outer.Then())), yieldedBy(outer.Else())
	for i, v := range yielded {
		if v.Op() == inner.Op && yieldedBy(inner.Else())[v.Index()] != otherwise[i] {
			return rw.DeclineAt(v, "the two else regions yield different values for this")
		}
	}
	b := &rw.Builder
	results := make([]*ir.Value, len(yielded))
	both := b.Make(arith.AndI, outer.Condition(), inner.Condition())
	for i, v := range yielded {
		if v.Op() == inner.Op {
			yielded[i] = yieldedBy(inner.Then())[v.Index()]
		} else { // a value from outside, which only the outer condition chooses
			results[i] = b.Make(arith.Select, outer.Condition(), v, otherwise[i])
		}
	}
	merged := scf.NewIf(b, both, ir.TypesOf(op.Results()), nil, nil)
	rw.MoveRegion(inner.Region(0), merged.Region(0), nil)
	rw.SetOperands(merged.Then().Last(), yielded)
	if len(otherwise) > 0 {
		rw.MoveRegion(op.Region(1), merged.Region(1), nil)
	}
	for i, result := range merged.Results() {
		results[i] = cmp.Or(results[i], result)
	}
	return rw.Replace(op, results...)
}

// usesWithin returns the uses of v in op's regions, by whichever is shorter: its list of uses, or a walk.
func usesWithin(v *ir.Value, op *ir.Op) (uses []*ir.Use) {
	const few = 16
	count := 0
	for use := range v.Uses() {
		count++
		if count > few {
			break
		}
		if use.Op != op && op.Contains(use.Op) {
			uses = append(uses, use)
		}
	}
	if count <= few {
		return uses
	}
	uses = nil
	for nested := range op.Walk() {
		for i, operand := range nested.Operands() {
			if operand == v && nested != op {
				uses = append(uses, nested.Use(i))
			}
		}
	}
	return uses
}

func ifConditionKnown(rw *rewrite.Rewriter, op *ir.Op) bool {
	branch := scf.IfOp{Op: op}
	if ir.ConstantOf(branch.Condition()) != nil {
		return rw.Decline("its condition is a constant already")
	}
	uses := usesWithin(branch.Condition(), op)
	if len(uses) == 0 {
		return rw.Decline("its regions don't use its condition")
	}
	for _, use := range uses {
		holds := branch.Then().Ancestor(use.Op) != nil
		rw.SetOperand(use.Op, use.Index(), arith.Bool(&rw.Builder, holds))
	}
	return true
}

func ifToSelect(rw *rewrite.Rewriter, op *ir.Op) bool {
	branch := scf.IfOp{Op: op}
	changed := false
	for i, result := range op.Results() {
		ifTrue, ifFalse := yieldedBy(branch.Then())[i], yieldedBy(branch.Else())[i]
		comeFromOutside := ifTrue.Block() != branch.Then() && ifFalse.Block() != branch.Else()
		if comeFromOutside && !result.Unused() {
			rw.ReplaceUses(result, rw.Folded(rw.Make(arith.Select, branch.Condition(), ifTrue, ifFalse)))
			changed = true
		}
	}
	return changed || rw.Decline("each result is computed in one of its regions")
}

// DropEmptyElse removes the second region of a conditional, of scf or affine, if that does nothing.
func DropEmptyElse(rw *rewrite.Rewriter, op *ir.Op) bool {
	otherwise := op.Region(1).Entry()
	if otherwise == nil || op.NumResults() > 0 || !onlyTerminates(otherwise) {
		return rw.Decline("it has no else region that does nothing")
	}
	return rw.Modify(op, func() { rw.EraseBlock(otherwise) })
}

func ifConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	condition := scf.IfOp{Op: op}.Condition()
	value, ok := ir.ConstantInt(condition)
	if !ok {
		return rw.DeclineAt(condition, "the condition is not a constant")
	}
	return ReplaceByBranch(rw, op, value != 0)
}

// ReplaceByBranch replaces a conditional by the region that runs for a condition.
func ReplaceByBranch(rw *rewrite.Rewriter, op *ir.Op, condition bool) bool {
	switch {
	case condition:
		return rw.ReplaceWithBlock(op, op.Body())
	case op.Region(1).Empty():
		return rw.Erase(op)
	}
	return rw.ReplaceWithBlock(op, op.Region(1).Entry())
}

func ifYieldsCondition(rw *rewrite.Rewriter, op *ir.Op) bool {
	branch := scf.IfOp{Op: op}
	changed := false
	for i, result := range op.Results() {
		if result.Type() != ir.I1 || result.Unused() {
			continue
		}
		ifTrue, knowsTrue := ir.ConstantInt(yieldedBy(branch.Then())[i])
		ifFalse, knowsFalse := ir.ConstantInt(yieldedBy(branch.Else())[i])
		if !knowsTrue || !knowsFalse || ifTrue == ifFalse {
			continue
		}
		value := branch.Condition()
		if ifTrue == 0 {
			value = rw.Make(arith.XOrI, value, arith.Bool(&rw.Builder, true))
		}
		rw.ReplaceUses(result, value)
		changed = true
	}
	return changed || rw.Decline("no result is true in one region and false in the other")
}
