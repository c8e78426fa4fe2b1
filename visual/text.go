package visual

import (
	"cmp"
	"hash/maphash"
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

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
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	isDigit := '0' <= c && c <= '9'
	return isLetter || isDigit || c == '_' || c == '.' || c == '$'
}

// isLocalName reports whether a word names a value or a block.
func isLocalName(word string) bool { return word[0] == '%' || word[0] == '^' }

// A lineKey is a hash that stands for a line when lines are matched or counted. Whether
// a matched line is the same or edited is decided by its text, so a collision hides no change.
type lineKey uint64

var keySeed = maphash.MakeSeed()

func keyOfText(text string) lineKey { return lineKey(maphash.String(keySeed, text)) }

// textKey is equal for lines that differ only in indentation.
func (l Line) textKey() lineKey { return keyOfText(l.trimmed()) }

// shapeKey is equal for lines that differ only in that, and in the names of values and blocks.
func (l Line) shapeKey() lineKey {
	text, shape := l.trimmed(), make([]byte, 0, 256)
	for i := 0; i < len(text); i++ {
		shape = append(shape, text[i])
		if isLocalName(text[i:]) {
			for i+1 < len(text) && isNameByte(text[i+1]) {
				i++
			}
		}
	}
	return lineKey(maphash.Bytes(keySeed, shape))
}

// likenessKey is equal for ops of one kind that stem from one line of the source.
func (l Line) likenessKey() lineKey { return keyOfText(cmp.Or(l.OpName(), l.Text)) + lineKey(l.Source) }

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

// A Range is the half-open interval between two indices.
type Range [2]int

// Holds reports whether an index is in the range.
func (r Range) Holds(index int) bool { return r[0] <= index && index < r[1] }

// differingWords returns where a line has words that other lacks, in UTF-16
// offsets as the page counts them. The line is shown from offset on, and compared
// as the same number of words that may go by other names.
func differingWords(shown, compared, other []string, offset int) []Range {
	shared := make([]bool, len(shown))
	new(aligner).common(keyedWords(compared), keyedWords(other), func(i, _ int32) { shared[i] = true })
	var marks []Range
	for i, word := range shown {
		end := offset + len(utf16.Encode([]rune(word)))
		switch last := len(marks) - 1; {
		case shared[i] || word == " ":
		case last >= 0 && offset-marks[last][1] <= 1: // one mark runs across a space
			marks[last][1] = end
		default:
			marks = append(marks, Range{offset, end})
		}
		offset = end
	}
	return marks
}

func keyedWords(words []string) []keyed {
	items := make([]keyed, len(words))
	for i, word := range words {
		items[i] = keyed{keyOfText(word), int32(i)}
	}
	return items
}
