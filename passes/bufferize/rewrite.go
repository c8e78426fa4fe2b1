package bufferize

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/bufferization"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/passes"
)

// The third stage rewrites one op at a time. The program stays valid throughout, since to_buffer and to_tensor ops
// join the ops that are done to those that are not:
//
//	%b = tensor.insert %x into %a[%i]      becomes      %m = bufferization.to_buffer %a
//	                                                    memref.store %x, %m[%i]
//	                                                    %b = bufferization.to_tensor %m
//
// The next op takes %m for the buffer of %b. So in the end those ops are left only beside ops that stay on tensors.

// A Rewriter is what a [Model] changes its op with. It inserts before that op.
type Rewriter struct {
	*passes.Run
	*Analysis
	types     foundTypes
	constants map[constant]string // the name of the global that holds each
	called    map[*ir.Op]bool     // functions whose signature some call already has
	err       error
}

func newRewriter(r *passes.Run, a *Analysis) *Rewriter {
	return &Rewriter{
		Run:       r,
		Analysis:  a,
		types:     foundTypes{of: map[*ir.Value]*ir.MemRefType{}, open: map[*ir.Value]int{}},
		constants: map[constant]string{},
		called:    map[*ir.Op]bool{},
	}
}

// Fail makes the pass end with an error at op, once the model returns. Only the first is reported.
func (b *Rewriter) Fail(op *ir.Op, format string, args ...any) {
	if b.err == nil {
		b.err = op.Errorf(format, args...)
	}
}

// Refuse fails because op has no counterpart on buffers, and says what to do about it.
func (b *Rewriter) Refuse(op *ir.Op) {
	advice := "lower it first, or keep it on tensors with the option allow-unknown-ops"
	if op.Has(ir.Elementwise) {
		advice = "run --convert-elementwise-to-linalg first"
	}
	b.Fail(op, "has no counterpart on buffers; %s", advice)
}

// Step makes one change, under a name that a trace shows. The steps depend on each other, so none can be left out.
func (b *Rewriter) Step(name string, op *ir.Op, change func()) {
	wasMade := b.Try(name, op, func() bool {
		change()
		return true
	})
	if !wasMade {
		b.Fail(op, "can't be left out of the step '%s'", name)
	}
}

// ReplaceByBuffers replaces op, given a value for each of its results. That for a tensor may be its buffer.
func (b *Rewriter) ReplaceByBuffers(op *ir.Op, results ...*ir.Value) {
	if b.err != nil {
		return
	}
	results = slices.Clone(results)
	for i, v := range results {
		if old := op.Result(i); tensor.Is(old) && !tensor.Is(v) {
			results[i] = b.AsTensor(v, old.Type())
		}
	}
	b.Replace(op, results...)
}

// rewrite moves the ops within unit to buffers.
func (b *Rewriter) rewrite(unit *ir.Op) error {
	var oldResults []ir.Type
	if b.isFunction(unit) {
		_, oldResults = signatureOf(unit)
	}
	hadWork := b.rewriteOps(unit)
	if b.err != nil || !hadWork && b.options.UnknownOps {
		return b.err
	}
	b.closeBorders(unit)
	if b.isFunction(unit) {
		b.finishFunction(unit, oldResults)
	}
	if !b.options.UnknownOps {
		b.refuseLeftovers(unit)
	}
	return b.err
}

// rewriteOps rewrites the ops within unit, inner ones first, and then those that this made. It reports whether there were any.
func (b *Rewriter) rewriteOps(unit *ir.Op) bool {
	var pending []*ir.Op
	enqueue := func(op *ir.Op) {
		if b.model(op) != nil && hasTensors(op) {
			pending = append(pending, op)
		}
	}
	ir.WalkPost(unit, enqueue)
	stop := b.Listen(ir.ListenerFunc(func(event ir.Event) {
		if event.Kind == ir.OpInserted {
			enqueue(event.Op)
		}
	}))
	defer stop()
	for i := 0; i < len(pending) && b.err == nil; i++ {
		op := pending[i]
		rewrite, isErased := b.model(op).Rewrite, op.Block() == nil
		if rewrite != nil && !isErased && hasTensors(op) {
			b.Step("bufferize", op, func() { rewrite(b, op) })
		}
	}
	return len(pending) > 0
}

// closeBorders removes the to_buffer ops of tensors that came from buffers, and then the unused to_tensor ops.
func (b *Rewriter) closeBorders(unit *ir.Op) {
	for _, op := range ir.Collect(unit, bufferization.ToBuffer) {
		border, isFromBuffer := ir.DefinedBy[bufferization.ToTensorOp](bufferization.ToBufferOp{Op: op}.Tensor())
		if !isFromBuffer {
			continue
		}
		b.Try("use-buffer", op, func() bool {
			buffer := b.convert(border.Buffer(), memref.TypeOf(op.Result(0)))
			return buffer != nil && b.Replace(op, buffer)
		})
	}
	for _, op := range ir.Collect(unit, bufferization.ToTensor) {
		if op.Unused() {
			b.Try("erase-dead-op", op, func() bool { return b.Erase(op) })
		}
	}
}

// refuseLeftovers fails if an op that matters is still on tensors, though the options did not ask for that.
func (b *Rewriter) refuseLeftovers(unit *ir.Op) {
	for op := range unit.Walk() {
		if !hasTensors(op) || b.isMeantToStay(op) {
			continue
		}
		isDead := op.Unused() && ir.IsEffectFree(op)
		if isDead {
			continue
		}
		if model := b.model(op); model != nil && model.Rewrite != nil && !model.AtBoundary {
			b.Fail(op, "is still on tensors after its model's Rewrite, which should end with ReplaceByBuffers")
		} else {
			b.Refuse(op)
		}
		return
	}
}

func (b *Rewriter) isMeantToStay(op *ir.Op) bool {
	model := b.models[op.Def]
	isBoundary := model != nil && model.AtBoundary || ir.Implements[ir.Call](op.Def)
	isBorder := op.Is(bufferization.ToTensor) || op.Is(bufferization.ToBuffer)
	return isBorder || isBoundary && !b.options.Functions || b.isFilteredOut(op)
}
