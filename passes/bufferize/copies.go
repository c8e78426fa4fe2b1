package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/fn"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
)

// insertCopies gives a new tensor to each use that may not work in place.
func (b *bufferizer) insertCopies(root *ir.Op) error {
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
			b.step("copy-tensor", op, func() { b.separate(use) })
		}
		if settle := b.model(op).settle; settle != nil && !b.skips(op) {
			settle(b, op)
		}
	}
	return b.err
}

func (b *bufferizer) worksInPlace(use *ir.Use) bool {
	if b.skips(use.Op) {
		if use.Op.Is(bufferization.Materialize) && b.writes(use) {
			return b.isUnshared(use)
		}
		return !b.writes(use) || use.Op.Is(bufferization.ToBuffer) || b.model(use.Op).pinned ||
			use.Op.Is(tensor.ParallelInsertSlice)
	}
	return b.inPlace[use] || use.Op.Is(tensor.ParallelInsertSlice)
}

// isUnshared reports whether, where every other write gets a copy, nothing but a use can see its tensor's buffer.
func (b *bufferizer) isUnshared(use *ir.Use) bool {
	v := use.Value()
	if v.SoleUse() == nil || v.Block() != use.Op.Block() {
		return false
	}
	def := v.Op()
	if def == nil {
		return v.Block().Parent().Is(fn.Func) && v.Block() == v.Block().Parent().Body()
	}
	if b.model(def) == nil || def.Has(ir.ConstantLike) || def.Is(fn.Call) || len(def.Regions()) > 0 && len(tensorUses(def)) == 0 {
		return false
	}
	return !slices.ContainsFunc(tensorUses(def), func(operand *ir.Use) bool {
		isCopied := b.writes(operand) && !b.model(def).pinned
		return len(b.aliases(operand)) > 0 && !isCopied && !b.isUnshared(operand)
	})
}

func (b *bufferizer) explainCopy(use *ir.Use) {
	if reason := b.reasons[use]; reason != nil && b.WantsRemarks() {
		what := "a new buffer"
		if b.needsCopy(use) {
			what = "a copy"
		}
		b.RemarkAt(use.Op, use.Value(), "operand #%d gets %s: otherwise %v", use.Index(), what, reason)
	}
}

// needsCopy reports whether the new buffer of a use must start with the old contents.
func (b *bufferizer) needsCopy(use *ir.Use) bool {
	return b.needsContents(use) && (b.skips(use.Op) || len(b.definitionsOf(use.Value())) > 0)
}

// separate gives a use a tensor of its own. If the op only makes a view, it is
// the view that is copied, since that may be smaller.
func (b *bufferizer) separate(use *ir.Use) {
	aliases, keepContents := b.aliases(use), b.needsCopy(use)
	if len(aliases) == 1 && !b.writes(use) {
		if view := aliases[0].value; view.Op() == use.Op && shapes.IsRanked(view.Type()) && len(b.sources(view)) == 1 {
			b.At = ir.After(use.Op)
			fresh := b.newTensor(view, keepContents)
			b.ReplaceUsesIf(view, fresh, func(u *ir.Use) bool { return u.Op != fresh.Op() && !u.Op.Is(tensor.Dim) })
			return
		}
	}
	b.SetOperand(use.Op, use.Index(), b.newTensor(use.Value(), keepContents))
}

// newTensor inserts a tensor of v's shape that will get a new buffer.
func (b *bufferizer) newTensor(v *ir.Value, keepContents bool) *ir.Value {
	if keepContents {
		return bufferization.NewAllocTensor(&b.Builder, v.Type(), nil, v)
	}
	fresh := bufferization.NewAllocTensor(&b.Builder, v.Type(), b.dynamicSizes(v), nil)
	b.SetAttr(fresh.Op(), "memory_space", b.bufferType(v).Space)
	return fresh
}

// dynamicSizes returns a size for each ? of a tensor, without using the tensor itself where that can be done.
func (b *bufferizer) dynamicSizes(v *ir.Value) (sizes []*ir.Value) {
	reifier, ok := ir.DefinedBy[shapes.Reifier](v)
	if !ok || tensor.TypeOf(v).IsStatic() {
		return tensor.QueryDynamicSizes(&b.Builder, v, shapes.Of(v))
	}
	for dim, size := range reifier.ReifySizes(&b.Builder, v.Index()) {
		if shapes.Of(v)[dim] == ir.Dynamic {
			sizes = append(sizes, arith.ValueOf(&b.Builder, size))
		}
	}
	return sizes
}
