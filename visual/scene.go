package visual

import (
	"errors"
	"fmt"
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

// ErrInvalid is the answer of a view that can make no sense of a scene that is not valid.
var ErrInvalid = errors.New("this pass left invalid IR, which can't be analysed; choose the step before it")

// IsValid reports whether the IR verifies, which it may not after a pass that failed.
func (s *Scene) IsValid() bool {
	return !s.Step.Failed || ir.Verify(s.Module, s.run.job.Registry.Dialects...) == nil
}

// ValueName returns the name by which listings use a value: %x, or %x#1 for one of a group of results.
func (s *Scene) ValueName(v *ir.Value) string {
	name := s.run.names.name(v)
	if v.Op() == nil {
		return "%" + name
	}
	isOther := func(result *ir.Value) bool { return s.run.names.name(result) != name }
	group := slices.DeleteFunc(slices.Clone(v.Op().Results()), isOther)
	if len(group) == 1 {
		return "%" + name
	}
	return fmt.Sprintf("%%%s#%d", name, slices.Index(group, v))
}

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
			if e.change != Same && !e.change.isOld() && diff.new.Lines[e.new].Op != 0 { // an alias is no op
				s.changes[diff.new.Lines[e.new].Op] = e.change
			}
		}
	}
	return s.changes[s.Number(op)]
}

// FunctionOf returns the innermost function that is op or holds it, or nil.
func FunctionOf(op *ir.Op) *ir.Op {
	for op != nil && !ir.Implements[ir.Callable](op.Def) {
		op = op.Parent()
	}
	return op
}
