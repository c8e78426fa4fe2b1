package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/ir/shapes"
)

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
	return first != nil && replaceByCast(rw, op, vector.Broadcast, first.Operand(0))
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
	t, mask := vector.TypeOf(op.Operand(0)), op.IntsAttr("mask")
	if t.Rank() > 1 || t != vector.TypeOf(op.Operand(1)) || int64(len(mask)) != 2*t.Count() ||
		!slices.Equal(mask, vector.InterleavingMask(t.Count())) {
		return rw.Decline("it does not alternate the elements of two rows of one type")
	}
	return rw.Replace(op, rw.Make(vector.Interleave, op.Operands()...))
}

func shuffleOfRank0(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := op.IntsAttr("mask")
	if shapes.Rank(op.Operand(0)) > 0 || len(mask) != 1 {
		return rw.Decline("it does not pick one vector of rank 0")
	}
	return replaceByCast(rw, op, vector.Broadcast, op.Operand(int(max(mask[0], 0))))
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
	bounds, from, to := maskBounds(op.Operand(0)), vector.DimsOf(op.Operand(0).Type()), vector.DimsOf(op.Type())
	if bounds == nil || len(to) == 0 || len(to) >= len(from) || !slices.Equal(from[:len(to)], to) ||
		!shapes.AllAre(bounds[len(to):], 1) {
		return rw.Decline("it does not just drop trailing unit dimensions in which a mask is true")
	}
	return replaceByMask(rw, op, bounds[:len(to)])
}

func shapeCastOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	source, to := broadcast.Operand(0), vector.TypeOf(op.Result(0))
	if from := vector.TypeOf(source); from != nil && from.Count() == to.Count() &&
		vector.ScalableDims(from) == vector.ScalableDims(to) {
		return replaceByCast(rw, op, vector.ShapeCast, source)
	}
	if !vector.CanBroadcast(source.Type(), to) {
		return rw.Decline("the broadcast's source can't be broadcast to %v", to)
	}
	// Each dimension of the source must step through as many elements as it did.
	before, after, sizes := ir.RowMajorStrides(shapes.Of(broadcast.Result(0))), ir.RowMajorStrides(to.Shape),
		shapes.Of(source)
	for back := 1; back <= len(sizes); back++ {
		if sizes[len(sizes)-back] != 1 && before[len(before)-back] != after[len(after)-back] {
			return rw.Decline("a broadcast to %v would repeat the elements in another order", to)
		}
	}
	return replaceByCast(rw, op, vector.Broadcast, source)
}

func transposeOfMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	bounds, permutation := maskBounds(op.Operand(0)), op.IntsAttr("permutation")
	if bounds == nil || len(permutation) == 0 {
		return rw.Decline("its source is not a create_mask or constant_mask")
	}
	return replaceByMask(rw, op, shapes.Select(bounds, permutation))
}

func mergeVectorTransposes(rw *rewrite.Rewriter, op *ir.Op) bool {
	first := madeBy(rw, op, vector.Transpose)
	return first != nil &&
		rw.Replace(op, vector.NewTranspose(&rw.Builder, first.Operand(0),
			shapes.Select(first.IntsAttr("permutation"), op.IntsAttr("permutation"))...))
}

func transposeOfShapeCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !(vector.TransposeOp{Op: op}).KeepsOrder() {
		return rw.Decline("it moves elements")
	}
	cast := madeBy(rw, op, vector.ShapeCast)
	return cast != nil && replaceByCast(rw, op, vector.ShapeCast, cast.Operand(0))
}

func transposeOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	elements := madeBy(rw, op, vector.FromElements)
	if elements == nil {
		return false
	}
	var moved []*ir.Value
	inverse := shapes.Invert(op.IntsAttr("permutation"))
	for position := range vector.Positions(shapes.Of(op.Result(0))) {
		moved = append(moved, elements.Operand(int(vector.Linearize(shapes.Select(position, inverse),
			shapes.Of(op.Operand(0))))))
	}
	return rw.Replace(op, rw.MakeAs(vector.FromElements, op.Type(), moved...))
}

func transposeOfRepetition(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	dims, permutation := vector.DimsOf(broadcast.Operand(0).Type()), op.IntsAttr("permutation")
	for i, dim := range dims {
		at := len(permutation) - len(dims) + i
		if dim != vector.Unit && (permutation[at] != int64(at) || slices.Max(permutation[:at+1]) != int64(at)) {
			return rw.Decline("it moves dimension %d, which is not a repetition, or moves another across it", at)
		}
	}
	return replaceByCast(rw, op, vector.Broadcast, broadcast.Operand(0))
}

