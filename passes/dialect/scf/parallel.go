package scf

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// Tiling counts the corners of tiles in an outer loop, and offsets from a corner in an inner one:
//
//	parallel %i = 0 to 10 { f(%i) }    =>    parallel %corner = 0 to 10 step 4
//	                                           parallel %offset = 0 to min(4, 10 - %corner) { f(%offset + %corner) }
//
// The trips of a parallel loop have no order, so this is always allowed.

// TileParallel splits a parallel loop into one over tiles and one over the
// points of a tile. A size counts trips: it is positive, and 1 if it is missing. The last
// tiles are cut short by a min in their bounds or, if guarded, by a test in the body.
func TileParallel(rw *rewrite.Rewriter, loop scf.ParallelOp, sizes []int64,
	guarded bool) (tiles, points scf.ParallelOp, err error) {
	if loop.NumResults() > 0 {
		return tiles, points, errors.New("it has reductions")
	}
	rw.At = ir.Before(loop.Op)
	b := &rw.Builder
	rank := len(loop.Inductions())
	sizes = append(slices.Clone(sizes), slices.Repeat([]int64{1}, rank)...)
	zeros := slices.Repeat([]*ir.Value{arith.Index(b, 0)}, rank)
	spans := make([]*ir.Value, rank)
	for i, step := range loop.Step() {
		spans[i] = b.Make(arith.MulI, step, arith.Index(b, sizes[i]))
	}
	tiles = scf.NewParallel(b, loop.Lower(), loop.Upper(), spans, nil, func(corners []*ir.Value) {
		ends := slices.Clone(spans)
		partial := false
		for i, corner := range corners {
			if dividesEvenly(loop, i, sizes[i]) {
				continue
			}
			partial = true
			if !guarded {
				inputs := affine.Identity(spans[i], loop.Upper()[i], corner)
				ends[i] = inputs.With(expr.Dim(0), expr.Dim(1).Sub(expr.Dim(2))).Emit(b, affine.Min)
			}
		}
		points = scf.NewParallel(b, zeros, ends, loop.Step(), nil, func(offsets []*ir.Value) {
			movePoints(rw, loop, corners, offsets, guarded && partial)
		})
	})
	rw.Erase(loop.Op)
	return tiles, points, nil
}

// dividesEvenly reports whether tiles of a size are known to fill dimension i of a loop exactly.
func dividesEvenly(loop scf.ParallelOp, i int, size int64) bool {
	lower, hasLower := ir.ConstantInt(loop.Lower()[i])
	upper, hasUpper := ir.ConstantInt(loop.Upper()[i])
	step, hasStep := ir.ConstantInt(loop.Step()[i])
	return hasLower && hasUpper && hasStep && num.CeilDiv(upper-lower, step)%size == 0
}

// movePoints moves a loop's body to the insertion point, for the point at some offsets from a tile's corner.
func movePoints(rw *rewrite.Rewriter, loop scf.ParallelOp, corners, offsets []*ir.Value, guarded bool) {
	b := &rw.Builder
	point := make([]*ir.Value, len(corners))
	var inside *ir.Value
	for i := range point {
		point[i] = b.Make(arith.AddI, offsets[i], corners[i])
		if guarded {
			inside = and(b, inside, arith.Compare(b, scalar.SLT, point[i], loop.Upper()[i]))
		}
	}
	if guarded {
		guard := scf.NewIf(b, inside, nil, func() []*ir.Value { return nil }, nil)
		rw.At = ir.AtStart(guard.Then())
	}
	absorb(rw, loop.Body(), point...)
	rw.At = ir.AtEnd(offsets[0].Block())
}

// holdsParallel reports whether a loop has another parallel loop in it.
func holdsParallel(loop *ir.Op) bool { return len(ir.Collect(loop, scf.Parallel)) > 1 }
