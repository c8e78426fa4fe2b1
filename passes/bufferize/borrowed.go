package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/shapes"
)

// A to_tensor gives the contents that a buffer has at that moment, and bufferization lets the tensor borrow that very
// buffer. The analysis follows only tensors, so it does not see the program free the buffer, or write to it. Where
// that happens before the tensor's last use, the tensor gets a copy:
//
//	%t = bufferization.to_tensor %m          %borrowed = bufferization.to_tensor %m
//	memref.dealloc %m                        %t = bufferization.alloc_tensor() copy(%borrowed)
//	return %t                                memref.dealloc %m
//	                                         return %t

// protectBorrowed gives a copy to each tensor within root that would outlive the contents of the buffer that it comes from.
func (b *Rewriter) protectBorrowed(root *ir.Op) {
	for _, op := range ir.Collect(root, bufferization.ToTensor) {
		borrowed := op.Result(0)
		spoiler := b.findSpoiler(bufferization.ToTensorOp{Op: op})
		if spoiler == nil {
			continue
		}
		if !shapes.IsRanked(borrowed.Type()) {
			b.Fail(op, "needs a copy, since %s changes its buffer, but an unranked tensor can't be copied", describe(spoiler))
			return
		}
		b.Remark(op, "it gets a copy: %s frees or changes the buffer while the tensor is still in use", describe(spoiler))
		b.Step("copy-tensor", op, func() {
			b.At = ir.After(op)
			fresh := b.CopyOfTensor(borrowed)
			b.ReplaceUsesIf(borrowed, fresh, func(use *ir.Use) bool { return use.Op != fresh.Op() })
		})
	}
}

// findSpoiler returns an op that may free or overwrite a borrowed buffer before a use of its tensor, or nil.
func (b *Rewriter) findSpoiler(border bufferization.ToTensorOp) *ir.Op {
	isEarlier := func(spoiler *ir.Op) bool { return b.happensBefore(spoiler, border.Op) }
	spoilers := slices.DeleteFunc(border.Spoilers(), isEarlier)
	if len(spoilers) == 0 {
		return nil
	}
	borrowed := border.Result(0)
	for _, use := range b.usesOfSharers(borrowed) {
		mayComeFirst := func(spoiler *ir.Op) bool {
			repeatsAfter := b.repeater(use.Op, borrowed).Contains(spoiler) || b.cycles.Join(use.Op, spoiler, borrowed)
			return repeatsAfter || !b.happensBefore(use.Op, spoiler)
		}
		if i := slices.IndexFunc(spoilers, mayComeFirst); i >= 0 {
			return spoilers[i]
		}
	}
	return nil
}

// usesOfSharers returns the uses of a tensor, and of the tensors and buffers that may get their memory from it.
func (b *Rewriter) usesOfSharers(v *ir.Value) (uses []*ir.Use) {
	seen := map[*ir.Value]bool{}
	for pending := []*ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		for use := range pending[0].Uses() {
			uses = append(uses, use)
			switch op := use.Op; {
			case op.Is(bufferization.ToBuffer):
				uses = append(uses, bufferization.UsesOfViews(op.Result(0))...)
			case op.Has(ir.Terminator) && ir.Implements[ir.LoopLike](op.Parent().Def):
				pending = append(pending, tensorsOf(op.Parent())...)
			default:
				for _, alias := range b.aliases(use) {
					pending = append(pending, alias.Value)
				}
			}
		}
	}
	return uses
}
