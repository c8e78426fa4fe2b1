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

func isElementwise(def *ir.OpDef) bool {
	return def.Traits&ir.Elementwise != 0 && len(def.Results) == 1 && len(def.Regions) == 0
}

// elementwisePattern is a pattern for elementwise ops whose one result is a vector.
func elementwisePattern(name, doc string, apply func(b builder, op *ir.Op) bool) *rewrite.Pattern {
	p := pattern(name, nil, doc, func(b builder, op *ir.Op) bool {
		return (vector.TypeOf(op.Result(0)) != nil || b.Decline("it is not on vectors")) && apply(b, op)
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
	first := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return v.IsResultOf(vector.Transpose) })
	if first < 0 {
		return b.Decline("no operand is a transpose")
	}
	model := vector.TransposeOp{Op: op.Operand(first).Op()}
	alike := func(v *ir.Value) bool {
		return v.IsResultOf(vector.Transpose) && v.Op().Attr("permutation") == model.Attr("permutation")
	}
	if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
		return !alike(v) && (ir.ConstantOf(v) == nil || vector.TypeOf(v) == nil)
	}) {
		return b.Decline("some operand is neither transposed alike nor a constant vector")
	}
	var sources []*ir.Value
	for _, v := range op.Operands() {
		if alike(v) {
			sources = append(sources, v.Op().Operand(0))
		} else {
			sources = append(sources, b.transpose(v, shapes.Invert(model.Permutation())...))
		}
	}
	return b.Replace(op, b.transpose(b.onOperands(op, sources, model.Operand(0).Type()), model.Permutation()...))
}

func sinkBroadcast(b builder, op *ir.Op) bool {
	splatOf := func(v *ir.Value) ir.Attr {
		if dense, ok := ir.ConstantOf(v).(*ir.DenseAttr); ok {
			return ir.ScalarOf(dense)
		}
		return nil
	}
	first := slices.IndexFunc(op.Operands(), func(v *ir.Value) bool { return v.IsResultOf(vector.Broadcast) })
	if first < 0 || op.Is(vector.FMA) {
		return b.Decline("no operand is a broadcast, or the op takes no scalars")
	}
	small := op.Operand(first).Op().Operand(0).Type()
	if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool {
		return splatOf(v) == nil && !(v.IsResultOf(vector.Broadcast) &&
			ir.CompatibleShapes(v.Op().Operand(0).Type(), small))
	}) {
		return b.Decline("some operand is neither broadcast from that shape nor a splat constant")
	}
	var sources []*ir.Value
	for _, v := range op.Operands() {
		if scalar := splatOf(v); scalar != nil {
			sources = append(sources, arith.NewConstant(&b.Builder,
				ir.Splat(ir.WithElem(small, ir.ElemOf(v.Type())), scalar)))
		} else {
			sources = append(sources, v.Op().Operand(0))
		}
	}
	return b.Replace(op, b.broadcast(op.Type(), b.onOperands(op, sources, small)))
}

func extractBeforeComputing(b builder, op *ir.Op) bool {
	computed := op.Operand(0).Op()
	if computed == nil || !isElementwise(computed.Def) || computed.Is(vector.FMA) || op.Operand(0).SoleUse() == nil ||
		vector.HasDynamicPosition(op) {
		return b.Decline("it is not the only use of an elementwise op, at a constant position")
	}
	if slices.ContainsFunc(computed.Operands(), func(v *ir.Value) bool {
		return v.Type() != computed.Operand(0).Type()
	}) {
		return b.Decline("the op's operands differ in type")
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
	if !loaded.IsResultOf(vector.Load) || loaded.SoleUse() == nil || vector.HasDynamicPosition(op) {
		return b.Decline("it is not the only use of a load, at a constant position")
	}
	load, t := vector.AccessOp{Op: loaded.Op()}, vector.TypeOf(loaded)
	if t.Scalable != nil || ir.ElemOf(load.Memref().Type()) != t.Elem {
		return b.Decline("the load's elements do not each have an address of their own")
	}
	b.At = ir.Before(load.Op)
	operands := slices.Clone(load.Operands())
	for dim, offset := range vector.StaticPosition(op) {
		at := len(operands) - t.Rank() + dim
		operands[at] = b.Make(arith.AddI, operands[at], b.index(offset))
	}
	if vector.TypeOf(op.Result(0)) == nil {
		return b.Replace(op, memref.NewLoad(&b.Builder, operands[0], operands[1:]...))
	}
	return b.Replace(op, b.MakeAs(vector.Load, op.Type(), operands...))
}

func storeOneElement(b builder, op *ir.Op) bool {
	store := vector.AccessOp{Op: op}
	scalar := vector.ScalarSource(store.Vector())
	if scalar == nil || len(vector.WithoutUnitDims(store.VectorType())) > 0 ||
		ir.ElemOf(store.Memref().Type()) != scalar.Type() {
		return b.Decline("it does not store one element that is a broadcast of a scalar")
	}
	return b.ReplaceWith(op, memref.NewStore(&b.Builder, scalar, store.Memref(), store.Indices()...))
}
