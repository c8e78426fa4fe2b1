package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
)

// maxChain bounds how far a fold looks back through ops that each update one
// vector. In a graph region such a chain may even be a cycle.
const maxChain = 4096

// ScalarSource returns the scalar that v is a [Broadcast] of, or nil.
func ScalarSource(v *ir.Value) *ir.Value {
	if v.IsResultOf(Broadcast) && TypeOf(v.Op().Operand(0)) == nil {
		return v.Op().Operand(0)
	}
	return nil
}

// RepeatedSource returns what v repeats by a [Broadcast], or by a [ShapeCast] that only
// adds leading dimensions, or nil.
func RepeatedSource(v *ir.Value) *ir.Value {
	if v.IsResultOf(Broadcast) || v.IsResultOf(ShapeCast) && endsWith(v.Type(), v.Op().Operand(0).Type()) {
		return v.Op().Operand(0)
	}
	return nil
}

// endsWith reports whether the last dimensions of t are those of suffix.
func endsWith(t, suffix ir.Type) bool {
	all, last := DimsOf(t), DimsOf(suffix)
	return len(last) <= len(all) && slices.Equal(all[len(all)-len(last):], last)
}

// uniformly returns what any rearrangement of a constant is, as a t, if its elements are
// all alike. Otherwise it returns nil.
func uniformly(constant ir.Attr, t ir.Type) ir.Attr {
	switch scalar := ir.ScalarOf(constant); scalar.(type) {
	case *ir.IntAttr, *ir.FloatAttr:
		if scalar.(ir.TypedAttr).Type() == ir.ElemOf(t) {
			return ir.Splat(t, scalar)
		}
	}
	if constant == ub.PoisonAttr {
		return constant
	}
	return nil
}

// Elements returns a new list of the elements of a constant of fixed and moderate size, or nil.
func Elements(constant ir.Attr) (elems []ir.Attr) {
	dense, ok := constant.(*ir.DenseAttr)
	if !ok || dense.Len() > MaxElements || !fixedVector.Admits(dense.Type()) {
		return nil
	}
	for i := range dense.Len() {
		elems = append(elems, dense.At(i))
	}
	return elems
}

// WorthCopying reports whether a constant may be folded into another one: a large one that
// is needed anyway may not.
func WorthCopying(constant *ir.Value) bool {
	const large = 256
	return TypeOf(constant).Count() <= large || constant.SoleUse() != nil
}

// readFrom makes an op use another value as its first operand.
func readFrom(f *ir.Folding, op *ir.Op, v *ir.Value) bool {
	return v != op.Operand(0) && f.InPlace(func() { op.SetOperand(0, v) })
}

func (b BroadcastOp) Fold(f *ir.Folding) bool {
	from := b.Operand(0)
	if f.ToValue(from) {
		return true
	}
	if from.IsResultOf(ShapeCast) {
		// A cast that adds or drops leading unit dimensions does what a broadcast does anyway.
		origin := from.Op().Operand(0)
		if CanBroadcast(origin.Type(), b.Type()) &&
			(endsWith(from.Type(), origin.Type()) || endsWith(origin.Type(), from.Type())) {
			return readFrom(f, b.Op, origin)
		}
	}
	return f.ToAttr(uniformly(f.Constants[0], b.Type()))
}

func (c ShapeCastOp) Fold(f *ir.Folding) bool {
	from := c.Operand(0)
	transpose, transposed := ir.DefinedBy[TransposeOp](from)
	switch {
	case f.ToValue(from):
		return true
	case from.IsResultOf(ShapeCast), transposed && transpose.KeepsOrder():
		return readFrom(f, c.Op, from.Op().Operand(0))
	case from.IsResultOf(Broadcast):
		return f.ToValue(from.Op().Operand(0))
	}
	if dense, ok := f.Constants[0].(*ir.DenseAttr); ok {
		return f.ToAttr(dense.Reshaped(c.Type()))
	}
	return f.ToAttr(uniformly(f.Constants[0], c.Type()))
}

func (t TransposeOp) Fold(f *ir.Folding) bool {
	return f.ToAttr(uniformly(f.Constants[0], t.Type())) || t.KeepsOrder() && f.ToValue(t.Operand(0))
}

func (c BitcastOp) Fold(f *ir.Folding) bool {
	from := c.Operand(0)
	if f.ToValue(from) {
		return true
	}
	if from.IsResultOf(Bitcast) {
		return f.ToValue(from.Op().Operand(0)) || readFrom(f, c.Op, from.Op().Operand(0))
	}
	// A splat of narrow elements is a splat of wide ones.
	dense, ok := f.Constants[0].(*ir.DenseAttr)
	narrow, wide := ir.ElemOf(from.Type()), ir.ElemOf(c.Type())
	integers := ir.Is[*ir.IntType](narrow) && ir.Is[*ir.IntType](wide) && ir.Width(wide) > ir.Width(narrow) &&
		ir.Width(wide)%ir.Width(narrow) == 0
	if !ok || !dense.IsSplat() || !integers && (narrow != ir.F16 || wide != ir.F32) {
		return false
	}
	piece := dense.Bits(0).ZExt(ir.Width(wide))
	bits := piece
	for range ir.Width(wide)/ir.Width(narrow) - 1 {
		bits = bits.Shl(ir.Width(narrow)).Or(piece)
	}
	return f.ToAttr(ir.Splat(c.Type(), ir.FromBits(wide, bits)))
}

