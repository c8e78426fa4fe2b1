package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
)

var scfPatterns = slices.Concat(ifPatterns, loopPatterns, whilePatterns, forallPatterns, flowPatterns, []*rewrite.Pattern{
	{
		Name: "inline-execute-region", Root: scf.ExecuteRegion, Apply: inlineExecuteRegion,
		Doc: "Replace an scf.execute_region by its ops, or by its blocks where several may stand.",
	},
	{
		Name: "index-switch-constant", Root: scf.IndexSwitch, Apply: indexSwitchConstant,
		Doc: "Replace a switch on a constant by the region that runs.",
	},
})

func inlineExecuteRegion(rw *rewrite.Rewriter, op *ir.Op) bool {
	switch parent := op.Parent(); {
	case scf.ExecuteRegionOp{Op: op}.NoInline():
		return rw.Decline("it is marked no_inline")
	case op.Region(0).HasOneBlock() && op.Body().Last().Def == scf.Yield:
		return rw.ReplaceWithBlock(op, op.Body())
	case parent.Def != scf.ExecuteRegion && !ir.Implements[ir.Callable](parent.Def):
		return rw.Decline("it has several blocks, and the '%s' around it allows only one", parent.Name())
	}
	return InlineRegion(rw, op)
}

func indexSwitchConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := scf.IndexSwitchOp{Op: op}
	index, ok := ir.ConstantInt(choice.Index())
	if !ok {
		return rw.DeclineAt(choice.Index(), "the index is not a constant")
	}
	return rw.ReplaceWithBlock(op, choice.Chosen(index).Entry())
}

// onlyTerminates reports whether a block has no op but its terminator.
func onlyTerminates(block *ir.Block) bool { return block.First() == block.Last() }

// holdsOnly reports whether a block has one op besides its terminator.
func holdsOnly(block *ir.Block, op *ir.Op) bool {
	return block.First() == op && op.Next() == block.Last()
}

// prepend returns a new list of a value and then some others.
func prepend(first *ir.Value, rest []*ir.Value) []*ir.Value {
	return append([]*ir.Value{first}, rest...)
}
