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

var forallPatterns = []*rewrite.Pattern{
	{
		Name: "size-of-forall", Root: tensor.Dim, Apply: sizeOfForall,
		Doc: "Ask the output of an scf.forall for a size of its result.",
	},
	{
		Name: "forall-output-cast", Root: scf.Forall, Apply: forallOutputCast,
		Doc: "Share a tensor with the type that it had before a cast lost some sizes.",
	},
	{
		Name: "forall-constant-controls", Root: scf.Forall, Apply: forallConstantControls,
		Doc: "Write out the bounds and steps that are constants.",
	},
	{
		Name: "forall-idle-outputs", Root: scf.Forall, Apply: forallIdleOutputs,
		Doc: "Stop sharing a tensor that no thread writes to, or whose result is unused.",
	},
	{
		Name: "forall-trivial-dimensions", Root: scf.Forall, Apply: forallTrivialDimensions,
		Doc: "Remove the dimensions of one thread, or the whole op if one has none.",
	},
}

// combinesInto reports whether a use is as the destination of a combiner.
func combinesInto(use *ir.Use) bool {
	combiner, ok := ir.As[scf.Combiner](use.Op)
	return ok && use.Index() > 0 && combiner.CombinesInto() == use.Value()
}

// outputOf returns which of a loop's outputs a combiner writes to.
func outputOf(loop scf.ForallOp, combiner scf.Combiner) int {
	return combiner.CombinesInto().Index() - loop.Rank()
}

func sizeOfForall(rw *rewrite.Rewriter, op *ir.Op) bool {
	queried := shapes.DimOp{Op: op}.QueriedShape()
	loop, ok := ir.DefinedBy[scf.ForallOp](queried)
	if !ok {
		return rw.DeclineAt(queried, "this is not the result of an scf.forall")
	}
	return rw.SetOperand(op, 0, loop.Outputs()[queried.Index()])
}

func forallOutputCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, output := range (scf.ForallOp{Op: op}).Outputs() {
		if source := tensor.ErasingCastSource(output); source != nil {
			carryUncast(rw, op, i, source)
			return true
		}
	}
	return rw.Decline("none of its outputs is a cast that loses sizes")
}

func forallConstantControls(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.ForallOp{Op: op}
	lower, upper, step := loop.Lower(), loop.Upper(), loop.Step()
	const least = ir.Dynamic + 1 // any constant will do but the one that stands for a value
	changed := false
	for _, list := range [...][]ir.Mixed{lower, upper, step} {
		changed = shapes.FoldConstants(list, least) || changed
	}
	if !changed {
		return rw.Decline("none of its bounds and steps is a constant operand")
	}
	return rw.Modify(op, func() { loop.SetControls(lower, upper, step) })
}

// refill gives a new forall the body of another, with values for its arguments.
func refill(rw *rewrite.Rewriter, loop, from scf.ForallOp, args []*ir.Value) {
	rw.Erase(loop.Body().Last())
	rw.InlineBlock(from.Body(), ir.AtEnd(loop.Body()), args...)
}

func forallIdleOutputs(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.ForallOp{Op: op}
	var kept []int
	for i, shared := range loop.Shared() {
		isWritten := slices.ContainsFunc(slices.Collect(shared.Uses()), combinesInto)
		if isWritten && !op.Result(i).Unused() {
			kept = append(kept, i)
		}
	}
	if len(kept) == op.NumResults() {
		return rw.Decline("each shared tensor is written to, and its result used")
	}
	for combiner := range loop.Combiners().Ops() {
		if c, ok := ir.As[scf.Combiner](combiner); ok && !slices.Contains(kept, outputOf(loop, c)) {
			rw.Erase(combiner)
		}
	}
	outputs := shapes.Select(loop.Outputs(), kept)
	smaller := scf.NewForall(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), outputs, op.Attr(scf.Mapping))
	// What is not shared any more is the output itself, both within the body and after it.
	shared, results := slices.Clone(loop.Outputs()), slices.Clone(loop.Outputs())
	for position, i := range kept {
		shared[i], results[i] = smaller.Shared()[position], smaller.Result(position)
	}
	refill(rw, smaller, loop, slices.Concat(smaller.Inductions(), shared))
	return rw.Replace(op, results...)
}

func forallTrivialDimensions(rw *rewrite.Rewriter, op *ir.Op) bool {
	loop := scf.ForallOp{Op: op}
	parts := loop.Loop()
	dims, isEmpty := sortDimensions(parts)
	switch {
	case isEmpty:
		return rw.Replace(op, loop.Outputs()...)
	case len(loop.Mapping()) > 0:
		return fixSingleThreads(rw, parts, dims)
	case len(dims) == 0:
		return InlineForall(rw, loop, inductionsKeeping(rw, parts, nil, nil))
	case len(dims) == loop.Rank():
		return rw.Decline("each of its dimensions may have several threads")
	}
	lower, upper, step := shapes.Select(parts.Lower, dims), shapes.Select(parts.Upper, dims), shapes.Select(parts.Step, dims)
	smaller := scf.NewForall(&rw.Builder, lower, upper, step, loop.Outputs(), nil)
	rw.Modify(smaller.Op, func() { smaller.SetDiscardable(op.Discardable()) })
	rw.At = ir.Before(smaller.Op)
	inductions := inductionsKeeping(rw, parts, dims, smaller.Inductions())
	refill(rw, smaller, loop, slices.Concat(inductions, smaller.Shared()))
	return rw.ReplaceWith(op, smaller.Op)
}

// fixSingleThreads replaces each variable that is not in a listed dimension by its only value.
func fixSingleThreads(rw *rewrite.Rewriter, loop ir.Loop, several []int) (changed bool) {
	for i, induction := range loop.Inductions {
		if !slices.Contains(several, i) && !induction.Unused() {
			rw.ReplaceUses(induction, arith.ValueOf(&rw.Builder, loop.Lower[i]))
			changed = true
		}
	}
	return changed || rw.Decline("its dimensions are mapped to processors, so they must stay")
}
