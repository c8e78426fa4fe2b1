package ir

import (
	"unsafe"

	"github.com/irscope/irscope/ir/expr"
)

// An op has two sorts of attribute. Its properties are those that its
// definition lists, kept in slots; the rest are discardable, and kept in a
// dictionary. Access by name covers both.

// Properties returns a slot for each of Def.Attrs; an absent one is nil.
func (op *Op) Properties() []Attr { return unsafe.Slice(op.properties, len(op.Def.Attrs)) }

// Discardable returns the attributes that the definition does not list, or nil.
func (op *Op) Discardable() *DictAttr {
	if op.rare == nil {
		return nil
	}
	return op.rare.discardable
}

// SetDiscardable replaces the attributes that the definition does not list.
func (op *Op) SetDiscardable(attrs *DictAttr) {
	if len(attrs.Entries()) > 0 {
		op.ensureRare().discardable = attrs
	} else if op.rare != nil {
		op.rare.discardable = nil
	}
}

// Attr returns the named attribute, its default if it is absent, or else nil.
func (op *Op) Attr(name string) Attr {
	slot := op.Def.AttrIndex(name)
	if slot < 0 {
		return op.Discardable().Get(name)
	}
	if value := op.Properties()[slot]; value != nil {
		return value
	}
	return op.Def.Attrs[slot].Default
}

// SetAttr sets the named attribute, or removes it if value is nil.
func (op *Op) SetAttr(name string, value Attr) {
	if slot := op.Def.AttrIndex(name); slot >= 0 {
		op.Properties()[slot] = value
	} else {
		op.SetDiscardable(op.Discardable().With(name, value))
	}
}

// AppendProperties appends the properties that are present, sorted by name.
func (op *Op) AppendProperties(list []NamedAttr) []NamedAttr {
	start := len(list)
	for i, value := range op.Properties() {
		if value != nil {
			list = append(list, NamedAttr{op.Def.Attrs[i].Name, value})
		}
	}
	SortByName(list[start:])
	return list
}

// Attrs returns a new list of all the attributes that are present, sorted by name.
func (op *Op) Attrs() []NamedAttr {
	list := append(op.AppendProperties(nil), op.Discardable().Entries()...)
	SortByName(list)
	return list
}

// HasAttr reports whether the named attribute is present or has a default.
func (op *Op) HasAttr(name string) bool { return op.Attr(name) != nil }

// IntAttr returns the value of an integer, boolean or enum attribute, or 0 if it is absent.
func (op *Op) IntAttr(name string) int64 {
	switch a := op.Attr(name).(type) {
	case *IntAttr:
		return a.Int64()
	case *EnumAttr:
		return a.Value
	}
	return 0
}

// IntsAttr returns the integers of an attribute, as [IntsOf] does.
func (op *Op) IntsAttr(name string) []int64 { return IntsOf(op.Attr(name)) }

// StringAttr returns the value of a string attribute or the name in a symbol
// reference, or "" if it is absent.
func (op *Op) StringAttr(name string) string {
	switch a := op.Attr(name).(type) {
	case *StringAttr:
		return a.Value
	case *SymbolRefAttr:
		return a.Name()
	}
	return ""
}

// TypeAttr returns the type in a type attribute, or nil if it is absent.
func (op *Op) TypeAttr(name string) Type {
	if a, ok := op.Attr(name).(*TypeAttr); ok {
		return a.Value
	}
	return nil
}

// MapAttr returns the map in an affine map attribute, or nil if it is absent.
func (op *Op) MapAttr(name string) *expr.Map {
	if a, ok := op.Attr(name).(*MapAttr); ok {
		return a.Map
	}
	return nil
}

// ArrayAttr returns the elements of an array attribute, or nil if it is absent.
func (op *Op) ArrayAttr(name string) []Attr {
	if a, ok := op.Attr(name).(*ArrayAttr); ok {
		return a.Elems
	}
	return nil
}
