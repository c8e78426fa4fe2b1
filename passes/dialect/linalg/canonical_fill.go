package linalg

import (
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
	if !v.IsResultOf(linalg.Fill) || v.Op().Operand(0).Type() != ir.ElemOf(v.Type()) {
		rw.DeclineAt(v, "the tensor is not from a linalg.fill")
		return nil, nil
	}
	return v.Op().Operand(0), v.Op().Operand(1)
}

func replaceByFill(rw *rewrite.Rewriter, op *ir.Op, value, out *ir.Value) bool {
	return memrefpasses.ReplaceCast(rw, op, linalg.NewFill(&rw.Builder, value, out).Result(0))
}

func extractOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _ := fillOf(rw, op.Operand(0))
	return value != nil && rw.Replace(op, value)
}

func reshapeOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, filled := fillOf(rw, op.Operand(0))
	return value != nil &&
		replaceByFill(rw, op, value,
			rw.Remake(op, append([]*ir.Value{filled}, op.Operands()[1:]...), []ir.Type{op.Type()}).Result(0))
}

func moveOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, _ := fillOf(rw, op.Operand(0))
	if value == nil {
		return false
	}
	if padding := (linalg.Relayout{Op: op}).Padding(); value.Type() != ir.ElemOf(op.Type()) ||
		padding != nil && !tensorpasses.SameValue(padding, value) {
		return rw.Decline("it converts the elements, or pads with another value")
	}
	return replaceByFill(rw, op, value, op.Operand(1))
}

func copyOverFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, filled := fillOf(rw, op.Operand(1))
	return value != nil && rw.SetOperand(op, 1, filled)
}

func padOfFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	value, _ := fillOf(rw, op.Operand(0))
	if value == nil || !tensorpasses.SameValue(value, pad.Filler()) {
		return value != nil && rw.Decline("it pads with another value")
	}
	return replaceByFill(rw, op, value, tensor.NewEmpty(&rw.Builder, pad.ReifySizes(&rw.Builder, 0), value.Type()))
}

func concatOfFills(rw *rewrite.Rewriter, op *ir.Op) bool {
	first, _ := fillOf(rw, op.Operand(0))
	outs := make([]*ir.Value, op.NumOperands())
	for i, input := range op.Operands() {
		var value *ir.Value
		value, outs[i] = fillOf(rw, input)
		if !tensorpasses.SameValue(first, value) {
			return value != nil && rw.DeclineAt(input, "this input is filled with another value")
		}
	}
	return replaceByFill(rw, op, first, rw.Remake(op, outs, []ir.Type{op.Type()}).Result(0))
}

func insertPadIntoFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion := tensor.Insertion{Op: op}
	slice := insertion.Slice()
	pad, ok := ir.DefinedBy[tensor.PadOp](insertion.Source())
	if !ok || slices.Contains(insertion.DroppedDims(), true) || !shapes.AllAre(slice.Strides, 1) {
		return rw.DeclineAt(insertion.Source(), "it does not insert a padded tensor as a contiguous slice of the same rank")
	}
	dest := insertion.Dest()
	for dest.IsResultOf(tensor.InsertSlice) && shapes.SliceOf(dest.Op()).IsApartFrom(slice) {
		dest = dest.Op().Operand(1)
	}
	if value, _ := fillOf(rw, dest); !tensorpasses.SameValue(value, pad.Filler()) {
		return value != nil && rw.Decline("it pads with another value")
	}
	inner := shapes.Contiguous(tensorpasses.Sums(&rw.Builder, pad.Low(), slice.Offsets), tensor.SizesOf(&rw.Builder, pad.Operand(0)))
	return rw.Replace(op, tensor.NewInsertSlice(&rw.Builder, pad.Operand(0), insertion.Dest(), inner))
}
