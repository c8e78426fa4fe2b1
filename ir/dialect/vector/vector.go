// Package vector defines ops on vectors of any rank: building and rearranging
// them, reducing them, and moving them to and from memory.
package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
)

var ops ir.OpList

// Dialect is the vector dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "vector",
	Summary:  "Vectors of any rank, on their way to the target's registers.",
	Ops:      &ops,
	Enums:    []*ir.Enum{Kinds, iteratorTypes, Punctuations},
	Constant: arith.Materialize,
})

func such(desc string, holds func(*ir.VectorType) bool) ir.Constraint {
	return ir.Such(desc, func(t ir.Type) bool { return ir.Is[*ir.VectorType](t) && holds(t.(*ir.VectorType)) })
}

var (
	withDims    = such("a vector with at least one dimension", func(t *ir.VectorType) bool { return t.Rank() > 0 })
	oneDim      = such("a vector of one dimension", func(t *ir.VectorType) bool { return t.Rank() == 1 })
	fixedVector = such("a vector of fixed size", func(t *ir.VectorType) bool { return t.Scalable == nil })
	anyMask     = ir.AnyVector.Of(ir.BoolOnly)
	laneMask    = withDims.Of(ir.BoolOnly)
)

func result(t ir.Constraint) []ir.Param { return []ir.Param{{Name: "result", Type: t}} }
func source(t ir.Constraint) []ir.Param { return []ir.Param{{Name: "source", Type: t}} }

const castFormat = "$source attr-dict `:` type($source) `to` type($result)"

// TypeOf returns the type of a value that is a vector, and nil for any other.
func TypeOf(v *ir.Value) *ir.VectorType {
	t, _ := v.Type().(*ir.VectorType)
	return t
}

// A Dim is one dimension of a vector.
type Dim struct {
	Size     int64
	Scalable bool
}

// Unit is the dimension that always has one element.
var Unit = Dim{Size: 1}

// DimsOf returns a new list of a type's dimensions. A scalar has none.
func DimsOf(t ir.Type) []Dim {
	vector, ok := t.(*ir.VectorType)
	if !ok {
		return nil
	}
	dims := make([]Dim, vector.Rank())
	for i, size := range vector.Shape {
		dims[i] = Dim{size, vector.IsScalableDim(i)}
	}
	return dims
}

// Of returns the vector type that has the given dimensions.
func Of(dims []Dim, elem ir.Type) *ir.VectorType {
	shape, scalable := make([]int64, len(dims)), make([]bool, len(dims))
	for i, dim := range dims {
		shape[i], scalable[i] = dim.Size, dim.Scalable
	}
	return ir.ScalableVector(shape, scalable, elem)
}

// OrScalar is like [Of], but gives elem itself if there are no dimensions.
func OrScalar(dims []Dim, elem ir.Type) ir.Type {
	if len(dims) == 0 {
		return elem
	}
	return Of(dims, elem)
}

// Inner returns the type of what a position of the given length picks out of t.
func Inner(t *ir.VectorType, depth int) ir.Type {
	if depth == t.Rank() {
		return t.Elem
	}
	return t.Dims(depth, t.Rank())
}

// MaskFor returns the type that has a boolean for each element of t.
func MaskFor(t ir.Type) *ir.VectorType { return Of(DimsOf(t), ir.I1) }

// WithoutUnitDims returns the dimensions of t other than [Unit].
func WithoutUnitDims(t ir.Type) []Dim {
	return slices.DeleteFunc(DimsOf(t), func(dim Dim) bool { return dim == Unit })
}

// Positions yields each position in a shape, in row-major order. It reuses the slice that it yields.
func Positions(shape []int64) func(yield func([]int64) bool) {
	return func(yield func([]int64) bool) {
		position := make([]int64, len(shape))
		for yield(position) {
			dim := len(shape) - 1
			for ; dim >= 0 && position[dim] == shape[dim]-1; dim-- {
				position[dim] = 0
			}
			if dim < 0 {
				return
			}
			position[dim]++
		}
	}
}

func i64Array(name string, values []int64) ir.NamedAttr {
	return ir.Named(name, ir.NewDenseArray(ir.I64, values...))
}

func create(b *ir.Builder, def *ir.OpDef, t ir.Type, operands []*ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	return b.Create(def, ir.State{Operands: operands, Types: []ir.Type{t}, Attrs: attrs}).Result(0)
}
