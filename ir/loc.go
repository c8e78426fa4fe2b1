package ir

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir/intern"
)

// A Loc says where an op or argument comes from. The zero Loc is unknown.
type Loc struct {
	// Attr is the location as MLIR has it. Ops that state none share one of
	// kind SourceText, so that parsing interns nothing per op.
	Attr *Location
	// Line and Col count from 1 in the parsed text, whatever Attr claims.
	// They are 0 if there is no such place.
	Line, Col uint32
}

// LocationKind tells the forms of [Location] apart.
type LocationKind uint8

// The forms of location, and the fields that they use.
const (
	UnknownLocation  LocationKind = iota
	SourceText                    // Name is the file; the position is the Loc's
	FileLocation                  // Name and Range
	NameLocation                  // Name, and at most one child
	CallSiteLocation              // the callee and the caller are the children
	FusedLocation                 // Children, and perhaps Metadata
)

// A Location is the attribute loc(...).
type Location struct {
	AttrBase
	Kind     LocationKind
	Name     string
	Range    [4]int64 // first line and column, last line and column
	Children []*Location
	Metadata Attr
}

var locations intern.Table[Location]

// NewLocation returns the interned form of l.
func NewLocation(l Location) *Location {
	key := intern.Refs(intern.NewKey().Int(int64(l.Kind)).Text(l.Name).Ints(l.Range[:]).Ref(l.Metadata), l.Children)
	return locations.Get(key, func() *Location {
		return &Location{
			Kind: l.Kind, Name: strings.Clone(l.Name), Range: l.Range, Children: frozen(l.Children), Metadata: l.Metadata,
		}
	})
}

// NewFileLocation returns "file":line:col.
func NewFileLocation(file string, line, col int64) *Location {
	return NewLocation(Location{Kind: FileLocation, Name: file, Range: [4]int64{line, col, line, col}})
}

// NewFusedLocation merges locations, dropping those that are unknown or repeated.
func NewFusedLocation(metadata Attr, parts ...*Location) *Location {
	var children []*Location
	seen := map[*Location]bool{}
	for _, part := range parts {
		nested := []*Location{part}
		if part.Kind == FusedLocation && part.Metadata == metadata {
			nested = part.Children
		}
		for _, child := range nested {
			if child.Kind != UnknownLocation && !seen[child] {
				seen[child] = true
				children = append(children, child)
			}
		}
	}
	unknown := NewLocation(Location{})
	switch {
	case metadata == nil && len(children) == 0:
		return unknown
	case metadata == nil && len(children) == 1:
		return children[0]
	case len(children) == 0:
		children = []*Location{unknown}
	}
	return NewLocation(Location{Kind: FusedLocation, Children: children, Metadata: metadata})
}

// Location returns the attribute that prints for l.
func (l Loc) Location() *Location {
	switch {
	case l.Attr == nil:
		return NewLocation(Location{})
	case l.Attr.Kind == SourceText:
		return NewFileLocation(l.Attr.Name, int64(l.Line), int64(l.Col))
	}
	return l.Attr
}

// CalledFrom returns the location of code at l once it is inlined at caller.
func (l Loc) CalledFrom(caller Loc) Loc {
	l.Attr = NewLocation(Location{Kind: CallSiteLocation, Children: []*Location{l.Location(), caller.Location()}})
	return l
}

func (l *Location) Write(w *Writer) {
	w.Str("loc(")
	l.WriteBody(w)
	w.Str(")")
}

// WriteBody writes the location without the loc() around it.
func (l *Location) WriteBody(w *Writer) {
	child := func(before string, i int) {
		w.Str(before)
		if w.Refer == nil || !w.Refer(l.Children[i]) {
			l.Children[i].WriteBody(w)
		}
	}
	switch l.Kind {
	case FileLocation:
		l.writeRange(w)
	case NameLocation:
		w.Quoted(l.Name)
		if len(l.Children) > 0 {
			child("(", 0)
			w.Str(")")
		}
	case CallSiteLocation:
		child("callsite(", 0)
		child(" at ", 1)
		w.Str(")")
	case FusedLocation:
		w.Str("fused")
		if l.Metadata != nil {
			w.Str("<")
			w.Attr(l.Metadata)
			w.Str(">")
		}
		w.Str("[")
		for i := range l.Children {
			w.Comma(i)
			child("", i)
		}
		w.Str("]")
	default:
		w.Str("unknown")
	}
}

func (l *Location) writeRange(w *Writer) {
	line, col, lastLine, lastCol := l.Range[0], l.Range[1], l.Range[2], l.Range[3]
	w.Quoted(l.Name)
	w.Str(":")
	w.Int(line)
	w.Str(":")
	w.Int(col)
	if line == lastLine && col == lastCol {
		return
	}
	w.Str(" to ")
	if line != lastLine {
		w.Int(lastLine)
	}
	w.Str(":")
	w.Int(lastCol)
}

// Pretty returns the location as people write it: file:line:column.
func (l *Location) Pretty() string {
	children := make([]string, len(l.Children))
	for i, child := range l.Children {
		children[i] = child.Pretty()
	}
	switch {
	case l.Kind == FileLocation:
		return fmt.Sprintf("%s:%d:%d", l.Name, l.Range[0], l.Range[1])
	case l.Kind == NameLocation && len(children) > 0:
		return strconv.Quote(l.Name) + "(" + children[0] + ")"
	case l.Kind == NameLocation:
		return strconv.Quote(l.Name)
	case l.Kind == CallSiteLocation:
		return strings.Join(children, " at ")
	case l.Kind == FusedLocation:
		return "[" + strings.Join(children, ", ") + "]"
	}
	return "[unknown]"
}

func (l *Location) String() string { return Text(l) }
