package visual

import (
	"strings"

	"github.com/irscope/irscope/ir"
)

// A Scene is the IR itself as it stands after one step, for the views that need more than text.
type Scene struct {
	Module  *ir.Op
	Step    *Step
	run     *run
	headers map[Op]int // the index of each op's first line
}

// Number returns an op's number in the timeline.
func (s *Scene) Number(op *ir.Op) Op { return s.run.number(op.ID()) }

// Exact returns the step's listing with the names that mlir-opt would print.
func (s *Scene) Exact() *Listing { return s.run.listing(s.Step, true) }

// ValueName returns the name that listings give a value.
func (s *Scene) ValueName(v *ir.Value) string { return "%" + s.run.names.name(v) }

// Line returns the index of an op's first line, if it is printed at all.
func (s *Scene) Line(op *ir.Op) (index int, ok bool) {
	if s.headers == nil {
		s.headers = map[Op]int{}
		for number, span := range spansOf(s.Step.After.Lines) {
			s.headers[number] = int(span.first)
		}
	}
	index, ok = s.headers[s.Number(op)]
	return index, ok
}

// Header returns the first line of an op.
func (s *Scene) Header(op *ir.Op) string {
	if index, ok := s.Line(op); ok {
		return strings.TrimSuffix(s.Step.After.Lines[index].trimmed(), " {")
	}
	return op.Name()
}

// Label returns the label of the block that op is first in, if it has one.
func (s *Scene) Label(op *ir.Op) string {
	if index, ok := s.Line(op); ok && op.Prev() == nil && index > 0 {
		if label, _, _ := strings.Cut(s.Step.After.Lines[index-1].trimmed(), "  //"); strings.HasPrefix(label, "^") {
			return label
		}
	}
	return ""
}

// Changes returns what the step did to each op that is not the same.
func (s *Scene) Changes() map[Op]Change {
	d, changes := Compare(s.Step.Before, s.Step.After), map[Op]Change{}
	for _, e := range d.entries {
		if e.change != Same && !e.change.isOld() {
			if op := d.new.Lines[e.new].Op; changes[op] == Same {
				changes[op] = e.change
			}
		}
	}
	return changes
}
