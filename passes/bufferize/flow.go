package bufferize

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// An op of control flow stays, and only its types change. It also converts the operands of the terminators in its
// regions, since it alone knows the type that fits all of them:
//
//	%t = scf.if %c -> tensor<4xf32> {            %m = scf.if %c -> memref<4xf32, strided<[?], offset: ?>> {
//	  scf.yield %whole                             %cast = memref.cast %whole ...
//	} else {                                       scf.yield %cast
//	  scf.yield %slice                           } else { ... }
//	}

// Structured returns the model of an [ir.RegionBranch] op that takes no tensor and is no loop, such as a conditional.
// The terminators that give its results need the model [Yield].
func Structured(schedule Schedule) *Model {
	return &Model{Runs: schedule.Always(), Rewrite: retypeFlows}
}

// Yield returns the model of a terminator that gives the results of its parent, or what a [Loop] carries on.
// A copy there would run on every trip, so it needs one only if an op that has no choice leaves it none.
func Yield() *Model { return &Model{Claim: Early, Aliases: yieldedResult} }

// Branch returns the model of an [ir.Branch].
func Branch() *Model { return &Model{Access: NoAccess, Aliases: passedArgument} }

func yieldedResult(_ *Analysis, use *ir.Use) []Alias {
	parent := use.Op.Parent()
	if ir.Implements[ir.LoopLike](parent.Def) || use.Index() >= parent.NumResults() {
		return nil
	}
	isOnlyYield := len(parent.Regions()) == 1 && parent.Region(0).HasOneBlock()
	return []Alias{{Value: parent.Result(use.Index()), Whole: true, Certain: isOnlyYield}}
}

func passedArgument(_ *Analysis, use *ir.Use) []Alias {
	if arg := control.Receiver(use); arg != nil {
		return []Alias{{Value: arg, Whole: true}}
	}
	return nil
}

// retypeFlows gives buffer types to an op's results and the arguments of its
// blocks, and converts the values that flow into them.
func retypeFlows(b *Rewriter, op *ir.Op) {
	values := tensorsOf(op)
	types := map[*ir.Value]ir.Type{}
	for _, v := range values {
		types[v] = b.BufferType(v)
	}
	structured, isStructured := ir.As[ir.RegionBranch](op)
	for _, from := range append(control.Terminators(op), op) {
		if from.NumSuccessors() > 0 && !ir.Implements[ir.Branch](from.Def) {
			b.Fail(from, "branches in an unknown way, so the tensors that it passes can't be bufferized")
			return
		}
		for successor, block := range from.Successors() {
			b.passBuffers(from, control.FirstPassed(from, successor), block.Args(), types)
		}
		if isStructured && from.NumSuccessors() == 0 {
			for _, flow := range structured.Flows(from, nil) {
				b.passBuffers(from, flow.First, flow.Inputs, types)
			}
		}
	}
	for _, v := range values {
		b.retype(v, types[v])
	}
}

// passBuffers converts the operands of an op, from the first on, to the types that their receivers will have.
func (b *Rewriter) passBuffers(from *ir.Op, first int, receivers []*ir.Value, types map[*ir.Value]ir.Type) {
	for i, receiver := range receivers {
		passed := from.Operand(first + i)
		if tensor.Is(receiver) && tensor.Is(passed) {
			b.Within(ir.Before(from), func() { b.SetOperand(from, first+i, b.BufferAs(passed, types[receiver])) })
		}
	}
}

// retype makes a result or argument a buffer of type t, which its users see through a to_tensor.
func (b *Rewriter) retype(v *ir.Value, t ir.Type) {
	old := v.Type()
	if v.Op() == nil {
		b.SetArgType(v, t)
	} else {
		b.Modify(v.Op(), func() { v.SetType(t) })
	}
	b.Within(ir.AfterValue(v), func() {
		border := b.AsTensor(v, old)
		b.ReplaceUsesIf(v, border, func(use *ir.Use) bool { return use.Op != border.Op() })
	})
}
