package visual

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// contextRows is how many unchanged rows stay visible around a change.
	contextRows = 3
	// maxRowBytes cuts the lines, such as large constants, that nobody scrolls to the end of.
	maxRowBytes = 2000
)

// A Cell is one line as the page draws it.
type Cell struct {
	Text   string `json:"text"`
	Number int    `json:"number"`
	Change Change `json:"change,omitempty"`
	Op     Op     `json:"op,omitempty"`
	Source int32  `json:"source,omitempty"`
	Loops  int32  `json:"loops,omitempty"`
	// Marks are the words that changed.
	Marks []Range `json:"marks,omitempty"`
	Note  string  `json:"note,omitempty"`
}

// A Row is one row of a table. Only a side-by-side table uses Left.
type Row struct {
	Left  *Cell `json:"left,omitempty"`
	Right *Cell `json:"right,omitempty"`
}

// A Table lays a diff out in rows, which are made only when asked for.
type Table struct {
	diff  *Diff
	split bool
	rows  [][2]int32 // the entries on the left and on the right
}

// Plain returns the table of a listing by itself.
func Plain(listing *Listing) *Table { return Compare(listing, listing).Unified() }

// Unified lays the diff out in one column.
func (d *Diff) Unified() *Table {
	rows := make([][2]int32, len(d.entries))
	for i := range rows {
		rows[i] = [2]int32{none, int32(i)}
	}
	return &Table{diff: d, rows: rows}
}

// SideBySide lays the diff out with the old listing on the left.
func (d *Diff) SideBySide() *Table {
	rows := make([][2]int32, 0, len(d.entries))
	vacant := 0 // the first row that has an old line and awaits a new one
	for i, e := range d.entries {
		if e.change == Same || e.change == Was {
			vacant = len(rows)
		}
		switch {
		case e.change == Same:
			rows = append(rows, [2]int32{int32(i), int32(i)})
			vacant++
		case e.change.isOld():
			rows = append(rows, [2]int32{int32(i), none})
		case vacant < len(rows):
			rows[vacant][1] = int32(i)
			vacant++
		default:
			rows = append(rows, [2]int32{none, int32(i)})
			vacant++
		}
	}
	return &Table{diff: d, split: true, rows: rows}
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// IsSplit reports whether the table has two sides.
func (t *Table) IsSplit() bool { return t.split }

// Hunks returns the ranges of rows that hold changes, with their context.
func (t *Table) Hunks() []Range {
	var hunks []Range
	for i, row := range t.rows {
		if t.diff.entries[max(row[0], row[1])].change == Same {
			continue
		}
		hunk := Range{max(i-contextRows, 0), min(i+1+contextRows, len(t.rows))}
		if last := len(hunks) - 1; last >= 0 && hunk[0] <= hunks[last][1]+contextRows {
			hunks[last][1] = hunk[1]
		} else {
			hunks = append(hunks, hunk)
		}
	}
	return hunks
}

// Rows returns the rows from one index up to another, as far as there are any.
func (t *Table) Rows(from, to int) []Row {
	rows := []Row{}
	for i := max(from, 0); i < min(to, len(t.rows)); i++ {
		rows = append(rows, Row{t.cell(t.rows[i][0], true), t.cell(t.rows[i][1], false)})
	}
	return rows
}

// Find returns the first row from start on with a line that satisfies match,
// going round to the top, or -1.
func (t *Table) Find(start int, match func(Line) bool) int {
	for n := range t.rows {
		i := (max(start, 0) + n) % len(t.rows)
		for side, index := range t.rows[i] {
			if index != none {
				if listing, line := t.lineOf(t.diff.entries[index], side == 0); match(listing.Lines[line]) {
					return i
				}
			}
		}
	}
	return none
}

// DeepestLoop returns the first row of the longest of the most deeply nested loops, or -1.
func (t *Table) DeepestLoop() int {
	best, bestDepth, bestLength := none, int32(1), 0
	start, depth := 0, int32(0)
	for i, row := range t.rows {
		listing, line := t.lineOf(t.diff.entries[max(row[0], row[1])], false)
		if loops := listing.Lines[line].Loops; loops != depth {
			start, depth = i, loops
		}
		if length := i + 1 - start; depth > bestDepth || depth == bestDepth && length > bestLength {
			best, bestDepth, bestLength = start, depth, length
		}
	}
	return best
}

func (t *Table) lineOf(e entry, onLeft bool) (*Listing, int32) {
	if onLeft || e.change.isOld() {
		return t.diff.old, e.old
	}
	return t.diff.new, e.new
}

func (t *Table) cell(index int32, onLeft bool) *Cell {
	if index == none {
		return nil
	}
	d, e := t.diff, t.diff.entries[index]
	listing, i := t.lineOf(e, onLeft)
	line := listing.Lines[i]
	cell := &Cell{
		Text: shorten(line.Text), Number: listing.Skipped + int(i) + 1,
		Change: e.change, Op: line.Op, Source: line.Source, Loops: line.Loops,
	}
	switch e.change {
	case Left:
		cell.Note = fmt.Sprintf("moved to line %d", d.new.Skipped+int(e.new)+1)
	case Moved:
		cell.Note = fmt.Sprintf("moved from line %d", d.old.Skipped+int(e.old)+1)
	}
	if e.change == Was || e.change == Edited || e.change == Moved {
		cell.Marks = d.marks(e, line)
	}
	return cell
}

// marks returns the words of line, one side of e, that the other side lacks.
func (d *Diff) marks(e entry, line Line) []Range {
	split := func(text string) []string { return slices.Collect(words(shorten(text))) }
	own, old, other := split(line.trimmed()), split(d.oldText(e.old)), split(d.new.Lines[e.new].trimmed())
	compared := own
	if !e.change.isOld() {
		other = old
	} else if len(old) == len(own) {
		compared = old
	}
	return differingWords(own, compared, other, indentOf(line.Text))
}

func shorten(text string) string {
	if len(text) <= maxRowBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxRowBytes], "") + "…"
}
