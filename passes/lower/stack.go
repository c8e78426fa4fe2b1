package lower

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/dialect/llvm"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// An unranked memref points to a descriptor on the stack. If the op that makes one took its room where it stands, a
// loop would take more on each trip, until the stack overflowed. So each such op gets one slot in the function's
// entry block, and overwrites it whenever it runs:
//
//	^entry:                                    ^entry:
//	                                             %slot = llvm.alloca
//	^loop:                                     ^loop:
//	  %u = memref.cast %m to memref<*xf32>       llvm.store %m, %slot
//
// That is right if nothing still points to the slot from an earlier trip. A use of an SSA value always means the last
// time that its op ran, so an older descriptor can survive in just two ways:
//
//   - as the argument of a block. So a block copies the descriptors that it is passed into slots of its own.
//   - in memory, where any function that is handed the memref may put it. So the whole module is surveyed first, and
//     if anything there may keep an unranked memref, nothing is reused.
//
// Only --convert-to-llvm sees all the ops before any is converted, so only it reuses descriptors.

// slotRank is the greatest rank that a slot has room for, where the rank is known only when the program runs.
const slotRank = 16

// Spill inserts a new stack slot that holds v, and returns its address. It takes more stack each time that it runs.
func (l Rewriter) Spill(v *ir.Value) *ir.Value { return l.storeIn(l.newSlot(v.Type()), v) }

// SpillBriefly is like [Rewriter.Spill], but overwrites one slot each time: for a value that is read back at once.
func (l Rewriter) SpillBriefly(v *ir.Value) *ir.Value {
	if !l.mayRunAgain() {
		return l.Spill(v)
	}
	return l.storeIn(l.entrySlot(v.Type()), v)
}

// SpillDescriptor inserts the address of a copy of a ranked memref's descriptor, for an unranked memref to point to.
func (l Rewriter) SpillDescriptor(packed *ir.Value) *ir.Value {
	if l.job.reusesDescriptors {
		return l.SpillBriefly(packed)
	}
	return l.Spill(packed)
}

// DescriptorRoom inserts the address of stack memory for a descriptor of some bytes, for an unranked memref to point to.
func (l Rewriter) DescriptorRoom(bytes *ir.Value) *ir.Value {
	if !l.job.reusesDescriptors || !l.mayRunAgain() {
		return llvm.NewAlloca(&l.Builder, llvm.Ptr, ir.I8, bytes, 0)
	}
	perDim := llvm.Array(slotRank, l.IndexType())
	largest := llvm.Struct(llvm.Ptr, llvm.Ptr, l.IndexType(), perDim, perDim)
	slot := l.entrySlot(largest)
	fits := l.Compare("ule", bytes, l.Index(ByteSize(largest)))
	extraBytes := l.Make(llvm.Select, fits, l.Index(0), bytes)
	extra := llvm.NewAlloca(&l.Builder, llvm.Ptr, ir.I8, extraBytes, 0)
	return l.Make(llvm.Select, fits, slot, extra)
}

// mayRunAgain reports whether the insertion point is in one of a function's later blocks, which may be in a loop.
// The region of any other op may run on several threads at once, so its ops can't share a slot outside it.
func (l Rewriter) mayRunAgain() bool {
	block := l.At.Block
	return block != block.Region().Entry() && ir.Implements[ir.Callable](block.Parent().Def)
}

func (l Rewriter) newSlot(t ir.Type) *ir.Value {
	one := llvm.NewConstant(&l.Builder, ir.I64, ir.NewIndex(1))
	return llvm.NewAlloca(&l.Builder, llvm.Ptr, t, one, 0)
}

func (l Rewriter) entrySlot(t ir.Type) (slot *ir.Value) {
	l.Within(ir.AtStart(l.At.Block.Region().Entry()), func() { slot = l.newSlot(t) })
	return slot
}

