package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// An elementwise op does not care where its elements are, so it can trade places with an op that only moves them:
//
//	broadcast(%a) + broadcast(%b)    =>    broadcast(%a + %b)
//	extract(%a + %b, 0)              =>    extract(%a, 0) + extract(%b, 0)

func isElementwise(def *ir.OpDef) bool {
	return def.Traits&ir.Elementwise != 0 && len(def.Results) == 1 && len(def.Regions) == 0
}

// elementwisePattern is a pattern for elementwise ops whose one result is a vector.
func elementwisePattern(name, doc string, apply func(b builder, op *ir.Op) bool) *rewrite.Pattern {
	p := pattern(name, nil, doc, func(b builder, op *ir.Op) bool {
		if vector.TypeOf(op.Result(0)) == nil {
			return b.Decline("it is not on vectors")
		}
		return apply(b, op)
	})
	p.RootIf = isElementwise
	return p
}

// onOperands inserts a copy of an elementwise op on other operands, with a result in the shape of like.
func (b builder) onOperands(op *ir.Op, operands []*ir.Value, like ir.Type) *ir.Value {
	return b.Remake(op, operands, []ir.Type{ir.WithElem(like, ir.ElemOf(op.Type()))}).Result(0)
}

// SinkRearrangements computes before transposing or broadcasting, and after extracting: on
// as few elements as may be.
var SinkRearrangements = Patterns{
	elementwisePattern("sink-transpose", "Apply the op to the sources of the transposes, and transpose once.",
		sinkTranspose),
	elementwisePattern("sink-broadcast", "Apply the op to the sources of the broadcasts, and broadcast once.",
		sinkBroadcast),
	pattern("extract-before-computing", vector.Extract, "Apply the op only to the part that is extracted.",
		extractBeforeComputing),
}

func sinkTranspose(b builder, op *ir.Op) bool {
	// The pattern transposes constants itself, so to start from one of those would never end.
	transposesVariable := func(v *ir.Value) bool {
		transpose, ok := ir.DefinedBy[vector.TransposeOp](v)
		return ok && ir.ConstantOf(transpose.Source()) == nil
	}
	first := slices.IndexFunc(op.Operands(), transposesVariable)
	if first < 0 {
		return b.Decline("no operand is a transpose of what is not constant")
	}
	model := vector.TransposeOp{Op: op.Operand(first).Op()}
	alike := func(v *ir.Value) bool {
		transpose, ok := ir.DefinedBy[vector.TransposeOp](v)
		return ok && slices.Equal(transpose.Permutation(), model.Permutation())
	}
	for _, v := range op.Operands() {
		isConstantVector := ir.ConstantOf(v) != nil && vector.TypeOf(v) != nil
		if !alike(v) && !isConstantVector {
			return b.Decline("some operand is neither transposed alike nor a constant vector")
		}
	}
	var sources []*ir.Value
	for _, v := range op.Operands() {
		if alike(v) {
			sources = append(sources, v.Op().Operand(0))
		} else {
			sources = append(sources, b.transpose(v, shapes.Invert(model.Permutation())...))
		}
	}
	computed := b.onOperands(op, sources, model.Source().Type())
	return b.Replace(op, b.transpose(computed, model.Permutation()...))
}

