package transform

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/transform"
	affinepasses "github.com/irscope/irscope/passes/dialect/affine"
	scfpasses "github.com/irscope/irscope/passes/dialect/scf"
	"github.com/irscope/irscope/passes/general"
)

func addLoopSteps(t *ir.Table[step]) {
	t.Set(transform.Unroll, rewriting(unroll))
	t.Set(transform.UnrollAndJam, rewriting(unroll))
	t.Set(transform.Coalesce, rewriting(coalesce))
	t.Set(transform.Peel, only(scf.For, peel))
	t.Set(transform.ForallToFor, only(scf.Forall, forallToFor))
	t.Set(transform.ForallToParallel, only(scf.Forall, func(in *interpreter, _, target *ir.Op) ([][]*ir.Op, error) {
		if loop, ok := scfpasses.ForallToParallel(in.Rewriter, scf.ForallOp{Op: target}); ok {
			return apart(loop.Op), nil
		}
		return nil, errHasTensors
	}))
	t.Set(transform.HoistSubsets, inside(func(in *interpreter, _, target *ir.Op) error {
		general.HoistSubsets(in.Run, target)
		return nil
	}))
}

var (
	errHasTensors = errors.New("it shares tensors, which must be bufferized first")
	errNotALoop   = errors.New("it is not an scf.for or affine.for")
)

func unroll(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	factor, jams := op.IntAttr("factor"), op.Is(transform.UnrollAndJam)
	switch {
	case target.Is(affine.For) && jams:
		return nil, affinepasses.UnrollAndJam(in.Rewriter, &dependence.Analysis{Analysis: in.Aliases()},
			affine.ForOp{Op: target}, factor)
	case target.Is(affine.For):
		return nil, affinepasses.Unroll(in.Rewriter, affine.ForOp{Op: target}, factor)
	case !target.Is(scf.For):
		return nil, errNotALoop
	case jams && len(ir.Collect(target, scf.For)) > 1:
		return nil, errors.New("only for affine loops can it be shown that the loops within may be merged; raise it to affine.for")
	}
	return nil, scfpasses.Unroll(in.Rewriter, scf.ForOp{Op: target}, factor)
}

func coalesce(in *interpreter, _, target *ir.Op) ([][]*ir.Op, error) {
	switch {
	case target.Is(affine.For):
		return apart(target), affinepasses.Coalesce(in.Rewriter, affinepasses.PerfectNest(affine.ForOp{Op: target}))
	case !target.Is(scf.For):
		return nil, errNotALoop
	}
	loop, err := scfpasses.Coalesce(in.Rewriter, scfpasses.CoalescibleNest(scf.ForOp{Op: target}))
	return apart(loop.Op), err
}

func peel(in *interpreter, op, target *ir.Op) ([][]*ir.Op, error) {
	split := scfpasses.PeelLast
	if op.IntAttr("peel_front") != 0 {
		split = scfpasses.PeelFirst
	}
	rest, err := split(in.Rewriter, scf.ForOp{Op: target})
	return apart(target, rest.Op), err
}

func forallToFor(in *interpreter, _, target *ir.Op) (made [][]*ir.Op, err error) {
	loops, ok := scfpasses.ForallToFor(in.Rewriter, scf.ForallOp{Op: target})
	if !ok {
		return nil, errHasTensors
	}
	for _, loop := range loops {
		made = append(made, []*ir.Op{loop.Op})
	}
	return made, nil
}
