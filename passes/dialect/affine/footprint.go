package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// affineAccesses returns the affine loads and stores at or within op.
func affineAccesses(op *ir.Op) []*dependence.Access {
	return slices.DeleteFunc(dependence.Accesses(op), func(a *dependence.Access) bool { return !isAffine(a) })
}

func isAffine(a *dependence.Access) bool { return ir.Implements[affine.AccessOp](a.Op.Def) }

// byBuffer groups accesses by the buffer that they name, in order of first use.
func byBuffer(accesses []*dependence.Access) (groups [][]*dependence.Access) {
	positions := map[*ir.Value]int{}
	for _, a := range accesses {
		i, seen := positions[a.MemRef]
		if !seen {
			i, positions[a.MemRef], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], a)
	}
	return groups
}

// elementBytes returns the size of an element of a buffer, if that is a number or a vector of numbers.
func elementBytes(buffer *ir.Value) (int64, bool) {
	t, count := ir.ElemOf(buffer.Type()), int64(1)
	if lanes, ok := t.(*ir.VectorType); ok {
		t, count = lanes.Elem, lanes.Count()
	}
	if !ir.Is[*ir.IntType](t) && !ir.Is[*ir.FloatType](t) {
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

// Footprint returns how many bytes the affine accesses in one run of op may
// touch, if constants bound that. counts, unless it is nil, chooses the buffers.
func Footprint(op *ir.Op, counts func(buffer *ir.Value) bool) (total int64, known bool) {
	for _, accesses := range byBuffer(affineAccesses(op)) {
		if buffer := accesses[0].MemRef; counts == nil || counts(buffer) {
			bytes, ok := boxBytes(buffer, dependence.RegionOf(op, accesses...))
			total = ir.AddSizes(total, bytes)
			if !ok || total == ir.Dynamic {
				return 0, false
			}
		}
	}
	return total, true
}
