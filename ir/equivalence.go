package ir

import (
	"slices"

	"github.com/irscope/irscope/ir/intern"
)

// SameShell reports whether two ops are alike in all but the identity of their
// operands and successors, and what their regions hold.
func SameShell(a, b *Op) bool {
	return a.Def == b.Def && a.numOperands == b.numOperands && a.Discardable() == b.Discardable() &&
		a.NumSuccessors() == b.NumSuccessors() && len(a.Regions()) == len(b.Regions()) &&
		slices.Equal(a.Properties(), b.Properties()) && SameTypes(a.Results(), b.Results())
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
	if !SameShell(a, b) {
		return false
	}
	x, y := a.Operands(), b.Operands()
	same := func(u, v *Value) bool { return m.Get(u) == v }
	if !slices.EqualFunc(x, y, same) && !(a.Has(Commutative) && len(x) == 2 && same(x[0], y[1]) && same(x[1], y[0])) {
		return false
	}
	for i := range a.NumSuccessors() {
		if m.Block(a.Successor(i)) != b.Successor(i) {
			return false
		}
	}
	return slices.EqualFunc(a.Regions(), b.Regions(), m.equivalentRegions)
}

func (m *Mapping) equivalentRegions(a, b *Region) bool {
	if m.blocks == nil {
		m.blocks = map[*Block]*Block{}
	}
	x, y := a.first, b.first
	for ; x != nil && y != nil && SameTypes(x.args, y.args); x, y = x.next, y.next {
		m.blocks[x] = y
		m.SetAll(x.args, y.args)
	}
	if x != nil || y != nil {
		return false
	}
	for x := range a.Blocks() {
		p, q := x.first, m.blocks[x].first
		for ; p != nil && q != nil && m.equivalentOps(p, q); p, q = p.next, q.next {
			m.SetAll(p.Results(), q.Results())
		}
		if p != nil || q != nil {
			return false
		}
	}
	return true
}
