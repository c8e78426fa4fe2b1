package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

var bufferizationPatterns = slices.Concat([]*rewrite.Pattern{
	{
		Name: "size-across-border", RootIf: ir.Implements[ir.SizeQuery], Apply: sizeAcrossBorder,
		Doc: "Ask the source of a to_tensor or to_buffer for a size.",
	},
	{
		Name: "load-of-tensor", Root: memref.Load, Apply: loadOfTensor,
		Doc: "Read an element from the tensor whose buffer is never written.",
	},
	{
		Name: "buffer-of-cast", Root: bufferization.ToBuffer, Apply: bufferOfCast,
		Doc: "Cast the buffer, in place of the tensor.",
	},
	{
		Name: "buffer-of-tensor", Root: bufferization.ToBuffer, Apply: bufferOfTensor,
		Doc: "Use the buffer that a tensor came from, cast or copied to the type that is asked for.",
	},
	{
		Name: "clone-then-free", Root: bufferization.Clone, Apply: cloneThenFree,
		Doc: "Use a buffer in place of its clone, if one of the two is about to be freed.",
	},
}, deallocPatterns)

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

func sizeAcrossBorder(rw *rewrite.Rewriter, op *ir.Op) bool {
	switch border := op.Operand(0).Op(); {
	case border.Is(bufferization.ToTensor):
		return rw.Replace(op, rw.Make(memref.Dim, border.Operand(0), op.Operand(1)))
	case border.Is(bufferization.ToBuffer):
		return rw.Replace(op, rw.Make(tensor.Dim, border.Operand(0), op.Operand(1)))
	}
	return rw.DeclineAt(op.Operand(0), "the operand is not from a to_tensor or to_buffer")
}

func loadOfTensor(rw *rewrite.Rewriter, op *ir.Op) bool {
	border := op.Operand(0).Op()
	if !border.Is(bufferization.ToBuffer) {
		return rw.DeclineAt(op.Operand(0), "the buffer is not from a to_buffer")
	}
	mayChange := func(user *ir.Op) bool { return !user.Is(memref.Load) && !user.Is(memref.Dim) }
	if !border.HasAttr("read_only") && slices.ContainsFunc(border.Result(0).Users(), mayChange) {
		return rw.DeclineAt(op.Operand(0), "the buffer may be written")
	}
	return rw.Replace(op, tensor.NewExtract(&rw.Builder, border.Operand(0), op.Operands()[1:]...))
}

func bufferOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast, t := op.Operand(0).Op(), memref.TypeOf(op.Result(0))
	if !cast.Is(tensor.Cast) || !shapes.IsRanked(cast.Operand(0).Type()) {
		return rw.DeclineAt(op.Operand(0), "the tensor is not a cast of a ranked one")
	}
	source := ir.MemRef(shapes.Of(cast.Operand(0)), t.Elem, t.Layout, t.Space)
	return memrefpasses.ReplaceCast(rw, op, rw.Remake(op, cast.Operands(), []ir.Type{source}).Result(0))
}

func bufferOfTensor(rw *rewrite.Rewriter, op *ir.Op) bool {
	border := op.Operand(0).Op()
	if !border.Is(bufferization.ToTensor) {
		return rw.DeclineAt(op.Operand(0), "the tensor is not from a to_tensor")
	}
	buffer := bufferization.Convert(&rw.Builder, border.Operand(0), memref.TypeOf(op.Result(0)),
		func(sizes []*ir.Value) *ir.Value {
			return rw.Do(memref.Copy, border.Operand(0),
				memref.NewAlloc(&rw.Builder, memref.Alloc, op.Type(), sizes...)).Operand(1)
		})
	if buffer == nil {
		return rw.Decline("neither a cast nor a copy gives that type")
	}
	return rw.Replace(op, buffer)
}

func mayFree(op *ir.Op) bool {
	return !ir.AllEffects(op, func(_ *ir.Op, effect ir.Effect) bool { return effect.Kind&ir.Free == 0 })
}

func cloneThenFree(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, root := op.Operand(0), op.Operand(0)
	for view, ok := ir.DefinedBy[ir.ViewLike](root); ok; view, ok = ir.DefinedBy[ir.ViewLike](root) {
		root = view.ViewSource()
	}
	if source.Type() != op.Type() && !memref.CanCast(memref.TypeOf(source), memref.TypeOf(op.Result(0))) {
		return rw.Decline("the clone has a type that the source can't be cast to")
	}
	next := op.Next()
	for next != nil && !mayFree(next) {
		next = next.Next()
	}
	if !next.Is(memref.Dealloc) || next.Operand(0) != root && next.Operand(0) != op.Result(0) {
		return rw.Decline("the next op of the block that may free a buffer is not a dealloc of the source or the clone")
	}
	for _, user := range slices.Concat(root.Users(), op.Result(0).Users()) {
		if user != next && user.Is(memref.Dealloc) && (user.Block() == op.Block() || user.Operand(0) == next.Operand(0)) {
			return rw.Decline("both buffers are freed in this block, or one of them in several places")
		}
	}
	rw.Erase(next)
	return memrefpasses.ReplaceCast(rw, op, source)
}

// setFreed changes the buffers that a dealloc may free, and declines if they are the same.
func setFreed(rw *rewrite.Rewriter, d bufferization.DeallocOp, memrefs, conditions []*ir.Value) bool {
	if slices.Equal(memrefs, d.Memrefs()) {
		return rw.Decline("none of its buffers is of that kind")
	}
	return rw.Modify(d.Op, func() {
		d.SetInputs("memrefs", memrefs...)
		d.SetInputs("conditions", conditions...)
	})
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
		if first, condition := slices.Index(memrefs, buffer), d.Conditions()[i]; first < 0 {
			memrefs, conditions = append(memrefs, buffer), append(conditions, condition)
		} else if conditions[first] != condition {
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
	return rw.Replace(op, tensorpasses.MapValues(d.Retained(),
		func(v *ir.Value) *ir.Value { return remade.Result(slices.Index(retained, v)) })...)
}

func deallocOfNothing(rw *rewrite.Rewriter, op *ir.Op) bool {
	if len(op.Inputs("memrefs")) > 0 {
		return rw.Decline("it has buffers to free")
	}
	return rw.Replace(op, slices.Repeat([]*ir.Value{arith.Bool(&rw.Builder, false)}, op.NumResults())...)
}

func deallocNeverOwned(rw *rewrite.Rewriter, op *ir.Op) bool {
	return dropFreed(rw, op, func(_, condition *ir.Value) bool { return ir.IsConstantInt(condition, 0) })
}

func isAllocation(v *ir.Value) bool {
	return v.IsResultOf(memref.Alloc) || v.IsResultOf(bufferization.Clone)
}

func deallocOfBase(rw *rewrite.Rewriter, op *ir.Op) bool {
	d := bufferization.DeallocOp{Op: op}
	return setFreed(rw, d, tensorpasses.MapValues(d.Memrefs(), func(v *ir.Value) *ir.Value {
		if v.IsResultOf(memref.ExtractStridedMetadata) && isAllocation(v.Op().Operand(0)) {
			return v.Op().Operand(0)
		}
		return v
	}), slices.Clone(d.Conditions()))
}

func deallocOfUnused(rw *rewrite.Rewriter, op *ir.Op) bool {
	return dropFreed(rw, op, func(buffer, _ *ir.Value) bool {
		return buffer.IsResultOf(memref.Alloc) && buffer.SoleUse() != nil
	})
}
