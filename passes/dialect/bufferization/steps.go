package bufferization

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/transform"
	"github.com/irscope/irscope/passes/bufferize"
	schedule "github.com/irscope/irscope/passes/transform"
)

// steps are those of schedules that bufferize, or prepare for it.
func steps() ir.Table[schedule.Step] {
	return ir.Table[schedule.Step]{
		transform.Bufferize:        schedule.Inside(bufferizeStep),
		transform.EliminateEmpties: schedule.Inside(eliminateEmptiesStep),
		transform.HoistAllocations: schedule.Inside(hoistAllocationsStep),
		transform.EmptyToAlloc:     schedule.Only(tensor.Empty, emptyToAllocStep),
	}
}

func bufferizeStep(in *schedule.Interpreter, step transform.BufferizeOp, target *ir.Op) error {
	options := bufferize.Options{
		Functions:         step.BufferizeFunctionBoundaries(),
		UnknownOps:        step.AllowUnknownOps(),
		AllocsFromLoops:   step.AllowReturnAllocsFromLoops(),
		AnalysisOnly:      step.TestAnalysisOnly(),
		IgnoreParallelism: !step.CheckParallelRegions(),
		BoundaryLayout:    bufferize.Layout(step.FunctionBoundaryTypeConversion()),
		UnknownLayout:     bufferize.DynamicLayout,
		Alignment:         64,
	}
	if options.Functions && !target.Has(ir.SymbolTable) {
		return errors.New("only a whole module can have the boundaries of its functions bufferized")
	}
	if step.MemcpyOp() == linalg.Copy.Name {
		options.Copy = func(b *ir.Builder, from, to *ir.Value) { linalg.NewCopy(b, from, to) }
	}
	return bufferize.Bufferize(in.Run, target, options)
}

func eliminateEmptiesStep(in *schedule.Interpreter, _, target *ir.Op) error {
	return eliminateEmpties(in.Run, target)
}

func hoistAllocationsStep(in *schedule.Interpreter, _, target *ir.Op) error {
	return hoistAllocationsFromLoops(in.Run, target)
}

func emptyToAllocStep(in *schedule.Interpreter, _, empty *ir.Op) (schedule.Made, error) {
	next := empty.Next()
	emptyToAllocPattern.Apply(in.Rewriter, empty)
	allocation := next.Prev()
	return schedule.Apart(allocation), nil
}
