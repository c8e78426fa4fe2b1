package bufferize

import (
	"math"

	"github.com/irscope/irscope/ir"
)

// A span is a stretch of the program, in the order in which its ops are written.
// A write can spoil a read only if their spans overlap, so most pairs need never be compared.
type span struct{ first, last int }

func (s span) overlaps(other span) bool { return s.first <= other.last && other.first <= s.last }
func (s span) hull(other span) span     { return span{min(s.first, other.first), max(s.last, other.last)} }

// number gives op, and each op within it, its span. In a region of
// several blocks the written order means nothing, so all of it counts as one place.
func (a *analysis) number(op *ir.Op, isUnordered bool) {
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
func (a *analysis) lifetime(read *ir.Use) span {
	needed := a.spans[read.Op]
	for _, definition := range a.definitionsOf(read.Value()) {
		needed.first = min(needed.first, a.spans[owner(definition)].first)
		if loop := repeater(read.Op, definition); loop != nil {
			needed = needed.hull(a.spans[loop])
		}
	}
	return needed
}

// A useList holds uses with their spans, and finds those that overlap a span
// without looking at all: each level holds the hulls of runs of the one below.
type useList struct {
	uses   []*ir.Use
	levels [][]span
}

const runLength = 8

func (l *useList) add(use *ir.Use, s span) {
	position := len(l.uses)
	l.uses = append(l.uses, use)
	for level := 0; ; level, position = level+1, position/runLength {
		if level == len(l.levels) {
			l.levels = append(l.levels, nil)
			if level > 0 {
				l.levels[level] = []span{l.levels[level-1][0]}
			}
		}
		if row := l.levels[level]; position == len(row) {
			l.levels[level] = append(row, s)
		} else {
			row[position] = row[position].hull(s)
		}
		if position == 0 && level == len(l.levels)-1 {
			return
		}
	}
}

func (l *useList) addAll(other *useList) {
	for i, use := range other.uses {
		l.add(use, other.levels[0][i])
	}
}

// find returns a use that overlaps a span and satisfies a predicate, or nil.
func (l *useList) find(s span, wanted func(*ir.Use) bool) *ir.Use {
	var search func(level, position int) *ir.Use
	search = func(level, position int) (found *ir.Use) {
		switch {
		case level < 0 || position >= len(l.levels[level]) || !l.levels[level][position].overlaps(s):
		case level > 0:
			for i := 0; i < runLength && found == nil; i++ {
				found = search(level-1, position*runLength+i)
			}
		case wanted(l.uses[position]):
			found = l.uses[position]
		}
		return found
	}
	return search(len(l.levels)-1, 0)
}
