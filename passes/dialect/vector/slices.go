package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

// LowerSlices turns strided slices into extractions, insertions and shuffles.
var LowerSlices = Patterns{
	pattern("unroll-insert-slice", vector.InsertSlice,
		"Insert into each row that the slice touches; within a row, shuffle.", unrollInsertSlice),
	pattern("unroll-extract-slice", vector.ExtractSlice, "Slice each row that is wanted; along one dimension, shuffle.",
		unrollExtractSlice),
}

func unrollInsertSlice(b builder, op *ir.Op) bool {
	insert := vector.InsertSliceOp{Op: op}
	value, dest, offsets := insert.Value(), insert.Dest(), insert.Offsets()
	part, whole := vector.TypeOf(value), vector.TypeOf(dest)
	// updated returns the inner vector of the destination at a position, with v written into it.
	updated := func(v *ir.Value, position ...int64) *ir.Value {
		return vector.NewInsertSlice(&b.Builder, v, b.extract(dest, position...), offsets[len(position):])
	}
	if extra := whole.Rank() - part.Rank(); extra > 0 {
		position := offsets[:extra]
		return b.Replace(op, b.insert(updated(value, position...), dest, position...))
	}
	if whole.Rank() == 1 && whole.Scalable == nil && whole.Count() <= vector.MaxElements {
		return b.Replace(op, b.shuffleInto(value, dest, offsets[0]))
	}
	if !b.hasRows(part) {
		return false
	}
	result := dest
	for i := range part.Shape[0] {
		row := offsets[0] + i
		result = b.insert(updated(b.extract(value, i), row), result, row)
	}
	return b.Replace(op, result)
}

// shuffleInto writes one row into a longer one, from an offset on.
func (b builder) shuffleInto(value, dest *ir.Value, offset int64) *ir.Value {
	length := vector.TypeOf(dest).Count()
	ownLanes := shapes.Iota(0, vector.TypeOf(value).Count())
	// Both operands of a shuffle should be equally long, so the value is padded first.
	padding := make([]int64, length)
	copy(padding, ownLanes)
	padded := vector.NewShuffle(&b.Builder, value, value, padding)

	mask := shapes.Iota(length, 2*length) // the lanes of dest
	copy(mask[offset:], ownLanes)
	return vector.NewShuffle(&b.Builder, padded, dest, mask)
}

func unrollExtractSlice(b builder, op *ir.Op) bool {
	slice := vector.ExtractSliceOp{Op: op}
	source, offsets, sizes := slice.Source(), slice.StatedOffsets(), slice.Sizes()
	switch {
	case len(offsets) == 1 && vector.TypeOf(source).Scalable == nil && sizes[0] <= vector.MaxElements:
		return b.Replace(op, vector.NewShuffle(&b.Builder, source, source, shapes.Iota(offsets[0], offsets[0]+sizes[0])))
	case len(offsets) == 0 || !b.hasRows(op.Type()):
		return false
	}
	return b.Replace(op, b.byRows(b.zero(op.Type()), func(i int64) *ir.Value {
		return vector.NewExtractSlice(&b.Builder, b.extract(source, offsets[0]+i), offsets[1:], sizes[1:])
	}))
}

// LowerDynamicPositions lets rows be picked by values, which LLVM can't do.
var LowerDynamicPositions = Patterns{patternFor("select-dynamic-row", []*ir.OpDef{vector.Extract, vector.Insert},
	"Compare the position with each row's number, and select.", selectDynamicRow)}

// wholeOf returns the vector that an extract's or insert's position is in.
func wholeOf(op *ir.Op) *ir.Value {
	if insert, ok := ir.As[vector.InsertOp](op); ok {
		return insert.Dest()
	}
	return vector.ExtractOp{Op: op}.Source()
}

func picksRowByValue(op *ir.Op) bool {
	first := slices.Index(vector.StaticPosition(op), ir.Dynamic)
	return first >= 0 && first < shapes.Rank(wholeOf(op))-1
}

func selectDynamicRow(b builder, op *ir.Op) bool {
	whole, position := wholeOf(op), vector.Position(op)
	if !picksRowByValue(op) {
		return b.Decline("it picks its row by constants")
	}
	if !b.hasRows(whole.Type()) {
		return false
	}
	first, rest := position[0], position[1:]
	isRow := func(i int64) *ir.Value {
		return arith.Compare(&b.Builder, scalar.EQ, arith.ValueOf(&b.Builder, first), b.index(i))
	}
	if insert, ok := ir.As[vector.InsertOp](op); ok {
		return b.Replace(op, b.byRows(whole, func(i int64) *ir.Value {
			row := b.extract(whole, i)
			return b.where(isRow(i), vector.NewInsertAt(&b.Builder, insert.Value(), row, rest...), row)
		}))
	}
	row := b.extract(whole, 0)
	for i := int64(1); i < shapes.Of(whole)[0]; i++ {
		row = b.where(isRow(i), b.extract(whole, i), row)
	}
	return b.Replace(op, vector.NewExtractAt(&b.Builder, row, rest...))
}
