package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/cf"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/passes"
)

// The passes that choose where a buffer is allocated. They leave alone a buffer that is already freed somewhere.
// An allocation moves to where it runs more often only if it can't fail there.
var (
	hoistBuffers = &passes.Pass{
		Name:    "buffer-hoisting",
		Summary: "Moves each allocation up to a block that dominates all uses of its buffer, but not out of a loop.",
		On:      passes.Function,
		Survey:  surveyCustody,
		Run:     func(r *passes.Run) error { return eachAllocation(r, r.Op, "hoist-allocation", hoistToDominator) },
	}
	hoistBuffersFromLoops = &passes.Pass{
		Name:    "buffer-loop-hoisting",
		Summary: "Moves each allocation out of the loops in which its buffer lives for only one trip.",
		On:      passes.Function,
		Survey:  surveyCustody,
		Run:     func(r *passes.Run) error { return hoistAllocationsFromLoops(r, r.Op) },
	}
	promoteBuffersToStack = &passes.Pass{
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
		Run: func(r *passes.Run) error { return eachAllocation(r, r.Op, "promote-to-stack", promoteToStack) },
	}
)

// hoistAllocationsFromLoops does the work of [hoistBuffersFromLoops] within root.
func hoistAllocationsFromLoops(r *passes.Run, root *ir.Op) error {
	return eachAllocation(r, root, "hoist-allocation", hoistFromLoops)
}

func surveyCustody(module *ir.Op) any { return newCustody(module, &ir.Symbols{}) }

type placer struct {
	*passes.Run
	order ir.Dominance
	loops control.Cycles
}

func eachAllocation(r *passes.Run, root *ir.Op, name string, place func(p *placer, op *ir.Op, uses []*ir.Use) bool) error {
	p := &placer{Run: r}
	for _, op := range slices.Concat(ir.Collect(root, memref.Alloc), ir.Collect(root, memref.Alloca)) {
		r.Try(name, op, func() bool {
			uses := usesOf(op.Result(0))
			if slices.ContainsFunc(uses, isFreeing) {
				return r.Decline("the buffer is already freed")
			}
			isPassed := slices.ContainsFunc(uses, func(use *ir.Use) bool { return ir.Implements[ir.Call](use.Op.Def) })
			if program, ok := r.Context.(*custody); isPassed && (!ok || program.taken[op.Result(0)]) {
				return r.Decline("a callee may free or keep the buffer")
			}
			return place(p, op, uses)
		})
	}
	return nil
}

func isFreeing(use *ir.Use) bool {
	return use.Op.Is(memref.Dealloc) || use.Op.Is(memref.Realloc) || use.Op.Is(bufferization.Dealloc)
}

func isLoop(op *ir.Op) bool { return ir.Implements[ir.LoopLike](op.Def) }

// leaves reports whether one of the uses passes a buffer out of a region, or on to its next run.
func leaves(uses []*ir.Use, region *ir.Region) bool {
	return slices.ContainsFunc(uses, func(use *ir.Use) bool {
		isStored := use.Op.Is(memref.Store) && use.Index() == 0
		return isStored || use.Op.Has(ir.Terminator) && use.Op.NumSuccessors() == 0 && use.Op.ParentRegion() == region
	})
}

func hoistFromLoops(p *placer, op *ir.Op, uses []*ir.Use) bool {
	outermost := op
	for loop := op.Parent(); loop.Is(scf.For) || loop.Is(scf.While) || loop.Is(affine.For); loop = loop.Parent() {
		if leaves(uses, outermost.ParentRegion()) || slices.ContainsFunc(op.Operands(), loop.Encloses) {
			break
		}
		if !alwaysRuns(outermost.ParentRegion()) && !isHarmless(op) {
			p.Remark(op, "it stays in a loop that may not run: before it, its size may be negative or too large")
			break
		}
		outermost = loop
	}
	if outermost == op {
		return p.Decline("it is not directly in a sequential loop, or its size or buffer outlives a trip")
	}
	return p.Move(op, ir.Before(outermost))
}

