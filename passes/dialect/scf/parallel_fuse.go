package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// Two parallel loops over the same points can be one, whose trips run both bodies:
//
//	parallel %i { A[%i] = f(%i) }      =>    parallel %i { A[%i] = f(%i); B[%i] = A[%i] }
//	parallel %i { B[%i] = A[%i] }
//
// All of the first loop comes before all of the second, but once they are fused only each trip's own half does.
// So two accesses, one of them a write, may meet at an element only from the same point: A[%i + 1] would forbid it.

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
		terms = append(terms, reduce.Operands()...)
		combiners = append(combiners, reduce.Regions()...)
	}
	scf.NewReduce(b, terms, func(i int, x, y *ir.Value) *ir.Value {
		return absorb(rw, combiners[i].Entry(), x, y).Operand(0)
	})
	rw.Replace(second.Op, fused.Results()[first.NumResults():]...)
	rw.Replace(first.Op, fused.Results()[:first.NumResults()]...)
	return fused, nil
}

func checkFusion(a *dependence.Analysis, first, second scf.ParallelOp) error {
	haveSameBounds := slices.Equal(first.Lower(), second.Lower()) && slices.Equal(first.Upper(), second.Upper())
	if !haveSameBounds || !slices.Equal(first.Step(), second.Step()) {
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
		if isParallel {
			previous = loop
		} else if len(op.Regions()) > 0 || !ir.IsEffectFree(op) {
			previous = scf.ParallelOp{} // no loop can move past this op
		}
	}
}
