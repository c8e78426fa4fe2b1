package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// This file has the models that most ops need, and the parts that they are made of.

// Reading returns the model of an op that only reads its tensors, and gives none.
func Reading(rewrite func(b *Rewriter, op *ir.Op)) *Model { return &Model{Rewrite: rewrite} }

// Updating returns the model of an [ir.DestinationStyle] op that reads all its operands, and writes its destinations.
// Each result has the buffer of its destination.
func Updating(rewrite func(b *Rewriter, op *ir.Op)) *Model {
	never := func(*ir.Use) bool { return false }
	return &Model{Access: Updates(never), Aliases: TiedResult, Rewrite: rewrite}
}

// Overwriting is like [Updating], for an op that writes all of each destination and never reads it.
func Overwriting(rewrite func(b *Rewriter, op *ir.Op)) *Model {
	always := func(*ir.Use) bool { return true }
	return &Model{Access: Updates(always), Aliases: TiedResult, Rewrite: rewrite}
}

// Allocating returns the model of an op that reads its operands, and gives each result a new buffer, which
// rewrite gets from [Rewriter.AllocateResult] or [Rewriter.Allocate].
func Allocating(rewrite func(b *Rewriter, op *ir.Op)) *Model {
	return &Model{BufferType: NewType, Rewrite: rewrite}
}

// Viewing returns the model of an op that touches no element: its result is all of its first operand, seen another way.
func Viewing(bufferType func(b *Rewriter, v *ir.Value) *ir.MemRefType, rewrite func(b *Rewriter, op *ir.Op)) *Model {
	return &Model{Access: NoAccess, Aliases: WholeView, BufferType: bufferType, Rewrite: rewrite}
}

// NoAccess is the Access of an op that touches no element.
func NoAccess(*Analysis, *ir.Use) ir.EffectKind { return 0 }

// ReadsAndWrites is the Access of an op that may do anything to each of its tensors.
func ReadsAndWrites(*Analysis, *ir.Use) ir.EffectKind { return ir.Read | ir.Write }

// Updates returns the Access of an [ir.DestinationStyle] op. It reads a destination too, unless it overwrites all of it.
func Updates(overwrites func(use *ir.Use) bool) func(*Analysis, *ir.Use) ir.EffectKind {
	return func(_ *Analysis, use *ir.Use) ir.EffectKind {
		isDestination := destinationNumber(use) >= 0
		return Effects(!isDestination || !overwrites(use), isDestination)
	}
}

// Effects returns an access that reads, writes, does both or neither.
func Effects(reads, writes bool) (kind ir.EffectKind) {
	if reads {
		kind |= ir.Read
	}
	if writes {
		kind |= ir.Write
	}
	return kind
}

// destinationNumber returns which destination of its op a use is, or -1.
func destinationNumber(use *ir.Use) int {
	op, ok := ir.As[ir.DestinationStyle](use.Op)
	if !ok {
		return -1
	}
	start, end := op.InitRange()
	if use.Index() < start || use.Index() >= end {
		return -1
	}
	return use.Index() - start
}

// TiedResult is the Aliases of an [ir.DestinationStyle] op: each result has the buffer of its destination.
func TiedResult(_ *Analysis, use *ir.Use) []Alias {
	number := destinationNumber(use)
	if number < 0 {
		return nil
	}
	return []Alias{{Value: use.Op.Result(number), Whole: true, Certain: true}}
}

// WholeView is the Aliases of an op whose result has all the buffer of its first operand.
func WholeView(_ *Analysis, use *ir.Use) []Alias { return viewOf(use, true) }

// PartialView is the Aliases of an op whose result has part of the buffer of its first operand.
func PartialView(_ *Analysis, use *ir.Use) []Alias { return viewOf(use, false) }

func viewOf(use *ir.Use, whole bool) []Alias {
	if use.Index() > 0 {
		return nil
	}
	return []Alias{{Value: use.Op.Result(0), Whole: whole, Certain: true}}
}

// anyResult is the aliasing of an op of which nothing is known.
func anyResult(op *ir.Op) (aliases []Alias) {
	for _, v := range tensorsOf(op) {
		if !control.IsPassed(v) {
			aliases = append(aliases, Alias{Value: v})
		}
	}
	return aliases
}

// NewType is the BufferType of a result that gets a new buffer.
func NewType(b *Rewriter, v *ir.Value) *ir.MemRefType { return b.TypeFor(v.Type(), IdentityLayout) }

// OnBuffers is the Rewrite of an op that takes buffers as well as tensors. It makes the same op on buffers, without
// the results that were tensors: each of those becomes the buffer of the operand that it is an alias of.
func OnBuffers(b *Rewriter, op *ir.Op) {
	otherTypes := slices.DeleteFunc(ir.TypesOf(op.Results()), isTensor)
	remade := b.Remake(op, b.Buffers(op.Operands()), otherTypes)
	for i, region := range op.Regions() {
		b.MoveRegion(region, remade.Region(i), nil)
	}
	results, others := make([]*ir.Value, op.NumResults()), remade.Results()
	for _, use := range tensorUses(op) {
		for _, alias := range b.aliases(use) {
			results[alias.Value.Index()] = remade.Operand(use.Index())
		}
	}
	for i, old := range op.Results() {
		if !tensor.Is(old) {
			results[i], others = others[0], others[1:]
		} else if results[i] == nil {
			b.Fail(op, "has no destination whose buffer result #%d could take", i)
		}
	}
	b.ReplaceByBuffers(op, results...)
}

// Renamed returns the Rewrite that makes an op of another kind, with the same operands and results.
func Renamed(def *ir.OpDef) func(*Rewriter, *ir.Op) {
	return func(b *Rewriter, op *ir.Op) {
		b.ReplaceByBuffers(op, b.Do(def, b.Buffers(op.Operands())...).Results()...)
	}
}
