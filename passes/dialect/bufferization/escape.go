package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// To free a buffer, or to shorten its life, a pass must see its last use. A buffer escapes where
// a reference to it takes a form that [flowsTo] can't follow:
//
//	memref.store %m, %cell[]                                         it may be loaded anywhere
//	%s = builtin.unrealized_conversion_cast %m to !llvm.struct<...>  so may anything that is made of its address
//	%t = bufferization.to_tensor %m                                  bufferization will use %m wherever %t goes

// escapes reports whether a use lets its buffer escape.
func escapes(use *ir.Use) bool {
	if use.Op.Is(bufferization.ToTensor) {
		return outlivesBlock(use.Op.Result(0))
	}
	return isStored(use) || isDisguised(use)
}

// isStored reports whether the op that uses a buffer also has a buffer of such buffers, and may put it there.
func isStored(use *ir.Use) bool {
	hasRoom := func(cell *ir.Value) bool { return memref.Is(cell) && memref.TypeOf(cell).Elem == use.Value().Type() }
	return !isControlFlow(use.Op) && slices.ContainsFunc(use.Op.Operands(), hasRoom)
}

// isDisguised reports whether an op makes something else of a buffer without reading it, as one that takes its address does.
func isDisguised(use *ir.Use) bool {
	op := use.Op
	givesOther := slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return !memref.Is(v) })
	if !givesOther || len(op.Regions()) > 0 {
		return false
	}
	onlyLooks := ir.Implements[ir.SizeQuery](op.Def) || ir.Implements[ir.RankQuery](op.Def) || ir.Implements[ir.ViewLike](op.Def)
	return !onlyLooks && ir.IsEffectFree(op)
}

// outlivesBlock reports whether a tensor, or anything that may come to share its buffer, may be used after its block ends.
func outlivesBlock(v *ir.Value) bool {
	mayShare := func(use *ir.Use) []*ir.Value {
		results := slices.Clone(use.Op.Results())
		return slices.DeleteFunc(results, func(v *ir.Value) bool { return !tensor.Is(v) && !memref.Is(v) })
	}
	return slices.ContainsFunc(usesThrough(v, mayShare), func(use *ir.Use) bool {
		mayPassOn := use.Op.Next() == nil || ir.Implements[ir.RegionBranch](use.Op.Def)
		return mayPassOn || v.Block().Ancestor(use.Op) == nil
	})
}

// mayEscape is like [escapes], but also expects the worst of an op whose effects are not known.
func mayEscape(use *ir.Use) bool {
	_, isKnown := use.Op.AppendOwnEffects(nil)
	return escapes(use) || !isKnown && !isControlFlow(use.Op)
}

// isControlFlow reports whether an op hands its operands on in a way that its interfaces tell.
func isControlFlow(op *ir.Op) bool {
	return op.Has(ir.Terminator) || ir.Implements[ir.RegionBranch](op.Def) || ir.Implements[ir.Call](op.Def)
}

// isFreed reports whether an op says that it frees the buffer of a use.
func isFreed(use *ir.Use) bool {
	var room [4]ir.Effect
	effects, _ := use.Op.AppendOwnEffects(room[:0])
	return anyFrees(effects, use.Value())
}

func anyFrees(effects []ir.Effect, buffer *ir.Value) bool {
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.On == buffer && e.Kind&ir.Free != 0 })
}

// bufferUses returns the operands of op that are buffers.
func bufferUses(op *ir.Op) (uses []*ir.Use) {
	for i, v := range op.Operands() {
		if memref.Is(v) {
			uses = append(uses, op.Use(i))
		}
	}
	return uses
}

// freesOperand reports whether op says that it frees one of its operands.
func freesOperand(op *ir.Op) bool {
	if !slices.ContainsFunc(op.Operands(), memref.Is) {
		return false
	}
	effects, _ := op.AppendOwnEffects(nil)
	return slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return anyFrees(effects, v) })
}
