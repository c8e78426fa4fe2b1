package memref

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// shapePatterns apply to tensors and buffers alike.
var shapePatterns = []*rewrite.Pattern{
	{
		Name: "slice-constants", RootIf: rewrite.OneOf(memref.Subview, tensor.ExtractSlice), Apply: sliceConstants,
		Doc: "Write the constant offsets, sizes and strides of a slice into the op and its type.",
	},
	{
		Name: "slice-of-cast", RootIf: rewrite.OneOf(memref.Subview, tensor.ExtractSlice), Apply: sliceOfCast,
		Doc: "Take a slice from the source of a cast that only forgets.",
	},
	ReshapeOfReshape,
	CollapseOfCast,
	ExpandOfCast,
	{
		Name: "size-of-reshape", RootIf: rewrite.OneOf(memref.Dim, tensor.Dim), Apply: sizeOfReshape,
		Doc: "Read a size of a reshaped value from the list of sizes that it was given.",
	},
}

// The canonical patterns that other passes borrow.
var (
	ReshapeOfReshape = &rewrite.Pattern{
		Name: "reshape-of-reshape", RootIf: ir.Implements[shapes.Regrouping], Apply: reshapeOfReshape,
		Doc: "Make one op of two that collapse or expand, if the groups of one fit within the other's.",
	}
	CollapseOfCast = &rewrite.Pattern{
		Name: "collapse-of-cast", RootIf: rewrite.OneOf(memref.CollapseShape, tensor.CollapseShape),
		Apply: collapseOfCast,
		Doc:   "Collapse the source of a cast that only forgets.",
	}
	ExpandOfCast = &rewrite.Pattern{
		Name: "expand-of-cast", RootIf: rewrite.OneOf(memref.ExpandShape, tensor.ExpandShape), Apply: expandOfCast,
		Doc: "Write constant sizes into an expansion, where a cast has only hidden the size that they come from.",
	}
)

// ReplaceCast replaces an op by a tensor or buffer, which is cast if its type differs.
func ReplaceCast(rw *rewrite.Rewriter, op *ir.Op, with *ir.Value) bool {
	return rw.Replace(op, tensor.CastTo(&rw.Builder, op.Type(), with))
}

// Uncast returns the source of a cast that only forgets, or else declines and returns nil.
func Uncast(rw *rewrite.Rewriter, v *ir.Value) *ir.Value {
	source := tensor.ErasingCastSource(v)
	if source == nil {
		source = memref.ErasingCastSource(v)
	}
	if source == nil {
		rw.DeclineAt(v, "the operand is not a cast that only forgets sizes or a layout")
	}
	return source
}

func sliceConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice := shapes.SliceOf(op)
	if folded := slice.FoldConstants(); !folded {
		return rw.Decline("no offset, size or stride is a constant operand")
	}
	return reslice(rw, op, op.Operand(0), slice)
}

func sliceOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := Uncast(rw, op.Operand(0))
	if source == nil {
		return false
	}
	return reslice(rw, op, source, shapes.SliceOf(op))
}

func reslice(rw *rewrite.Rewriter, op *ir.Op, source *ir.Value, slice shapes.Slice) bool {
	if dim := slice.OutOfBounds(shapes.Of(source)); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	slicer, _ := ir.As[shapes.Slicer](op)
	return ReplaceCast(rw, op, tensor.SliceOf(&rw.Builder, source, slice, slicer.DroppedDims()))
}

func collapseOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source, groups := Uncast(rw, op.Operand(0)), shapes.GroupsOf(op)
	if source == nil {
		return false
	}
	if memref.Is(source) {
		if possible, _ := memref.Contiguity(memref.TypeOf(source), groups); !possible {
			return rw.DeclineAt(source, "the dimensions would then be seen not to be contiguous")
		}
	}
	return ReplaceCast(rw, op, tensor.Collapse(&rw.Builder, source, groups))
}

func expandOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast := op.Operand(0)
	source := Uncast(rw, cast)
	if source == nil {
		return false
	}
	groups, sizes := shapes.GroupsOf(op), shapes.OutputShape(op)
	changed := false
	for dim, group := range groups {
		if shapes.Of(source)[dim] != ir.Dynamic {
			parts := sizes[group[0]:][:len(group)]
			changed = shapes.FoldConstants(parts, 0) || changed
		}
	}
	b, shape := &rw.Builder, groups.Collapse(shapes.StaticOf(sizes))
	switch {
	case !slices.EqualFunc(shape, shapes.Of(source), ir.CompatibleSizes):
		return rw.Decline("the sizes would then be seen not to fit the source")
	case memref.Is(source) && slices.Equal(shape, shapes.Of(source)):
		return ReplaceCast(rw, op, memref.NewExpandShape(b, source, groups, sizes))
	case !changed || memref.Is(source):
		return rw.Decline("no size in a group that the cast hides is a constant operand")
	}
	sharper := tensor.CastTo(b, tensor.WithShape(source, shape), cast)
	return ReplaceCast(rw, op, tensor.NewExpandShape(b, sharper, groups, sizes))
}

func sizeOfReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	reshaped, index := op.Operand(0), op.Operand(1)
	var size *ir.Value
	switch reshape := reshaped.Op(); {
	case reshape.Is(tensor.Reshape):
		size = tensor.NewExtract(&rw.Builder, tensor.ReshapeOp{Op: reshape}.Shape(), index)
	case !reshape.Is(memref.Reshape):
		return rw.DeclineAt(reshaped, "the operand is not reshaped")
	case !new(ir.Dominance).Available(index, reshape):
		return rw.DeclineAt(index, "the sizes must be read before they can change, but the index is not known there")
	default:
		rw.Within(ir.After(reshape), func() { size = memref.NewLoad(&rw.Builder, memref.ReshapeOp{Op: reshape}.Shape(), index) })
	}
	return rw.Replace(op, asIndex(&rw.Builder, size))
}

func asIndex(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.Type() == ir.Index {
		return v
	}
	return b.MakeAs(arith.IndexCast, ir.Index, v)
}

// sizesInput is what each op that makes a tensor or buffer calls the operands for the ? of its type.
const sizesInput = "sizes"

// SizeConstants writes the constants among an op's "sizes" into its result type, which withShape makes.
func SizeConstants(rw *rewrite.Rewriter, op *ir.Op, withShape func(shape []int64) ir.Type) bool {
	if !slices.ContainsFunc(op.Inputs(sizesInput), isSize) {
		return rw.Decline("no size is a constant operand")
	}
	sizes := ir.JoinMixed(shapes.Of(op.Result(0)), op.Inputs(sizesInput))
	shapes.FoldConstants(sizes, 0)
	static, dynamic := ir.SplitMixed(sizes)
	remade := rw.RemakeWithRegions(op, op.Operands(), []ir.Type{withShape(static)})
	rw.Modify(remade, func() { remade.SetInputs(sizesInput, dynamic...) })
	return ReplaceCast(rw, op, remade.Result(0))
}

func isSize(v *ir.Value) bool {
	n, known := ir.ConstantInt(v)
	return known && n >= 0
}
