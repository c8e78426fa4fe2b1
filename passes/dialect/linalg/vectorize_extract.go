package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// slope returns how much an index of the region grows from one lane to the next along
// the last loop, or [ir.Dynamic] if that is not known or the index changes along another.
func (v *vectorizer) slope(index *ir.Value) int64 {
	if _, known := v.slopes[index]; !known {
		v.slopes[index] = v.deriveSlope(index)
	}
	return v.slopes[index]
}

func (v *vectorizer) deriveSlope(index *ir.Value) int64 {
	op := index.Op()
	switch {
	case !v.Encloses(index) || ir.ConstantOf(index) != nil:
		return 0
	case op.Is(linalg.Index) && v.Sizes[op.IntAttr("dim")] == vector.Unit:
		return 0
	case op.Is(linalg.Index) && int(op.IntAttr("dim")) == len(v.Sizes)-1:
		return 1
	case op.Is(arith.AddI):
		return ir.AddSizes(v.slope(op.Operand(0)), v.slope(op.Operand(1)))
	case op.Is(affine.Apply):
		sum, slope := affine.ValueMap{Map: op.MapAttr("map"), Operands: op.Operands()}, int64(0)
		for _, term := range sum.Results()[0].Summands() {
			if operand := sum.ValueOf(term); operand != nil {
				slope = ir.AddSizes(slope, v.slope(operand))
			} else if !term.IsConst() {
				return ir.Dynamic
			}
		}
		return slope
	}
	return ir.Dynamic
}

// extract reads an element of a tensor for each lane: as one row if they are adjacent, and else one by one.
func (v *vectorizer) extract(op *ir.Op, indices []*ir.Value) *ir.Value {
	source, last := op.Operand(0), len(indices)-1
	varies := func(index *ir.Value) bool { return v.slope(index) != 0 }
	if v.slope(op.Operand(1+last)) != 1 || slices.ContainsFunc(op.Operands()[1:1+last], varies) ||
		slices.ContainsFunc(v.Sizes[:len(v.Sizes)-1], func(d vector.Dim) bool { return d != vector.Unit }) {
		return v.gather(source, indices)
	}
	for i, index := range indices {
		if isVector(index) {
			row := vector.Of(vector.DimsOf(index.Type())[shapes.Rank(index)-1:], ir.Index)
			indices[i] = vector.NewExtract(v.Builder, v.MakeAs(vector.ShapeCast, row, index), 0)
		}
	}
	t, along := v.lanes(v.everywhere(), op.Type()), expr.MinorIdentityMap(len(indices), min(len(indices), len(v.Sizes)))
	for len(along.Results) < t.Rank() {
		along = along.InsertResult(0, expr.Const(0))
	}
	read := vector.Transfer{Base: source, Indices: indices, Map: along, InBounds: slices.Repeat([]bool{true}, t.Rank())}
	padding := v.MakeAs(ub.Poison, t.Elem)
	return vector.Masked(v.Builder, v.mask(expr.MinorIdentityMap(t.Rank(), min(len(indices), t.Rank()))), func() *ir.Op {
		return read.Read(v.Builder, t, padding).Op()
	}).Result(0)
}

// gather reads an element of a tensor for each lane.
func (v *vectorizer) gather(source *ir.Value, indices []*ir.Value) *ir.Value {
	t := v.lanes(v.everywhere(), ir.ElemOf(source.Type()))
	all := arith.NewConstant(v.Builder, ir.Splat(ir.WithElem(t, ir.I1), ir.NewBool(true)))
	fallback := arith.Number(v.Builder, t, 0)
	start, offsets := origin(v.Builder, source), v.spread(indices[0])
	for dim := 1; dim < len(indices); dim++ {
		rows := v.Make(arith.MulI, offsets, v.spread(tensor.NewDim(v.Builder, source, dim)))
		offsets = v.Make(arith.AddI, v.spread(indices[dim]), rows)
	}
	return vector.Masked(v.Builder, v.mask(v.everywhere()), func() *ir.Op {
		return v.Create(vector.Gather,
			ir.State{Groups: [][]*ir.Value{{source}, start, {offsets}, {all}, {fallback}}, Types: []ir.Type{t}})
	}).Result(0)
}
