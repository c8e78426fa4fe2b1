package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/scalar"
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
	if len(dims) != 2 || from.Scalable != nil || (vector.TransposeOp{Op: op}).KeepsOrder() ||
		from.Count() > vector.MaxElements {
		return b.Decline("it does not swap the two dimensions of a matrix of fixed size")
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
		singles, pairs = append(singles, lane, size+lane, lane+1, size+lane+1),
			append(pairs, lane, lane+1, size+lane, size+lane+1)
	}
	fours := []int64{0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27}
	for _, round := range [...]struct {
		distance int
		low      []int64
		further  int64
	}{{1, singles, 2}, {2, pairs, 2}, {4, fours, 4}, {8, fours, 4}} {
		high := slices.Clone(round.low)
		for lane := range high {
			high[lane] += round.further
		}
		for i := range rows {
			if other := i | round.distance; other != i {
				next[i], next[other] = vector.NewShuffle(&b.Builder, rows[i], rows[other], round.low),
					vector.NewShuffle(&b.Builder, rows[i], rows[other], high)
			}
		}
		rows = next
		if round.distance == 2 {
			for i := 0; i < size; i += 4 {
				rows[i+1], rows[i+2] = rows[i+2], rows[i+1]
			}
		}
	}
	result := b.byRows(b.poison(matrix.Type()), func(i int64) *ir.Value { return rows[i] })
	return b.Replace(op, b.MakeAs(vector.ShapeCast, op.Type(), result))
}

func unrollTranspose(b builder, op *ir.Op) bool {
	from, permutation := vector.TypeOf(op.Operand(0)), op.IntsAttr("permutation")
	moved := len(permutation)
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
		result = b.insert(b.extract(op.Operand(0), position...), result, shapes.Select(position, permutation[:moved])...)
	}
	return b.Replace(op, result)
}

// LowerShapeCasts moves elements in the longest runs that both shapes keep together.
var LowerShapeCasts = Patterns{
	pattern("unroll-shape-cast", vector.ShapeCast, "Move the longest runs of elements that both shapes keep together.",
		unrollShapeCast),
	pattern("unroll-scalable-shape-cast", vector.ShapeCast, "Move scalable runs between the rows.",
		unrollScalableShapeCast),
}

func unrollShapeCast(b builder, op *ir.Op) bool {
	source, from, to := op.Operand(0), shapes.Of(op.Operand(0)), shapes.Of(op.Result(0))
	if vector.TypeOf(source).Scalable != nil {
		return b.Decline("its vector is scalable")
	}
	// i and j end the dimensions that differ.
	i, j := len(from), len(to)
	for i > 0 && j > 0 && from[i-1] == to[j-1] {
		i, j = i-1, j-1
	}
	run := int64(1)
	if i > 0 && j > 0 {
		run = num.GCD(from[i-1], to[j-1])
	}
	count := shapes.Product(from[:i]) / run
	if !b.isModerate(count) {
		return false
	}
	result := b.poison(op.Type())
	if run == 1 {
		for k := range count {
			result = b.insert(b.extract(source, vector.Delinearize(k, from[:i])...), result,
				vector.Delinearize(k, to[:j])...)
		}
		return b.Replace(op, result)
	}
	i, j = i-1, j-1
	sizes := append([]int64{run}, from[i+1:]...)
	along := func(offset int64) []int64 { return append([]int64{offset}, make([]int64, len(sizes)-1)...) }
	var read, written *ir.Value
	for k := range count {
		at, into := vector.Delinearize(k*run, from[:i+1]), vector.Delinearize(k*run, to[:j+1])
		if at[i] == 0 {
			read = b.extract(source, at[:i]...)
		}
		if into[j] == 0 {
			written = b.poison(vector.Inner(vector.TypeOf(result), j))
		}
		written = vector.NewInsertSlice(&b.Builder, vector.NewExtractSlice(&b.Builder, read, along(at[i]), sizes),
			written, along(into[j]))
		if into[j]+run == to[j] {
			result = b.insert(written, result, into[:j]...)
		}
	}
	return b.Replace(op, result)
}

