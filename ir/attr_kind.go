package ir

import (
	"slices"
	"strings"
)

// An AttrKind limits an [AttrParam], and says how a format writes it. The zero
// AttrKind allows any attribute.
type AttrKind struct {
	Desc   string // completes "must be ...": "a string"
	Allows func(Attr) bool

	Type       Type  // of a number; the format leaves it out
	ArrayOf    Type  // of a dense array; the format writes [1, 2]
	Enum       *Enum // the format writes keywords
	SymbolName bool  // of a string; the format writes @name
}

// AttrSuch allows the attributes that satisfy a predicate.
func AttrSuch(desc string, allows func(Attr) bool) AttrKind {
	return AttrKind{Desc: desc, Allows: allows}
}

// TypeSuch allows the type attributes that hold a type which satisfies a constraint.
func TypeSuch(constraint Constraint) AttrKind {
	return AttrSuch("the type of "+constraint.String(), func(a Attr) bool {
		held, ok := a.(*TypeAttr)
		return ok && constraint.Admits(held.Value)
	})
}

// ListOf allows arrays whose elements are all of one kind.
func ListOf(elem AttrKind) AttrKind {
	return AttrSuch("an array in which each is "+elem.String(), func(a Attr) bool {
		array, ok := a.(*ArrayAttr)
		return ok && !slices.ContainsFunc(array.Elems, func(each Attr) bool { return !elem.Admits(each) })
	})
}

// Admits reports whether a is of the kind.
func (k *AttrKind) Admits(a Attr) bool {
	ok := true
	switch {
	case k.Enum != nil:
		_, ok = k.Enum.Value(a)
	case k.ArrayOf != nil:
		array, isArray := a.(*DenseArrayAttr)
		ok = isArray && array.Elem == k.ArrayOf
	case k.Type != nil:
		ok = (Is[*IntAttr](a) || Is[*FloatAttr](a)) && a.(TypedAttr).Type() == k.Type
	}
	return ok && (k.Allows == nil || k.Allows(a))
}

func (k AttrKind) String() string {
	switch {
	case k.Desc != "":
		return k.Desc
	case k.Enum != nil:
		return "one of " + strings.Join(strings.Fields(k.Enum.None+" "+strings.Join(k.Enum.Cases, " ")), ", ")
	case k.ArrayOf != nil:
		return "an array<" + k.ArrayOf.String() + ">"
	case k.Type != nil:
		return "a number of type " + k.Type.String()
	}
	return "any attribute"
}

func attrIs[T Attr](a Attr) bool { return Is[T](a) }

// Common kinds of attribute.
var (
	AnyAttr       = AttrKind{}
	UnitKind      = AttrSuch("a unit attribute", func(a Attr) bool { return a == Unit })
	BoolKind      = AttrKind{Type: I1}
	I32Kind       = AttrKind{Type: I32}
	I64Kind       = AttrKind{Type: I64}
	IndexKind     = AttrKind{Type: Index}
	BoolArray     = AttrKind{ArrayOf: I1}
	I32Array      = AttrKind{ArrayOf: I32}
	I64Array      = AttrKind{ArrayOf: I64}
	I64List       = ListOf(I64Kind)
	StringKind    = AttrSuch("a string", attrIs[*StringAttr])
	SymbolName    = AttrKind{Desc: "a string", Allows: attrIs[*StringAttr], SymbolName: true}
	SymbolRefKind = AttrSuch("a symbol reference", attrIs[*SymbolRefAttr])
	FlatSymbolRef = AttrSuch("a symbol reference of one name", func(a Attr) bool {
		ref, ok := a.(*SymbolRefAttr)
		return ok && len(ref.Path) == 1
	})
	TypeKind  = AttrSuch("a type", attrIs[*TypeAttr])
	TypedKind = AttrSuch("a constant with a type", attrIs[TypedAttr])
	MapKind   = AttrSuch("an affine map", attrIs[*MapAttr])
	SetKind   = AttrSuch("an integer set", attrIs[*SetAttr])
	ArrayKind = AttrSuch("an array", attrIs[*ArrayAttr])
	DictKind  = AttrSuch("a dictionary", attrIs[*DictAttr])
	DenseKind = AttrSuch("a dense constant", attrIs[*DenseAttr])
	DictList  = ListOf(DictKind)
	MapList   = ListOf(MapKind)
)

// Flag returns an optional unit attribute.
func Flag(name string) AttrParam { return AttrParam{Name: name, Kind: UnitKind, Optional: true} }

// UnitIf returns [Unit] if present is true, and otherwise nil.
func UnitIf(present bool) Attr {
	if present {
		return Unit
	}
	return nil
}
