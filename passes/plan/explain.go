package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/builtin"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// explain returns an error for the first op that could not be lowered, or nil.
func explain(ctx context.Context, m *passes.Manager, module *ir.Op, kinds [][]*ir.Op, goal string) error {
	if len(kinds) == 0 {
		return nil
	}
	// A cast is only the symptom of another op that is left.
	culprit := slices.IndexFunc(kinds, func(ops []*ir.Op) bool { return !ops[0].Is(builtin.Cast) })
	if culprit < 0 {
		cast := kinds[0][0]
		return cast.Errorf("is left, and no machine code can do it: %s", m.Registry.ExplainCast(cast, goal))
	}
	op := kinds[culprit][0]
	pass := m.Registry.Lowerer(op, goal)
	if pass == nil {
		return op.Errorf("can't be lowered: no pass takes it toward the %s dialect", goal)
	}
	if reason := whyLeft(ctx, m, module, op, pass); reason != "" {
		return op.Errorf("can't be lowered in this form: --%s leaves it (%s)", pass.Name, reason)
	}
	return op.Errorf("can't be lowered in this form: --%s leaves it (--trace-rewrites says why)", pass.Name)
}

// whyLeft returns the reason that a pass gives for leaving an op, or "". Reasons are worded only for a tracer, so
// the pass runs once more, on a copy of the module.
func whyLeft(ctx context.Context, m *passes.Manager, module, op *ir.Op, pass *passes.Pass) string {
	position := slices.Index(slices.Collect(module.Walk()), op)
	copied := ir.NewBuilder().Clone(module, nil)
	witness := &witness{op: slices.Collect(copied.Walk())[position]}
	traced := &passes.Manager{Registry: m.Registry, Machine: m.Machine, Untrusted: m.Untrusted, Hooks: passes.Hooks{Tracer: witness}}
	if _, err := Run(ctx, traced, copied, nil, cmp.Or(pass.Lowering.Flags, "--"+pass.Name)); err != nil {
		return ""
	}
	return witness.reason
}

// A witness is a tracer that keeps the last reason why a pattern declined one op.
type witness struct {
	op        *ir.Op
	listening bool
	reason    string
}

func (w *witness) Begin(attempt rewrite.Attempt) {
	w.listening = attempt.Op == w.op && attempt.Kind == rewrite.ByPattern
}

func (w *witness) Decline(reason string, _ *ir.Value) {
	if w.listening {
		w.reason = reason
	}
}

func (w *witness) End(applied bool) {
	if applied && w.listening { // it is to be undone, and not for what the earlier patterns said
		w.reason = ""
	}
	w.listening = false
}

func (w *witness) Undo(int, string) {}
