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

// mayBeNegative returns the first of some values that the analysis does not show to be at least 0, or nil.
func mayBeNegative(analysis *ranges.Analysis, values []*ir.Value) *ir.Value {
	for _, v := range values {
		if r, reached := analysis.Of(v); !reached || r.SMin.Width() == 0 || r.SMin.IsNegative() {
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
		r.Try("remainder-of-small-value", op, func() bool {
			modulus, constant := scalar.IntOf(ir.ConstantOf(op.Operand(1)))
			if !constant || modulus.IsNegative() || mayBeNegative(analysis, op.Operands()[:1]) != nil {
				return r.Decline("its divisor is not a positive constant, or its dividend may be negative")
			}
			if dividend, _ := analysis.Of(op.Operand(0)); !scalar.SLT.Holds(dividend.SMax, modulus) {
				return r.Decline("its dividend may be as large as %v", dividend.SMax)
			}
			return r.Replace(op, op.Operand(0))
		})
	}
	general.ReplaceConstants(r, analysis.Constant)
	return r.Greedy(nil, rewrite.GreedyOptions{})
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
		r.Try("use-unsigned-twin", op, func() bool {
			predicate := scalar.IntPredicate(op.IntAttr("predicate"))
			if v := mayBeNegative(analysis, op.Operands()); v != nil {
				return r.DeclineAt(v, "this operand may be negative")
			}
			switch {
			case !op.Is(arith.CmpI):
				return r.Replace(op, r.MakeAs(unsignedTwin(op.Def), op.Type(), op.Operands()...))
			case !predicate.Signed():
				return r.Decline("its predicate is not signed")
			}
			return r.Replace(op, arith.Compare(&r.Builder, predicate+scalar.ULT-scalar.SLT, op.Operand(0), op.Operand(1)))
		})
	}
	return nil
}
