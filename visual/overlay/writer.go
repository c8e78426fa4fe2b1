package overlay

import (
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/visual"
)

// maxNames bounds the values that one note lists.
const maxNames = 8

// A writer words the notes of a scene.
type writer struct {
	*visual.Scene
	registry *passes.Registry
	notes    map[int]string
	calls    *alias.Calls // surveyed when first needed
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
