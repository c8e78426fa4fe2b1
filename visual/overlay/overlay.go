// Package overlay words what the compiler's analyses know as notes on the lines of a step.
package overlay

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/visual"
)

// An Overlay is one kind of note on one step. It analyses a function only when one of its
// lines is shown. It is safe for concurrent use.
type Overlay struct {
	compilation *visual.Compilation
	step        *visual.Step
	// analyse notes what is known of one function, unless it is nil: bufferization needs the whole module.
	analyse func(w *writer, function *ir.Op)

	mu    sync.Mutex
	notes map[int]string // by the index of their line
	done  []bool         // by line: whether it has its notes
}

// New returns an overlay of some kind, such as "liveness".
func New(compilation *visual.Compilation, step *visual.Step, kind string) (*Overlay, error) {
	analyse, known := map[string]func(*writer, *ir.Op){
		"dominance": (*writer).dominance, "liveness": (*writer).liveness, "aliasing": (*writer).aliasing,
		"ranges": (*writer).ranges, "dependences": (*writer).dependences, "in-place": nil,
	}[kind]
	if !known {
		return nil, fmt.Errorf("there is no overlay %q", kind)
	}
	return &Overlay{
		compilation: compilation, step: step, analyse: analyse,
		notes: map[int]string{}, done: make([]bool, len(step.After.Lines)),
	}, nil
}

// Annotate adds the notes to some rows of the step's plain table.
func (o *Overlay) Annotate(ctx context.Context, rows []visual.Row) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	var missing []int
	for _, row := range rows {
		if line := row.Right.Number - 1; !o.done[line] {
			missing = append(missing, line)
		}
	}
	if missing != nil {
		err := o.compilation.WithScene(ctx, o.step.Index, func(scene *visual.Scene) error {
			if !scene.IsValid() {
				return visual.ErrInvalid
			}
			return o.cover(ctx, &writer{Scene: scene, registry: o.compilation.Registry(), notes: o.notes}, missing)
		})
		if err != nil {
			return err
		}
	}
	for _, row := range rows {
		row.Right.Note = o.notes[row.Right.Number-1]
	}
	return nil
}

// cover writes the notes of the functions that hold some lines.
func (o *Overlay) cover(ctx context.Context, w *writer, lines []int) error {
	if o.analyse == nil {
		if err := w.inPlace(ctx); err != nil {
			return err
		}
		o.finish(visual.Range{0, len(o.done)})
		return nil
	}
	var outermost visual.Range // a function within another is analysed along with it
	for op := range w.Module.Walk() {
		if !ir.Implements[ir.Callable](op.Def) || op.Region(0).Empty() {
			continue
		}
		own := w.Lines(op)
		if !outermost.Holds(own[0]) && slices.ContainsFunc(lines, own.Holds) {
			outermost = own
			o.finish(own)
		}
		if outermost.Holds(own[0]) {
			o.analyse(w, op)
		}
	}
	for _, line := range lines {
		o.done[line] = true
	}
	return nil
}

func (o *Overlay) finish(lines visual.Range) {
	for line := lines[0]; line < lines[1]; line++ {
		o.done[line] = true
	}
}
