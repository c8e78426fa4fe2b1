// Package memref defines buffers: allocating them, reading and writing their
// elements, and viewing them in other shapes.
package memref

import (
	"math/bits"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/shapes"
)

var ops ir.OpList

// Dialect is the memref dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:     "memref",
	Summary:  "Buffers: allocation, access and views.",
	Ops:      &ops,
	Constant: arith.Materialize,
})

// Is reports whether a value is a memref.
func Is(v *ir.Value) bool { return ir.Is[*ir.MemRefType](v.Type()) }

// TypeOf returns the type of a value that is a memref.
func TypeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

// NumberBytes returns the distance between neighbouring numbers of a type in a buffer, or 0 if it is no number.
// Each has whole bytes of its own: a power of two up to 16, and a multiple of 16 beyond.
func NumberBytes(t ir.Type) int64 {
	if t != ir.Index && !ir.Is[*ir.IntType](t) && !ir.Is[*ir.FloatType](t) {
		return 0
	}
	const widestAlignment = 16
	bytes := max(int64(ir.Width(t)+7)/8, 1)
	if bytes > widestAlignment {
		return (bytes + widestAlignment - 1) / widestAlignment * widestAlignment
	}
	return 1 << bits.Len64(uint64(bytes-1))
}

// Dim gives the size of a dimension.
var Dim = ops.Add(&ir.OpDef{
	Name:    "memref.dim",
	Summary: "The size of one dimension of a buffer.",
	Inputs:  []ir.Param{{Name: "source", Type: shapes.WithDims(ir.AnyMemRef)}, {Name: "index", Type: ir.IndexOnly}},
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
	Name:    "memref.rank",
	Summary: "The number of dimensions of a buffer.",
	Inputs:  []ir.Param{{Name: "memref", Type: ir.AnyMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
	Traits:  ir.Pure,
	Format:  "$memref attr-dict `:` type($memref)",
	View:    ir.ViewAs[RankOp],
})

// RankOp is a view of a [Rank].
type RankOp struct{ *ir.Op }

func (r RankOp) Fold(f *ir.Folding) bool { return shapes.FoldRank(f, r.Op) }

// ExtractAlignedPointer gives the address of a buffer.
var ExtractAlignedPointer = ops.Add(&ir.OpDef{
	Name:    "memref.extract_aligned_pointer_as_index",
	Summary: "The address of the allocation that a buffer views, without the buffer's offset.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.AnyMemRef}},
	Results: []ir.Param{{Name: "result", Type: ir.IndexOnly}},
	Traits:  ir.Pure,
	Format:  "$source `:` type($source) `->` type($result) attr-dict",
	View:    ir.ViewAs[ExtractAlignedPointerOp],
})

// ExtractAlignedPointerOp is a view of an [ExtractAlignedPointer].
type ExtractAlignedPointerOp struct{ *ir.Op }

func (ExtractAlignedPointerOp) ResultName(int) string { return "intptr" }

// ExtractStridedMetadata takes a buffer's descriptor apart.
var ExtractStridedMetadata = ops.Add(&ir.OpDef{
	Name:    "memref.extract_strided_metadata",
	Summary: "Takes a buffer apart into its allocation, its offset, and the size and stride of each dimension.",
	Inputs:  []ir.Param{{Name: "source", Type: ir.StridedMemRef}},
	Results: []ir.Param{
		{Name: "base_buffer", Type: ir.StridedMemRef},
		{Name: "offset", Type: ir.IndexOnly},
		shapes.Indices("sizes"),
		shapes.Indices("strides"),
	},
	Traits: ir.Pure,
	Format: "$source `:` type($source) `->` type(results) attr-dict",
	View:   ir.ViewAs[MetadataOp],
})

// MetadataOp is a view of an [ExtractStridedMetadata].
type MetadataOp struct{ *ir.Op }

// NewMetadata inserts an op that takes a buffer apart.
func NewMetadata(b *ir.Builder, source *ir.Value) MetadataOp {
	return MetadataOp{b.Do(ExtractStridedMetadata, source)}
}

// Base returns the whole allocation, as a buffer of rank 0.
func (m MetadataOp) Base() *ir.Value { return m.Result(0) }

// Offset returns the position of the first element in the allocation.
func (m MetadataOp) Offset() *ir.Value { return m.Result(1) }

// Sizes returns the size of each dimension.
func (m MetadataOp) Sizes() []*ir.Value { return m.ResultGroup(2) }

// Strides returns the stride of each dimension.
func (m MetadataOp) Strides() []*ir.Value { return m.ResultGroup(3) }

// Layout returns the one offset, the sizes and the strides, as constants where the type has them.
func (m MetadataOp) Layout() shapes.Slice {
	layout := shapes.Slice{Offsets: shapes.Mix(m.ResultGroup(1)), Sizes: shapes.Mix(m.Sizes()),
		Strides: shapes.Mix(m.Strides())}
	return refineLayout(layout, TypeOf(m.Source()))
}

// refineLayout puts in the numbers that a strided type states.
func refineLayout(layout shapes.Slice, t *ir.MemRefType) shapes.Slice {
	refine := func(list []ir.Mixed, known ...int64) {
		for i, n := range known {
			if n != ir.Dynamic {
				list[i] = ir.Static(n)
			}
		}
	}
	strides, offset, _ := t.Strides()
	refine(layout.Offsets, offset)
	refine(layout.Sizes, t.Shape...)
	refine(layout.Strides, strides...)
	return layout
}

func (m MetadataOp) ViewSource() *ir.Value   { return m.Source() }
func (m MetadataOp) Fold(f *ir.Folding) bool { return FoldErasingCasts(f, m.Op) }

func (m MetadataOp) InferResults() ([]ir.Type, error) {
	source := TypeOf(m.Source())
	base := ir.MemRef(nil, source.Elem, nil, source.Space)
	return append([]ir.Type{base}, slices.Repeat([]ir.Type{ir.Index}, 1+2*source.Rank())...), nil
}

func (m MetadataOp) ResultName(i int) string {
	switch i {
	case 0:
		return "base_buffer"
	case 1:
		return "offset"
	case 2:
		return "sizes"
	case 2 + len(m.Sizes()):
		return "strides"
	}
	return ""
}
