package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const module = "github.com/irscope/irscope/"

// A profile holds, for each file, the blocks of statements that some test ran.
//
// Go counts whole blocks. So in "return holds || fail(...)" the call counts as run even if it never was: give an
// error a statement of its own.
type profile map[string][]block

type block struct{ start, end position }

type position struct{ line, column int }

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.line, other.line), cmp.Compare(p.column, other.column))
}

// parseProfile reads what go test -coverprofile writes: lines of "file:line.column,line.column statements count".
func parseProfile(text string) (profile, error) {
	ran := profile{}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "mode:") || strings.HasSuffix(line, " 0\n") {
			continue
		}
		file, span, _ := strings.Cut(strings.TrimPrefix(line, module), ":")
		var b block
		if _, err := fmt.Sscanf(span, "%d.%d,%d.%d", &b.start.line, &b.start.column, &b.end.line, &b.end.column); err != nil {
			return nil, fmt.Errorf("%q is no line of a coverage profile: %w", line, err)
		}
		ran[file] = append(ran[file], b)
	}
	return ran, nil
}

func (p profile) reaches(s site) bool {
	return slices.ContainsFunc(p[s.file], func(b block) bool { return b.start.compare(s.at) <= 0 && s.at.compare(b.end) < 0 })
}
