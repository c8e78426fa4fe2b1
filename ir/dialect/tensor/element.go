package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/shapes"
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
func (e ExtractOp) Verify() error       { return shapes.VerifyIndices(e.Op, e.Operand(0), e.Indices()) }

// Speculatable holds when the element is known to exist: once bufferized, the op is a load.
func (e ExtractOp) Speculatable() bool { return isInBounds(e.Operand(0), e.Indices()) }

func isInBounds(v *ir.Value, indices []*ir.Value) bool {
	return slices.EqualFunc(indices, shapes.Of(v), func(index *ir.Value, size int64) bool {
		n, known := ir.ConstantInt(index)
		return known && n >= 0 && n < size
	})
}

func (e ExtractOp) Fold(f *ir.Folding) bool {
	source := e.Operand(0)
	dense, isDense := f.Constants[0].(*ir.DenseAttr)
	if isDense && dense.IsSplat() {
		return f.ToAttr(dense.At(0))
	}
	if insert, ok := ir.DefinedBy[InsertOp](source); ok {
		return slices.EqualFunc(shapes.Mix(insert.Indices()), shapes.Mix(e.Indices()), shapes.Same) &&
			f.ToValue(insert.Operand(0))
	}
	position := int64(0)
	for dim, size := range shapes.Of(source) {
		index, known := f.Constants[1+dim].(*ir.IntAttr)
		if !known || index.Int64() < 0 || index.Int64() >= size {
			return false
		}
		position = position*size + index.Int64()
	}
	if isDense {
		return f.ToAttr(dense.At(int(position)))
	}
	if sparse, ok := f.Constants[0].(*ir.SparseAttr); ok {
		return f.ToAttr(sparseElement(sparse, f.Constants[1:]))
	}
	return source.IsResultOf(FromElements) && f.ToValue(source.Op().Operand(int(position)))
}

func sparseElement(sparse *ir.SparseAttr, indices []ir.Attr) ir.Attr {
	for i := range sparse.Values.Len() {
		dim := -1
		if !slices.ContainsFunc(indices, func(index ir.Attr) bool {
			dim++
			return sparse.Indices.Bits(i*len(indices)+dim).Int64() != index.(*ir.IntAttr).Int64()
		}) {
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
func (i InsertOp) Speculatable() bool        { return isInBounds(i.Operand(1), i.Indices()) }
func (i InsertOp) Verify() error             { return shapes.VerifyIndices(i.Op, i.Operand(1), i.Indices()) }

func (i InsertOp) Fold(f *ir.Folding) bool {
	dense, ok := f.Constants[1].(*ir.DenseAttr)
	return ok && dense.IsSplat() && dense.At(0) == f.Constants[0] && f.ToAttr(dense)
}

var coordinates = ir.Param{Name: "indices", Type: ir.RankedTensor.Of(ir.SignlessOrIndex)}

// Gather reads slices at many places.
var Gather = ops.Add(&ir.OpDef{
	Name:    "tensor.gather",
	Summary: "The elements or slices of a tensor at each of the coordinates that another tensor lists.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.RankedTensor}, coordinates},
	Results: rankedResult,
	Attrs:   []ir.AttrParam{{Name: "gather_dims", Kind: ir.I64Array}, ir.Flag("unique")},
	Traits:  ir.Pure,
	Format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` " +
		"functional-type(operands, results)",
	View: ir.ViewAs[GatherOp],
})

// GatherOp is a view of a [Gather].
type GatherOp struct{ *ir.Op }

func (GatherOp) ResultName(int) string     { return "gather" }
func (g GatherOp) Fold(f *ir.Folding) bool { return FoldSplat(f, g.Op) }
func (g GatherOp) Verify() error {
	return verifyGathered(g.Op, "gather_dims", g.Operand(0), g.Result(0))
}

// Scatter replaces slices at many places.
var Scatter = ops.Add(&ir.OpDef{
	Name:    "tensor.scatter",
	Summary: "A tensor like another, but for the elements or slices at the coordinates that a third lists.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.RankedTensor}, {Name: "dest", Type: ir.RankedTensor}, coordinates},
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Attrs:   []ir.AttrParam{{Name: "scatter_dims", Kind: ir.I64Array}, ir.Flag("unique")},
	Traits:  ir.Pure,
	Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? " +
		"attr-dict `:` functional-type(operands, results)",
	View: ir.ViewAs[ScatterOp],
})

// ScatterOp is a view of a [Scatter].
type ScatterOp struct{ *ir.Op }

func (ScatterOp) ResultName(int) string { return "scatter" }

func (s ScatterOp) Verify() error {
	if !s.HasAttr("unique") {
		return s.Errorf("needs 'unique', the promise that no coordinate comes twice")
	}
	return verifyGathered(s.Op, "scatter_dims", s.Operand(1), s.Operand(0))
}

// verifyGathered checks that parts is what the op's coordinates pick from whole.
func verifyGathered(op *ir.Op, attr string, whole, parts *ir.Value) error {
	dims, indices := op.IntsAttr(attr), shapes.Of(op.Input("indices"))
	if len(dims) == 0 || !slices.IsSorted(dims) || !shapes.AreDistinctDims(dims, shapes.Rank(whole)) {
		return op.Errorf("needs '%s' to list dimensions of %v in increasing order, but has %v", attr, whole.Type(), dims)
	}
	if len(indices) == 0 || indices[len(indices)-1] != int64(len(dims)) {
		return op.Errorf("needs indices whose last size is %d, the length of '%s'", len(dims), attr)
	}
	full := slices.Clone(indices[:len(indices)-1])
	reduced := slices.Clone(full)
	for dim, size := range shapes.Of(whole) {
		if slices.Contains(dims, int64(dim)) {
			full = append(full, 1)
		} else {
			full, reduced = append(full, size), append(reduced, size)
		}
	}
	if t := TypeOf(parts); t != WithShape(whole, full) && t != WithShape(whole, reduced) {
		return op.Errorf("moves a %v or a %v, but has %v", WithShape(whole, full), WithShape(whole, reduced), t)
	}
	return nil
}
