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

// allowFlags adds fastmath flags to the float ops within root.
func allowFlags(r *passes.Run, root *ir.Op, flags int64) {
	for op := range root.Walk() {
		if name := arith.FastMathAttr.Name; op.Def.DialectName() == "arith" && op.Def.AttrIndex(name) >= 0 &&
			op.NumOperands() == 2 {
			r.SetAttr(op, name, arith.FastMath.Attr(op.IntAttr(name)|flags))
		}
	}
}

func relaxFloatOrder(r *passes.Run) error {
	const flags = arith.Reassoc | arith.Contract
	for op := range r.Op.Walk() {
		structured, ok := linalg.AsStructured(op)
		if r.Bool("everywhere") && op == r.Op || ok && slices.Contains(structured.Iterators(), linalg.Reduction) {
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
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		o.Attempt("promote-scalars", loop.Op, func() error {
			_, err := affinepasses.CarryAccumulators(o.Rewriter, o.analysis, loop, isScalar)
			return err
		})
	}
	affinepasses.ReplaceScalars(o.Rewriter, o.analysis, o.Op)
	affinepasses.DropUnusedCarried(o.Rewriter, o.Op)
}

// fuseElementwise leaves nests with reductions alone, as they are better blocked or interleaved by themselves.
func (o *optimizer) fuseElementwise() {
	isElementwise := func(loop affine.ForOp) bool {
		nest := affinepasses.PerfectNest(loop)
		innermost := nest[len(nest)-1]
		accesses := accessesIn(loop.Op)
		return affinepasses.IsInnermost(innermost) && innermost.NumResults() == 0 &&
			len(walking(accesses, innermost, acrossRow)) == 0 &&
			o.analysis.Find(loop.Op, len(nest), func(*dependence.Dependence) bool { return true }) == nil
	}
	affinepasses.FuseWithin(o.Run, o.analysis, affinepasses.FusionOptions{Producers: true, Pointwise: isElementwise})
}

func (o *optimizer) keepInRegisters() {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		o.Attempt("carry-accumulators", loop.Op, func() error {
			_, err := affinepasses.CarryAccumulators(o.Rewriter, o.analysis, loop, nil)
			return err
		})
	}
	affinepasses.ReplaceScalars(o.Rewriter, o.analysis, o.Op)
}
