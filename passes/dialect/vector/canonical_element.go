package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

var vectorElementPatterns = []*rewrite.Pattern{
	{
		Name: "extract-of-broadcast", Root: vector.Extract, Apply: extractOfBroadcast,
		Doc: "Broadcast straight to the extracted type.",
	},
	{
		Name: "extract-of-create-mask", Root: vector.Extract, Apply: extractOfCreateMask,
		Doc: "A row of a mask is a smaller mask, or all false.",
	},
	{
		Name: "extract-all-of-shape-cast", Root: vector.Extract, Apply: extractAllOfShapeCast,
		Doc: "Extracting every element of a cast is one cast.",
	},
	{
		Name: "extract-of-elements", Root: vector.Extract, Apply: extractOfElements,
		Doc: "Make the inner vector from its own scalars.",
	},
	{
		Name: "insert-to-broadcast", Root: vector.Insert, Apply: insertToBroadcast,
		Doc: "An insertion that replaces every element is a broadcast.",
	},
	{
		Name: "insert-splat-into-splat", RootIf: rewrite.OneOf(vector.Insert, vector.InsertSlice), Apply: rearrangedSplat,
		Doc: "Inserting a repeated scalar among its own repetitions repeats it.",
	},
	{
		Name: "inserts-to-elements", Root: vector.Insert, Apply: insertsToElements,
		Doc: "Insertions that set every element make a vector of those.",
	},
	{
		Name: "equal-elements-to-broadcast", Root: vector.FromElements, Apply: equalElementsToBroadcast,
		Doc: "A vector of one scalar is a broadcast.",
	},
	{
		Name: "elements-to-shape-cast", Root: vector.FromElements, Apply: elementsToShapeCast,
		Doc: "Scalars extracted in order are a cast of their source.",
	},
	{
		Name: "elements-of-broadcast", Root: vector.ToElements, Apply: elementsOfBroadcast,
		Doc: "Take the broadcast's source apart instead.",
	},
	{
		Name: "reinsert-vector-slice", Root: vector.InsertSlice, Apply: reinsertVectorSlice,
		Doc: "Putting a slice back where it came from changes nothing.",
	},
	{
		Name: "insert-constant-slice", Root: vector.InsertSlice, Apply: insertConstantSlice,
		Doc: "A constant inserted into a constant is a constant.",
	},
	{
		Name: "slice-of-create-mask", Root: vector.ExtractSlice, Apply: sliceOfCreateMask,
		Doc: "Make a smaller mask, with the offsets taken from its bounds.",
	},
	{
		Name: "slice-of-broadcast", Root: vector.ExtractSlice, Apply: sliceOfBroadcast,
		Doc: "Slice the source, if need be, and broadcast that.",
	},
	{
		Name: "slice-to-extract", Root: vector.ExtractSlice, Apply: sliceToExtract,
		Doc: "A slice that is one whole inner vector is an extraction.",
	},
}

func extractOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	source := vector.RepeatedSource(op.Operand(0))
	if source == nil || !vector.CanBroadcast(source.Type(), op.Type()) {
		return rw.Decline("its source is not a broadcast of something that fits in its result")
	}
	return replaceByCast(rw, op, vector.Broadcast, source)
}

func extractOfCreateMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := madeBy(rw, op, vector.CreateMask)
	if mask == nil || vector.TypeOf(op.Result(0)) == nil {
		return mask != nil && rw.Decline("it gives a scalar")
	}
	_, outside := vector.Uniform(op.Operand(0))
	position, dims, inside := vector.StaticPosition(op), vector.DimsOf(mask.Type()), true
	for dim, index := range position {
		bound, known := ir.ConstantInt(mask.Operand(dim))
		outside = outside || known && index != ir.Dynamic && index >= bound
		inside = inside && known && (index != ir.Dynamic || bound >= dims[dim].Size && !dims[dim].Scalable)
	}
	switch {
	case outside:
		return rw.Replace(op, arith.Number(&rw.Builder, op.Type(), 0))
	case inside:
		return rw.Replace(op, rw.MakeAs(vector.CreateMask, op.Type(), mask.Operands()[len(position):]...))
	}
	return rw.Decline("it is not known whether its position is within the mask's bounds")
}

func extractAllOfShapeCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if vector.TypeOf(op.Result(0)) == nil ||
		!slices.Equal(vector.WithoutUnitDims(op.Type()), vector.WithoutUnitDims(op.Operand(0).Type())) {
		return rw.Decline("it does not give a vector of all its source's elements")
	}
	cast := madeBy(rw, op, vector.ShapeCast)
	return cast != nil && replaceByCast(rw, op, vector.ShapeCast, cast.Operand(0))
}

