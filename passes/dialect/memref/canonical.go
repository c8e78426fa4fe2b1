package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

var memrefPatterns = []*rewrite.Pattern{
	{
		Name: "buffer-size-constants", RootIf: rewrite.OneOf(memref.Alloc, memref.Alloca, memref.View),
		Doc: "Write the constant sizes of a new buffer or view into its type.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			t := memref.TypeOf(op.Result(0))
			return SizeConstants(rw, op, func(shape []int64) ir.Type { return ir.MemRef(shape, t.Elem, t.Layout, t.Space) })
		},
	},
	{
		Name: "buffer-never-read", RootIf: rewrite.OneOf(memref.Alloc, memref.Alloca), Apply: bufferNeverRead,
		Doc: "Erase a buffer that is only stored to and freed, with the ops that do so.",
	},
	{
		Name: "copy-of-nothing", Root: memref.Copy, Apply: copyOfNothing,
		Doc: "Erase a copy of a buffer to itself, or of no elements.",
	},
	{
		Name: "subview-of-everything", Root: memref.Subview, Apply: subviewOfEverything,
		Doc: "Replace a subview of a whole buffer by that buffer.",
	},
	{
		Name: "view-of-cast", Root: memref.View, Apply: viewOfCast,
		Doc: "View the allocation that the bytes are a cast of.",
	},
	{
		Name: "metadata-constants", Root: memref.ExtractStridedMetadata, Apply: metadataConstants,
		Doc: "Use constants for the sizes, strides and offset that a type states.",
	},
	{
		Name: "reinterpret-metadata", Root: memref.ReinterpretCast, Apply: reinterpretMetadata,
		Doc: "Reinterpret a buffer without first taking it apart.",
	},
	{
		Name: "reinterpret-constants", Root: memref.ReinterpretCast, Apply: reinterpretConstants,
		Doc: "Write a constant offset, sizes and strides into the op and its type.",
	},
	{
		Name: "load-splat-global", Root: memref.Load, Apply: loadSplatGlobal,
		Doc: "Replace a load from a constant global that has one value throughout.",
	},
	{
		Name: "inline-alloca-scope", Root: memref.AllocaScope, Apply: inlineAllocaScope,
		Doc: "Remove a scope that frees nothing, or nothing earlier than its parent would.",
	},
	{
		Name: "hoist-from-alloca-scope", Root: memref.AllocaScope, Apply: hoistFromAllocaScope,
		Doc: "Move stack buffers out of a scope that ends just before the one around it.",
	},
}

// IsEmptyBuffer reports whether a value is a memref whose type shows that it has no elements.
func IsEmptyBuffer(v *ir.Value) bool { return memref.Is(v) && slices.Contains(shapes.Of(v), 0) }

func bufferNeverRead(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := op.Result(0)
	for use := range buffer.Uses() {
		storesInto := use.Op.Is(memref.Store) && isElementAccess(use)
		if !storesInto && !use.Op.Is(memref.Dealloc) {
			return rw.Decline("'%s' uses the buffer", use.Op.Name())
		}
	}
	for _, user := range buffer.Users() {
		rw.Erase(user)
	}
	return rw.Erase(op)
}

func copyOfNothing(rw *rewrite.Rewriter, op *ir.Op) bool {
	c := memref.CopyOp{Op: op}
	isEmpty := IsEmptyBuffer(c.Source()) || IsEmptyBuffer(c.Target())
	if c.Source() != c.Target() && !isEmpty {
		return rw.Decline("the buffers differ, and may have elements")
	}
	return rw.Erase(op)
}

func subviewOfEverything(rw *rewrite.Rewriter, op *ir.Op) bool {
	view := memref.SubviewOp{Op: op}
	keepsRank := shapes.Rank(view.Source()) == shapes.Rank(view.Result(0))
	if !keepsRank || !view.Slice().Covers(shapes.Of(view.Source())) {
		return rw.Decline("the view may leave out elements or dimensions")
	}
	return ReplaceCast(rw, op, view.Source())
}

func viewOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	bytes := memref.ViewOp{Op: op}.Source()
	cast, ok := ir.DefinedBy[memref.CastOp](bytes)
	if !ok || !cast.Source().IsResultOf(memref.Alloc) {
		return rw.DeclineAt(bytes, "the source is not a cast of a memref.alloc")
	}
	return rw.SetOperand(op, 0, cast.Source())
}