func hoistToDominator(p *placer, op *ir.Op, uses []*ir.Use) bool {
	at := op
	for op.Is(memref.Alloc) && slices.ContainsFunc(uses, func(use *ir.Use) bool { return !p.order.Dominates(at, use.Op) }) {
		next := at.Parent()
		if block := at.Block(); !block.IsEntry() && p.order.Reachable(block) && !p.loops.Repeats(block) {
			next = p.order.Node(block).Parent.Block.Last()
		} else if !block.IsEntry() || isLoop(next) || !ir.Implements[ir.RegionBranch](next.Def) {
			break
		}
		if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return !p.order.Available(v, next) }) {
			break
		}
		isAsCertain := at.Block().IsEntry() && alwaysRuns(at.ParentRegion()) || next.Is(cf.Br)
		if !isAsCertain && !isHarmless(op) {
			p.Remark(op, "it stays in a branch: where that is not taken, its size may be negative or too large")
			break
		}
		at = next
	}
	if at == op {
		return p.Decline("it already dominates all uses, or can't move further up")
	}
	return p.Move(op, ir.Before(at))
}

// alwaysRuns reports whether a region runs each time that its op does.
func alwaysRuns(region *ir.Region) bool {
	op := region.Parent()
	if loop, ok := ir.As[interface{ TripCount() (int64, bool) }](op); ok {
		trips, known := loop.TripCount()
		return known && trips > 0
	}
	return op.Is(scf.ExecuteRegion) || op.Is(scf.While) && region == op.Region(0)
}

// The most bytes that may be allocated in vain.
const (
	spareStack = 64 << 10
	spareHeap  = 256 << 20
)

// isHarmless reports whether an allocation succeeds even where the program would not have made it: it is of a
// modest static size, or on the heap and shaped after one array that exists.
func isHarmless(op *ir.Op) bool {
	t, limit := memref.TypeOf(op.Result(0)), int64(spareHeap)
	if op.Is(memref.Alloca) {
		limit = spareStack
	}
	shape, sizes := slices.Clone(t.Shape), op.Operands()
	var model *ir.Value
	for dim := range shape {
		if shape[dim] != ir.Dynamic {
			continue
		}
		size, isConstant := ir.MixedOf(sizes[0]).Int()
		switch query := sizes[0].Op(); {
		case isConstant && size >= 0:
			shape[dim] = size
		case op.Is(memref.Alloc) && query != nil && ir.Implements[ir.SizeQuery](query.Def) && (model == nil || model == query.Operand(0)):
			shape[dim], model = 1, query.Operand(0)
		default:
			return false
		}
		sizes = sizes[1:]
	}
	bytes := bytesOf(ir.MemRef(shape, t.Elem, nil, nil))
	return bytes >= 0 && bytes <= limit
}

// bytesOf returns the size of a buffer of static shape: negative if it overflows, and 0 if its elements have none.
func bytesOf(t *ir.MemRefType) int64 {
	count := t.Count()
	if vector, ok := t.Elem.(*ir.VectorType); ok {
		count = ir.MulSizes(count, vector.Count())
	}
	return ir.MulSizes(count, int64(ir.ElemBytes(ir.ElemOf(t.Elem))))
}

func promoteToStack(p *placer, op *ir.Op, uses []*ir.Use) bool {
	if !op.Is(memref.Alloc) || !p.isSmall(op) {
		return p.Decline("it is not a small buffer on the heap")
	}
	for at := op; ; at = at.Parent() {
		parent := at.Parent()
		repeats := isLoop(parent) || p.loops.Repeats(at.Block())
		if parent.Has(ir.AllocationScope) && !leaves(uses, at.ParentRegion()) && !repeats {
			break
		}
		if repeats || parent.Has(ir.AllocationScope) || !ir.Implements[ir.RegionBranch](parent.Def) {
			return p.Remark(op, "it stays on the heap: it is in a loop, or its buffer leaves the function")
		}
	}
	return p.ReplaceWith(op, p.Create(memref.Alloca,
		ir.State{Operands: op.Operands(), Types: []ir.Type{op.Type()}, Attrs: op.Attrs()}))
}

func (p *placer) isSmall(op *ir.Op) bool {
	t := memref.TypeOf(op.Result(0))
	if !t.IsStatic() {
		isOther := func(v *ir.Value) bool { return !v.IsResultOf(memref.Rank) }
		return int64(t.Rank()) <= p.Int("max-rank-of-allocated-memref") && !slices.ContainsFunc(op.Operands(), isOther)
	}
	bytes := bytesOf(t)
	return bytes > 0 && bytes <= p.Int("max-alloc-size-in-bytes")
}
