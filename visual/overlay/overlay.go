// Package overlay words what the compiler's analyses know as notes on the lines of a step.
package overlay

import (
	"context"
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/visual"
)

// maxNames bounds the values that one note lists.
const maxNames = 8

// Notes returns an overlay's notes, by the index of their line.
func Notes(ctx context.Context, scene *visual.Scene, kind string) (map[int]string, error) {
	w := &writer{Scene: scene, notes: map[int]string{}}
	if kind == "in-place" {
		return w.notes, w.inPlace(ctx)
	}
	analyse, ok := map[string]func(function *ir.Op){
		"dominance": w.dominance, "liveness": w.liveness, "aliasing": w.aliasing, "ranges": w.ranges,
		"dependences": w.dependences,
	}[kind]
	if !ok {
		return nil, fmt.Errorf("there is no overlay %q", kind)
	}
	for op := range scene.Module.Walk() {
		if ir.Implements[ir.Callable](op.Def) && !op.Region(0).Empty() {
			analyse(op)
		}
	}
	return w.notes, nil
}

type writer struct {
	*visual.Scene
	notes map[int]string
	calls *alias.Calls // surveyed when first needed
}

// note adds to what is said of an op.
func (w *writer) note(op *ir.Op, format string, args ...any) {
	if line, ok := w.Line(op); ok {
		w.notes[line] = strings.TrimPrefix(w.notes[line]+" · "+fmt.Sprintf(format, args...), " · ")
	}
}

func (w *writer) list(values []*ir.Value) string {
	var names []string
	for _, v := range values[:min(len(values), maxNames)] {
		names = append(names, w.ValueName(v))
	}
	if len(values) > maxNames {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// eachValue visits the values defined in a function, each with the op on whose line it is best explained.
func eachValue(function *ir.Op, visit func(v *ir.Value, at *ir.Op)) {
	for op := range function.Walk() {
		for _, result := range op.Results() {
			visit(result, op)
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for _, arg := range block.Args() {
					if block.IsEntry() {
						visit(arg, op)
					} else {
						visit(arg, block.First())
					}
				}
			}
		}
	}
}
