package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// The footprint of a nest says whether its data fit a cache, or a fast memory. It counts a box for each buffer, so it
// may be too large, never too small:
//
//	for %i = 0 to 8 { A[%i, %i] = B[2 * %i] }      8 × 8 elements of A, and 15 of B

// elementBytes returns the size of an element of a buffer, if that is a number or a vector of numbers.
func elementBytes(buffer *ir.Value) (int64, bool) {
	t, count := ir.ElemOf(buffer.Type()), int64(1)
	if lanes, ok := t.(*ir.VectorType); ok {
		t, count = lanes.Elem, lanes.Count()
	}
	if !isNumber(t) {
		return 0, false
	}
	return memref.NumberBytes(t) * count, true
}

// boxBytes returns the size of a box of elements of a buffer.
func boxBytes(buffer *ir.Value, region dependence.Region) (int64, bool) {
	_, shape, bounded := region.Box()
	element, sized := elementBytes(buffer)
	bytes := ir.MulSizes(shapes.Product(shape), element)
	return bytes, bounded && sized && bytes != ir.Dynamic
}

// footprint returns how many bytes the affine accesses in one run of op may
// touch, if constants bound that. counts, unless it is nil, chooses the buffers.
func footprint(op *ir.Op, counts func(buffer *ir.Value) bool) (total int64, known bool) {
	for _, accesses := range byBuffer(affineAccesses(op)) {
		buffer := accesses[0].MemRef
		if counts != nil && !counts(buffer) {
			continue
		}
		if slices.ContainsFunc(accesses, isUnplaced) {
			return 0, false
		}
		bytes, isBounded := boxBytes(buffer, dependence.RegionOf(op, accesses...))
		total = ir.AddSizes(total, bytes)
		if !isBounded || total == ir.Dynamic {
			return 0, false
		}
	}
	return total, true
}
