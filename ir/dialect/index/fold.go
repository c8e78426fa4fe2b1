package index

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
)

// narrowWidth is the other width that an index may have. A fold must hold at both.
const narrowWidth = 32

// BinaryOp is a view of an op on two indices.
type BinaryOp struct{ *ir.Op }

func (op BinaryOp) Fold(f *ir.Folding) bool {
	if rhs, ok := scalar.IntOf(f.Constants[1]); ok {
		switch {
		case rhs.IsZero() && (op.Is(Add) || op.Is(Sub)), rhs.IsOne() && op.Is(Mul):
			return f.ToValue(op.Lhs())
		case rhs.IsZero() && op.Is(Mul):
			return f.ToAttr(f.Constants[1])
		}
	}
	return f.ToAttr(foldAtBothWidths(op.Op, f.Constants))
}

func foldAtBothWidths(op *ir.Op, constants []ir.Attr) ir.Attr {
	folded, ok := scalar.Fold(op, 0, constants).(*ir.IntAttr)
	if !ok {
		return nil
	}
	narrowed := func(i int) num.Int { return scalar.BitsAt(constants[i], 0).Trunc(narrowWidth) }
	narrow, outcome := scalar.Of(op.Def)(op, 0)(narrowed(0), narrowed(1), num.Int{})
	if outcome != scalar.Defined || narrow != folded.Value.Resize(narrow.Width(), false) {
		return nil
	}
	return folded
}

// CmpOp is a view of a [Cmp].
type CmpOp struct{ *ir.Op }

// Predicate returns the comparison that the op makes.
func (c CmpOp) Predicate() scalar.IntPredicate { return scalar.IntPredicate(c.Pred()) }

func (c CmpOp) Fold(f *ir.Folding) bool {
	if c.Lhs() == c.Rhs() {
		return f.ToAttr(ir.NewBool(c.Predicate().HoldsFor(0)))
	}
	return f.ToAttr(foldAtBothWidths(c.Op, f.Constants)) || f.ToAttr(c.foldBounded(f.Constants[1]))
}

// foldBounded compares a constant with a min or max that has a constant bound: max(x, 5) > 3 holds for every x.
func (c CmpOp) foldBounded(constant ir.Attr) ir.Attr {
	clamp, predicate := c.Lhs().Op(), c.Predicate()
	isMax := clamp.Is(MaxS) || clamp.Is(MaxU)
	isMin := clamp.Is(MinS) || clamp.Is(MinU)
	signed := clamp.Is(MaxS) || clamp.Is(MinS)
	ordersAlike := predicate == scalar.EQ || predicate == scalar.NE || predicate.Signed() == signed
	if !(isMax || isMin) || !ordersAlike {
		return nil
	}
	rhs, rhsIsKnown := scalar.IntOf(constant)
	bound, boundIsKnown := scalar.IntOf(ir.ConstantOf(BinaryOp{clamp}.Rhs()))
	if !rhsIsKnown || !boundIsKnown {
		return nil
	}
	// The left operand is the bound, or lies beyond it. The comparison must give the same for both.
	order, beyond := bound.Cmp(rhs, signed), -1
	if isMax {
		beyond = 1
	}
	mayPassConstant := order == -beyond
	sameWhenNarrow := order == bound.Trunc(narrowWidth).Cmp(rhs.Trunc(narrowWidth), signed)
	if mayPassConstant || !sameWhenNarrow || predicate.HoldsFor(order) != predicate.HoldsFor(beyond) {
		return nil
	}
	return ir.NewBool(predicate.HoldsFor(order))
}

// CastOp is a view of a [CastS] or [CastU].
type CastOp struct{ *ir.Op }

func (c CastOp) Verify() error {
	if from := c.InputValue().Type(); (from == ir.Index) == (c.Type() == ir.Index) {
		return c.Errorf("must have index on exactly one side, but casts %v to %v", from, c.Type())
	}
	return nil
}

func (c CastOp) Fold(f *ir.Folding) bool {
	input, known := scalar.IntOf(f.Constants[0])
	if !known {
		return false
	}
	// Only a cast to a wide integer can show the bits that a narrow index lacks.
	showsHighBits := c.Type() != ir.Index && ir.Width(c.Type()) > narrowWidth
	if showsHighBits && !input.Fits(narrowWidth, c.Is(CastS)) {
		return false
	}
	return f.ToAttr(scalar.Fold(c.Op, 0, f.Constants))
}
