package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/shapes"
)

// Lowering unrolls most ops into extractions and insertions, and these folds make them cancel. An extraction looks at the op
// that made its source, and reads from that op's operand instead, at the position where its elements came from:
//
//	%t = transpose %m, [1, 0]
//	%u = insert %x, %t[0, 0]
//	%e = extract %u[1, 2]          =>    %e = extract %m[2, 1]
//
// The driver folds the op again after each such step.

// foldPosition writes the operands of a position that are constants within range into the op.
func foldPosition(f *ir.Folding, op *ir.Op, whole *ir.VectorType) bool {
	if !HasDynamicPosition(op) {
		return false
	}
	position := Position(op)
	changed := false
	for dim, index := range position {
		n, known := index.Int()
		isConstantOperand := known && index.Value != nil
		if isConstantOperand && n >= PoisonIndex && n < whole.Shape[dim] {
			position[dim] = ir.Static(n)
			changed = true
		}
	}
	if !changed {
		return false
	}
	return f.InPlace(func() { setPosition(op, position) })
}

func setPosition(op *ir.Op, position []ir.Mixed) {
	static, dynamic := ir.SplitMixed(position)
	op.SetInputs("position", dynamic...)
	op.SetAttr(staticPosition, ir.NewDenseArray(ir.I64, static...))
}

func (e ExtractOp) Fold(f *ir.Folding) bool {
	from := e.Source()
	if from.Type() == e.Type() {
		return f.ToValue(from)
	}
	if constant := uniformly(f.Constants[0], e.Type()); constant != nil {
		return f.ToAttr(constant)
	}
	if folded := foldPosition(f, e.Op, TypeOf(from)); folded {
		return true
	}
	position := StaticPosition(e.Op)
	if slices.Contains(position, PoisonIndex) {
		return f.ToAttr(ub.PoisonAttr)
	}
	if origin := RepeatedSource(from); origin != nil {
		if folded := e.readRepeated(f, origin); folded {
			return true
		}
	}
	if HasDynamicPosition(e.Op) {
		return false
	}
	if dense, ok := f.Constants[0].(*ir.DenseAttr); ok {
		return f.ToAttr(partOf(dense, position, e.Type()))
	}
	maker := from.Op()
	if maker == nil || maker == e.Op { // in a graph region, an op may be its own source
		return false
	}
	return e.readThrough(f, maker, position)
}

func partOf(dense *ir.DenseAttr, position []int64, t ir.Type) ir.Attr {
	first := int(shapes.Linearize(position, ir.ShapeOf(dense.Type()).Shape))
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
		if HasDynamicPosition(maker) {
			return false
		}
		return e.readAt(f, maker.Operand(0), slices.Concat(StaticPosition(maker), position)...)
	case Insert, Transpose:
		return e.readUpdated(f, position)
	case FromElements:
		return f.ToValue(maker.Operand(int(shapes.Linearize(position, shape))))
	case Shuffle:
		return e.readShuffled(f, ShuffleOp{maker}, position)
	case ShapeCast:
		return e.readReshaped(f, ShapeCastOp{maker}.Source(), position)
	case ExtractSlice:
		return e.readSliced(f, ExtractSliceOp{maker}, position)
	case InsertSlice:
		return e.readInsertedSlice(f, position)
	}
	return false
}

func (e ExtractOp) readShuffled(f *ir.Folding, shuffle ShuffleOp, position []int64) bool {
	if shapes.Rank(e.Source()) != 1 {
		return false
	}
	lane := shuffle.Mask()[position[0]]
	if lane == PoisonIndex {
		return f.ToAttr(ub.PoisonAttr)
	}
	from := shuffle.V1()
	if count, _ := Rows(TypeOf(from)); lane >= count {
		from, lane = shuffle.V2(), lane-count
	}
	if shapes.Rank(from) == 0 {
		return e.readAt(f, from)
	}
	return e.readAt(f, from, lane)
}

// readReshaped reads from the source of a shape cast, if the wanted part is an inner vector of that too.
func (e ExtractOp) readReshaped(f *ir.Folding, origin *ir.Value, position []int64) bool {
	t := TypeOf(origin)
	if !endsWith(t, e.Type()) {
		return false
	}
	outer := t.Rank() - shapes.Rank(e.Result(0))
	if ScalableDims(t.Dims(0, outer)) > 0 {
		return false
	}
	index := shapes.Linearize(position, shapes.Of(e.Source())[:len(position)])
	return e.readAt(f, origin, shapes.Delinearize(index, t.Shape[:outer])...)
}

