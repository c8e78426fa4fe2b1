package ir

import (
	"errors"
	"fmt"
)

// Severity ranks a [Diagnostic].
type Severity uint8

// The severities, gravest first.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "remark", "note"}[s] }

// A Diagnostic is a message about a place in the IR. It is also an error.
type Diagnostic struct {
	Severity Severity
	Loc      Loc
	Op       OpID // the op that it is about, or 0
	Message  string
	Notes    []*Diagnostic
	Fix      *Fix
}

// A Fix mends the source by replacing the bytes from Start up to End.
type Fix struct {
	Title      string
	Start, End int
	Text       string
}

func (d *Diagnostic) Error() string {
	return fmt.Sprintf("%d:%d: %v: %s", d.Loc.Line, d.Loc.Col, d.Severity, d.Message)
}

// Errorf returns an error at a location.
func (l Loc) Errorf(format string, args ...any) error {
	return &Diagnostic{Loc: l, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error at the op. The message continues "'dialect.name' op ".
func (op *Op) Errorf(format string, args ...any) error {
	return op.Diagnose(Error, "'%s' op %s", op.Def.Name, fmt.Sprintf(format, args...))
}

// Diagnose returns a diagnostic at the op.
func (op *Op) Diagnose(severity Severity, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: severity, Loc: op.Loc, Op: op.id, Message: fmt.Sprintf(format, args...)}
}

// WithNote adds a note that points at another place to a diagnostic.
func WithNote(err error, at Loc, format string, args ...any) error {
	if d := (*Diagnostic)(nil); errors.As(err, &d) {
		d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: at, Message: fmt.Sprintf(format, args...)})
	}
	return err
}

// Diagnostics flattens an error, perhaps made by [errors.Join], into
// diagnostics. An error of another kind becomes one without a place.
func Diagnostics(err error) (list []*Diagnostic) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			list = append(list, Diagnostics(part)...)
		}
		return list
	}
	if d := (*Diagnostic)(nil); errors.As(err, &d) {
		return []*Diagnostic{d}
	}
	if err != nil {
		list = append(list, &Diagnostic{Message: err.Error()})
	}
	return list
}

// Plural returns a count with its noun: "1 result", "2 results".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