// firstIndex returns the row-major number of the first element that an extract or insert
// names, if that is known.
func firstIndex(op *ir.Op, whole *ir.Value) (int64, bool) {
	position := vector.StaticPosition(op)
	return vector.Linearize(position, shapes.Of(whole)), len(position) == 0 || slices.Min(position) >= 0
}

func extractOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := vector.TypeOf(op.Result(0))
	first, known := firstIndex(op, op.Operand(0))
	if t == nil || !known {
		return rw.Decline("it does not give a vector at a constant position")
	}
	elements := madeBy(rw, op, vector.FromElements)
	return elements != nil && rw.Replace(op,
		rw.MakeAs(vector.FromElements, t, elements.Operands()[first:][:t.Count()]...))
}

func insertToBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	value := op.Operand(0)
	if vector.TypeOf(value) == nil ||
		!slices.Equal(vector.WithoutUnitDims(value.Type()), vector.WithoutUnitDims(op.Type())) {
		return rw.Decline("it does not insert a vector as large as its destination")
	}
	return replaceByCast(rw, op, vector.Broadcast, value)
}

func insertsToElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := vector.TypeOf(op.Result(0))
	for use := range op.Result(0).Uses() {
		if use.Op.Is(vector.Insert) && use.Index() == 1 {
			return rw.Decline("it is not the last insertion of its chain")
		}
	}
	var chain []*ir.Op
	var supplied int64
	for link := op; link.Is(vector.Insert); link = link.Operand(1).Op() {
		if _, known := firstIndex(link, op.Result(0)); !known || link != op && link.Result(0).SoleUse() == nil {
			return rw.Decline("an insertion of its chain is at an unknown position, or has other uses")
		}
		chain, supplied = append(chain, link), supplied+shapes.Product(shapes.Of(link.Operand(0)))
	}
	if t.Scalable != nil || t.Count() > min(supplied, vector.MaxElements) {
		return rw.Decline("its chain does not set every element")
	}
	// The last insertion to set an element is the first in the chain.
	setBy := make([]*ir.Op, t.Count())
	for _, link := range slices.Backward(chain) {
		first, _ := firstIndex(link, op.Result(0))
		for i := range shapes.Product(shapes.Of(link.Operand(0))) {
			setBy[first+i] = link
		}
	}
	if slices.Contains(setBy, nil) {
		return rw.Decline("its chain does not set every element")
	}
	return rw.Replace(op, rw.MakeAs(vector.FromElements, t, insertedElements(rw, setBy)...))
}

// insertedElements returns each element of a vector, given the insertion that set it.
func insertedElements(rw *rewrite.Rewriter, setBy []*ir.Op) []*ir.Value {
	elements, scalars := make([]*ir.Value, len(setBy)), map[*ir.Op][]*ir.Value{}
	for i, link := range setBy {
		if value := link.Operand(0); vector.TypeOf(value) == nil {
			scalars[link] = []*ir.Value{value}
		} else if scalars[link] == nil {
			scalars[link] = rw.Do(vector.ToElements, value).Results()
		}
		elements[i] = scalars[link][i%len(scalars[link])]
	}
	return elements
}

func equalElementsToBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return v != op.Operand(0) }) {
		return rw.Decline("its elements differ")
	}
	return replaceByCast(rw, op, vector.Broadcast, op.Operand(0))
}

func elementsToShapeCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	first := madeBy(rw, op, vector.Extract)
	if first == nil {
		return false
	}
	source := first.Operand(0)
	start, _ := firstIndex(first, source)
	for i, element := range op.Operands() {
		if !element.IsResultOf(vector.Extract) || element.Op().Operand(0) != source {
			return rw.DeclineAt(element, "its elements are not all extracted from one vector")
		}
		if index, known := firstIndex(element.Op(), source); !known || index != start+int64(i) {
			return rw.DeclineAt(element, "its elements are not extracted in order")
		}
	}
	position, shape, count := vector.StaticPosition(first), shapes.Of(source), int64(1)
	for last := len(position) - 1; last >= 0 && position[last] == 0 && count < int64(op.NumOperands()); last-- {
		position, count = position[:last], count*shape[last]
	}
	if count == 1 || count != int64(op.NumOperands()) || vector.TypeOf(source).Scalable != nil {
		return rw.Decline("its elements are not a whole inner vector of their source")
	}
	return replaceByCast(rw, op, vector.ShapeCast, vector.NewExtract(&rw.Builder, source, position...))
}

func elementsOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil || vector.TypeOf(broadcast.Operand(0)) == nil {
		return broadcast != nil && rw.Decline("it repeats a scalar")
	}
	scalars, sizes := rw.Do(vector.ToElements, broadcast.Operand(0)).Results(), shapes.Of(broadcast.Operand(0))
	var elements []*ir.Value
	for position := range vector.Positions(shapes.Of(op.Operand(0))) {
		index := int64(0)
		for dim, size := range sizes {
			index = index*size + position[len(position)-len(sizes)+dim]%size
		}
		elements = append(elements, scalars[index])
	}
	return rw.Replace(op, elements...)
}

func reinsertVectorSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	slice, ok := ir.DefinedBy[vector.ExtractSliceOp](op.Operand(0))
	if !ok || slice.Operand(0) != op.Operand(1) || !slices.Equal(slice.Offsets(), op.IntsAttr("offsets")) {
		return rw.Decline("what it inserts was not extracted from the same place")
	}
	return rw.Replace(op, op.Operand(1))
}

func insertConstantSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	dest := op.Operand(1)
	if ir.ConstantOf(op.Operand(0)) == nil || !vector.WorthCopying(dest) {
		return rw.Decline("it does not insert a constant, or its destination is large and has other uses")
	}
	part, whole := vector.Elements(ir.ConstantOf(op.Operand(0))), vector.Elements(ir.ConstantOf(dest))
	if part == nil || whole == nil {
		return rw.Decline("its operands are not both dense constants")
	}
	for i, index := range vector.BoxIndices(shapes.Of(dest), op.IntsAttr("offsets"),
		vector.InsertSliceOp{Op: op}.Sizes()) {
		whole[index] = part[i]
	}
	return rw.Replace(op, arith.NewConstant(&rw.Builder, ir.NewDense(op.Type(), whole...)))
}

func sliceOfCreateMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := madeBy(rw, op, vector.CreateMask)
	if mask == nil {
		return false
	}
	bounds := slices.Clone(mask.Operands())
	for dim, offset := range op.IntsAttr("offsets") {
		bounds[dim] = rw.Make(arith.SubI, bounds[dim], arith.Index(&rw.Builder, offset))
	}
	return rw.Replace(op, rw.MakeAs(vector.CreateMask, op.Type(), bounds...))
}

func sliceOfConstantMask(rw *rewrite.Rewriter, op *ir.Op) bool {
	mask := madeBy(rw, op, vector.ConstantMask)
	if mask == nil {
		return false
	}
	bounds, sizes := slices.Clone(vector.ConstantMaskOp{Op: mask}.Bounds()), shapes.Of(op.Result(0))
	for dim, offset := range op.IntsAttr("offsets") {
		bounds[dim] = min(max(bounds[dim]-offset, 0), sizes[dim])
	}
	return rw.Replace(op, vector.NewConstantMask(&rw.Builder, op.Type(), bounds))
}

func sliceOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	source := broadcast.Operand(0)
	if !vector.CanBroadcast(source.Type(), op.Type()) {
		added := shapes.Rank(op.Result(0)) - shapes.Rank(source)
		offsets, sizes := slices.Clone(op.IntsAttr("offsets")[added:]), slices.Clone(op.IntsAttr("sizes")[added:])
		for dim := range sizes {
			if shapes.Of(source)[dim] == 1 {
				offsets[dim], sizes[dim] = 0, 1
			}
		}
		source = vector.NewExtractSlice(&rw.Builder, source, offsets, sizes)
	}
	return replaceByCast(rw, op, vector.Broadcast, source)
}

func sliceToExtract(rw *rewrite.Rewriter, op *ir.Op) bool {
	whole, sizes := vector.TypeOf(op.Operand(0)), op.IntsAttr("sizes")
	outer := len(sizes)
	for outer > 0 && sizes[outer-1] == whole.Shape[outer-1] {
		outer--
	}
	if whole.Scalable != nil || outer == 0 || outer == whole.Rank() || shapes.Product(sizes[:outer]) != 1 {
		return rw.Decline("it is not one whole inner vector of a fixed size")
	}
	for outer < len(sizes)-1 && sizes[outer] == 1 {
		outer++
	}
	return replaceByCast(rw, op, vector.ShapeCast,
		vector.NewExtract(&rw.Builder, op.Operand(0), op.IntsAttr("offsets")[:outer]...))
}
