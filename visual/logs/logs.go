// Package logs reads the --mlir-print-ir-after-all log of any MLIR compiler as a
// timeline. It works on the text alone, so the dialects need not be ours.
package logs

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/irscope/irscope/visual"
)

const marker = "IR Dump "

// Is reports whether text holds a dump's header.
func Is(text string) bool {
	_, _, _, found := nextHeader(text)
	return found
}

// HasAfter reports whether a log has dumps from after passes, and not only from before them.
func HasAfter(log string) bool { return strings.Contains(log, marker+"After ") }

// A Dump is one printing of the IR.
type Dump struct {
	// Pass is the pass's flag if the header gives it, or else its class name.
	Pass, Options  string
	Before, Failed bool
	// Function is the name of the function that was dumped by itself, if one was.
	Function string
	IR       *visual.Listing
}

// Dumps returns a log's dumps, without the other output between them.
func Dumps(log string) iter.Seq[Dump] {
	return func(yield func(Dump) bool) {
		_, header, rest, found := nextHeader(log)
		for found {
			dump := parseHeader(header)
			var body string
			body, header, rest, found = nextHeader(rest)
			dump.IR, dump.Function = extractIR(body)
			if len(dump.IR.Lines) > 0 && !yield(dump) {
				return
			}
		}
	}
}

// nextHeader cuts text around the first header, of which it returns what follows the marker.
func nextHeader(text string) (before, header, after string, found bool) {
	for from := 0; ; {
		at := strings.Index(text[from:], marker)
		if at < 0 {
			return text, "", "", false
		}
		at += from
		from = at + len(marker)
		if !strings.HasSuffix(text[:at], "-----// ") && !strings.HasSuffix(text[:at], "*** ") {
			continue
		}
		header, after, _ = strings.Cut(text[from:], "\n")
		if strings.HasPrefix(header, "After ") || strings.HasPrefix(header, "Before ") {
			return text[:strings.LastIndexByte(text[:at], '\n')+1], header, after, true
		}
	}
}

// parseHeader reads `After CSE (cse) //----- //` and `After CSEPass: cse{...} //----- //`.
// Either may say Failed, and end in the op that the pass ran on.
func parseHeader(header string) Dump {
	when, header, _ := strings.Cut(header, " ")
	for _, ending := range []string{" //-----", " ***", " ('"} {
		header, _, _ = strings.Cut(header, ending)
	}
	dump := Dump{Before: when == "Before"}
	if before, after, failed := strings.Cut(header, " Failed"); failed {
		header, dump.Failed = before+after, true
	}
	if _, flag, ok := strings.Cut(header, ": "); ok {
		dump.Pass, dump.Options, _ = strings.Cut(flag, "{")
		dump.Options = strings.TrimSpace(strings.TrimSuffix(dump.Options, "}"))
	} else if open := strings.LastIndex(header, " ("); open >= 0 {
		dump.Pass = cmp.Or(strings.TrimSuffix(header[open+2:], ")"), header[:open])
	} else {
		dump.Pass = header
	}
	dump.Pass = strings.TrimSpace(dump.Pass)
	return dump
}

// extractIR finds the one op that a dump prints, with the aliases around it.
func extractIR(body string) (listing *visual.Listing, function string) {
	listing = visual.NewListing(body, visual.ByShape)
	lines := listing.Lines
	start := 0
	for start < len(lines) && (isAlias(lines[start].Text) || lines[start].Text == "") {
		start++
	}
	if start == len(lines) {
		listing.Lines = nil
		return listing, ""
	}
	end := start + 1
	for open := opensRegion(lines[start].Text); open && end < len(lines); end++ {
		open = !strings.HasPrefix(lines[end].Text, "}") || opensRegion(lines[end].Text)
	}
	for end < len(lines) && strings.HasPrefix(lines[end].Text, "#loc") {
		end++
	}
	listing.Lines = slices.Clip(lines[:end])
	if name, ok := visual.FunctionName(lines[start].Text); ok {
		function = name
	}
	return listing, function
}

func opensRegion(line string) bool { return strings.HasSuffix(line, "{") }

func isAlias(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "!") }

// Steps returns the timeline of a log. A pass that ran on one function is compared
// with that function as it was last seen, whatever was dumped in between.
func Steps(log string) iter.Seq[*visual.Step] {
	return func(yield func(*visual.Step) bool) {
		var known program
		count := 0
		emit := func(step *visual.Step) bool {
			step.Index = count
			count++
			step.CountLines()
			step.Changed = step.Changed || step.Kind == visual.Input
			step.Dialects = census(step.After)
			return yield(step)
		}
		// In a log of Before dumps alone, each shows the outcome of the pass named by the last.
		hasAfter := HasAfter(log)
		var previous Dump
		for dump := range Dumps(log) {
			before := cmp.Or(known.lastSeen(dump.Function), dump.IR)
			known.update(dump)
			step := &visual.Step{Kind: visual.Pass, Scope: dump.Function, Before: before, After: dump.IR}
			switch {
			case !dump.Before:
				step.Name, step.Options, step.Failed = dump.Pass, dump.Options, dump.Failed
			case count == 0:
				step.Kind, step.Name = visual.Input, "input"
			case hasAfter:
				continue
			default:
				step.Name, step.Options = previous.Pass, previous.Options
			}
			previous = dump
			if before == dump.IR && step.Kind == visual.Pass {
				step.Before = &visual.Listing{Identity: visual.ByShape} // first sight of it
			}
			if !emit(step) {
				return
			}
		}
	}
}

// A program is the IR as far as the log has shown it: the last dump of the whole,
// and the functions that were dumped since.
type program struct {
	whole     *visual.Listing
	sections  map[string]visual.Section
	functions map[string]*visual.Listing
	order     []string
}

func (p *program) update(dump Dump) {
	if dump.Function == "" {
		*p = program{whole: dump.IR}
		return
	}
	if p.functions == nil {
		p.functions = map[string]*visual.Listing{}
	}
	if p.functions[dump.Function] == nil {
		p.order = append(p.order, dump.Function)
	}
	p.functions[dump.Function] = dump.IR
}

// lastSeen returns the latest text of a function, or of everything for "", or nil.
func (p *program) lastSeen(function string) *visual.Listing {
	if function == "" {
		return p.assembled()
	}
	if listing := p.functions[function]; listing != nil || p.whole == nil {
		return listing
	}
	if p.sections == nil {
		p.sections = map[string]visual.Section{}
		for _, section := range p.whole.Functions() {
			p.sections[section.Name] = section
		}
	}
	section, ok := p.sections[function]
	if !ok {
		return nil
	}
	return &visual.Listing{Lines: p.whole.Lines[section.From:section.To], Identity: visual.ByShape}
}

func (p *program) assembled() *visual.Listing {
	if len(p.functions) == 0 {
		return p.whole
	}
	var lines []visual.Line
	if p.whole == nil {
		for _, name := range p.order {
			lines = append(lines, p.functions[name].Lines...)
		}
		return &visual.Listing{Lines: lines, Identity: visual.ByShape}
	}
	copied := 0
	for _, section := range p.whole.Functions() {
		if newer := p.functions[section.Name]; newer != nil {
			lines = append(append(lines, p.whole.Lines[copied:section.From]...), newer.Lines...)
			copied = section.To
		}
	}
	return &visual.Listing{Lines: append(lines, p.whole.Lines[copied:]...), Identity: visual.ByShape}
}

func census(listing *visual.Listing) []visual.DialectCount {
	counts := visual.Census{}
	for _, line := range listing.Lines {
		counts.Add(line.OpName())
	}
	return counts.Sorted()
}
