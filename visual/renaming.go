package visual

import (
	"iter"
	"strings"
)

// A log numbers its values anew in every dump, so one erased op changes the text of all that follow. Here each old line is
// put into the new listing's names before it is compared, and only real edits remain:
//
//	%1 = load %m                                  removed
//	%2 = mul %0, %0          %1 = mul %0, %0      the same: %2 became %1
//	%3 = add %2, %1          %2 = add %1, %0      edited: its second operand is another value

// A renaming holds, by index, the old lines that read differently in the new listing's names.
type renaming map[int32]string

// A renamer works out what each old name became, so that a line whose values
// were only renumbered is the same, and one that uses another value is edited.
// Names are reused, so what counts is the latest line that defined one.
type renamer struct {
	became map[string]string // "" for a value whose line is gone
	added  map[string]bool   // the new names that added lines define, until an old name becomes one
}

func (m *matching) renaming() renaming {
	renamed, r := renaming{}, renamer{map[string]string{}, map[string]bool{}}
	next := int32(0)
	for i, line := range m.old {
		to := m.newOf[i]
		if to == none {
			for name := range definitions(line.trimmed()) {
				r.became[name] = ""
			}
			continue
		}
		for ; next <= to; next++ {
			for name := range definitions(m.new[next].trimmed()) {
				r.added[name] = next != to
			}
		}
		if text := r.rename(line.trimmed(), m.new[to].trimmed()); text != line.trimmed() {
			renamed[int32(i)] = text
		}
	}
	return renamed
}

// rename puts an old line in the names of the new one, which has the same shape.
func (r renamer) rename(old, new string) string {
	var newNames []string
	for word := range words(new) {
		if isLocalName(word) {
			newNames = append(newNames, word)
		}
	}
	var text strings.Builder
	for word, defined := range wordsAndDefinitions(old) {
		if isLocalName(word) && len(newNames) > 0 {
			newName := newNames[0]
			newNames = newNames[1:]
			// A value whose line was rewritten lives on in the one that its users now name.
			known, seen := r.became[word]
			wasRewritten := known == "" && r.added[newName]
			if !seen || defined || wasRewritten {
				r.became[word], r.added[newName] = newName, false
			}
			if r.became[word] != "" {
				word = r.became[word]
			} else if word == newName {
				word += "$gone"
			}
		}
		text.WriteString(word)
	}
	return text.String()
}

// wordsAndDefinitions yields a line's words, and guesses for each whether it is
// a name defined there: as a result, an argument or a loop variable. A block may be
// named before its label, so each mention of one counts.
func wordsAndDefinitions(line string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		inResults, rest := strings.HasPrefix(line, "%"), line
		for word := range words(line) {
			rest = rest[len(word):]
			inResults = inResults && word != "="
			introduced := inResults || strings.HasPrefix(rest, " = ") || strings.HasPrefix(rest, ": ")
			if !yield(word, word[0] == '^' || word[0] == '%' && introduced) {
				return
			}
		}
	}
}

func definitions(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word, defined := range wordsAndDefinitions(line) {
			if defined && !yield(word) {
				return
			}
		}
	}
}

// Definer returns the op whose line defines a value that user mentions, or else user.
func (l *Listing) Definer(value string, user Op) Op {
	definer := user
	for _, line := range l.Lines {
		if strings.Contains(line.Text, value) {
			for name := range definitions(line.trimmed()) {
				if name == value {
					definer = line.Op
				}
			}
			if line.Op == user {
				return definer
			}
		}
	}
	return user
}
