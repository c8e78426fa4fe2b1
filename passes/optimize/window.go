package optimize

import (
	"slices"

	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
)

// In a convolution, different rows of results never load the same vector in the same trip, so a block has nothing to share.
// But they do in different trips:
//
//	R[%y, %x] += I[%y + %w, %x] * W[%w]          row %y at %w = 1 loads what row %y + 1 does at %w = 0
//
// Once the loop over %w is unrolled and the rows are jammed, those loads stand side by side. With a window of 3, four rows
// then need 6 loads in place of 12.

// A window is a short reduction that slides over the rows of an input.
type window struct{ rows, reduction int } // by their depths

const (
	minWindow, maxWindow = 3, 11
	windowRows           = 4 // of results that go together
)

// windowOf finds a window in a contraction whose rows share no load as they are.
func (o *optimizer) windowOf(
	loops []affine.ForOp, c contraction, store affine.AccessOp, inputs []affine.AccessOp,
) *window {
	if c.rows >= 0 || !o.mayReorderSum(store) {
		return nil
	}
	for rows, loop := range slices.Backward(loops) {
		hasOtherRole := rows == c.columns || slices.Contains(c.reduction, rows)
		if hasOtherRole || tripsAtMost(loop) < windowRows {
			continue
		}
		for _, depth := range c.reduction {
			trips, known := affinepasses.ConstantTrips(loops[depth])
			isShort := known && minWindow <= trips && trips <= maxWindow
			slides := func(input affine.AccessOp) bool { return movesAlike(input, loop, loops[depth]) }
			if isShort && slices.ContainsFunc(inputs, slides) {
				return &window{rows, depth}
			}
		}
	}
	return nil
}

// movesAlike reports whether a trip of either of two loops moves an access, and to the same element.
func movesAlike(access affine.AccessOp, first, second affine.ForOp) bool {
	at := access.Subscripts().Composed()
	return walkOf(access, first) != stays && !slices.ContainsFunc(at.Results(), func(e *expr.Expr) bool {
		x, xIsLinear := affinepasses.Slope(at.With(e), first.Induction())
		y, yIsLinear := affinepasses.Slope(at.With(e), second.Induction())
		return !xIsLinear || !yIsLinear || x != y
	})
}

// mayReorderSum reports whether a store adds to its element terms that may come in any order.
func (o *optimizer) mayReorderSum(store affine.AccessOp) bool {
	sum := store.Value().Op()
	isAssociative := sum.Is(arith.AddI) || sum.Is(arith.AddF) && arith.Allows(sum, arith.Reassoc)
	if !isAssociative {
		return false
	}
	// The sum so far must go into this addition, and nowhere else.
	others := slices.DeleteFunc(accessesIn(store.Parent()), func(a affine.AccessOp) bool {
		return a == store || !o.analysis.MayAlias(a.MemRef(), store.MemRef())
	})
	if len(others) != 1 || !isLoadOf(others[0], store) {
		return false
	}
	use := others[0].Value().SoleUse()
	return use != nil && use.Op == sum
}

// slide unrolls a block's window inside the rest of its reduction, and plans the block.
func (b block) slide(position int) error {
	reduction := b.reduction()
	order := append(slices.Delete(shapes.Iota(0, len(reduction)), position, position+1), position)
	reduction, err := affinepasses.Permute(b.Rewriter, reduction, order)
	if err != nil {
		return err
	}
	innermost := reduction[len(reduction)-1]
	// Each vector of columns needs registers for its results and for the window, and so do the weights.
	trips := tripsAtMost(innermost)
	vectorsThatFit := (int64(b.machine.VectorRegisters) - trips) / (windowRows + trips)
	vectors := max(min(vectorsThatFit, b.vectorsFor()), 1)
	b.plan(vectors, windowRows)
	return affinepasses.UnrollFully(b.Rewriter, innermost)
}
