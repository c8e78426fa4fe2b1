// Package visual turns a compilation into things to look at: a timeline of
// steps, diffs between them, and the lineage of each op.
//
// A Timeline comes from running the compiler ([Compile]) or from a log of another
// compiler (package logs). Either way each step is a Listing: lines of text that
// know, where they can, which op they show. Everything else works on listings.
package visual

import (
	"slices"
	"strings"
	"sync"
)

// An Op stands for one op throughout a timeline. Ops are numbered from 1 in the
// order that they were first printed; 0 is no op.
type Op int32

// A Line is one line of a listing.
type Line struct {
	Text string
	// Op is the innermost op that the line shows or, in the back end, stems from.
	Op Op
	// Parent is the op whose region holds Op.
	Parent Op
	// Source is the line of the user's source that Op stems from, or 0.
	Source int32
	// Loops is the depth of loops around a machine instruction.
	Loops int32
}

// A Listing is the text of one step. It does not change once made.
type Listing struct {
	Lines []Line
	// Identity says how lines are matched with those of another listing.
	Identity Identity
	// Skipped is the number of lines before the first, in part of a listing.
	Skipped int

	findFunctions sync.Once
	functions     []Section
}

// An Identity is a way to recognise a line in another listing.
type Identity uint8

const (
	// ByText matches equal lines.
	ByText Identity = iota
	// ByShape matches lines that are equal but for the names of values and blocks.
	ByShape
	// ByOp matches the lines of one op, whatever their text.
	ByOp
)

// NewListing splits text into lines that belong to no op.
func NewListing(text string, identity Identity) *Listing {
	text = strings.TrimRight(text, "\r\n")
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, Line{Text: strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")})
	}
	return &Listing{Lines: lines, Identity: identity}
}

// String returns the listing's text.
func (l *Listing) String() string {
	size := len(l.Lines)
	for _, line := range l.Lines {
		size += len(line.Text)
	}
	var text strings.Builder
	text.Grow(size)
	for _, line := range l.Lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// A Section is the lines From up to To of a listing, which define one function.
type Section struct {
	Name     string
	From, To int
}

// Functions finds the listing's functions by their text alone, so that it also
// works on dialects that we cannot parse, and on assembly.
func (l *Listing) Functions() []Section {
	l.findFunctions.Do(func() {
		for i := 0; i < len(l.Lines); i++ {
			if name, ok := FunctionName(l.Lines[i].Text); ok {
				end := l.endOfFunction(i)
				l.functions = append(l.functions, Section{name, i, end})
				i = end - 1
			}
		}
	})
	return l.functions
}

func (l *Listing) endOfFunction(start int) int {
	header := l.Lines[start].Text
	isLabel := strings.HasSuffix(header, ":")
	if !isLabel && !strings.HasSuffix(header, "{") {
		return start + 1
	}
	for i := start + 1; i < len(l.Lines); i++ {
		text := l.Lines[i].Text
		if isLabel {
			if _, startsNext := FunctionName(text); startsNext {
				return i
			}
		} else if indent := indentOf(text); indent <= indentOf(header) && strings.HasPrefix(text[indent:], "}") {
			return i + 1
		}
	}
	return len(l.Lines)
}

// FunctionName returns the name that a line such as `func.func @name(` or the
// assembly label `name:` defines.
func FunctionName(line string) (string, bool) {
	if label, ok := strings.CutSuffix(line, ":"); ok && label != "" && !strings.ContainsAny(label[:1], " \t.^#/") {
		return strings.Trim(label, `"`), true
	}
	opName, rest, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
	if !strings.HasSuffix(opName, "func") {
		return "", false
	}
	_, symbol, ok := strings.Cut(rest, "@")
	name, _, _ := strings.Cut(symbol, "(")
	return strings.Trim(name, `" {`), ok
}

// Only returns the part of the listing that defines a function: all of it for "".
func (l *Listing) Only(function string) *Listing {
	if function == "" {
		return l
	}
	for _, section := range l.Functions() {
		if section.Name == function {
			return &Listing{Lines: l.Lines[section.From:section.To], Identity: l.Identity, Skipped: section.From}
		}
	}
	return &Listing{Identity: l.Identity}
}

// Foreign returns the listing as another compilation may compare with it: without its ops.
func (l *Listing) Foreign() *Listing {
	if l.Identity == ByOp {
		return NewListing(l.String(), ByShape)
	}
	return NewListing(l.String(), l.Identity)
}

// Contains reports whether some line holds text.
func (l *Listing) Contains(text string) bool {
	for _, line := range l.Lines {
		if strings.Contains(line.Text, text) {
			return true
		}
	}
	return false
}

// SameText reports whether two listings read the same, indentation aside.
func (l *Listing) SameText(other *Listing) bool {
	return l == other || slices.EqualFunc(l.Lines, other.Lines, func(a, b Line) bool { return a.trimmed() == b.trimmed() })
}

func (l Line) trimmed() string { return l.Text[indentOf(l.Text):] }

func indentOf(text string) int {
	n := 0
	for n < len(text) && (text[n] == ' ' || text[n] == '\t') {
		n++
	}
	return n
}