func sinkBroadcast(b builder, op *ir.Op) bool {
	splatOf := func(v *ir.Value) ir.Attr {
		if dense, ok := ir.ConstantOf(v).(*ir.DenseAttr); ok {
			return ir.ScalarOf(dense)
		}
		return nil
	}
	first := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return v.IsResultOf(vector.Broadcast) })
	if first < 0 {
		return b.Decline("no operand is a broadcast")
	}
	if op.Is(vector.FMA) {
		return b.Decline("the op takes no scalars")
	}
	small := vector.BroadcastOp{Op: op.Operand(first).Op()}.Source().Type()
	for _, v := range op.Operands() {
		broadcast, isBroadcast := ir.DefinedBy[vector.BroadcastOp](v)
		isAlike := isBroadcast && ir.CompatibleShapes(broadcast.Source().Type(), small)
		if !isAlike && splatOf(v) == nil {
			return b.Decline("some operand is neither broadcast from that shape nor a splat constant")
		}
	}
	var sources []*ir.Value
	for _, v := range op.Operands() {
		if scalar := splatOf(v); scalar != nil {
			t := ir.WithElem(small, ir.ElemOf(v.Type()))
			sources = append(sources, arith.NewConstant(&b.Builder, ir.Splat(t, scalar)))
		} else {
			sources = append(sources, v.Op().Operand(0))
		}
	}
	return b.Replace(op, b.broadcast(op.Type(), b.onOperands(op, sources, small)))
}

func extractBeforeComputing(b builder, op *ir.Op) bool {
	source := vector.ExtractOp{Op: op}.Source()
	computed := source.Op()
	switch {
	case computed == nil || !isElementwise(computed.Def) || computed.Is(vector.FMA):
		return b.Decline("its source is not made by an elementwise op that also takes scalars")
	case source.SoleUse() == nil:
		return b.Decline("its source has other uses")
	case vector.HasDynamicPosition(op):
		return b.Decline("its position is not constant")
	}
	for _, v := range computed.Operands() {
		if v.Type() != computed.Operand(0).Type() {
			return b.Decline("the op's operands differ in type")
		}
	}
	b.At = ir.Before(computed)
	var parts []*ir.Value
	for _, v := range computed.Operands() {
		parts = append(parts, b.extract(v, vector.StaticPosition(op)...))
	}
	return b.Replace(op, b.onOperands(computed, parts, op.Type()))
}

// SinkAccesses loads and stores no more than is needed.
var SinkAccesses = Patterns{
	pattern("load-only-extracted", vector.Extract, "Load only the part that is extracted.", loadOnlyExtracted),
	pattern("store-one-element", vector.Store, "Store what a vector of one element was broadcast from.", storeOneElement),
}

func loadOnlyExtracted(b builder, op *ir.Op) bool {
	loaded := op.Operand(0)
	if !loaded.IsResultOf(vector.Load) || loaded.SoleUse() == nil {
		return b.Decline("it is not the only use of a load")
	}
	if vector.HasDynamicPosition(op) {
		return b.Decline("its position is not constant")
	}
	load, t := vector.AccessOp{Op: loaded.Op()}, vector.TypeOf(loaded)
	if t.Scalable != nil || ir.ElemOf(load.Memref().Type()) != t.Elem {
		return b.Decline("the load's elements do not each have an address of their own")
	}
	b.At = ir.Before(load.Op)
	indices := slices.Clone(load.Indices())
	alongVector := indices[len(indices)-t.Rank():]
	for dim, offset := range vector.StaticPosition(op) {
		alongVector[dim] = b.Make(arith.AddI, alongVector[dim], b.index(offset))
	}
	if vector.TypeOf(op.Result(0)) == nil {
		return b.Replace(op, memref.NewLoad(&b.Builder, load.Memref(), indices...))
	}
	return b.Replace(op, b.MakeAs(vector.Load, op.Type(), slices.Insert(indices, 0, load.Memref())...))
}

func storeOneElement(b builder, op *ir.Op) bool {
	store := vector.AccessOp{Op: op}
	scalar := vector.ScalarSource(store.Vector())
	switch {
	case scalar == nil:
		return b.Decline("it does not store a broadcast of a scalar")
	case len(vector.WithoutUnitDims(store.VectorType())) > 0:
		return b.Decline("it stores more than one element")
	case ir.ElemOf(store.Memref().Type()) != scalar.Type():
		return b.Decline("its buffer does not hold scalars")
	}
	return b.ReplaceWith(op, memref.NewStore(&b.Builder, scalar, store.Memref(), store.Indices()...))
}
