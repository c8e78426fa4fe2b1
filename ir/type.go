package ir

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
)

// A Type is a pointer to an immutable, interned description. A dialect adds
// one by embedding [TypeBase] and interning it with package intern.
type Type interface {
	Write(w *Writer)
	String() string
	isType()
}

// TypeBase marks a struct as a [Type].
type TypeBase struct{}

func (TypeBase) isType() {}

// Is reports whether a type or attribute is a T.
func Is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

// Signedness says how an integer type's bits are read.
type Signedness uint8

// Most integers are signless: each op decides how to read them.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// MaxIntWidth is the width of the widest integer type.
const MaxIntWidth = 1<<24 - 1

// IndexWidth is the number of bits in an index.
const IndexWidth = 64

// An IntType is iN, siN or uiN.
type IntType struct {
	TypeBase
	Width int
	Sign  Signedness
}

// A FloatType is one of the formats of package num.
type FloatType struct {
	TypeBase
	Format *num.Format
}

// A KeywordType has no parameters, as index and none do.
type KeywordType struct {
	TypeBase
	Keyword string
}

// The types that need no constructor.
var (
	I1    Type = &IntType{Width: 1}
	I8    Type = &IntType{Width: 8}
	I16   Type = &IntType{Width: 16}
	I32   Type = &IntType{Width: 32}
	I64   Type = &IntType{Width: 64}
	F16   Type = &FloatType{Format: num.F16}
	BF16  Type = &FloatType{Format: num.BF16}
	F32   Type = &FloatType{Format: num.F32}
	F64   Type = &FloatType{Format: num.F64}
	Index Type = &KeywordType{Keyword: "index"}
	None  Type = &KeywordType{Keyword: "none"}
)

var (
	intTypes      intern.Table[IntType]
	floatTypes    intern.Table[FloatType]
	complexTypes  intern.Table[ComplexType]
	tupleTypes    intern.Table[TupleType]
	functionTypes intern.Table[FunctionType]
	opaqueTypes   intern.Table[OpaqueType]
)

// Int returns the signless integer type of a width.
func Int(width int) Type { return IntWithSign(width, Signless) }

// IntWithSign returns an integer type.
func IntWithSign(width int, sign Signedness) Type {
	if sign == Signless {
		switch width {
		case 1:
			return I1
		case 8:
			return I8
		case 16:
			return I16
		case 32:
			return I32
		case 64:
			return I64
		}
	}
	key := intern.NewKey().Int(int64(width)).Int(int64(sign))
	return intTypes.Get(key, func() *IntType { return &IntType{Width: width, Sign: sign} })
}

// Float returns the type of a floating-point format.
func Float(format *num.Format) Type {
	switch format {
	case num.F16:
		return F16
	case num.BF16:
		return BF16
	case num.F32:
		return F32
	case num.F64:
		return F64
	}
	return floatTypes.Get(intern.NewKey().Ref(format), func() *FloatType { return &FloatType{Format: format} })
}

// IsSignless reports whether t is a signless integer type.
func IsSignless(t Type) bool {
	integer, ok := t.(*IntType)
	return ok && integer.Sign == Signless
}

// IsUnsigned reports whether t is an unsigned integer type.
func IsUnsigned(t Type) bool {
	integer, ok := t.(*IntType)
	return ok && integer.Sign == Unsigned
}

// IsIntOrIndex reports whether t is an integer type or index.
func IsIntOrIndex(t Type) bool { return t == Index || Is[*IntType](t) }

// IsScalar reports whether t is an integer, index or float type.
func IsScalar(t Type) bool { return IsIntOrIndex(t) || Is[*FloatType](t) }

// Width returns the number of bits in a scalar type, and 0 for any other.
func Width(t Type) int {
	switch t := t.(type) {
	case *IntType:
		return t.Width
	case *FloatType:
		return t.Format.Width
	}
	if t == Index {
		return IndexWidth
	}
	return 0
}

// A ComplexType is a pair of integers or floats.
type ComplexType struct {
	TypeBase
	Elem Type
}

// Complex returns complex<elem>.
func Complex(elem Type) *ComplexType {
	return complexTypes.Get(intern.NewKey().Ref(elem), func() *ComplexType { return &ComplexType{Elem: elem} })
}

// A TupleType is a fixed list of types.
type TupleType struct {
	TypeBase
	Elems []Type
}

// Tuple returns tuple<elems...>.
func Tuple(elems ...Type) *TupleType {
	return tupleTypes.Get(intern.Refs(intern.NewKey(), elems), func() *TupleType {
		return &TupleType{Elems: frozen(elems)}
	})
}

// A FunctionType maps inputs to results.
type FunctionType struct {
	TypeBase
	Inputs, Results []Type
}

// Function returns (inputs) -> (results).
func Function(inputs, results []Type) *FunctionType {
	return functionTypes.Get(intern.Refs(intern.Refs(intern.NewKey(), inputs), results), func() *FunctionType {
		return &FunctionType{Inputs: frozen(inputs), Results: frozen(results)}
	})
}

// An OpaqueType belongs to a dialect that is not registered. It keeps its text.
type OpaqueType struct {
	TypeBase
	Dialect, Data string
}

// Opaque returns !dialect<data>.
func Opaque(dialect, data string) *OpaqueType {
	return opaqueTypes.Get(intern.NewKey().Text(dialect).Text(data), func() *OpaqueType {
		return &OpaqueType{Dialect: strings.Clone(dialect), Data: strings.Clone(data)}
	})
}

// frozen copies a list for an interned value, without spare capacity, so that
// appending to it can never change that value.
func frozen[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return slices.Clip(slices.Clone(list))
}

func (t *IntType) Write(w *Writer) {
	w.Str([...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[t.Sign])
	w.Int(int64(t.Width))
}

func (t *FloatType) Write(w *Writer)   { w.Str(t.Format.Name) }
func (t *KeywordType) Write(w *Writer) { w.Str(t.Keyword) }

func (t *ComplexType) Write(w *Writer) {
	w.Str("complex<")
	w.Type(t.Elem)
	w.Str(">")
}

func (t *TupleType) Write(w *Writer) {
	w.Str("tuple<")
	w.Types(t.Elems)
	w.Str(">")
}

func (t *FunctionType) Write(w *Writer) {
	w.Str("(")
	w.Types(t.Inputs)
	w.Str(") -> ")
	w.ResultTypes(t.Results)
}

func (t *OpaqueType) Write(w *Writer) { w.opaque("!", t.Dialect, t.Data) }

// opaque writes dialect.data if that reads back as one token, else dialect<data>.
func (w *Writer) opaque(sigil, dialect, data string) {
	isLetter := func(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
	rest := strings.TrimLeftFunc(data, func(c rune) bool {
		return isLetter(c) || c >= '0' && c <= '9' || c == '.' || c == '_'
	})
	startsWithName := data != "" && isLetter(rune(data[0]))
	restIsBracketed := strings.HasPrefix(rest, "<") && strings.HasSuffix(rest, ">")
	if startsWithName && (rest == "" || restIsBracketed) {
		w.Str(sigil + dialect + "." + data)
	} else {
		w.Str(sigil + dialect + "<" + data + ">")
	}
}

func (t *IntType) String() string      { return Text(t) }
func (t *FloatType) String() string    { return t.Format.Name }
func (t *KeywordType) String() string  { return t.Keyword }
func (t *ComplexType) String() string  { return Text(t) }
func (t *TupleType) String() string    { return Text(t) }
func (t *FunctionType) String() string { return Text(t) }
func (t *OpaqueType) String() string   { return Text(t) }
