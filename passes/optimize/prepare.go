package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// The steps that only choose where to apply one transformation of package affine, and the two that come before all others.

// allowFlags adds fastmath flags to the float ops within root.
func allowFlags(r *passes.Run, root *ir.Op, flags int64) {
	name := arith.FastMathAttr.Name
	for op := range root.Walk() {
		takesFlags := op.Def.Dialect() == arith.Dialect && op.Def.AttrIndex(name) >= 0
		if takesFlags && op.NumOperands() == 2 {
			r.SetAttr(op, name, arith.FastMath.Attr(op.IntAttr(name)|flags))
		}
	}
}

func relaxFloatOrder(r *passes.Run) error {
	const flags = arith.Reassoc | arith.Contract
	for op := range r.Op.Walk() {
		structured, isStructured := linalg.AsStructured(op)
		reduces := isStructured && slices.Contains(structured.Iterators(), linalg.Reduction)
		isAskedFor := op == r.Op && r.Bool("everywhere")
		if reduces || isAskedFor {
			r.Try("relax-float-order", op, func() bool {
				allowFlags(r, op, flags)
				return true
			})
		}
	}
	return nil
}

func raiseToAffine(r *passes.Run) error {
	for _, op := range ir.Collect(r.Op, scf.For) {
		r.Try("raise-loop", op, func() bool { return affinepasses.RaiseLoop(r.Rewriter, scf.ForOp{Op: op}) })
	}
	// An affine.apply may take the variable of an scf.for as a symbol, but not that of an affine.for.
	for _, op := range ir.Collect(r.Op, affine.Apply) {
		apply := affine.ApplyOp{Op: op}
		if canonical := apply.ValueMap().Canonical(); canonical.Map.Dims > apply.ValueMap().Map.Dims {
			r.Try("symbols-to-dimensions", op, func() bool {
				return r.Modify(op, func() { apply.SetValueMap(canonical) })
			})
		}
	}
	rewrite.Walk(r.Rewriter, r.Op, affinepasses.RaisePatterns)
	return nil
}

// promoteScalars carries the buffers of one element through the loops, from the inside out.
func (o *optimizer) promoteScalars() {
	isScalar := func(buffer *ir.Value) bool { return shapes.Rank(buffer) == 0 }
	o.carryAccumulators("promote-scalars", isScalar)
	affinepasses.DropUnusedCarried(o.Rewriter, o.Op)
}

// fuseElementwise leaves nests with reductions alone, as they are better blocked or interleaved by themselves.
func (o *optimizer) fuseElementwise() {
	isElementwise := func(loop affine.ForOp) bool {
		nest := affinepasses.PerfectNest(loop)
		innermost := nest[len(nest)-1]
		if !affinepasses.IsInnermost(innermost) || affinepasses.CarriesValues(innermost) {
			return false
		}
		if anyWalks(accessesIn(loop.Op), innermost, acrossRow) {
			return false
		}
		anyDependence := func(*dependence.Dependence) bool { return true }
		return o.analysis.Find(loop.Op, len(nest), anyDependence) == nil
	}
	affinepasses.FuseWithin(o.Run, o.analysis, affinepasses.FusionOptions{Producers: true, Pointwise: isElementwise})
}

func (o *optimizer) keepInRegisters() { o.carryAccumulators("carry-accumulators", nil) }

// carryAccumulators takes the buffers that are wanted, or all if that is nil, and then forwards the stores that this leaves.
func (o *optimizer) carryAccumulators(name string, wanted func(buffer *ir.Value) bool) {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		o.Attempt(name, loop.Op, func() error {
			_, err := affinepasses.CarryAccumulators(o.Rewriter, o.analysis, loop, wanted)
			return err
		})
	}
	affinepasses.ReplaceScalars(o.Rewriter, o.analysis, o.Op)
}
