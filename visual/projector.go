package visual

import (
	"context"
	"errors"
	"iter"

	"github.com/irscope/irscope/ir"
)

// A projector holds a second run of a compilation still at one step. Another look at
// that step costs nothing, and a look at the next costs one pass. Only going back starts over.
type projector struct {
	turn chan struct{} // held while the scene is moved or used

	// These are nil between runs.
	next  func() (*Scene, bool)
	stop  func()
	scene *Scene
}

var errWentDifferently = errors.New("the compilation went differently the second time")

// WithScene lends the IR of a step to use, which must not keep it.
func (c *Compilation) WithScene(ctx context.Context, index int, use func(*Scene) error) error {
	step, err := c.irStep(ctx, index)
	if err != nil {
		return err
	}
	p := &c.projector
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if p.scene == nil || p.scene.Step.Index > index || p.scene.spoiled {
		p.rewind()
		p.next, p.stop = iter.Pull(c.scenes)
	}
	for p.scene == nil || p.scene.Step.Index < index {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.scene, _ = p.next()
		if p.scene == nil {
			return errWentDifferently
		}
	}
	p.scene.Step = step // which has the text
	return use(p.scene)
}

func (p *projector) rewind() {
	if p.stop != nil {
		p.stop()
	}
	p.next, p.stop, p.scene = nil, nil, nil
}

// scenes runs the job again, as far as it has IR.
func (c *Compilation) scenes(yield func(*Scene) bool) {
	r := c.newReplay()
	r.onStep = func(step *Step, module *ir.Op) bool {
		return module != nil && yield(&Scene{Module: module, Step: step, run: r})
	}
	_ = r.run(context.Background()) // the first run reported any error
}
