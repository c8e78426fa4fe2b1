package bufferization

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
)

// A tensor that is computed from an empty one and then inserted somewhere costs a buffer and a copy. The contents of an
// empty tensor are undefined, so any other of its shape will do as well, even the part that is to be replaced:
//
//	%e = tensor.empty()                                   %e = tensor.extract_slice %t[%i][4][1]
//	%f = linalg.fill ins(%x) outs(%e)                     %f = linalg.fill ins(%x) outs(%e)
//	%u = tensor.insert_slice %f into %t[%i][4][1]         %u = tensor.insert_slice %f into %t[%i][4][1]
//
// Bufferization can then compute it where it belongs, and still makes a copy if that would spoil a read.

var eliminateEmptyTensors = &passes.Pass{
	Name: "eliminate-empty-tensors",
	Summary: "Where a tensor.empty is filled and then inserted into another tensor, starts from that part of the " +
		"other instead.",
	Run: func(r *passes.Run) error { return eliminateEmpties(r, r.Op) },
}

var emptyToAlloc = &passes.Pass{
	Name:     "empty-tensor-to-alloc-tensor",
	Summary:  "Replaces each tensor.empty by a bufferization.alloc_tensor, which is never merged with another.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{emptyToAllocPattern}),
}

var emptyToAllocPattern = &rewrite.Pattern{
	Name: "empty-to-alloc-tensor",
	Doc:  "Replace a tensor.empty by a bufferization.alloc_tensor of the same sizes.",
	Root: tensor.Empty,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return rw.Replace(op, bufferization.NewAllocTensor(&rw.Builder, op.Type(), op.Operands(), nil))
	},
}

func eliminateEmpties(r *passes.Run, root *ir.Op) error {
	options := bufferize.Options{Functions: root.Has(ir.SymbolTable), AllocsFromLoops: true}
	analysis, err := bufferize.Analyze(r.Manager.Registry, root, options)
	if err != nil {
		return err
	}
	e := &eliminator{Run: r}
	isEmpty := func(v *ir.Value) bool { return v.IsResultOf(tensor.Empty) }
	ir.WalkPost(root, func(op *ir.Op) {
		insertion, isInsertion := analysis.AsInsertion(op)
		if !isInsertion || !analysis.InPlace(insertion.Source) {
			return
		}
		for _, use := range analysis.UsesBehind(insertion.Source, isEmpty) {
			r.Try("start-from-destination", use.Value().Op(), func() bool { return e.startFromDestination(use, insertion) })
		}
	})
	return nil
}

type eliminator struct {
	*passes.Run
	order ir.Dominance
}

// startFromDestination replaces one use of an empty tensor by what an insertion overwrites.
func (e *eliminator) startFromDestination(use *ir.Use, insertion bufferize.Insertion) bool {
	empty, dest := use.Value(), insertion.Dest.Value()
	at := e.pointBefore(use, insertion.Place())
	isAlreadyDest := dest == empty && insertion.Extract == nil
	if at == nil || isAlreadyDest {
		return e.Remark(empty.Op(), "it stays: the destination is not known before this tensor is used")
	}
	e.At = ir.Before(at)
	start := dest
	if insertion.Extract != nil {
		start = insertion.Extract(&e.Builder)
	} else if !tensor.Is(dest) {
		materialize, ok := ir.As[bufferization.MaterializeOp](insertion.Dest.Op)
		if !ok || !materialize.Restrict() {
			return e.Remark(empty.Op(), "it stays: without 'restrict', other tensors may come from the destination buffer")
		}
		start = e.tensorOfDest(materialize, empty.Type())
	}
	return e.SetOperand(use.Op, use.Index(), tensor.CastTo(&e.Builder, empty.Type(), start))
}

// pointBefore returns an op that comes no later than a use of an empty tensor, and after the needed values, or nil.
func (e *eliminator) pointBefore(use *ir.Use, needed []*ir.Value) *ir.Op {
	candidates := []*ir.Op{use.Value().Op()}
	for _, v := range needed {
		candidates = append(candidates, ir.AfterValue(v).Before)
	}
	for _, at := range candidates {
		isLate := func(v *ir.Value) bool { return !e.order.Available(v, at) }
		isInTime := at == use.Op || e.order.Dominates(at, use.Op)
		if isInTime && !slices.ContainsFunc(needed, isLate) {
			return at
		}
	}
	return nil
}

// tensorOfDest makes a tensor of a destination buffer. It takes over the promise that no other tensor comes from that buffer.
func (e *eliminator) tensorOfDest(materialize bufferization.MaterializeOp, t ir.Type) *ir.Value {
	border := e.Create(bufferization.ToTensor, ir.State{
		Operands: []*ir.Value{materialize.Dest()},
		Types:    []ir.Type{t},
		Attrs:    []ir.NamedAttr{ir.Named("restrict", ir.Unit), ir.Named("writable", ir.Unit)},
	})
	e.SetAttr(materialize.Op, "restrict", nil)
	return border.Result(0)
}
