// Package shapes holds what the memref and tensor dialects have in common:
// slices, regroupings of dimensions, and questions about sizes. It defines no op.
package shapes

import (
	"slices"

	"github.com/irscope/irscope/ir"
)

// Of returns the shape of a vector, tensor or memref value, and nil for any other.
func Of(v *ir.Value) []int64 {
	if shaped := ir.ShapeOf(v.Type()); shaped != nil {
		return shaped.Shape
	}
	return nil
}

// Rank returns the number of dimensions of a value; a scalar has none.
func Rank(v *ir.Value) int { return len(Of(v)) }

// IsRanked reports whether a type is shaped and its rank is known.
func IsRanked(t ir.Type) bool {
	shaped := ir.ShapeOf(t)
	return shaped != nil && !shaped.Unranked
}

// Indices is an input of any number of index values.
func Indices(name string) ir.Param {
	return ir.Param{Name: name, Type: ir.IndexOnly, Arity: ir.Variadic}
}

// WithDims narrows a constraint on shaped types to those that have a dimension, or may have.
func WithDims(c ir.Constraint) ir.Constraint {
	return ir.Such(c.Desc+" with at least one dimension", func(t ir.Type) bool {
		return c.Admits(t) && (ir.ShapeOf(t).Unranked || ir.ShapeOf(t).Rank() > 0)
	})
}

// OfRankOne narrows a constraint on shaped types to those of one dimension.
func OfRankOne(c ir.Constraint) ir.Constraint {
	return ir.Such(c.Desc+" of rank 1", func(t ir.Type) bool { return c.Admits(t) && ir.ShapeOf(t).Rank() == 1 })
}

// Static narrows a constraint on shaped types to those whose sizes are all known.
func Static(c ir.Constraint) ir.Constraint {
	return ir.Such(c.Desc+" of static shape", func(t ir.Type) bool { return c.Admits(t) && ir.ShapeOf(t).IsStatic() })
}

// VerifyIndices checks that there is an index for each dimension of a value.
func VerifyIndices(op *ir.Op, of *ir.Value, indices []*ir.Value) error {
	if len(indices) != Rank(of) {
		return op.Errorf("needs one index for each of the %d dimensions of %v, but has %d", Rank(of), of.Type(),
			len(indices))
	}
	return nil
}

// VerifyDynamicSizes checks that there is a size for each ? of a type.
func VerifyDynamicSizes(op *ir.Op, t ir.Type, sizes []*ir.Value) error {
	if want := ir.ShapeOf(t).DynamicDims(); len(sizes) != want {
		return op.Errorf("needs %s, one for each ? of %v, but has %d", ir.Plural(want, "size"), t, len(sizes))
	}
	return nil
}

// VerifyMixed checks that a list has a value for each of its dynamic entries.
func VerifyMixed(op *ir.Op, noun string, static []int64, dynamic []*ir.Value) error {
	if want := ir.CountDynamic(static); len(dynamic) != want {
		return op.Errorf("needs %s for its dynamic %s, but has %d", ir.Plural(want, "value"), noun, len(dynamic))
	}
	return nil
}

// Refines reports whether sizes states all that other does, and perhaps more.
func Refines(sizes, other []int64) bool {
	return slices.EqualFunc(sizes, other, func(a, b int64) bool { return a == b || b == ir.Dynamic })
}

// OnlyForgets reports whether one shaped type states no rank or size that another does not.
func OnlyForgets(from, to ir.Type) bool {
	return !IsRanked(to) || IsRanked(from) && Refines(ir.ShapeOf(from).Shape, ir.ShapeOf(to).Shape)
}

// FoldOperands changes each operand from first on for which better returns a value.
func FoldOperands(f *ir.Folding, op *ir.Op, first int, better func(*ir.Value) *ir.Value) bool {
	hasBetter := func(v *ir.Value) bool { return better(v) != nil }
	if !slices.ContainsFunc(op.Operands()[first:], hasBetter) {
		return false
	}
	return f.InPlace(func() {
		for i := first; i < op.NumOperands(); i++ {
			if v := better(op.Operand(i)); v != nil {
				op.SetOperand(i, v)
			}
		}
	})
}
