package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irscope/irscope/ir"
)

// There is no list of tokens. What a run of characters means depends on where it stands: 4xf32 is a size, an x and a type,
// and 0x4 is a number except in a shape. So each rule of the parser asks for the token that it expects.

// A scanner reads tokens. Between calls, pos is at the start of one.
type scanner struct {
	src     string
	pos     int
	lastEnd int // of the token before pos
	depth   int

	sourceFile *ir.Location
	// The line of lineCursor, from which the next one is counted.
	lineCursor, lineStart, line int
}

// bailout is the panic with which parsing stops.
type bailout struct{ *ir.Diagnostic }

const (
	classLetter = 1 << iota // may start a keyword
	classDigit
	classWord // may continue a keyword
	className // may be part of %name
)

var classes = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_':
			table[c] = classLetter | classWord | className
		case c >= '0' && c <= '9':
			table[c] = classDigit | classWord | className
		case c == '$' || c == '.':
			table[c] = classWord | className
		case c == '-':
			table[c] = className
		}
	}
	return table
}()

// at returns the byte at an offset, or 0 past the end.
func (s *scanner) at(offset int) byte {
	if offset < len(s.src) {
		return s.src[offset]
	}
	return 0
}

func (s *scanner) peek() byte { return s.at(s.pos) }

func (s *scanner) startsWith(class uint8) bool { return classes[s.peek()]&class != 0 }

// span returns the end of the run of bytes of a class that starts at offset.
func (s *scanner) span(offset int, class uint8) int {
	for offset < len(s.src) && classes[s.src[offset]]&class != 0 {
		offset++
	}
	return offset
}

// take consumes the text up to end and the space after it, and returns the text.
func (s *scanner) take(end int) string {
	text := s.src[s.pos:end]
	s.lastEnd, s.pos = end, s.skipSpace(end)
	return text
}

func (s *scanner) skipSpace(i int) int {
	for src := s.src; i < len(src); {
		switch c := src[i]; {
		case c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r'):
			i++
		case c == '/' && s.at(i+1) == '/':
			i = s.lineEnd(i)
		case c >= utf8.RuneSelf:
			// Web pages and editors leave no-break spaces and byte-order marks.
			r, size := utf8.DecodeRuneInString(src[i:])
			if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) {
				return i
			}
			i += size
		default:
			return i
		}
	}
	return i
}

func (s *scanner) lineEnd(i int) int {
	if n := strings.IndexAny(s.src[i:], "\n\r"); n >= 0 {
		return i + n
	}
	return len(s.src)
}

// Pos returns the offset of the next token.
func (s *scanner) Pos() int { return s.pos }

// AtEnd reports whether no token is left.
func (s *scanner) AtEnd() bool { return s.pos == len(s.src) }

// Resume goes on reading from an offset that [Parser.Pos] returned.
func (s *scanner) Resume(pos int) { s.pos, s.lastEnd = pos, pos }

// SkipToken consumes a word, a string or one other character, and returns it.
func (s *scanner) SkipToken() string {
	if s.peek() == '"' {
		return s.take(s.stringEnd(s.pos))
	}
	return s.take(max(s.span(s.pos, classWord), min(s.pos+1, len(s.src))))
}

// Loc returns the location of an offset.
func (s *scanner) Loc(pos int) ir.Loc {
	if pos >= s.lineCursor {
		skipped := s.src[s.lineCursor:pos]
		if lines := strings.Count(skipped, "\n"); lines > 0 {
			s.line += lines
			s.lineStart = s.lineCursor + strings.LastIndexByte(skipped, '\n') + 1
		}
	} else if pos < s.lineStart {
		s.line -= strings.Count(s.src[pos:s.lineStart], "\n")
		s.lineStart = strings.LastIndexByte(s.src[:pos], '\n') + 1
	}
	s.lineCursor = pos
	return ir.Loc{Attr: s.sourceFile, Line: uint32(s.line), Col: uint32(max(0, pos-s.lineStart) + 1)}
}

func (s *scanner) errorAt(pos int, format string, args ...any) *ir.Diagnostic {
	return &ir.Diagnostic{Loc: s.Loc(pos), Message: fmt.Sprintf(format, args...)}
}

// FailAt stops parsing with an error at an offset.
func (s *scanner) FailAt(pos int, format string, args ...any) {
	panic(bailout{s.errorAt(pos, format, args...)})
}

// Fail stops parsing with an error at the next token.
func (s *scanner) Fail(format string, args ...any) { s.FailAt(s.pos, format, args...) }

// Expected stops parsing because something is missing. If the next token is on
// a later line, the error stands where the missing thing should have.
func (s *scanner) Expected(what string) {
	s.failIfMangled()
	pos := s.pos
	if s.lastEnd > 0 && (pos == len(s.src) || strings.Contains(s.src[s.lastEnd:pos], "\n")) {
		pos = s.lastEnd
	}
	s.FailAt(pos, "expected %s, but found %s", what, s.describeNext())
}

