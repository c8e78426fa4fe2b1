package tensor

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

var (
	sourceInput = ir.Param{Name: "source", Type: ir.RankedTensor}
	destInput   = ir.Param{Name: "dest", Type: ir.RankedTensor}
)

const insertFormat = "$source `into` $dest " + shapes.SliceFormat + " attr-dict `:` type($source) `into` type($dest)"

// ExtractSlice reads a slice.
var ExtractSlice = ops.Add(&ir.OpDef{
	Name:    "tensor.extract_slice",
	Summary: "Part of a tensor, given by an offset, a size and a stride in each dimension.",
	Inputs:  shapes.SliceInputs(sourceInput),
	Results: rankedResult,
	Attrs:   shapes.SliceAttrs(),
	Traits:  ir.NoMemoryEffect,
	Format:  "$source " + shapes.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	View:    ir.ViewAs[ExtractSliceOp],
})

// ExtractSliceOp is a view of an [ExtractSlice].
type ExtractSliceOp struct{ *ir.Op }

// NewExtractSlice inserts a read of a slice, without the unit dimensions that dropped marks; it may be nil.
func NewExtractSlice(b *ir.Builder, source *ir.Value, slice shapes.Slice, dropped []bool) *ir.Value {
	shape := shapes.StaticOf(slice.Sizes)
	if dropped != nil {
		shape = shapes.Without(shape, dropped)
	}
	return b.Create(ExtractSlice, slice.State(WithShape(source, shape), source)).Result(0)
}

func droppedDims(op *ir.Op, part *ir.Value) []bool {
	dropped, _ := shapes.DroppedUnitDims(op.IntsAttr("static_sizes"), shapes.Of(part))
	return dropped
}

func (ExtractSliceOp) ResultName(int) string { return "extracted_slice" }
func (e ExtractSliceOp) Slice() shapes.Slice { return shapes.SliceOf(e.Op) }
func (e ExtractSliceOp) DroppedDims() []bool { return droppedDims(e.Op, e.Result(0)) }
func (e ExtractSliceOp) ResultSizes() []ir.Mixed {
	return shapes.Without(e.Slice().Sizes, e.DroppedDims())
}
func (e ExtractSliceOp) ReifySizes(*ir.Builder, int) []ir.Mixed { return e.ResultSizes() }
func (e ExtractSliceOp) Speculatable() bool                     { return e.Slice().IsWithin(shapes.Of(e.Source())) }

func (e ExtractSliceOp) Verify() error {
	return shapes.VerifySlice(e.Op, e.Source().Type(), e.Type())
}

func (e ExtractSliceOp) Fold(f *ir.Folding) bool {
	if folded := FoldSplat(f, e.Op); folded {
		return true
	}
	source := e.Source()
	if source.Type() == e.Type() && e.Slice().Covers(shapes.Of(source)) {
		return f.ToValue(source)
	}
	insert, ok := ir.DefinedBy[InsertSliceOp](source)
	readsWhatWasInserted := ok && insert.Slice().Equal(e.Slice())
	return readsWhatWasInserted && f.ToValue(insert.Source())
}

// InsertSlice replaces a slice.
var InsertSlice = ops.Add(&ir.OpDef{
	Name:    "tensor.insert_slice",
	Summary: "A tensor like another, but for one slice.",
	Inputs:  shapes.SliceInputs(sourceInput, destInput),
	Results: []ir.Param{{Name: "result", Type: ir.SameAs("dest")}},
	Attrs:   shapes.SliceAttrs(),
	Traits:  ir.NoMemoryEffect,
	Format:  insertFormat,
	View:    func(op *ir.Op) any { return InsertSliceOp{Insertion{op}} },
})

// An Insertion is what an [InsertSlice] and a [ParallelInsertSlice] have in common.
type Insertion struct{ *ir.Op }

// AsInsertion returns op as an [Insertion], if it is one.
func AsInsertion(op *ir.Op) (Insertion, bool) {
	return Insertion{op}, op.Is(InsertSlice) || op.Is(ParallelInsertSlice)
}

// Source returns the new contents of the slice.
func (i Insertion) Source() *ir.Value { return i.Operand(0) }

// Dest returns the tensor that the slice is part of.
func (i Insertion) Dest() *ir.Value { return i.Operand(1) }

func (i Insertion) Slice() shapes.Slice { return shapes.SliceOf(i.Op) }
func (i Insertion) DroppedDims() []bool { return droppedDims(i.Op, i.Source()) }
func (i Insertion) Verify() error {
	return shapes.VerifySlice(i.Op, i.Dest().Type(), i.Source().Type())
}

// InsertSliceOp is a view of an [InsertSlice].
type InsertSliceOp struct{ Insertion }

// NewInsertSlice inserts an op that replaces a slice of dest.
func NewInsertSlice(b *ir.Builder, source, dest *ir.Value, slice shapes.Slice) *ir.Value {
	return b.Create(InsertSlice, slice.State(nil, source, dest)).Result(0)
}

func (InsertSliceOp) ResultName(int) string                        { return "inserted_slice" }
func (InsertSliceOp) InitRange() (start, end int)                  { return 1, 2 }
func (i InsertSliceOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed { return SizesOf(b, i.Dest()) }

func (i InsertSliceOp) Speculatable() bool {
	return TypeOf(i.Source()).IsStatic() && i.Slice().IsWithin(shapes.Of(i.Dest()))
}

func (i InsertSliceOp) Fold(f *ir.Folding) bool {
	slice := i.Slice()
	replacesAll := i.Source().Type() == i.Type() && slice.Covers(shapes.Of(i.Dest()))
	if replacesAll {
		return f.ToValue(i.Source())
	}
	earlier, ok := ir.DefinedBy[InsertSliceOp](i.Dest())
	overwritesEarlier := ok && earlier.Slice().Equal(slice)
	if overwritesEarlier {
		return f.InPlace(func() { i.SetOperand(1, earlier.Dest()) })
	}
	extract, ok := ir.DefinedBy[ExtractSliceOp](i.Source())
	putsBack := ok && extract.Source() == i.Dest() && extract.Slice().Equal(slice)
	isEmpty := slices.ContainsFunc(slice.Sizes, func(size ir.Mixed) bool { return size.IsInt(0) })
	if !putsBack && !isEmpty {
		return false
	}
	return f.ToValue(i.Dest())
}

// ParallelInsertSlice is one thread's part of the result of an scf.forall.
var ParallelInsertSlice = ops.Add(&ir.OpDef{
	Name:    "tensor.parallel_insert_slice",
	Summary: "Puts one thread's slice into a tensor that the threads of an scf.forall share.",
	Inputs:  shapes.SliceInputs(sourceInput, destInput),
	Attrs:   shapes.SliceAttrs(),
	Parents: []string{"scf.forall.in_parallel"},
	Format:  insertFormat,
	View:    func(op *ir.Op) any { return ParallelInsertSliceOp{Insertion{op}} },
})

// ParallelInsertSliceOp is a view of a [ParallelInsertSlice].
type ParallelInsertSliceOp struct{ Insertion }

func (i ParallelInsertSliceOp) CombinesInto() *ir.Value { return i.Dest() }
