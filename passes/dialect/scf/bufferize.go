package scf

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/passes/bufferize"
)

// bufferModels lets loops and conditionals carry buffers in place of tensors.
func bufferModels() ir.Table[*bufferize.Model] {
	counted := bufferize.Loop()
	counted.Access = forAccess
	return ir.Table[*bufferize.Model]{
		scf.If:            bufferize.Structured(bufferize.Either),
		scf.IndexSwitch:   bufferize.Structured(bufferize.Either),
		scf.ExecuteRegion: bufferize.Structured(bufferize.Once),
		scf.For:           counted,
		scf.While:         bufferize.Loop(),
		scf.Yield:         bufferize.Yield(),
		scf.Condition:     bufferize.Yield(),
		scf.Parallel:      {StaysOnTensors: true, Runs: bufferize.InParallel.Always()},
		scf.Forall: {
			Access: bufferize.ReadsAndWrites, Aliases: bufferize.TiedResult, Runs: forallSchedule,
			BufferType: sharedBufferType, Rewrite: bufferizeForall,
		},
	}
}

// forAccess needs the contents that a value starts with if the body reads them, or if they may be the result.
func forAccess(a *bufferize.Analysis, init *ir.Use) ir.EffectKind {
	loop := scf.ForOp{Op: init.Op}
	trips, isKnown := loop.TripCount()
	mayNotRun := !isKnown || trips <= 0
	carried := loop.Carried()[init.Index()-scf.ForControls]
	return bufferize.Effects(mayNotRun || a.IsRead(carried), true)
}

// forallSchedule knows that a grid of one thread has no other to race with.
func forallSchedule(op *ir.Op) bufferize.Schedule {
	grid := scf.ForallOp{Op: op}
	for dim := range grid.Rank() {
		lower, knowsLower := grid.Lower()[dim].Int()
		upper, knowsUpper := grid.Upper()[dim].Int()
		step, knowsStep := grid.Step()[dim].Int()
		if !knowsLower || !knowsUpper || !knowsStep || lower+step < upper {
			return bufferize.InParallel
		}
	}
	return bufferize.Once
}

// sharedBufferType gives a result, or a tensor that the threads share, the type of its output's buffer.
func sharedBufferType(b *bufferize.Rewriter, v *ir.Value) *ir.MemRefType {
	grid, output := scf.ForallOp{Op: control.Owner(v)}, v.Index()
	if v.Op() == nil {
		output -= grid.Rank()
	}
	return b.BufferType(grid.Outputs()[output])
}

// bufferizeForall drops the shared tensors, since the threads write to their buffers directly:
//
//	%r = scf.forall (%i) in (4) shared_outs(%s = %t) { ... %s ... }      becomes      scf.forall (%i) in (4) { ... %t ... }
func bufferizeForall(b *bufferize.Rewriter, op *ir.Op) {
	grid := scf.ForallOp{Op: op}
	buffers := b.Buffers(grid.Outputs())
	remade := scf.NewForall(&b.Builder, grid.Lower(), grid.Upper(), grid.Step(), nil, op.Attr(scf.Mapping))
	b.Modify(remade.Op, func() { remade.SetDiscardable(op.Discardable()) })
	args := slices.Clone(remade.Inductions())
	b.Within(ir.AtStart(remade.Body()), func() {
		for i, shared := range grid.Shared() {
			args = append(args, b.AsTensor(buffers[i], shared.Type()))
		}
	})
	b.Erase(remade.Body().Last())
	b.InlineBlock(op.Body(), ir.AtEnd(remade.Body()), args...)
	b.ReplaceByBuffers(op, buffers...)
}
