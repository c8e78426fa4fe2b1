package linalg

import (
	"fmt"

	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The loops of a structured op are only the dimensions of its maps, so to reorder them is to rename those.
// With the order [1, 0]:
//
//	(i, j) -> (i, j), (i, j) -> (i)    =>    (j, i) -> (i, j), (j, i) -> (i)
//	["parallel", "reduction"]                ["reduction", "parallel"]

// Interchange puts the loops of a linalg.generic in another order: loop i becomes what loop order[i] was.
func Interchange(rw *rewrite.Rewriter, s linalg.Structured, order []int64) error {
	isPermutation := len(order) == s.NumLoops() && shapes.AreDistinctDims(order, len(order))
	if !s.Is(linalg.Generic) || !isPermutation {
		return fmt.Errorf("it must be a linalg.generic, and get a permutation of its %d loops", s.NumLoops())
	}
	newPosition := shapes.Invert(order)
	maps := s.Maps()
	for i, m := range maps {
		maps[i] = m.Compose(expr.PermutationMap(newPosition))
	}
	iterators := shapes.Select(s.Iterators(), order)
	rw.Modify(s.Op, func() { linalg.GenericOp{Structured: s}.SetNest(maps, iterators) })
	for _, index := range s.IndexOps() {
		rw.Modify(index.Op, func() { index.SetLoop(int(newPosition[index.Loop()])) })
	}
	return nil
}
