package tensor

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/shapes"
)

// The functions in this file take a tensor or a memref, and insert the op that suits it.

func either(v *ir.Value, forTensor, forMemRef *ir.OpDef) *ir.OpDef {
	if Is(v) {
		return forTensor
	}
	return forMemRef
}

// CastTo returns v as a t, through a cast if it is not one already.
func CastTo(b *ir.Builder, t ir.Type, v *ir.Value) *ir.Value {
	if v.Type() == t {
		return v
	}
	return b.MakeAs(either(v, Cast, memref.Cast), t, v)
}

// SliceOf inserts a slice of source, without the unit dimensions that dropped marks; it may be nil.
func SliceOf(b *ir.Builder, source *ir.Value, slice shapes.Slice, dropped []bool) *ir.Value {
	if Is(source) {
		return NewExtractSlice(b, source, slice, dropped)
	}
	return memref.NewSubview(b, source, slice, dropped)
}

// Collapse inserts a value with one dimension for each group of source.
func Collapse(b *ir.Builder, source *ir.Value, groups shapes.Groups) *ir.Value {
	if Is(source) {
		return NewCollapseShape(b, source, groups)
	}
	return memref.NewCollapseShape(b, source, groups)
}

// Expand inserts an expansion of source to a t with the given sizes.
func Expand(b *ir.Builder, t ir.Type, source *ir.Value, groups shapes.Groups, sizes []ir.Mixed) *ir.Value {
	return b.Create(either(source, ExpandShape, memref.ExpandShape), groups.ExpandState(t, source, sizes)).Result(0)
}

// NewDim inserts a query for the size of a dimension.
func NewDim(b *ir.Builder, v *ir.Value, dim int) *ir.Value {
	return b.Make(either(v, Dim, memref.Dim), v, arith.Index(b, int64(dim)))
}

// SizeOf returns the size of a dimension of a tensor or memref, and inserts a
// query only if neither its type nor its defining op states it.
func SizeOf(b *ir.Builder, v *ir.Value, dim int) ir.Mixed {
	if size := shapes.Of(v)[dim]; size != ir.Dynamic {
		return ir.Static(size)
	}
	if sized, ok := ir.DefinedBy[shapes.Sized](v); ok {
		return ir.Mixed{Value: arith.ValueOf(b, sized.ResultSizes()[dim])}
	}
	return ir.Mixed{Value: b.Folded(NewDim(b, v, dim))}
}

// SizesOf applies [SizeOf] to every dimension.
func SizesOf(b *ir.Builder, v *ir.Value) []ir.Mixed {
	sizes := make([]ir.Mixed, shapes.Rank(v))
	for dim := range sizes {
		sizes[dim] = SizeOf(b, v, dim)
	}
	return sizes
}

// DynamicSizesOf returns a size for each ? of a tensor or memref.
func DynamicSizesOf(b *ir.Builder, v *ir.Value) []*ir.Value {
	_, dynamic := ir.SplitMixed(SizesOf(b, v))
	return dynamic
}

// QueryDynamicSizes inserts a query of a tensor or memref for each ? of a shape.
func QueryDynamicSizes(b *ir.Builder, v *ir.Value, shape []int64) (sizes []*ir.Value) {
	for dim, size := range shape {
		if size == ir.Dynamic {
			sizes = append(sizes, NewDim(b, v, dim))
		}
	}
	return sizes
}
