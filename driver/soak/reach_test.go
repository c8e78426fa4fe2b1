package soak_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irscope/irscope/driver/soak"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A reach records the ops that programs had at any time, and the passes and patterns that changed them.
type reach struct{ ops, passes, patterns sync.Map }

func (r *reach) noteOps(module *ir.Op) {
	if r == nil {
		return
	}
	for op := range module.Walk() {
		r.ops.LoadOrStore(op.Def, true)
	}
}

func (r *reach) hooks() passes.Hooks {
	return passes.Hooks{
		Tracer: &tracer{reach: r},
		Listener: ir.ListenerFunc(func(event ir.Event) {
			if event.Kind == ir.OpInserted {
				r.noteOps(event.Op)
			}
		}),
		After: func(step *passes.Step, outcome passes.Outcome) error {
			if outcome.Changed {
				r.passes.Store(step.Pass, true)
			}
			return nil
		},
	}
}

// A tracer follows the attempts of one compilation, which nest.
type tracer struct {
	*reach
	open []string
}

func (t *tracer) Begin(attempt rewrite.Attempt) { t.open = append(t.open, attempt.Name) }
func (t *tracer) Decline(string, *ir.Value)     {}
func (t *tracer) Undo(int, string)              {}

func (t *tracer) End(applied bool) {
	if applied {
		t.patterns.LoadOrStore(t.open[len(t.open)-1], true)
	}
	t.open = t.open[:len(t.open)-1]
}

func has(set *sync.Map, key any) bool {
	_, ok := set.Load(key)
	return ok
}

// foreignDialects are those that random programs are not meant to reach.
var foreignDialects = map[string]string{
	"pdl": "they describe patterns", "transform": "they describe schedules", "test": "they have no meaning",
	"x86vector": "they run on one target", "arm_neon": "they run on one target",
}

// report lists what was not reached: ops by dialect, and patterns by the first pass that has them.
func (r *reach) report(registry *passes.Registry) string {
	var text strings.Builder
	var missed, total [3]int
	row := func(kind int, title string, names []string, count int) {
		missed[kind], total[kind] = missed[kind]+len(names), total[kind]+count
		if len(names) > 0 {
			fmt.Fprintf(&text, "%s, %d of %d: %s\n", title, len(names), count, strings.Join(names, " "))
		}
	}
	for _, dialect := range registry.Dialects {
		if reason := foreignDialects[dialect.Name]; reason != "" {
			fmt.Fprintf(&text, "ops of %s are not counted: %s\n", dialect.Name, reason)
			continue
		}
		var names []string
		for _, def := range dialect.Defs() {
			if !has(&r.ops, def) {
				names = append(names, strings.TrimPrefix(def.Name, dialect.Name+"."))
			}
		}
		row(0, "ops of "+dialect.Name, names, len(dialect.Defs()))
	}
	var idle []string
	listed := map[string]bool{}
	for _, pass := range registry.Passes {
		if reason := soak.Excluded[pass.Name]; reason != "" {
			idle = append(idle, fmt.Sprintf("%s (%s)", pass.Name, reason))
		} else if !has(&r.passes, pass) {
			idle = append(idle, pass.Name)
		}
		var names []string
		for _, pattern := range pass.Patterns.All() {
			if !listed[pattern.Name] {
				listed[pattern.Name], names = true, append(names, pattern.Name)
			}
		}
		count := len(names)
		row(1, "patterns of --"+pass.Name, slices.DeleteFunc(names, func(name string) bool { return has(&r.patterns, name) }), count)
	}
	row(2, "passes that changed nothing", idle, len(registry.Passes))
	return text.String() + fmt.Sprintf("unreached: %d of %d ops, %d of %d patterns, %d of %d passes",
		missed[0], total[0], missed[1], total[1], missed[2], total[2])
}
