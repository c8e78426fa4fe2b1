package ir

import (
	"slices"

	"github.com/irscope/irscope/ir/intern"
)

// Two ops are equivalent if their shells are the same, they use the same values from outside, and their regions match op
// for op. The regions are walked side by side, while a [Mapping] pairs each value of the first with its twin in the
// second. A use that stands before its definition has no twin yet, so such regions count as different, which is safe.

// SameShell reports whether two ops are alike in all but the identity of their
// operands and successors, and what their regions hold.
func SameShell(a, b *Op) bool {
	if a.Def != b.Def || a.Discardable() != b.Discardable() {
		return false
	}
	sameCounts := a.numOperands == b.numOperands && a.NumSuccessors() == b.NumSuccessors() && len(a.Regions()) == len(b.Regions())
	return sameCounts && slices.Equal(a.Properties(), b.Properties()) && SameTypes(a.Results(), b.Results())
}

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

// ShellHash is equal for ops that are [SameShell]. It differs from run to run.
func ShellHash(op *Op) uint64 {
	hash := mix(0, intern.Address(op.Def))
	for _, a := range op.Properties() {
		hash = mix(hash, intern.Address(a))
	}
	for _, result := range op.Results() {
		hash = mix(hash, intern.Address(result.typ))
	}
	return mix(hash, intern.Address(op.Discardable()))
}

// Hash is equal for ops that are [Equivalent]. It differs from run to run.
func Hash(op *Op) uint64 {
	hash, commutative := ShellHash(op), op.Has(Commutative)
	for _, v := range op.Operands() {
		if commutative {
			hash += mix(0, intern.Address(v))
		} else {
			hash = mix(hash, intern.Address(v))
		}
	}
	return hash
}

// Equivalent reports whether two ops do the same to the same operands.
// Locations do not count, nor does the order of a commutative op's operands.
func Equivalent(a, b *Op) bool {
	var m Mapping
	return m.equivalentOps(a, b)
}

// EquivalentRegions reports whether two regions do the same.
func EquivalentRegions(a, b *Region) bool {
	var m Mapping
	return m.equivalentRegions(a, b)
}

func (m *Mapping) equivalentOps(a, b *Op) bool {
	if !SameShell(a, b) || !m.sameOperands(a, b) {
		return false
	}
	for i := range a.NumSuccessors() {
		if m.Block(a.Successor(i)) != b.Successor(i) {
			return false
		}
	}
	return slices.EqualFunc(a.Regions(), b.Regions(), m.equivalentRegions)
}

func (m *Mapping) sameOperands(a, b *Op) bool {
	same := func(u, v *Value) bool { return m.Get(u) == v }
	if slices.EqualFunc(a.Operands(), b.Operands(), same) {
		return true
	}
	maySwap := a.Has(Commutative) && a.numOperands == 2
	return maySwap && same(a.Operand(0), b.Operand(1)) && same(a.Operand(1), b.Operand(0))
}

func (m *Mapping) equivalentRegions(a, b *Region) bool {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	// All blocks are paired first, since a branch may lead to a later one.
	block, twin := a.first, b.first
	for ; block != nil && twin != nil; block, twin = block.next, twin.next {
		if !SameTypes(block.args, twin.args) {
			return false
		}
		m.blocks[block] = twin
		m.SetAll(block.args, twin.args)
	}
	if block != nil || twin != nil {
		return false
	}
	for block := range a.Blocks() {
		if !m.equivalentBlocks(block, m.blocks[block]) {
			return false
		}
	}
	return true
}

func (m *Mapping) equivalentBlocks(a, b *Block) bool {
	op, twin := a.first, b.first
	for ; op != nil && twin != nil; op, twin = op.next, twin.next {
		if !m.equivalentOps(op, twin) {
			return false
		}
		m.SetAll(op.Results(), twin.Results())
	}
	return op == nil && twin == nil
}
