package visual

import (
	"cmp"
	"context"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// An observer hears what the rewriter does in one step of a run.
type observer interface {
	begin(rewrite.Attempt)
	decline(reason string, culprit *ir.Value)
	failedAt(constraint ir.Loc)
	hear(ir.Event)
	end(applied bool)
	undo(count int, reason string)
}

// replay runs the job up to the end of a step, which it lets an observer follow.
func (r *run) replay(ctx context.Context, index int, watching observer) error {
	reached := false
	r.observer, r.observed = watching, index
	r.onStep = func(step *Step, _ *ir.Op) bool {
		reached = step.Index == index
		return !reached
	}
	if err := r.run(ctx); !reached {
		return cmp.Or(err, errWentDifferently)
	}
	return nil
}

func (r *run) isObserved() bool { return r.observer != nil && r.observed == r.steps }

// Notify hears of a change to the IR.
func (r *run) Notify(event ir.Event) {
	switch event.Kind {
	case ir.OpReplacing:
		r.names.replace(event.Op.Results(), event.With)
	case ir.ArgReplacing:
		r.names.replace([]*ir.Value{event.Old}, event.With)
	}
	if r.onChange != nil {
		by := ""
		if len(r.attempts) > 0 {
			by = r.attempts[len(r.attempts)-1]
		}
		r.onChange(event, by)
	}
	if r.isObserved() {
		r.observer.hear(event)
	}
}

// Begin, Decline, FailedAt, End and Undo follow the rewriter's attempts.

func (r *run) Begin(attempt rewrite.Attempt) {
	r.attempts = append(r.attempts, attempt.Name)
	if r.isObserved() {
		r.observer.begin(attempt)
	}
}

func (r *run) Decline(reason string, culprit *ir.Value) {
	if r.isObserved() {
		r.observer.decline(reason, culprit)
	}
}

func (r *run) FailedAt(constraint ir.Loc) {
	if r.isObserved() {
		r.observer.failedAt(constraint)
	}
}

func (r *run) End(applied bool) {
	r.attempts = r.attempts[:len(r.attempts)-1]
	if r.isObserved() {
		r.observer.end(applied)
	}
}

func (r *run) Undo(count int, reason string) {
	if r.isObserved() {
		r.observer.undo(count, reason)
	}
}