func (e ExtractOp) readSliced(f *ir.Folding, slice ExtractSliceOp, position []int64) bool {
	if !endsWith(slice.Source().Type(), e.Type()) {
		return false
	}
	offsets := slice.Offsets()[:len(position)]
	for dim, index := range position {
		offsets[dim] += index
	}
	return e.readAt(f, slice.Source(), offsets...)
}

func (e ExtractOp) readInsertedSlice(f *ir.Folding, position []int64) bool {
	// The wanted part, as a box of the source.
	shape := shapes.Of(e.Source())
	offsets := make([]int64, len(shape))
	copy(offsets, position)
	sizes := slices.Concat(slices.Repeat([]int64{1}, len(position)), shape[len(position):])

	inserted, within := insertionHolding(e.Source(), offsets, sizes)
	if inserted == nil || !endsWith(inserted.Type(), e.Type()) {
		return false
	}
	lacking := len(shape) - shapes.Rank(inserted)
	return e.readAt(f, inserted, within[lacking:len(position)]...)
}

// readRepeated reads from what the op's source repeats, if no repetition is left in the result.
func (e ExtractOp) readRepeated(f *ir.Folding, origin *ir.Value) bool {
	if origin.Type() == e.Type() {
		return f.ToValue(origin)
	}
	if TypeOf(origin) == nil || !endsWith(origin.Type(), e.Type()) {
		return false
	}
	added := shapes.Rank(e.Source()) - shapes.Rank(origin)
	position := Position(e.Op)[added:]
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
	wanted := slices.Concat(position, own)
	from := e.Source()
	for range maxChain {
		if transpose, ok := ir.DefinedBy[TransposeOp](from); ok {
			wanted = shapes.Select(wanted, shapes.Invert(transpose.Permutation()))
			from = transpose.Source()
			continue
		}
		insert, ok := ir.DefinedBy[InsertOp](from)
		if !ok {
			break
		}
		written := StaticPosition(insert.Op)
		within, elsewhere := comparePositions(written, wanted)
		if within {
			wanted = wanted[len(written):]
			from = insert.Value()
			break
		}
		if !elsewhere {
			return false
		}
		from = insert.Dest()
	}
	outer := len(wanted) - len(own)
	if !slices.Equal(wanted[outer:], own) {
		return false
	}
	return e.readAt(f, from, wanted[:outer]...)
}

// comparePositions reports whether a wanted part is sure to lie within a written one, or sure to lie elsewhere.
// A negative index may be any.
func comparePositions(written, wanted []int64) (within, elsewhere bool) {
	within = true
	for dim, index := range written {
		switch {
		case index < 0 || wanted[dim] < 0:
			within = false
		case index != wanted[dim]:
			return false, true
		}
	}
	return within, false
}

func (i InsertOp) Fold(f *ir.Folding) bool {
	dest := i.Dest()
	if i.Value().Type() == i.Type() {
		return f.ToValue(i.Value())
	}
	if folded := foldPosition(f, i.Op, TypeOf(dest)); folded {
		return true
	}
	earlier, follows := ir.DefinedBy[InsertOp](dest)
	overwrites := follows && earlier.Op != i.Op && slices.Equal(Position(earlier.Op), Position(i.Op))
	position := StaticPosition(i.Op)
	insertsConstant := f.Constants[0] != nil && f.Constants[0] != ub.PoisonAttr
	switch {
	case overwrites:
		return f.InPlace(func() { i.SetOperand(1, earlier.Dest()) })
	case slices.Contains(position, PoisonIndex):
		return f.ToAttr(ub.PoisonAttr)
	case HasDynamicPosition(i.Op) || !insertsConstant || !WorthCopying(dest):
		return false
	}
	whole, part := Elements(f.Constants[1]), Elements(f.Constants[0])
	if t := i.Value().Type(); ir.IsScalar(t) && uniformly(f.Constants[0], t) != nil {
		part = f.Constants[:1]
	}
	if whole == nil || part == nil {
		return false
	}
	copy(whole[shapes.Linearize(position, shapes.Of(dest)):], part)
	return f.ToAttr(ir.NewDense(i.Type(), whole...))
}
