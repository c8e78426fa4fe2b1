package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// The canonical patterns of the ops that take elements and slices out of vectors, and put them in.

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
	if mask == nil {
		return false
	}
	if vector.TypeOf(op.Result(0)) == nil {
		return rw.Decline("it gives a scalar")
	}
	position, dims := vector.StaticPosition(op), vector.DimsOf(mask.Type())
	_, outside := vector.Uniform(mask.Result(0)) // a create_mask is only ever known to be all false
	inside := true
	for dim, index := range position {
		bound, known := ir.ConstantInt(mask.Operand(dim))
		switch {
		case !known:
			inside = false
		case index == ir.Dynamic:
			allowsAny := bound >= dims[dim].Size && !dims[dim].Scalable
			inside = inside && allowsAny
		case index >= bound:
			outside = true
		}
	}
	switch {
	case outside:
		return rw.Replace(op, arith.Number(&rw.Builder, op.Type(), 0))
	case inside:
		return rw.Replace(op, rw.MakeAs(vector.CreateMask, op.Type(), mask.Operands()[len(position):]...))
	}
	return rw.Decline("it is not known whether its position is within the mask's bounds")
}

// isWholeOf reports whether a part is a vector that lacks only unit dimensions of the whole.
func isWholeOf(part, whole *ir.Value) bool {
	return vector.TypeOf(part) != nil && slices.Equal(vector.WithoutUnitDims(part.Type()), vector.WithoutUnitDims(whole.Type()))
}

func extractAllOfShapeCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !isWholeOf(op.Result(0), vector.ExtractOp{Op: op}.Source()) {
		return rw.Decline("it does not give a vector of all its source's elements")
	}
	cast := madeBy(rw, op, vector.ShapeCast)
	if cast == nil {
		return false
	}
	return replaceByCast(rw, op, vector.ShapeCast, cast.Operand(0))
}

// firstIndex returns the row-major number of the first element that an extract or insert
// names, if that is known.
func firstIndex(op *ir.Op, whole *ir.Value) (int64, bool) {
	position := vector.StaticPosition(op)
	return shapes.Linearize(position, shapes.Of(whole)), len(position) == 0 || slices.Min(position) >= 0
}

func extractOfElements(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := vector.TypeOf(op.Result(0))
	first, known := firstIndex(op, op.Operand(0))
	if t == nil || !known {
		return rw.Decline("it does not give a vector at a constant position")
	}
	elements := madeBy(rw, op, vector.FromElements)
	if elements == nil {
		return false
	}
	own := elements.Operands()[first : first+t.Count()]
	return rw.Replace(op, rw.MakeAs(vector.FromElements, t, own...))
}

func insertToBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	value := vector.InsertOp{Op: op}.Value()
	if !isWholeOf(value, op.Result(0)) {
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
	var chain []vector.InsertOp
	var supplied int64
	for link, ok := ir.As[vector.InsertOp](op); ok; link, ok = ir.DefinedBy[vector.InsertOp](link.Dest()) {
		if _, known := firstIndex(link.Op, op.Result(0)); !known {
			return rw.Decline("an insertion of its chain is at an unknown position")
		}
		if link.Op != op && link.Result(0).SoleUse() == nil {
			return rw.Decline("an insertion of its chain has other uses")
		}
		chain = append(chain, link)
		supplied += shapes.Product(shapes.Of(link.Value()))
	}
	if t.Scalable != nil || t.Count() > min(supplied, vector.MaxElements) {
		return rw.Decline("its chain does not set every element")
	}
	// The last insertion to set an element is the first in the chain.
	setBy := make([]*ir.Op, t.Count())
	for _, link := range slices.Backward(chain) {
		first, _ := firstIndex(link.Op, op.Result(0))
		for i := range shapes.Product(shapes.Of(link.Value())) {
			setBy[first+i] = link.Op
		}
	}
	if slices.Contains(setBy, nil) {
		return rw.Decline("its chain does not set every element")
	}
	return rw.Replace(op, rw.MakeAs(vector.FromElements, t, insertedElements(rw, setBy)...))
}

// insertedElements returns each element of a vector, given the insertion that set it.
func insertedElements(rw *rewrite.Rewriter, setBy []*ir.Op) []*ir.Value {
	elements := make([]*ir.Value, len(setBy))
	scalars := map[*ir.Op][]*ir.Value{}
	for i, link := range setBy {
		value := vector.InsertOp{Op: link}.Value()
		if vector.TypeOf(value) == nil {
			scalars[link] = []*ir.Value{value}
		} else if scalars[link] == nil {
			scalars[link] = rw.Do(vector.ToElements, value).Results()
		}
		// An inner vector starts at a multiple of its length.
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
	// Each trailing 0 that is taken off the first position widens it to a larger inner vector.
	position, shape := vector.StaticPosition(first), shapes.Of(source)
	count, wanted := int64(1), int64(op.NumOperands())
	for last := len(position) - 1; last >= 0 && position[last] == 0 && count < wanted; last-- {
		position = position[:last]
		count *= shape[last]
	}
	if count == 1 || count != wanted || vector.TypeOf(source).Scalable != nil {
		return rw.Decline("its elements are not a whole inner vector of their source")
	}
	return replaceByCast(rw, op, vector.ShapeCast, vector.NewExtract(&rw.Builder, source, position...))
}

func elementsOfBroadcast(rw *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := madeBy(rw, op, vector.Broadcast)
	if broadcast == nil {
		return false
	}
	source := broadcast.Operand(0)
	if vector.TypeOf(source) == nil {
		return rw.Decline("it repeats a scalar")
	}
	scalars := rw.Do(vector.ToElements, source).Results()
	sizes := shapes.Of(source)
	var elements []*ir.Value
	for position := range vector.Positions(shapes.Of(broadcast.Result(0))) {
		own := position[len(position)-len(sizes):]
		index := int64(0)
		for dim, size := range sizes {
			index = index*size + own[dim]%size // a dimension of size 1 repeats its one element
		}
		elements = append(elements, scalars[index])
	}
	return rw.Replace(op, elements...)
}
