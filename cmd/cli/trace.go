package cli

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A tracer prints each attempt to rewrite, for --trace-rewrites.
type tracer struct {
	format string // "" when tracing is off
	out    *bufio.Writer
	pass   string
	open   []traceRecord
}

// A traceRecord is one line of the trace.
type traceRecord struct {
	Pass    string   `json:"pass"`
	Kind    string   `json:"kind"`
	Name    string   `json:"name,omitempty"`
	Op      string   `json:"op,omitempty"`
	Line    uint32   `json:"line"`
	Column  uint32   `json:"column"`
	Depth   int      `json:"depth,omitempty"`
	Applied bool     `json:"applied"`
	Reason  string   `json:"reason,omitempty"`
	Changes []string `json:"changes,omitempty"`
}

func (t *tracer) declare(inv *invocation) {
	usage := "Print each fold and pattern that is tried, with its outcome and reason; =json prints one object a line."
	inv.flags.BoolFunc("trace-rewrites", usage, func(format string) error {
		t.format = format
		if format != "true" && format != "text" && format != "json" {
			return errors.New("expected text or json")
		}
		t.out = bufio.NewWriter(inv.stderr)
		return nil
	})
}

func (t *tracer) attach(m *passes.Manager) {
	if t.format == "" {
		return
	}
	before, after := m.Before, m.After
	m.Tracer, m.Listener = t, t
	m.Before = func(step *passes.Step) error {
		t.pass = step.Pass.Name
		if before != nil {
			return before(step)
		}
		return nil
	}
	m.After = func(step *passes.Step, outcome passes.Outcome) error {
		return errors.Join(t.out.Flush(), after(step, outcome))
	}
}

func (t *tracer) Begin(a rewrite.Attempt) {
	t.open = append(t.open, traceRecord{
		Pass: t.pass, Kind: a.Kind.String(), Name: a.Name, Op: a.Op.Name(),
		Line: a.Op.Loc.Line, Column: a.Op.Loc.Col, Depth: a.Depth + len(t.open),
	})
}

func (t *tracer) Decline(reason string, _ *ir.Value) {
	if len(t.open) > 0 {
		t.open[len(t.open)-1].Reason = reason
	}
}

func (t *tracer) Notify(event ir.Event) {
	isDetail := event.Op == nil || event.Kind == ir.OpChanging || event.Kind == ir.OperandChanged
	if len(t.open) > 0 && !isDetail {
		record := &t.open[len(t.open)-1]
		record.Changes = append(record.Changes, event.Kind.String()+" "+event.Op.Name())
	}
}

func (t *tracer) End(applied bool) {
	record := t.open[len(t.open)-1]
	t.open, record.Applied = t.open[:len(t.open)-1], applied
	if applied {
		record.Reason = ""
	} else {
		record.Changes = nil
	}
	t.write(record)
}

func (t *tracer) Undo(count int, reason string) {
	reason = ir.Plural(count, "rewrite") + " undone: " + reason
	t.write(traceRecord{Pass: t.pass, Kind: "rollback", Reason: reason})
}

func (t *tracer) write(r traceRecord) {
	// Flush reports a failure to write.
	if t.format == "json" {
		_ = json.NewEncoder(t.out).Encode(r)
	} else {
		fmt.Fprintf(t.out, "%s: %s\n", r.Pass, r.text())
	}
}

func (r traceRecord) text() string {
	if r.Op == "" {
		return r.Reason
	}
	outcome := "declined: " + r.Reason
	if r.Applied {
		outcome = "applied: " + strings.Join(r.Changes, ", ")
	}
	what := strings.TrimPrefix(r.Kind+" "+r.Name, "fold ")
	return fmt.Sprintf("%*s%d:%d %s: %s %s", 2*r.Depth, "", r.Line, r.Column, r.Op, what, outcome)
}
