package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The canonical patterns of the ops that change only the shape or the order of a vector.

// VectorPatterns returns the canonicalization patterns of the vector dialect.
func VectorPatterns() []*rewrite.Pattern {
	return slices.Concat(VectorMaskPatterns, vectorShapePatterns, vectorElementPatterns, vectorMemoryPatterns,
		vectorArithmeticPatterns)
}

var vectorShapePatterns = []*rewrite.Pattern{
	{
		Name: "merge-vector-broadcasts", Root: vector.Broadcast, Apply: mergeVectorBroadcasts,
		Doc: "Broadcast once, from the first source.",
	},
	{
		Name: "shuffle-of-splats", Root: vector.Shuffle, Apply: rearrangedSplat,
		Doc: "A shuffle of one repeated scalar repeats it.",
	},
	{
		Name: "shuffle-to-interleave", Root: vector.Shuffle, Apply: shuffleToInterleave,
		Doc: "A shuffle that alternates its operands is an interleave.",
	},
	{
		Name: "shuffle-of-rank-0", Root: vector.Shuffle, Apply: shuffleOfRank0,
		Doc: "A shuffle that picks one vector of rank 0 is a broadcast of it.",
	},
	{
		Name: "shape-cast-of-mask", Root: vector.ShapeCast, Apply: shapeCastOfMask,
		Doc: "Make the mask without the trailing unit dimensions.",
	},
	{
		Name: "shape-cast-of-broadcast", Root: vector.ShapeCast, Apply: shapeCastOfBroadcast,
		Doc: "Cast or broadcast the broadcast's source directly.",
	},
	{
		Name: "transpose-of-mask", Root: vector.Transpose, Apply: transposeOfMask,
		Doc: "Make the mask with its bounds permuted.",
	},
	{
		Name: "transpose-of-shape-cast", Root: vector.Transpose, Apply: transposeOfShapeCast,
		Doc: "A transpose that moves no element joins the cast.",
	},
	{
		Name: "transpose-of-elements", Root: vector.Transpose, Apply: transposeOfElements,
		Doc: "List the scalars in the transposed order.",
	},
	{
		Name: "transpose-of-repetition", Root: vector.Transpose, Apply: transposeOfRepetition,
		Doc: "Transposing only repeated dimensions changes only the shape.",
	},
}

// madeBy returns the op of a kind that defines op's first operand. Otherwise it declines, and returns nil.
func madeBy(rw *rewrite.Rewriter, op *ir.Op, def *ir.OpDef) *ir.Op {
	if source := op.Operand(0); !source.IsResultOf(def) {
		rw.DeclineAt(source, "its source is not a %s", def.Name)
		return nil
	}
	return op.Operand(0).Op()
}

// replaceByCast replaces an op by a broadcast or shape cast of another value.
func replaceByCast(rw *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, source *ir.Value) bool {
	return rw.Replace(op, rw.MakeAs(def, op.Type(), source))
}

func mergeVectorBroadcasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	first := madeBy(rw, op, vector.Broadcast)
	if first == nil {
		return false
	}
	return replaceByCast(rw, op, vector.Broadcast, first.Operand(0))
}

// rearrangedSplat replaces an op whose first two operands repeat one scalar.
func rearrangedSplat(rw *rewrite.Rewriter, op *ir.Op) bool {
	repeated := vector.ScalarSource(op.Operand(0))
	if repeated == nil || repeated != vector.ScalarSource(op.Operand(1)) {
		return rw.Decline("its operands are not broadcasts of one scalar")
	}
	return replaceByCast(rw, op, vector.Broadcast, repeated)
}

func shuffleToInterleave(rw *rewrite.Rewriter, op *ir.Op) bool {
	shuffle := vector.ShuffleOp{Op: op}
	t := vector.TypeOf(shuffle.V1())
	if t.Rank() > 1 || t != vector.TypeOf(shuffle.V2()) {
		return rw.Decline("its operands are not two rows of one type")
	}
	takesAll := int64(len(shuffle.Mask())) == 2*t.Count()
	if !takesAll || !slices.Equal(shuffle.Mask(), vector.InterleavingMask(t.Count())) {
		return rw.Decline("it does not alternate the elements of its operands")
	}
	return rw.Replace(op, rw.Make(vector.Interleave, shuffle.V1(), shuffle.V2()))
}

func shuffleOfRank0(rw *rewrite.Rewriter, op *ir.Op) bool {
	shuffle := vector.ShuffleOp{Op: op}
	if shapes.Rank(shuffle.V1()) > 0 || len(shuffle.Mask()) != 1 {
		return rw.Decline("it does not pick one vector of rank 0")
	}
	picked := shuffle.V1() // which may stand for poison too
	if shuffle.Mask()[0] == 1 {
		picked = shuffle.V2()
	}
	return replaceByCast(rw, op, vector.Broadcast, picked)
}

