package visual

// This file finds what two sequences of lines or words have in common, in time that is about linear.
//
// An exact search takes the length times the differences, so it is kept for short stretches. A long one is first cut
// at its landmarks, the items that each side has exactly once, as patience diff does; the pieces between are treated
// in the same way. A long piece without landmarks is searched through a window that slides along both sides.
// Every bound is on sizes and none on time, so a diff is the same on any machine.

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	// searchLength is the most items that are searched without looking for landmarks.
	searchLength = 500
	// windowLength is the most items of each side that one search sees.
	windowLength = 1000
)

// A keyed is a line or a word: what it is compared by, and its index.
type keyed struct {
	key   lineKey
	index int32
}

// An aligner finds common subsequences, and keeps its memory from one to the next. The zero aligner is ready.
type aligner struct {
	codeOf map[lineKey]lineKey
	counts [][2]int32
}

// common visits the index pairs of a long common subsequence of a and b: a longest,
// if they are short. It overwrites both.
func (al *aligner) common(a, b []keyed, visit func(i, j int32)) {
	for len(a) > 0 && len(b) > 0 && a[0].key == b[0].key {
		visit(a[0].index, b[0].index)
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].key == b[len(b)-1].key {
		visit(a[len(a)-1].index, b[len(b)-1].index)
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 0 || len(b) == 0 {
		return
	}
	// Items that only one side has cannot match, and leaving them out keeps a wholesale rewrite quick.
	counts := al.encode(a, b)
	a, b = without(a, b, func(item keyed) bool { return slices.Contains(counts[item.key][:], 0) })
	isLandmark := func(item keyed) bool { return counts[item.key] == [2]int32{1, 1} }
	if len(a)+len(b) <= searchLength || !slices.ContainsFunc(a, isLandmark) {
		slide(a, b, visit)
		return
	}
	cuts := alignLandmarks(a, b, len(counts), isLandmark)
	if !isEven(cuts, len(a), len(b)) { // the landmarks moved, as hoisted constants do
		a, b = without(a, b, isLandmark)
		al.common(a, b, visit)
		return
	}
	var from cut
	for _, at := range cuts {
		al.common(a[from.a:at.a], b[from.b:at.b], visit)
		visit(a[at.a].index, b[at.b].index)
		from = cut{at.a + 1, at.b + 1}
	}
	al.common(a[from.a:], b[from.b:], visit)
}

func without(a, b []keyed, unwanted func(keyed) bool) ([]keyed, []keyed) {
	return slices.DeleteFunc(a, unwanted), slices.DeleteFunc(b, unwanted)
}

// maxSpareCodes keeps a large map from being reused, as it would take long to empty for each short sequence.
const maxSpareCodes = 4096

// encode makes the keys of a and b count from 0. It returns how many of each key either has, until the next call.
func (al *aligner) encode(a, b []keyed) [][2]int32 {
	if al.codeOf == nil || len(al.codeOf) > maxSpareCodes {
		al.codeOf = map[lineKey]lineKey{}
	}
	clear(al.codeOf)
	al.counts = al.counts[:0]
	for side, items := range [2][]keyed{a, b} {
		for i, item := range items {
			code, known := al.codeOf[item.key]
			if !known {
				code = lineKey(len(al.counts))
				al.counts = doubling(al.counts, [2]int32{})
				al.codeOf[item.key] = code
			}
			al.counts[code][side]++
			items[i].key = code
		}
	}
	return al.counts
}

// A cut is the positions of a pair of items.
type cut struct{ a, b int32 }

// alignLandmarks pairs as many landmarks as keep their order. A landmark is an
// item that each side has once, such as the header of a function.
func alignLandmarks(a, b []keyed, codes int, isLandmark func(keyed) bool) (cuts []cut) {
	inB := make([]int32, codes)
	for j, item := range b {
		inB[item.key] = int32(j)
	}
	var landmarks []int32
	partner := make([]int32, len(a))
	for i, item := range a {
		if isLandmark(item) {
			landmarks = append(landmarks, int32(i))
			partner[i] = inB[item.key]
		}
	}
	for _, i := range longestRising(landmarks, partner) {
		cuts = append(cuts, cut{i, partner[i]})
	}
	return cuts
}

// isEven reports whether cuts leave most items of the shorter side opposite something that they may match.
func isEven(cuts []cut, lengthA, lengthB int) bool {
	var from cut
	opposite := 0
	for _, at := range append(cuts, cut{int32(lengthA), int32(lengthB)}) {
		opposite += int(min(at.a-from.a, at.b-from.b))
		from = at
	}
	return 10*opposite >= 9*min(lengthA, lengthB)
}

// slide visits a common subsequence of encoded items, which is a longest if they fit the window. Otherwise it
// trusts only the pairs in the window's first half, since what lies beyond the window may change the rest.
func slide(a, b []keyed, visit func(i, j int32)) {
	a, b = without(a, b, func(item keyed) bool { return item.key > utf8.MaxRune-firstRune })
	for len(a) > 0 && len(b) > 0 {
		seenA, seenB := min(len(a), windowLength), min(len(b), windowLength)
		isLast := seenA == len(a) && seenB == len(b)
		next := cut{int32(seenA+1) / 2, int32(seenB+1) / 2} // where to go on from, if there are no pairs
		for n, pair := range search(a[:seenA], b[:seenB]) {
			if !isLast && n > 0 && max(next.a, next.b) > windowLength/2 {
				break
			}
			visit(a[pair.a].index, b[pair.b].index)
			next = cut{pair.a + 1, pair.b + 1}
		}
		if isLast {
			return
		}
		a, b = a[next.a:], b[next.b:]
	}
}

// The library compares runes, so a key stands for the one that many past the surrogates. Keys beyond them go unmatched.
const firstRune = 0xE000

// search returns the positions of a longest common subsequence.
func search(a, b []keyed) (pairs []cut) {
	runes := func(items []keyed) []rune {
		text := make([]rune, len(items))
		for i, item := range items {
			text[i] = firstRune + rune(item.key)
		}
		return text
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // none
	var at cut
	for _, edit := range differ.DiffMainRunes(runes(a), runes(b), false) {
		for range edit.Text {
			if edit.Type == diffmatchpatch.DiffEqual {
				pairs = append(pairs, at)
			}
			if edit.Type != diffmatchpatch.DiffInsert {
				at.a++
			}
			if edit.Type != diffmatchpatch.DiffDelete {
				at.b++
			}
		}
	}
	return pairs
}

// longestRising returns a longest subsequence of items whose ranks rise, by patience sorting.
func longestRising(items, rank []int32) []int32 {
	tops := make([]int32, 0, len(items)) // the index in items of each pile's top
	below := make([]int32, len(items))
	for i, item := range items {
		pile := len(tops)
		if pile > 0 && rank[items[tops[pile-1]]] >= rank[item] { // most items are in order, and need no search
			pile = sort.Search(len(tops), func(p int) bool { return rank[items[tops[p]]] >= rank[item] })
		}
		if pile > 0 {
			below[i] = tops[pile-1]
		}
		if pile == len(tops) {
			tops = append(tops, 0)
		}
		tops[pile] = int32(i)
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
