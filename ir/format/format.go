// Package format reads the declarative language in which definitions state their custom form.
//
// It knows the language's grammar and its rules for spaces, but not what the names in a format stand for. Package
// syntax binds them to the parts of an op, and package ir to the parameters of a type or attribute.
//
//	format  = element*
//	element = ( `literal` | $variable | directive | group ) ^?
//	directive = word ( <name> )? ( "(" format ( ( "," | "|" ) format )* ")" )?
//	group   = "(" format ")" ( ":" "(" format ")" )? "?"
package format

import (
	"fmt"
	"strings"
	"unicode"
)

// A Kind is a sort of [Element].
type Kind uint8

// The kinds.
const (
	Literal   Kind = iota // `to`
	Space                 // ``, ` ` or `\n`
	Variable              // $name
	Directive             // attr-dict, type($x), custom<List>($x)
	Group                 // ( `to` $x^ )?
)

// An Element is one part of a format.
type Element struct {
	Kind Kind
	// Text is that of a literal or space, or the name of a variable or directive.
	Text string
	// Name is what a directive has in angle brackets.
	Name string
	// Parts are the arguments of a directive. A group has its body, and perhaps what stands in its absence.
	Parts [][]*Element
	// IsAnchor marks the element whose presence decides whether its group is written.
	IsAnchor bool
}

// Parse returns the elements of a format.
func Parse(text string) ([]*Element, error) {
	r := reader{rest: text}
	elements := r.sequence()
	if r.rest != "" {
		r.fail("unexpected text")
	}
	return elements, r.err
}

// A reader consumes its text. After the first error no text is left, so that every loop ends.
type reader struct {
	rest string
	err  error
}

func (r *reader) fail(why string) {
	if r.err == nil {
		r.err = fmt.Errorf("%s at %q", why, r.rest)
	}
	r.rest = ""
}

func (r *reader) accept(token string) (ok bool) {
	r.rest, ok = strings.CutPrefix(strings.TrimSpace(r.rest), token)
	return ok
}

func (r *reader) expect(token string) {
	if !r.accept(token) {
		r.fail("expected '" + token + "'")
	}
}

func (r *reader) word() string {
	start := strings.TrimSpace(r.rest)
	r.rest = strings.TrimLeftFunc(start, func(c rune) bool { return isWordly(c) || unicode.IsDigit(c) || c == '-' })
	if len(r.rest) == len(start) {
		r.fail("expected a name")
		return ""
	}
	return start[:len(start)-len(r.rest)]
}

func isWordly(c rune) bool { return unicode.IsLetter(c) || c == '_' }

func (r *reader) sequence() (elements []*Element) {
	for {
		r.rest = strings.TrimSpace(r.rest)
		if r.rest == "" || strings.ContainsAny(r.rest[:1], "),|") {
			return elements
		}
		e := r.element()
		e.IsAnchor = r.accept("^")
		elements = append(elements, e)
	}
}

func (r *reader) element() *Element {
	switch {
	case r.accept("`"):
		return r.literal()
	case r.accept("$"):
		return &Element{Kind: Variable, Text: r.word()}
	case r.accept("("):
		return r.group()
	}
	return r.directive()
}

func (r *reader) literal() *Element {
	text, rest, closed := strings.Cut(r.rest, "`")
	if !closed {
		r.fail("a literal is not closed")
	}
	r.rest = rest
	if text == "" || text == " " || text == `\n` {
		return &Element{Kind: Space, Text: text}
	}
	return &Element{Kind: Literal, Text: text}
}

func (r *reader) group() *Element {
	e := &Element{Kind: Group, Parts: [][]*Element{r.sequence(), nil}}
	if e.Anchor() == nil {
		r.fail("an optional group needs an anchor, marked with ^")
	}
	r.expect(")")
	if r.accept(":") {
		r.expect("(")
		e.Parts[1] = r.sequence()
		r.expect(")")
	}
	r.expect("?")
	return e
}

// Anchor returns the element that decides whether a group is written.
func (e *Element) Anchor() *Element {
	for _, child := range e.Parts[0] {
		if child.IsAnchor {
			return child
		}
	}
	return nil
}

// directive reads its brackets only if they touch its word: after a space, a parenthesis opens a group.
func (r *reader) directive() *Element {
	e := &Element{Kind: Directive, Text: r.word()}
	if strings.HasPrefix(r.rest, "<") {
		r.expect("<")
		e.Name = r.word()
		r.expect(">")
	}
	if strings.HasPrefix(r.rest, "(") {
		r.expect("(")
		for more := !r.accept(")"); more; {
			e.Parts = append(e.Parts, r.sequence())
			more = r.accept(",") || r.accept("|")
			if !more {
				r.expect(")")
			}
		}
	}
	return e
}
