package optimize

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	mathops "github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
	affinepasses "github.com/irscope/irscope/passes/affine"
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
			r.Try("symbols-to-dimensions", op, func() bool { return r.Modify(op, func() { apply.SetValueMap(canonical) }) })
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

// maxSpeculated bounds the ops of one side of an scf.if that may run in vain.
const maxSpeculated = 8

func (o *optimizer) flattenConditionals() {
	for _, op := range slices.Backward(ir.Collect(o.Op, scf.If)) {
		if op.NumResults() > 0 && len(affinepasses.LoopsAround(op, nil)) > 0 {
			o.Attempt("flatten", op, func() error { return o.flatten(scf.IfOp{Op: op}) })
		}
	}
	_ = o.RunPasses("cse") // it can't fail
	for _, op := range ir.Collect(o.Op, arith.Select) {
		o.Try("select-to-extremum", op, func() bool { return selectToExtremum(o.Rewriter, op) })
	}
}

func (o *optimizer) flatten(branch scf.IfOp) error {
	for _, region := range branch.Regions() {
		ops := slices.Collect(region.Ops())
		if len(ops) > maxSpeculated+1 ||
			slices.ContainsFunc(ops, func(op *ir.Op) bool { return len(op.Regions()) > 0 || !ir.IsPure(op) }) {
			return errors.New("one of its sides is long, has effects or may trap")
		}
	}
	ifTrue, ifFalse := o.CloneBody(branch.Then(), nil, nil), o.CloneBody(branch.Else(), nil, nil)
	for i := range ifTrue {
		ifTrue[i] = o.Make(arith.Select, branch.Condition(), ifTrue[i], ifFalse[i])
	}
	o.Replace(branch.Op, ifTrue...)
	return nil
}

// selectToExtremum recognizes the lesser or greater of two integers, which is a reduction that may be reordered.
func selectToExtremum(rw *rewrite.Rewriter, op *ir.Op) bool {
	test, ok := ir.DefinedBy[arith.CmpIOp](op.Operand(0))
	if !ok {
		return rw.Decline("its condition is not an arith.cmpi")
	}
	predicate, ifTrue, ifFalse := test.Predicate(), op.Operand(1), op.Operand(2)
	if test.Operand(0) == ifFalse && test.Operand(1) == ifTrue {
		predicate = predicate.Swapped()
	} else if test.Operand(0) != ifTrue || test.Operand(1) != ifFalse {
		return rw.Decline("it does not choose between the two values that are compared")
	}
	var extremum *ir.OpDef
	switch predicate {
	case scalar.SLT, scalar.SLE:
		extremum = arith.MinSI
	case scalar.SGT, scalar.SGE:
		extremum = arith.MaxSI
	case scalar.ULT, scalar.ULE:
		extremum = arith.MinUI
	case scalar.UGT, scalar.UGE:
		extremum = arith.MaxUI
	default:
		return rw.Decline("it compares for equality")
	}
	rw.Replace(op, rw.Make(extremum, ifTrue, ifFalse))
	return !test.Unused() || rw.Erase(test.Op)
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

func (o *optimizer) finish() {
	for _, loop := range affinepasses.LoopsIn(o.Op) {
		affinepasses.HoistInvariants(o.Rewriter, o.analysis, loop, nil)
	}
	for op := range o.Op.Walk() {
		switch {
		case op.Def == arith.AddF:
			o.Try("fuse-multiply-add", op, func() bool { return fuseMultiplyAdd(o.Rewriter, op) })
		case op.Def == memref.DistinctObjects:
			o.Try("drop-distinct-objects", op, func() bool { return o.Replace(op, op.Operands()...) })
		case op.HasAttr(lanesAttr) || op.HasAttr(jamAttr):
			o.Try("drop-notes", op, func() bool { return o.SetAttr(op, lanesAttr, nil) && o.SetAttr(op, jamAttr, nil) })
		}
	}
}

// fusibleProduct returns the position of an operand of an addition that may be fused with it, or -1.
func fusibleProduct(add *ir.Op) int {
	return slices.IndexFunc(add.Operands(), func(v *ir.Value) bool {
		return v.IsResultOf(arith.MulF) && v.SoleUse() != nil && arith.Allows(add, arith.Contract) &&
			arith.Allows(v.Op(), arith.Contract)
	})
}

func fuseMultiplyAdd(rw *rewrite.Rewriter, add *ir.Op) bool {
	i := fusibleProduct(add)
	if i < 0 {
		return rw.Decline("it adds no product that fastmath<contract> lets it absorb")
	}
	product := add.Operand(i).Op()
	rw.Replace(add, rw.Make(mathops.Fma, product.Operand(0), product.Operand(1), add.Operand(1-i)))
	return rw.Erase(product)
}
