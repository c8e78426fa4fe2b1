package overlay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/alias"
	"github.com/irscope/irscope/ir/analysis/dependence"
)

// maxAccesses bounds the accesses of a nest whose dependences are listed, as all their pairs are compared.
const maxAccesses = 64

// dependences says of each loop whether it carries a dependence, and of each access which others it must follow.
// Like the loop passes, it takes arguments not to overlap unless a call makes them, and says so where that matters.
func (w *writer) dependences(function *ir.Op) {
	if w.calls == nil {
		w.calls = alias.SurveyCalls(w.Module)
	}
	analysis := &dependence.Analysis{Analysis: alias.Analysis{Distinct: w.calls.Distinct}}
	var nest *ir.Op
	for op := range function.Walk() {
		if len(dependence.InductionsOf(op)) == 0 {
			continue
		}
		w.noteLoop(op, obstacleIn(analysis, op))
		if nest == nil || !nest.Contains(op) {
			nest = op
			w.noteAccesses(analysis, nest)
		}
	}
}

// obstacleIn returns why a loop is not parallel, or nil. It prefers a dependence that is proved to one that is assumed.
func obstacleIn(analysis *dependence.Analysis, loop *ir.Op) error {
	obstacle := analysis.CheckParallel(loop)
	var d *dependence.Dependence
	if !errors.As(obstacle, &d) || d.Exact {
		return obstacle
	}
	isProved := func(d *dependence.Dependence) bool { return d.Exact }
	proved := analysis.Find(loop, len(dependence.InductionsOf(loop)), isProved)
	if errors.As(proved, &d) {
		return proved
	}
	return obstacle
}

// doubtAbout says why a dependence is only assumed.
func (w *writer) doubtAbout(d *dependence.Dependence) string {
	switch source, target := d.Source, d.Target; {
	case source.IsOpaque() || target.IsOpaque():
		return "an op has unknown effects"
	case !alias.Same(source.Root(), target.Root()):
		return w.ValueName(source.Root()) + " may overlap " + w.ValueName(target.Root())
	}
	return "they may touch the same element"
}

func (w *writer) noteLoop(loop *ir.Op, obstacle error) {
	// What the survey says of the results of calls is proved, not assumed.
	isAssumed := func(x, y *ir.Value) bool { return alias.IsArgument(x) && alias.IsArgument(y) && w.calls.Distinct(x, y) }
	unless, more := "", ""
	if overlaps := w.Overlaps(loop, isAssumed); overlaps != "" {
		unless, more = ", unless "+overlaps, ", and maybe more if "+overlaps
	}
	var d *dependence.Dependence
	switch {
	case errors.As(obstacle, &d) && !d.Exact:
		from, to := w.lineOf(d.Source), w.lineOf(d.Target)
		w.note(loop, "may carry a dependence from line %d to line %d, as %s%s", from, to, w.doubtAbout(d), more)
	case d != nil:
		w.note(loop, "carries a dependence from line %d to line %d%s", w.lineOf(d.Source), w.lineOf(d.Target), more)
	case obstacle != nil:
		w.note(loop, "%v", obstacle)
	case carriesValues(loop):
		w.note(loop, "carries values, but no dependence through memory%s", unless)
	default:
		w.note(loop, "parallel: it carries no dependence%s", unless)
	}
}

// carriesValues is false for a parallel loop, whose results are reductions in any order.
func carriesValues(op *ir.Op) bool {
	loop, _ := ir.As[ir.LoopLike](op)
	return len(loop.Loop().Yielded) > 0
}

func (w *writer) noteAccesses(analysis *dependence.Analysis, nest *ir.Op) {
	if len(dependence.Accesses(nest)) > maxAccesses {
		w.note(nest, "it has too many accesses to list their dependences")
		return
	}
	texts := map[*ir.Op][]string{}
	for d := range analysis.All(nest) {
		target := d.Target.Op
		text := fmt.Sprintf("%s from line %d at %s", d.Kind(), w.lineOf(d.Source), d.Distances())
		if !d.Exact {
			text = fmt.Sprintf("may depend on line %d", w.lineOf(d.Source))
		}
		if !slices.Contains(texts[target], text) {
			texts[target] = append(texts[target], text)
		}
	}
	for target, list := range texts {
		if len(list) > maxNames {
			list = append(list[:maxNames], "…")
		}
		w.note(target, "%s", strings.Join(list, " · "))
	}
}

func (w *writer) lineOf(access *dependence.Access) int {
	index, _ := w.Line(access.Op)
	return index + 1
}
