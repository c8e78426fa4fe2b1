package linalg

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// HoistPad computes a padding for all the trips of some loops around it ahead of
// them, in one tensor with a leading dimension for each loop that it depends on. It returns the new padding.
func HoistPad(rw *rewrite.Rewriter, pad tensor.PadOp, depth int, order []int64) (*ir.Op, error) {
	var loops []scf.ForOp
	for at := pad.Parent(); len(loops) < depth && at.Is(scf.For); at = at.Parent() {
		loops = slices.Insert(loops, 0, scf.ForOp{Op: at})
	}
	t := tensor.TypeOf(pad.Result(0))
	if len(loops) == 0 || !t.IsStatic() ||
		len(order) > 0 && (len(order) != t.Rank() || !shapes.AreDistinctDims(order, t.Rank())) {
		return nil, errors.New("it must stand in an scf.for and have a static shape, of which a transposition must be a permutation")
	}
	h := padHoister{Rewriter: rw, outermost: loops[0].Op, needed: map[*ir.Op]bool{}, used: map[*ir.Value]bool{}}
	if err := h.need(pad.Op); err != nil {
		return nil, err
	}
	mayBeSkipped := func(loop scf.ForOp) bool { return !h.used[loop.Induction()] && !dependence.AlwaysRuns(loop.Op) }
	mayFault := func(op *ir.Op) bool { return !ir.IsSpeculatable(op) }
	if slices.ContainsFunc(loops, mayBeSkipped) && slices.ContainsFunc(h.ops, mayFault) {
		return nil, errors.New("it may be out of bounds, and a loop that it would leave may not run")
	}
	loops = slices.DeleteFunc(loops, func(loop scf.ForOp) bool { return !h.used[loop.Induction()] })
	varies := func(loop scf.ForOp) bool {
		return slices.ContainsFunc(loop.Operands()[:scf.ForControls], h.outermost.Encloses)
	}
	if slices.ContainsFunc(loops, varies) {
		return nil, errors.New("the bounds of a loop that it depends on are not known ahead of the outermost")
	}
	return h.hoist(pad, loops, order), nil
}

type padHoister struct {
	*rewrite.Rewriter
	outermost *ir.Op
	needed    map[*ir.Op]bool
	used      map[*ir.Value]bool // the induction variables
	ops       []*ir.Op           // those that are needed, each after those that it needs
}

func (h *padHoister) need(op *ir.Op) error {
	inputs := slices.Clone(op.Operands())
	for _, region := range op.Regions() {
		inputs = append(inputs, region.Captures()...)
	}
	for _, v := range inputs {
		switch {
		case !h.outermost.Encloses(v) || h.needed[v.Op()]:
		case v.Op() == nil && v.Index() == 0 && v.Block().Parent().Is(scf.For):
			h.used[v] = true
		case v.Op() == nil || !ir.IsEffectFree(v.Op()):
			return errors.New("it depends on a value that the loops carry, or on an op with effects")
		default:
			if err := h.need(v.Op()); err != nil {
				return err
			}
		}
	}
	h.needed[op], h.ops = true, append(h.ops, op)
	return nil
}

func (h *padHoister) hoist(pad tensor.PadOp, loops []scf.ForOp, order []int64) (hoisted *ir.Op) {
	b, t := &h.Builder, tensor.TypeOf(pad.Result(0))
	shape := t.Shape
	transposed := func(v *ir.Value, order []int64) *ir.Value {
		if len(order) == 0 {
			return v
		}
		return linalg.NewTranspose(b, v, tensor.NewEmpty(b, shapes.Statics(shapes.Select(shapes.Of(v), order)), t.Elem),
			order).Result(0)
	}
	if len(order) > 0 {
		shape = shapes.Select(shape, order)
	}
	trips := func(positions []*ir.Value) (list []ir.Mixed) {
		for i, loop := range loops {
			inputs := shapes.Mix([]*ir.Value{positions[i], loop.Lower(), loop.Step()})
			list = append(list, affine.Compute(b, expr.Dim(0).Sub(expr.Dim(1)).CeilDiv(expr.Symbol(0)), inputs...))
		}
		return list
	}
	place := func(positions []*ir.Value) shapes.Slice {
		return shapes.Contiguous(append(trips(positions), shapes.Repeat(0, t.Rank())...),
			append(shapes.Repeat(1, len(loops)), shapes.Statics(shape)...))
	}
	var lower, upper, steps, inductions []*ir.Value
	for _, loop := range loops {
		lower, upper, steps = append(lower, loop.Lower()), append(upper, loop.Upper()), append(steps, loop.Step())
		inductions = append(inductions, loop.Induction())
	}
	h.At = ir.Before(h.outermost)
	counts := trips(upper)
	for i, loop := range loops {
		if !dependence.AlwaysRuns(loop.Op) {
			counts[i] = affine.FoldedMax(b, expr.NewMap(1, 0, expr.Dim(0), expr.Const(0)), counts[i])
		}
	}
	empty := tensor.NewEmpty(b, append(counts, shapes.Statics(shape)...), t.Elem)
	_, packed := scf.NewNest(b, lower, upper, steps, one(empty), func(positions, carried []*ir.Value) []*ir.Value {
		var copies ir.Mapping
		copies.SetAll(inductions, positions)
		for _, op := range h.ops {
			hoisted = b.Clone(op, &copies)
		}
		return one(tensor.NewInsertSlice(b, transposed(hoisted.Result(0), order), carried[0], place(positions)))
	})
	h.At = ir.Before(pad.Op)
	part := b.Create(tensor.ExtractSlice, place(inductions).State(ir.Tensor(shape, t.Elem), packed[0])).Result(0)
	h.Replace(pad.Op, transposed(part, shapes.Invert(order)))
	return hoisted
}
