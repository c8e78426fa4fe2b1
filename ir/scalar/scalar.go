// Package scalar says what elementwise ops compute. It is the one arithmetic
// that constant folding and the interpreter share, for every dialect.
package scalar

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/num"
)

// The attributes that kernels read. Every dialect whose ops have them calls them so.
const (
	overflowFlagsAttr = "overflowFlags"
	exactAttr         = "isExact"
	predicateAttr     = "predicate"
	roundingModeAttr  = "roundingmode"
)

// An Outcome says whether a computation was well defined.
type Outcome uint8

// The outcomes.
const (
	Defined    Outcome = iota
	BrokenFlag         // poison, since a flag such as nsw did not hold; the bits are what they would be without it
	Poison
	Undefined // undefined behaviour, such as a division by zero
)

// A Kernel computes one element from the bits of up to three.
type Kernel func(x, y, z num.Int) (num.Int, Outcome)

// Semantics returns the kernel for one result of an op, given its types and flags.
type Semantics func(op *ir.Op, result int) Kernel

// Define gives a definition its semantics as it is declared, and returns it.
func Define(def *ir.OpDef, semantics Semantics) *ir.OpDef {
	def.Facts = append(def.Facts, semantics)
	return def
}

// Of returns the semantics that a definition was given, or nil.
func Of(def *ir.OpDef) Semantics {
	semantics, _ := ir.FactOf[Semantics](def)
	return semantics
}

// Fold returns one result of an elementwise op on constants, or nil if some
// operand is not constant or some element is not defined.
func Fold(op *ir.Op, result int, constants []ir.Attr) ir.Attr {
	count := 1
	for _, constant := range constants {
		if constant == ub.PoisonAttr {
			return constant
		}
	}
	for _, constant := range constants {
		switch constant := constant.(type) {
		case *ir.IntAttr, *ir.FloatAttr:
		case *ir.DenseAttr:
			if !constant.IsSplat() {
				count = constant.Len()
			}
		default:
			return nil
		}
	}
	t, kernel := op.Result(result).Type(), Of(op.Def)(op, result)
	shaped := ir.ShapeOf(t)
	if shaped != nil && !shaped.IsStatic() {
		return nil
	}
	var data []byte
	for i := range count {
		var inputs [3]num.Int
		for j, constant := range constants {
			inputs[j] = BitsAt(constant, i)
		}
		bits, outcome := kernel(inputs[0], inputs[1], inputs[2])
		if outcome > BrokenFlag {
			return nil
		}
		if shaped == nil {
			return ir.FromBits(t, bits)
		}
		data = ir.AppendElem(data, bits)
	}
	return ir.NewDenseData(t, data)
}

// BitsAt returns element i of a dense constant, or the bits of a scalar one.
func BitsAt(constant ir.Attr, i int) num.Int {
	switch constant := constant.(type) {
	case *ir.IntAttr:
		return constant.Value
	case *ir.FloatAttr:
		return constant.Value.Bits()
	}
	return constant.(*ir.DenseAttr).Bits(i)
}

// IntOf returns the integer that a constant is, or is a splat of.
func IntOf(constant ir.Attr) (num.Int, bool) {
	if integer, ok := ir.ScalarOf(constant).(*ir.IntAttr); ok {
		return integer.Value, true
	}
	return num.Int{}, false
}

// FloatOf returns the float that a constant is, or is a splat of.
func FloatOf(constant ir.Attr) (num.Float, bool) {
	if float, ok := ir.ScalarOf(constant).(*ir.FloatAttr); ok {
		return float.Value, true
	}
	return num.Float{}, false
}

// IsInt reports whether a constant is an integer, or a splat of one, that satisfies a predicate.
func IsInt(constant ir.Attr, holds func(num.Int) bool) bool {
	value, ok := IntOf(constant)
	return ok && holds(value)
}

// IsFloat reports whether a constant is a float, or a splat of one, that satisfies a predicate.
func IsFloat(constant ir.Attr, holds func(num.Float) bool) bool {
	value, ok := FloatOf(constant)
	return ok && holds(value)
}

// Number is like [ir.Number], but returns nil if t has no static shape.
func Number(t ir.Type, n int64) ir.Attr {
	if shaped := ir.ShapeOf(t); shaped != nil && !shaped.IsStatic() {
		return nil
	}
	return ir.Number(t, n)
}

func unless(ok bool, otherwise Outcome) Outcome {
	if ok {
		return Defined
	}
	return otherwise
}

// Fixed returns the semantics of an op whose kernel depends on nothing.
func Fixed(kernel Kernel) Semantics { return func(*ir.Op, int) Kernel { return kernel } }
