package interp

// Passes reorder and combine index arithmetic as if it were exact. A strict run stops where it is not.

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	indexdialect "github.com/irscope/irscope/ir/dialect/index"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

func indexArithmetic(op *ir.Op) checkedOp {
	switch {
	case op == nil || op.NumResults() != 1 || op.Type() != ir.Index:
		return nil
	case op.Is(arith.AddI) || op.Is(indexdialect.Add):
		return num.Int.AddOverflow
	case op.Is(arith.SubI) || op.Is(indexdialect.Sub):
		return num.Int.SubOverflow
	case op.Is(arith.MulI) || op.Is(indexdialect.Mul):
		return num.Int.MulOverflow
	}
	return nil
}

// takesPositions reports whether an op's operands of type index are subscripts, sizes or the bounds of loops.
func takesPositions(op *ir.Op) bool {
	isArray := func(v *ir.Value) bool { return asArray(v.Type()) != nil }
	isLoop := op.Is(scf.For) || op.Is(scf.Parallel) || op.Is(scf.Forall)
	return isLoop || op.Def.DialectName() == "affine" || !ir.Implements[ir.Call](op.Def) && slices.ContainsFunc(op.Operands(), isArray)
}

// indicesDoNotWrap returns the test that the sums and products behind an op's positions fit, or nil if there are none.
// Their operands are still in their registers, since each dominates the op.
func indicesDoNotWrap(n *node) precondition {
	const most = 64 // so that the ops along a long chain do not each retrace all of it
	if !takesPositions(n.Op) {
		return nil
	}
	pending := slices.Clone(n.Operands())
	switch {
	case n.Is(scf.For):
		pending = pending[:3]
	case n.NumResults() == 0 && len(pending) > 1 && ir.ShapeOf(pending[1].Type()) != nil: // the first is what it stores
		pending = pending[1:]
	}
	var terms []*ir.Op
	for ; len(pending) > 0 && len(terms) < most; pending = pending[1:] {
		if op := pending[0].Op(); indexArithmetic(op) != nil && !slices.Contains(terms, op) {
			terms, pending = append(terms, op), append(pending, op.Operands()...)
		}
	}
	if terms == nil {
		return nil
	}
	return func(x exec) {
		for _, op := range terms {
			if _, wraps := indexArithmetic(op)(x.get(op.Operand(0)).Bits, x.get(op.Operand(1)).Bits, true); wraps {
				x.fail("depends on '%s' on line %d, which wraps at 64 bits", op.Name(), op.Loc.Line)
			}
		}
	}
}

// assumeModest stops at an index so large that the sums which a pass makes of it, such as the end of a tile, could wrap.
func (m *Machine) assumeModest(indices ...int64) {
	for _, i := range indices {
		if limit := m.options.IndexLimit; limit > 0 && (i > limit || i < -limit) {
			m.fail("has the index %d, which leaves too little room below 64 bits", i)
		}
	}
}

// assumeCountable stops at a loop whose length, or whose counter on its way out, wraps.
func (m *Machine) assumeCountable(lower, upper, step int64) {
	m.assumeModest(lower, upper, step)
	_, lengthWraps := index(upper).Bits.SubOverflow(index(lower).Bits, true)
	_, endFits := num.Add64(upper, step-1)
	if lengthWraps || lower < upper && !endFits {
		m.fail("counts from %d to %d by %d, which wraps at 64 bits", lower, upper, step)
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
		m.fail("divides by %d, which is not positive", b)
	}
	if exact.Overflow {
		m.fail("wraps at 64 bits, for %v", slices.Concat(dims, symbols))
	}
}
