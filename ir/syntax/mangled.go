package syntax

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/irscope/irscope/ir"
)

// These checks run only once parsing has failed. They name what copying from
// a page or a document did to the text.

const typographicQuotes = "“”„‟″‘’"

func (s *scanner) failIfMangled() {
	if r, _ := utf8.DecodeRuneInString(s.src[s.pos:]); strings.ContainsRune(typographicQuotes, r) {
		err := s.errorAt(s.pos, `%c is a typographic quote, as word processors and web pages make; MLIR needs a plain "`, r)
		end := s.lineEnd(s.pos)
		straighten := func(r rune) rune {
			if strings.ContainsRune(typographicQuotes, r) {
				return '"'
			}
			return r
		}
		err.Fix = &ir.Fix{
			Title: "Use plain quotes", Start: s.pos, End: end, Text: strings.Map(straighten, s.src[s.pos:end]),
		}
		panic(bailout{err})
	}
	if s.peek() == '\x1b' {
		err := s.errorAt(s.pos, "this is a terminal's colour code; save the output without colours")
		plain := regexp.MustCompile("\x1b\\[[0-9;]*[mK]").ReplaceAllString(s.src, "")
		err.Fix = &ir.Fix{Title: "Remove the colour codes", End: len(s.src), Text: plain}
		panic(bailout{err})
	}
	lineStart := strings.LastIndexByte(s.src[:s.pos], '\n') + 1
	lineIsNumbered := s.startsWith(classDigit) && s.skipSpace(lineStart) == s.pos
	firstLineIsNumbered := classes[s.at(s.skipSpace(0))]&classDigit != 0
	if lineIsNumbered && firstLineIsNumbered {
		err := s.errorAt(s.pos, "this line starts with a number; if line numbers were pasted with the code, remove them")
		err.Fix = &ir.Fix{Title: "Remove the line numbers", End: len(s.src), Text: withoutLineNumbers(s.src)}
		panic(bailout{err})
	}
}

func withoutLineNumbers(source string) string {
	var clean strings.Builder
	for line := range strings.Lines(source) {
		numbered := strings.TrimLeft(line, " \t")
		if rest := strings.TrimLeft(numbered, "0123456789"); rest != numbered {
			line = strings.TrimLeft(strings.TrimPrefix(rest, " |"), ":.|")
			if line != "" && (line[0] == ' ' || line[0] == '\t') {
				line = line[1:]
			}
		}
		clean.WriteString(line)
	}
	return clean.String()
}

// failIfNotText refuses input that is not MLIR's text at all.
func (s *scanner) failIfNotText() {
	switch {
	case len(s.src) > MaxSourceBytes:
		s.FailAt(0, "the input is larger than the limit of %d MiB", MaxSourceBytes>>20)
	case strings.HasPrefix(s.src, "ML\xefR"):
		s.FailAt(0, "this is MLIR bytecode, and only text can be read; convert it with: mlir-opt FILE -o FILE.mlir")
	case strings.HasPrefix(s.src, "\xff\xfe"), strings.HasPrefix(s.src, "\xfe\xff"):
		s.FailAt(0, "this file is saved as UTF-16; save it as UTF-8")
	}
}
