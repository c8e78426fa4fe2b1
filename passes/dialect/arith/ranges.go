package arith

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/ranges"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/general"
)

// These passes use the range that an analysis finds for each integer. Within a loop of %i from 0 to 8:
//
//	arith.cmpi slt, %i, 10    =>    true
//	arith.remsi %i, 16        =>    %i
//	arith.divsi %i, 3         =>    arith.divui %i, 3

// mayBeNegative returns the first of some values that the analysis does not show to be at least 0, or nil.
func mayBeNegative(analysis *ranges.Analysis, values ...*ir.Value) *ir.Value {
	for _, v := range values {
		r, reached := analysis.Of(v)
		isKnown := reached && r.SMin.Width() > 0
		if !isKnown || r.SMin.IsNegative() {
			return v
		}
	}
	return nil
}

// opsOf lists the ops within root of the kinds that satisfy a predicate, last first.
// In that order, replacing one leaves the operands of the rest as the analysis knew them.
func opsOf(root *ir.Op, wanted func(*ir.OpDef) bool) (ops []*ir.Op) {
	ir.Walk(root, func(op *ir.Op) {
		if wanted(op.Def) {
			ops = append(ops, op)
		}
	})
	slices.Reverse(ops)
	return ops
}

func optimizeByRanges(r *passes.Run) error {
	analysis := ranges.Analyze(r.Op, passes.TableOf[ranges.Rule](r.Manager.Registry))
	for _, op := range opsOf(r.Op, rewrite.OneOf(arith.RemSI, arith.RemUI)) {
		r.Try("remainder-of-small-value", op, func() bool { return dropRemainder(r, analysis, arith.IntOp{Op: op}) })
	}
	general.ReplaceConstants(r, analysis.Constant)
	return r.Greedy(nil, rewrite.GreedyOptions{})
}

func dropRemainder(r *passes.Run, analysis *ranges.Analysis, remainder arith.IntOp) bool {
	dividend := remainder.Lhs()
	modulus, isConstant := scalar.IntOf(ir.ConstantOf(remainder.Rhs()))
	if !isConstant || modulus.IsNegative() || mayBeNegative(analysis, dividend) != nil {
		return r.Decline("its divisor is not a positive constant, or its dividend may be negative")
	}
	if bounds, _ := analysis.Of(dividend); !scalar.SLT.Holds(bounds.SMax, modulus) {
		return r.Decline("its dividend may be as large as %v", bounds.SMax)
	}
	return r.Replace(remainder.Op, dividend)
}

var unsignedTwins = [...][2]*ir.OpDef{
	{arith.DivSI, arith.DivUI}, {arith.FloorDivSI, arith.DivUI}, {arith.CeilDivSI, arith.CeilDivUI},
	{arith.RemSI, arith.RemUI},
	{arith.MinSI, arith.MinUI}, {arith.MaxSI, arith.MaxUI}, {arith.ExtSI, arith.ExtUI}, {arith.CmpI, arith.CmpI},
}

func unsignedTwin(def *ir.OpDef) *ir.OpDef {
	for _, pair := range unsignedTwins {
		if pair[0] == def {
			return pair[1]
		}
	}
	return nil
}

func preferUnsigned(r *passes.Run) error {
	analysis := ranges.Analyze(r.Op, passes.TableOf[ranges.Rule](r.Manager.Registry))
	for _, op := range opsOf(r.Op, func(def *ir.OpDef) bool { return unsignedTwin(def) != nil }) {
		r.Try("use-unsigned-twin", op, func() bool { return useUnsignedTwin(r, analysis, op) })
	}
	return nil
}

func useUnsignedTwin(r *passes.Run, analysis *ranges.Analysis, op *ir.Op) bool {
	if v := mayBeNegative(analysis, op.Operands()...); v != nil {
		return r.DeclineAt(v, "this operand may be negative")
	}
	comparison, compares := ir.As[arith.CmpIOp](op)
	if !compares {
		return r.Replace(op, r.MakeAs(unsignedTwin(op.Def), op.Type(), op.Operands()...))
	}
	if !comparison.Predicate().Signed() {
		return r.Decline("its predicate is not signed")
	}
	unsigned := comparison.Predicate() - scalar.SLT + scalar.ULT // both kinds are listed in the same order
	return r.Replace(op, arith.Compare(&r.Builder, unsigned, comparison.Lhs(), comparison.Rhs()))
}
