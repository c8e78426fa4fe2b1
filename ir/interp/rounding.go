package interp

// Some ops leave open how their floats round, so a pass that rewrites one may change a result a little. That excuses
// no pass which leaves them alone. To tell the two apart, a run keeps a record of the inexact work that it did:
//
//	%sum = arith.addf %x, %epsilon : f32    is exact, and leaves no record
//	%y = math.rsqrt %sum : f32              "math.rsqrt f32", once, on a scalar
//
// The interpreter always rounds an op in the same way. So if a later run did all the same inexact work,
// rounding can't explain a difference between the two.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// InexactWork is the record of one run. For each form of op, it has the sum of a hash of each time that one ran.
type InexactWork map[string]*uint64

// IsKeptIn reports whether a later run did all of this work too.
func (w InexactWork) IsKeptIn(later InexactWork) bool {
	for form, sum := range w {
		if later[form] == nil || *later[form] != *sum {
			return false
		}
	}
	return true
}

// InexactWork returns the record of a run that has [Options.Comparable].
func (m *Machine) InexactWork() InexactWork { return m.inexactWork }

// recorded has an op add to the record, if it is inexact and anything comes of it.
func (m *Machine) recorded(n *Node, run Action) Action {
	hasFastMath := m.Semantics.hasFastMath(n.Op)
	isInexact := hasFastMath || m.Semantics.isInexact(n.Op)
	if !isInexact || m.isDead(n.Op) {
		return run
	}
	form := m.formOf(n.Op)
	var sum *uint64
	return func(f *Frame) {
		if sum == nil {
			sum = m.inexactWork.sumFor(form)
		}
		hash := uint64(1)
		for _, operand := range n.In {
			// Fastmath lets a pass regroup a chain of ops, which shows only in the numbers that each is given.
			hash = hashValue(hash, f.Values[operand], hasFastMath)
		}
		*sum += hash
		run(f)
	}
}

func (w InexactWork) sumFor(form string) *uint64 {
	if w[form] == nil {
		w[form] = new(uint64)
	}
	return w[form]
}

// hashValue adds the shape of a value to a hash and, if asked, its numbers.
func hashValue(hash uint64, v Value, withNumbers bool) uint64 {
	for _, size := range v.Shape() {
		hash = mix(hash, uint64(size))
	}
	if !withNumbers || v.IsBuffer() {
		return hash
	}
	if !v.IsArray() {
		return mix(hash, v.Bits.Uint64())
	}
	for _, elem := range v.Elems() {
		hash = hashValue(hash, elem, true)
	}
	return hash
}

func mix(hash, word uint64) uint64 {
	const scatter = 0x9E3779B97F4A7C15 // odd, so that the product loses nothing
	hash = (hash + word) * scatter
	return hash ^ hash>>29
}

// isDead reports whether an op has no effect, and only dead ops use its results.
func (p *Program) isDead(op *ir.Op) bool {
	if dead, known := p.dead[op]; known {
		return dead
	}
	p.dead[op] = false // which stands if unreachable code leads back here
	if op.Has(ir.Terminator) || !ir.IsPure(op) {
		return false
	}
	for _, result := range op.Results() {
		for _, user := range result.Users() {
			if !p.isDead(user) {
				return false
			}
		}
	}
	p.dead[op] = true
	return true
}

// formOf describes what an op computes, with its regions, but not where its operands come from.
func (p *Program) formOf(root *ir.Op) string {
	if form, known := p.forms[root]; known {
		return form
	}
	var form strings.Builder
	numbers := map[*ir.Value]int{} // of the values that are defined within the op, from 1
	define := func(values []*ir.Value) {
		for _, v := range values {
			numbers[v] = len(numbers) + 1
		}
	}
	for op := range root.Walk() {
		fmt.Fprint(&form, op.Name(), op.Properties())
		for _, operand := range op.Operands() {
			fmt.Fprint(&form, numbers[operand], ir.ElemOf(operand.Type()))
		}
		for _, region := range op.Regions() {
			define(region.Args())
		}
		if op != root {
			define(op.Results())
		}
	}
	p.forms[root] = form.String()
	return p.forms[root]
}

func (s *Semantics) hasFastMath(op *ir.Op) bool {
	return s.anySays(op, func(support *Support) OpTest { return support.HasFastMath })
}

func (s *Semantics) isInexact(op *ir.Op) bool {
	if !s.anySays(op, func(support *Support) OpTest { return support.IsInexact }) {
		return false
	}
	return slices.ContainsFunc(op.Operands(), s.holdsFloats) || slices.ContainsFunc(op.Results(), s.holdsFloats)
}

func (s *Semantics) holdsFloats(v *ir.Value) bool {
	scalars, _ := s.ScalarsOf(ir.ElemOf(v.Type()))
	return slices.ContainsFunc(scalars, func(t ir.Type) bool { return ir.Is[*ir.FloatType](t) })
}
