package scf

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes/general"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those of schedules that work on the loops of this dialect alone.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{
		transform.Peel:             schedule.Only(scf.For, peelStep),
		transform.ForallToFor:      schedule.Only(scf.Forall, forallToForStep),
		transform.ForallToParallel: schedule.Only(scf.Forall, forallToParallelStep),
		transform.HoistSubsets:     schedule.Inside(hoistSubsetsStep),
	}
}

func patternGroups() []schedule.PatternGroup {
	return []schedule.PatternGroup{
		{Name: "scf.for_loop_canonicalization", Summary: "Decides minima and maxima by the bounds of loops.", Patterns: LoopBodyPatterns},
	}
}

func peelStep(in *schedule.Interpreter, step transform.PeelOp, loop *ir.Op) (schedule.Made, error) {
	peel := PeelLast
	if step.PeelFront() {
		peel = PeelFirst
	}
	if step.PeelFront() && step.FailIfAlreadyDivisible() {
		return nil, errors.New("fail_if_already_divisible is about the last trip, but peel_front takes the first")
	}
	rest, err := peel(in.Rewriter, scf.ForOp{Op: loop})
	if errors.Is(err, errNoPartialTrip) && !step.FailIfAlreadyDivisible() {
		return schedule.Apart(loop, nil), nil
	}
	return schedule.Apart(loop, rest.Op), err
}

var errSharesTensors = errors.New("it shares tensors, which must be bufferized first")

func forallToForStep(in *schedule.Interpreter, _, target *ir.Op) (made schedule.Made, err error) {
	loops, ok := ForallToFor(in.Rewriter, scf.ForallOp{Op: target})
	if !ok {
		return nil, errSharesTensors
	}
	for _, loop := range loops {
		made = append(made, []*ir.Op{loop.Op})
	}
	return made, nil
}

func forallToParallelStep(in *schedule.Interpreter, _, target *ir.Op) (schedule.Made, error) {
	loop, ok := ForallToParallel(in.Rewriter, scf.ForallOp{Op: target})
	if !ok {
		return nil, errSharesTensors
	}
	return schedule.Apart(loop.Op), nil
}

func hoistSubsetsStep(in *schedule.Interpreter, _, loop *ir.Op) error {
	general.HoistSubsets(in.Run, loop)
	return nil
}
