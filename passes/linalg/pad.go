package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/dialect/shapes"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
)

// Padding says how to pad the operands of a structured op.
type Padding struct {
	// Values has the value for each operand. They must not change what the op computes: 0 will do for sums of products.
	Values []ir.Attr
	// Loops are those to pad, each to the most trips that it may have, rounded up to its Multiple if it has one.
	Loops, Multiples []int64
	// Keep marks the operands to copy even if they need no padding.
	Keep []int64
	// CopyBack, if not nil, is the op that puts each result in the original output: a linalg.copy, or one
	// that takes a source and a dest.
	CopyBack *ir.OpDef
}

// Padded is what [Pad] leaves.
type Padded struct {
	Op           *ir.Op
	Pads, Copies []*ir.Op
}

// mostOf returns the greatest value that a size may have, if the affine ops and loops that it comes from bound it.
func mostOf(size ir.Mixed) (most int64, known bool) {
	if n, known := size.Int(); known || size.Value.Op() == nil {
		return n, known
	}
	x := dependence.At(size.Value.Op())
	bounds, _ := x.Bounds(x.Mixed(size))
	return bounds.Max, bounds.HasMax
}

// boundOf is [mostOf] for a dimension of a tensor or buffer.
func boundOf(v *ir.Value, dim int) (int64, bool) {
	for shapes.Of(v)[dim] == ir.Dynamic && tensor.DestinationOf(v) != nil {
		v = tensor.DestinationOf(v).Value()
	}
	if sized, ok := ir.DefinedBy[shapes.Sized](v); ok {
		return mostOf(sized.ResultSizes()[dim])
	}
	if empty, ok := ir.DefinedBy[tensor.EmptyOp](v); ok {
		return mostOf(empty.Sizes()[dim])
	}
	return shapes.Of(v)[dim], shapes.Of(v)[dim] != ir.Dynamic
}

// Pad replaces a structured op by one on padded operands, whose results are cut back.
func Pad(rw *rewrite.Rewriter, s linalg.Structured, how Padding) (padded Padded, err error) {
	if !s.OnTensors() || len(how.Values) != s.NumOperands() || !shapes.AreDistinctDims(how.Loops, s.NumLoops()) {
		return padded, errors.New("it must be on tensors, and get a padding value for each operand and distinct loops to pad")
	}
	b, operands := &rw.Builder, slices.Clone(s.Operands())
	rw.At = ir.After(s.Op)
	for i, p := range draftOf(s).ports() {
		if operands[i], err = how.padOperand(b, p); err != nil {
			return padded, fmt.Errorf("operand #%d %w", i, err)
		}
		if operands[i] != p.value {
			padded.Pads = append(padded.Pads, operands[i].Op())
		}
	}
	var sizes [][]ir.Mixed
	for i := range s.Outs() {
		sizes = append(sizes, s.ReifySizes(b, i))
	}
	padded.Op = b.Remake(s.Op, operands, ir.TypesOf(operands[len(s.Ins()):]))
	b.CloneRegion(s.Region(0), padded.Op.Region(0), nil, nil)
	if err := (linalg.Structured{Op: padded.Op}).VerifyRegions(); err != nil {
		return padded, errors.New("its padded operands would not fit each other")
	}
	results := slices.Clone(padded.Op.Results())
	for i, out := range s.Outs() {
		results[i] = tensor.CastTo(b, out.Type(), tensor.NewExtractSlice(b, results[i], shapes.Leading(sizes[i]), nil))
		switch how.CopyBack {
		case nil:
			continue
		case linalg.Copy:
			results[i] = linalg.NewCopy(b, results[i], out).Result(0)
		default:
			results[i] = b.MakeAs(how.CopyBack, out.Type(), results[i], out)
		}
		padded.Copies = append(padded.Copies, results[i].Op())
	}
	rw.Replace(s.Op, results...)
	return padded, nil
}

func (how Padding) padOperand(b *ir.Builder, p port) (*ir.Value, error) {
	i, shape := p.arg.Index(), slices.Clone(linalg.ShapeOf(p.value))
	keep, high := i < len(how.Keep) && how.Keep[i] != 0, shapes.Repeat(0, len(shape))
	for dim, e := range p.at.Results {
		multiple := int64(0)
		for j, loop := range how.Loops {
			if e.UsesDim(int(loop)) {
				multiple = max(multiple, 1)
				if j < len(how.Multiples) {
					multiple *= max(how.Multiples[j], 1)
				}
			}
		}
		if multiple == 0 {
			continue
		}
		size := tensor.SizeOf(b, p.value, dim)
		target := expr.Dim(0).CeilDiv(expr.Const(multiple)).Times(multiple)
		if most, known := boundOf(p.value, dim); known {
			shape[dim] = num.CeilDiv(most, multiple) * multiple
			target = expr.Const(shape[dim])
		}
		high[dim] = affine.Compute(b, target.Sub(expr.Dim(0)), size)
	}
	if !tensor.Is(p.value) || shapes.AllAre(high, 0) && !keep {
		return p.value, nil
	}
	if value, ok := how.Values[i].(ir.TypedAttr); !ok || value.Type() != p.arg.Type() {
		return nil, fmt.Errorf("needs a padding value of type %v", p.arg.Type())
	}
	filler := arith.NewConstant(b, how.Values[i])
	pad := tensor.NewPad(b, tensor.WithShape(p.value, shape), p.value, shapes.Repeat(0, len(shape)), high, keep)
	tensor.YieldEverywhere(b, pad.Op, filler)
	return pad.Result(0), nil
}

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
	loops = slices.DeleteFunc(loops, func(loop scf.ForOp) bool { return !h.used[loop.Induction()] })
	if slices.ContainsFunc(loops,
		func(loop scf.ForOp) bool { return slices.ContainsFunc(loop.Operands()[:3], h.outermost.Encloses) }) {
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
	empty := tensor.NewEmpty(b, append(trips(upper), shapes.Statics(shape)...), t.Elem)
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
