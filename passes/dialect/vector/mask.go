package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
)

// Masks are lowered in stages. A vector.mask becomes an operand or a select, a mask of several dimensions becomes
// rows, a bounds check becomes the mask of one row, and that at last becomes a comparison:
//
//	create_mask %n : vector<4xi1>    =>    [0, 1, 2, 3] < broadcast %n

// LowerMasks builds masks of several dimensions from those of one, and constant ones from constants.
var LowerMasks = Patterns{
	pattern("unroll-create-mask", vector.CreateMask,
		"Each row is a smaller mask if it is below the first bound, and else false.", unrollCreateMask),
	pattern("unroll-constant-mask", vector.ConstantMask, "Insert a smaller mask into the rows below the first bound.",
		unrollConstantMask),
}

func unrollCreateMask(b builder, op *ir.Op) bool {
	if !b.hasRows(op.Type()) {
		return false
	}
	bounds := vector.CreateMaskOp{Op: op}.Bounds()
	on := b.MakeAs(vector.CreateMask, rowOf(op.Type()), bounds[1:]...)
	off := b.zero(rowOf(op.Type()))
	return b.Replace(op, b.byRows(b.zero(op.Type()), func(i int64) *ir.Value {
		return b.where(arith.Compare(&b.Builder, scalar.SLT, b.index(i), bounds[0]), on, off)
	}))
}

func unrollConstantMask(b builder, op *ir.Op) bool {
	t, bounds := vector.TypeOf(op.Result(0)), vector.ConstantMaskOp{Op: op}.Bounds()
	if t.Rank() == 1 && t.Scalable == nil && t.Count() <= vector.MaxElements {
		b.Arena.WeighLanes(int(t.Count()))
		lanes := make([]int64, t.Count())
		copy(lanes, slices.Repeat([]int64{1}, int(bounds[0])))
		return b.Replace(op, arith.NewConstant(&b.Builder, ir.NewDenseInts(t, lanes...)))
	}
	if !b.hasRows(t) {
		return false
	}
	on := vector.NewConstantMask(&b.Builder, rowOf(t), bounds[1:])
	result := b.zero(t)
	for i := range bounds[0] {
		result = b.insert(on, result, i)
	}
	return b.Replace(op, result)
}

// A MaskWidth says how a mask's bound is compared with the numbers of its lanes.
type MaskWidth uint8

// The widths.
const (
	Wide    MaskWidth = iota // in 64 bits
	Clamped                  // in 32 bits, after limiting the bound to the vector's length
)

// MaterializeMasks turns the bounds checks of 1-D transfers into masks, and masks into comparisons.
func MaterializeMasks(width MaskWidth) Patterns {
	return Patterns{
		pattern("mask-to-comparison", vector.CreateMask, "Compare each lane's number with the bound.",
			func(b builder, op *ir.Op) bool { return b.maskToComparison(op, width) }),
		patternFor("bounds-check-to-mask", transfers, "Mask off the lanes that would be out of bounds.",
			boundsCheckToMask),
	}
}

func (b builder) maskToComparison(op *ir.Op, width MaskWidth) bool {
	t := vector.TypeOf(op.Result(0))
	if t.Rank() > 1 || t.Scalable != nil || t.Count() > vector.MaxElements {
		return b.Decline("it is not one row of a fixed and moderate size")
	}
	bound := vector.CreateMaskOp{Op: op}.Bounds()[0]
	elem := ir.I32
	switch width {
	case Wide:
		elem = ir.I64
	case Clamped:
		bound = b.Make(arith.MaxSI, b.Make(arith.MinSI, bound, b.index(t.Count())), b.index(0))
	}
	lanes := b.iota(ir.Vector(t.Shape, elem))
	bounds := b.broadcast(lanes.Type(), b.MakeAs(arith.IndexCast, elem, bound))
	return b.Replace(op, arith.Compare(&b.Builder, scalar.SLT, lanes, bounds))
}

func boundsCheckToMask(b builder, op *ir.Op) bool {
	t := vector.AsTransfer(op)
	switch {
	case !t.MayOverrun():
		return b.Decline("it is in bounds")
	case t.VectorType().Rank() != 1 || t.Broadcasts():
		return b.Decline("it does not run along exactly one dimension")
	case vector.IsMasked(op):
		return b.Decline("it stands in a vector.mask")
	}
	dim := t.Map().Results[0].Position()
	size := arith.ValueOf(&b.Builder, tensor.SizeOf(&b.Builder, t.Memref(), dim))
	room := b.Make(arith.SubI, size, t.Indices()[dim])
	mask := b.MakeAs(vector.CreateMask, t.MaskType(), room)
	if t.Mask() != nil {
		mask = b.Make(arith.AndI, mask, t.Mask())
	}
	return b.Modify(op, func() {
		t.SetMask(mask)
		t.SetInBounds([]bool{true})
	})
}

// LowerMaskedAccesses gives the mask of a vector.mask to the transfer or gather within it.
var LowerMaskedAccesses = Patterns{pattern("mask-to-operand", vector.Mask,
	"Make the mask an operand of the op that it is around.", maskToOperand)}

func maskToOperand(b builder, op *ir.Op) bool {
	masked := vector.MaskOp{Op: op}
	inner, mask, passthru := masked.Inner(), masked.Mask(), masked.Passthru()
	transfer, isTransfer := ir.As[vector.TransferOp](inner)
	if !isTransfer && !inner.Is(vector.Gather) {
		return b.Decline("it is not around a transfer or a gather")
	}
	if passthru != nil && isTransfer {
		isInMaskOrder := transfer.Map().IsMinorIdentity() && transfer.VectorType().Rank() > 0
		if !isInMaskOrder {
			return b.Decline("it has a passthru value, whose lanes are not in the order of its mask")
		}
	}
	enabled := mask
	if own := (vector.AccessOp{Op: inner}).Mask(); own != nil {
		enabled = b.Folded(b.Make(arith.AndI, mask, own))
	}
	made := b.Clone(inner, &ir.Mapping{})
	b.Modify(made, func() { vector.AccessOp{Op: made}.SetMask(enabled) })
	if passthru != nil {
		return b.Replace(op, b.where(mask, made.Result(0), passthru))
	}
	return b.ReplaceWith(op, made)
}

// LowerMaskedReductions fills the lanes that are off with a neutral value, so that no mask is needed.
var LowerMaskedReductions = Patterns{pattern("unmask-reduction", vector.Reduction,
	"Put a neutral value in the lanes that are off.", unmaskReduction)}

func unmaskReduction(b builder, op *ir.Op) bool {
	if !vector.IsMasked(op) {
		return b.Decline("it is not masked")
	}
	reduction := vector.ReductionOp{Op: op}
	mask, root := b.unmask(op)
	neutral := arith.Neutral(vector.KindOf(op).Combiner(op.Type()), op.Type())
	filler := arith.NewConstant(&b.Builder, ir.Splat(reduction.Source().Type(), neutral))
	operands := append([]*ir.Value{b.where(mask, reduction.Source(), filler)}, ir.Maybe(reduction.Acc())...)
	return b.ReplaceWith(root, b.Remake(op, operands, []ir.Type{op.Type()}))
}
