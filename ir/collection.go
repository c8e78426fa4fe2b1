package ir

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// An ArrayAttr is a list of attributes: [a, b].
type ArrayAttr struct {
	AttrBase
	Elems []Attr
}

// A DenseArrayAttr is a list of scalars of up to 64 bits: array<i32: 1, 2>.
type DenseArrayAttr struct {
	AttrBase
	Elem   Type
	Values []int64 // for a float type, the bits
}

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attr
}

// Named returns an entry of a dictionary.
func Named(name string, value Attr) NamedAttr { return NamedAttr{name, value} }

// A DictAttr maps names to attributes. A nil *DictAttr reads as empty.
type DictAttr struct {
	AttrBase
	entries []NamedAttr // sorted by name
}

var (
	arrayAttrs      intern.Table[ArrayAttr]
	denseArrayAttrs intern.Table[DenseArrayAttr]
	dictAttrs       intern.Table[DictAttr]
)

// NewArray returns [elems...].
func NewArray(elems ...Attr) *ArrayAttr {
	return arrayAttrs.Get(intern.Refs(intern.NewKey(), elems), func() *ArrayAttr {
		return &ArrayAttr{Elems: frozen(elems)}
	})
}

// NewIntList returns an array of i64 attributes: [1, 2].
func NewIntList(values []int64) *ArrayAttr {
	elems := make([]Attr, len(values))
	for i, n := range values {
		elems[i] = NewInt(I64, n)
	}
	return NewArray(elems...)
}

// NewDenseArray returns array<elem: values...>.
func NewDenseArray(elem Type, values ...int64) *DenseArrayAttr {
	return denseArrayAttrs.Get(intern.NewKey().Ref(elem).Ints(values), func() *DenseArrayAttr {
		return &DenseArrayAttr{Elem: elem, Values: frozen(values)}
	})
}

// IntsOf returns the integers of a dense array, an array of integer
// attributes or a dense constant. Callers must not change them.
func IntsOf(a Attr) []int64 {
	var values []int64
	switch a := a.(type) {
	case *DenseArrayAttr:
		return a.Values
	case *ArrayAttr:
		for _, elem := range a.Elems {
			values = append(values, elem.(*IntAttr).Int64())
		}
	case *DenseAttr:
		for i := range a.Len() {
			values = append(values, a.Bits(i).Int64())
		}
	}
	return values
}

// SortByName puts entries in the order that dictionaries keep.
func SortByName(entries []NamedAttr) {
	slices.SortStableFunc(entries, func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
}

// NewDict returns a dictionary of entries with distinct names.
func NewDict(entries ...NamedAttr) *DictAttr {
	sorted := frozen(entries)
	SortByName(sorted)
	key := intern.NewKey()
	for _, entry := range sorted {
		key = key.Text(entry.Name).Ref(entry.Value)
	}
	return dictAttrs.Get(key, func() *DictAttr {
		for i := range sorted {
			sorted[i].Name = strings.Clone(sorted[i].Name)
		}
		return &DictAttr{entries: sorted}
	})
}

// Entries returns the entries, sorted by name. Callers must not change them.
func (d *DictAttr) Entries() []NamedAttr {
	if d == nil {
		return nil
	}
	return d.entries
}

// Get returns the value of an entry, or nil.
func (d *DictAttr) Get(name string) Attr {
	byName := func(entry NamedAttr, name string) int { return strings.Compare(entry.Name, name) }
	if i, found := slices.BinarySearchFunc(d.Entries(), name, byName); found {
		return d.entries[i].Value
	}
	return nil
}

// With returns the dictionary with an entry set, or removed if value is nil.
func (d *DictAttr) With(name string, value Attr) *DictAttr {
	entries := slices.DeleteFunc(slices.Clone(d.Entries()), func(entry NamedAttr) bool { return entry.Name == name })
	if value != nil {
		entries = append(entries, NamedAttr{name, value})
	}
	return NewDict(entries...)
}

func (a *ArrayAttr) Write(w *Writer) {
	w.Str("[")
	for i, elem := range a.Elems {
		w.Comma(i)
		w.Terse(elem)
	}
	w.Str("]")
}

func (a *DenseArrayAttr) Write(w *Writer) {
	w.Str("array<")
	w.Type(a.Elem)
	if len(a.Values) > 0 {
		w.Str(": ")
		a.WriteValues(w)
	}
	w.Str(">")
}

// WriteValues writes the values alone, with commas between them.
func (a *DenseArrayAttr) WriteValues(w *Writer) {
	for i, value := range a.Values {
		w.Comma(i)
		w.scalar(a.Elem, num.NewInt(Width(a.Elem), value))
	}
}

func (d *DictAttr) Write(w *Writer) { w.Entries(d.Entries()) }

func (a *ArrayAttr) String() string      { return Text(a) }
func (a *DenseArrayAttr) String() string { return Text(a) }
func (d *DictAttr) String() string       { return Text(d) }
