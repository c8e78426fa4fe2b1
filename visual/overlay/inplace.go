package overlay

import (
	"context"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/passes/bufferize"
	"github.com/irscope/irscope/passes/dialect/bufferization"
)

// inPlace has bufferization's analysis mark the scene's ops, and words its marks.
func (w *writer) inPlace(ctx context.Context) error {
	w.Spoil()
	const analysisOnly = "test-analysis-only bufferize-function-boundaries allow-unknown-ops"
	options, err := passes.ParseOptions(bufferization.OneShot, analysisOnly)
	if err != nil {
		return err
	}
	manager := passes.Manager{Registry: w.registry, Untrusted: true, SkipVerify: true}
	if _, err := manager.RunStep(ctx, w.Module, &passes.Step{Pass: bufferization.OneShot, Options: options}); err != nil {
		return err
	}
	for op := range w.Module.Walk() {
		for i, decision := range op.ArrayAttr(bufferize.InPlaceAttr) {
			switch decision {
			case ir.NewString("true"):
				w.note(op, "uses %s in place", w.ValueName(op.Operand(i)))
			case ir.NewString("false"):
				w.note(op, "needs a copy of %s", w.ValueName(op.Operand(i)))
			}
		}
	}
	return nil
}