var vectorArithmeticPatterns = []*rewrite.Pattern{
	{
		Name: "reduce-one-element", Root: vector.Reduction, Apply: reduceOneElement,
		Doc: "Reducing one element only combines it with the accumulator.",
	},
	{
		Name: "reduce-unit-dims", Root: vector.MultiReduction, Apply: reduceUnitDims,
		Doc: "Reducing dimensions of size 1 only combines with the accumulator.",
	},
	{
		Name: "add-to-contract", RootIf: rewrite.OneOf(arith.AddI, arith.AddF), Apply: addToContract,
		Doc: "What is added to a contraction from zero becomes its accumulator.",
	},
	{
		Name: "compare-step", Root: arith.CmpI, Apply: compareStep,
		Doc: "A step compared with a bound beyond its end gives a constant.",
	},
}

// withoutUnitDims returns a vector as a t: a scalar, or the vector without some unit dimensions.
func withoutUnitDims(b *ir.Builder, v *ir.Value, t ir.Type) *ir.Value {
	if ir.Is[*ir.VectorType](t) {
		return b.MakeAs(vector.ShapeCast, ir.WithElem(t, ir.ElemOf(v.Type())), v)
	}
	return vector.NewExtract(b, v, make([]int64, shapes.Rank(v))...)
}

func reduceOneElement(rw *rewrite.Rewriter, op *ir.Op) bool {
	if len(vector.WithoutUnitDims(op.Operand(0).Type())) > 0 {
		return rw.Decline("its vector has more than one element")
	}
	mask, root := vector.Masking(op)
	rw.At = ir.Before(root)
	kind, acc := vector.KindOf(op), op.Input("acc")
	result := withoutUnitDims(&rw.Builder, op.Operand(0), op.Type())
	if acc != nil {
		result = kind.Combine(&rw.Builder, result, acc)
		if result.Op().HasAttr("fastmath") {
			rw.SetAttr(result.Op(), "fastmath", op.Attr("fastmath"))
		}
	}
	if mask != nil {
		if acc == nil {
			acc = arith.NewConstant(&rw.Builder, arith.Neutral(kind.Combiner(op.Type()), op.Type()))
		}
		result = rw.Make(arith.Select, withoutUnitDims(&rw.Builder, mask, op.Type()), result, acc)
	}
	return rw.Replace(root, result)
}

func reduceUnitDims(rw *rewrite.Rewriter, op *ir.Op) bool {
	dims := vector.DimsOf(op.Operand(0).Type())
	for _, dim := range op.IntsAttr("reduction_dims") {
		if dims[dim] != vector.Unit {
			return rw.Decline("it reduces dimension %d, whose size is not 1", dim)
		}
	}
	mask, root := vector.Masking(op)
	rw.At = ir.Before(root)
	acc := op.Operand(1)
	result := vector.KindOf(op).Combine(&rw.Builder, acc, withoutUnitDims(&rw.Builder, op.Operand(0), op.Type()))
	if mask != nil {
		result = rw.Make(arith.Select, withoutUnitDims(&rw.Builder, mask, op.Type()), result, acc)
	}
	return rw.Replace(root, result)
}

func addToContract(rw *rewrite.Rewriter, op *ir.Op) bool {
	for i, operand := range op.Operands() {
		contract := operand.Op()
		if contract.Is(vector.Contract) && vector.KindOf(contract) == vector.Add &&
			addsNothing(op, contract.Operand(2)) {
			return rw.ReplaceWith(op, rw.Remake(contract,
				[]*ir.Value{contract.Operand(0), contract.Operand(1), op.Operand(1 - i)}, []ir.Type{op.Type()}))
		}
	}
	return rw.Decline("neither operand is a vector.contract that adds to zero")
}

// addsNothing reports whether a term may be left out of a sum. Adding the float 0 turns -0 into 0.
func addsNothing(sum *ir.Op, term *ir.Value) bool {
	constant, elem := ir.ScalarOf(ir.ConstantOf(term)), ir.ElemOf(term.Type())
	ignoresSign := sum.Is(arith.AddF) && arith.Allows(sum, arith.NoSignedZeros)
	return constant == arith.Neutral(sum.Def, elem) || ignoresSign && constant == ir.Number(elem, 0)
}

func compareStep(rw *rewrite.Rewriter, op *ir.Op) bool {
	step := madeBy(rw, op, vector.Step)
	if step == nil {
		return false
	}
	t, predicate := vector.TypeOf(step.Result(0)), scalar.IntPredicate(op.IntAttr("predicate"))
	last := t.Count() - 1
	bound, constant := ir.ScalarOf(ir.ConstantOf(op.Operand(1))).(*ir.IntAttr)
	if !constant || t.Scalable != nil || predicate.Signed() || bound.Int64() < last ||
		bound.Int64() == last && predicate.HoldsFor(0) != predicate.HoldsFor(-1) {
		return rw.Decline("it is not an unsigned comparison that comes out alike for all of a fixed step")
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.Splat(op.Type(), ir.NewBool(predicate.HoldsFor(-1)))))
}
