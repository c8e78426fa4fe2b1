package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// Before deallocation, an allocation is free to move: up and out of loops (hoist.go), or to the stack (stack.go). Either
// changes how long its buffer lives, and how many there are. That goes unnoticed only if all the uses of the buffer are
// known. So these passes leave alone a buffer that is already freed somewhere, or that may escape, in a callee too.

// A placer moves the allocations of one function.
type placer struct {
	*passes.Run
	order  ir.Dominance
	cycles control.Cycles
}

// A placement tries to move an allocation, given all the uses of its buffer.
type placement func(p *placer, alloc memref.AllocOp, uses []*ir.Use) bool

func surveyCustody(module *ir.Op) any { return newCustody(module, &ir.Symbols{}, distrusted) }

func placeAllocations(r *passes.Run, root *ir.Op, name string, place placement) error {
	p := &placer{Run: r}
	for _, op := range slices.Concat(ir.Collect(root, memref.Alloc), ir.Collect(root, memref.Alloca)) {
		r.Try(name, op, func() bool {
			uses := usesOf(op.Result(0))
			switch {
			case slices.ContainsFunc(uses, mayBeFreed):
				return r.Decline("the buffer is already freed")
			case slices.ContainsFunc(uses, mayEscape):
				return r.Decline("the buffer may be kept in a form that can't be followed")
			case slices.ContainsFunc(uses, isCallArgument) && p.calleeMayTake(op.Result(0)):
				return r.Decline("a callee may free or keep the buffer")
			}
			return place(p, memref.AllocOp{Op: op}, uses)
		})
	}
	return nil
}

func mayBeFreed(use *ir.Use) bool     { return isFreed(use) || use.Op.Is(bufferization.Dealloc) }
func isCallArgument(use *ir.Use) bool { return ir.Implements[ir.Call](use.Op.Def) }
func isLoop(op *ir.Op) bool           { return ir.Implements[ir.LoopLike](op.Def) }

// calleeMayTake asks the survey of the module. A step of a schedule has none.
func (p *placer) calleeMayTake(buffer *ir.Value) bool {
	program, isSurveyed := p.Context.(*custody)
	return !isSurveyed || program.taken[buffer]
}

// leaves reports whether one of the uses passes a buffer out of a region, or on to its next run.
func leaves(uses []*ir.Use, region *ir.Region) bool {
	return slices.ContainsFunc(uses, func(use *ir.Use) bool {
		return use.Op.Has(ir.Terminator) && use.Op.NumSuccessors() == 0 && use.Op.ParentRegion() == region
	})
}

// bytesOf returns the size of a buffer of static shape: negative if it overflows, and 0 if its elements have none.
func bytesOf(t *ir.MemRefType) int64 {
	count := t.Count()
	if vector, ok := t.Elem.(*ir.VectorType); ok {
		count = ir.MulSizes(count, vector.Count())
	}
	return ir.MulSizes(count, int64(ir.ElemBytes(ir.ElemOf(t.Elem))))
}
