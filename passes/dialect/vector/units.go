package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Tiling leaves dimensions of size 1, which only make each later lowering longer. These patterns compute without them,
// and put them back on the result. The casts between two such ops then cancel:
//
//	%a + %b : vector<1x8xf32>    =>    broadcast(extract(%a, 0) + extract(%b, 0))

// DropLeadingUnitDims computes without leading dimensions of size 1, and broadcasts the results back.
var DropLeadingUnitDims = Patterns{
	elementwisePattern("trim-elementwise", "Apply the op without the leading unit dimensions.", trimElementwise),
	transferPattern("trim-transfer", transfers, "Transfer without the leading unit dimensions.", trimTransfer),
	pattern("trim-contract", vector.Contract, "Contract without a parallel loop of one step.", trimContract),
}

// leadingUnits counts the leading dimensions of size 1, short of the last.
func leadingUnits(t ir.Type) (count int) {
	for dims := vector.DimsOf(t); count < len(dims)-1 && dims[count] == vector.Unit; {
		count++
	}
	return count
}

func trimElementwise(b builder, op *ir.Op) bool {
	count := leadingUnits(op.Type())
	if count == 0 {
		return b.Decline("it has no leading unit dimension")
	}
	operands := slices.Clone(op.Operands())
	for i, v := range operands {
		if vector.TypeOf(v) != nil {
			operands[i] = b.extract(v, make([]int64, count)...)
		}
	}
	trimmed := b.onOperands(op, operands, vector.Inner(vector.TypeOf(op.Result(0)), count))
	return b.Replace(op, b.broadcast(op.Type(), trimmed))
}

func trimTransfer(b builder, t vector.TransferOp) bool {
	lanes, parts := t.VectorType(), t.Parts()
	count := leadingUnits(lanes)
	if count == 0 || slices.Contains(parts.InBounds[:count], false) {
		return b.Decline("it has no leading unit dimensions that are known to be in bounds")
	}
	trimmed := lanes.Dims(count, lanes.Rank())
	parts.Map = parts.Map.Slice(count, lanes.Rank())
	parts.InBounds = parts.InBounds[count:]
	parts.Mask = b.reshape(parts.Mask, vector.DimsOf(vector.TransferMaskType(trimmed, parts.Map))...)
	if t.Writes() {
		return b.ReplaceWith(t.Op, parts.Write(&b.Builder, b.extract(t.Vector(), make([]int64, count)...)))
	}
	return b.Replace(t.Op, b.broadcast(lanes, parts.Read(&b.Builder, trimmed, t.Padding())))
}

func trimContract(b builder, op *ir.Op) bool {
	c := b.contraction(op)
	if leadingUnits(op.Type()) == 0 {
		return b.Decline("its result has no leading unit dimension")
	}
	loop := c.loopsOf[accOperand][0]
	for i, own := range c.loopsOf {
		if slices.Contains(own, loop) {
			loopFirst := append([]int{loop}, without(own, loop)...)
			c.operands[i] = b.extract(c.orderedOperand(i, loopFirst), 0)
		}
	}
	mask := b.reshape(c.mask, slices.Delete(slices.Clone(c.loops), loop, loop+1)...)
	return b.Replace(c.root, b.broadcast(op.Type(), c.withoutLoop(loop, c.operands, mask)))
}

// DropUnitDims casts the operands of elementwise ops to shapes without dimensions of size 1.
var DropUnitDims = Patterns{elementwisePattern("drop-unit-dims", "Apply the op without the unit dimensions.", dropElementwiseUnitDims)}

func dropElementwiseUnitDims(b builder, op *ir.Op) bool {
	dims := vector.WithoutUnitDims(op.Type())
	if len(dims) == 0 {
		dims = []vector.Dim{vector.Unit}
	}
	if len(dims) >= shapes.Rank(op.Result(0)) {
		return b.Decline("it has no unit dimension to spare")
	}
	operands := slices.Clone(op.Operands())
	for i, v := range operands {
		if vector.TypeOf(v) != nil {
			operands[i] = b.reshape(v, dims...)
		}
	}
	return b.Replace(op, b.MakeAs(vector.ShapeCast, op.Type(), b.onOperands(op, operands, vector.Of(dims, ir.I1))))
}

// DropBufferUnitDims makes transfers use a view of their buffer without its
// dimensions of size 1: only the trailing ones, or all.
func DropBufferUnitDims(trailing bool) Patterns {
	return Patterns{transferPattern("drop-buffer-unit-dims", transfers,
		"Transfer through a view without the buffer's unit dimensions.",
		func(b builder, t vector.TransferOp) bool { return b.dropBufferUnitDims(t, trailing) })}
}

func (b builder) dropBufferUnitDims(t vector.TransferOp, trailing bool) bool {
	switch {
	case t.OnTensor() || !ir.StridedMemRef.Admits(t.Memref().Type()):
		return b.Decline("it is not on a strided buffer")
	case !t.IsWhole():
		return b.Decline("it is masked or may be out of bounds")
	case !t.Map().IsMinorIdentity():
		return b.Decline("it does not run along the trailing dimensions in order")
	}
	shape, lanes := shapes.Of(t.Memref()), vector.DimsOf(t.VectorType())
	outer := len(shape) - len(lanes) // the first dimension that the vector runs along
	dropped := make([]bool, len(shape))
	for dim, size := range slices.Backward(shape) {
		isUnit := size == 1 && (dim < outer || lanes[dim-outer] == vector.Unit)
		if trailing && (!isUnit || dim <= outer) {
			break
		}
		dropped[dim] = isUnit
	}
	if !slices.Contains(dropped, true) {
		return b.Decline("its buffer has no unit dimension to drop")
	}
	lanes = shapes.Without(lanes, dropped[outer:])
	all := shapes.Leading(tensor.SizesOf(&b.Builder, t.Memref()))
	parts := vector.Transfer{
		Base:     memref.NewSubview(&b.Builder, t.Memref(), all, dropped),
		Indices:  shapes.Without(t.Indices(), dropped),
		InBounds: slices.Repeat([]bool{true}, len(lanes)),
	}
	parts.Map = expr.MinorIdentityMap(len(parts.Indices), len(lanes))
	if t.Writes() {
		return b.ReplaceWith(t.Op, parts.Write(&b.Builder, b.reshape(t.Vector(), lanes...)))
	}
	read := parts.Read(&b.Builder, vector.Of(lanes, t.VectorType().Elem), t.Padding())
	return b.Replace(t.Op, b.MakeAs(vector.ShapeCast, t.Type(), read))
}
