package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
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
//
// With 'restrict', the program has given the contents up to the tensor, and a write is the way that results come back.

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
	harm := ir.Free | ir.Write
	if border.Restrict() {
		harm = ir.Free
	}
	var spoilers []*ir.Op
	for _, use := range usesThrough(alias.Root(border.Buffer()), viewsMadeBy) {
		if hasEffect(use, harm) && !b.happensBefore(use.Op, border.Op) {
			spoilers = append(spoilers, use.Op)
		}
	}
	if len(spoilers) == 0 {
		return nil
	}
	borrowed := border.Result(0)
	for _, use := range usesThrough(borrowed, b.sharersOf) {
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

// hasEffect reports whether an op says that it does any of some things to the buffer of a use.
func hasEffect(use *ir.Use, kinds ir.EffectKind) bool {
	if dealloc, ok := ir.As[bufferization.DeallocOp](use.Op); ok {
		return kinds&ir.Free != 0 && slices.Contains(dealloc.Memrefs(), use.Value())
	}
	effects, _ := use.Op.AppendOwnEffects(nil)
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.On == use.Value() && e.Kind&kinds != 0 })
}

func viewsMadeBy(use *ir.Use) []*ir.Value {
	if view, ok := ir.As[ir.ViewLike](use.Op); ok && view.ViewSource() == use.Value() {
		return use.Op.Results()[:1]
	}
	return nil
}

// sharersOf returns the tensors and buffers that may get their memory from a use, now that all uses work in place.
func (b *Rewriter) sharersOf(use *ir.Use) (sharers []*ir.Value) {
	switch op := use.Op; {
	case op.Is(bufferization.ToBuffer):
		return op.Results()
	case memref.Is(use.Value()):
		return viewsMadeBy(use)
	case op.Has(ir.Terminator) && ir.Implements[ir.LoopLike](op.Parent().Def):
		return tensorsOf(op.Parent())
	}
	for _, x := range b.aliases(use) {
		sharers = append(sharers, x.Value)
	}
	return sharers
}

// usesThrough returns the uses of v, and of all that those lead to.
func usesThrough(v *ir.Value, leadsTo func(*ir.Use) []*ir.Value) (uses []*ir.Use) {
	seen := map[*ir.Value]bool{}
	for pending := []*ir.Value{v}; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		for use := range pending[0].Uses() {
			uses = append(uses, use)
			pending = append(pending, leadsTo(use)...)
		}
	}
	return uses
}