func metadataConstants(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	layout := memref.MetadataOp{Op: op}.Layout()
	for i, known := range slices.Concat(layout.Offsets, layout.Sizes, layout.Strides) {
		if result := op.Result(1 + i); known.Value == nil && !result.Unused() {
			rw.ReplaceUses(result, arith.ValueOf(&rw.Builder, known))
			changed = true
		}
	}
	return changed || rw.Decline("the type states none of the results that are used")
}

func reinterpretMetadata(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast := memref.ReinterpretCastOp{Op: op}
	metadata, ok := ir.DefinedBy[memref.MetadataOp](cast.Source())
	if !ok {
		return rw.DeclineAt(cast.Source(), "the source is not the base of a memref.extract_strided_metadata")
	}
	if metadata.Layout().Equal(cast.Layout()) {
		return ReplaceCast(rw, op, metadata.Source())
	}
	return rw.SetOperand(op, 0, metadata.Source())
}

func reinterpretConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	layout := shapes.SliceOf(op)
	if folded := layout.FoldConstants(); !folded {
		return rw.Decline("no offset, size or stride is a constant operand")
	}
	source := memref.ReinterpretCastOp{Op: op}.Source()
	return ReplaceCast(rw, op, memref.NewReinterpretCast(&rw.Builder, nil, source, layout))
}

func loadSplatGlobal(rw *rewrite.Rewriter, op *ir.Op) bool {
	buffer := memref.LoadOp{Op: op}.Memref()
	get, ok := ir.DefinedBy[memref.GetGlobalOp](buffer)
	if !ok {
		return rw.DeclineAt(buffer, "the buffer is not a global")
	}
	global, _ := get.Global(&rw.Symbols)
	elements, isKnown := global.InitialValue().(*ir.DenseAttr)
	hasOneNumber := isKnown && elements.IsSplat() && ir.IsScalar(op.Type())
	if !global.IsConstant() || !hasOneNumber {
		return rw.DeclineAt(buffer, "the global may change, or has several values")
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, elements.At(0)))
}

// endsRegion reports whether only the terminator of its region's one block follows op.
func endsRegion(op *ir.Op) bool {
	return op.ParentRegion().HasOneBlock() && op.Next() == op.Block().Last()
}

// mayUseStack reports whether an op within scope may allocate stack memory that lasts until scope ends.
func mayUseStack(scope *ir.Op) bool {
	for op := range scope.Region(0).Walk() {
		effects, known := op.AppendOwnEffects(nil)
		allocates := slices.ContainsFunc(effects, func(effect ir.Effect) bool { return effect.Kind&ir.Allocate != 0 })
		onStack := allocates && !op.Is(memref.Alloc) && !op.Is(memref.Realloc)
		if (!known || onStack) && memref.StackOwner(op) == scope {
			return true
		}
	}
	return false
}

func inlineAllocaScope(rw *rewrite.Rewriter, op *ir.Op) bool {
	parentFreesAsSoon := memref.FreesStack(op.Parent()) && endsRegion(op)
	if !parentFreesAsSoon && mayUseStack(op) {
		return rw.Decline("its stack buffers would live longer")
	}
	return rw.ReplaceWithBlock(op, op.Body())
}

func hoistFromAllocaScope(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	outermost, scope := op, op.Enclosing(ir.AllocationScope)
	for scope != nil && endsRegion(outermost) && outermost.Parent() != scope {
		outermost = outermost.Parent()
	}
	if outermost == op || !endsRegion(outermost) {
		return rw.Decline("it is not the last op of a nest that is the last op of the scope around it")
	}
	if scope == nil || !memref.FreesStack(scope) {
		return rw.Decline("its stack buffers would pile up in the loop around it")
	}
	for _, alloca := range ir.Collect(op, memref.Alloca) {
		// A size that is computed may be absurd where the nest does not run.
		if alloca.Enclosing(ir.AllocationScope) == op && alloca.NumOperands() == 0 {
			changed = rw.Move(alloca, ir.Before(outermost))
		}
	}
	return changed || rw.Decline("it has no stack buffer of a fixed size")
}
