// Package arith defines integer and float arithmetic on scalars, vectors and tensors.
package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
)

var ops ir.OpList

// Dialect is the arith dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "arith",
	Summary:  "Integer and float arithmetic, comparisons and casts.",
	Ops:      &ops,
	Enums:    []*ir.Enum{FastMath, Overflow},
	Constant: Materialize,
})

// The flags of [FastMath].
const (
	Reassoc = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
)

// The enums of the dialect. Package scalar has constants for the predicates,
// overflow flags and rounding modes.
var (
	FastMath = &ir.Enum{
		Name: "arith.fastmath", Separator: ",", None: "none", All: "fast",
		Cases: []string{"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"},
	}
	Overflow     = &ir.Enum{Name: "arith.overflow", Separator: ", ", None: "none", Cases: []string{"nsw", "nuw"}}
	IntPredicate = &ir.Enum{
		Storage: ir.I64,
		Cases:   []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"},
	}
	FloatPredicate = &ir.Enum{
		Storage: ir.I64,
		Cases: []string{
			"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
			"ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
		},
	}
	RoundingMode = &ir.Enum{
		Storage: ir.I32,
		Cases:   []string{"to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"},
	}
)

// FastMathAttr is the attribute "fastmath" of a float op.
var FastMathAttr = ir.AttrParam{Name: "fastmath", Kind: FastMath.Kind(), Default: FastMath.Attr(0)}

// FastMathFormat is how a format writes [FastMathAttr].
const FastMathFormat = " (`fastmath` `` $fastmath^)? "

// Allows reports whether an op's fastmath attribute has all the given flags.
func Allows(op *ir.Op, flags int64) bool { return FastMathOf(op)&flags == flags }

// FastMathOf returns the fastmath flags of an op of any dialect, which are 0 if it has none.
func FastMathOf(op *ir.Op) int64 { return op.IntAttr(FastMathAttr.Name) }

// TakesFastMath reports whether ops of a kind have fastmath flags.
func TakesFastMath(def *ir.OpDef) bool { return def.AttrIndex(FastMathAttr.Name) >= 0 }

// WithFastMath returns the attribute that gives a new op some fastmath flags.
func WithFastMath(flags int64) ir.NamedAttr { return ir.Named(FastMathAttr.Name, FastMath.Attr(flags)) }

// The names of attributes that several ops have.
const (
	PredicateAttr = "predicate"
	RoundingAttr  = "roundingmode"
	OverflowAttr  = "overflowFlags"
)

// OverflowOf returns the flags of [Overflow] that an op has.
func OverflowOf(op *ir.Op) int64 { return op.IntAttr(OverflowAttr) }

// RoundingOf returns the case of [RoundingMode] that a narrowing op states, if it does.
func RoundingOf(op *ir.Op) (mode int64, isGiven bool) {
	return op.IntAttr(RoundingAttr), op.HasAttr(RoundingAttr)
}

// Materialize inserts an arith.constant or ub.poison for a value of type t, or
// returns nil if there is none.
func Materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if typed, ok := value.(ir.TypedAttr); ok && typed.Type() == t && isConstantValue(value) {
		return NewConstant(b, value).Op()
	}
	return ub.Materialize(b, value, t)
}
