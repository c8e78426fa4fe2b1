// Package tensor defines ops on tensors: arrays that are values, and so never change.
package tensor

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/shapes"
)

var ops ir.OpList

// Dialect is the tensor dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "tensor",
	Summary:  "Arrays as values: making, slicing, reshaping and padding them.",
	Ops:      &ops,
	Constant: materialize,
})

func materialize(b *ir.Builder, value ir.Attr, t ir.Type) *ir.Op {
	if ir.Is[*ir.ComplexType](t) {
		return complex.Dialect.Constant(b, value, t)
	}
	return arith.Materialize(b, value, t)
}

var rankedResult = []ir.Param{{Name: "result", Type: ir.RankedTensor}}

// Is reports whether a value is a tensor.
func Is(v *ir.Value) bool { return ir.Is[*ir.TensorType](v.Type()) }

// TypeOf returns the type of a value that is a tensor.
func TypeOf(v *ir.Value) *ir.TensorType { return v.Type().(*ir.TensorType) }

// FindEncoded returns a value that op gives or takes whose type has an encoding, or nil.
// An encoding says how elements are stored, or even what they are, in a way that only its own dialect knows.
func FindEncoded(op *ir.Op) *ir.Value {
	for _, values := range [...][]*ir.Value{op.Operands(), op.Results()} {
		for _, v := range values {
			if Is(v) && TypeOf(v).Encoding != nil {
				return v
			}
		}
	}
	return nil
}

// WithShape returns the type of a tensor, with another shape.
func WithShape(v *ir.Value, shape []int64) *ir.TensorType {
	return ir.EncodedTensor(shape, TypeOf(v).Elem, TypeOf(v).Encoding)
}

// Dim gives the size of a dimension.
var Dim = ops.Add(&ir.OpDef{
	Name:    "tensor.dim",
	Summary: "The size of one dimension of a tensor.",
	Inputs:  []ir.Param{{Name: "source", Type: shapes.WithDims(ir.AnyTensor)}, {Name: "index", Type: ir.IndexOnly}},
	Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
	Traits:  ir.NoMemoryEffect,
	Format:  "attr-dict $source `,` $index `:` type($source)",
	View:    func(op *ir.Op) any { return DimOp{shapes.DimOp{Op: op}} },
})

// DimOp is a view of a [Dim].
type DimOp struct{ shapes.DimOp }

func (d DimOp) Fold(f *ir.Folding) bool { return shapes.FoldDim(f, d.Op) || FoldCasts(f, d.Op) }

// Rank gives the number of dimensions.
var Rank = ops.Add(&ir.OpDef{
	Name:    "tensor.rank",
	Summary: "The number of dimensions of a tensor.",
	Inputs:  []ir.Param{{Name: "tensor", Type: ir.AnyTensor}},
	Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
	Traits:  ir.Pure,
	Format:  "$tensor attr-dict `:` type($tensor)",
	View:    ir.ViewAs[RankOp],
})

// RankOp is a view of a [Rank].
type RankOp struct{ *ir.Op }

func (RankOp) ResultName(int) string     { return "rank" }
func (r RankOp) Fold(f *ir.Folding) bool { return shapes.FoldRank(f, r.Op) }

const castFormat = "$source attr-dict `:` type($source) `to` type($result)"

// Cast changes what a tensor's type states.
var Cast = ops.Add(&ir.OpDef{
	Name:    "tensor.cast",
	Summary: "The same tensor, with a type that states more or less of its rank and sizes.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.AnyTensor}},
	Results: []ir.Param{{Name: "result", Type: ir.AnyTensor}},
	Traits:  ir.NoMemoryEffect | ir.SameShape | ir.SameElementType,
	Format:  castFormat,
	View:    ir.ViewAs[CastOp],
})

// CastOp is a view of a [Cast].
type CastOp struct{ *ir.Op }

func (CastOp) ResultName(int) string     { return "cast" }
func (c CastOp) Fold(f *ir.Folding) bool { return f.ToValue(c.Source()) }

// Speculatable holds for a cast that claims no size.
func (c CastOp) Speculatable() bool { return shapes.OnlyForgets(c.Source().Type(), c.Type()) }

// Refines reports whether t is a ranked type that states all that other does.
func Refines(t, other *ir.TensorType) bool {
	return !t.Unranked && !other.Unranked && t.Encoding == other.Encoding && shapes.Refines(t.Shape, other.Shape)
}

// ErasingCastSource returns what v is a [Cast] of, if that cast only forgets sizes, and otherwise nil.
func ErasingCastSource(v *ir.Value) *ir.Value {
	if v.IsResultOf(Cast) && Refines(TypeOf(v.Op().Operand(0)), TypeOf(v)) {
		return v.Op().Operand(0)
	}
	return nil
}

// FoldCasts makes an op use the tensors that its operands are erasing casts of.
func FoldCasts(f *ir.Folding, op *ir.Op) bool {
	return shapes.FoldOperands(f, op, 0, ErasingCastSource)
}

var bitcastable = ir.AnyTensor.Of(ir.OneOf(ir.AnyInt, ir.AnyFloat))

// Bitcast changes the element type but no bits.
var Bitcast = ops.Add(&ir.OpDef{
	Name:    "tensor.bitcast",
	Summary: "Reads the bits of each element as another type of the same width.",
	Inputs:  []ir.Param{{Name: "source", Type: bitcastable}},
	Results: []ir.Param{{Name: "result", Type: bitcastable}},
	Traits:  ir.Pure | ir.SameShape,
	Format:  castFormat,
	View:    ir.ViewAs[BitcastOp],
})

// BitcastOp is a view of a [Bitcast].
type BitcastOp struct{ *ir.Op }

func (c BitcastOp) Fold(f *ir.Folding) bool { return f.ToValue(c.Source()) }

func (c BitcastOp) Verify() error {
	if from, to := TypeOf(c.Source()).Elem, ir.ElemOf(c.Type()); ir.Width(from) != ir.Width(to) {
		return c.Errorf("needs elements of one width, but has %v and %v", from, to)
	}
	return nil
}

// FoldSplat folds an op that only rearranges its first operand, if all of that's elements are one constant.
func FoldSplat(f *ir.Folding, op *ir.Op) bool {
	dense, ok := f.Constants[0].(*ir.DenseAttr)
	if !ok || !dense.IsSplat() || !ir.ShapeOf(op.Type()).IsStatic() {
		return false
	}
	return f.ToAttr(dense.Reshaped(op.Type()))
}

// DestinationOf returns the use of the tensor that v is a new version of, or nil.
func DestinationOf(v *ir.Value) *ir.Use {
	op, ok := ir.DefinedBy[ir.DestinationStyle](v)
	if !ok || !Is(v) {
		return nil
	}
	start, _ := op.InitRange()
	return v.Op().Use(start + v.Index())
}
