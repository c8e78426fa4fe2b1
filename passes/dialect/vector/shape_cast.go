package vector

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

// A shape cast keeps the row-major order, so it moves runs of elements that are adjacent in both shapes. The trailing
// dimensions that the shapes share always stay together. Of the last ones that differ, a run is their common divisor:
//
//	vector<2x6xf32> to vector<3x4xf32>      six runs of 2: each row is read as three, and written as two

// LowerShapeCasts moves elements in the longest runs that both shapes keep together.
var LowerShapeCasts = Patterns{
	pattern("unroll-shape-cast", vector.ShapeCast, "Move the longest runs of elements that both shapes keep together.",
		unrollShapeCast),
	pattern("unroll-scalable-shape-cast", vector.ShapeCast, "Move scalable runs between the rows.",
		unrollScalableShapeCast),
}

func unrollShapeCast(b builder, op *ir.Op) bool {
	source := vector.ShapeCastOp{Op: op}.Source()
	from, to := shapes.Of(source), shapes.Of(op.Result(0))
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
			piece := b.extract(source, shapes.Delinearize(k, from[:i])...)
			result = b.insert(piece, result, shapes.Delinearize(k, to[:j])...)
		}
		return b.Replace(op, result)
	}
	limitLanes(op)  // the slices become shuffles
	i, j = i-1, j-1 // the dimensions that the runs lie along
	sizes := append([]int64{run}, from[i+1:]...)
	along := func(offset int64) []int64 { return append([]int64{offset}, make([]int64, len(sizes)-1)...) }
	var read, written *ir.Value
	for k := range count {
		at, into := shapes.Delinearize(k*run, from[:i+1]), shapes.Delinearize(k*run, to[:j+1])
		if at[i] == 0 {
			read = b.extract(source, at[:i]...)
		}
		if into[j] == 0 {
			written = b.poison(vector.Inner(vector.TypeOf(result), j))
		}
		piece := vector.NewExtractSlice(&b.Builder, read, along(at[i]), sizes)
		written = vector.NewInsertSlice(&b.Builder, piece, written, along(into[j]))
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
	result := b.poison(to)
	var read, written *ir.Value
	for k := int64(0); k < from.Count(); k += run {
		at, into := shapes.Delinearize(k, from.Shape), shapes.Delinearize(k, to.Shape)
		if at[i] == 0 {
			read = b.extract(op.Operand(0), at[:i]...)
		}
		piece := read
		if run < from.Shape[i] {
			piece = vector.NewScalableExtract(&b.Builder, vector.Inner(to, j), read, at[i])
		}
		if run < to.Shape[j] {
			if into[j] == 0 {
				written = b.extract(result, into[:j]...)
			}
			piece = vector.NewScalableInsert(&b.Builder, piece, written, into[j])
		}
		written = piece
		if into[j]+run == to.Shape[j] {
			result = b.insert(written, result, into[:j]...)
		}
	}
	return b.Replace(op, result)
}
