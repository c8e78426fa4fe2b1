package visual

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
)

// maxRewriteEvents bounds the events that are kept of one rewrite.
const maxRewriteEvents = 40

// A debugger follows the attempts of one step of a run.
type debugger struct {
	*run
	trace   Trace
	uses    map[useKey]*PatternUse
	docs    map[string]string // by pattern
	open    []openAttempt
	serials int
}

// A useKey is a pattern, and the function in which its attempts are counted, or "" for all.
type useKey struct{ pattern, function string }

type openAttempt struct {
	Rewrite
	try   Try
	start time.Time
}

// Trace runs a step again, and returns what it tried.
func (c *Compilation) Trace(ctx context.Context, step int) (*Trace, error) {
	target, err := c.irStep(ctx, step)
	if err != nil {
		return nil, err
	}
	d := &debugger{run: c.newReplay(), trace: Trace{step: step, tries: map[Op][]Try{}}, uses: map[useKey]*PatternUse{}}
	d.docs = map[string]string{"fold": "The op's own simplification, given what is known of its operands."}
	if pass := c.job.Registry.Pass(target.Name); pass != nil {
		for _, pattern := range c.job.Registry.PatternsOf(pass).All() {
			d.docs[pattern.Name] = pattern.Doc
		}
	}
	if err := d.replay(ctx, step, d); err != nil {
		return nil, err
	}
	d.closeFaults()
	d.trace.chooseFrames(target)
	d.trace.Patterns = map[string][]PatternUse{}
	for key, use := range d.uses {
		use.Micros = use.time.Microseconds()
		d.trace.Patterns[key.function] = append(d.trace.Patterns[key.function], *use)
	}
	for _, uses := range d.trace.Patterns {
		slices.SortFunc(uses, func(a, b PatternUse) int {
			return cmp.Or(b.Successes-a.Successes, b.Attempts-a.Attempts, cmp.Compare(a.Name, b.Name))
		})
	}
	return &d.trace, nil
}

func (d *debugger) begin(attempt rewrite.Attempt) {
	d.serials++
	op := attempt.Op
	d.open = append(d.open, openAttempt{
		Rewrite: Rewrite{
			Name: attempt.Name, Kind: attempt.Kind.String(), Op: d.number(op.ID()), OpName: op.Name(),
			Source: int(op.Loc.Line), Depth: attempt.Depth, serial: d.serials, Function: nameOfFunction(op),
		},
		try: Try{Name: attempt.Name}, start: time.Now(),
	})
}

func (d *debugger) decline(reason string, culprit *ir.Value) {
	if len(d.open) == 0 {
		return
	}
	try := &d.open[len(d.open)-1].try
	try.Reason = reason
	if culprit != nil {
		try.Culprit = d.mention(culprit)
		try.CulpritOp = d.number(cmp.Or(culprit.Op(), culprit.Block().Parent()).ID())
	}
}

func (d *debugger) failedAt(constraint ir.Loc) {
	if len(d.open) == 0 {
		return
	}
	try := &d.open[len(d.open)-1].try
	try.Line, try.Column = int(constraint.Line), int(constraint.Col)
}

// mention names a value, which has no name yet if this pass made it.
func (d *debugger) mention(v *ir.Value) string {
	switch {
	case v == nil:
		return "nothing"
	case d.names.name(v) != "":
		return "%" + d.names.name(v)
	case v.Op() != nil:
		return "a new " + v.Op().Name()
	}
	return "a new argument"
}

func (d *debugger) hear(event ir.Event) {
	if len(d.open) == 0 || event.Kind == ir.OpChanging {
		return
	}
	attempt := &d.open[len(d.open)-1]
	if len(attempt.Events) >= maxRewriteEvents {
		attempt.Events[maxRewriteEvents-1] = "…"
		return
	}
	text := event.Kind.String()
	switch {
	case event.Kind == ir.OperandChanged:
		text = fmt.Sprintf("changed operand %d of %s", event.Index, event.Op.Name())
	case event.Op != nil:
		text += " " + event.Op.Name()
	}
	separator := " with "
	for _, value := range event.With {
		text += separator + d.mention(value)
		separator = ", "
	}
	attempt.Events = append(attempt.Events, text)
}

func (d *debugger) end(applied bool) {
	if len(d.open) == 0 {
		return // it began in an earlier stage of the pass
	}
	attempt := d.open[len(d.open)-1]
	d.open = d.open[:len(d.open)-1]
	d.count(attempt, applied)
	if applied {
		attempt.Number = len(d.trace.Rewrites) + 1
		attempt.try = Try{Name: attempt.Name, Rewrite: attempt.Number}
		d.trace.Rewrites = doubling(d.trace.Rewrites, attempt.Rewrite)
	}
	attempt.try.Doc = d.docs[attempt.Name]
	if tries := d.trace.tries[attempt.Op]; len(tries) < maxEvents && !slices.Contains(tries, attempt.try) {
		d.trace.tries[attempt.Op] = append(tries, attempt.try)
	}
}

// closeFaults ends the attempts that the pass failed in, and so never ended itself.
func (d *debugger) closeFaults() {
	for len(d.open) > 0 {
		d.trace.Fault = new(d.open[len(d.open)-1].Rewrite)
		d.decline("it matched, but went wrong and made the pass fail", nil)
		d.end(false)
	}
}

// count adds an attempt to its pattern's figures, in all and in its function.
func (d *debugger) count(attempt openAttempt, applied bool) {
	took := time.Since(attempt.start)
	for _, function := range slices.Compact([]string{"", attempt.Function}) {
		key := useKey{attempt.Name, function}
		use := d.uses[key]
		if use == nil {
			use = &PatternUse{Name: attempt.Name, Doc: d.docs[attempt.Name]}
			d.uses[key] = use
		}
		use.Attempts++
		use.time += took
		if applied {
			use.Successes++
		}
	}
}

// nameOfFunction returns the name of the function that is op or holds it, or "".
func nameOfFunction(op *ir.Op) string {
	if function := FunctionOf(op); function != nil {
		return function.SymbolName()
	}
	return ""
}

// undo marks the last rewrites. The count includes those among them that were undone already.
func (d *debugger) undo(count int, reason string) {
	rewrites := d.trace.Rewrites
	for i := max(len(rewrites)-count, 0); i < len(rewrites); i++ {
		rewrites[i].Undone = cmp.Or(rewrites[i].Undone, reason, "the pattern that needed it gave up")
	}
}
