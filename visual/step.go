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
	// Assumes says what the pass took for granted of this IR.
	Assumes string `json:"assumes,omitempty"`
	// Scope is the function that a logged pass ran on, if not on everything.
	Scope string `json:"scope,omitempty"`
	// Automatic marks the passes that finish the lowering after the user's own.
	Automatic bool `json:"automatic,omitempty"`
	// Partial marks a stage within a pass, such as one op of a transform schedule.
	Partial bool `json:"partial,omitempty"`
	// Handles are the ops that such a stage points at.
	Handles []Op `json:"handles,omitempty"`
	// Fresh marks the first step in its language, which is not compared with the one before.
	Fresh   bool `json:"fresh,omitempty"`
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

	handles []ir.OpID // which Handles numbers
	idle    bool      // the pass left the IR alone, so there is no need to look at it
}

// IsIR reports whether the step's text is MLIR.
func (s *Step) IsIR() bool { return s.Kind == Input || s.Kind == Pass }

// A DialectCount is the number of a dialect's ops in a step.
type DialectCount struct {
	Name string `json:"name"`
	Ops  int    `json:"ops"`
}

// CountLines fills in a step's figures from its text alone. A line counts as
// kept if one like it was there before, anywhere: unlike a diff, that takes
// linear time, and every step needs it.
func (s *Step) CountLines() {
	s.Size = len(s.After.Lines)
	s.Changed = !s.Before.SameText(s.After)
	if !s.Changed {
		return
	}
	key := Line.textKey
	if s.After.Identity == ByShape {
		key = Line.shapeKey
	}
	surplus := map[lineKey]int32{}
	count := func(line Line, n int32) {
		k := key(line)
		surplus[k] += n
		if surplus[k] == 0 {
			delete(surplus, k) // which keeps the map small, and quick
		}
	}
	// Going through both at the same pace lets most lines cancel out soon.
	for old, new := s.Before.Lines, s.After.Lines; len(old)+len(new) > 0; {
		switch {
		case len(old) > 0 && len(new) > 0 && old[0].Text == new[0].Text:
			old, new = old[1:], new[1:]
		case len(new) == 0, len(old)*len(s.After.Lines) > len(new)*len(s.Before.Lines): // a larger share of old is left
			count(old[0], -1)
			old = old[1:]
		default:
			count(new[0], 1)
			new = new[1:]
		}
	}
	for _, n := range surplus {
		s.Added += int(max(n, 0))
		s.Removed += int(max(-n, 0))
	}
}

// A Census counts ops by dialect.
type Census map[string]int

// Add counts some ops of one kind, given its full name.
func (c Census) Add(opName string, count int) {
	if dialect, _, ok := strings.Cut(opName, "."); ok && dialect != "builtin" {
		c[dialect] += count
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
		before := step.Index > 0 && contains(step.Before)
		if now := contains(step.After); now != before {
			sightings = append(sightings, Sighting{step.Index, now})
		}
	}
	return sightings
}
