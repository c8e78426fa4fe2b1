package visual

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

const (
	// maxRewriteEvents bounds the events that are kept of one rewrite.
	maxRewriteEvents = 40
	// filmLines is about how many lines of listings one replay prints.
	filmLines = 100_000
)

// A Trace is what one pass tried, and what came of it.
type Trace struct {
	Rewrites []Rewrite
	// Patterns are in order of their successes.
	Patterns []PatternUse

	step  int
	tries map[Op][]Try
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

	// onAttempt, if set, hears of the beginning and the end of each attempt.
	onAttempt func(serial int, begins bool)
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

// Trace runs a step again, and returns what it tried.
func (c *Compilation) Trace(ctx context.Context, step int) (*Trace, error) {
	target, err := c.Step(ctx, step)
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
	if _, _, err := c.replay(ctx, d.run, step); err != nil {
		return nil, err
	}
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
	if d.serials++; d.onAttempt != nil {
		d.onAttempt(d.serials, true)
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
	if try.Reason = reason; culprit != nil {
		try.Culprit = d.mention(culprit)
		try.CulpritOp = d.number(cmp.Or(culprit.Op(), culprit.Block().Parent()).ID())
	}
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
	for i, value := range event.With {
		text += [...]string{" with ", ", "}[min(i, 1)] + d.mention(value)
	}
	attempt.Events = append(attempt.Events, text)
}

func (d *debugger) end(applied bool) {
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
		d.trace.Rewrites = append(d.trace.Rewrites, attempt.Rewrite)
	}
	attempt.try.Doc = use.Doc
	if tries := d.trace.tries[attempt.Op]; len(tries) < maxEvents && !slices.Contains(tries, attempt.try) {
		d.trace.tries[attempt.Op] = append(tries, attempt.try)
	}
	if d.onAttempt != nil {
		d.onAttempt(attempt.serial, false)
	}
}

// undo marks the last rewrites. The count includes those among them that were undone already.
func (d *debugger) undo(count int, reason string) {
	rewrites := d.trace.Rewrites
	for i := max(len(rewrites)-count, 0); i < len(rewrites); i++ {
		rewrites[i].Undone = cmp.Or(rewrites[i].Undone, reason, "the pattern that needed it gave up")
	}
}

// A Frame is the IR before and after one rewrite.
type Frame struct{ Before, After *Listing }

// A Reel is a run of rewrites, by index, whose frames come from one replay. Within
// a reel values keep their names from one rewrite to the next.
type Reel struct{ From, To int }

// ReelOf returns the reel that holds the rewrite at an index, in a step of a given size.
func (t *Trace) ReelOf(index, size int) Reel {
	length := max(filmLines/(2*size+1), 1)
	from := index / length * length
	return Reel{from, min(from+length, len(t.Rewrites))}
}

// Film runs a step again, and returns the frames of a reel.
func (c *Compilation) Film(ctx context.Context, trace *Trace, reel Reel) ([]Frame, error) {
	frames, frameOf := make([]Frame, reel.To-reel.From), map[int]int{}
	for i, rewrite := range trace.Rewrites[reel.From:reel.To] {
		frameOf[rewrite.serial] = i
	}
	d := c.newDebugger(trace.step)
	// Ops that do not outlive the pass have no numbers in the timeline, so they get negative ones.
	passing := map[ir.OpID]Op{}
	d.number = func(id ir.OpID) Op {
		if number := cmp.Or(c.number(id), passing[id]); number != 0 {
			return number
		}
		passing[id] = Op(-1 - len(passing))
		return passing[id]
	}
	d.onAttempt = func(serial int, begins bool) {
		i, wanted := frameOf[serial]
		if !wanted {
			return
		}
		d.names.update(d.module)
		if listing := d.print(d.module, false, true); begins {
			frames[i].Before = listing
		} else if frames[i].After = listing; i == len(frames)-1 {
			panic(passes.Stop{Err: errStopped})
		}
	}
	if _, _, err := c.replay(ctx, d.run, trace.step); frames[len(frames)-1].After == nil {
		return nil, cmp.Or(err, errors.New("the pass went differently the second time"))
	}
	return frames, nil
}
