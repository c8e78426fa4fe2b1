package ir

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/irscope/irscope/ir/intern"
)

// An OpDef is the one description of a kind of op.
type OpDef struct {
	Name    string // with its dialect: "memref.dim"
	Summary string // one sentence, for hovers and the reference

	Inputs, Results []Param
	Attrs           []AttrParam
	Regions         []RegionParam
	Successors      []Param // only names and arities
	Traits          Traits

	// Parents, if any, name the ops that may directly hold this one.
	Parents []string
	// Terminator ends each block of the op's regions; the custom form may leave it out.
	Terminator *OpDef
	// DefaultDialect is the prefix that ops directly in the regions may leave out.
	DefaultDialect string

	// Format is the custom form, in the language that package syntax documents.
	// Without one, the view may parse and print the op itself.
	Format string
	// View wraps an op in the type that carries its accessors and interfaces.
	// It is usually [ViewAs].
	View func(*Op) any

	// Facts are what else is declared with the op, each of a type that some package asks for with [FactOf].
	Facts []any

	// Compiled belongs to package syntax, which compiles Format on first use.
	Compiled atomic.Value

	list            *OpList
	segmented       bool
	variableInputs  int
	variableResults int
	fixedRegions    int
	declaresEffects bool
}

// Arity says how many values a [Param] stands for.
type Arity uint8

// The arities.
const (
	One Arity = iota
	Optional
	Variadic
)

// A Param is an input or result of a definition.
type Param struct {
	Name   string
	Type   Constraint
	Arity  Arity
	Effect EffectKind // what the op does to the memory that the value refers to
}

// An AttrParam is a property of a definition.
type AttrParam struct {
	Name string
	Kind AttrKind
	// Default is stored in new ops that lack the attribute, unless it is also
	// Optional: then it is only what [Op.Attr] returns.
	Default  Attr
	Optional bool
}

// BlockCount limits the blocks of a region.
type BlockCount uint8

// The limits.
const (
	AnyBlocks BlockCount = iota
	OneBlock
	AtMostOneBlock
	SomeBlocks
)

// A RegionParam is a region of a definition. Only the last may be Variadic.
type RegionParam struct {
	Name     string
	Blocks   BlockCount
	Variadic bool
}

// Traits are facts that hold for every op of a kind.
type Traits uint64

// The traits.
const (
	Terminator        Traits = 1 << iota // ends a block
	ReturnLike                           // a terminator that passes all its operands out of its region
	NoTerminator                         // its blocks need none
	NoRegionArguments                    // its entry blocks have no arguments
	GraphRegions                         // uses in its regions need not follow definitions
	IsolatedFromAbove                    // its regions use no value from outside
	SymbolTable                          // the symbols directly in it have distinct names
	Symbol                               // named by sym_name
	AffineScope                          // values defined directly in it are affine symbols
	AllocationScope                      // stack allocations in it end with it

	ConstantLike // its one result is the value of its first attribute
	Commutative
	Idempotent // f(f(x)) = f(x), or f(x, x) = x
	Involution // f(f(x)) = x
	// Elementwise ops apply to each element of vector or tensor operands, which
	// are of one kind and shape with the results. Scalar operands are broadcast.
	Elementwise
	SameShape       // operands and results have compatible shapes
	SameElementType // operands and results have one element type
	EqualGroups     // its variadic inputs are equally long, so it keeps no segment sizes

	NoMemoryEffect        // touches no memory and has no other effect
	AlwaysSpeculatable    // never traps or loops, whatever its operands
	RecursiveEffects      // has the effects of the ops in its regions
	RecursiveSpeculatable // is speculatable if the ops in its regions are
	// ChecksSizes ops fault if sizes are negative or disagree, so are speculatable only where types state all sizes.
	ChecksSizes

	ReadsParent // its result depends on the op directly around it, as the position in that op's loops does
	AltersBody  // changes what the ops directly in it do, as a mask does

	Unregistered // of no known dialect: nothing may be assumed

	Pure            = NoMemoryEffect | AlwaysSpeculatable
	PureIfStatic    = NoMemoryEffect | ChecksSizes
	RecursivelyPure = RecursiveEffects | RecursiveSpeculatable
)

// ViewAs is the View of a definition whose ops have the typed view T.
func ViewAs[T ~struct{ *Op }](op *Op) any { return T{op} }

// As returns the op's view as a T: a typed view or an interface. op may be nil.
func As[T any](op *Op) (view T, ok bool) {
	if op != nil && op.Def.View != nil {
		view, ok = op.Def.View(op).(T)
	}
	return view, ok
}

// DefinedBy returns the view, as a T, of the op that defines v.
func DefinedBy[T any](v *Value) (T, bool) { return As[T](v.op) }

// Implements reports whether ops of a kind have a view that is a T.
func Implements[T any](def *OpDef) bool { return def.View != nil && Is[T](def.View(nil)) }

// FactOf returns the fact of type T about a kind of op, if it has one.
func FactOf[T any](def *OpDef) (fact T, ok bool) {
	for _, each := range def.Facts {
		if fact, ok := each.(T); ok {
			return fact, true
		}
	}
	return fact, false
}

// link notes what params declare, and counts those of variable length.
func (def *OpDef) link(params []Param) (variable int) {
	for i := range params {
		if params[i].Arity != One {
			variable++
		}
		def.declaresEffects = def.declaresEffects || params[i].Effect != 0
	}
	return variable
}

var unregisteredDefs intern.Table[OpDef]

// UnregisteredProperties names the slot in which an unregistered op keeps its <...>.
const UnregisteredProperties = "<properties>"

// UnregisteredDef returns the definition that ops of an unknown name share.
func UnregisteredDef(name string) *OpDef {
	return unregisteredDefs.Get(intern.NewKey().Text(name), func() *OpDef {
		return &OpDef{
			Name:           strings.Clone(name),
			Traits:         Unregistered,
			Inputs:         []Param{{Name: "operands", Arity: Variadic}},
			Results:        []Param{{Name: "results", Arity: Variadic}},
			Attrs:          []AttrParam{{Name: UnregisteredProperties, Optional: true}},
			variableInputs: 1, variableResults: 1,
		}
	})
}

// Dialect returns the dialect that the definition belongs to, or nil if it is unregistered.
func (def *OpDef) Dialect() *Dialect {
	if def.list == nil {
		return nil
	}
	return def.list.dialect
}

// DialectName returns what precedes the first dot of the name.
func (def *OpDef) DialectName() string {
	name, _, _ := strings.Cut(def.Name, ".")
	return name
}

// AttrIndex returns the position of the named property in Attrs, or -1.
func (def *OpDef) AttrIndex(name string) int {
	for i := range def.Attrs {
		if def.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// InputIndex returns the position of the named input in Inputs, or -1.
func (def *OpDef) InputIndex(name string) int { return paramIndex(def.Inputs, name) }

// ResultIndex returns the position of the named result in Results, or -1.
func (def *OpDef) ResultIndex(name string) int { return paramIndex(def.Results, name) }

func paramIndex(params []Param, name string) int {
	for i := range params {
		if params[i].Name == name {
			return i
		}
	}
	return -1
}

func (def *OpDef) mustInput(name string) int {
	i := def.InputIndex(name)
	if i < 0 {
		panic(fmt.Sprintf("%s has no input %q", def.Name, name))
	}
	return i
}