func (l Rewriter) storeIn(slot, v *ir.Value) *ir.Value {
	l.Do(llvm.Store, v, slot)
	return slot
}

// planDescriptorReuse surveys a module that patterns are about to convert. If reuse is both needed and safe, it
// makes the blocks copy their descriptors, and turns reuse on.
func (j *job) planDescriptorReuse(r *passes.Run, patterns *rewrite.Set) {
	if !r.Op.Has(ir.SymbolTable) {
		return
	}
	needed := false
	var receivers []*ir.Block
	for op := range r.Op.Region(0).Walk() {
		block := op.Block()
		inLaterBlock := block != block.Region().Entry()
		if inLaterBlock && op == block.First() && anyUnranked(block.Args()) {
			receivers = append(receivers, block)
		}
		makesOne := anyUnranked(op.Results())
		if !makesOne && !anyUnranked(op.Operands()) {
			continue
		}
		if len(r.PatternsFor(patterns, op.Def)) == 0 || preventsReuse(op) {
			return
		}
		needed = needed || makesOne && inLaterBlock
	}
	j.reusesDescriptors = needed
	if !needed || len(receivers) == 0 {
		return
	}
	j.reusesDescriptors = r.Try("copy-passed-descriptors", r.Op, func() bool {
		for _, block := range receivers {
			Rewriter{r.Rewriter, j}.copyPassedDescriptors(block)
		}
		return true
	})
}

func anyUnranked(values []*ir.Value) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return isUnranked(v.Type()) })
}

// preventsReuse reports whether an op that takes or gives an unranked memref may keep it, or give one that can't be copied.
func preventsReuse(op *ir.Op) bool {
	if op.Has(ir.ConstantLike) { // poison, which points nowhere
		return true
	}
	onlyHandsItOn := op.Has(ir.Terminator) || ir.Implements[ir.Call](op.Def)
	if onlyHandsItOn || !anyUnranked(op.Operands()) {
		return false
	}
	return slices.ContainsFunc(ir.TypesOf(slices.Concat(op.Operands(), op.Results())), mayHoldUnranked)
}

// mayHoldUnranked reports whether a value of type t may have an unranked memref within it.
func mayHoldUnranked(t ir.Type) bool {
	if buffer, ok := t.(*ir.MemRefType); ok {
		return isUnranked(buffer.Elem) || mayHoldUnranked(buffer.Elem)
	}
	isNumbers := ir.IsScalar(t) || ir.Is[*ir.VectorType](t) || ir.Is[*ir.ComplexType](t)
	return !isNumbers
}

// copyPassedDescriptors gives each unranked argument of a block a descriptor of its own. One may arrive in the slot
// of another, as when a loop swaps two, so all are first copied aside.
func (l Rewriter) copyPassedDescriptors(block *ir.Block) {
	l.At, l.Loc = ir.AtStart(block), block.First().Loc
	unrankedType := llvm.Struct(l.IndexType(), llvm.Ptr)
	var arrivals, setAside []*ir.Value
	for _, arg := range block.Args() {
		if isUnranked(arg.Type()) {
			arrived := l.MakeAs(builtin.Cast, unrankedType, arg)
			arrivals = append(arrivals, arrived)
			setAside = append(setAside, l.copyDescriptor(arrived))
		}
	}
	for i, arrived := range arrivals {
		arrival := arrived.Op()
		arg := arrival.Operand(0)
		own := l.MakeAs(builtin.Cast, arg.Type(), l.copyDescriptor(setAside[i]))
		l.ReplaceUses(arg, own)
		l.SetOperand(arrival, 0, arg)
	}
}

func (l Rewriter) copyDescriptor(unranked *ir.Value) *ir.Value {
	bytes := l.DescriptorBytes(unranked)
	room := l.DescriptorRoom(bytes)
	l.Do(llvm.Memcpy, room, l.ExtractValue(unranked, DescriptorField), bytes)
	return l.InsertValue(unranked, room, DescriptorField)
}
