package rewrite

import "github.com/irscope/irscope/ir"

// Changes are made to the IR at once, and undone by making their opposites in reverse order. So each entry is undone on
// exactly the IR that it left, and the places that it remembers are still there. An erased op keeps its operands and its
// memory, which lets it be put back as it was.

// A journal is a listener that can undo what it has heard.
type journal struct {
	entries []entry
	undoing bool
}

type entry struct {
	kind  ir.EventKind
	op    *ir.Op
	at    ir.Point  // where the op was; for a block, at.Block is it
	old   *ir.Value // the operand that was at index
	index int
	undo  func(rw *Rewriter) // for the rarer kinds
}

// Atomically runs a change that may find halfway that it can't finish. If
// change returns false, all that it did is undone.
func (rw *Rewriter) Atomically(change func() bool) bool {
	var j journal
	changes, at, stop := rw.Changes, rw.At, rw.Listen(&j)
	defer stop()
	if change() {
		return true
	}
	j.rollBack(rw, 0)
	rw.Changes, rw.At = changes, at
	return false
}

func (j *journal) Notify(event ir.Event) {
	if j.undoing {
		return
	}
	e := entry{kind: event.Kind, op: event.Op, at: event.From, old: event.Old, index: event.Index}
	switch event.Kind {
	case ir.OpChanged, ir.OpReplacing, ir.ArgReplacing:
		return
	case ir.OpErasing:
		e.at = ir.After(event.Op)
	case ir.OpInserted, ir.OpMoved, ir.OperandChanged:
	default:
		e.undo = undoOf(event.Kind, event.Op, event.Block, event.FromRegion, event.FromBlock)
	}
	j.entries = append(j.entries, e)
}

func undoOf(kind ir.EventKind, op *ir.Op, block *ir.Block, fromRegion *ir.Region, fromBlock *ir.Block) func(*Rewriter) {
	switch kind {
	case ir.OpChanging:
		snapshot := op.Snapshot()
		return func(rw *Rewriter) { rw.Modify(op, snapshot.Restore) }
	case ir.BlockInserted:
		return func(rw *Rewriter) { rw.EraseBlock(block) }
	case ir.BlockMoved:
		return func(rw *Rewriter) { rw.MoveBlock(block, fromRegion, fromBlock) }
	case ir.BlockErasing:
		region, next := block.Region(), block.Next()
		return func(rw *Rewriter) {
			region.Insert(block, next)
			rw.Notify(ir.Event{Kind: ir.BlockInserted, Block: block})
		}
	}
	args, types := block.Args(), ir.TypesOf(block.Args())
	return func(rw *Rewriter) {
		rw.Notify(ir.Event{Kind: ir.BlockChanging, Block: block})
		block.SetArgs(args)
		for i, arg := range args {
			arg.SetType(types[i])
		}
	}
}

// rollBack undoes all but the first kept entries, through the rewriter, so that other listeners follow.
func (j *journal) rollBack(rw *Rewriter, kept int) {
	j.undoing = true
	for i := len(j.entries) - 1; i >= kept; i-- {
		switch e := &j.entries[i]; {
		case e.undo != nil:
			e.undo(rw)
		case e.kind == ir.OpInserted:
			rw.Erase(e.op)
		case e.kind == ir.OpMoved:
			rw.Move(e.op, e.at)
		case e.kind == ir.OperandChanged:
			rw.SetOperand(e.op, e.index, e.old)
		case e.at.Block != nil:
			e.op.Revive()
			e.at.Put(e.op)
			rw.Notify(ir.Event{Kind: ir.OpInserted, Op: e.op})
		}
	}
	j.entries, j.undoing = j.entries[:kept], false
}
