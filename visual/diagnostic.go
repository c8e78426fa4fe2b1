package visual

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// A Severity is the weight of a diagnostic.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Remark  Severity = "remark"
	Note    Severity = "note"
)

// Enum lists the severities, for the page's types.
func (Severity) Enum() []string {
	return []string{string(Error), string(Warning), string(Remark), string(Note)}
}

// A Diagnostic is a message about a place in the user's text. Lines and columns
// count from 1, columns in bytes; line 0 is no place.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Message  string   `json:"message"`
	// In is "pipeline" or "patterns" when the place is not in the source.
	In string `json:"in,omitempty"`
	// Step is the index of the step that reported it.
	Step  int          `json:"step,omitempty"`
	Notes []Diagnostic `json:"notes,omitempty"`
	Fix   *Fix         `json:"fix,omitempty"`
}

// A Fix mends a fault by replacing the text between two places with Text.
type Fix struct {
	Title     string `json:"title"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

// report passes on the diagnostics in an error, which may be nil.
func (r *run) report(err error) {
	if r.onDiagnostic == nil {
		return
	}
	for _, d := range ir.Diagnostics(err) {
		r.onDiagnostic(r.convert(d))
	}
}

func (r *run) convert(d *ir.Diagnostic) Diagnostic {
	converted := Diagnostic{
		Severity: Severity(d.Severity.String()), Line: int(d.Loc.Line), Column: int(d.Loc.Col), Message: d.Message,
	}
	if d.Severity != ir.Error && d.Severity != ir.Note {
		converted.Step = r.steps
	}
	text := r.job.Source
	if file := d.Loc.Attr; file != nil && file.Kind == ir.SourceText && file.Name != sourceFile {
		converted.In, text = file.Name, r.job.Patterns // a fault in the pipeline has no fix
	}
	for _, note := range d.Notes {
		converted.Notes = append(converted.Notes, r.convert(note))
	}
	if fix := d.Fix; fix != nil {
		converted.Fix = &Fix{Title: fix.Title, Text: fix.Text}
		converted.Fix.Line, converted.Fix.Column = placeOf(text, fix.Start)
		converted.Fix.EndLine, converted.Fix.EndColumn = placeOf(text, fix.End)
	}
	return converted
}

func placeOf(text string, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return strings.Count(before, "\n") + 1, len(before) - strings.LastIndexByte(before, '\n')
}
