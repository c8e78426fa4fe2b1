package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/passes"
)

// A buffer that lives for one trip of a loop can serve all of them:
//
//	scf.for ... {                        %m = memref.alloc()
//	  %m = memref.alloc()                scf.for ... {
//	  ... %m ...                           ... %m ...
//	}                                    }
//
// And one that a branch hands on is simpler to free if it is allocated before the branch. Both moves may make an
// allocation that the program would not have made, so they are for one that can't fail.

var hoistBuffers = &passes.Pass{
	Name:    "buffer-hoisting",
	Summary: "Moves each allocation up to a block that dominates all uses of its buffer, but not out of a loop.",
	On:      passes.Function,
	Survey:  surveyCustody,
	Run:     func(r *passes.Run) error { return placeAllocations(r, r.Op, "hoist-allocation", hoistToDominator) },
}

var hoistBuffersFromLoops = &passes.Pass{
	Name:    "buffer-loop-hoisting",
	Summary: "Moves each allocation out of the loops in which its buffer lives for only one trip.",
	On:      passes.Function,
	Survey:  surveyCustody,
	Run:     func(r *passes.Run) error { return hoistAllocationsFromLoops(r, r.Op) },
}

func hoistAllocationsFromLoops(r *passes.Run, root *ir.Op) error {
	return placeAllocations(r, root, "hoist-allocation", hoistFromLoops)
}

func hoistFromLoops(p *placer, alloc memref.AllocOp, uses []*ir.Use) bool {
	at := alloc.Op
	for isSequentialLoop(at.Parent()) {
		loop, body := at.Parent(), at.ParentRegion()
		if leaves(uses, body) || slices.ContainsFunc(alloc.Operands(), loop.Encloses) {
			break
		}
		if !alwaysRuns(body) && !isHarmless(alloc) {
			p.Remark(alloc.Op, "it stays in a loop that may not run: before it, its size may be negative or too large")
			break
		}
		at = loop
	}
	if at == alloc.Op {
		return p.Decline("it is not directly in a sequential loop, or its size or buffer outlives a trip")
	}
	return p.Move(alloc.Op, ir.Before(at))
}

// isSequentialLoop reports whether each trip of op ends before the next starts: it carries values from one
// to the next, or has no induction variable to tell trips apart by.
func isSequentialLoop(op *ir.Op) bool {
	if ir.Implements[ir.CarryingLoop](op.Def) {
		return true
	}
	loop, ok := ir.As[ir.LoopLike](op)
	return ok && ir.Implements[ir.RegionBranch](op.Def) && len(loop.Loop().Inductions) == 0
}

func hoistToDominator(p *placer, alloc memref.AllocOp, uses []*ir.Use) bool {
	at := alloc.Op
	isOutOfReach := func(use *ir.Use) bool { return !p.order.Dominates(at, use.Op) }
	for !alloc.IsOnStack() && slices.ContainsFunc(uses, isOutOfReach) {
		above, isAsCertain := p.stepUp(at)
		isUnavailable := func(size *ir.Value) bool { return !p.order.Available(size, above) }
		if above == nil || slices.ContainsFunc(alloc.Operands(), isUnavailable) {
			break
		}
		if !isAsCertain && !isHarmless(alloc) {
			p.Remark(alloc.Op, "it stays in a branch: where that is not taken, its size may be negative or too large")
			break
		}
		at = above
	}
	if at == alloc.Op {
		return p.Decline("it already dominates all uses, or can't move further up")
	}
	return p.Move(alloc.Op, ir.Before(at))
}

// stepUp returns the nearest op that control passes on its way to the block of another, or nil if that
// would leave a loop. It also reports whether control is then sure to come to that block.
func (p *placer) stepUp(op *ir.Op) (above *ir.Op, isAsCertain bool) {
	block, parent := op.Block(), op.Parent()
	if block.IsEntry() {
		if isLoop(parent) || !ir.Implements[ir.RegionBranch](parent.Def) {
			return nil, false
		}
		return parent, alwaysRuns(block.Region())
	}
	if !p.order.Reachable(block) || p.cycles.Repeats(block) {
		return nil, false
	}
	above = p.order.Node(block).Parent.Block.Last()
	return above, isJump(above)
}

// alwaysRuns reports whether a region runs each time that its op, an [ir.RegionBranch], does.
func alwaysRuns(region *ir.Region) bool {
	structured, _ := ir.As[ir.RegionBranch](region.Parent())
	entries := structured.Flows(region.Parent(), nil)
	return len(entries) == 1 && entries[0].To == region
}

// The most bytes that may be allocated in vain.
const (
	spareStack = 64 << 10
	spareHeap  = 256 << 20
)

// isHarmless reports whether an allocation succeeds even where the program would not have made it: it is of a
// modest static size, or on the heap and shaped after one array that exists.
func isHarmless(alloc memref.AllocOp) bool {
	t := memref.TypeOf(alloc.Result(0))
	var shape []int64 // without the sizes that are those of the model
	var model *ir.Value
	for _, size := range ir.JoinMixed(t.Shape, alloc.Sizes()) {
		if constant, ok := size.Int(); ok {
			if constant < 0 {
				return false
			}
			shape = append(shape, constant)
			continue
		}
		query, isQuery := ir.DefinedBy[ir.SizeQuery](size.Value)
		if !isQuery || alloc.IsOnStack() || model != nil && model != query.QueriedShape() {
			return false
		}
		model = query.QueriedShape()
	}
	limit := int64(spareHeap)
	if alloc.IsOnStack() {
		limit = spareStack
	}
	bytes := bytesOf(ir.MemRef(shape, t.Elem, nil, nil))
	return bytes >= 0 && bytes <= limit
}
