package optimize

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// A vector has no branches, so a loop with an scf.if can't be widened until both sides are computed in every trip:
//
//	%r = scf.if %x < %y { yield %x } else { yield %y }      =>      %r = select %x < %y, %x, %y      =>      %r = min %x, %y
//
// Both sides must then be cheap, and safe to run where the condition would have kept them from it.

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
		isLong := len(ops) > maxSpeculated+1 // the yield does not count
		isUnsafe := func(op *ir.Op) bool { return len(op.Regions()) > 0 || !ir.IsPure(op) }
		if isLong || slices.ContainsFunc(ops, isUnsafe) {
			return errors.New("one of its sides is long, has effects or may trap")
		}
	}
	ifTrue, ifFalse := o.CloneBody(branch.Then(), nil, nil), o.CloneBody(branch.Else(), nil, nil)
	chosen := make([]*ir.Value, len(ifTrue))
	for i := range chosen {
		chosen[i] = o.Make(arith.Select, branch.Condition(), ifTrue[i], ifFalse[i])
	}
	o.Replace(branch.Op, chosen...)
	return nil
}

// selectToExtremum recognizes the lesser or greater of two integers, which is a reduction that may be reordered.
func selectToExtremum(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := arith.SelectOp{Op: op}
	test, ok := ir.DefinedBy[arith.CmpIOp](choice.Condition())
	if !ok {
		return rw.Decline("its condition is not an arith.cmpi")
	}
	predicate, ifTrue, ifFalse := test.Predicate(), choice.TrueValue(), choice.FalseValue()
	if test.Lhs() == ifFalse && test.Rhs() == ifTrue {
		predicate = predicate.Swapped()
	} else if test.Lhs() != ifTrue || test.Rhs() != ifFalse {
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
	if test.Unused() {
		rw.Erase(test.Op)
	}
	return true
}
