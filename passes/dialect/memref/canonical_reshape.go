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

// This file makes one reshape of two. It calls the end of the chain that has more dimensions wide, and the other narrow.
// What it needs is the groups by which the wide end collapses to the narrow one, and those depend on the middle:
//
//	2x3x4 -> 6x4 -> 24      it lies between the ends, so the groups compose
//	6x4 -> 2x3x4 -> 24      it is wider than both, so the groups of one end must merge those of the other
//	2x3x4 -> 24 -> 6x4      it is narrower than both, so within each of its dimensions the sizes must tell

func hasPlainLayout(v *ir.Value) bool {
	return tensor.Is(v) || memref.HasIdentityLayout(memref.TypeOf(v))
}

func reshapeOfReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	middle, result := op.Operand(0), op.Result(0)
	outer, _ := ir.As[shapes.Regrouping](op)
	inner, ok := ir.DefinedBy[shapes.Regrouping](middle)
	if !ok {
		return rw.DeclineAt(middle, "the operand is neither collapsed nor expanded")
	}
	source := middle.Op().Operand(0)
	if !hasPlainLayout(source) || !hasPlainLayout(middle) || !hasPlainLayout(result) {
		return rw.Decline("one of the buffers has a layout")
	}
	wide, narrow := chainEnd{shapes.Of(source), inner.Groups()}, chainEnd{shapes.Of(result), outer.Groups()}
	expands := shapes.Rank(source) < shapes.Rank(result)
	if expands {
		wide, narrow = narrow, wide
	}
	groups, ok := groupsBetween(wide, narrow, inner.Expands(), outer.Expands())
	b := &rw.Builder
	switch {
	case !ok:
		return rw.Decline("the groups of the two ops overlap, or can't be told apart")
	case len(wide.shape) == len(narrow.shape):
		return ReplaceCast(rw, op, source)
	case !expands:
		return ReplaceCast(rw, op, tensor.Collapse(b, source, groups))
	case !slices.Equal(groups.Collapse(wide.shape), narrow.shape):
		return rw.Decline("the types of the two ends differ in which sizes they state")
	case outer.Expands():
		return rw.Replace(op, tensor.Expand(b, op.Type(), source, groups, shapes.OutputShape(op)))
	}
	sizes := collapsedSizes(b, outer.Groups(), shapes.OutputShape(middle.Op()))
	return rw.Replace(op, tensor.Expand(b, op.Type(), source, groups, sizes))
}

// A chainEnd is the source or the result of two reshapes, with the groups that relate it to the middle.
type chainEnd struct {
	shape  []int64
	groups shapes.Groups
}

// groupsBetween returns how one end of two reshapes collapses to the other, if it does.
func groupsBetween(wide, narrow chainEnd, firstExpands, secondExpands bool) (groups shapes.Groups, ok bool) {
	switch {
	case firstExpands == secondExpands:
		return wide.groups.Then(narrow.groups), true
	case firstExpands:
		return mergedGroups(wide.groups, narrow.groups)
	case len(wide.shape) == len(narrow.shape):
		return nil, false
	}
	return splitGroups(wide.groups, narrow.groups, wide.shape, narrow.shape)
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

// collapsedSizes inserts the product of each group of sizes.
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
