package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

var (
	forallToFor = &rewrite.Pattern{
		Name: "forall-to-for", Doc: "Run the threads one after another, in a nest of loops.", Root: scf.Forall,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			_, ok := ForallToFor(rw, scf.ForallOp{Op: op})
			return ok
		},
	}
	forallToParallel = &rewrite.Pattern{
		Name: "forall-to-parallel", Doc: "Run the threads as the trips of a parallel loop.", Root: scf.Forall,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			_, ok := ForallToParallel(rw, scf.ForallOp{Op: op})
			return ok
		},
	}
	parallelToFor = &rewrite.Pattern{
		Name: "parallel-to-for", Doc: "Run the trips in order, and carry each reduction through the loops.",
		Root: scf.Parallel,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			ParallelToFor(rw, scf.ParallelOp{Op: op})
			return true
		},
	}
	forToWhile = &rewrite.Pattern{
		Name: "for-to-while", Doc: "Carry the induction variable, and test it in an scf.while.", Root: scf.For,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			ForToWhile(rw, scf.ForOp{Op: op})
			return true
		},
	}
)

// absorb moves a loop's body to the insertion point, with values for its
// arguments. It returns the terminator, which stays behind.
func absorb(rw *rewrite.Rewriter, body *ir.Block, args ...*ir.Value) *ir.Op {
	for i, v := range args {
		rw.ReplaceUses(body.Arg(i), v)
	}
	for body.First() != body.Last() {
		rw.Move(body.First(), rw.At)
	}
	return body.Last()
}

// controlsOf inserts the bounds and steps of a forall as values. It declines if the forall has results.
func controlsOf(rw *rewrite.Rewriter, loop scf.ForallOp) (lower, upper, step []*ir.Value, ok bool) {
	if loop.NumResults() > 0 {
		return nil, nil, nil, rw.Decline("it has shared outputs, which only bufferization can remove")
	}
	rw.At = ir.Before(loop.Op)
	b := &rw.Builder
	return arith.ValuesOf(b, loop.Lower()), arith.ValuesOf(b, loop.Upper()), arith.ValuesOf(b, loop.Step()), true
}

// ForallToFor replaces a forall without results by a nest of loops, or declines.
func ForallToFor(rw *rewrite.Rewriter, loop scf.ForallOp) ([]scf.ForOp, bool) {
	lower, upper, step, ok := controlsOf(rw, loop)
	if !ok {
		return nil, false
	}
	nest, _ := scf.NewNest(&rw.Builder, lower, upper, step, nil, func(inductions, _ []*ir.Value) []*ir.Value {
		absorb(rw, loop.Body(), inductions...)
		return nil
	})
	return nest, rw.Erase(loop.Op)
}

// ForallToParallel replaces a forall without results by a parallel loop, or declines.
func ForallToParallel(rw *rewrite.Rewriter, loop scf.ForallOp) (scf.ParallelOp, bool) {
	if loop.Rank() == 0 {
		return scf.ParallelOp{}, rw.Decline("it has no dimension, and a parallel loop needs one")
	}
	if slices.ContainsFunc(loop.Step(), func(step ir.Mixed) bool { n, known := step.Int(); return known && n <= 0 }) {
		return scf.ParallelOp{}, rw.Decline("a step is not positive")
	}
	lower, upper, step, ok := controlsOf(rw, loop)
	if !ok {
		return scf.ParallelOp{}, false
	}
	parallel := scf.NewParallel(&rw.Builder, lower, upper, step, nil, func(inductions []*ir.Value) {
		absorb(rw, loop.Body(), inductions...)
	})
	rw.SetAttr(parallel.Op, "mapping", loop.Attr("mapping"))
	return parallel, rw.Erase(loop.Op)
}

// ParallelToFor replaces a parallel loop by a nest of loops.
func ParallelToFor(rw *rewrite.Rewriter, loop scf.ParallelOp) []scf.ForOp {
	rw.At = ir.Before(loop.Op)
	trip := func(inductions, carried []*ir.Value) (reduced []*ir.Value) {
		reduce := absorb(rw, loop.Body(), inductions...)
		for i, region := range reduce.Regions() {
			reduced = append(reduced, absorb(rw, region.Entry(), carried[i], reduce.Operand(i)).Operand(0))
		}
		return reduced
	}
	nest, results := scf.NewNest(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), loop.Inits(), trip)
	rw.Replace(loop.Op, results...)
	return nest
}

// ForToWhile replaces a counted loop by an scf.while, whose first result is the induction variable.
func ForToWhile(rw *rewrite.Rewriter, loop scf.ForOp) scf.WhileOp {
	b := &rw.Builder
	rw.At = ir.Before(loop.Op)
	while := scf.NewWhile(b, append([]*ir.Value{loop.Lower()}, loop.Inits()...), ir.TypesOf(loop.Body().Args()))
	rw.Modify(while.Op, func() { while.SetDiscardable(loop.Discardable()) })
	rw.At = ir.AtEnd(while.Before())
	b.Do(scf.Condition, append([]*ir.Value{isBelow(b, loop, while.Before().Arg(0), loop.Upper())},
		while.Before().Args()...)...)
	rw.At = ir.AtEnd(while.After())
	next := advance(b, loop, while.After().Arg(0))
	b.Do(scf.Yield, append([]*ir.Value{next}, absorb(rw, loop.Body(), while.After().Args()...).Operands()...)...)
	rw.Replace(loop.Op, while.Results()[1:]...)
	return while
}

// InlineForall replaces a forall of one thread by its body, with values for its induction variables.
func InlineForall(rw *rewrite.Rewriter, loop scf.ForallOp, inductions []*ir.Value) bool {
	results, combiners := slices.Clone(loop.Outputs()), slices.Collect(loop.Combiners().Ops())
	if slices.ContainsFunc(combiners, func(op *ir.Op) bool { return op.Def != tensor.ParallelInsertSlice }) {
		return rw.Decline("it combines with an op other than tensor.parallel_insert_slice")
	}
	positions := make([]int, len(combiners))
	for i, combiner := range combiners {
		positions[i] = combiner.Operand(1).Index() - loop.Rank()
	}
	rw.At = ir.Before(loop.Op)
	absorb(rw, loop.Body(), slices.Concat(inductions, loop.Outputs())...)
	for i, combiner := range combiners {
		dest := &results[positions[i]]
		*dest = tensor.NewInsertSlice(&rw.Builder, combiner.Operand(0), *dest, shapes.SliceOf(combiner))
	}
	return rw.Replace(loop.Op, results...)
}
