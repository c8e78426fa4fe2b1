package test

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/test"
	"github.com/irscope/irscope/ir/rewrite"
)

// on returns a pattern for the test op of a name, which needs no definition.
func on(name, doc string, apply func(rw *rewrite.Rewriter, op *ir.Op) bool) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: doc, Apply: apply, RootIf: func(def *ir.OpDef) bool { return def.Name == "test."+name }}
}

// like inserts an op of some name with the operands and result types of another.
func like(rw *rewrite.Rewriter, name string, op *ir.Op) *ir.Op {
	return rw.Create(ir.UnregisteredDef(name), ir.State{Operands: op.Operands(), Types: ir.TypesOf(op.Results())})
}

// The attributes by which a test steers the patterns, or the patterns mark what they have done.
const (
	wantsConstant = "test_fold_before_previously_folded_op"
	wantsErasable = "create_erase_op"
	advanceBy     = "advance"
	hasTwin       = "skip"
	wasCloned     = "was_cloned"
)

const seen = "this op is marked as done"

var (
	foldAnchor = on("op_in_place_fold_anchor", "Make an op, and fold it in place at once.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.NumResults() != 1 || op.NumOperands() != 1 {
				return rw.Decline("it needs one operand and one result")
			}
			return rw.Replace(op, rw.Folded(rw.Make(test.InPlaceFold, op.Operand(0))))
		})
	feedCast = on("cast", "Give the op a new constant at the start of its block.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if !op.HasAttr(wantsConstant) {
				return rw.Decline("it lacks the attribute test_fold_before_previously_folded_op")
			}
			rw.At = ir.AtStart(op.Block())
			operands := []*ir.Value{arith.Number(&rw.Builder, ir.I1, 1)}
			return rw.ReplaceWith(op, rw.Create(op.Def, ir.State{Operands: operands, Types: ir.TypesOf(op.Results())}))
		})
	absorbConstant = on("op_commutative2", "Match only once a constant has been moved to the right.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			_, constant := arith.Operands(op.Operand(0), test.Commutative)
			if constant == nil || ir.ConstantOf(constant) == nil {
				return rw.Decline("the left operand is not the same op with a constant on its right")
			}
			return rw.Replace(op, constant)
		})

	count = on("any_attr_of_i32_str", "Add one to the op's number, up to three.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if !ir.I32Kind.Admits(op.Attr(test.NumberAttr)) || op.IntAttr(test.NumberAttr) >= 3 {
				return rw.Decline("it holds no number below three")
			}
			return rw.SetAttr(op, test.NumberAttr, ir.NewInt(ir.I32, op.IntAttr(test.NumberAttr)+1))
		})
	insertTwin = on("insert_same_op", "Insert another op like this one.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.HasAttr(hasTwin) {
				return rw.Decline(seen)
			}
			like(rw, op.Name(), op).SetAttr(hasTwin, ir.NewBool(true))
			return rw.SetAttr(op, hasTwin, ir.NewBool(true))
		})
	replaceByNew = on("replace_with_new_op", "Replace the op by a new one, which may be one to erase.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.HasAttr(wantsErasable) {
				return rw.ReplaceWith(op, like(rw, "test.erase_op", op))
			}
			return rw.ReplaceWith(op, like(rw, "test.new_op", op))
		})
	eraseOp = on("erase_op", "Erase the op with all that is in it.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if !op.Unused() {
				return rw.Decline("its results are used")
			}
			return rw.Erase(op)
		})
	cloneOp = on("clone_me", "Insert a deep copy of the op.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.HasAttr(wasCloned) {
				return rw.Decline(seen)
			}
			rw.Clone(op, nil).SetAttr(wasCloned, ir.Unit)
			return true
		})

	moveBeforeParent = on("move_before_parent_op", "Move the op to just before the op around it.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			return moveOut(rw, op, ir.Before(op.Parent()))
		})
	moveAfterParent = on("move_after_parent_op", "Move the op to after the op around it, and `advance` ops on.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			after := op.Parent()
			for i := op.IntAttr(advanceBy); i > 0 && after.Next() != nil; i-- {
				after = after.Next()
			}
			return moveOut(rw, op, ir.After(after))
		})

	redirectBranches = on("change_block_op", "Redirect all branches to the first successor to the second.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.NumSuccessors() < 2 || op.Successor(0) == op.Successor(1) {
				return rw.Decline("it does not have two different successors")
			}
			to := op.Successor(1)
			for edge := range op.Successor(0).Edges() {
				rw.Modify(edge.From, func() { edge.From.SetSuccessor(edge.Index, to) })
			}
			return true
		})
	branchToSelf = on("implicit_change_op", "Make the op branch to its own block.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.NumSuccessors() == 0 || op.Successor(0) == op.Block() {
				return rw.Decline("it has no other successor")
			}
			return rw.Modify(op, func() { op.SetSuccessor(0, op.Block()) })
		})
	splitBlock = on("split_block_here", "Split the block before the op.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			rw.SplitBlock(ir.Before(op))
			return rw.ReplaceWith(op, like(rw, "test.new_op", op))
		})
	inlineBlocks = on("inline_blocks_into_parent", "Move the ops of the op's blocks to before it.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			blocks := blocksOf(op)
			for _, block := range blocks {
				rw.InlineBlock(block, ir.Before(op))
			}
			return len(blocks) > 0 || rw.Decline("it has no blocks")
		})
	eraseFirstBlock = on("erase_first_block", "Erase the op's first block.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if len(blocksOf(op)) == 0 {
				return rw.Decline("it has no blocks")
			}
			rw.EraseBlock(blocksOf(op)[0])
			return true
		})
	cloneRegion = on("clone_region_before", "Copy the op's blocks to before its own block.",
		func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if op.HasAttr(wasCloned) {
				return rw.Decline(seen)
			}
			for _, region := range op.Regions() {
				rw.CloneRegion(region, op.ParentRegion(), op.Block(), nil)
			}
			op.SetAttr(wasCloned, ir.Unit)
			return true
		})
)

func moveOut(rw *rewrite.Rewriter, op *ir.Op, to ir.Point) bool {
	if op.Parent().Has(ir.IsolatedFromAbove) {
		return rw.Decline("it stands directly in a function")
	}
	return rw.Move(op, to)
}

func blocksOf(op *ir.Op) (blocks []*ir.Block) {
	for _, region := range op.Regions() {
		blocks = slices.AppendSeq(blocks, region.Blocks())
	}
	return blocks
}
