package visual

import (
	"slices"
	"sort"
)

// A Change is what happened to a line between two listings.
type Change string

// The changes. A line that was edited or moved appears twice in a diff: as it
// was, and as it is.
const (
	Same    Change = ""
	Added   Change = "added"
	Removed Change = "removed"
	Was     Change = "was"
	Edited  Change = "edited"
	Left    Change = "left"
	Moved   Change = "moved"
)

// Enum lists the changes, for the page's types.
func (Change) Enum() []string {
	return []string{string(Same), string(Added), string(Removed), string(Was), string(Edited), string(Left), string(Moved)}
}

func (c Change) isOld() bool { return c == Removed || c == Was || c == Left }

// none is the index of a line that a listing does not have.
const none = -1

// An entry is one line of a diff, with its index in each listing.
type entry struct {
	old, new int32
	change   Change
}

// A Diff relates the lines of two listings.
type Diff struct {
	old, new *Listing
	entries  []entry
	renamed  renaming // when matching by shape
}

// Compare returns the diff of two listings. Lines are matched by their op when
// both listings allow it. What that leaves, such as the copy of an op, is matched
// by text.
func Compare(old, new *Listing) *Diff {
	d := &Diff{old: old, new: new, entries: make([]entry, 0, len(new.Lines))}
	m := newMatching(old, new)
	switch {
	case old == new:
		for i := range int32(len(new.Lines)) {
			m.link(i, i)
		}
	case old.Identity == ByOp && new.Identity == ByOp:
		m.matchOps()
		m.matchText(Line.trimmed)
	case old.Identity == ByShape || new.Identity == ByShape:
		m.matchText(Line.Shape)
		d.renamed = m.renaming()
	default:
		m.matchText(Line.trimmed)
	}
	m.matchText(likeness) // an op that took the place of its like reads best as an edit
	m.eachGap(func(g gap) {
		d.addGap(m, g)
		if int(g.newEnd) < len(new.Lines) {
			d.addPair(g.oldEnd, g.newEnd)
		}
	})
	return d
}

func (d *Diff) addGap(m *matching, g gap) {
	for i := g.old; i < g.oldEnd; i++ {
		if to := m.newOf[i]; to != none {
			d.entries = append(d.entries, entry{i, to, Left})
		} else {
			d.entries = append(d.entries, entry{i, none, Removed})
		}
	}
	for i := g.new; i < g.newEnd; i++ {
		if from := m.oldOf[i]; from != none {
			d.entries = append(d.entries, entry{from, i, Moved})
		} else {
			d.entries = append(d.entries, entry{none, i, Added})
		}
	}
}

func (d *Diff) addPair(old, new int32) {
	if d.oldText(old) == d.new.Lines[new].trimmed() {
		d.entries = append(d.entries, entry{old, new, Same})
	} else {
		d.entries = append(d.entries, entry{old, new, Was}, entry{old, new, Edited})
	}
}

// oldText returns an old line without its indentation, in the new listing's names.
func (d *Diff) oldText(old int32) string {
	if text, ok := d.renamed[old]; ok {
		return text
	}
	return d.old.Lines[old].trimmed()
}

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
	for op, is := range newSpans {
		was, ok := oldSpans[op]
		if !ok {
			continue
		}
		m.link(was.first, is.first)
		if was.last != was.first && is.last != is.first {
			m.link(was.last, is.last)
		}
	}
	// An op that left a parent which is still there has moved, even if the order
	// of lines could be explained by the parent's moving.
	var candidates []int32
	for i, line := range m.new {
		if !m.inPlace[i] {
			continue
		}
		m.inPlace[i] = false
		parent := m.old[m.oldOf[i]].Parent
		_, parentStays := newSpans[parent]
		_, parentIsOld := oldSpans[line.Parent]
		if parent == line.Parent || !parentStays || !parentIsOld {
			candidates = append(candidates, int32(i))
		}
	}
	for _, i := range longestRising(candidates, m.oldOf) {
		m.inPlace[i] = true
	}
}

type lineSpan struct{ first, last int32 }

func spansOf(lines []Line) map[Op]lineSpan {
	spans := make(map[Op]lineSpan, len(lines))
	for i, line := range lines {
		span, seen := spans[line.Op]
		if !seen {
			span.first = int32(i)
		}
		span.last = int32(i)
		spans[line.Op] = span
	}
	delete(spans, 0)
	return spans
}

// longestRising returns a longest subsequence of items whose ranks rise, by patience sorting.
func longestRising(items, rank []int32) []int32 {
	var tops []int // the index in items of each pile's top
	below := make([]int, len(items))
	for i, item := range items {
		pile := sort.Search(len(tops), func(p int) bool { return rank[items[tops[p]]] >= rank[item] })
		if pile > 0 {
			below[i] = tops[pile-1]
		}
		if pile == len(tops) {
			tops = append(tops, i)
		}
		tops[pile] = i
	}
	rising := make([]int32, len(tops))
	for pile := len(tops) - 1; pile >= 0; pile-- {
		rising[pile] = items[tops[pile]]
		if pile > 0 {
			tops[pile-1] = below[tops[pile]]
		}
	}
	return rising
}
