package regalloc

import (
	"cmp"
	"slices"
	"sort"
)

// A span is the positions from one up to but not including another.
type span struct{ from, to int32 }

// A life is a sorted list of spans that do not overlap.
type life []span

// after returns the spans that end after a position.
func (l life) after(position int32) life {
	return l[sort.Search(len(l), func(i int) bool { return l[i].to > position }):]
}

func (l life) covers(position int32) bool {
	rest := l.after(position)
	return len(rest) > 0 && rest[0].from <= position
}

func (l life) overlaps(other life) bool {
	if len(l) < len(other) {
		l, other = other, l
	}
	for _, s := range other {
		l = l.after(s.from)
		if len(l) > 0 && l[0].from < s.to {
			return true
		}
	}
	return false
}

func (l life) length() (n int32) {
	for _, s := range l {
		n += s.to - s.from
	}
	return n
}

func (l life) within(bounds span) (part life) {
	for _, s := range l.after(bounds.from) {
		if s.from >= bounds.to {
			break
		}
		part = append(part, span{max(s.from, bounds.from), min(s.to, bounds.to)})
	}
	return part
}

// join adds the spans of the shorter of two lives that do not overlap to the longer.
func (l life) join(other life) life {
	if len(l) < len(other) {
		l, other = other, l
	}
	for _, s := range other {
		switch i := len(l) - len(l.after(s.from)); {
		case i > 0 && l[i-1].to == s.from:
			l[i-1].to = s.to
		case i < len(l) && l[i].from == s.to:
			l[i].from = s.from
		default:
			l = slices.Insert(l, i, s)
		}
	}
	return l
}

// tidy sorts spans and joins those that touch.
func tidy(spans life) life {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	joined := spans[:0]
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}
