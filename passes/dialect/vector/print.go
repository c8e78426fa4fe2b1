package vector

import (
	"math/bits"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
)

func printWithLoops(b builder, op *ir.Op) bool {
	v := op.Input("source")
	if v == nil || vector.TypeOf(v) == nil {
		return b.Decline("it prints no vector")
	}
	t, dims := vector.TypeOf(v), vector.MaskDims(v.Type())
	if t.Rank() > 1 && t.Scalable != nil {
		return b.Decline("a scalable vector of several dimensions can't be flattened")
	}
	v = b.inWholeBytes(v)
	if t.Rank() != 1 {
		v = b.reshape(v, vector.Dim{Size: t.Count()})
	}
	b.printNest(v, dims, nil)
	vector.NewPrint(&b.Builder, nil, vector.PrintOp{Op: op}.Punctuation())
	return b.Erase(op)
}

// inWholeBytes widens integers of odd widths, so that a value can index them.
func (b builder) inWholeBytes(v *ir.Value) *ir.Value {
	elem, ok := ir.ElemOf(v.Type()).(*ir.IntType)
	if !ok {
		return v
	}
	width, extend := 1<<bits.Len(uint(max(elem.Width, 8)-1)), arith.ExtSI
	if width == elem.Width {
		return v
	}
	if elem.Width == 1 || elem.Sign == ir.Unsigned {
		extend = arith.ExtUI
	}
	as := func(def *ir.OpDef, elem ir.Type, v *ir.Value) *ir.Value {
		return b.MakeAs(def, ir.WithElem(v.Type(), elem), v)
	}
	return as(vector.Bitcast, ir.IntWithSign(width, elem.Sign),
		as(extend, ir.Int(width), as(vector.Bitcast, ir.Int(elem.Width), v)))
}

// printNest prints, in brackets, the part of a flattened vector that the indices of the outer loops pick.
func (b builder) printNest(flat *ir.Value, dims []vector.Dim, indices []*ir.Value) {
	if len(indices) == len(dims) {
		lane, stride := indices[len(dims)-1], int64(1)
		for dim, index := range slices.Backward(indices[:len(dims)-1]) {
			stride *= dims[dim+1].Size
			lane = b.Make(arith.AddI, lane, b.Make(arith.MulI, index, b.index(stride)))
		}
		vector.NewPrint(&b.Builder, vector.NewExtractAt(&b.Builder, flat, ir.MixedOf(lane)), vector.NoPunctuation)
		return
	}
	count := b.size(dims[len(indices)])
	last := b.Make(arith.SubI, count, b.index(1))
	vector.NewPrint(&b.Builder, nil, vector.Open)
	b.repeat(count, nil, func(i, _ *ir.Value) *ir.Value {
		b.printNest(flat, dims, append(slices.Clip(indices), i))
		scf.NewIf(&b.Builder, arith.Compare(&b.Builder, scalar.ULT, i, last), nil, func() []*ir.Value {
			vector.NewPrint(&b.Builder, nil, vector.Comma)
			return nil
		}, nil)
		return nil
	})
	vector.NewPrint(&b.Builder, nil, vector.Close)
}
