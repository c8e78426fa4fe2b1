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
	if !slice.FoldConstants() {
		return rw.Decline("no offset, size or stride is a constant operand")
	}
	return reslice(rw, op, op.Operand(0), slice)
}

func sliceOfCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := Uncast(rw, op.Operand(0))
	return source != nil && reslice(rw, op, source, shapes.SliceOf(op))
}

func reslice(rw *rewrite.Rewriter, op *ir.Op, source *ir.Value, slice shapes.Slice) bool {
	if dim := slice.OutOfBounds(shapes.Of(source)); dim >= 0 {
		return rw.Decline("the slice would then be seen to leave dimension %d", dim)
	}
	slicer, _ := ir.As[shapes.Slicer](op)
	return ReplaceCast(rw, op, tensor.SliceOf(&rw.Builder, source, slice, slicer.DroppedDims()))
}

func hasPlainLayout(v *ir.Value) bool {
	return tensor.Is(v) || memref.HasIdentityLayout(memref.TypeOf(v))
}

func reshapeOfReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, _ := ir.As[shapes.Regrouping](op)
	inner, ok := ir.DefinedBy[shapes.Regrouping](op.Operand(0))
	if !ok {
		return rw.DeclineAt(op.Operand(0), "the operand is neither collapsed nor expanded")
	}
	source := op.Operand(0).Op().Operand(0)
	if !hasPlainLayout(source) || !hasPlainLayout(op.Operand(0)) || !hasPlainLayout(op.Result(0)) {
		return rw.Decline("one of the buffers has a layout")
	}
	// fine belongs to the end that has more dimensions.
	expands := shapes.Rank(source) < shapes.Rank(op.Result(0))
	fine, coarse, wide, narrow := inner.Groups(), outer.Groups(), shapes.Of(source), shapes.Of(op.Result(0))
	if expands {
		fine, coarse, wide, narrow = coarse, fine, narrow, wide
	}
	var groups shapes.Groups
	switch {
	case inner.Expands() == outer.Expands():
		groups = fine.Then(coarse)
	case inner.Expands():
		groups, ok = mergedGroups(fine, coarse)
	default:
		groups, ok = splitGroups(fine, coarse, wide, narrow)
		ok = ok && len(wide) != len(narrow)
	}
	switch {
	case !ok:
		return rw.Decline("the groups of the two ops overlap, or can't be told apart")
	case len(wide) == len(narrow):
		return ReplaceCast(rw, op, source)
	case !expands:
		return ReplaceCast(rw, op, tensor.Collapse(&rw.Builder, source, groups))
	case !slices.Equal(groups.Collapse(wide), narrow):
		return rw.Decline("the types of the two ends differ in which sizes they state")
	case outer.Expands():
		return rw.Replace(op, tensor.Expand(&rw.Builder, op.Type(), source, groups, shapes.OutputShape(op)))
	}
	sizes := collapsedSizes(&rw.Builder, outer.Groups(), shapes.OutputShape(op.Operand(0).Op()))
	return rw.Replace(op, tensor.Expand(&rw.Builder, op.Type(), source, groups, sizes))
}

// mergedGroups returns how the groups of fine make up those of coarse; both divide one shape.
func mergedGroups(fine, coarse shapes.Groups) (groups shapes.Groups, ok bool) {
	next := 0
	for _, group := range coarse {
		start, end := next, group[len(group)-1]
		for next < len(fine) && fine[next][0] <= end {
			next++
		}
		if next == start || slices.Max(fine[next-1]) != end {
			return nil, false
		}
		groups = append(groups, shapes.Iota(int64(start), int64(next)))
	}
	return groups, true
}

// splitGroups returns how wide collapses to narrow, given how each collapses to one third shape.
func splitGroups(ofWide, ofNarrow shapes.Groups, wide, narrow []int64) (groups shapes.Groups, ok bool) {
	if len(ofWide) == 0 {
		return shapes.InferGroups(wide, narrow)
	}
	for i, dims := range ofWide {
		parts, ok := shapes.InferGroups(shapes.Select(wide, dims), shapes.Select(narrow, ofNarrow[i]))
		if !ok {
			return nil, false
		}
		for _, part := range parts {
			groups = append(groups, shapes.Select(dims, part))
		}
	}
	return groups, true
}

