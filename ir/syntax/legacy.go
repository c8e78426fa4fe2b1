package syntax

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/irscope/irscope/ir"
)

// The web is full of IR for older versions of MLIR. None of it is accepted, as
// mlir-opt would not, but an error on such a line says how it is written now and
// offers to update the whole file. All of this runs only once reading has failed.

// maxLegacyLine keeps large constants from being searched.
const maxLegacyLine = 2000

const updateTitle = "Update the file to today's syntax"

type modernizer struct {
	opName      *regexp.Regexp // what precedes an op's name, the name, and what follows
	renamed     map[string]string
	respellings []respelling
}

var legacy = sync.OnceValue(func() *modernizer {
	m := &modernizer{
		opName:  regexp.MustCompile(`^(\s*(?:%[^=]*=\s*)?"?)([a-z][\w.]*)((?:[^=\s]|\s+[^=\s]|\s*$).*)?$`),
		renamed: map[string]string{}, respellings: respellings(),
	}
	for _, group := range renamedOps {
		for entry := range strings.FieldsSeq(group.names) {
			old, now, _ := strings.Cut(entry, "=")
			m.renamed[old] = group.dialect + "." + cmp.Or(now, old)
			if !strings.Contains(old, ".") {
				m.renamed["std."+old] = m.renamed[old]
			}
		}
	}
	return m
})

// line returns a line as it is written today. With qualify, a call gets the dialect
// that it now needs everywhere but directly in a function.
func (m *modernizer) line(line string, qualify bool) string {
	code, _, _ := strings.Cut(line, "//")
	code = strings.TrimRight(code, " \t\r\n")
	rest := line[len(code):]
	if len(code) > maxLegacyLine {
		return line
	}
	if parts := m.opName.FindStringSubmatch(code); parts != nil {
		name := parts[2]
		if qualify && name == "call" {
			name = "std.call"
		}
		code = parts[1] + cmp.Or(m.renamed[name], name) + parts[3]
	}
	for _, r := range m.respellings {
		code = r.old.ReplaceAllStringFunc(code, func(old string) string { return r.now(r.old.FindStringSubmatch(old)) })
	}
	if strings.Contains(line, "constant @") && !strings.Contains(line, "std.") {
		return line // func.constant still goes without its prefix
	}
	return code + rest
}

// explainLegacy rewords the errors that stand on lines of older syntax.
func (p *Parser) explainLegacy() {
	lines := strings.SplitAfter(strings.TrimPrefix(p.src, byteOrderMark), "\n")
	update := sync.OnceValue(func() *ir.Fix {
		var updated []string
		for _, line := range lines {
			updated = append(updated, legacy().line(line, true))
		}
		text := strings.Join(updateParallelLoops(updated, 0), "")
		return &ir.Fix{Title: updateTitle, End: len(p.src), Text: text}
	})
	for _, err := range p.errors {
		d := ir.Diagnostics(err)[0]
		index := int(d.Loc.Line) - max(1, p.options.FirstLine)
		if index < 0 || index >= len(lines) {
			continue
		}
		isOld := func(i int) bool { return legacy().line(lines[i], false) != lines[i] }
		// An op that has gained a clause is found wanting only at the start of the next line.
		startsLine := int(d.Loc.Col) == indentation(lines[index])+1
		followsOldLine := index > 0 && startsLine && isOld(index-1)
		if followsOldLine && strings.HasPrefix(d.Message, "expected") {
			index--
			d.Loc.Line, d.Loc.Col = d.Loc.Line-1, uint32(indentation(lines[index])+1)
		}
		if isOld(index) {
			now := strings.TrimSpace(legacy().line(lines[index], false))
			d.Message = "this is the syntax of an older MLIR; it is now: " + now
			d.Fix = update()
		}
	}
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
