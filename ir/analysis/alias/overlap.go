package alias

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// Strides may give two positions of one view the same address, as those of a sliding window do. Subscripts that
// differ then say nothing. A layout is safe if each stride leaps over all that the strides no larger than it reach:
//
//	memref<4x8xf32, strided<[8, 1]>>   8 > 7·1, so the rows are apart
//	memref<4x8xf32, strided<[2, 1]>>   2 ≤ 7·1, so [0, 2] is [1, 0]

// RowsApart marks a memref.distinct_objects that also promises that none of its buffers that is written overlaps itself.
const RowsApart = "rows_apart"

// MayOverlapItself reports whether two positions of a buffer may be one element.
func (a *Analysis) MayOverlapItself(v *ir.Value) bool {
	// The bound ends a cycle of views, which a graph region may hold.
	const maxViews = 64
	for range maxViews {
		t, isBuffer := v.Type().(*ir.MemRefType)
		switch op := v.Op(); {
		case !isBuffer || HasRowsApart(t):
			return false
		case IsArgument(v):
			strides, _, isStrided := t.Strides()
			isStated := isStrided && t.IsStatic() && ir.CountDynamic(strides) == 0
			return isStated || a.Distinct == nil || !a.Distinct(v, v)
		case op.Is(memref.DistinctObjects) && op.HasAttr(RowsApart):
			return false
		case op.Is(memref.DistinctObjects):
			v = op.Operand(v.Index())
		case op != nil && keepsApart(op):
			v = op.Operand(0)
		default:
			return true
		}
	}
	return true
}

// keepsApart reports whether a view's distinct positions are distinct positions of its source.
func keepsApart(op *ir.Op) bool {
	switch op.Def {
	case memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment, memref.Transpose, memref.ExpandShape, memref.CollapseShape:
		return true
	case memref.Subview:
		return !slices.ContainsFunc(shapes.SliceOf(op).Strides, func(stride ir.Mixed) bool {
			n, _ := stride.Int()
			return n == 0 // or unknown
		})
	}
	return false
}

// HasRowsApart reports whether a type shows that each position of a buffer has an address of its own.
func HasRowsApart(t *ir.MemRefType) bool {
	if t.Layout == nil || t.LayoutMap().IsPermutation() {
		return !t.Unranked
	}
	strides, _, isStrided := t.Strides()
	if !isStrided {
		return false
	}
	magnitude := func(dim int) int64 { return max(strides[dim], -strides[dim]) } // keeps Dynamic
	for dim, size := range t.Shape {
		reach := int64(0)
		for other, count := range t.Shape {
			if other != dim && magnitude(other) <= magnitude(dim) {
				reach = ir.AddSizes(reach, ir.MulSizes(magnitude(other), ir.AddSizes(count, -1)))
			}
		}
		if size != 1 && (reach == ir.Dynamic || magnitude(dim) <= reach) {
			return false
		}
	}
	return true
}
