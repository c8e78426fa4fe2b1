package cli

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/irscope/irscope/ir"
)

// expectations checks diagnostics against comments such as
// "expected-error @+1 {{some text}}", for --verify-diagnostics.
type expectations struct {
	wanted     []*expectation
	unexpected []error
}

type expectation struct {
	severity  string
	line, own int // that it points at, and that it stands on
	text      string
	pattern   *regexp.Regexp
	met       bool
}

var expectationSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`expected-(error|warning|remark|note)(-re)? *` +
		`(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}`)
})

func parseExpectations(text string, firstLine int) *expectations {
	e := &expectations{}
	var below []*expectation
	line, lastCode := firstLine-1, 0
	for content := range strings.Lines(text) {
		line++
		match := expectationSyntax().FindStringSubmatch(content)
		if match == nil {
			for _, waiting := range below {
				waiting.line = line
			}
			below, lastCode = nil, line
			continue
		}
		wanted := &expectation{severity: match[1], own: line, text: match[4]}
		var err error
		wanted.pattern, err = messagePattern(wanted.text, match[2] != "")
		if err != nil {
			e.unexpected = append(e.unexpected, ir.Loc{Line: uint32(line), Col: 1}.Errorf("%v", err))
			continue
		}
		switch offset, _ := strconv.Atoi(match[3]); match[3] {
		case "above":
			wanted.line = lastCode
		case "below":
			below = append(below, wanted)
		case "unknown":
		default:
			wanted.line = line + offset
		}
		e.wanted = append(e.wanted, wanted)
	}
	return e
}

// messagePattern matches text literally but, if allowed, for regular expressions in double braces.
func messagePattern(text string, allowRegex bool) (*regexp.Regexp, error) {
	pattern := ""
	for allowRegex && strings.Contains(text, "{{") {
		literal, rest, _ := strings.Cut(text, "{{")
		expression, after, _ := strings.Cut(rest, "}}")
		pattern, text = pattern+regexp.QuoteMeta(literal)+"(?:"+expression+")", after
	}
	return regexp.Compile(pattern + regexp.QuoteMeta(text))
}

func (e *expectations) observe(d *ir.Diagnostic) {
	matched := false
	for _, wanted := range e.wanted {
		isThere := wanted.line == int(d.Loc.Line) && wanted.severity == d.Severity.String()
		if isThere && wanted.pattern.MatchString(d.Message) {
			wanted.met, matched = true, true
		}
	}
	// Notes only add detail to a diagnostic, so they need not be expected.
	if !matched && d.Severity != ir.Note {
		e.unexpected = append(e.unexpected, d.Loc.Errorf("unexpected %v: %s", d.Severity, d.Message))
	}
	for _, note := range d.Notes {
		e.observe(note)
	}
}

func (e *expectations) verdict() error {
	faults := e.unexpected
	for _, wanted := range e.wanted {
		if !wanted.met {
			comment := ir.Loc{Line: uint32(wanted.own), Col: 1}
			faults = append(faults, comment.Errorf("expected %s %q was not produced", wanted.severity, wanted.text))
		}
	}
	return errors.Join(faults...)
}
