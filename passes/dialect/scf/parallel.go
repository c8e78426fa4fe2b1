package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// TileParallel splits a parallel loop into one over tiles and one over the
// points of a tile. A size counts trips, and is 1 if it is missing. The last
// tiles are cut short by a min in their bounds or, if guarded, by a test in the body.
func TileParallel(rw *rewrite.Rewriter, loop scf.ParallelOp, sizes []int64,
	guarded bool) (tiles, points scf.ParallelOp, err error) {
	if loop.NumResults() > 0 {
		return tiles, points, errors.New("it has reductions")
	}
	if slices.ContainsFunc(sizes, func(size int64) bool { return size <= 0 }) {
		return tiles, points, fmt.Errorf("tiles must have positive sizes, not %v", sizes)
	}
	rw.At = ir.Before(loop.Op)
	b, rank := &rw.Builder, len(loop.Inductions())
	sizes = append(slices.Clone(sizes), slices.Repeat([]int64{1}, rank)...)
	zeros, spans := slices.Repeat([]*ir.Value{arith.Index(b, 0)}, rank), make([]*ir.Value, rank)
	for i, step := range loop.Step() {
		spans[i] = b.Make(arith.MulI, step, arith.Index(b, sizes[i]))
	}
	tiles = scf.NewParallel(b, loop.Lower(), loop.Upper(), spans, nil, func(corners []*ir.Value) {
		ends, partial := slices.Clone(spans), false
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
	b, point := &rw.Builder, make([]*ir.Value, len(corners))
	var inside *ir.Value
	for i := range point {
		point[i] = b.Make(arith.AddI, offsets[i], corners[i])
		if guarded {
			inside = and(b, inside, arith.Compare(b, scalar.SLT, point[i], loop.Upper()[i]))
		}
	}
	if guarded {
		rw.At = ir.AtStart(scf.NewIf(b, inside, nil, func() []*ir.Value { return nil }, nil).Then())
	}
	absorb(rw, loop.Body(), point...)
	rw.At = ir.AtEnd(offsets[0].Block())
}

// holdsParallel reports whether a loop has another parallel loop in it.
func holdsParallel(loop *ir.Op) bool { return len(ir.Collect(loop, scf.Parallel)) > 1 }

// FuseParallel merges a parallel loop into a later one over the same points,
// with only effect-free ops between them, and returns the fused loop.
func FuseParallel(rw *rewrite.Rewriter, a *dependence.Analysis, first, second scf.ParallelOp) (scf.ParallelOp, error) {
	if err := checkFusion(a, first, second); err != nil {
		return scf.ParallelOp{}, err
	}
	rw.At = ir.Before(second.Op)
	b := &rw.Builder
	fused := scf.NewParallel(b, second.Lower(), second.Upper(), second.Step(),
		slices.Concat(first.Inits(), second.Inits()), nil)
	rw.At = ir.AtEnd(fused.Body())
	var terms []*ir.Value
	var combiners []*ir.Region
	for _, loop := range [...]scf.ParallelOp{first, second} {
		reduce := absorb(rw, loop.Body(), fused.Inductions()...)
		terms, combiners = append(terms, reduce.Operands()...), append(combiners, reduce.Regions()...)
	}
	scf.NewReduce(b, terms, func(i int, x, y *ir.Value) *ir.Value {
		return absorb(rw, combiners[i].Entry(), x, y).Operand(0)
	})
	rw.Replace(second.Op, fused.Results()[first.NumResults():]...)
	rw.Replace(first.Op, fused.Results()[:first.NumResults()]...)
	return fused, nil
}

func checkFusion(a *dependence.Analysis, first, second scf.ParallelOp) error {
	if rank := len(first.Inductions()); rank != len(second.Inductions()) ||
		!slices.Equal(first.Operands()[:3*rank], second.Operands()[:3*rank]) {
		return errors.New("it has other bounds or steps than the parallel loop before it")
	}
	if holdsParallel(first.Op) || holdsParallel(second.Op) {
		return errors.New("it, or the parallel loop before it, holds another")
	}
	for _, result := range first.Results() {
		for use := range result.Uses() {
			if user := second.Block().Ancestor(use.Op); user != nil && !second.IsBefore(user) {
				return errors.New("a result of the parallel loop before it is needed by then")
			}
		}
	}
	pairs := 0
	for source, target := range a.Conflicts(dependence.Accesses(first.Op), dependence.Accesses(second.Op)) {
		pairs++
		if pairs > dependence.MaxPairs {
			return dependence.ErrTooMany
		}
		if crossesTrips(a, first, source, second, target) {
			return fmt.Errorf("%v must follow %v of another trip", target, source)
		}
	}
	return nil
}

// crossesTrips reports whether accesses in two loops may touch one element from different points.
func crossesTrips(a *dependence.Analysis, first scf.ParallelOp, source *dependence.Access,
	second scf.ParallelOp, target *dependence.Access) bool {
	own, other := first.Inductions(), second.Inductions()
	if slices.EqualFunc(own, other, func(i, j *ir.Value) bool { return a.KeepToTrip(source, target, i, j) }) {
		return false
	}
	shared := dependence.NewInstance()
	x, y := shared.Inner(first.Op), shared.Inner(second.Op)
	x.Reach(source.Op)
	y.Reach(target.Op)
	a.Collide(x, source, y, target)
	return !slices.EqualFunc(own, other, func(i, j *ir.Value) bool { return x.ProvesEqual(x.Value(i), y.Value(j)) })
}

// fuseAllParallel fuses each parallel loop in a block with the one before it.
func fuseAllParallel(r *passes.Run, a *dependence.Analysis, block *ir.Block) {
	var previous scf.ParallelOp
	for op := range block.Ops() {
		loop, isParallel := ir.As[scf.ParallelOp](op)
		if isParallel && previous.Op != nil {
			r.Attempt("fuse-parallel", op, func() error {
				fused, err := FuseParallel(r.Rewriter, a, previous, loop)
				if err == nil {
					loop = fused
				}
				return err
			})
		}
		if isParallel || len(op.Regions()) > 0 || !ir.IsEffectFree(op) {
			previous = loop
		}
	}
}
