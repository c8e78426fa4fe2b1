package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/shapes"
)

// foldPosition writes the operands of a position that are constants within range into the op.
func foldPosition(f *ir.Folding, op *ir.Op, whole *ir.VectorType) bool {
	if !HasDynamicPosition(op) {
		return false
	}
	position, changed := Position(op), false
	for dim, index := range position {
		if n, ok := index.Int(); ok && index.Value != nil && n >= PoisonIndex && n < whole.Shape[dim] {
			position[dim], changed = ir.Static(n), true
		}
	}
	return changed && f.InPlace(func() { setPosition(op, position) })
}

func setPosition(op *ir.Op, position []ir.Mixed) {
	static, dynamic := ir.SplitMixed(position)
	op.SetInputs("position", dynamic...)
	op.SetAttr(staticPosition, ir.NewDenseArray(ir.I64, static...))
}

func (e ExtractOp) Fold(f *ir.Folding) bool {
	from, position := e.Operand(0), StaticPosition(e.Op)
	switch {
	case f.ToValue(from), f.ToAttr(uniformly(f.Constants[0], e.Type())), foldPosition(f, e.Op, TypeOf(from)):
		return true
	case slices.Contains(position, PoisonIndex):
		return f.ToAttr(ub.PoisonAttr)
	case RepeatedSource(from) != nil && e.readRepeated(f, RepeatedSource(from)):
		return true
	case HasDynamicPosition(e.Op):
		return false
	}
	if dense, ok := f.Constants[0].(*ir.DenseAttr); ok {
		return f.ToAttr(partOf(dense, position, e.Type()))
	}
	return from.Op() != nil && from.Op() != e.Op && e.readThrough(f, from.Op(), position)
}

func partOf(dense *ir.DenseAttr, position []int64, t ir.Type) ir.Attr {
	first := int(Linearize(position, ir.ShapeOf(dense.Type()).Shape))
	if !ir.Is[*ir.VectorType](t) {
		return dense.At(first)
	}
	elems := make([]ir.Attr, ir.ShapeOf(t).Count())
	for i := range elems {
		elems[i] = dense.At(first + i)
	}
	return ir.NewDense(t, elems...)
}

// readAt makes the op read another vector, at another position.
func (e ExtractOp) readAt(f *ir.Folding, from *ir.Value, position ...int64) bool {
	return f.ToValue(from) || f.InPlace(func() {
		e.SetOperand(0, from)
		e.SetAttr(staticPosition, ir.NewDenseArray(ir.I64, position...))
	})
}

// readThrough reads from what the op's source was made of.
func (e ExtractOp) readThrough(f *ir.Folding, maker *ir.Op, position []int64) bool {
	shape := shapes.Of(e.Operand(0))
	switch maker.Def {
	case Extract:
		return !HasDynamicPosition(maker) &&
			e.readAt(f, maker.Operand(0), slices.Concat(StaticPosition(maker), position)...)
	case Insert, Transpose:
		return e.readUpdated(f, position)
	case FromElements:
		return f.ToValue(maker.Operand(int(Linearize(position, shape))))
	case Shuffle:
		return len(shape) == 1 && e.readShuffled(f, maker, maker.IntsAttr("mask")[position[0]])
	case ShapeCast:
		origin := TypeOf(maker.Operand(0))
		if !endsWith(origin, e.Type()) || ScalableDims(origin) != ScalableDims(Of(DimsOf(e.Type()), origin.Elem)) {
			return false
		}
		outer := origin.Shape[:origin.Rank()-shapes.Rank(e.Result(0))]
		return e.readAt(f, maker.Operand(0), Delinearize(Linearize(position, shape[:len(position)]), outer)...)
	case ExtractSlice:
		offsets := ExtractSliceOp{maker}.Offsets()[:len(position)]
		for dim, index := range position {
			offsets[dim] += index
		}
		return endsWith(maker.Operand(0).Type(), e.Type()) && e.readAt(f, maker.Operand(0), offsets...)
	case InsertSlice:
		offsets := make([]int64, len(shape))
		sizes := slices.Concat(slices.Repeat([]int64{1}, len(position)), shape[len(position):])
		copy(offsets, position)
		inserted, within := insertionHolding(e.Operand(0), offsets, sizes)
		return inserted != nil && endsWith(inserted.Type(), e.Type()) &&
			e.readAt(f, inserted, within[len(shape)-shapes.Rank(inserted):len(position)]...)
	}
	return false
}

