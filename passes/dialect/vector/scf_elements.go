package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
)

// The transfers that no smaller transfer can stand for become a loop over single elements.

func scalarLoop(b builder, op vector.TransferOp) bool {
	lanes, t := op.VectorType(), op.Parts()
	switch {
	case op.OnTensor():
		return b.Decline("it works on a tensor")
	case lanes.Rank() != 1 || op.Broadcasts():
		return b.Decline("it does not run along exactly one dimension")
	case t.Map.IsMinorIdentity() && vector.HasUnitStride(t.Base.Type()):
		return b.Decline("its elements are adjacent")
	}
	var read *ir.Value
	if !op.Writes() {
		read = b.broadcast(lanes, op.Padding())
	}
	read = b.repeat(b.size(vector.DimsOf(lanes)[0]), read, func(i, read *ir.Value) *ir.Value {
		indices := b.offset(t, i)
		return b.guarded(b.enabled(t, i), read, func() *ir.Value {
			if read != nil {
				return vector.NewInsertAt(&b.Builder, memref.NewLoad(&b.Builder, t.Base, indices...), read, ir.MixedOf(i))
			}
			memref.NewStore(&b.Builder, vector.NewExtractAt(&b.Builder, op.Vector(), ir.MixedOf(i)), t.Base, indices...)
			return nil
		})
	})
	return b.Replace(op.Op, ir.Maybe(read)...)
}

// writeTransposed writes a transpose row by row, and makes each from one element of every row of the source.
func (b builder) writeTransposed(op vector.TransferOp) bool {
	t, dims := op.Parts(), vector.DimsOf(op.VectorType())
	transpose, isTranspose := ir.DefinedBy[vector.TransposeOp](op.Vector())
	switch {
	case !isTranspose:
		return b.Decline("it does not write a transpose")
	case len(dims) != 2 || !dims[0].Scalable || !canUnroll(dims[1]):
		return b.Decline("its vector does not have a scalable number of fixed rows")
	case op.MayOverrun():
		return b.Decline("it may be out of bounds")
	case !t.Map.IsIdentity():
		return b.Decline("its map is not the identity")
	case t.Mask != nil && maskBounds(t.Mask) == nil:
		return b.Decline("the bounds of its mask are unknown")
	}
	columns := make([]*ir.Value, dims[1].Size)
	for j := range columns {
		columns[j] = b.extract(transpose.Source(), int64(j))
	}
	row := rowOf(op.VectorType())
	count := b.timesVScale(dims[0].Size)
	var mask, state *ir.Value
	if t.Mask != nil {
		var length *ir.Value
		count, length = b.enabledBox(t.Mask, count)
		mask = b.MakeAs(vector.CreateMask, vector.MaskFor(row), length)
	}
	if op.OnTensor() {
		state = t.Base
	}
	state = b.repeat(count, state, func(i, state *ir.Value) *ir.Value {
		var elements []*ir.Value
		for _, column := range columns {
			elements = append(elements, vector.NewExtractAt(&b.Builder, column, ir.MixedOf(i)))
		}
		write := b.inner(t, i)
		write.Mask = mask
		if state != nil {
			write.Base = state
		}
		return soleResult(write.Write(&b.Builder, b.MakeAs(vector.FromElements, row, elements...)))
	})
	return b.Replace(op.Op, ir.Maybe(state)...)
}

func (b builder) timesVScale(n int64) *ir.Value {
	return b.Make(arith.MulI, b.Make(vector.VScale), b.index(n))
}

// enabledBox returns how many of its scalable rows a create_mask or constant_mask enables, and how much of each.
func (b builder) enabledBox(mask, allRows *ir.Value) (rows, length *ir.Value) {
	if constant, ok := ir.DefinedBy[vector.ConstantMaskOp](mask); ok {
		return b.timesVScale(constant.Bounds()[0]), b.index(constant.Bounds()[1])
	}
	bounds := vector.CreateMaskOp{Op: mask.Op()}.Bounds()
	return b.Make(arith.MinSI, bounds[0], allRows), bounds[1] // a mask's bound may exceed its size
}
