package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
)

// A vector is printed by a nest of loops, one for each dimension, that print its scalars with brackets and commas.

func printWithLoops(b builder, op *ir.Op) bool {
	v := vector.PrintOp{Op: op}.Source()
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
	width := 8
	for width < elem.Width {
		width *= 2
	}
	if width == elem.Width {
		return v
	}
	extend := arith.ExtSI
	if elem.Width == 1 || elem.Sign == ir.Unsigned {
		extend = arith.ExtUI
	}
	as := func(def *ir.OpDef, elem ir.Type, v *ir.Value) *ir.Value {
		return b.MakeAs(def, ir.WithElem(v.Type(), elem), v)
	}
	// Only signless integers can be extended.
	signless := as(vector.Bitcast, ir.Int(elem.Width), v)
	wide := as(extend, ir.Int(width), signless)
	return as(vector.Bitcast, ir.IntWithSign(width, elem.Sign), wide)
}

// printNest prints, in brackets, the part of a flattened vector that the indices of the outer loops pick.
func (b builder) printNest(flat *ir.Value, dims []vector.Dim, indices []*ir.Value) {
	if len(indices) == len(dims) {
		lane := indices[len(dims)-1]
		stride := int64(1)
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
