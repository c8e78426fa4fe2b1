package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/shapes"
)

// The folds of strided slices. They are what joins the tiles of one unrolled op straight to those of the next.

func (i InsertSliceOp) Fold(f *ir.Folding) bool { return f.ToValue(i.Value()) }

func (e ExtractSliceOp) Fold(f *ir.Folding) bool {
	if e.Source().Type() == e.Type() {
		return f.ToValue(e.Source())
	}
	if inserted, offsets := e.withinInserted(); inserted != nil {
		return f.InPlace(func() {
			e.SetOperand(0, inserted)
			e.SetAttr("offsets", ir.NewIntList(offsets))
		})
	}
	if constant := uniformly(f.Constants[0], e.Type()); constant != nil {
		return f.ToAttr(constant)
	}
	whole := Elements(f.Constants[0])
	if whole == nil {
		return false
	}
	var elems []ir.Attr
	for _, i := range BoxIndices(TypeOf(e.Operand(0)).Shape, e.Offsets(), TypeOf(e.Result(0)).Shape) {
		elems = append(elems, whole[i])
	}
	return f.ToAttr(ir.NewDense(e.Type(), elems...))
}

// BoxIndices returns the row-major number, within a shape, of each element of a box.
func BoxIndices(shape, offsets, sizes []int64) (indices []int64) {
	start := shapes.Linearize(offsets, shape)
	for position := range Positions(sizes) {
		indices = append(indices, start+shapes.Linearize(position, shape))
	}
	return indices
}

// insertionHolding returns the [InsertSlice], among those that made v, that
// wrote all of a box and was not overwritten there, and where the box is in what it wrote.
func insertionHolding(v *ir.Value, offsets, sizes []int64) (inserted *ir.Value, within []int64) {
	for range maxChain {
		insert, ok := ir.DefinedBy[InsertSliceOp](v)
		if !ok {
			break
		}
		within = slices.Clone(offsets)
		starts := insert.Offsets()
		holds, disjoint := true, false
		for dim, extent := range insert.Sizes() {
			within[dim] -= starts[dim]
			start, end := within[dim], within[dim]+sizes[dim]
			if start < 0 || end > extent {
				holds = false
			}
			if start >= extent || end <= 0 {
				disjoint = true
			}
		}
		if holds {
			return insert.Value(), within
		}
		v = insert.Dest()
		if !disjoint {
			break
		}
	}
	return nil, nil
}

// withinInserted returns an inserted vector that the op could slice instead, and at which offsets, or nil.
func (e ExtractSliceOp) withinInserted() (inserted *ir.Value, offsets []int64) {
	t := TypeOf(e.Result(0))
	inserted, offsets = insertionHolding(e.Source(), e.Offsets(), t.Shape)
	if inserted == nil || TypeOf(inserted).Rank() != t.Rank() {
		return nil, nil
	}
	stated := len(e.StatedOffsets()) // the other dimensions are taken whole
	if !slices.Equal(TypeOf(inserted).Shape[stated:], t.Shape[stated:]) {
		return nil, nil
	}
	return inserted, offsets[:stated]
}
