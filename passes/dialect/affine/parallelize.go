package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// A loop may run its trips in any order if it carries no dependence, and each value that it carries is a reduction:
//
//	%r = for %i iter_args(%sum = %init) {           %all = parallel %i reduce("addf") { yield A[%i] }
//	  yield %sum + A[%i]                      =>    %r = %init + %all
//	}
//
// Vectorization and unroll-and-jam split a reduction into partial results, and find it in the same way.

// A Reduction is a carried value that each trip only combines with another.
type Reduction struct {
	Combiner *ir.Op
	// Term is the position, among the combiner's operands, of what a trip contributes.
	Term int
}

// Reductions returns the reduction that each carried value of a loop is, or why one is none.
func Reductions(loop affine.ForOp) (reductions []Reduction, err error) {
	for i, carried := range loop.Carried() {
		use, combiner := carried.SoleUse(), loop.Yielded()[i].Op()
		goesOnlyToCombiner := use != nil && use.Op == combiner
		isOnlyYielded := goesOnlyToCombiner && combiner.NumResults() == 1 && combiner.Result(0).SoleUse() != nil
		if !isOnlyYielded {
			return nil, fmt.Errorf("its carried value #%d is not just combined with another and yielded", i)
		}
		if _, ok := arith.KindOf(combiner.Def); !ok {
			return nil, fmt.Errorf("its carried value #%d is combined by %s, whose order matters", i, combiner.Name())
		}
		reductions = append(reductions, Reduction{combiner, 1 - use.Index()})
	}
	return reductions, nil
}

// IsAssociative reports whether the terms may be combined in any order with the same result.
func (r Reduction) IsAssociative() bool {
	rounds := r.Combiner.Is(arith.AddF) || r.Combiner.Is(arith.MulF)
	return !rounds || arith.Allows(r.Combiner, arith.Reassoc)
}

// AreAssociative reports whether [Reduction.IsAssociative] holds for all.
func AreAssociative(reductions []Reduction) bool {
	return !slices.ContainsFunc(reductions, func(r Reduction) bool { return !r.IsAssociative() })
}

// start returns what a partial result starts from, in a reduction whose initial value is init.
// If that is a float other than -0, no sum is -0 anyway, and 0 will do.
func (r Reduction) start(init *ir.Value) ir.Attr {
	t := r.Combiner.Type()
	initial, known := scalar.FloatOf(ir.ConstantOf(init))
	if r.Combiner.Is(arith.AddF) && known && !initial.IsNegZero() {
		return ir.Number(t, 0)
	}
	return ir.Splat(t, arith.Neutral(r.Combiner.Def, ir.ElemOf(t)))
}

// Parallelize replaces a loop whose trips are independent by an affine.parallel.
// Its carried values must be reductions, whose order may then change.
func Parallelize(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp) (affine.ParallelOp, error) {
	reductions, err := Reductions(loop)
	if err != nil {
		return affine.ParallelOp{}, err
	}
	for _, result := range loop.Results() {
		if !isNumber(result.Type()) {
			return affine.ParallelOp{}, errors.New("affine.parallel reduces only integers and floats")
		}
	}
	if err := a.CheckParallel(loop.Op); err != nil {
		return affine.ParallelOp{}, err
	}
	kinds, terms := make([]int64, len(reductions)), make([]*ir.Value, len(reductions))
	for i, r := range reductions {
		kinds[i], _ = arith.KindOf(r.Combiner.Def)
		terms[i] = r.Combiner.Operand(r.Term)
	}
	rw.At = ir.Before(loop.Op)
	parallel := affine.NewParallel(&rw.Builder, []affine.ValueMap{loop.Lower()}, []affine.ValueMap{loop.Upper()},
		[]int64{loop.Step()}, kinds, ir.TypesOf(loop.Results()))
	yield, results := loop.Body().Last(), slices.Clone(loop.Yielded())
	rw.Modify(yield, func() { yield.SetOperands(terms) })
	// The combiner now joins the initial value to what the trips reduce to.
	for i, r := range reductions {
		rw.Move(r.Combiner, ir.Before(loop.Op))
		rw.Modify(r.Combiner, func() { r.Combiner.SetOperands([]*ir.Value{loop.Inits()[i], parallel.Result(i)}) })
	}
	rw.InlineBlock(loop.Body(), ir.AtEnd(parallel.Body()), parallel.Inductions()...)
	rw.Replace(loop.Op, results...)
	return parallel, nil
}

func isNumber(t ir.Type) bool { return ir.Is[*ir.IntType](t) || ir.Is[*ir.FloatType](t) }
