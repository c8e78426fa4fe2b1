package interp

// Passes reorder and combine index arithmetic as if it were exact. A strict run stops where it is not.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

// AllButStored returns the operands of an op, without the first if the op stores that in its second.
func AllButStored(op *ir.Op) []*ir.Value {
	operands := op.Operands()
	isStore := op.NumResults() == 0 && len(operands) > 1 && ir.ShapeOf(operands[1].Type()) != nil
	if isStore {
		return operands[1:]
	}
	return operands
}

// positionsOf returns the operands that, if they are of type index, are subscripts, sizes or the bounds of loops.
func (s *Semantics) positionsOf(op *ir.Op) []*ir.Value {
	if positions := s.tables.Positions[op.Def]; positions != nil {
		return positions(op)
	}
	takesArray := slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return isTensorOrMemref(v.Type()) })
	if takesArray && !ir.Implements[ir.Call](op.Def) {
		return AllButStored(op)
	}
	return nil
}

// termsOf returns the sums and products that some indices are computed by.
func (s *Semantics) termsOf(indices []*ir.Value) (terms []*ir.Op) {
	const most = 64 // so that the ops along a long chain do not each retrace all of it
	pending := slices.Clone(indices)
	for ; len(pending) > 0 && len(terms) < most; pending = pending[1:] {
		op := pending[0].Op()
		isTerm := op != nil && s.tables.IndexArithmetic[op.Def] != nil && op.Type() == ir.Index
		if isTerm && !slices.Contains(terms, op) {
			terms = append(terms, op)
			pending = append(pending, op.Operands()...)
		}
	}
	return terms
}

// positionsDoNotWrap returns the test that the sums and products behind an op's positions fit, or nil if there are none.
// Their operands are still in their registers, since each dominates the op.
func (m *Machine) positionsDoNotWrap(op *ir.Op) func(x Exec) {
	terms := m.Semantics.termsOf(m.Semantics.positionsOf(op))
	if terms == nil {
		return nil
	}
	return func(x Exec) {
		for _, term := range terms {
			compute := m.Semantics.tables.IndexArithmetic[term.Def]
			lhs, rhs := x.Get(term.Operand(0)), x.Get(term.Operand(1))
			if _, wraps := compute(lhs.Bits, rhs.Bits, true); wraps {
				x.Fail("depends on '%s' on line %d, which wraps at 64 bits", term.Name(), term.Loc.Line)
			}
		}
	}
}

// AssumeModest stops at an index so large that the sums which a pass makes of it, such as the end of a tile, could wrap.
func (m *Machine) AssumeModest(indices ...int64) {
	for _, i := range indices {
		if limit := m.options.IndexLimit; limit > 0 && (i > limit || i < -limit) {
			m.Fail("has the index %d, which leaves too little room below 64 bits", i)
		}
	}
}

// assumeCountable stops at a loop whose length, or whose counter on its way out, wraps.
func (m *Machine) assumeCountable(lower, upper, step int64) {
	m.AssumeModest(lower, upper, step)
	_, lengthWraps := Index(upper).Bits.SubOverflow(Index(lower).Bits, true)
	_, endFits := num.Add64(upper, step-1)
	if lengthWraps || lower < upper && !endFits {
		m.Fail("counts from %d to %d by %d, which wraps at 64 bits", lower, upper, step)
	}
}

// assumeExact stops if an affine expression wraps, or has a divisor that is not positive.
func (m *Machine) assumeExact(e *expr.Expr, dims, symbols []int64) {
	if e.LHS == nil {
		return
	}
	m.assumeExact(e.LHS, dims, symbols)
	m.assumeExact(e.RHS, dims, symbols)
	a, _ := e.LHS.Eval(dims, symbols)
	b, _ := e.RHS.Eval(dims, symbols)
	var exact num.Checked
	switch {
	case e.Kind == expr.KindAdd:
		exact.Add(a, b)
	case e.Kind == expr.KindMul:
		exact.Mul(a, b)
	case b <= 0:
		m.Fail("divides by %d, which is not positive", b)
	}
	if exact.Overflow {
		m.Fail("wraps at 64 bits, for %v", slices.Concat(dims, symbols))
	}
}
