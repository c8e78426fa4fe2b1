package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/shapes"
)

// A loop suits a dimension of the vectors if its trips are independent, and all accesses that it moves go along the same
// dimension of their buffers, counted from the last. For vectors of several dimensions, loops within it must suit the rest.

// A vectorSearch picks the loops that affine-super-vectorize widens.
type vectorSearch struct {
	*dependence.Analysis
	// fastest gives, for each dimension of the vectors, the dimension of the
	// buffers that it must run along, counted from the last. It may be anyDimension.
	fastest    []int64
	reductions bool
}

const anyDimension = -1

// plan returns the loops for each dimension of the vectors, from dim on, if a loop is the first of them.
func (s vectorSearch) plan(loop affine.ForOp, dim int) ([][]affine.ForOp, error) {
	if err := s.check(loop, dim); err != nil {
		return nil, err
	}
	loops := make([][]affine.ForOp, len(s.fastest)-dim)
	loops[0] = []affine.ForOp{loop}
	if len(loops) == 1 {
		return loops, nil
	}
	for _, inner := range LoopsIn(loop.Op) {
		isInside := func(taken affine.ForOp) bool { return inner.Contains(taken.Op) }
		if inner == loop || slices.ContainsFunc(loops[1], isInside) {
			continue
		}
		nested, _ := s.plan(inner, dim+1)
		for i := range nested {
			loops[1+i] = append(loops[1+i], nested[i]...)
		}
	}
	if len(loops[1]) == 0 {
		return nil, fmt.Errorf("no loop in it suits dimension %d of the vectors", dim+1)
	}
	return loops, nil
}

// check returns why a loop does not suit a dimension of the vectors, or nil.
func (s vectorSearch) check(loop affine.ForOp, dim int) error {
	if CarriesValues(loop) && !s.reductions {
		return errors.New("it carries values from trip to trip; a reduction needs vectorize-reductions")
	}
	wanted := s.fastest[dim]
	for _, a := range affineAccesses(loop.Op) {
		axis, err := AxisAlong(affine.AccessOp{Op: a.Op}, loop)
		if err != nil {
			return err
		}
		if axis < 0 {
			continue
		}
		fromLast := int64(shapes.Rank(a.MemRef) - 1 - axis)
		if wanted > anyDimension && fromLast != wanted {
			return fmt.Errorf("%v moves along dimension %d from the last, where %d is wanted", a, fromLast, wanted)
		}
		wanted = fromLast
	}
	return s.CheckParallel(loop.Op)
}
