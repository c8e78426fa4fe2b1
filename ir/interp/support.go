package interp

import (
	"maps"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/num"
)

// Support is what one dialect tells the interpreter. Most need only Ops, and Types if they have any.
type Support struct {
	// Ops says what each op does. A constant, a call, a branch, and an op that package scalar describes need no entry.
	Ops ir.Table[Compiler]
	// Types says how the values of each type are held.
	Types map[*ir.TypeDef]Type

	// Aggregate describes a type that is made of others, as a struct or an array is.
	Aggregate func(t ir.Type) (Aggregate, bool)
	// Constant returns the value of one of the dialect's attributes.
	Constant func(m *Machine, t ir.Type, a ir.Attr) (Value, bool)
	// External runs a function that has no body, if it knows the name. Its arguments come as their [Machine.Leaves].
	External func(x Exec, name string, args []Value) (known bool)
	// ByValue returns the type of what an argument points to, if the callee must get a copy of that, and else nil.
	ByValue func(call, callee *ir.Op, argument int) ir.Type

	// Variables returns the present contents of a global variable, and their type.
	Variables ir.Table[func(m *Machine, global *ir.Op) (Value, ir.Type)]
	// Initializers lists the functions that an op of the module has run before or after the program.
	Initializers ir.Table[func(op *ir.Op) []Initializer]

	// IndexArithmetic holds the ops that passes take to be exact when they compute a position.
	IndexArithmetic ir.Table[Checked]
	// Positions returns the operands that are such positions. Without an entry, an op on a tensor or a memref
	// has its [AllButStored] taken for them, and any other op has none.
	Positions ir.Table[func(op *ir.Op) []*ir.Value]

	// IsInexact is true of an op that leaves open the order or the rounding of its float arithmetic, as a reduction does.
	// A pass that rewrites one is compared with a tolerance.
	IsInexact OpTest
	// HasFastMath is true of an op whose flags also let a pass regroup it with others.
	HasFastMath OpTest
	// ExposesAddress is true of an op that turns an address into a number.
	ExposesAddress OpTest
}

// An OpTest says whether something is true of an op, which may be of any dialect.
type OpTest func(op *ir.Op) bool

// OneOf returns the test for some kinds of op.
func OneOf(defs ...*ir.OpDef) OpTest {
	return func(op *ir.Op) bool { return slices.Contains(defs, op.Def) }
}

// A Type says how the values of a dialect's type are held.
type Type struct {
	// HeldAs returns a type that the interpreter knows, such as a number, a tuple or an llvm struct.
	// A value is a [Value] of that type, and lies in memory as one does.
	HeldAs func(t *ir.DialectType) ir.Type
	// KeptWhenLowered promises that a pass which replaces the type keeps each value as the same scalars, in the same
	// order and at the same places in memory. Without it, a cast to or from the type can't be run, and a function that
	// takes or returns the type can't be compared with what it becomes.
	KeptWhenLowered bool
	// Normalize is for a type of which some bits are no value, or different bits the same value. It returns the usual
	// form of a value, or false if it is none. Only those forms are made up as arguments, and results are compared in them.
	Normalize func(t *ir.DialectType, v Value) (usual Value, isValid bool)
}

// An Initializer is a function that runs before the program or, if AtExit is set, after it.
type Initializer struct {
	Function *ir.SymbolRefAttr
	Priority int64 // the lowest is the first to run before the program, and the last after it
	AtExit   bool
}

// A Checked computes with two integers, and says whether the result has wrapped.
type Checked func(x, y num.Int, signed bool) (result num.Int, wraps bool)

// Semantics is the support of some dialects, as one. It is safe for concurrent use.
type Semantics struct {
	tables   Support   // only its maps are set
	supports []Support // for their functions, which are asked in turn
}

// Combine gathers the support of some dialects. Where two know an op or a type, the later wins.
func Combine(supports ...Support) *Semantics {
	s := &Semantics{supports: supports}
	for _, support := range supports {
		merge(&s.tables.Ops, support.Ops)
		merge(&s.tables.Types, support.Types)
		merge(&s.tables.Variables, support.Variables)
		merge(&s.tables.Initializers, support.Initializers)
		merge(&s.tables.IndexArithmetic, support.IndexArithmetic)
		merge(&s.tables.Positions, support.Positions)
	}
	return s
}

// ExposesAddress reports whether an op lets the program see where a buffer lies.
func (s *Semantics) ExposesAddress(op *ir.Op) bool {
	return s.anySays(op, func(support *Support) OpTest { return support.ExposesAddress })
}

// anySays puts one question about an op to each dialect that answers it.
func (s *Semantics) anySays(op *ir.Op, question func(*Support) OpTest) bool {
	for i := range s.supports {
		test := question(&s.supports[i])
		if test != nil && test(op) {
			return true
		}
	}
	return false
}

func merge[M ~map[K]V, K comparable, V any](whole *M, part M) {
	if *whole == nil {
		*whole = M{}
	}
	maps.Copy(*whole, part)
}