// maskBounds returns the bounds of a create_mask or constant_mask, or nil.
func maskBounds(mask *ir.Value) []ir.Mixed {
	if constant, ok := ir.DefinedBy[vector.ConstantMaskOp](mask); ok {
		return shapes.Statics(constant.Bounds())
	}
	if !mask.IsResultOf(vector.CreateMask) {
		return nil
	}
	return ir.JoinMixed(slices.Repeat([]int64{ir.Dynamic}, mask.Op().NumOperands()), mask.Op().Operands())
}

// replaceByMask is the inverse of maskBounds.
func replaceByMask(rw *rewrite.Rewriter, op *ir.Op, bounds []ir.Mixed) bool {
	static, dynamic := ir.SplitMixed(bounds)
	if dynamic == nil {
		return rw.Replace(op, vector.NewConstantMask(&rw.Builder, op.Type(), static))
	}
	return rw.Replace(op, rw.MakeAs(vector.CreateMask, op.Type(), dynamic...))
}

func shapeCastOfMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := vector.ShapeCastOp{Op: op}.Source()
	bounds := maskBounds(source)
	if bounds == nil {
		return rw.Decline("its source is not a create_mask or constant_mask")
	}
	from, to := vector.DimsOf(source.Type()), vector.DimsOf(op.Type())
	kept := len(to)
	dropsTrailing := 0 < kept && kept < len(from) && slices.Equal(from[:kept], to)
	if !dropsTrailing {
		return rw.Decline("it does not just drop trailing unit dimensions")
	}
	if !shapes.AllAre(bounds[kept:], 1) {
		return rw.Decline("the mask may be false in the dimensions that it drops")
	}
	return replaceByMask(rw, op, bounds[:kept])
}

func shapeCastOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	source := broadcast.Operand(0)
	from, to := vector.TypeOf(source), vector.TypeOf(op.Result(0))
	if from != nil && vector.HoldEquallyMany(from, to) {
		return replaceByCast(rw, op, vector.ShapeCast, source)
	}
	if !vector.CanBroadcast(source.Type(), to) {
		return rw.Decline("the broadcast's source can't be broadcast to %v", to)
	}
	// Each dimension of the source must step through as many elements as it did.
	sizes := shapes.Of(source)
	before, after := ir.RowMajorStrides(shapes.Of(broadcast.Result(0))), ir.RowMajorStrides(to.Shape)
	for back := 1; back <= len(sizes); back++ {
		if sizes[len(sizes)-back] != 1 && before[len(before)-back] != after[len(after)-back] {
			return rw.Decline("a broadcast to %v would repeat the elements in another order", to)
		}
	}
	return replaceByCast(rw, op, vector.Broadcast, source)
}

func transposeOfMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	transpose := vector.TransposeOp{Op: op}
	bounds, permutation := maskBounds(transpose.Source()), transpose.Permutation()
	if bounds == nil || len(permutation) == 0 {
		return rw.Decline("its source is not a create_mask or constant_mask")
	}
	return replaceByMask(rw, op, shapes.Select(bounds, permutation))
}

func mergeVectorTransposes(rw *rewrite.Rewriter, op *ir.Op) bool {
	first := vector.TransposeOp{Op: madeBy(rw, op, vector.Transpose)}
	if first.Op == nil {
		return false
	}
	both := shapes.Select(first.Permutation(), vector.TransposeOp{Op: op}.Permutation())
	return rw.Replace(op, vector.NewTranspose(&rw.Builder, first.Source(), both...))
}

func transposeOfShapeCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !(vector.TransposeOp{Op: op}).KeepsOrder() {
		return rw.Decline("it moves elements")
	}
	cast := madeBy(rw, op, vector.ShapeCast)
	if cast == nil {
		return false
	}
	return replaceByCast(rw, op, vector.ShapeCast, cast.Operand(0))
}

func transposeOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	elements := madeBy(rw, op, vector.FromElements)
	if elements == nil {
		return false
	}
	var moved []*ir.Value
	inverse := shapes.Invert(vector.TransposeOp{Op: op}.Permutation())
	sourceShape := shapes.Of(elements.Result(0))
	for position := range vector.Positions(shapes.Of(op.Result(0))) {
		index := shapes.Linearize(shapes.Select(position, inverse), sourceShape)
		moved = append(moved, elements.Operands()[index])
	}
	return rw.Replace(op, rw.MakeAs(vector.FromElements, op.Type(), moved...))
}

func transposeOfRepetition(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	dims := vector.DimsOf(broadcast.Operand(0).Type())
	permutation := vector.TransposeOp{Op: op}.Permutation()
	added := len(permutation) - len(dims)
	for i, dim := range dims {
		at := added + i
		stays := permutation[at] == int64(at)
		isCrossed := slices.Max(permutation[:at+1]) > int64(at)
		if dim != vector.Unit && (!stays || isCrossed) {
			return rw.Decline("it moves dimension %d, which is not a repetition, or moves another across it", at)
		}
	}
	return replaceByCast(rw, op, vector.Broadcast, broadcast.Operand(0))
}
