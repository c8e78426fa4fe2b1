package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	schedule "github.com/irscope/irscope/passes/transform"
)

// patternGroups are the patterns that a schedule can name.
func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{
			Name:     "tensor.fold_tensor_empty",
			Summary:  "Makes a new empty tensor of any slice or reshape of one.",
			Patterns: []*rewrite.Pattern{RearrangedEmpty},
		},
	}
}

// RearrangedEmpty makes a new empty tensor of any slice or reshape of one.
var RearrangedEmpty = &rewrite.Pattern{
	Name:   "rearranged-empty",
	RootIf: rewrite.OneOf(tensor.ExtractSlice, tensor.ExpandShape, tensor.CollapseShape, tensor.Concat),
	Doc:    "Replace a slice, reshape or join of empty tensors by an empty tensor of that shape.",
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		holdsElements := func(v *ir.Value) bool { return tensor.Is(v) && !v.IsResultOf(tensor.Empty) }
		if slices.ContainsFunc(op.Operands(), holdsElements) {
			return rw.Decline("it works on a tensor that is not empty")
		}
		reifier, _ := ir.As[shapes.Reifier](op)
		empty := tensor.NewEmpty(&rw.Builder, reifier.ReifySizes(&rw.Builder, 0), ir.ElemOf(op.Type()))
		return rw.Replace(op, tensor.CastTo(&rw.Builder, op.Type(), empty))
	},
}
