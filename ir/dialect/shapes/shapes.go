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

// A Sized op says in its operands how large its first result is.
type Sized interface{ ResultSizes() []ir.Mixed }

// A Dim op gives the size of one dimension of its first operand.
type Dim interface {
	// Dimension returns which, if that is a constant in range.
	Dimension() (int, bool)
}

// DimensionOf implements [Dim] for an op whose second operand is the dimension.
func DimensionOf(op *ir.Op) (int, bool) {
	n, known := ir.ConstantInt(op.Operand(1))
	return int(n), known && n >= 0 && n < int64(Rank(op.Operand(0)))
}

// FoldDim folds a [Dim] op to a size that the type or the defining op states.
func FoldDim(f *ir.Folding, op *ir.Op) bool {
	source := op.Operand(0)
	index, known := f.Constants[1].(*ir.IntAttr)
	if !known || index.Int64() < 0 || index.Int64() >= int64(Rank(source)) {
		return false
	}
	if size := Of(source)[index.Int64()]; size != ir.Dynamic {
		return f.ToAttr(ir.NewIndex(size))
	}
	sized, ok := ir.DefinedBy[Sized](source)
	return ok && f.To(sized.ResultSizes()[index.Int64()])
}

// FoldRank folds an op that gives the rank of its operand.
func FoldRank(f *ir.Folding, op *ir.Op) bool {
	return IsRanked(op.Operand(0).Type()) && f.ToAttr(ir.NewIndex(int64(Rank(op.Operand(0)))))
}

// Statics returns known numbers as a list of mixed entries.
func Statics(list []int64) []ir.Mixed { return ir.JoinMixed(list, nil) }

// Repeat returns a list in which each entry is n.
func Repeat(n int64, count int) []ir.Mixed { return slices.Repeat([]ir.Mixed{ir.Static(n)}, count) }

// Mix returns values as mixed entries, with constants as such.
func Mix(values []*ir.Value) []ir.Mixed {
	list := make([]ir.Mixed, len(values))
	for i, v := range values {
		list[i] = ir.MixedOf(v)
	}
	return list
}

// StaticOf returns the shape that sizes give a type: ? for each value.
func StaticOf(sizes []ir.Mixed) []int64 {
	static, _ := ir.SplitMixed(sizes)
	return static
}

// Same reports whether two entries are known to be equal.
func Same(a, b ir.Mixed) bool {
	n, known := a.Int()
	return a == b || known && b.IsInt(n)
}

// AllAre reports whether each entry is known to be n.
func AllAre(list []ir.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m ir.Mixed) bool { return !m.IsInt(n) })
}

// FoldConstants turns the values of a list that are constants of at least
// least into static entries, and reports whether there were any.
func FoldConstants(list []ir.Mixed, least int64) (changed bool) {
	for i, m := range list {
		if n, known := m.Int(); known && m.Value != nil && n >= least && n != ir.Dynamic {
			list[i], changed = ir.Static(n), true
		}
	}
	return changed
}

// Refines reports whether sizes states all that other does, and perhaps more.
func Refines(sizes, other []int64) bool {
	return slices.EqualFunc(sizes, other, func(a, b int64) bool { return a == b || b == ir.Dynamic })
}

// Without returns a new list of the items that are not marked.
func Without[T any](list []T, dropped []bool) []T {
	kept := make([]T, 0, len(list))
	for i, item := range list {
		if !dropped[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// Select returns the items at the given positions, which may be a permutation.
func Select[T any, I int | int64](list []T, positions []I) []T {
	selected := make([]T, len(positions))
	for i, position := range positions {
		selected[i] = list[position]
	}
	return selected
}

// AreDistinctDims reports whether dims are below rank, and none comes twice.
func AreDistinctDims(dims []int64, rank int) bool {
	seen := make([]bool, rank)
	for _, dim := range dims {
		if dim < 0 || dim >= int64(rank) || seen[dim] {
			return false
		}
		seen[dim] = true
	}
	return true
}

// Invert returns the inverse of a permutation.
func Invert[I int | int64](permutation []I) []I {
	inverse := make([]I, len(permutation))
	for i, position := range permutation {
		inverse[position] = I(i)
	}
	return inverse
}

// Iota returns the integers from start up to end.
func Iota[I int | int64](start, end I) []I {
	list := make([]I, 0, max(end-start, 0))
	for i := start; i < end; i++ {
		list = append(list, i)
	}
	return list
}

// FoldOperands changes each operand from first on for which better returns a value.
func FoldOperands(f *ir.Folding, op *ir.Op, first int, better func(*ir.Value) *ir.Value) bool {
	return slices.ContainsFunc(op.Operands()[first:], func(v *ir.Value) bool { return better(v) != nil }) &&
		f.InPlace(func() {
			for i := first; i < op.NumOperands(); i++ {
				if v := better(op.Operand(i)); v != nil {
					op.SetOperand(i, v)
				}
			}
		})
}

// A Reifier can compute the sizes of its results from its operands alone.
type Reifier interface {
	// ReifySizes inserts what is needed to give each size of one result.
	ReifySizes(b *ir.Builder, result int) []ir.Mixed
}

// Values is like [Mix], but keeps constants as values too.
func Values(values []*ir.Value) []ir.Mixed {
	return ir.JoinMixed(slices.Repeat([]int64{ir.Dynamic}, len(values)), values)
}
