package bufferize

import (
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/control"
)

// A span is a stretch of the program, in the order in which its ops are written.
// A write can spoil a read only if their spans overlap, so most pairs need never be compared.
type span struct{ first, last int }

func (s span) overlaps(other span) bool { return s.first <= other.last && other.first <= s.last }
func (s span) hull(other span) span     { return span{min(s.first, other.first), max(s.last, other.last)} }

// number gives op, and each op within it, its span. In a region of
// several blocks the written order means nothing, so all of it counts as one place.
func (a *Analysis) number(op *ir.Op, isUnordered bool) {
	first := len(a.spans)
	a.spans[op] = span{0, math.MaxInt}
	for _, region := range op.Regions() {
		for nested := range region.Ops() {
			a.number(nested, isUnordered || !region.HasOneBlock())
		}
	}
	if !isUnordered {
		a.spans[op] = span{first, len(a.spans) - 1}
	}
}

// lifetime returns the span in which a read needs its buffer to stay as it is:
// from the definitions of what it reads, to the end of any loop that repeats it.
func (a *Analysis) lifetime(read *ir.Use) span {
	needed := a.spans[read.Op]
	for _, definition := range a.definitionsOf(read.Value()) {
		needed.first = min(needed.first, a.spans[control.Owner(definition)].first)
		if loop := a.repeater(read.Op, definition); loop != nil {
			needed = needed.hull(a.spans[loop])
		}
	}
	return needed
}
