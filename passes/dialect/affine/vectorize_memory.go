package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// An access becomes a transfer, which may run along any dimension of its buffer and stops at its end. In the direct form
// it becomes a plain load or store along a row. Where a loop's last vector may be partial, a mask has the lanes that stand
// for real trips:
//
//	for %i = 0 to 10 step 4      create_mask(10 - %i)      1111, 1111, 1100

func (v *vectorizer) transfer(access affine.AccessOp) vector.Transfer {
	at, axes := v.remap(access.Subscripts()), v.axes[access.Op]
	t := vector.Transfer{Base: access.MemRef(), Indices: indicesOf(&v.rw.Builder, at)}
	results := make([]*expr.Expr, len(axes))
	for dim, axis := range axes {
		results[dim] = expr.Const(0) // all lanes are one element
		if axis >= 0 {
			results[dim] = expr.Dim(axis)
		}
	}
	t.Map = expr.NewMap(len(t.Indices), 0, results...)
	for _, l := range v.around(access.Op) {
		mayWriteTooFar := access.IsStore() && l.ragged && !endsWithBuffer(l.loop, access, axes[l.dim])
		if mayWriteTooFar {
			t.Mask = v.newMask(access.Op, axes)
			break
		}
	}
	return t
}

// direct loads or stores neighbouring elements of a row, under a mask if the last vector may be partial.
func (v *vectorizer) direct(access affine.AccessOp) {
	if v.lanes[v.root.Op].ragged {
		v.masked(access)
		return
	}
	b, value := &v.rw.Builder, access.Value()
	at := v.remap(access.Subscripts())
	if v.backward[access.Op] { // the last lane is then the first in memory
		results := slices.Clone(at.Results())
		last := len(results) - 1
		results[last] = results[last].Plus(1 - v.Shape[0])
		at = at.With(results...)
	}
	if access.IsStore() {
		affine.NewVectorStore(b, v.reversedIfBackward(access, v.vector(value)), access.MemRef(), at)
	} else {
		v.vectors[value] = v.reversedIfBackward(access, affine.NewVectorLoad(b, v.typeOf(value), access.MemRef(), at))
	}
}

func (v *vectorizer) reversedIfBackward(access affine.AccessOp, wide *ir.Value) *ir.Value {
	if !v.backward[access.Op] {
		return wide
	}
	order := shapes.Iota(0, v.Shape[0])
	slices.Reverse(order)
	return vector.NewShuffle(&v.rw.Builder, wide, wide, order)
}

// masked is the direct form in a ragged loop, where no access goes backward.
func (v *vectorizer) masked(access affine.AccessOp) {
	b, value := &v.rw.Builder, access.Value()
	operands := append([]*ir.Value{access.MemRef()}, indicesOf(b, v.remap(access.Subscripts()))...)
	operands = append(operands, v.mask(access.Op))
	if access.IsStore() {
		b.Do(vector.MaskedStore, append(operands, v.vector(value))...)
		return
	}
	t := v.typeOf(value)
	v.vectors[value] = b.MakeAs(vector.MaskedLoad, t, append(operands, arith.Number(b, t, 0))...)
}

// endsWithBuffer reports whether the trips that a loop would make after its last are all past
// the end of an access's buffer.
func endsWithBuffer(loop affine.ForOp, access affine.AccessOp, axis int) bool {
	at, upper := access.Subscripts().Composed(), loop.Upper()
	for i := range upper.Results() {
		x := dependence.At(loop.Op)
		beyond := intset.Var(x.Free(loop.Induction()))
		x.LessEq(x.Results(upper)[i], beyond)
		if !x.ProvesLessEq(x.Size(access.MemRef(), axis), x.Results(at)[axis]) {
			return false
		}
	}
	return true
}

// mask returns the lanes that stand for trips of all the loops around op.
func (v *vectorizer) mask(op *ir.Op) *ir.Value {
	around := v.around(op)
	innermost := around[len(around)-1]
	if v.masks[innermost] == nil {
		v.masks[innermost] = v.newMask(op, shapes.Iota(0, len(v.Shape)))
	}
	return v.masks[innermost]
}

// newMask is like mask, with the dimensions in the order of the axes, as a transfer needs them.
func (v *vectorizer) newMask(op *ir.Op, axes []int) *ir.Value {
	b, around := &v.rw.Builder, v.around(op)
	order := shapes.Iota(0, len(axes))
	slices.SortFunc(order, func(i, j int) int { return axes[i] - axes[j] })
	counts := make([]*ir.Value, len(order))
	for _, l := range around {
		counts[l.dim] = v.remaining(l)
	}
	innermost := around[len(around)-1]
	at := ir.AfterValue(counts[innermost.dim])
	var mask *ir.Value
	b.Within(at, func() {
		for dim, count := range counts {
			if count == nil {
				counts[dim] = arith.Index(b, v.Shape[dim])
			}
		}
		t := ir.Vector(shapes.Select(v.Shape, order), ir.I1)
		mask = b.MakeAs(vector.CreateMask, t, shapes.Select(counts, order)...)
	})
	return mask
}

// remaining returns how many trips a loop has left, from the first lane's on.
func (v *vectorizer) remaining(l *lanes) *ir.Value {
	if l.remaining != nil {
		return l.remaining
	}
	tripsBetween := func(upper, first *expr.Expr) *expr.Expr { return upper.Sub(first).CeilDiv(expr.Const(l.loop.Step())) }
	left := affine.Combine(l.wide.Upper(), affine.Identity(l.wide.Induction()), tripsBetween).Simplified()
	v.rw.Within(ir.AtStart(l.wide.Body()), func() { l.remaining = boundValue(&v.rw.Builder, left) })
	return l.remaining
}
