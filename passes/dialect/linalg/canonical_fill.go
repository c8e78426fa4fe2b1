package linalg

import (
	"cmp"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// FillPatterns simplify the ops that use a tensor in which every element is one value.
var FillPatterns = []*rewrite.Pattern{
	{
		Name: "extract-of-fill", Root: tensor.Extract, Apply: extractOfFill,
		Doc: "Replace an element of a filled tensor by the value.",
	},
	{
		Name: "reshape-of-fill", RootIf: tensorpasses.IsReshape, Apply: reshapeOfFill,
		Doc: "Reshape first, and then fill.",
	},
	{
		Name: "move-of-fill", RootIf: rewrite.OneOf(linalg.Copy, linalg.Transpose, linalg.Pack), Apply: moveOfFill,
		Doc: "Fill the output, in place of moving a filled tensor there.",
	},
	{
		Name: "copy-over-fill", Root: linalg.Copy, Apply: copyOverFill,
		Doc: "Skip the filling of a tensor that a copy overwrites.",
	},
	{
		Name: "pad-of-fill", Root: tensor.Pad, Apply: padOfFill,
		Doc: "Fill a larger tensor, in place of padding with the same value.",
	},
	{
		Name: "concat-of-fills", Root: tensor.Concat, Apply: concatOfFills,
		Doc: "Join first, and then fill once.",
	},
	{
		Name: "insert-pad-into-fill", Root: tensor.InsertSlice, Apply: insertPadIntoFill,
		Doc: "Insert a tensor without its border where that value already is.",
	},
}

// fillOf returns the value that v is filled with and the tensor that was filled, or else declines and returns nil.
func fillOf(rw *rewrite.Rewriter, v *ir.Value) (value, filled *ir.Value) {
	fill := linalg.Structured{Op: v.Op()}
	if !fill.Is(linalg.Fill) || fill.In().Type() != ir.ElemOf(v.Type()) {
		rw.DeclineAt(v, "the tensor is not from a linalg.fill")
		return nil, nil
	}
	return fill.In(), fill.Out()
}

func replaceByFill(rw *rewrite.Rewriter, op *ir.Op, value, out *ir.Value) bool {
	return memrefpasses.ReplaceCast(rw, op, linalg.NewFill(&rw.Builder, value, out).Result(0))
}

func extractOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _ := fillOf(rw, tensor.ExtractOp{Op: op}.Tensor())
	if value == nil {
		return false
	}
	return rw.Replace(op, value)
}

func reshapeOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, sizes := op.Operand(0), op.Operands()[1:]
	value, filled := fillOf(rw, source)
	if value == nil {
		return false
	}
	reshaped := rw.Remake(op, append(one(filled), sizes...), []ir.Type{op.Type()})
	return replaceByFill(rw, op, value, reshaped.Result(0))
}

func moveOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _ := fillOf(rw, op.Operand(0))
	if value == nil {
		return false
	}
	padding := linalg.Relayout{Op: op}.Padding()
	converts := value.Type() != ir.ElemOf(op.Type())
	padsOtherwise := padding != nil && !tensorpasses.SameValue(padding, value)
	if converts || padsOtherwise {
		return rw.Decline("it converts the elements, or pads with another value")
	}
	return replaceByFill(rw, op, value, tensor.DestinationOf(op.Result(0)).Value())
}

func copyOverFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, filled := fillOf(rw, linalg.Structured{Op: op}.Out())
	if value == nil {
		return false
	}
	return setDestination(rw, op, filled)
}

func padOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	value, _ := fillOf(rw, pad.Source())
	if value == nil {
		return false
	}
	if !tensorpasses.SameValue(value, pad.Filler()) {
		return rw.Decline("it pads with another value")
	}
	larger := tensor.NewEmpty(&rw.Builder, pad.ReifySizes(&rw.Builder, 0), value.Type())
	return replaceByFill(rw, op, value, larger)
}

func concatOfFills(rw *rewrite.Rewriter, op *ir.Op) bool {
	var first *ir.Value
	var outs []*ir.Value
	for _, input := range op.Operands() {
		value, filled := fillOf(rw, input)
		if value == nil {
			return false
		}
		first = cmp.Or(first, value)
		if !tensorpasses.SameValue(first, value) {
			return rw.DeclineAt(input, "this input is filled with another value")
		}
		outs = append(outs, filled)
	}
	joined := rw.Remake(op, outs, []ir.Type{op.Type()})
	return replaceByFill(rw, op, first, joined.Result(0))
}

func insertPadIntoFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	slice := insertion.Slice()
	pad, isPadded := ir.DefinedBy[tensor.PadOp](insertion.Source())
	if !isPadded || slices.Contains(insertion.DroppedDims(), true) || !shapes.AllAre(slice.Strides, 1) {
		return rw.DeclineAt(insertion.Source(), "it does not insert a padded tensor as a contiguous slice of the same rank")
	}
	value, _ := fillOf(rw, skipInsertionsApart(insertion.Dest(), slice))
	if value == nil {
		return false
	}
	if !tensorpasses.SameValue(value, pad.Filler()) {
		return rw.Decline("it pads with another value")
	}
	b := &rw.Builder
	offsets := tensorpasses.Sums(b, pad.Low(), slice.Offsets)
	inner := shapes.Contiguous(offsets, tensor.SizesOf(b, pad.Source()))
	return rw.Replace(op, tensor.NewInsertSlice(b, pad.Source(), insertion.Dest(), inner))
}

// skipInsertionsApart goes back past the insertions into a tensor that leave a slice of it as it was.
func skipInsertionsApart(v *ir.Value, slice shapes.Slice) *ir.Value {
	for {
		insertion, ok := ir.DefinedBy[tensor.InsertSliceOp](v)
		if !ok || !insertion.Slice().IsApartFrom(slice) {
			return v
		}
		v = insertion.Dest()
	}
}
