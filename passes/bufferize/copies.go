package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// The second stage writes the analysis into the program, which stays on tensors. Each use that may not work in place
// gets a tensor of its own, and so can:
//
//	%b = tensor.insert %x into %a[%i]      becomes      %copy = bufferization.alloc_tensor() copy(%a)
//	                                                    %b = tensor.insert %x into %copy[%i]
//
// If the use needs no contents, or there are none, the new tensor has only the shape of the old.

// insertCopies gives a new tensor to each use that may not work in place.
func (b *Rewriter) insertCopies(root *ir.Op) error {
	var ops []*ir.Op
	ir.WalkPost(root, func(op *ir.Op) {
		if b.model(op) != nil && hasTensors(op) {
			ops = append(ops, op)
		}
	})
	for _, op := range ops {
		for _, use := range tensorUses(op) {
			if b.worksInPlace(use) {
				continue
			}
			if !shapes.IsRanked(use.Value().Type()) {
				return op.Errorf("needs a copy of operand #%d, but an unranked tensor can't be copied", use.Index())
			}
			b.explainCopy(use)
			b.Step("copy-tensor", op, func() { b.separate(use) })
		}
		if settle := b.model(op).Settle; settle != nil && !b.skips(op) {
			settle(b, op)
		}
	}
	b.protectBorrowed(root)
	return b.err
}

// worksInPlace reports whether a use needs no copy. Where there was no analysis, nearly every write needs one.
func (b *Rewriter) worksInPlace(use *ir.Use) bool {
	switch claim := b.claimOf(use.Op); {
	case claim == Shared:
		return true
	case !b.skips(use.Op):
		return b.inPlace[use]
	case !b.writes(use):
		return true
	case use.Op.Is(bufferization.ToBuffer):
		return isOnlyRead(use.Op.Result(0)) || b.isUnshared(use)
	default:
		return claim == Pinned && b.isUnshared(use)
	}
}

// isOnlyRead reports whether it is plain that nothing writes to a buffer, or hands it on.
func isOnlyRead(buffer *ir.Value) bool {
	return !slices.ContainsFunc(bufferization.UsesOfViews(buffer), func(use *ir.Use) bool {
		isView := ir.Implements[ir.ViewLike](use.Op.Def)
		handsItOn := use.Op.Has(ir.Terminator) || slices.ContainsFunc(use.Op.Results(), memref.Is)
		leavesIt := ir.AllEffects(use.Op, func(_ *ir.Op, effect ir.Effect) bool {
			isElsewhere := effect.On != nil && effect.On != use.Value() && use.Op.Is(memref.Copy)
			return effect.Kind == ir.Read || isElsewhere
		})
		return !isView && (handsItOn || !leavesIt)
	})
}

// isUnshared reports whether, where every other write gets a copy, nothing but a use can see its tensor's buffer.
func (b *Rewriter) isUnshared(use *ir.Use) bool {
	v := use.Value()
	if v.SoleUse() == nil || v.Block() != use.Op.Block() {
		return false
	}
	definer := v.Op()
	if definer == nil {
		return ir.Implements[ir.Callable](control.Owner(v).Def) && v.Block().IsEntry()
	}
	operands := tensorUses(definer)
	mayYieldAnything := len(definer.Regions()) > 0 && len(operands) == 0
	if b.model(definer) == nil || definer.Has(ir.ConstantLike) || ir.Implements[ir.Call](definer.Def) || mayYieldAnything {
		return false
	}
	return !slices.ContainsFunc(operands, func(operand *ir.Use) bool {
		isCopied := b.writes(operand) && b.claimOf(definer) != Pinned
		return len(b.aliases(operand)) > 0 && !isCopied && !b.isUnshared(operand)
	})
}

func (b *Rewriter) explainCopy(use *ir.Use) {
	reason := b.reasons[use]
	if reason == nil || !b.WantsRemarks() {
		return
	}
	what := "a new buffer"
	if b.keepsContents(use) {
		what = "a copy"
	}
	b.RemarkAt(use.Op, use.Value(), "operand #%d gets %s: otherwise %v", use.Index(), what, reason)
}

// keepsContents reports whether the new buffer of a use must start with the old contents.
func (b *Rewriter) keepsContents(use *ir.Use) bool {
	return b.needsContents(use) && (b.skips(use.Op) || len(b.definitionsOf(use.Value())) > 0)
}

// separate gives a use a tensor of its own. If the op only makes a view, it is
// the view that is copied, since that may be smaller.
func (b *Rewriter) separate(use *ir.Use) {
	newTensor := b.TensorLike
	if b.keepsContents(use) {
		newTensor = b.CopyOfTensor
	}
	view := b.viewMadeBy(use)
	if view == nil {
		b.SetOperand(use.Op, use.Index(), newTensor(use.Value()))
		return
	}
	b.At = ir.After(use.Op)
	fresh := newTensor(view)
	b.ReplaceUsesIf(view, fresh, func(other *ir.Use) bool {
		// The new tensor is made from the view, or from its sizes.
		return other.Op != fresh.Op() && !ir.Implements[ir.SizeQuery](other.Op.Def)
	})
}

// viewMadeBy returns the result of a use's op if that is ranked, and just a view of this use. Else it returns nil.
func (b *Rewriter) viewMadeBy(use *ir.Use) *ir.Value {
	aliases := b.aliases(use)
	if len(aliases) != 1 || b.writes(use) {
		return nil
	}
	view := aliases[0].Value
	if view.Op() != use.Op || !shapes.IsRanked(view.Type()) || len(b.sources(view)) != 1 {
		return nil
	}
	return view
}
