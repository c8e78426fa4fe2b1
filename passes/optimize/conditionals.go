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
