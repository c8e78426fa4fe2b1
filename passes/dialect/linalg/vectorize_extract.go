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

// This file vectorizes a tensor.extract in the region, whose indices are computed and so differ from lane to lane.
// If the lanes are shown to read adjacent elements, one transfer does. Otherwise each is gathered by its own offset:
//
//	%t[%row, linalg.index 0 + 3]    =>    vector.transfer_read %t[%row, 3]
//	%t[%row, %in]                   =>    vector.gather %t[0, 0] [%row * dim(%t, 1) + %in]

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
	case op.Is(linalg.Index):
		return v.slopeOfLoop(linalg.IndexOp{Op: op}.Loop())
	case op.Is(arith.AddI):
		sum := arith.IntOp{Op: op}
		return ir.AddSizes(v.slope(sum.Lhs()), v.slope(sum.Rhs()))
	case op.Is(affine.Apply):
		return v.slopeOfSum(affine.ApplyOp{Op: op}.ValueMap())
	}
	return ir.Dynamic
}

func (v *vectorizer) slopeOfLoop(loop int) int64 {
	switch {
	case v.Sizes[loop] == vector.Unit:
		return 0
	case loop == len(v.Sizes)-1:
		return 1
	}
	return ir.Dynamic
}

// slopeOfSum knows only a sum of plain values and constants.
func (v *vectorizer) slopeOfSum(sum affine.ValueMap) (slope int64) {
	for _, term := range sum.Results()[0].Summands() {
		if term.IsConst() {
			continue
		}
		operand := sum.ValueOf(term)
		if operand == nil {
			return ir.Dynamic
		}
		slope = ir.AddSizes(slope, v.slope(operand))
	}
	return slope
}

// readsOneRow reports whether the lanes form one row, and read adjacent elements along a tensor's last dimension.
func (v *vectorizer) readsOneRow(indices []*ir.Value) bool {
	last := len(indices) - 1
	varies := func(index *ir.Value) bool { return v.slope(index) != 0 }
	isLong := func(d vector.Dim) bool { return d != vector.Unit }
	staysInRow := v.slope(indices[last]) == 1 && !slices.ContainsFunc(indices[:last], varies)
	return staysInRow && !slices.ContainsFunc(v.Sizes[:len(v.Sizes)-1], isLong)
}

// extract reads an element of a tensor for each lane: as one row if they are adjacent, and else one by one.
func (v *vectorizer) extract(op tensor.ExtractOp) *ir.Value {
	indices := v.copies.GetAll(op.Indices())
	if !v.readsOneRow(op.Indices()) {
		return v.gather(op.Tensor(), indices)
	}
	for i, index := range indices {
		indices[i] = v.firstLane(index)
	}
	t := v.lanes(v.everywhere(), op.Type())
	shared := min(len(indices), t.Rank()) // the last dimensions, which both the tensor and the vector have
	along := expr.MinorIdentityMap(len(indices), shared)
	for len(along.Results) < t.Rank() {
		along = along.InsertResult(0, expr.Const(0))
	}
	read := vector.Transfer{Base: op.Tensor(), Indices: indices, Map: along, InBounds: allInBounds(t.Rank())}
	padding := v.MakeAs(ub.Poison, t.Elem)
	mask := v.mask(expr.MinorIdentityMap(t.Rank(), shared))
	return vector.Masked(v.Builder, mask, func() *ir.Op { return read.Read(v.Builder, t, padding).Op() }).Result(0)
}

// firstLane returns where an index starts, given its value in one row of lanes.
func (v *vectorizer) firstLane(index *ir.Value) *ir.Value {
	if !isVector(index) {
		return index
	}
	row := vector.Of(vector.DimsOf(index.Type())[shapes.Rank(index)-1:], ir.Index)
	return vector.NewExtract(v.Builder, v.MakeAs(vector.ShapeCast, row, index), 0)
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
		operands := [][]*ir.Value{{source}, start, {offsets}, {all}, {fallback}}
		return v.Create(vector.Gather, ir.State{Groups: operands, Types: []ir.Type{t}})
	}).Result(0)
}