func (s *scanner) describeNext() string {
	if s.pos == len(s.src) {
		return "the end of the input"
	}
	_, size := utf8.DecodeRuneInString(s.src[s.pos:])
	end := s.pos + size
	if s.startsWith(classWord) || strings.IndexByte("%@#!^", s.peek()) >= 0 {
		end = min(s.span(end, classWord), s.pos+40)
	}
	if s.peek() == '"' {
		return "a string"
	}
	return "'" + strings.Trim(strconv.Quote(s.src[s.pos:end]), `"`) + "'"
}

// enter guards a recursive rule; the rule decrements depth when it is done.
func (s *scanner) enter() {
	s.depth++
	if s.depth > MaxNesting {
		s.Fail("nesting is deeper than the limit of %d levels", MaxNesting)
	}
}

// Peek reports whether the next token is the given keyword or punctuation.
func (s *scanner) Peek(token string) bool {
	if s.peek() != token[0] || !strings.HasPrefix(s.src[s.pos:], token) {
		return false
	}
	after := s.at(s.pos + len(token))
	if classes[token[0]]&classLetter != 0 {
		return classes[after]&classWord == 0
	}
	return token != "-" || after != '>'
}

// Accept consumes the given keyword or punctuation if it is next.
func (s *scanner) Accept(token string) bool {
	if !s.Peek(token) {
		return false
	}
	s.take(s.pos + len(token))
	return true
}

// Expect consumes the given keywords and punctuation, in order.
func (s *scanner) Expect(tokens ...string) {
	for _, token := range tokens {
		if s.Accept(token) {
			continue
		}
		if classes[token[0]]&classLetter != 0 {
			s.Fail("expected '%s', but found %s", token, s.describeNext())
		}
		s.Expected("'" + token + "'")
	}
}

// PeekKeyword returns the next token if it is a bare identifier, and otherwise "".
func (s *scanner) PeekKeyword() string {
	if !s.startsWith(classLetter) {
		return ""
	}
	return s.src[s.pos:s.span(s.pos, classWord)]
}

// Keyword consumes a bare identifier.
func (s *scanner) Keyword() string {
	if !s.startsWith(classLetter) {
		s.Expected("a keyword")
	}
	return s.take(s.span(s.pos, classWord))
}

// Name consumes a bare identifier or a string.
func (s *scanner) Name() string {
	if s.peek() == '"' {
		return s.StringLiteral()
	}
	return s.Keyword()
}

// sigilName consumes a name such as %x or ^bb0, and returns it without its sigil.
func (s *scanner) sigilName(sigil byte, what string) string {
	if s.peek() != sigil {
		s.Expected(what)
	}
	class := uint8(className)
	if classes[s.at(s.pos+1)]&classDigit != 0 {
		class = classDigit
	}
	end := s.span(s.pos+1, class)
	if end == s.pos+1 {
		s.Fail("expected a name after '%c'", sigil)
	}
	return s.take(end)[1:]
}

// SymbolName consumes @name or @"name".
func (s *scanner) SymbolName() string {
	if s.peek() != '@' {
		s.Expected("a symbol such as @name")
	}
	s.pos++
	if s.peek() != '"' && !s.startsWith(classLetter) {
		s.Fail("expected a letter, '_' or a string after '@'")
	}
	return s.Name()
}

// Commas consumes one item or more, with commas between them.
func (s *scanner) Commas(item func()) {
	for item(); s.Accept(","); {
		item()
	}
}

// List consumes any number of items between two delimiters, with commas between them.
func (s *scanner) List(open, closing string, item func()) {
	s.Expect(open)
	if s.Accept(closing) {
		return
	}
	s.Commas(item)
	if !s.Accept(closing) {
		s.Expected("',' or '" + closing + "'")
	}
}

// Ints consumes a list such as [1, 2].
func (s *scanner) Ints() (list []int64) {
	s.List("[", "]", func() { list = append(list, s.Int()) })
	return list
}

// Balanced consumes text from an opening bracket to its match, and returns it all.
func (s *scanner) Balanced() string {
	const openers, closers = "<([{", ">)]}"
	var open []byte
	for i := s.pos; i < len(s.src); i++ {
		c := s.src[i]
		switch {
		case c == '"':
			i = s.stringEnd(i) - 1
		case c == '-' && s.at(i+1) == '>':
			i++
		case strings.IndexByte(openers, c) >= 0:
			open = append(open, closers[strings.IndexByte(openers, c)])
		case strings.IndexByte(closers, c) >= 0:
			if len(open) == 0 || open[len(open)-1] != c {
				s.FailAt(i, "'%c' does not match the bracket that is open here", c)
			}
			open = open[:len(open)-1]
			if len(open) == 0 {
				return s.take(i + 1)
			}
		}
	}
	s.Fail("'%c' is never closed", s.peek())
	return ""
}
