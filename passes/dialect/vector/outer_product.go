package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// multiplyInto combines x * y into acc, in the lanes that a mask enables. acc and the mask may be nil.
func (b builder) multiplyInto(kind vector.Kind, x, y, acc, mask *ir.Value) *ir.Value {
	switch {
	case acc == nil:
		return vector.Mul.Combine(&b.Builder, x, y)
	case kind == vector.Add && vector.FMA.Inputs[0].Type.Admits(x.Type()):
		return b.where(mask, b.Make(vector.FMA, x, y, acc), acc)
	}
	return b.where(mask, kind.Combine(&b.Builder, vector.Mul.Combine(&b.Builder, x, y), acc), acc)
}

// LowerOuterProducts turns outer products into broadcasts and FMAs.
var LowerOuterProducts = Patterns{pattern("outer-product-to-fmas", vector.OuterProduct,
	"For each element of the first factor, broadcast it and multiply the second into a row.", outerProductToFMAs)}

func outerProductToFMAs(b builder, op *ir.Op) bool {
	product := vector.OuterProductOp{Op: op}
	lhs, rhs, acc := product.Lhs(), product.Rhs(), product.Acc()
	kind := vector.KindOf(op)
	mask, root := b.unmask(op)
	if vector.TypeOf(rhs) == nil {
		return b.Replace(root, b.multiplyInto(kind, lhs, b.broadcast(lhs.Type(), rhs), acc, mask))
	}
	if !b.hasRows(op.Type()) {
		return false
	}
	return b.Replace(root, b.byRows(b.zero(op.Type()), func(i int64) *ir.Value {
		factor := b.broadcast(rhs.Type(), b.extract(lhs, i))
		return b.multiplyInto(kind, factor, rhs, b.extract(acc, i), b.extract(mask, i))
	}))
}
