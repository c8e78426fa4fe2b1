package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// A buffer on the stack costs no call, and needs no freeing. It lasts until its function or scope ends, and no longer. So
// it must not leave that scope, nor be allocated in a loop within it, where each trip would take more of the stack.

var promoteBuffersToStack = &passes.Pass{
	Name:    "promote-buffers-to-stack",
	Summary: "Puts each small buffer that does not leave its function on the stack.",
	On:      passes.Function,
	Survey:  surveyCustody,
	Options: []passes.Option{
		{Name: "max-alloc-size-in-bytes", Kind: passes.Int, Default: "1024", Doc: "The largest buffer that is small."},
		{
			Name: "max-rank-of-allocated-memref", Kind: passes.Int, Default: "1",
			Doc: "The most dimensions of a buffer that is small because its sizes come from memref.rank.",
		},
	},
	Run: func(r *passes.Run) error { return placeAllocations(r, r.Op, "promote-to-stack", promoteToStack) },
}

func promoteToStack(p *placer, alloc memref.AllocOp, uses []*ir.Use) bool {
	if alloc.IsOnStack() || !p.isSmall(alloc) {
		return p.Decline("it is not a small buffer on the heap")
	}
	scope := p.scopeWithoutLoop(alloc.Op)
	if scope == nil || leaves(uses, scope) {
		return p.Remark(alloc.Op, "it stays on the heap: it is in a loop, or its buffer leaves the function")
	}
	state := ir.State{Operands: alloc.Operands(), Types: []ir.Type{alloc.Type()}, Attrs: alloc.Attrs()}
	return p.ReplaceWith(alloc.Op, p.Create(memref.Alloca, state))
}

// scopeWithoutLoop returns the region whose end frees what op puts on the stack, or nil if op may run again before that.
func (p *placer) scopeWithoutLoop(op *ir.Op) *ir.Region {
	for ; ; op = op.Parent() {
		switch parent := op.Parent(); {
		case isLoop(parent), p.cycles.Repeats(op.Block()):
			return nil
		case parent.Has(ir.AllocationScope):
			return op.ParentRegion()
		case !ir.Implements[ir.RegionBranch](parent.Def):
			return nil
		}
	}
}

func (p *placer) isSmall(alloc memref.AllocOp) bool {
	t := memref.TypeOf(alloc.Result(0))
	if t.IsStatic() {
		bytes := bytesOf(t)
		return bytes > 0 && bytes <= p.Int("max-alloc-size-in-bytes")
	}
	mayBeLarge := func(size *ir.Value) bool { return !size.IsResultOf(memref.Rank) }
	return int64(t.Rank()) <= p.Int("max-rank-of-allocated-memref") && !slices.ContainsFunc(alloc.Operands(), mayBeLarge)
}