func (e ExtractOp) readShuffled(f *ir.Folding, shuffle *ir.Op, lane int64) bool {
	from := shuffle.Operand(0)
	if lane == PoisonIndex {
		return f.ToAttr(ub.PoisonAttr)
	}
	if count, _ := Rows(TypeOf(from)); lane >= count {
		from, lane = shuffle.Operand(1), lane-count
	}
	return e.readAt(f, from, []int64{lane}[:shapes.Rank(from)]...)
}

// readRepeated reads from what the op's source repeats, if no repetition is left in the result.
func (e ExtractOp) readRepeated(f *ir.Folding, origin *ir.Value) bool {
	if f.ToValue(origin) {
		return true
	}
	if TypeOf(origin) == nil || !endsWith(origin.Type(), e.Type()) {
		return false
	}
	position := Position(e.Op)[shapes.Rank(e.Operand(0))-shapes.Rank(origin):]
	for dim := range position {
		if DimsOf(origin.Type())[dim] == Unit {
			position[dim] = ir.Static(0)
		}
	}
	return f.InPlace(func() {
		e.SetOperand(0, origin)
		setPosition(e.Op, position)
	})
}

// readUpdated follows the wanted part back through transposes and insertions
// elsewhere, to the insertion that wrote it or to the vector that they started from.
func (e ExtractOp) readUpdated(f *ir.Folding, position []int64) bool {
	// The part's own dimensions are tracked as negative numbers. It can be
	// extracted only where they are last and in order.
	own := shapes.Iota(-int64(shapes.Rank(e.Result(0))), 0)
	wanted, from := slices.Concat(position, own), e.Operand(0)
	for range maxChain {
		if transpose, ok := ir.DefinedBy[TransposeOp](from); ok {
			wanted, from = shapes.Select(wanted, shapes.Invert(transpose.Permutation())), transpose.Operand(0)
			continue
		}
		if !from.IsResultOf(Insert) {
			break
		}
		written, within, elsewhere := StaticPosition(from.Op()), true, false
		for dim, index := range written {
			known := index >= 0 && wanted[dim] >= 0
			within, elsewhere = within && known && index == wanted[dim], elsewhere || known && index != wanted[dim]
		}
		if within {
			wanted, from = wanted[len(written):], from.Op().Operand(0)
			break
		}
		from = from.Op().Operand(1)
		if !elsewhere {
			return false
		}
	}
	outer := len(wanted) - len(own)
	return slices.Equal(wanted[outer:], own) && e.readAt(f, from, wanted[:outer]...)
}

func (i InsertOp) Fold(f *ir.Folding) bool {
	dest, position := i.Operand(1), StaticPosition(i.Op)
	switch {
	case f.ToValue(i.Operand(0)), foldPosition(f, i.Op, TypeOf(dest)):
		return true
	case dest.IsResultOf(Insert) && dest.Op() != i.Op && slices.Equal(Position(dest.Op()), Position(i.Op)):
		return f.InPlace(func() { i.SetOperand(1, dest.Op().Operand(1)) })
	case slices.Contains(position, PoisonIndex):
		return f.ToAttr(ub.PoisonAttr)
	case HasDynamicPosition(i.Op) || f.Constants[0] == nil || f.Constants[0] == ub.PoisonAttr || !WorthCopying(dest):
		return false
	}
	whole, part := Elements(f.Constants[1]), Elements(f.Constants[0])
	if t := i.Operand(0).Type(); ir.IsScalar(t) && uniformly(f.Constants[0], t) != nil {
		part = f.Constants[:1]
	}
	if whole == nil || part == nil {
		return false
	}
	copy(whole[Linearize(position, shapes.Of(dest)):], part)
	return f.ToAttr(ir.NewDense(i.Type(), whole...))
}
