package ir

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/intern"
)

// An Enum is a set of keywords that an attribute chooses from.
type Enum struct {
	// Name is the attribute's mnemonic, as in #arith.fastmath<nnan>.
	Name string
	// Cases are the keywords by value, or by bit for flags. A gap is "".
	Cases []string
	// Storage, if set, keeps the value in a plain integer attribute of this type.
	Storage Type
	// Bare leaves out the angle brackets where a format prints the attribute.
	// Enums with Storage are always bare.
	Bare bool
	// Spaced writes the attribute as #dialect<mnemonic keyword>.
	Spaced bool

	// Separator joins flags. An enum that has one is a set of flags, in which
	// None names the empty set and All, if any, the full one.
	Separator, None, All string
}

// An EnumAttr is a value of an [Enum] that has no Storage.
type EnumAttr struct {
	AttrBase
	Enum  *Enum
	Value int64
}

var enumAttrs intern.Table[EnumAttr]

// Attr returns the attribute for a value.
func (e *Enum) Attr(value int64) Attr {
	if e.Storage != nil {
		return NewInt(e.Storage, value)
	}
	return enumAttrs.Get(intern.NewKey().Ref(e).Int(value), func() *EnumAttr {
		return &EnumAttr{Enum: e, Value: value}
	})
}

// Value returns the value that an attribute holds, if it is one of this enum.
func (e *Enum) Value(a Attr) (int64, bool) {
	switch a := a.(type) {
	case *EnumAttr:
		return a.Value, a.Enum == e
	case *IntAttr:
		n := a.Int64()
		if e.Separator != "" {
			return n, a.typ == e.Storage && n&^e.allFlags() == 0
		}
		isCase := 0 <= n && n < int64(len(e.Cases)) && e.Cases[n] != ""
		return n, a.typ == e.Storage && isCase
	}
	return 0, false
}

func (e *Enum) allFlags() int64 { return 1<<len(e.Cases) - 1 }

// Lookup returns the value of a keyword.
func (e *Enum) Lookup(keyword string) (int64, bool) {
	i := slices.Index(e.Cases, keyword)
	switch {
	case keyword == "":
		return 0, false
	case keyword == e.None:
		return 0, true
	case keyword == e.All:
		return e.allFlags(), true
	case e.Separator != "" && i >= 0:
		return 1 << i, true
	}
	return int64(i), i >= 0
}

// Keywords returns the text of a value.
func (e *Enum) Keywords(value int64) string {
	switch {
	case e.Separator == "":
		return e.Cases[value]
	case value == 0:
		return e.None
	case value == e.allFlags() && e.All != "":
		return e.All
	}
	text := ""
	for bit, keyword := range e.Cases {
		if value>>bit&1 != 0 {
			text += e.Separator + keyword
		}
	}
	return text[len(e.Separator):]
}

// Kind returns the constraint that admits this enum's attributes.
func (e *Enum) Kind() AttrKind { return AttrKind{Enum: e} }

func (a *EnumAttr) Write(w *Writer) {
	w.Str("#")
	if a.Enum.Spaced {
		w.Str(strings.Replace(a.Enum.Name, ".", "<", 1) + " ")
	} else {
		w.Str(a.Enum.Name)
		w.Str("<")
	}
	w.Str(a.Enum.Keywords(a.Value))
	w.Str(">")
}

func (a *EnumAttr) String() string { return Text(a) }
