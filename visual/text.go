package visual

import (
	"cmp"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// textPatience bounds one search for a shortest diff. Past it the diff is right, but longer.
const textPatience = 300 * time.Millisecond

// common visits the index pairs of a longest common subsequence of a and b.
func common(a, b []string, visit func(i, j int)) {
	// The library compares runes, so each string that both have gets one. The rest
	// cannot match, and leaving them out keeps a wholesale rewrite quick.
	const firstRune = 0xE000 // past the surrogates
	inB := make(map[string]bool, len(b))
	for _, text := range b {
		inB[text] = true
	}
	codes := map[string]rune{}
	for _, text := range a {
		if next := firstRune + rune(len(codes)); inB[text] && codes[text] == 0 && next <= utf8.MaxRune {
			codes[text] = next
		}
	}
	runesA, indexA := encode(a, codes)
	runesB, indexB := encode(b, codes)
	differ := diffmatchpatch.New()
	differ.DiffTimeout = textPatience
	for _, edit := range differ.DiffMainRunes(runesA, runesB, false) {
		n := utf8.RuneCountInString(edit.Text)
		if edit.Type == diffmatchpatch.DiffEqual {
			for k := range n {
				visit(indexA[k], indexB[k])
			}
		}
		if edit.Type != diffmatchpatch.DiffInsert {
			indexA = indexA[n:]
		}
		if edit.Type != diffmatchpatch.DiffDelete {
			indexB = indexB[n:]
		}
	}
}

func encode(texts []string, codes map[string]rune) (runes []rune, indices []int) {
	for i, text := range texts {
		if code, ok := codes[text]; ok {
			runes, indices = append(runes, code), append(indices, i)
		}
	}
	return runes, indices
}

// matchText pairs, within each gap, the unmatched lines whose keys are equal.
func (m *matching) matchText(key func(Line) string) {
	unmatched := func(lines []Line, partner []int32, from, to int32) (keys []string, indices []int32) {
		for i := from; i < to; i++ {
			if partner[i] == none {
				keys, indices = append(keys, key(lines[i])), append(indices, i)
			}
		}
		return keys, indices
	}
	m.eachGap(func(g gap) {
		if g.old == g.oldEnd || g.new == g.newEnd {
			return
		}
		oldKeys, oldLines := unmatched(m.old, m.newOf, g.old, g.oldEnd)
		newKeys, newLines := unmatched(m.new, m.oldOf, g.new, g.newEnd)
		common(oldKeys, newKeys, func(i, j int) { m.link(oldLines[i], newLines[j]) })
	})
}

// words splits text into names, numbers and single other characters.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			_, n := utf8.DecodeRuneInString(text)
			if isNameByte(text[0]) || strings.IndexByte("%^@#!", text[0]) >= 0 {
				for n < len(text) && isNameByte(text[n]) {
					n++
				}
			}
			if !yield(text[:n]) {
				return
			}
			text = text[n:]
		}
	}
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '.' || c == '$'
}

// isLocalName reports whether a word names a value or a block.
func isLocalName(word string) bool { return word[0] == '%' || word[0] == '^' }

// Shape returns the line without its indentation and the names of its values and blocks.
func (l Line) Shape() string {
	var shape strings.Builder
	shape.Grow(len(l.Text))
	for word := range words(l.trimmed()) {
		if isLocalName(word) {
			word = word[:1]
		}
		shape.WriteString(word)
	}
	return shape.String()
}

// OpName returns the name of the op that the line starts, if it starts one: its
// first word after any results.
func (l Line) OpName() string {
	text := l.trimmed()
	if strings.HasPrefix(text, "%") {
		_, text, _ = strings.Cut(text, " = ")
	}
	for word := range words(strings.TrimPrefix(text, `"`)) {
		if 'a' <= word[0] && word[0] <= 'z' {
			return word
		}
		break
	}
	return ""
}

// likeness is equal for ops of one kind that stem from one line of the source.
func likeness(l Line) string { return cmp.Or(l.OpName(), l.Text) + strconv.Itoa(int(l.Source)) }

// A Range is the half-open interval between two indices.
type Range [2]int

// differingWords returns where a line has words that other lacks, in UTF-16
// offsets as the page counts them. The line is shown from offset on, and compared
// as the same number of words that may go by other names.
func differingWords(shown, compared, other []string, offset int) []Range {
	shared := make([]bool, len(shown))
	common(compared, other, func(i, _ int) { shared[i] = true })
	var marks []Range
	for i, word := range shown {
		end := offset + len(utf16.Encode([]rune(word)))
		shared[i] = shared[i] || word == " "
		if last := len(marks) - 1; !shared[i] && last >= 0 && offset-marks[last][1] <= 1 {
			marks[last][1] = end
		} else if !shared[i] {
			marks = append(marks, Range{offset, end})
		}
		offset = end
	}
	return marks
}
