package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// EmptyToAlloc makes each empty tensor an allocation of its own.
var EmptyToAlloc = &passes.Pass{
	Name:     "empty-tensor-to-alloc-tensor",
	Summary:  "Replaces each tensor.empty by a bufferization.alloc_tensor, which is never merged with another.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{EmptyToAllocPattern}),
}

// EmptyToAllocPattern is the pattern of [EmptyToAlloc].
var EmptyToAllocPattern = &rewrite.Pattern{
	Name: "empty-to-alloc-tensor",
	Doc:  "Replace a tensor.empty by a bufferization.alloc_tensor of the same sizes.",
	Root: tensor.Empty,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return rw.Replace(op, bufferization.NewAllocTensor(&rw.Builder, op.Type(), op.Operands(), nil))
	},
}

// EliminateEmptyTensors computes slices where they will be inserted.
var EliminateEmptyTensors = &passes.Pass{
	Name: "eliminate-empty-tensors",
	Summary: "Where a tensor.empty is filled and then inserted into another tensor, starts from that part of the " +
		"other instead.",
	Run: func(r *passes.Run) error { return EliminateEmpties(r, r.Op) },
}

// EliminateEmpties does the work of [EliminateEmptyTensors] within root.
func EliminateEmpties(r *passes.Run, root *ir.Op) error {
	a := newAnalysis(&Options{Functions: root.Has(ir.SymbolTable), AllocsFromLoops: true})
	for _, unit := range a.units(root) {
		if err := a.analyze(unit); err != nil {
			return err
		}
	}
	ir.WalkPost(root, func(op *ir.Op) {
		if !isInsertion(op) || !a.inPlace[op.Use(0)] {
			return
		}
		for _, use := range a.emptyOrigins(op) {
			r.Try("start-from-destination", use.Value().Op(), func() bool { return a.startFromDestination(r, use, op) })
		}
	})
	return nil
}

// emptyOrigins returns the uses of empty tensors that become the source of an insertion.
func (a *analysis) emptyOrigins(insertion *ir.Op) []*ir.Use {
	uses := []*ir.Use{insertion.Use(0)}
	isEmpty := func(v *ir.Value) bool { return v.IsResultOf(tensor.Empty) }
	a.trace(insertion.Operand(0), isEmpty, func(s source) bool {
		if keepsElements(s) {
			uses = append(uses, s.use)
		}
		return keepsElements(s)
	})
	return slices.DeleteFunc(uses, func(use *ir.Use) bool { return !isEmpty(use.Value()) })
}

func (a *analysis) startFromDestination(r *passes.Run, use *ir.Use, insertion *ir.Op) bool {
	empty, dest, needed := use.Value(), insertion.Operand(1), insertion.Operands()[1:]
	candidates := []*ir.Op{empty.Op()}
	for _, v := range needed {
		candidates = append(candidates, ir.AfterValue(v).Before)
	}
	i := slices.IndexFunc(candidates, func(at *ir.Op) bool {
		late := func(v *ir.Value) bool { return !a.order.Available(v, at) }
		return (at == use.Op || a.order.Dominates(at, use.Op)) && !slices.ContainsFunc(needed, late)
	})
	if i < 0 || dest == empty && len(needed) == 1 && !insertion.Is(tensor.InsertSlice) {
		return r.Remark(empty.Op(), "it stays: the destination is not known before this tensor is used")
	}
	r.At = ir.Before(candidates[i])
	switch slicer, isSlice := tensor.AsInsertion(insertion); {
	case isSlice:
		dest = r.Create(tensor.ExtractSlice, slicer.Slice().State(slicer.Source().Type(), dest)).Result(0)
	case tensor.Is(dest):
	case !insertion.HasAttr("restrict"):
		return r.Remark(empty.Op(), "it stays: without 'restrict', other tensors may come from the destination buffer")
	default:
		flags := []ir.NamedAttr{ir.Named("restrict", ir.Unit), ir.Named("writable", ir.Unit)}
		dest = r.Create(bufferization.ToTensor,
			ir.State{Operands: one(dest), Types: []ir.Type{empty.Type()}, Attrs: flags}).Result(0)
		r.SetAttr(insertion, "restrict", nil)
	}
	return r.SetOperand(use.Op, use.Index(), tensor.CastTo(&r.Builder, empty.Type(), dest))
}
