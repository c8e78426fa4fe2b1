package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
)

// A tensor has the contents that its buffer had at the to_tensor. So that buffer can stand for it only while it keeps them:
//
//	%t = bufferization.to_tensor %m
//	memref.store %x, %m[%i]
//	%old = bufferization.to_buffer %t        can't be %m

// Spoilers returns the ops that say that they free the buffer, or a view of it, or overwrite it. With 'restrict', the
// program has given the contents up to the tensor, and a write is the way that results come back.
func (t ToTensorOp) Spoilers() (spoilers []*ir.Op) {
	harm := ir.Free | ir.Write
	if t.Restrict() {
		harm = ir.Free
	}
	for _, use := range UsesOfViews(alias.Root(t.Buffer())) {
		if hasEffect(use, harm) {
			spoilers = append(spoilers, use.Op)
		}
	}
	return spoilers
}

// IsOutdatedFor reports whether a spoiler later in the op's block may come before some use of a buffer of the tensor.
func (t ToTensorOp) IsOutdatedFor(buffer *ir.Value) bool {
	block := t.Block()
	return slices.ContainsFunc(t.Spoilers(), func(spoiler *ir.Op) bool {
		spoiler = block.Ancestor(spoiler)
		if spoiler == nil || spoiler.IsBefore(t.Op) {
			return false
		}
		return slices.ContainsFunc(UsesOfViews(buffer), func(use *ir.Use) bool {
			user := block.Ancestor(use.Op)
			return user == nil || !user.IsBefore(spoiler)
		})
	})
}

// UsesOfViews returns the uses of a buffer, and of each view of it.
func UsesOfViews(buffer *ir.Value) (uses []*ir.Use) {
	for views := []*ir.Value{buffer}; len(views) > 0; views = views[1:] {
		for use := range views[0].Uses() {
			uses = append(uses, use)
			view, isView := ir.As[ir.ViewLike](use.Op)
			// In a block that is never reached, views may lead back to the first.
			if isView && view.ViewSource() == use.Value() && use.Op.Result(0) != buffer {
				views = append(views, use.Op.Result(0))
			}
		}
	}
	return uses
}

// hasEffect reports whether an op says that it does any of some things to the buffer of a use.
func hasEffect(use *ir.Use, kinds ir.EffectKind) bool {
	if dealloc, ok := ir.As[DeallocOp](use.Op); ok {
		return kinds&ir.Free != 0 && slices.Contains(dealloc.Memrefs(), use.Value())
	}
	effects, _ := use.Op.AppendOwnEffects(nil)
	return slices.ContainsFunc(effects, func(e ir.Effect) bool { return e.On == use.Value() && e.Kind&kinds != 0 })
}
