package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

var loopPatterns = []*rewrite.Pattern{
	{
		Name: "for-trivial", Root: scf.For, Apply: forTrivial,
		Doc: "Remove a loop of no trips or one, or that only yields values from outside.",
	},
	{
		Name: "for-carries-cast", Root: scf.For, Apply: forCarriesCast,
		Doc: "Carry a tensor with the type that it had before a cast lost some sizes.",
	},
	{
		Name: "parallel-trivial-dimensions", Root: scf.Parallel, Apply: parallelTrivialDimensions,
		Doc: "Remove the dimensions of one trip, or the whole loop if one has none.",
	},
	{
		Name: "parallel-within-parallel", Root: scf.Parallel, Apply: parallelWithinParallel,
		Doc: "Merge a parallel loop that holds only another.",
	},
}

func forTrivial(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.ForOp{Op: op}
	switch trips, known := loop.TripCount(); {
	case !known:
		return rw.Decline("its number of trips is not known")
	case trips == 0:
		return rw.Replace(op, loop.Inits()...)
	case trips == 1:
		return rw.ReplaceWithBlock(op, loop.Body(), prepend(loop.Lower(), loop.Inits())...)
	case onlyTerminates(loop.Body()) && !slices.ContainsFunc(loop.Yielded(), op.Encloses):
		return rw.Replace(op, loop.Yielded()...)
	}
	return rw.Decline("it does work in several trips")
}

// carryUncast gives a loop's init at a position, with its argument and result, the type of source.
// Casts keep the old type for the ops that use them.
func carryUncast(rw *rewrite.Rewriter, op *ir.Op, position int, source *ir.Value) (remade *ir.Op) {
	old := op.Result(position).Type()
	fromEnd := op.NumResults() - position // the inits are the last operands, and the carried values the last arguments
	operands := slices.Clone(op.Operands())
	operands[len(operands)-fromEnd] = source
	types := ir.TypesOf(op.Results())
	types[position] = source.Type()
	remade = rw.RemakeWithRegions(op, operands, types)
	results := slices.Clone(remade.Results())
	results[position] = rw.MakeAs(tensor.Cast, old, results[position])
	rw.Replace(op, results...)

	args := remade.Body().Args()
	arg := args[len(args)-fromEnd]
	rw.SetArgType(arg, source.Type())
	rw.At = ir.AtStart(remade.Body())
	cast := rw.MakeAs(tensor.Cast, old, arg)
	rw.ReplaceUsesIf(arg, cast, func(use *ir.Use) bool { return use.Op != cast.Op() && !combinesInto(use) })
	return remade
}

func forCarriesCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, init := range (scf.ForOp{Op: op}).Inits() {
		if source := tensor.ErasingCastSource(init); source != nil && op.Result(i).SoleUse() != nil {
			loop := carryUncast(rw, op, i, source)
			yield := loop.Body().Last()
			rw.At = ir.Before(yield)
			return rw.SetOperand(yield, i, rw.MakeAs(tensor.Cast, source.Type(), yield.Operand(i)))
		}
	}
	return rw.Decline("none of its initial values is a cast that loses sizes")
}

// sortDimensions returns the dimensions of a loop that may make several trips, and whether any makes none.
func sortDimensions(loop ir.Loop) (several []int, isEmpty bool) {
	for i := range loop.Inductions {
		lower, hasLower := loop.Lower[i].Int()
		upper, hasUpper := loop.Upper[i].Int()
		step, hasStep := loop.Step[i].Int()
		hasBounds := hasLower && hasUpper
		hasNoRange := shapes.Same(loop.Lower[i], loop.Upper[i]) || hasBounds && upper <= lower
		if hasNoRange || hasStep && step == 0 {
			return nil, true
		}
		span := upper - lower // negative if it overflows
		makesOneTrip := hasBounds && hasStep && span >= 0 && span <= step
		if !makesOneTrip {
			several = append(several, i)
		}
	}
	return several, false
}

// inductionsKeeping returns a value for each of a loop's variables: kept in the dimensions
// listed, and its lower bound in others.
func inductionsKeeping(rw *rewrite.Rewriter, loop ir.Loop, dims []int, kept []*ir.Value) []*ir.Value {
	values := make([]*ir.Value, len(loop.Inductions))
	for i, lower := range loop.Lower {
		if position := slices.Index(dims, i); position >= 0 {
			values[i] = kept[position]
		} else {
			values[i] = arith.ValueOf(&rw.Builder, lower)
		}
	}
	return values
}

func parallelTrivialDimensions(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.ParallelOp{Op: op}
	dims, isEmpty := sortDimensions(loop.Loop())
	switch {
	case isEmpty:
		return rw.Replace(op, loop.Inits()...)
	case len(dims) == len(loop.Inductions()):
		return rw.Decline("each of its dimensions may make several trips")
	case len(dims) == 0:
		return inlineOnlyTrip(rw, loop)
	}
	lower, upper, step := shapes.Select(loop.Lower(), dims), shapes.Select(loop.Upper(), dims), shapes.Select(loop.Step(), dims)
	smaller := scf.NewParallel(&rw.Builder, lower, upper, step, loop.Inits(), nil)
	inductions := inductionsKeeping(rw, loop.Loop(), dims, smaller.Inductions())
	rw.InlineBlock(loop.Body(), ir.AtEnd(smaller.Body()), inductions...)
	return rw.ReplaceWith(op, smaller.Op)
}

// inlineOnlyTrip replaces a parallel loop of one trip by its body, and each reduction by one combination with its init.
func inlineOnlyTrip(rw *rewrite.Rewriter, loop scf.ParallelOp) bool {
	var m ir.Mapping
	terms := rw.CloneBody(loop.Body(), loop.Lower(), &m)
	results := make([]*ir.Value, len(terms))
	for i, combiner := range loop.Body().Last().Regions() {
		results[i] = rw.CloneBody(combiner.Entry(), []*ir.Value{loop.Inits()[i], terms[i]}, &m)[0]
	}
	return rw.Replace(loop.Op, results...)
}

func mayNotBePositive(v *ir.Value) bool {
	n, known := ir.ConstantInt(v)
	return !known || n <= 0
}

func parallelWithinParallel(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer := scf.ParallelOp{Op: op}
	inner, ok := ir.As[scf.ParallelOp](op.Body().First())
	switch {
	case !ok || !holdsOnly(op.Body(), inner.Op):
		return rw.Decline("its body is not just another parallel loop")
	case slices.ContainsFunc(inner.Operands(), op.Encloses):
		return rw.Decline("the inner loop's bounds depend on the outer one")
	case op.NumResults()+inner.NumResults() > 0:
		return rw.Decline("one of the loops reduces")
	case slices.ContainsFunc(inner.Step(), mayNotBePositive) && !dependence.AlwaysRuns(op):
		return rw.Decline("a step of the inner loop need not be positive where the outer one makes no trip")
	}
	lower := slices.Concat(outer.Lower(), inner.Lower())
	upper := slices.Concat(outer.Upper(), inner.Upper())
	step := slices.Concat(outer.Step(), inner.Step())
	merged := scf.NewParallel(&rw.Builder, lower, upper, step, nil, nil)
	for i, induction := range outer.Inductions() {
		rw.ReplaceUses(induction, merged.Inductions()[i])
	}
	rw.InlineBlock(inner.Body(), ir.AtEnd(merged.Body()), merged.Inductions()[len(outer.Inductions()):]...)
	return rw.Erase(op)
}
