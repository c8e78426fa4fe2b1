package bufferize

import "github.com/irscope/irscope/ir"

// A useList holds uses with their spans, and finds those that overlap a span without looking at all. It is a tree of
// levels. The lowest has the span of each use, and each other has the hulls of runs of the one below:
//
//	level 1    [0, 21]                          [19, 40]
//	level 0    [0, 3] [2, 9] ... [18, 21]       [19, 25] [30, 40]
//
// The top level has one hull. Uses are mostly added in the order of the program, so few hulls overlap.
type useList struct {
	uses   []*ir.Use
	levels [][]span
}

const runLength = 8

// span returns the span of the use at a position.
func (l *useList) span(position int) span { return l.levels[0][position] }

func (l *useList) add(use *ir.Use, s span) {
	position := len(l.uses)
	l.uses = append(l.uses, use)
	for level := 0; ; level++ {
		if level == len(l.levels) {
			l.addLevel()
		}
		if row := l.levels[level]; position == len(row) {
			l.levels[level] = append(row, s)
		} else {
			row[position] = row[position].hull(s)
		}
		isTop := position == 0 && level == len(l.levels)-1
		if isTop {
			return
		}
		position /= runLength
	}
}

// addLevel starts a new top level, with the hull that the old one had.
func (l *useList) addLevel() {
	var top []span
	if len(l.levels) > 0 {
		top = []span{l.levels[len(l.levels)-1][0]}
	}
	l.levels = append(l.levels, top)
}

func (l *useList) addAll(other *useList) {
	for i, use := range other.uses {
		l.add(use, other.span(i))
	}
}

// find returns the first use that overlaps a span and satisfies a predicate, or nil.
func (l *useList) find(s span, wanted func(*ir.Use) bool) *ir.Use {
	if len(l.uses) == 0 {
		return nil
	}
	return l.findBelow(len(l.levels)-1, 0, s, wanted)
}

func (l *useList) findBelow(level, position int, s span, wanted func(*ir.Use) bool) *ir.Use {
	if position >= len(l.levels[level]) || !l.levels[level][position].overlaps(s) {
		return nil
	}
	if level == 0 {
		if use := l.uses[position]; wanted(use) {
			return use
		}
		return nil
	}
	for i := range runLength {
		if found := l.findBelow(level-1, position*runLength+i, s, wanted); found != nil {
			return found
		}
	}
	return nil
}
