package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
)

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
	on, off := b.MakeAs(vector.CreateMask, rowOf(op.Type()), op.Operands()[1:]...), b.zero(rowOf(op.Type()))
	return b.Replace(op, b.byRows(b.zero(op.Type()), func(i int64) *ir.Value {
		return b.where(arith.Compare(&b.Builder, scalar.SLT, b.index(i), op.Operand(0)), on, off)
	}))
}

func unrollConstantMask(b builder, op *ir.Op) bool {
	t, bounds := vector.TypeOf(op.Result(0)), vector.ConstantMaskOp{Op: op}.Bounds()
	if t.Rank() == 1 && t.Scalable == nil && t.Count() <= vector.MaxElements {
		lanes := make([]int64, t.Count())
		copy(lanes, slices.Repeat([]int64{1}, int(bounds[0])))
		return b.Replace(op, arith.NewConstant(&b.Builder, ir.NewDenseInts(t, lanes...)))
	}
	if !b.hasRows(t) {
		return false
	}
	on, result := vector.NewConstantMask(&b.Builder, rowOf(t), bounds[1:]), b.zero(t)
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
	t, bound, elem := vector.TypeOf(op.Result(0)), op.Operand(0), ir.I32
	if t.Rank() > 1 || t.Scalable != nil || t.Count() > vector.MaxElements {
		return b.Decline("it is not one row of a fixed and moderate size")
	}
	switch width {
	case Wide:
		elem = ir.I64
	case Clamped:
		bound = b.Make(arith.MaxSI, b.Make(arith.MinSI, bound, b.index(t.Count())), b.index(0))
	}
	lanes := b.iota(ir.Vector(t.Shape, elem))
	return b.Replace(op, arith.Compare(&b.Builder, scalar.SLT, lanes,
		b.broadcast(lanes.Type(), b.MakeAs(arith.IndexCast, elem, bound))))
}

func boundsCheckToMask(b builder, op *ir.Op) bool {
	t := vector.AsTransfer(op)
	if !t.MayOverrun() || t.VectorType().Rank() != 1 || t.Broadcasts() || vector.IsMasked(op) {
		return b.Decline("it is not an unmasked transfer of one row that may be out of bounds")
	}
	dim := t.Map().Results[0].Position()
	room := b.Make(arith.SubI, arith.ValueOf(&b.Builder, tensor.SizeOf(&b.Builder, t.Memref(), dim)), t.Indices()[dim])
	mask := b.MakeAs(vector.CreateMask, t.MaskType(), room)
	if t.Mask() != nil {
		mask = b.Make(arith.AndI, mask, t.Mask())
	}
	return b.Modify(op, func() {
		op.SetInputs("mask", mask)
		t.SetInBounds([]bool{true})
	})
}

// LowerMaskedAccesses gives the mask of a vector.mask to the transfer or gather within it.
var LowerMaskedAccesses = Patterns{pattern("mask-to-operand", vector.Mask,
	"Make the mask an operand of the op that it is around.", maskToOperand)}

func maskToOperand(b builder, op *ir.Op) bool {
	inner, mask, passthru := vector.MaskOp{Op: op}.Inner(), op.Operand(0), op.Input("passthru")
	if inner == nil || inner.Def.InputIndex("mask") < 0 {
		return b.Decline("it is not around a transfer or a gather")
	}
	if passthru != nil && inner.Is(vector.TransferRead) &&
		(!vector.AsTransfer(inner).Map().IsMinorIdentity() || len(vector.DimsOf(inner.Type())) == 0) {
		return b.Decline("it has a passthru value, whose lanes are not in the order of its mask")
	}
	enabled := mask
	if own := inner.Input("mask"); own != nil {
		enabled = b.Folded(b.Make(arith.AndI, mask, own))
	}
	made := b.Clone(inner, &ir.Mapping{})
	b.Modify(made, func() { made.SetInputs("mask", enabled) })
	if passthru != nil {
		return b.Replace(op, b.where(mask, made.Result(0), passthru))
	}
	return b.ReplaceWith(op, made)
}

// LowerMaskedReductions fills the lanes that are off with a neutral value, so that no mask is needed.
var LowerMaskedReductions = Patterns{pattern("unmask-reduction", vector.Reduction,
	"Put a neutral value in the lanes that are off.",
	func(b builder, op *ir.Op) bool {
		if !vector.IsMasked(op) {
			return b.Decline("it is not masked")
		}
		mask, root := b.unmask(op)
		operands := slices.Clone(op.Operands())
		neutral := arith.Neutral(vector.KindOf(op).Combiner(op.Type()), op.Type())
		operands[0] = b.where(mask, operands[0], arith.NewConstant(&b.Builder, ir.Splat(operands[0].Type(), neutral)))
		return b.ReplaceWith(root, b.Remake(op, operands, []ir.Type{op.Type()}))
	})}
