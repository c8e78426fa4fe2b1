package visual

import (
	"fmt"
	"slices"
)

// A diff pairs each old line with a new one, by the best evidence that there is and then by ever weaker (matching.go): the
// op that a line shows, then its text, then only the kind of op and its place in the source. The pairs that keep their
// order are in place, and are the same or edited. The other pairs have moved, and a line without a partner was removed or
// added:
//
//	scf.for ... {                %k = arith.muli %a, %b     moved
//	  %k = arith.muli %a, %b     scf.for ... {              same
//	  use %k, %zero                use %k                   edited

// A Change is what happened to a line between two listings.
type Change uint8

// The changes. A line that was edited or moved appears twice in a diff: as it
// was, and as it is.
const (
	Same Change = iota
	Added
	Removed
	Was
	Edited
	Left
	Moved
)

var changeNames = [...]string{"", "added", "removed", "was", "edited", "left", "moved"}

// Enum lists the changes, for the page's types.
func (Change) Enum() []string { return changeNames[:] }

func (c Change) String() string { return changeNames[c] }

// MarshalText gives the change's name.
func (c Change) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a change's name.
func (c *Change) UnmarshalText(name []byte) error {
	index := slices.Index(changeNames[:], string(name))
	if index < 0 {
		return fmt.Errorf("%q is not a change", name)
	}
	*c = Change(index)
	return nil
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
	d := &Diff{old: old, new: new, entries: make([]entry, 0, len(old.Lines)+len(new.Lines))}
	if old == new {
		for i := range int32(len(new.Lines)) {
			d.add(i, i, Same)
		}
		return d
	}
	m := newMatching(old, new)
	switch {
	case old.Identity == ByOp && new.Identity == ByOp:
		m.matchOps()
		m.matchText(Line.textKey)
	case old.Identity == ByShape || new.Identity == ByShape:
		m.matchText(Line.shapeKey)
		d.renamed = m.renaming()
	default:
		m.matchFunctions(old.Functions(), new.Functions())
		m.matchText(Line.textKey)
	}
	m.matchText(Line.likenessKey) // an op that took the place of its like reads best as an edit
	m.eachGap(func(g gap) {
		d.addGap(m, g)
		if int(g.newEnd) < len(new.Lines) {
			d.addPair(g.oldEnd, g.newEnd)
		}
	})
	return d
}

func (d *Diff) add(old, new int32, change Change) {
	d.entries = append(d.entries, entry{old, new, change})
}

func (d *Diff) addGap(m *matching, g gap) {
	for i := g.old; i < g.oldEnd; i++ {
		if to := m.newOf[i]; to != none {
			d.add(i, to, Left)
		} else {
			d.add(i, none, Removed)
		}
	}
	for i := g.new; i < g.newEnd; i++ {
		if from := m.oldOf[i]; from != none {
			d.add(from, i, Moved)
		} else {
			d.add(none, i, Added)
		}
	}
}

func (d *Diff) addPair(old, new int32) {
	if d.oldText(old) == d.new.Lines[new].trimmed() {
		d.add(old, new, Same)
	} else {
		d.add(old, new, Was)
		d.add(old, new, Edited)
	}
}

// oldText returns an old line without its indentation, in the new listing's names.
func (d *Diff) oldText(old int32) string {
	if text, ok := d.renamed[old]; ok {
		return text
	}
	return d.old.Lines[old].trimmed()
}
