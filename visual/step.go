package visual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A StepKind says what made a step.
type StepKind string

// The kinds of step, in the order that they come.
const (
	Input    StepKind = "input"
	Pass     StepKind = "pass"
	Stage    StepKind = "stage"
	Assembly StepKind = "assembly"
)

// Enum lists the kinds, for the page's types.
func (StepKind) Enum() []string {
	return []string{string(Input), string(Pass), string(Stage), string(Assembly)}
}

// A Step is the input, or the outcome of one pass or one stage of the back end.
type Step struct {
	Index   int      `json:"index"`
	Kind    StepKind `json:"kind"`
	Name    string   `json:"name"`
	Options string   `json:"options,omitempty"`
	// Summary says what a stage of the back end does.
	Summary string `json:"summary,omitempty"`
	// Scope is the function that a logged pass ran on, if not on everything.
	Scope string `json:"scope,omitempty"`
	// Automatic marks the passes that finish the lowering after the user's own.
	Automatic bool `json:"automatic,omitempty"`
	// Partial marks a stage within a pass, such as one op of a transform schedule.
	Partial bool `json:"partial,omitempty"`
	// Handles are the ops that such a stage points at.
	Handles []Op `json:"handles,omitempty"`
	Changed bool `json:"changed"`
	Failed  bool `json:"failed,omitempty"`
	// Size, Added and Removed count ops or, where there are none, lines.
	Size     int            `json:"size"`
	Added    int            `json:"added"`
	Removed  int            `json:"removed"`
	Micros   int64          `json:"micros"`
	Dialects []DialectCount `json:"dialects,omitempty"`

	// After is the step's text, and Before what it is compared with by default.
	Before *Listing `json:"-"`
	After  *Listing `json:"-"`

	lit []*ir.Op // until they are numbered as Handles
}

// IsIR reports whether the step's text is MLIR.
func (s *Step) IsIR() bool { return s.Kind == Input || s.Kind == Pass }

// A DialectCount is the number of a dialect's ops in a step.
type DialectCount struct {
	Name string `json:"name"`
	Ops  int    `json:"ops"`
}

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

// CountLines fills in a step's figures from its text alone. A line counts as
// kept if one like it was there before, anywhere: unlike a diff, that takes
// linear time, and every step needs it.
func (s *Step) CountLines() {
	key := Line.trimmed
	if s.After.Identity == ByShape {
		key = Line.Shape
	}
	s.Size = len(s.After.Lines)
	s.Changed = !s.Before.SameText(s.After)
	if !s.Changed {
		return
	}
	surplus := make(map[string]int)
	for _, line := range s.After.Lines {
		surplus[key(line)]++
	}
	for _, line := range s.Before.Lines {
		surplus[key(line)]--
	}
	for _, n := range surplus {
		s.Added += max(n, 0)
		s.Removed += max(-n, 0)
	}
}

// A Census counts ops by dialect.
type Census map[string]int

// Add counts one op, given its full name.
func (c Census) Add(opName string) {
	if dialect, _, ok := strings.Cut(opName, "."); ok && dialect != "builtin" {
		c[dialect]++
	}
}

// Sorted returns the counts in the order of their names.
func (c Census) Sorted() []DialectCount {
	counts := make([]DialectCount, 0, len(c))
	for name, ops := range c {
		counts = append(counts, DialectCount{name, ops})
	}
	slices.SortFunc(counts, func(a, b DialectCount) int { return cmp.Compare(a.Name, b.Name) })
	return counts
}

// A Sighting is a step at which a text appears or goes.
type Sighting struct {
	Step    int  `json:"step"`
	Appears bool `json:"appears"`
}

// Search returns the steps at which text appears or goes.
func Search(steps []*Step, text string) []Sighting {
	sightings := []Sighting{}
	holds := map[*Listing]bool{}
	contains := func(listing *Listing) bool {
		if _, known := holds[listing]; !known {
			holds[listing] = listing.Contains(text)
		}
		return holds[listing]
	}
	for _, step := range steps {
		if now := contains(step.After); now != (step.Index > 0 && contains(step.Before)) {
			sightings = append(sightings, Sighting{step.Index, now})
		}
	}
	return sightings
}
