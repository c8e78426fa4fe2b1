package llvm

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/intern"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/syntax"
)

var (
	voidDef    = &ir.TypeDef{Name: "llvm.void", Summary: "The result of a function that returns nothing."}
	tokenDef   = &ir.TypeDef{Name: "llvm.token", Summary: "A value that only ties one intrinsic to another, and has no bits."}
	pointerDef = &ir.TypeDef{
		Name: "llvm.ptr", Summary: "An address, which says nothing of what is stored there.",
		Parse: syntax.TypeFunc(outermost.pointer),
	}
	arrayDef = &ir.TypeDef{
		Name: "llvm.array", Summary: "A fixed number of elements of one type.",
		Parse: syntax.TypeFunc(outermost.array),
	}
	structDef = &ir.TypeDef{
		Name: "llvm.struct", Summary: "A list of fields, each of a type of its own.",
		Parse: syntax.TypeFunc(outermost.structure),
	}
	funcDef = &ir.TypeDef{
		Name: "llvm.func", Summary: "The signature of a function: its one result, or void, and its parameters.",
		Parse: syntax.TypeFunc(outermost.function),
	}
)

// A PointerType is an address. It says nothing of what is stored there.
type PointerType struct {
	ir.TypeBase
	Space int64
}

// An ArrayType is a fixed number of elements of one type.
type ArrayType struct {
	ir.TypeBase
	Len  int64
	Elem ir.Type
}

// A StructType is a list of fields.
type StructType struct {
	ir.TypeBase
	Fields []ir.Type
	Name   string
	Packed bool // there is no padding between the fields
	Opaque bool // the fields are unknown
	Outer  bool // it only names a struct that it stands in, whose fields those are
}

// A FuncType is the signature of a function.
type FuncType struct {
	ir.TypeBase
	Result   ir.Type // Void if there is none
	Inputs   []ir.Type
	Variadic bool
}

// The types that need no constructor.
var (
	Ptr   ir.Type = &PointerType{}
	Void  ir.Type = voidDef.Get()
	Token ir.Type = tokenDef.Get()
)

var (
	pointerTypes intern.Table[PointerType]
	arrayTypes   intern.Table[ArrayType]
	structTypes  intern.Table[StructType]
	funcTypes    intern.Table[FuncType]
)

// Pointer returns the type of addresses in an address space.
func Pointer(space int64) ir.Type {
	if space == 0 {
		return Ptr
	}
	return pointerTypes.Get(intern.NewKey().Int(space), func() *PointerType { return &PointerType{Space: space} })
}

// Array returns !llvm.array<length x elem>.
func Array(length int64, elem ir.Type) *ArrayType {
	return arrayTypes.Get(intern.NewKey().Int(length).Ref(elem), func() *ArrayType {
		return &ArrayType{Len: length, Elem: elem}
	})
}

// Struct returns a struct type without a name.
func Struct(fields ...ir.Type) *StructType { return NewStruct(StructType{Fields: fields}) }

// NewStruct returns the struct type that has the given description.
func NewStruct(t StructType) *StructType {
	key := intern.Refs(intern.NewKey(), t.Fields).Text(t.Name).Bool(t.Packed).Bool(t.Opaque).Bool(t.Outer)
	return structTypes.Get(key, func() *StructType {
		owned := t
		owned.Fields, owned.Name = slices.Clip(slices.Clone(t.Fields)), strings.Clone(t.Name)
		return &owned
	})
}

// Function returns the type of a function.
func Function(result ir.Type, inputs []ir.Type, variadic bool) *FuncType {
	return funcTypes.Get(intern.Refs(intern.NewKey(), inputs).Ref(result).Bool(variadic), func() *FuncType {
		return &FuncType{Result: result, Inputs: slices.Clip(slices.Clone(inputs)), Variadic: variadic}
	})
}

// Results returns the types of a call's results: none or one.
func (t *FuncType) Results() []ir.Type {
	if t.Result == Void {
		return nil
	}
	return []ir.Type{t.Result}
}

// IsType reports whether LLVM IR has the type.
func IsType(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntType:
		return t.Sign == ir.Signless
	case *PointerType, *StructType, *ArrayType, *FuncType:
		return true
	case *ir.FloatType:
		return t.Format.Width >= 16 && t.Format != num.TF32
	case *ir.VectorType:
		return t.Rank() == 1 && IsType(t.Elem)
	}
	return t == Void || t == Token
}

// Member returns the type at a position in nested structs and arrays, or nil if there is none.
func Member(t ir.Type, position ...int64) ir.Type {
	for _, i := range position {
		switch container := t.(type) {
		case *StructType:
			if uint64(i) >= uint64(len(container.Fields)) {
				return nil
			}
			t = container.Fields[i]
		case *ArrayType:
			if uint64(i) >= uint64(container.Len) {
				return nil
			}
			t = container.Elem
		default:
			return nil
		}
	}
	return t
}

// writeBare writes a type as it stands within another, where those of this dialect have no prefix.
func writeBare(w *ir.Writer, t ir.Type) {
	switch t := t.(type) {
	case *PointerType:
		t.writeBare(w)
	case *ArrayType:
		t.writeBare(w)
	case *StructType:
		t.writeBare(w)
	case *FuncType:
		t.writeBare(w)
	default:
		if t == Void || t == Token {
			w.Str(strings.TrimPrefix(t.(*ir.DialectType).Def.Name, "llvm."))
		} else {
			w.Type(t)
		}
	}
}

func writeList(w *ir.Writer, types []ir.Type) {
	for i, t := range types {
		w.Comma(i)
		writeBare(w, t)
	}
}

func (t *PointerType) writeBare(w *ir.Writer) {
	w.Str("ptr")
	if t.Space != 0 {
		w.Str("<")
		w.Int(t.Space)
		w.Str(">")
	}
}

func (t *ArrayType) writeBare(w *ir.Writer) {
	w.Str("array<")
	w.Int(t.Len)
	w.Str(" x ")
	writeBare(w, t.Elem)
	w.Str(">")
}

func (t *StructType) writeBare(w *ir.Writer) {
	w.Str("struct<")
	if t.Name != "" {
		w.Quoted(t.Name)
		if t.Outer {
			w.Str(">")
			return
		}
		w.Str(", ")
	}
	if t.Opaque {
		w.Str("opaque>")
		return
	}
	if t.Packed {
		w.Str("packed ")
	}
	w.Str("(")
	writeList(w, t.Fields)
	w.Str(")>")
}

func (t *FuncType) writeBare(w *ir.Writer) {
	w.Str("func<")
	writeBare(w, t.Result)
	w.Str(" (")
	writeList(w, t.Inputs)
	if t.Variadic {
		w.Comma(len(t.Inputs))
		w.Str("...")
	}
	w.Str(")>")
}

func writePrefixed(w *ir.Writer, t ir.Type) {
	w.Str("!llvm.")
	writeBare(w, t)
}

func (t *PointerType) Write(w *ir.Writer) { writePrefixed(w, t) }
func (t *ArrayType) Write(w *ir.Writer)   { writePrefixed(w, t) }
func (t *StructType) Write(w *ir.Writer)  { writePrefixed(w, t) }
func (t *FuncType) Write(w *ir.Writer)    { writePrefixed(w, t) }

func (t *PointerType) String() string { return ir.Text(t) }
func (t *ArrayType) String() string   { return ir.Text(t) }
func (t *StructType) String() string  { return ir.Text(t) }
func (t *FuncType) String() string    { return ir.Text(t) }
