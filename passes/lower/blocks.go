package lower

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/llvm"
)

// These helpers are for an op that becomes several blocks, such as an assertion or a loop.

// Jump inserts an llvm.br.
func (l Rewriter) Jump(to *ir.Block, passed ...*ir.Value) {
	l.Create(llvm.Br, ir.State{Operands: passed, Successors: []*ir.Block{to}})
}

// Fork inserts an llvm.cond_br that passes values only if the condition is false.
func (l Rewriter) Fork(condition *ir.Value, then, otherwise *ir.Block, passed ...*ir.Value) {
	l.Create(llvm.CondBr, ir.State{Groups: [][]*ir.Value{{condition}, nil, passed}, Successors: []*ir.Block{then, otherwise}})
}

// SplitAt ends op's block just before it, and returns the block that op then starts.
// New ops go at the end of the first half. It declines in a region that can have only one block.
func (l Rewriter) SplitAt(op *ir.Op) (rest *ir.Block, ok bool) {
	block := op.Block()
	if holdsOneBlock(op.Parent(), block.Region()) {
		return nil, l.Decline("it needs branches, which '%s' can't hold; lower that first", op.Parent().Name())
	}
	edge := block.SoleEdge()
	mayBeLeftBySplit := edge != nil && edge.From.Def.Dialect() == llvm.Dialect && len(block.Args()) == 0
	if !mayBeLeftBySplit {
		rest = l.SplitBlock(ir.Before(op))
		l.At = ir.AtEnd(block)
		return rest, true
	}
	// Moving the ops after each of many splits would be quadratic, so those before it move.
	head := l.InsertBlock(block.Region(), block)
	for block.First() != op {
		l.Move(block.First(), ir.AtEnd(head))
	}
	l.Modify(edge.From, func() { edge.From.SetSuccessor(edge.Index, head) })
	l.At = ir.AtEnd(head)
	return block, true
}

func holdsOneBlock(parent *ir.Op, region *ir.Region) bool {
	declared := parent.Def.Regions
	if len(declared) == 0 {
		return false
	}
	limit := declared[min(region.Index(), len(declared)-1)].Blocks // the last may stand for any number
	return limit == ir.OneBlock || limit == ir.AtMostOneBlock
}
