package visual

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A Scene is the IR itself as it stands after one step, for the views that need more than text.
type Scene struct {
	Module  *ir.Op
	Step    *Step
	run     *run
	spoiled bool

	// These are made when first needed.
	spans   *opSpans
	changes map[Op]Change
}

// Spoil says that the IR is about to be changed, so that nobody else is shown it.
func (s *Scene) Spoil() { s.spoiled = true }

// Number returns an op's number in the timeline.
func (s *Scene) Number(op *ir.Op) Op { return s.run.number(op.ID()) }

// Exact returns the step's listing with the names that mlir-opt would print.
func (s *Scene) Exact() *Listing { return s.run.print(s.Module, s.run.optionsFor(s.Step)) }

// ValueName returns the name that listings give a value.
func (s *Scene) ValueName(v *ir.Value) string { return "%" + s.run.names.name(v) }

// Line returns the index of an op's first line, if it is printed at all.
func (s *Scene) Line(op *ir.Op) (index int, ok bool) {
	lines := s.Lines(op)
	return lines[0], lines[0] < lines[1]
}

// Lines returns the indices of all of an op's lines.
func (s *Scene) Lines(op *ir.Op) Range {
	if s.spans == nil {
		s.spans = spansOf(s.Step.After.Lines)
	}
	if span, ok := s.spans.of(s.Number(op)); ok {
		return Range{int(span.first), int(span.last) + 1}
	}
	return Range{}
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

// Change returns what the step did to an op.
func (s *Scene) Change(op *ir.Op) Change {
	if s.changes == nil {
		s.changes = map[Op]Change{}
		diff := Compare(s.Step.Before, s.Step.After)
		for _, e := range slices.Backward(diff.entries) { // so that an op's first changed line decides
			if e.change != Same && !e.change.isOld() {
				s.changes[diff.new.Lines[e.new].Op] = e.change
			}
		}
	}
	return s.changes[s.Number(op)]
}
