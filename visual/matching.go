package visual

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// A matching pairs old lines with new ones. The pairs that are in place keep
// their order; the others have moved.
type matching struct {
	old, new     []Line
	newOf, oldOf []int32
	inPlace      []bool // by new line
}

func newMatching(old, new *Listing) *matching {
	return &matching{
		old: old.Lines, new: new.Lines,
		newOf:   slices.Repeat([]int32{none}, len(old.Lines)),
		oldOf:   slices.Repeat([]int32{none}, len(new.Lines)),
		inPlace: make([]bool, len(new.Lines)),
	}
}

func (m *matching) link(old, new int32) {
	m.newOf[old], m.oldOf[new], m.inPlace[new] = new, old, true
}

// A gap is the lines of both listings between two pairs that are in place.
type gap struct{ old, oldEnd, new, newEnd int32 }

// eachGap visits the gap, empty or not, before each pair in place and before the end.
func (m *matching) eachGap(visit func(gap)) {
	var g gap
	for i := range int32(len(m.new)) {
		if m.inPlace[i] {
			g.oldEnd, g.newEnd = m.oldOf[i], i
			visit(g)
			g.old, g.new = g.oldEnd+1, g.newEnd+1
		}
	}
	g.oldEnd, g.newEnd = int32(len(m.old)), int32(len(m.new))
	visit(g)
}

// matchOps pairs the first lines of each op, and the last if it has several.
func (m *matching) matchOps() {
	oldSpans, newSpans := spansOf(m.old), spansOf(m.new)
	for i, line := range m.new {
		is, _ := newSpans.of(line.Op)
		was, isOld := oldSpans.of(line.Op)
		if !isOld || int32(i) != is.first {
			continue
		}
		m.link(was.first, is.first)
		if was.last != was.first && is.last != is.first {
			m.link(was.last, is.last)
		}
	}
	// An op that left a parent which is still there has moved, even if the order of lines
	// could be explained by the parent's moving. But two loops may trade places around it.
	leftItsParent := func(old, new int32) bool {
		was, is := m.old[old].Parent, m.new[new].Parent
		if was == is {
			return false
		}
		former, stays := newSpans.of(was)
		present, isOld := oldSpans.of(is)
		tradedPlaces := former.holds(new) && present.holds(old)
		return stays && isOld && !tradedPlaces
	}
	candidates := make([]int32, 0, min(len(m.old), len(m.new)))
	for i := range int32(len(m.new)) {
		if m.inPlace[i] && !leftItsParent(m.oldOf[i], i) {
			candidates = append(candidates, i)
		}
	}
	clear(m.inPlace)
	for _, i := range longestRising(candidates, m.oldOf) {
		m.inPlace[i] = true
	}
}

// A lineSpan is the indices of an op's first and last lines.
type lineSpan struct{ first, last int32 }

func (s lineSpan) holds(line int32) bool { return s.first < line && line < s.last }

// opSpans holds the span of each op of a listing.
type opSpans struct {
	lowest Op
	spans  []lineSpan // by op, from the lowest
}

func spansOf(lines []Line) *opSpans {
	var lowest, highest Op
	for _, line := range lines {
		lowest, highest = min(lowest, line.Op), max(highest, line.Op)
	}
	spans := slices.Repeat([]lineSpan{{none, none}}, int(highest-lowest)+1)
	for i, line := range lines {
		span := &spans[line.Op-lowest]
		if span.first == none {
			span.first = int32(i)
		}
		span.last = int32(i)
	}
	return &opSpans{lowest, spans}
}

func (s *opSpans) of(op Op) (span lineSpan, ok bool) {
	i := int(op - s.lowest)
	isInRange := 0 <= i && i < len(s.spans)
	if op == 0 || !isInRange || s.spans[i].first == none {
		return span, false
	}
	return s.spans[i], true
}

// matchFunctions pairs the headers of functions, if both listings have the same ones. That leaves many small gaps.
func (m *matching) matchFunctions(old, new []Section) {
	if slices.EqualFunc(old, new, func(a, b Section) bool { return a.Name == b.Name }) {
		for i := range old {
			m.link(int32(old[i].From), int32(new[i].From))
		}
	}
}

// matchText pairs, within each gap, the unmatched lines whose keys are equal.
func (m *matching) matchText(key func(Line) lineKey) {
	unmatched := func(items []keyed, lines []Line, partner []int32, from, to int32) []keyed {
		items = slices.Grow(items[:0], int(to-from))
		for i := from; i < to; i++ {
			if partner[i] == none {
				items = append(items, keyed{key(lines[i]), i})
			}
		}
		return items
	}
	var gaps []gap
	m.eachGap(func(g gap) {
		if g.old < g.oldEnd && g.new < g.newEnd {
			gaps = append(gaps, g)
		}
	})
	type memory struct {
		aligner
		old, new []keyed
	}
	scratch := make([]memory, ir.Workers(len(gaps)))
	ir.Parallel(len(scratch), len(gaps), func(worker, i int) {
		g, s := gaps[i], &scratch[worker]
		s.old = unmatched(s.old, m.old, m.newOf, g.old, g.oldEnd)
		s.new = unmatched(s.new, m.new, m.oldOf, g.new, g.newEnd)
		s.common(s.old, s.new, m.link)
	})
}
