package bufferization

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/passes"
)

// A program may have both tensors and buffers of its own, which it frees when it likes. After bufferization the two
// look alike, and deallocation would free both. So the program's own are marked while they can still be told apart.

var markManual = &passes.Pass{
	Name: "mark-manual-buffers",
	Summary: "Marks the buffers that the program allocates, frees or returns itself, so that deallocation " +
		"later frees only those of tensors.",
	On: passes.Module,
	Run: func(r *passes.Run) error {
		for op := range r.Op.Walk() {
			switch {
			case isFunction(op):
				r.Try("mark-results", op, func() bool { return markResults(r, op) })
			case (allocatesForItself(op) || onlyFrees(op)) && !isManual(op):
				r.Try("mark-op", op, func() bool { return r.SetAttr(op, bufferization.ManualDeallocation, ir.Unit) })
			}
		}
		return nil
	},
}

// allocatesForItself reports whether op makes a buffer from nothing, and does not give it up to a tensor.
func allocatesForItself(op *ir.Op) bool {
	isKept := func(buffer *ir.Value) bool {
		return isNewOnHeap(buffer) && !slices.ContainsFunc(buffer.Users(), takesOver)
	}
	return slices.ContainsFunc(buffersAmong(op.Results()), isKept) && len(bufferUses(op)) == 0
}

func takesOver(op *ir.Op) bool {
	border, ok := ir.As[bufferization.ToTensorOp](op)
	return ok && border.Restrict()
}

// onlyFrees reports whether op frees a buffer, and gives none in its place.
func onlyFrees(op *ir.Op) bool {
	return op.Is(bufferization.DeallocTensor) || freesOperand(op) && len(buffersAmong(op.Results())) == 0
}

// markResults marks the memrefs that a function returns, and also its tensors if it is defined elsewhere.
func markResults(r *passes.Run, function *ir.Op) bool {
	results := functionType(function).Results
	dicts, hasChanged := make([]ir.Attr, len(results)), false
	for i, t := range results {
		dict := cmp.Or(ir.ResultAttrsOf(function, i), ir.NewDict())
		isNotOurs := ir.Is[*ir.MemRefType](t) || ir.Is[*ir.TensorType](t) && !hasBody(function)
		if isNotOurs && !isManualResult(function, i) {
			dict, hasChanged = dict.With(bufferization.ManualDeallocation, ir.Unit), true
		}
		dicts[i] = dict
	}
	if !hasChanged {
		return r.Decline("it returns no buffer that is still to be marked")
	}
	return r.SetAttr(function, ir.ResultAttrs, ir.NewArray(dicts...))
}

func isManual(op *ir.Op) bool { return op.HasAttr(bufferization.ManualDeallocation) }

// isManualResult reports whether a function returns a buffer as it is, without making its caller the owner.
func isManualResult(function *ir.Op, i int) bool {
	return ir.ResultAttrsOf(function, i).Get(bufferization.ManualDeallocation) != nil
}

// isNewOnHeap reports whether the op that defines a buffer allocates it, so that someone must free it.
func isNewOnHeap(buffer *ir.Value) bool {
	stack, mayBeOnStack := ir.DefinedBy[ir.StackAllocation](buffer)
	return alias.IsFresh(buffer) && !(mayBeOnStack && stack.IsOnStack())
}

// functionType returns the type of a function whose signature has builtin types, and so may have buffers. Else it returns nil.
func functionType(op *ir.Op) *ir.FunctionType {
	if !ir.Implements[ir.Callable](op.Def) {
		return nil
	}
	t, _ := op.TypeAttr(ir.FunctionTypeAttr).(*ir.FunctionType)
	return t
}

func isFunction(op *ir.Op) bool    { return functionType(op) != nil }
func hasBody(function *ir.Op) bool { return !function.Region(0).Empty() }
