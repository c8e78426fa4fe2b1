package ir

import (
	"strings"

	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// An Attr is a pointer to immutable, interned compile-time data. A dialect
// adds one by embedding [AttrBase] and interning it with package intern.
type Attr interface {
	Write(w *Writer)
	String() string
	isAttr()
}

// AttrBase marks a struct as an [Attr].
type AttrBase struct{}

func (AttrBase) isAttr() {}

// A TypedAttr is an attribute that can be the value of a constant.
type TypedAttr interface {
	Attr
	Type() Type
}

// An IntAttr is a constant of an integer type or index.
type IntAttr struct {
	AttrBase
	Value num.Int
	typ   Type
}

// A FloatAttr is a floating-point constant.
type FloatAttr struct {
	AttrBase
	Value num.Float
	typ   Type
}

// A StringAttr is a string of bytes. Its type is usually none.
type StringAttr struct {
	AttrBase
	Value string
	typ   Type
}

// A KeywordAttr has no parameters.
type KeywordAttr struct {
	AttrBase
	Keyword string
}

// A TypeAttr holds a type.
type TypeAttr struct {
	AttrBase
	Value Type
}

// A MapAttr holds an affine map.
type MapAttr struct {
	AttrBase
	*expr.Map
}

// A SetAttr holds an integer set.
type SetAttr struct {
	AttrBase
	*expr.Set
}

// A SymbolRefAttr names a symbol, perhaps within nested symbol tables: @a::@b.
type SymbolRefAttr struct {
	AttrBase
	Path []string
}

// An OpaqueAttr belongs to a dialect that is not registered. It keeps its text.
type OpaqueAttr struct {
	AttrBase
	Dialect, Data string
	typ           Type
}

// A DistinctAttr is equal only to itself. It is not interned.
type DistinctAttr struct {
	AttrBase
	Value Attr
}

// Unit is the attribute whose presence is its whole meaning.
var Unit Attr = &KeywordAttr{Keyword: "unit"}

var (
	intAttrs    intern.Table[IntAttr]
	floatAttrs  intern.Table[FloatAttr]
	stringAttrs intern.Table[StringAttr]
	typeAttrs   intern.Table[TypeAttr]
	mapAttrs    intern.Table[MapAttr]
	setAttrs    intern.Table[SetAttr]
	symbolAttrs intern.Table[SymbolRefAttr]
	opaqueAttrs intern.Table[OpaqueAttr]
)

// NewInt returns n, wrapped to the width of an integer type or index.
func NewInt(t Type, n int64) *IntAttr { return NewIntValue(t, num.NewInt(Width(t), n)) }

// NewIndex returns n as an index.
func NewIndex(n int64) *IntAttr { return NewInt(Index, n) }

// NewBool returns true or false, the constants of i1.
func NewBool(b bool) *IntAttr {
	if b {
		return NewInt(I1, 1)
	}
	return NewInt(I1, 0)
}

// NewIntValue returns a constant of type t, which must be as wide as value.
func NewIntValue(t Type, value num.Int) *IntAttr {
	return intAttrs.Get(appendBits(intern.NewKey().Ref(t), value), func() *IntAttr {
		return &IntAttr{Value: value, typ: t}
	})
}

func appendBits(key intern.Key, bits num.Int) intern.Key {
	if bits.Width() <= 64 {
		return key.Int(bits.Int64())
	}
	return append(key, bits.AppendBytes(nil)...)
}

// NewFloat returns x, rounded to a float type.
func NewFloat(t Type, x float64) *FloatAttr {
	return NewFloatValue(num.NewFloat(t.(*FloatType).Format, x))
}

// NewFloatValue returns a constant of the value's format.
func NewFloatValue(value num.Float) *FloatAttr {
	t := Float(value.Format())
	return floatAttrs.Get(appendBits(intern.NewKey().Ref(t), value.Bits()), func() *FloatAttr {
		return &FloatAttr{Value: value, typ: t}
	})
}

// NewString returns a string attribute.
func NewString(s string) *StringAttr { return NewTypedString(s, None) }

// NewTypedString returns "s" : t.
func NewTypedString(s string, t Type) *StringAttr {
	return stringAttrs.Get(intern.NewKey().Ref(t).Text(s), func() *StringAttr {
		return &StringAttr{Value: strings.Clone(s), typ: t}
	})
}

// NewType returns the attribute that holds t.
func NewType(t Type) *TypeAttr {
	return typeAttrs.Get(intern.NewKey().Ref(t), func() *TypeAttr { return &TypeAttr{Value: t} })
}

// NewMap returns the attribute that holds m.
func NewMap(m *expr.Map) *MapAttr {
	return mapAttrs.Get(intern.NewKey().Ref(m), func() *MapAttr { return &MapAttr{Map: m} })
}

// NewSet returns the attribute that holds s.
func NewSet(s *expr.Set) *SetAttr {
	return setAttrs.Get(intern.NewKey().Ref(s), func() *SetAttr { return &SetAttr{Set: s} })
}

// NewSymbolRef returns a reference to the symbol at a path of one name or more.
func NewSymbolRef(path ...string) *SymbolRefAttr {
	key := intern.NewKey()
	for _, name := range path {
		key = key.Text(name)
	}
	return symbolAttrs.Get(key, func() *SymbolRefAttr {
		owned := make([]string, len(path))
		for i, name := range path {
			owned[i] = strings.Clone(name)
		}
		return &SymbolRefAttr{Path: owned}
	})
}

// NewOpaque returns #dialect<data> : t.
func NewOpaque(dialect, data string, t Type) *OpaqueAttr {
	return opaqueAttrs.Get(intern.NewKey().Text(dialect).Text(data).Ref(t), func() *OpaqueAttr {
		return &OpaqueAttr{Dialect: strings.Clone(dialect), Data: strings.Clone(data), typ: t}
	})
}

// Int64 returns the value, extended as its type says. True is 1.
func (a *IntAttr) Int64() int64 {
	if a.typ == I1 || IsUnsigned(a.typ) {
		return int64(a.Value.Uint64())
	}
	return a.Value.Int64()
}

// Name returns the innermost name of the path.
func (a *SymbolRefAttr) Name() string { return a.Path[len(a.Path)-1] }

func (a *IntAttr) Type() Type    { return a.typ }
func (a *FloatAttr) Type() Type  { return a.typ }
func (a *StringAttr) Type() Type { return a.typ }
func (a *OpaqueAttr) Type() Type { return a.typ }

func (w *Writer) integer(t Type, value num.Int) {
	switch {
	case t != I1:
		w.Buf = value.AppendDecimal(w.Buf, !IsUnsigned(t))
	case value.IsZero():
		w.Str("false")
	default:
		w.Str("true")
	}
}

func (w *Writer) trailingType(t Type) {
	if t != None {
		w.Str(" : ")
		w.Type(t)
	}
}

func (a *IntAttr) writeValue(w *Writer)    { w.integer(a.typ, a.Value) }
func (a *FloatAttr) writeValue(w *Writer)  { w.Buf = a.Value.AppendText(w.Buf) }
func (a *StringAttr) writeValue(w *Writer) { w.Quoted(a.Value) }

func (a *IntAttr) Write(w *Writer) {
	a.writeValue(w)
	if a.typ != I1 {
		w.trailingType(a.typ)
	}
}

func (a *FloatAttr) Write(w *Writer) {
	a.writeValue(w)
	w.trailingType(a.typ)
}

func (a *StringAttr) Write(w *Writer) {
	a.writeValue(w)
	w.trailingType(a.typ)
}

func (a *OpaqueAttr) Write(w *Writer) {
	w.opaque("#", a.Dialect, a.Data)
	w.trailingType(a.typ)
}

func (a *KeywordAttr) Write(w *Writer) { w.Str(a.Keyword) }
func (a *TypeAttr) Write(w *Writer)    { w.Type(a.Value) }
func (a *MapAttr) Write(w *Writer)     { w.Buf = append(a.Append(append(w.Buf, "affine_map<"...)), '>') }
func (a *SetAttr) Write(w *Writer)     { w.Buf = append(a.Append(append(w.Buf, "affine_set<"...)), '>') }

func (a *SymbolRefAttr) Write(w *Writer) {
	for i, name := range a.Path {
		if i > 0 {
			w.Str("::")
		}
		w.Symbol(name)
	}
}

// Write writes the attribute as if it were the only one of its kind; a printer
// of whole ops numbers them.
func (a *DistinctAttr) Write(w *Writer) {
	w.Str("distinct[0]")
	a.WriteBody(w)
}

// WriteBody writes what follows the attribute's number.
func (a *DistinctAttr) WriteBody(w *Writer) {
	w.Str("<")
	if a.Value != Unit {
		w.Attr(a.Value)
	}
	w.Str(">")
}

func (a *IntAttr) String() string       { return Text(a) }
func (a *FloatAttr) String() string     { return Text(a) }
func (a *StringAttr) String() string    { return Text(a) }
func (a *KeywordAttr) String() string   { return a.Keyword }
func (a *TypeAttr) String() string      { return Text(a) }
func (a *MapAttr) String() string       { return Text(a) }
func (a *SetAttr) String() string       { return Text(a) }
func (a *SymbolRefAttr) String() string { return Text(a) }
func (a *OpaqueAttr) String() string    { return Text(a) }
func (a *DistinctAttr) String() string  { return Text(a) }
