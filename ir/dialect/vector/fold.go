package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
)

// The folds of the ops that rearrange whole vectors. A call such as f.ToValue(v) does nothing, and reports false, unless
// v has the result's type, so it also serves as the test that an op changes nothing.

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
	if broadcast, ok := ir.DefinedBy[BroadcastOp](v); ok {
		return broadcast.Source()
	}
	if cast, ok := ir.DefinedBy[ShapeCastOp](v); ok && endsWith(v.Type(), cast.Source().Type()) {
		return cast.Source()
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
	if v == op.Operand(0) {
		return false
	}
	return f.InPlace(func() { op.SetOperand(0, v) })
}

func (b BroadcastOp) Fold(f *ir.Folding) bool {
	from := b.Source()
	if from.Type() == b.Type() {
		return f.ToValue(from)
	}
	if cast, ok := ir.DefinedBy[ShapeCastOp](from); ok {
		// A cast that adds or drops leading unit dimensions does what a broadcast does anyway.
		origin := cast.Source()
		changesOnlyLeading := endsWith(from.Type(), origin.Type()) || endsWith(origin.Type(), from.Type())
		if changesOnlyLeading && CanBroadcast(origin.Type(), b.Type()) {
			return readFrom(f, b.Op, origin)
		}
	}
	return f.ToAttr(uniformly(f.Constants[0], b.Type()))
}

func (c ShapeCastOp) Fold(f *ir.Folding) bool {
	from := c.Operand(0)
	transpose, transposed := ir.DefinedBy[TransposeOp](from)
	switch {
	case from.Type() == c.Type():
		return f.ToValue(from)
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
	if constant := uniformly(f.Constants[0], t.Type()); constant != nil {
		return f.ToAttr(constant)
	}
	if !t.KeepsOrder() {
		return false
	}
	return f.ToValue(t.Source())
}

func (c BitcastOp) Fold(f *ir.Folding) bool {
	from := c.Operand(0)
	if from.Type() == c.Type() {
		return f.ToValue(from)
	}
	if from.IsResultOf(Bitcast) {
		return f.ToValue(from.Op().Operand(0)) || readFrom(f, c.Op, from.Op().Operand(0))
	}
	// A splat of narrow elements is a splat of wide ones.
	dense, ok := f.Constants[0].(*ir.DenseAttr)
	if !ok || !dense.IsSplat() {
		return false
	}
	narrow, wide := ir.ElemOf(from.Type()), ir.ElemOf(c.Type())
	if !packsInto(narrow, wide) {
		return false
	}
	piece := dense.Bits(0).ZExt(ir.Width(wide))
	bits := piece
	for range ir.Width(wide)/ir.Width(narrow) - 1 {
		bits = bits.Shl(ir.Width(narrow)).Or(piece)
	}
	return f.ToAttr(ir.Splat(c.Type(), ir.FromBits(wide, bits)))
}

// packsInto reports whether a constant of one element type is folded from several of another.
func packsInto(narrow, wide ir.Type) bool {
	if ir.Is[*ir.IntType](narrow) && ir.Is[*ir.IntType](wide) {
		return ir.Width(wide) > ir.Width(narrow) && ir.Width(wide)%ir.Width(narrow) == 0
	}
	return narrow == ir.F16 && wide == ir.F32
}

func (s ShuffleOp) Fold(f *ir.Folding) bool {
	first := TypeOf(s.V1())
	if first.Rank() == 0 {
		return false
	}
	if whole := s.wholeOperand(); whole != nil {
		return f.ToValue(whole)
	}
	if f.Constants[0] == ub.PoisonAttr && f.Constants[1] == ub.PoisonAttr {
		return f.ToAttr(ub.PoisonAttr)
	}
	if first.Rank() != 1 {
		return false
	}
	left, right := Elements(f.Constants[0]), Elements(f.Constants[1])
	knowsLeft := left != nil || f.Constants[0] == ub.PoisonAttr
	knowsRight := right != nil || f.Constants[1] == ub.PoisonAttr
	if !knowsLeft || !knowsRight {
		return false
	}
	// A dense constant can't hold poison, for which any element will do.
	filler := slices.Concat(left, right)[0]
	elems := make([]ir.Attr, len(s.Mask()))
	for i, lane := range s.Mask() {
		side := left
		if lane >= first.Shape[0] {
			side, lane = right, lane-first.Shape[0]
		}
		elems[i] = filler
		if side != nil && lane != PoisonIndex {
			elems[i] = side[lane]
		}
	}
	return f.ToAttr(ir.NewDense(s.Type(), elems...))
}

// wholeOperand returns the operand whose rows the mask lists, all and in order, or nil.
func (s ShuffleOp) wholeOperand() *ir.Value {
	mask := s.Mask()
	for i, row := range mask {
		if row != mask[0]+int64(i) {
			return nil
		}
	}
	switch {
	case mask[0] == 0 && s.V1().Type() == s.Type():
		return s.V1()
	case mask[0] == TypeOf(s.V1()).Shape[0] && s.V2().Type() == s.Type():
		return s.V2()
	}
	return nil
}

func (e ToElementsOp) Fold(f *ir.Folding) bool {
	from := e.Operand(0)
	if scalar := ScalarSource(from); scalar != nil {
		return f.ToValues(slices.Repeat([]*ir.Value{scalar}, e.NumResults()))
	}
	if !from.IsResultOf(FromElements) {
		return false
	}
	return f.ToValues(from.Op().Operands())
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
	if !known {
		return false
	}
	return f.ToAttr(ir.Splat(m.Type(), ir.NewBool(value)))
}

// Fold removes a mask around nothing.
func (m MaskOp) Fold(f *ir.Folding) bool {
	if m.Inner() != nil || m.Passthru() != nil {
		return false
	}
	return f.ToValues(m.Body().Last().Operands())
}
