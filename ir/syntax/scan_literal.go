package syntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
)

// StringLiteral consumes a string and returns its value.
func (s *scanner) StringLiteral() string {
	if s.peek() != '"' {
		s.Expected("a string")
	}
	start := s.pos
	text := s.take(s.stringEnd(start))
	text = text[1 : len(text)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	var value []byte
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' {
			value = append(value, text[i])
		} else if short := strings.IndexByte(`nt"\`, text[i+1]); short >= 0 {
			value = append(value, "\n\t\"\\"[short])
			i++
		} else if code, err := strconv.ParseUint(text[i+1:min(i+3, len(text))], 16, 8); err == nil && i+2 < len(text) {
			value = append(value, byte(code))
			i += 2
		} else {
			s.FailAt(start+1+i, `unknown escape; a string has \n, \t, \", \\ and \ with two hexadecimal digits`)
		}
	}
	return string(value)
}

// stringEnd returns the offset after the string that starts at start.
func (s *scanner) stringEnd(start int) int {
	for i := start + 1; i < len(s.src) && s.src[i] != '\n'; i++ {
		switch s.src[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	s.FailAt(start, "this string is not closed on its line")
	return 0
}

// A number is a numeric literal, not yet given a type.
type number struct {
	pos            int
	digits         string // without the sign or 0x
	negative       bool
	isHex, isFloat bool
}

// PeekNumber reports whether a number is next.
func (s *scanner) PeekNumber() bool { return s.startsWith(classDigit) || s.Peek("-") }

func isHexDigit(c byte) bool { return classes[c]&classDigit != 0 || c|0x20 >= 'a' && c|0x20 <= 'f' }

func (s *scanner) number() number {
	n := number{pos: s.pos, negative: s.Accept("-")}
	if !s.startsWith(classDigit) {
		s.Fail("expected a number, but found %s", s.describeNext())
	}
	end := s.span(s.pos, classDigit)
	switch {
	case s.src[s.pos:end] == "0" && s.at(end) == 'x' && isHexDigit(s.at(end+1)):
		n.isHex, s.pos = true, end+1
		for end++; isHexDigit(s.at(end)); {
			end++
		}
	case s.at(end) == '.':
		n.isFloat, end = true, s.span(end+1, classDigit)
		exponent := end + 1
		if sign := s.at(exponent); sign == '-' || sign == '+' {
			exponent++
		}
		if s.at(end)|0x20 == 'e' && classes[s.at(exponent)]&classDigit != 0 {
			end = s.span(exponent, classDigit)
		}
	}
	n.digits = s.take(end)
	return n
}

func (n number) base() int {
	if n.isHex {
		return 16
	}
	return 10
}

// Int consumes an integer that fits in 64 bits.
func (s *scanner) Int() int64 {
	n := s.number()
	magnitude, err := strconv.ParseUint(n.digits, n.base(), 64)
	switch {
	case n.isFloat:
		s.FailAt(n.pos, "expected an integer, but found a float")
	case err == nil && n.negative && magnitude <= -math.MinInt64:
		return -int64(magnitude)
	case err != nil || magnitude > math.MaxInt64:
		s.FailAt(n.pos, "this integer does not fit in 64 bits")
	}
	return int64(magnitude)
}

// Size consumes an integer, or '?' for [ir.Dynamic].
func (s *scanner) Size() int64 {
	if s.Accept("?") {
		return ir.Dynamic
	}
	return s.Int()
}