func unrollScalableShapeCast(b builder, op *ir.Op) bool {
	from, to := vector.TypeOf(op.Operand(0)), vector.TypeOf(op.Result(0))
	i, j := from.Rank()-1, to.Rank()-1
	if vector.ScalableDims(from) != 1 || !from.Scalable[i] || !to.Scalable[j] {
		return b.Decline("its vectors are not scalable in their last dimension alone")
	}
	run := min(from.Shape[i], to.Shape[j])
	if max(from.Shape[i], to.Shape[j])%run != 0 || from.Count()/run > maxPieces {
		return b.Decline("neither's rows divide the other's into a moderate number of runs")
	}
	moveRun := func(def *ir.OpDef, t ir.Type, pos int64, operands ...*ir.Value) *ir.Value {
		return b.Create(def, ir.State{Operands: operands, Types: []ir.Type{t},
			Attrs: []ir.NamedAttr{ir.Named("pos", ir.NewInt(ir.I64, pos))}}).Result(0)
	}
	result := b.poison(to)
	var read, written *ir.Value
	for k := int64(0); k < from.Count(); k += run {
		at, into := vector.Delinearize(k, from.Shape), vector.Delinearize(k, to.Shape)
		if at[i] == 0 {
			read = b.extract(op.Operand(0), at[:i]...)
		}
		piece := read
		if run < from.Shape[i] {
			piece = moveRun(vector.ScalableExtract, vector.Inner(to, j), at[i], read)
		}
		if run < to.Shape[j] {
			if into[j] == 0 {
				written = b.extract(result, into[:j]...)
			}
			piece = moveRun(vector.ScalableInsert, written.Type(), into[j], piece, written)
		}
		written = piece
		if into[j]+run == to.Shape[j] {
			result = b.insert(written, result, into[:j]...)
		}
	}
	return b.Replace(op, result)
}

// LowerSlices turns strided slices into extractions, insertions and shuffles.
var LowerSlices = Patterns{
	pattern("unroll-insert-slice", vector.InsertSlice,
		"Insert into each row that the slice touches; within a row, shuffle.", unrollInsertSlice),
	pattern("unroll-extract-slice", vector.ExtractSlice, "Slice each row that is wanted; along one dimension, shuffle.",
		unrollExtractSlice),
}

func unrollInsertSlice(b builder, op *ir.Op) bool {
	value, dest, offsets := op.Operand(0), op.Operand(1), op.IntsAttr("offsets")
	part, whole := vector.TypeOf(value), vector.TypeOf(dest)
	into := func(v, dest *ir.Value, depth int, position ...int64) *ir.Value {
		return b.insert(vector.NewInsertSlice(&b.Builder, v, b.extract(op.Operand(1), position...), offsets[depth:]),
			dest, position...)
	}
	switch extra := whole.Rank() - part.Rank(); {
	case extra > 0:
		return b.Replace(op, into(value, dest, extra, offsets[:extra]...))
	case whole.Rank() == 1 && whole.Scalable == nil && whole.Count() <= vector.MaxElements:
		// Both operands of a shuffle should be equally long, so the value is padded first.
		padding, mask := make([]int64, whole.Count()), shapes.Iota(whole.Count(), 2*whole.Count())
		copy(padding, shapes.Iota(0, part.Count()))
		copy(mask[offsets[0]:], padding[:part.Count()])
		return b.Replace(op, vector.NewShuffle(&b.Builder, vector.NewShuffle(&b.Builder, value, value, padding),
			dest, mask))
	case !b.hasRows(part):
		return false
	}
	for i := range part.Shape[0] {
		dest = into(b.extract(value, i), dest, 1, offsets[0]+i)
	}
	return b.Replace(op, dest)
}

func unrollExtractSlice(b builder, op *ir.Op) bool {
	source, offsets, sizes := op.Operand(0), op.IntsAttr("offsets"), op.IntsAttr("sizes")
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
func wholeOf(op *ir.Op) *ir.Value { return op.Operand(op.Def.InputIndex("position") - 1) }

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
	if op.Is(vector.Insert) {
		return b.Replace(op, b.byRows(whole, func(i int64) *ir.Value {
			row := b.extract(whole, i)
			return b.where(isRow(i), vector.NewInsertAt(&b.Builder, op.Operand(0), row, rest...), row)
		}))
	}
	row := b.extract(whole, 0)
	for i := int64(1); i < shapes.Of(whole)[0]; i++ {
		row = b.where(isRow(i), b.extract(whole, i), row)
	}
	return b.Replace(op, vector.NewExtractAt(&b.Builder, row, rest...))
}
