package affine

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/transform"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those of schedules that take both an affine.for and an scf.for.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{
		transform.Unroll:       schedule.Rewriting(unrollStep),
		transform.UnrollAndJam: schedule.Rewriting(unrollAndJamStep),
		transform.Coalesce:     schedule.Rewriting(coalesceStep),
	}
}

var errNotALoop = errors.New("it is not an scf.for or affine.for")

func unrollStep(in *schedule.Interpreter, step transform.UnrollOp, loop *ir.Op) (schedule.Made, error) {
	switch loop.Def {
	case affine.For:
		return nil, Unroll(in.Rewriter, affine.ForOp{Op: loop}, step.Factor())
	case scf.For:
		return nil, scfpasses.Unroll(in.Rewriter, scf.ForOp{Op: loop}, step.Factor())
	}
	return nil, errNotALoop
}

func unrollAndJamStep(in *schedule.Interpreter, step transform.UnrollOp, loop *ir.Op) (schedule.Made, error) {
	if loop.Is(affine.For) {
		dependences := &dependence.Analysis{Analysis: in.Aliases()}
		return nil, UnrollAndJam(in.Rewriter, dependences, affine.ForOp{Op: loop}, step.Factor())
	}
	if loop.Is(scf.For) && len(ir.Collect(loop, scf.For)) > 1 {
		return nil, errors.New("only for affine loops can it be shown that the loops within may be merged; raise it to affine.for")
	}
	return unrollStep(in, step, loop) // there is nothing to jam
}

func coalesceStep(in *schedule.Interpreter, _, loop *ir.Op) (schedule.Made, error) {
	switch loop.Def {
	case affine.For:
		return schedule.Apart(loop), Coalesce(in.Rewriter, PerfectNest(affine.ForOp{Op: loop}))
	case scf.For:
		merged, err := scfpasses.Coalesce(in.Rewriter, scfpasses.CoalescibleNest(scf.ForOp{Op: loop}))
		return schedule.Apart(merged.Op), err
	}
	return nil, errNotALoop
}
