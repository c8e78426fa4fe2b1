package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// In a tiled matmul the same tile of an operand is padded again on each trip of a loop that does not index it.
// Hoisting pads all the tiles once, ahead of the loops, into a tensor with a leading dimension for each loop that counts:
//
//	for %j {                                    %all = for %k { insert (pad %a[%k]) at [%k / step] }
//	  for %k {                                  for %j {
//	    %tile = tensor.pad %a[%k]                 for %k {
//	                                                %tile = tensor.extract_slice %all[%k / step]
//
// The new nest has copies of the padding and of all that it needs within the loops. So those ops must have no effects,
// and depend on nothing of the loops but their induction variables.

// HoistPad computes a padding for all the trips of some loops around it ahead of
// them, in one tensor with a leading dimension for each loop that it depends on. It returns the new padding.
func HoistPad(rw *rewrite.Rewriter, pad tensor.PadOp, depth int, order []int64) (*ir.Op, error) {
	var loops []scf.ForOp // outermost first
	for at := pad.Parent(); len(loops) < depth && at.Is(scf.For); at = at.Parent() {
		loops = slices.Insert(loops, 0, scf.ForOp{Op: at})
	}
	t := tensor.TypeOf(pad.Result(0))
	orderFits := len(order) == 0 || len(order) == t.Rank() && shapes.AreDistinctDims(order, t.Rank())
	if len(loops) == 0 || !t.IsStatic() || !orderFits {
		return nil, errors.New("it must stand in an scf.for and have a static shape, of which a transposition must be a permutation")
	}
	h := padHoister{Rewriter: rw, outermost: loops[0].Op, needed: map[*ir.Op]bool{}, used: map[*ir.Value]bool{}}
	if err := h.need(pad.Op); err != nil {
		return nil, err
	}
	isLeftOut := func(loop scf.ForOp) bool { return !h.used[loop.Induction()] }
	mayBeSkipped := func(loop scf.ForOp) bool { return isLeftOut(loop) && !dependence.AlwaysRuns(loop.Op) }
	mayFault := func(op *ir.Op) bool { return !ir.IsSpeculatable(op) }
	if slices.ContainsFunc(loops, mayBeSkipped) && slices.ContainsFunc(h.ops, mayFault) {
		return nil, errors.New("it may be out of bounds, and a loop that it would leave may not run")
	}
	h.loops = slices.DeleteFunc(loops, isLeftOut)
	hasInnerBounds := func(loop scf.ForOp) bool { return slices.ContainsFunc(loop.Controls(), h.outermost.Encloses) }
	if slices.ContainsFunc(h.loops, hasInnerBounds) {
		return nil, errors.New("the bounds of a loop that it depends on are not known ahead of the outermost")
	}
	return h.hoist(pad, order), nil
}

type padHoister struct {
	*rewrite.Rewriter
	outermost *ir.Op
	loops     []scf.ForOp // those that the padding depends on
	needed    map[*ir.Op]bool
	used      map[*ir.Value]bool // the induction variables
	ops       []*ir.Op           // those that are needed, each after those that it needs
}

// need records an op, after all that it needs from within the loops.
func (h *padHoister) need(op *ir.Op) error {
	inputs := slices.Clone(op.Operands())
	for _, region := range op.Regions() {
		inputs = append(inputs, region.Captures()...)
	}
	for _, v := range inputs {
		if !h.outermost.Encloses(v) || h.needed[v.Op()] {
			continue
		}
		if isInduction := v.Op() == nil && v.Index() == 0 && v.Block().Parent().Is(scf.For); isInduction {
			h.used[v] = true
			continue
		}
		if v.Op() == nil || !ir.IsEffectFree(v.Op()) {
			return errors.New("it depends on a value that the loops carry, or on an op with effects")
		}
		if err := h.need(v.Op()); err != nil {
			return err
		}
	}
	h.needed[op] = true
	h.ops = append(h.ops, op)
	return nil
}

// hoist makes the nest that pads all the tiles, and replaces the padding by a slice of its result.
func (h *padHoister) hoist(pad tensor.PadOp, order []int64) (hoisted *ir.Op) {
	b, elem := &h.Builder, ir.ElemOf(pad.Type())
	tile := shapes.Of(pad.Result(0))
	if len(order) > 0 {
		tile = shapes.Select(tile, order)
	}
	var lower, upper, steps, inductions []*ir.Value
	for _, loop := range h.loops {
		lower = append(lower, loop.Lower())
		upper = append(upper, loop.Upper())
		steps = append(steps, loop.Step())
		inductions = append(inductions, loop.Induction())
	}

	h.At = ir.Before(h.outermost)
	counts := h.tripsBefore(upper)
	for i, loop := range h.loops {
		if !dependence.AlwaysRuns(loop.Op) { // its bounds may be the wrong way round
			counts[i] = affine.FoldedMax(b, expr.NewMap(1, 0, expr.Dim(0), expr.Const(0)), counts[i])
		}
	}
	empty := tensor.NewEmpty(b, append(counts, shapes.Statics(tile)...), elem)
	_, all := scf.NewNest(b, lower, upper, steps, one(empty), func(positions, carried []*ir.Value) []*ir.Value {
		var copies ir.Mapping
		copies.SetAll(inductions, positions)
		for _, op := range h.ops {
			hoisted = b.Clone(op, &copies) // the padding comes last
		}
		padded := transposed(b, hoisted.Result(0), order)
		return one(tensor.NewInsertSlice(b, padded, carried[0], h.placeOf(positions, tile)))
	})

	h.At = ir.Before(pad.Op)
	part := b.Create(tensor.ExtractSlice, h.placeOf(inductions, tile).State(ir.Tensor(tile, elem), all[0]))
	h.Replace(pad.Op, transposed(b, part.Result(0), shapes.Invert(order)))
	return hoisted
}

// tripsBefore returns how many trips each loop makes before it comes to a position.
func (h *padHoister) tripsBefore(positions []*ir.Value) (trips []ir.Mixed) {
	position, lower, step := expr.Dim(0), expr.Dim(1), expr.Symbol(0)
	for i, loop := range h.loops {
		inputs := shapes.Mix([]*ir.Value{positions[i], loop.Lower(), loop.Step()})
		trips = append(trips, affine.Compute(&h.Builder, position.Sub(lower).CeilDiv(step), inputs...))
	}
	return trips
}

// placeOf returns where the tile of some positions in the loops lies among all the tiles.
func (h *padHoister) placeOf(positions []*ir.Value, tile []int64) shapes.Slice {
	offsets := append(h.tripsBefore(positions), shapes.Repeat(0, len(tile))...)
	sizes := append(shapes.Repeat(1, len(h.loops)), shapes.Statics(tile)...)
	return shapes.Contiguous(offsets, sizes)
}
