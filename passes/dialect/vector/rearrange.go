package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

// LowerTransposes spells out transposes: with shuffles where two dimensions swap and
// shuffles is set, and else element by element.
func LowerTransposes(shuffles bool) Patterns {
	patterns := Patterns{pattern("transpose-to-shape-cast", vector.Transpose,
		"Transposing one row or column only changes the shape.", transposeToShapeCast)}
	if shuffles {
		patterns = append(patterns, pattern("transpose-to-shuffle", vector.Transpose,
			"Flatten, shuffle once, and reshape.", transposeToShuffle))
	}
	return append(patterns, pattern("unroll-transpose", vector.Transpose,
		"Move each element, or inner vector, to its place.", unrollTranspose))
}

func transposeToShapeCast(b builder, op *ir.Op) bool {
	if dims := vector.DimsOf(op.Type()); len(dims) != 2 || !slices.Contains(dims, vector.Unit) {
		return b.Decline("it is not of one row or one column")
	}
	return b.Replace(op, b.MakeAs(vector.ShapeCast, op.Type(), op.Operand(0)))
}

func transposeToShuffle(b builder, op *ir.Op) bool {
	from := vector.TypeOf(op.Operand(0))
	dims := vector.WithoutUnitDims(from)
	if len(dims) != 2 || (vector.TransposeOp{Op: op}).KeepsOrder() {
		return b.Decline("it does not swap the two dimensions of a matrix")
	}
	if from.Scalable != nil || from.Count() > vector.MaxElements {
		return b.Decline("its matrix is scalable, or too large for a shuffle")
	}
	var mask []int64
	for at := range vector.Positions([]int64{dims[1].Size, dims[0].Size}) {
		mask = append(mask, at[1]*dims[1].Size+at[0])
	}
	flat := b.reshape(op.Operand(0), vector.Dim{Size: from.Count()})
	return b.Replace(op, b.MakeAs(vector.ShapeCast, op.Type(), vector.NewShuffle(&b.Builder, flat, flat, mask)))
}

// Transpose16x16 transposes a matrix of that size in four rounds of shuffles, each of
// which is one AVX-512 instruction on f32.
var Transpose16x16 = Patterns{pattern("transpose-16x16", vector.Transpose,
	"Exchange single elements, pairs, and then groups of four between pairs of rows.", transpose16x16)}

func transpose16x16(b builder, op *ir.Op) bool {
	const size = 16
	square := []vector.Dim{{Size: size}, {Size: size}}
	if !slices.Equal(vector.WithoutUnitDims(op.Type()), square) || (vector.TransposeOp{Op: op}).KeepsOrder() {
		return b.Decline("it does not swap the dimensions of a 16x16 matrix")
	}
	matrix := b.reshape(op.Operand(0), square...)
	var rows, next [size]*ir.Value
	for i := range rows {
		rows[i] = b.extract(matrix, int64(i))
	}
	// In each round, the rows a distance apart give one row of the lanes in low, and one of
	// those a little further on.
	var singles, pairs []int64
	for lane := int64(0); lane < size; lane += 4 {
		singles = append(singles, lane, size+lane, lane+1, size+lane+1)
		pairs = append(pairs, lane, lane+1, size+lane, size+lane+1)
	}
	fours := []int64{0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27}
	rounds := [...]struct {
		distance int
		low      []int64
		further  int64
	}{{1, singles, 2}, {2, pairs, 2}, {4, fours, 4}, {8, fours, 4}}
	for _, round := range rounds {
		high := slices.Clone(round.low)
		for lane := range high {
			high[lane] += round.further
		}
		for i := range rows {
			if other := i | round.distance; other != i {
				next[i] = vector.NewShuffle(&b.Builder, rows[i], rows[other], round.low)
				next[other] = vector.NewShuffle(&b.Builder, rows[i], rows[other], high)
			}
		}
		rows = next
		if round.distance == 2 { // each group of four rows has come out in the order 0, 2, 1, 3
			for i := 0; i < size; i += 4 {
				rows[i+1], rows[i+2] = rows[i+2], rows[i+1]
			}
		}
	}
	result := b.byRows(b.poison(matrix.Type()), func(i int64) *ir.Value { return rows[i] })
	return b.Replace(op, b.MakeAs(vector.ShapeCast, op.Type(), result))
}

func unrollTranspose(b builder, op *ir.Op) bool {
	transpose := vector.TransposeOp{Op: op}
	from, permutation := vector.TypeOf(transpose.Source()), transpose.Permutation()
	moved := len(permutation) // the dimensions from here on stay, and travel as one piece
	for moved > 0 && permutation[moved-1] == int64(moved-1) {
		moved--
	}
	if from.Scalable != nil {
		return b.Decline("its vector is scalable")
	}
	if !b.isModerate(shapes.Product(from.Shape[:moved])) {
		return false
	}
	result := b.poison(op.Type())
	for position := range vector.Positions(from.Shape[:moved]) {
		piece := b.extract(transpose.Source(), position...)
		result = b.insert(piece, result, shapes.Select(position, permutation[:moved])...)
	}
	return b.Replace(op, result)
}