func (s ShuffleOp) Fold(f *ir.Folding) bool {
	mask, first := s.IntsAttr("mask"), TypeOf(s.Operand(0))
	if first.Rank() == 0 {
		return false
	}
	consecutive := true
	for i, row := range mask {
		consecutive = consecutive && row == mask[0]+int64(i)
	}
	if consecutive && (mask[0] == 0 && f.ToValue(s.Operand(0)) || mask[0] == first.Shape[0] && f.ToValue(s.Operand(1))) {
		return true
	}
	if f.Constants[0] == ub.PoisonAttr && f.Constants[1] == ub.PoisonAttr {
		return f.ToAttr(ub.PoisonAttr)
	}
	sides := [2][]ir.Attr{Elements(f.Constants[0]), Elements(f.Constants[1])}
	for i, side := range sides {
		if first.Rank() != 1 || side == nil && f.Constants[i] != ub.PoisonAttr {
			return false
		}
	}
	// A dense constant can't hold poison, for which any element will do.
	elems := slices.Repeat(slices.Concat(sides[0], sides[1])[:1], len(mask))
	for i, lane := range mask {
		if side := sides[0]; lane >= 0 && lane < first.Shape[0] && side != nil {
			elems[i] = side[lane]
		} else if side := sides[1]; lane >= first.Shape[0] && side != nil {
			elems[i] = side[lane-first.Shape[0]]
		}
	}
	return f.ToAttr(ir.NewDense(s.Type(), elems...))
}

func (e ToElementsOp) Fold(f *ir.Folding) bool {
	from := e.Operand(0)
	if scalar := ScalarSource(from); scalar != nil {
		return f.ToValues(slices.Repeat([]*ir.Value{scalar}, e.NumResults()))
	}
	return from.IsResultOf(FromElements) && f.ToValues(from.Op().Operands())
}

func (e FromElementsOp) Fold(f *ir.Folding) bool {
	if first := e.Operand(0); first.IsResultOf(ToElements) && slices.Equal(e.Operands(), first.Op().Results()) {
		return f.ToValue(first.Op().Operand(0))
	}
	for _, constant := range f.Constants {
		if uniformly(constant, ir.ElemOf(e.Type())) == nil || constant == ub.PoisonAttr {
			return false
		}
	}
	return f.ToAttr(ir.NewDense(e.Type(), f.Constants...))
}

func (m ConstantMaskOp) Fold(f *ir.Folding) bool {
	value, known := Uniform(m.Result(0))
	return known && f.ToAttr(ir.Splat(m.Type(), ir.NewBool(value)))
}

// Fold removes a mask around nothing.
func (m MaskOp) Fold(f *ir.Folding) bool {
	return m.Inner() == nil && m.Input("passthru") == nil && f.ToValues(m.Body().Last().Operands())
}

func (i InsertSliceOp) Fold(f *ir.Folding) bool { return f.ToValue(i.Operand(0)) }

func (e ExtractSliceOp) Fold(f *ir.Folding) bool {
	if f.ToValue(e.Operand(0)) || e.readInserted(f) || f.ToAttr(uniformly(f.Constants[0], e.Type())) {
		return true
	}
	whole := Elements(f.Constants[0])
	if whole == nil {
		return false
	}
	var elems []ir.Attr
	for _, i := range BoxIndices(TypeOf(e.Operand(0)).Shape, e.Offsets(), TypeOf(e.Result(0)).Shape) {
		elems = append(elems, whole[i])
	}
	return f.ToAttr(ir.NewDense(e.Type(), elems...))
}

// BoxIndices returns the row-major number, within a shape, of each element of a box.
func BoxIndices(shape, offsets, sizes []int64) (indices []int64) {
	start := Linearize(offsets, shape)
	for position := range Positions(sizes) {
		indices = append(indices, start+Linearize(position, shape))
	}
	return indices
}

// insertionHolding returns the [InsertSlice], among those that made v, that
// wrote all of a box and was not overwritten there, and where the box is in what it wrote.
func insertionHolding(v *ir.Value, offsets, sizes []int64) (inserted *ir.Value, within []int64) {
	for range maxChain {
		insert, ok := ir.DefinedBy[InsertSliceOp](v)
		if !ok {
			break
		}
		within = slices.Clone(offsets)
		starts, holds, disjoint := insert.IntsAttr("offsets"), true, false
		for dim, extent := range insert.Sizes() {
			within[dim] -= starts[dim]
			holds = holds && within[dim] >= 0 && within[dim]+sizes[dim] <= extent
			disjoint = disjoint || within[dim] >= extent || within[dim]+sizes[dim] <= 0
		}
		if holds {
			return insert.Operand(0), within
		}
		v = insert.Operand(1)
		if !disjoint {
			break
		}
	}
	return nil, nil
}

func (e ExtractSliceOp) readInserted(f *ir.Folding) bool {
	t, stated := TypeOf(e.Result(0)), len(e.ArrayAttr("offsets"))
	inserted, within := insertionHolding(e.Operand(0), e.Offsets(), t.Shape)
	if inserted == nil || TypeOf(inserted).Rank() != t.Rank() ||
		!slices.Equal(TypeOf(inserted).Shape[stated:], t.Shape[stated:]) {
		return false
	}
	return f.InPlace(func() {
		e.SetOperand(0, inserted)
		e.SetAttr("offsets", ir.NewIntList(within[:stated]))
	})
}
