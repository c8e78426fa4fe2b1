package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// Extract reads an element.
var Extract = ops.Add(&ir.OpDef{
	Name:    "tensor.extract",
	Summary: "One element of a tensor.",
	Inputs:  []ir.Param{{Name: "tensor", Type: ir.RankedTensor}, shapes.Indices("indices")},
	Results: []ir.Param{{Name: "result", Type: ir.ElementOf("tensor")}},
	Traits:  ir.NoMemoryEffect,
	Format:  "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	View:    ir.ViewAs[ExtractOp],
})

// ExtractOp is a view of an [Extract].
type ExtractOp struct{ *ir.Op }

// NewExtract inserts a read of one element.
func NewExtract(b *ir.Builder, source *ir.Value, indices ...*ir.Value) *ir.Value {
	return b.Create(Extract, ir.State{Groups: [][]*ir.Value{{source}, indices}}).Result(0)
}

// Indices returns the position of the element.
func (e ExtractOp) Indices() []*ir.Value { return e.Operands()[1:] }

func (ExtractOp) ResultName(int) string { return "extracted" }
func (e ExtractOp) Verify() error       { return shapes.VerifyIndices(e.Op, e.Tensor(), e.Indices()) }

// Speculatable holds when the element is known to exist: once bufferized, the op is a load.
func (e ExtractOp) Speculatable() bool { return isInBounds(e.Tensor(), e.Indices()) }

func isInBounds(v *ir.Value, indices []*ir.Value) bool {
	return slices.EqualFunc(indices, shapes.Of(v), func(index *ir.Value, size int64) bool {
		n, known := ir.ConstantInt(index)
		return known && n >= 0 && n < size
	})
}

func (e ExtractOp) Fold(f *ir.Folding) bool {
	source := e.Tensor()
	elements, indices := f.Constants[0], f.Constants[1:]
	dense, isDense := elements.(*ir.DenseAttr)
	if isDense && dense.IsSplat() {
		return f.ToAttr(dense.At(0))
	}
	if insert, ok := ir.DefinedBy[InsertOp](source); ok {
		isSamePlace := slices.EqualFunc(shapes.Mix(insert.Indices()), shapes.Mix(e.Indices()), shapes.Same)
		return isSamePlace && f.ToValue(insert.Scalar())
	}
	position, known := rowMajorPosition(indices, shapes.Of(source))
	switch sparse, isSparse := elements.(*ir.SparseAttr); {
	case !known:
		return false
	case isDense:
		return f.ToAttr(dense.At(position))
	case isSparse:
		return f.ToAttr(sparseElement(sparse, indices))
	case source.IsResultOf(FromElements):
		return f.ToValue(source.Op().Operand(position))
	}
	return false
}

// rowMajorPosition returns which element some indices name, if they are constants within a static shape.
func rowMajorPosition(indices []ir.Attr, shape []int64) (position int, ok bool) {
	for dim, size := range shape {
		index, known := indices[dim].(*ir.IntAttr)
		if !known || index.Int64() < 0 || index.Int64() >= size {
			return 0, false
		}
		position = position*int(size) + int(index.Int64())
	}
	return position, true
}

func sparseElement(sparse *ir.SparseAttr, indices []ir.Attr) ir.Attr {
	for i := range sparse.Values.Len() {
		matches := true
		for dim, index := range indices {
			matches = matches && sparse.Indices.Bits(i*len(indices)+dim).Int64() == index.(*ir.IntAttr).Int64()
		}
		if matches {
			return sparse.Values.At(i)
		}
	}
	if elem := ir.ElemOf(sparse.Type()); ir.IsScalar(elem) {
		return ir.Number(elem, 0)
	}
	return nil
}

// Insert replaces an element.
var Insert = ops.Add(&ir.OpDef{
	Name:    "tensor.insert",
	Summary: "A tensor like another, but for one element.",
	Inputs: []ir.Param{
		{Name: "scalar", Type: ir.ElementOf("dest")},
		{Name: "dest", Type: ir.RankedTensor},
		shapes.Indices("indices"),
	},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Traits:  ir.NoMemoryEffect,
	Format:  "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	View:    ir.ViewAs[InsertOp],
})

// InsertOp is a view of an [Insert].
type InsertOp struct{ *ir.Op }

// Indices returns the position of the element.
func (i InsertOp) Indices() []*ir.Value { return i.Operands()[2:] }

func (InsertOp) ResultName(int) string       { return "inserted" }
func (InsertOp) InitRange() (start, end int) { return 1, 2 }
func (i InsertOp) Speculatable() bool        { return isInBounds(i.Dest(), i.Indices()) }
func (i InsertOp) Verify() error             { return shapes.VerifyIndices(i.Op, i.Dest(), i.Indices()) }

func (i InsertOp) Fold(f *ir.Folding) bool {
	scalar := f.Constants[0]
	dest, ok := f.Constants[1].(*ir.DenseAttr)
	isThereAlready := ok && dest.IsSplat() && dest.At(0) == scalar
	return isThereAlready && f.ToAttr(dest)
}
