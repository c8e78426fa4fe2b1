package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// This file vectorizes the ops that compute nothing. Each becomes one read of its whole source, perhaps a rearrangement,
// and one write. What the read gives beyond the source is the padding:
//
//	%r = tensor.pad %t high[1] { %v }           %all = vector.transfer_read %t[0], %v : vector<4xf32>
//	  : tensor<3xf32> to tensor<4xf32>          %r = vector.transfer_write %all, %empty[0]

// vectorizeMovement vectorizes an op that only moves elements.
func vectorizeMovement(b *ir.Builder, op *ir.Op, sizes []vector.Dim) ([]*ir.Value, error) {
	if op.NumOperands() == 0 || !shapes.IsRanked(op.Operand(0).Type()) || !ir.IsScalar(ir.ElemOf(op.Operand(0).Type())) {
		return nil, errors.New("it does not work on a ranked array of numbers")
	}
	m := mover{b, len(sizes) > 0}
	switch op.Def {
	case tensor.Pad:
		return m.pad(tensor.PadOp{Op: op}, sizes)
	case tensor.InsertSlice:
		return m.insert(tensor.Insertion{Op: op}, sizes)
	case linalg.Pack, linalg.Unpack:
		return m.relayout(linalg.Relayout{Op: op}, sizes)
	case memref.Copy:
		return m.copy(memref.CopyOp{Op: op}, sizes)
	}
	return nil, fmt.Errorf("'%s' is not an op that can be vectorized", op.Name())
}

// A mover reads and writes whole arrays. Where a vector is larger, it uses a mask, or else the transfer's
// own bounds checks.
type mover struct {
	*ir.Builder
	masks bool
}

// access inserts a transfer of a vector of the size of like.
func (m mover) access(t vector.Transfer, like *ir.Value, sizes []vector.Dim, build func(vector.Transfer) *ir.Op) *ir.Op {
	for dim, size := range shapes.Of(like) {
		t.InBounds = append(t.InBounds, sizes[dim] == vector.Dim{Size: size})
	}
	var mask *ir.Value
	if m.masks && slices.Contains(t.InBounds, false) {
		bounds := arith.ValuesOf(m.Builder, tensor.SizesOf(m.Builder, like))
		mask = m.MakeAs(vector.CreateMask, vector.Of(sizes, ir.I1), bounds...)
		t.InBounds = allInBounds(len(sizes))
	}
	return vector.Masked(m.Builder, mask, func() *ir.Op { return build(t) })
}

func allInBounds(rank int) []bool { return slices.Repeat([]bool{true}, rank) }

// read returns all of an array. The lanes beyond it have the padding, or poison if that is nil.
func (m mover) read(source *ir.Value, sizes []vector.Dim, padding *ir.Value) *ir.Value {
	elem := ir.ElemOf(source.Type())
	if padding == nil {
		padding = m.MakeAs(ub.Poison, elem)
	}
	all := vector.Transfer{Base: source, Indices: origin(m.Builder, source)}
	read := func(t vector.Transfer) *ir.Op { return t.Read(m.Builder, vector.Of(sizes, elem), padding).Op() }
	return m.access(all, source, sizes, read).Result(0)
}

// write puts a vector in all of an array, and returns the new tensor, if it is one.
func (m mover) write(value, dest *ir.Value) []*ir.Value {
	all := vector.Transfer{Base: dest, Indices: origin(m.Builder, dest)}
	write := func(t vector.Transfer) *ir.Op { return t.Write(m.Builder, value) }
	return m.access(all, dest, vector.DimsOf(value.Type()), write).Results()
}

func (m mover) copy(op memref.CopyOp, sizes []vector.Dim) ([]*ir.Value, error) {
	sizes, err := cover(sizes, shapes.Of(op.Source()))
	if err != nil {
		return nil, err
	}
	return m.write(m.read(op.Source(), sizes, nil), op.Target()), nil
}

func (m mover) pad(pad tensor.PadOp, sizes []vector.Dim) ([]*ir.Value, error) {
	if pad.Filler() == nil || !shapes.AllAre(pad.Low(), 0) {
		return nil, errors.New("it must pad only at the end, and with one value")
	}
	sizes, err := cover(sizes, shapes.Of(pad.Result(0)))
	if err != nil {
		return nil, err
	}
	m.masks = true
	padded := m.read(pad.Source(), sizes, pad.FillerOutside(m.Builder))
	return m.write(padded, tensorpasses.EmptyForPad(m.Builder, pad)), nil
}

