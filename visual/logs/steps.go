package logs

import (
	"cmp"
	"iter"

	"github.com/irscope/irscope/visual"
)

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
			step.Fresh = step.Kind == visual.Input
			step.Changed = step.Changed || step.Fresh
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

func census(listing *visual.Listing) []visual.DialectCount {
	counts := visual.Census{}
	for _, line := range listing.Lines {
		counts.Add(line.OpName(), 1)
	}
	return counts.Sorted()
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
