package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// This file turns ops of other dialects into structured ops, so that they can be tiled, fused and bufferized as those are:
//
//	%r = arith.addf %x, %y : tensor<8xf32>       %r = linalg.generic ins(%x, %y) outs(%x) { arith.addf ... : f32 }
//
//	%r = tensor.pad %t low[1] high[1] { %v }     %filled = linalg.fill ins(%v) outs(tensor.empty())
//	                                             %r = tensor.insert_slice %t into %filled[1]

// FromElementwise makes loop nests of arithmetic on tensors.
var FromElementwise = passes.Walking(&passes.Pass{
	Name:    "convert-elementwise-to-linalg",
	Summary: "Rewrites each elementwise op on tensors, such as arith.addf, as a linalg.generic.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: "elementwise-to-generic", Apply: elementwiseToGeneric,
			Doc:    "Put the op, on scalars, in the region of a parallel nest over its tensors.",
			RootIf: func(def *ir.OpDef) bool { return def.Traits&ir.Elementwise != 0 },
		},
	}),
})

func isOnWholeTensors(op *ir.Op) bool {
	choosesTensor := op.Is(arith.Select) && !tensor.Is(arith.SelectOp{Op: op}.Condition())
	givesTensor := op.NumResults() > 0 && ir.RankedTensor.Admits(op.Type())
	return op.Has(ir.Elementwise) && givesTensor && !choosesTensor
}

func elementwiseToGeneric(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !isOnWholeTensors(op) {
		return rw.Decline("it does not work on the elements of ranked tensors")
	}
	rank := shapes.Rank(op.Result(0))
	maps := linalg.IdentityMaps(op.NumOperands()+op.NumResults(), rank)
	for i, v := range op.Operands() {
		if !tensor.Is(v) {
			maps[i] = expr.NewMap(rank, 0)
		}
	}
	var outs []*ir.Value
	var elements []ir.Type
	for _, t := range ir.TypesOf(op.Results()) {
		outs = append(outs, outputFor(&rw.Builder, op, t))
		elements = append(elements, ir.ElemOf(t))
	}
	onScalars := func(args []*ir.Value) []*ir.Value { return rw.Remake(op, args[:op.NumOperands()], elements).Results() }
	nest := linalg.NewGeneric(&rw.Builder, op.Operands(), outs, maps, linalg.AllParallel(rank), onScalars)
	return rw.ReplaceWith(op, nest.Op)
}

// outputFor returns a tensor of a type that is as large as the operands of an elementwise op: one of them, or an empty one.
func outputFor(b *ir.Builder, op *ir.Op, t ir.Type) *ir.Value {
	if i := slices.Index(ir.TypesOf(op.Operands()), t); i >= 0 {
		return op.Operand(i)
	}
	model := op.Operand(slices.IndexFunc(op.Operands(), tensor.Is))
	return b.MakeAs(tensor.Empty, t, tensor.QueryDynamicSizes(b, model, ir.ShapeOf(t).Shape)...)
}

// FromTensor spells paddings out.
var FromTensor = passes.Walking(&passes.Pass{
	Name:     "convert-tensor-to-linalg",
	Summary:  "Rewrites each tensor.pad as a filled tensor into which the source is inserted.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{DecomposePad}),
})

// DecomposePad is the pattern of [FromTensor].
var DecomposePad = &rewrite.Pattern{
	Name: "decompose-pad",
	Doc:  "Fill a tensor of the padded size, and insert the source into it.",
	Root: tensor.Pad,
	Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		pad := tensor.PadOp{Op: op}
		filled := filledFor(rw, pad)
		inside := shapes.Contiguous(pad.Low(), tensor.SizesOf(&rw.Builder, pad.Source()))
		return rw.Replace(op, tensor.NewInsertSlice(&rw.Builder, pad.Source(), filled, inside))
	},
}

// filledFor inserts a tensor like the result of a padding, with the border's values throughout.
func filledFor(rw *rewrite.Rewriter, pad tensor.PadOp) *ir.Value {
	b := &rw.Builder
	add := func(x, y *ir.Value) *ir.Value { return b.Folded(b.Make(arith.AddI, x, y)) }
	var sizes []*ir.Value
	for dim, size := range shapes.Of(pad.Result(0)) {
		if size == ir.Dynamic {
			inside := arith.ValueOf(b, tensor.SizeOf(b, pad.Source(), dim))
			low, high := arith.ValueOf(b, pad.Low()[dim]), arith.ValueOf(b, pad.High()[dim])
			sizes = append(sizes, add(add(inside, low), high))
		}
	}
	if filler := pad.FillerOutside(b); filler != nil {
		return linalg.NewFill(b, filler, b.MakeAs(tensor.Empty, pad.Type(), sizes...)).Result(0)
	}
	generated := b.MakeAs(tensor.Generate, pad.Type(), sizes...)
	b.CloneRegion(pad.Region(0), generated.Op().Region(0), nil, nil)
	return generated
}