func (m mover) insert(insertion tensor.Insertion, sizes []vector.Dim) ([]*ir.Value, error) {
	source, dest, slice := insertion.Source(), insertion.Dest(), insertion.Slice()
	filler := fillerOf(m.Builder, dest)
	rank := len(slice.Sizes)
	kept := shapes.Without(shapes.Iota(0, rank), insertion.DroppedDims())
	// Beyond a source of dynamic size, the vector may write what the destination already holds, up to its end.
	shape := slices.Clone(shapes.Of(source))
	mayOverwrite := filler != nil && !m.masks
	for i, dim := range kept {
		if offset, known := slice.Offsets[dim].Int(); known && mayOverwrite && shape[i] == ir.Dynamic {
			shape[i] = ir.AddSizes(shapes.Of(dest)[dim], -offset)
		}
	}
	sizes, err := cover(sizes, shape)
	if err != nil || !shapes.AllAre(slice.Strides, 1) {
		return nil, errors.Join(err, errors.New("its slice must be contiguous, and covered by the vector"))
	}
	if filler == nil {
		filler = arith.Number(m.Builder, ir.ElemOf(source.Type()), 0)
	}
	value := m.read(source, sizes, filler)
	t := vector.Transfer{Base: dest, Indices: arith.ValuesOf(m.Builder, slice.Offsets), Map: expr.ProjectionMap(rank, kept)}
	write := func(t vector.Transfer) *ir.Op { return t.Write(m.Builder, value) }
	if m.masks {
		return m.access(t, source, sizes, write).Results(), nil
	}
	t.InBounds = allInBounds(len(sizes))
	return write(t).Results(), nil
}

// fillerOf returns the value of every element of a tensor, if one op shows that, and otherwise nil.
func fillerOf(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.IsResultOf(linalg.Fill) {
		return linalg.Structured{Op: v.Op()}.In()
	}
	if !v.IsResultOf(vector.TransferWrite) {
		return nil
	}
	write := vector.AsTransfer(v.Op())
	writesEveryLane := write.Mask() == nil && !write.MayOverrun()
	if !writesEveryLane || write.VectorType().Count() != shapes.Product(shapes.Of(v)) {
		return nil
	}
	if source := write.Vector().Op(); source.Is(vector.Broadcast) && !isVector(source.Operand(0)) {
		return source.Operand(0)
	}
	if dense, ok := ir.ConstantOf(write.Vector()).(*ir.DenseAttr); ok && dense.IsSplat() {
		return arith.NewConstant(b, dense.At(0))
	}
	return nil
}

// relayout takes the steps of [LowerPack] or [LowerUnpack] on a vector. The sizes are those of the packed side.
func (m mover) relayout(op linalg.Relayout, sizes []vector.Dim) ([]*ir.Value, error) {
	_, packed := op.Sides()
	tiles := op.StaticInnerTiles()
	givesOnlyOuterSizes := m.masks && op.Is(linalg.Pack) && len(sizes) < shapes.Rank(packed)
	if givesOnlyOuterSizes {
		sizes = slices.Concat(sizes, fixed(tiles))
	}
	sizes, err := cover(sizes, shapes.Of(packed))
	if err != nil || slices.Contains(tiles, ir.Dynamic) {
		return nil, errors.Join(err, errors.New("its tiles must be static, and the vector must cover its packed side"))
	}
	order, groups := stripMining(op)
	strips := vector.Of(shapes.Select(sizes, order), ir.ElemOf(op.Type()))
	plain := ir.Vector(groups.Collapse(strips.Shape), strips.Elem)
	if op.Is(linalg.Pack) {
		padded := m.read(op.Source(), vector.DimsOf(plain), op.Padding())
		split := m.MakeAs(vector.ShapeCast, strips, padded)
		return m.write(vector.NewTranspose(m.Builder, split, shapes.Invert(order)...), op.Dest()), nil
	}
	split := vector.NewTranspose(m.Builder, m.read(op.Source(), sizes, nil), order...)
	return m.write(m.MakeAs(vector.ShapeCast, plain, split), op.Dest()), nil
}
