package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// deallocPatterns simplify bufferization.dealloc without asking which buffers alias.
var deallocPatterns = []*rewrite.Pattern{
	{
		Name: "dealloc-repeats", Root: bufferization.Dealloc, Apply: deallocRepeats,
		Doc: "List each buffer to free once, under either of its conditions.",
	},
	{
		Name: "dealloc-retained-repeats", Root: bufferization.Dealloc, Apply: deallocRetainedRepeats,
		Doc: "List each retained buffer once.",
	},
	{
		Name: "dealloc-of-nothing", Root: bufferization.Dealloc, Apply: deallocOfNothing,
		Doc: "Erase a dealloc of no buffers.",
	},
	{
		Name: "dealloc-never-owned", Root: bufferization.Dealloc, Apply: deallocNeverOwned,
		Doc: "Drop the buffers whose condition is false.",
	},
	{
		Name: "dealloc-of-base", Root: bufferization.Dealloc, Apply: deallocOfBase,
		Doc: "Free an allocation itself, not its base buffer.",
	},
	{
		Name: "dealloc-of-unused", Root: bufferization.Dealloc, Apply: deallocOfUnused,
		Doc: "Erase an allocation that is only freed.",
	},
}

// setFreed changes the buffers that a dealloc may free, and declines if they are the same.
func setFreed(rw *rewrite.Rewriter, d bufferization.DeallocOp, memrefs, conditions []*ir.Value) bool {
	if slices.Equal(memrefs, d.Memrefs()) {
		return rw.Decline("none of its buffers is of that kind")
	}
	return rw.Modify(d.Op, func() { d.SetFreed(memrefs, conditions) })
}

// dropFreed removes the buffers that satisfy a predicate from those that a dealloc may free.
func dropFreed(rw *rewrite.Rewriter, op *ir.Op, unwanted func(buffer, condition *ir.Value) bool) bool {
	d := bufferization.DeallocOp{Op: op}
	dropped := make([]bool, len(d.Memrefs()))
	for i, buffer := range d.Memrefs() {
		dropped[i] = unwanted(buffer, d.Conditions()[i])
	}
	return setFreed(rw, d, shapes.Without(d.Memrefs(), dropped), shapes.Without(d.Conditions(), dropped))
}

func deallocRepeats(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	var memrefs, conditions []*ir.Value
	for i, buffer := range d.Memrefs() {
		condition := d.Conditions()[i]
		switch first := slices.Index(memrefs, buffer); {
		case first < 0:
			memrefs = append(memrefs, buffer)
			conditions = append(conditions, condition)
		case conditions[first] != condition:
			conditions[first] = rw.Make(arith.OrI, conditions[first], condition)
		}
	}
	return setFreed(rw, d, memrefs, conditions)
}

func deallocRetainedRepeats(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	var retained []*ir.Value
	for _, buffer := range d.Retained() {
		if !slices.Contains(retained, buffer) {
			retained = append(retained, buffer)
		}
	}
	if len(retained) == len(d.Retained()) {
		return rw.Decline("no buffer is retained twice")
	}
	remade := bufferization.NewDealloc(&rw.Builder, d.Memrefs(), d.Conditions(), retained)
	flags := make([]*ir.Value, op.NumResults())
	for i, buffer := range d.Retained() {
		flags[i] = remade.Result(slices.Index(retained, buffer))
	}
	return rw.Replace(op, flags...)
}

func deallocOfNothing(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	if len(d.Memrefs()) > 0 {
		return rw.Decline("it has buffers to free")
	}
	notOwned := arith.Bool(&rw.Builder, false)
	return rw.Replace(op, slices.Repeat([]*ir.Value{notOwned}, op.NumResults())...)
}

func deallocNeverOwned(rw *rewrite.Rewriter, op *ir.Op) bool {
	return dropFreed(rw, op, func(_, condition *ir.Value) bool { return ir.IsConstantInt(condition, 0) })
}

func deallocOfBase(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	memrefs := slices.Clone(d.Memrefs())
	for i, buffer := range memrefs {
		metadata, isBase := ir.DefinedBy[memref.MetadataOp](buffer)
		if isBase && isAllocation(metadata.Source()) {
			memrefs[i] = metadata.Source()
		}
	}
	return setFreed(rw, d, memrefs, slices.Clone(d.Conditions()))
}

func isAllocation(v *ir.Value) bool {
	return v.IsResultOf(memref.Alloc) || v.IsResultOf(bufferization.Clone)
}

func deallocOfUnused(rw *rewrite.Rewriter, op *ir.Op) bool {
	return dropFreed(rw, op, func(buffer, _ *ir.Value) bool { return buffer.IsResultOf(memref.Alloc) && buffer.SoleUse() != nil })
}
