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

// A Trace is what one pass tried, and what came of it.
type Trace struct {
	Rewrites []Rewrite
	// Patterns are in order of their successes.
	Patterns []PatternUse

	step int
	// frameLines is about the size of a frame, and narrow says that it holds only one function.
	frameLines int
	narrow     bool
	tries      map[Op][]Try
}

// A Rewrite is an attempt that applied.
type Rewrite struct {
	// Number counts from 1.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Kind is "pattern", "fold" or "step".
	Kind string `json:"kind"`
	// Op is the op that it matched, or 0 if that came and went within the pass.
	Op     Op     `json:"op"`
	OpName string `json:"opName"`
	Source int    `json:"source,omitempty"`
	// Depth is how many rewrites of a conversion needed this one.
	Depth int `json:"depth,omitempty"`
	// Undone says why a conversion rolled the rewrite back, if it did.
	Undone string   `json:"undone,omitempty"`
	Events []string `json:"events,omitempty"`

	serial int // among all attempts
}

// A PatternUse sums up the attempts of one pattern, fold or step.
type PatternUse struct {
	Name      string `json:"name"`
	Doc       string `json:"doc,omitempty"`
	Attempts  int    `json:"attempts"`
	Successes int    `json:"successes"`
	Micros    int64  `json:"micros"`

	time time.Duration
}

// A Try is the outcome of one attempt on an op.
type Try struct {
	Name string `json:"name"`
	Doc  string `json:"doc,omitempty"`
	// Rewrite is the number of the rewrite, if it applied.
	Rewrite int    `json:"rewrite,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Culprit is the value at fault, and CulpritOp the op that defines it.
	Culprit   string `json:"culprit,omitempty"`
	CulpritOp Op     `json:"culpritOp,omitempty"`
	// Line and Column are the place, in the user's patterns, of the constraint that failed.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// Tries returns the attempts on an op, without repeats.
func (t *Trace) Tries(op Op) []Try { return t.tries[op] }

// A debugger follows the attempts of one step of a run.
type debugger struct {
	*run
	step    int
	trace   Trace
	uses    map[string]*PatternUse
	docs    map[string]string // by pattern
	open    []openAttempt
	serials int

	// onAttempt, if set, hears of the beginning of each attempt, with its op, and of its end, with nil.
	onAttempt func(serial int, op *ir.Op)
}

type openAttempt struct {
	Rewrite
	try   Try
	start time.Time
}

func (c *Compilation) newDebugger(step int) *debugger {
	d := &debugger{run: c.newRun(), step: step, uses: map[string]*PatternUse{}}
	d.trace = Trace{step: step, tries: map[Op][]Try{}}
	d.debugger = d
	return d
}

// replay runs the job up to the end of the debugger's step.
func (d *debugger) replay(ctx context.Context) error {
	reached := false
	d.onStep = func(step *Step, _ *ir.Op) bool {
		reached = step.Index == d.step
		return !reached
	}
	if err := d.run.run(ctx); !reached {
		return cmp.Or(err, errWentDifferently)
	}
	return nil
}

// Trace runs a step again, and returns what it tried.
func (c *Compilation) Trace(ctx context.Context, step int) (*Trace, error) {
	target, err := c.irStep(ctx, step)
	if err != nil {
		return nil, err
	}
	d := c.newDebugger(step)
	d.docs = map[string]string{"fold": "The op's own simplification, given what is known of its operands."}
	if pass := c.job.Registry.Pass(target.Name); pass != nil {
		for _, pattern := range pass.Patterns.All() {
			d.docs[pattern.Name] = pattern.Doc
		}
	}
	if err := d.replay(ctx); err != nil {
		return nil, err
	}
	d.trace.chooseFrames(target)
	for _, use := range d.uses {
		use.Micros = use.time.Microseconds()
		d.trace.Patterns = append(d.trace.Patterns, *use)
	}
	slices.SortFunc(d.trace.Patterns, func(a, b PatternUse) int {
		return cmp.Or(b.Successes-a.Successes, b.Attempts-a.Attempts, cmp.Compare(a.Name, b.Name))
	})
	return &d.trace, nil
}

func (d *debugger) begin(attempt rewrite.Attempt) {
	d.serials++
	if d.onAttempt != nil {
		d.onAttempt(d.serials, attempt.Op)
	}
	op := attempt.Op
	d.open = append(d.open, openAttempt{
		Rewrite: Rewrite{
			Name: attempt.Name, Kind: attempt.Kind.String(), Op: d.number(op.ID()), OpName: op.Name(),
			Source: int(op.Loc.Line), Depth: attempt.Depth, serial: d.serials,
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
	use := d.uses[attempt.Name]
	if use == nil {
		use = &PatternUse{Name: attempt.Name, Doc: d.docs[attempt.Name]}
		d.uses[attempt.Name] = use
	}
	use.Attempts++
	use.time += time.Since(attempt.start)
	if applied {
		use.Successes++
		attempt.Number = len(d.trace.Rewrites) + 1
		attempt.try = Try{Name: attempt.Name, Rewrite: attempt.Number}
		d.trace.Rewrites = doubling(d.trace.Rewrites, attempt.Rewrite)
	}
	attempt.try.Doc = use.Doc
	if tries := d.trace.tries[attempt.Op]; len(tries) < maxEvents && !slices.Contains(tries, attempt.try) {
		d.trace.tries[attempt.Op] = append(tries, attempt.try)
	}
	if d.onAttempt != nil {
		d.onAttempt(attempt.serial, nil)
	}
}

// undo marks the last rewrites. The count includes those among them that were undone already.
func (d *debugger) undo(count int, reason string) {
	rewrites := d.trace.Rewrites
	for i := max(len(rewrites)-count, 0); i < len(rewrites); i++ {
		rewrites[i].Undone = cmp.Or(rewrites[i].Undone, reason, "the pattern that needed it gave up")
	}
}
