package alias

import (
	"github.com/irscope/irscope/ir"
)

// Strides may give two positions of one view the same address, as those of a sliding window do. Subscripts that
// differ then say nothing. A layout is safe if each stride leaps over all that the strides no larger than it reach:
//
//	memref<4x8xf32, strided<[8, 1]>>   8 > 7·1, so the rows are apart
//	memref<4x8xf32, strided<[2, 1]>>   2 ≤ 7·1, so [0, 2] is [1, 0]

// MayOverlapItself reports whether two positions of a buffer may be one element.
func (a *Analysis) MayOverlapItself(v *ir.Value) bool {
	// The bound ends a cycle of views, which a graph region may hold.
	const maxViews = 64
	for range maxViews {
		t, isBuffer := v.Type().(*ir.MemRefType)
		if !isBuffer || HasRowsApart(t) {
			return false
		}
		if IsArgument(v) {
			// A type that states its whole layout has just been seen to overlap, whatever anyone vouches.
			return statesLayout(t) || !a.areVouchedDistinct(v, v)
		}
		if promise, ok := ir.DefinedBy[ir.DistinctPromise](v); ok {
			if promise.PromisesRowsApart() {
				return false
			}
			v = v.Op().Operand(v.Index())
			continue
		}
		view, ok := ir.DefinedBy[ir.InjectiveView](v)
		if !ok || !view.KeepsPositionsApart() {
			return true
		}
		v = view.ViewSource()
	}
	return true
}

// statesLayout reports whether a type gives all its sizes and strides.
func statesLayout(t *ir.MemRefType) bool {
	strides, _, isStrided := t.Strides()
	return isStrided && t.IsStatic() && ir.CountDynamic(strides) == 0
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
