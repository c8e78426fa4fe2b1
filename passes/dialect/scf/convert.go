package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
)

// Conversions between the kinds of loop. Each builds the new loop before the old one, and moves the body across.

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
	for _, step := range loop.Step() {
		if n, known := step.Int(); known && n <= 0 {
			return scf.ParallelOp{}, rw.Decline("a step is not positive")
		}
	}
	lower, upper, step, ok := controlsOf(rw, loop)
	if !ok {
		return scf.ParallelOp{}, false
	}
	parallel := scf.NewParallel(&rw.Builder, lower, upper, step, nil, func(inductions []*ir.Value) {
		absorb(rw, loop.Body(), inductions...)
	})
	rw.SetAttr(parallel.Op, scf.Mapping, loop.Attr(scf.Mapping))
	return parallel, rw.Erase(loop.Op)
}

// ParallelToFor replaces a parallel loop by a nest of loops.
func ParallelToFor(rw *rewrite.Rewriter, loop scf.ParallelOp) []scf.ForOp {
	rw.At = ir.Before(loop.Op)
	trip := func(inductions, carried []*ir.Value) (reduced []*ir.Value) {
		reduce := absorb(rw, loop.Body(), inductions...)
		for i, region := range reduce.Regions() {
			combined := absorb(rw, region.Entry(), carried[i], reduce.Operand(i))
			reduced = append(reduced, combined.Operand(0))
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
	while := scf.NewWhile(b, prepend(loop.Lower(), loop.Inits()), ir.TypesOf(loop.Body().Args()))
	rw.Modify(while.Op, func() { while.SetDiscardable(loop.Discardable()) })
	rw.At = ir.AtEnd(while.Before())
	goesOn := isBelow(b, loop, while.Before().Arg(0), loop.Upper())
	b.Do(scf.Condition, prepend(goesOn, while.Before().Args())...)
	rw.At = ir.AtEnd(while.After())
	next := advance(b, loop, while.After().Arg(0))
	yield := absorb(rw, loop.Body(), while.After().Args()...)
	b.Do(scf.Yield, prepend(next, yield.Operands())...)
	rw.Replace(loop.Op, while.Results()[1:]...)
	return while
}

// InlineForall replaces a forall of one thread by its body, with values for its induction variables.
func InlineForall(rw *rewrite.Rewriter, loop scf.ForallOp, inductions []*ir.Value) bool {
	var combiners []tensor.ParallelInsertSliceOp
	var outputs []int // that each writes to, which can't be told once the body has moved
	for op := range loop.Combiners().Ops() {
		combiner, ok := ir.As[tensor.ParallelInsertSliceOp](op)
		if !ok {
			return rw.Decline("it combines with an op other than tensor.parallel_insert_slice")
		}
		combiners = append(combiners, combiner)
		outputs = append(outputs, outputOf(loop, combiner))
	}
	rw.At = ir.Before(loop.Op)
	absorb(rw, loop.Body(), slices.Concat(inductions, loop.Outputs())...)
	results := slices.Clone(loop.Outputs())
	for i, output := range outputs {
		results[output] = tensor.NewInsertSlice(&rw.Builder, combiners[i].Source(), results[output], combiners[i].Slice())
	}
	return rw.Replace(loop.Op, results...)
}