func collapsedSizes(b *ir.Builder, groups shapes.Groups, expanded []ir.Mixed) (sizes []ir.Mixed) {
	for _, group := range groups {
		static, dynamic := ir.SplitMixed(shapes.Select(expanded, group))
		factor := shapes.Product(slices.DeleteFunc(static, func(size int64) bool { return size == ir.Dynamic }))
		if len(dynamic) == 0 {
			sizes = append(sizes, ir.Static(factor))
			continue
		}
		product := dynamic[0]
		for _, v := range append(dynamic[1:], arith.Index(b, factor)) {
			product = b.Folded(b.Make(arith.MulI, product, v))
		}
		sizes = append(sizes, ir.Mixed{Value: product})
	}
	return sizes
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
	source, groups, sizes := Uncast(rw, op.Operand(0)), shapes.GroupsOf(op), shapes.OutputShape(op)
	if source == nil {
		return false
	}
	changed := false
	for dim, group := range groups {
		if shapes.Of(source)[dim] != ir.Dynamic {
			changed = shapes.FoldConstants(sizes[group[0]:int(group[0])+len(group)], 0) || changed
		}
	}
	shape := groups.Collapse(shapes.StaticOf(sizes))
	switch {
	case !slices.EqualFunc(shape, shapes.Of(source), ir.CompatibleSizes):
		return rw.Decline("the sizes would then be seen not to fit the source")
	case memref.Is(source) && slices.Equal(shape, shapes.Of(source)):
		return ReplaceCast(rw, op, memref.NewExpandShape(&rw.Builder, source, groups, sizes))
	case !changed || memref.Is(source):
		return rw.Decline("no size in a group that the cast hides is a constant operand")
	}
	source = tensor.CastTo(&rw.Builder, tensor.WithShape(source, shape), op.Operand(0))
	return ReplaceCast(rw, op, tensor.NewExpandShape(&rw.Builder, source, groups, sizes))
}

func sizeOfReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	reshape, index := op.Operand(0).Op(), op.Operand(1)
	var size *ir.Value
	switch {
	case reshape.Is(tensor.Reshape):
		size = tensor.NewExtract(&rw.Builder, reshape.Operand(1), index)
	case !reshape.Is(memref.Reshape):
		return rw.DeclineAt(op.Operand(0), "the operand is not reshaped")
	case !new(ir.Dominance).Available(index, reshape):
		return rw.DeclineAt(index, "the sizes must be read before they can change, but the index is not known there")
	default:
		rw.Within(ir.After(reshape), func() { size = memref.NewLoad(&rw.Builder, reshape.Operand(1), index) })
	}
	if size.Type() != ir.Index {
		size = rw.MakeAs(arith.IndexCast, ir.Index, size)
	}
	return rw.Replace(op, size)
}

// SizeConstants writes the constants among an op's "sizes" into its result type, which withShape makes.
func SizeConstants(rw *rewrite.Rewriter, op *ir.Op, withShape func(shape []int64) ir.Type) bool {
	if !slices.ContainsFunc(op.Inputs("sizes"), isSize) {
		return rw.Decline("no size is a constant operand")
	}
	sizes := ir.JoinMixed(shapes.Of(op.Result(0)), op.Inputs("sizes"))
	shapes.FoldConstants(sizes, 0)
	static, dynamic := ir.SplitMixed(sizes)
	remade := rw.RemakeWithRegions(op, op.Operands(), []ir.Type{withShape(static)})
	rw.Modify(remade, func() { remade.SetInputs("sizes", dynamic...) })
	return ReplaceCast(rw, op, remade.Result(0))
}

func isSize(v *ir.Value) bool {
	n, known := ir.ConstantInt(v)
	return known && n >= 0
}
