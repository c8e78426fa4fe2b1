package bufferization

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
)

// Convert returns a buffer as another type: by a cast if that can't fail, and
// else as what copy makes, given a size for each ? of the type. It returns nil if neither will do.
func Convert(b *ir.Builder, buffer *ir.Value, to *ir.MemRefType, copy func(sizes []*ir.Value) *ir.Value) *ir.Value {
	switch from := memref.TypeOf(buffer); {
	case from == to:
		return buffer
	case memref.CanCast(from, to) && (to.Unranked || !from.Unranked && hasLayoutOf(from, to)):
		return memref.CastTo(b, to, buffer)
	case from.Unranked || to.Unranked || from.Elem != to.Elem || !ir.CompatibleShapes(from, to):
		return nil
	case to.Layout != nil && to.LayoutMap().Symbols > 0:
		return nil
	}
	return copy(tensor.QueryDynamicSizes(b, buffer, to.Shape))
}

// hasLayoutOf reports whether every buffer of one ranked type has the layout of another. A stride of the identity
// layout that follows from a dynamic size is not any stride, though it is written as ? too.
func hasLayoutOf(from, to *ir.MemRefType) bool {
	if memref.HasIdentityLayout(to) && !memref.HasIdentityLayout(from) {
		strides, _, _ := to.Strides()
		if ir.CountDynamic(strides) > 0 {
			return false
		}
	}
	return memref.KnowsLayout(from, to)
}
