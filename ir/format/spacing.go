package format

import "strings"

// A Spacer decides where a custom form has spaces, by MLIR's rules: words and values stand apart, and brackets and
// commas hug their neighbours. Tell it of each element in turn.
type Spacer struct {
	// Open is set while the next element may be preceded by a space.
	Open             bool
	afterPunctuation bool
}

// Literal reports whether a space precedes a literal.
func (s *Spacer) Literal(text string) bool {
	isOneOf := func(set string) bool { return len(text) == 1 && strings.Contains(set, text) }
	hugging := "<>(){}[],"
	if s.afterPunctuation {
		hugging = ">)}],"
	}
	spaced := s.Open && !isOneOf(hugging)
	s.Open, s.afterPunctuation = !isOneOf("<({["), !isWordly(rune(text[0]))
	return spaced
}

// Space takes note of a [Space], which replaces the space that the rules would give.
func (s *Spacer) Space(text string) { s.Open, s.afterPunctuation = false, text != " " }

// Value reports whether a space precedes an element that is not a literal.
func (s *Spacer) Value() bool {
	spaced := s.Open || !s.afterPunctuation
	s.Open, s.afterPunctuation = true, false
	return spaced
}

// Dictionary takes note of an attribute dictionary, which brings its own space.
func (s *Spacer) Dictionary() { s.afterPunctuation = false }
