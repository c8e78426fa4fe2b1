package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
	memrefpasses "github.com/irscope/irscope/passes/dialect/memref"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// A dimension of size 1 holds no information, but hides from other patterns what an op does. This file drops the loops
// that run once, and the dimensions that only they index. The operands are reshaped, and the results reshaped back:
//
//	%r = linalg.generic (i, j)                 %a1 = tensor.collapse_shape %a : 1x8 into 8
//	  ins(%a : 1x8) outs(%b : 1x8)             %b1 = tensor.collapse_shape %b : 1x8 into 8
//	                                           %r1 = linalg.generic (j) ins(%a1) outs(%b1)
//	                                           %r = tensor.expand_shape %r1 : 8 into 1x8
//
// Between two ops that are both changed so, the reshapes then cancel.

// FoldUnitDims drops dimensions of size 1.
var FoldUnitDims = &passes.Pass{
	Name:    "linalg-fold-unit-extent-dims",
	Summary: "Drops the loops of a linalg.generic that run once, and the dimensions of size 1 that they index.",
	Options: []passes.Option{
		{
			Name: "use-rank-reducing-slices", Kind: passes.Bool,
			Doc: "Drop and restore dimensions with slices, not with reshapes.",
		},
	},
	Patterns: rewrite.LazySet(func() []*rewrite.Pattern {
		return slices.Concat(ByReshapes.Patterns(), ByReshapes.Cleanups())
	}),
	Run: func(r *passes.Run) error {
		way := RankReduction(r.Bool("use-rank-reducing-slices"))
		if err := r.Walk(rewrite.NewSet(way.Patterns())); err != nil {
			return err
		}
		return r.Greedy(rewrite.NewSet(way.Cleanups()), rewrite.GreedyOptions{})
	},
}

// A RankReduction is a way to drop dimensions of size 1, and to restore them.
type RankReduction bool

// The ways.
const (
	ByReshapes RankReduction = false
	BySlices   RankReduction = true
)

// Patterns returns those that drop unit dimensions from loop nests and paddings.
func (way RankReduction) Patterns() []*rewrite.Pattern {
	return []*rewrite.Pattern{
		{
			Name: "drop-unit-loops", Root: linalg.Generic, Apply: way.dropUnitLoops,
			Doc: "Drop the loops that run once, and the dimensions that they index.",
		},
		{
			Name: "drop-unit-padding", Root: tensor.Pad, Apply: way.dropUnitPadding,
			Doc: "Pad without the dimensions of size 1 that get no border.",
		},
	}
}

// Cleanups returns the patterns that cancel what [RankReduction.Patterns] leave between ops.
func (way RankReduction) Cleanups() []*rewrite.Pattern {
	patterns := slices.Concat([]*rewrite.Pattern{
		{
			Name: "output-to-input", Root: linalg.Generic, Apply: outputToInput,
			Doc: "Read an output of a parallel nest as an input, and write to an empty tensor.",
		},
	}, FillPatterns, []*rewrite.Pattern{
		tensorpasses.TensorSizeConstants, tensorpasses.CastOfEmpty, tensorpasses.SizeOfNewTensor, tensorpasses.RearrangedEmpty,
		memrefpasses.ResolveSize,
	})
	if way == BySlices {
		return patterns
	}
	return slices.Concat(patterns, reshapeCleanups(), []*rewrite.Pattern{
		{
			Name:   "slice-without-unit-dims",
			RootIf: rewrite.OneOf(tensor.ExtractSlice, tensor.InsertSlice, tensor.ParallelInsertSlice),
			Apply:  sliceWithoutUnitDims,
			Doc:    "Leave the dimensions of size 1 out of a slice, and reshape.",
		},
	})
}

// groupsWithout returns the groups in which each dropped dimension joins the kept one before it, or else the first.
func groupsWithout(dropped []bool) (groups shapes.Groups) {
	for dim, drop := range dropped {
		switch {
		case !drop && groups == nil:
			groups = shapes.Groups{shapes.Iota(0, int64(dim+1))}
		case !drop:
			groups = append(groups, []int64{int64(dim)})
		case groups != nil:
			groups[len(groups)-1] = append(groups[len(groups)-1], int64(dim))
		}
	}
	return groups
}

func (way RankReduction) drop(b *ir.Builder, v *ir.Value, dropped []bool) *ir.Value {
	switch {
	case !slices.Contains(dropped, true):
		return v
	case way == BySlices:
		return tensor.SliceOf(b, v, shapes.Leading(tensor.SizesOf(b, v)), dropped)
	}
	return tensor.Collapse(b, v, groupsWithout(dropped))
}

// restore gives v the unit dimensions of like again.
func (way RankReduction) restore(b *ir.Builder, v, like *ir.Value, dropped []bool) *ir.Value {
	switch {
	case !slices.Contains(dropped, true):
		return v
	case way == BySlices:
		return tensor.NewInsertSlice(b, v, like, shapes.Leading(tensor.SizesOf(b, like)))
	}
	return expandUnits(b, like.Type(), v, groupsWithout(dropped))
}

// expandUnits expands v to a type that has only more dimensions of size 1.
func expandUnits(b *ir.Builder, t ir.Type, v *ir.Value, groups shapes.Groups) *ir.Value {
	return tensor.Expand(b, t, v, groups, ir.JoinMixed(ir.ShapeOf(t).Shape, tensor.DynamicSizesOf(b, v)))
}

// isReshapable reports whether an operand has no encoding or layout that a reshape would have to keep.
func isReshapable(v *ir.Value) bool {
	if tensor.Is(v) {
		return tensor.TypeOf(v).Encoding == nil
	}
	return memref.Is(v) && memref.HasIdentityLayout(memref.TypeOf(v))
}

func (way RankReduction) dropUnitLoops(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	reduced := way.dropLoops(rw, s, unitDims(s.StaticRanges()))
	if reduced.Op == nil {
		return rw.Decline("no loop is known to run once")
	}
	return true
}

// dropLoops replaces s by a linalg.generic without some loops that run once, and returns that, or no op if
// nothing would change.
func (way RankReduction) dropLoops(rw *rewrite.Rewriter, s linalg.Structured, once []bool) (reduced linalg.Structured) {
	b, d := &rw.Builder, draftOf(s)
	d.iterators = shapes.Without(d.iterators, once)
	changed := slices.Contains(once, true)
	dropped := make([][]bool, s.NumOperands())
	d.each(func(p *port) {
		p.at = p.at.DropDims(once) // which puts 0 for each
		mayReshape := isReshapable(p.value) || !s.Is(linalg.Generic)
		gone := unitDims(linalg.ShapeOf(p.value))
		for dim := range gone {
			gone[dim] = gone[dim] && p.at.Results[dim].Is(0) && mayReshape
		}
		p.at = expr.NewMap(p.at.Dims, 0, shapes.Without(p.at.Results, gone)...)
		dropped[p.arg.Index()] = gone
		changed = changed || slices.Contains(gone, true)
	})
	if !changed || !d.hasRanges() {
		return reduced
	}
	d.each(func(p *port) { p.value = way.drop(b, p.value, dropped[p.arg.Index()]) })
	reduced = d.buildLike(b, s, func(loop int) *ir.Value {
		if once[loop] {
			return arith.Index(b, 0)
		}
		keptBefore := len(shapes.Without(once[:loop], once))
		return linalg.NewIndex(b, keptBefore)
	})
	results := slices.Clone(reduced.Results())
	for i, v := range results {
		results[i] = way.restore(b, v, s.Outs()[i], dropped[len(s.Ins())+i])
	}
	rw.Replace(s.Op, results...)
	return reduced
}

func unitDims(shape []int64) []bool {
	unit := make([]bool, len(shape))
	for dim, size := range shape {
		unit[dim] = size == 1
	}
	return unit
}

func (way RankReduction) dropUnitPadding(rw *rewrite.Rewriter, op *ir.Op) bool {
	pad := tensor.PadOp{Op: op}
	source, result := pad.Source(), pad.Result(0)
	low, high := pad.Low(), pad.High()
	dropped := unitDims(shapes.Of(source))
	for dim := range dropped {
		getsNoBorder := low[dim].IsInt(0) && high[dim].IsInt(0) && shapes.Of(result)[dim] == 1
		dropped[dim] = dropped[dim] && getsNoBorder
	}
	if !slices.Contains(dropped, true) || pad.Filler() == nil || !isReshapable(source) {
		return rw.Decline("it pads every dimension of size 1, or with several values")
	}
	shapes.FoldConstants(low, 0)
	shapes.FoldConstants(high, 0)
	shape := shapes.Without(shapes.Of(result), dropped)
	implied := tensor.PaddedShape(shapes.Of(source), shapes.StaticOf(low), shapes.StaticOf(high))
	if !shapes.Refines(shape, shapes.Without(implied, dropped)) {
		return rw.Decline("its border is constant, which its result's type does not show; canonicalize it first")
	}
	b := &rw.Builder
	filler := pad.FillerOutside(b)
	low, high = shapes.Without(low, dropped), shapes.Without(high, dropped)
	reduced := tensor.NewPad(b, tensor.WithShape(result, shape), way.drop(b, source, dropped), low, high, pad.Nofold())
	tensor.YieldEverywhere(b, reduced.Op, filler)
	like := result // of which a reshape takes only the type
	if way == BySlices {
		like = b.MakeAs(tensor.Empty, op.Type(), tensor.DynamicSizesOf(b, reduced.Result(0))...)
	}
	return rw.Replace(op, way.restore(b, reduced.Result(0), like, dropped))
}

func outputToInput(rw *rewrite.Rewriter, op *ir.Op) bool {
	s := linalg.Structured{Op: op}
	d := draftOf(s)
	isRead := func(p port) bool { return !p.arg.Unused() && p.at.IsPermutation() && !isAccumulator(p.value) }
	if !s.OnTensors() || !s.IsParallel() || !slices.ContainsFunc(d.outs, isRead) {
		return rw.Decline("it is not a parallel nest on tensors that reads an output, other than one that a loop carries")
	}
	for i, p := range d.outs {
		if isRead(p) {
			d.ins = append(d.ins, p)
			rw.Within(ir.AfterValue(p.value), func() { d.outs[i] = port{value: emptyLike(&rw.Builder, p.value), at: p.at} })
		}
	}
	remade := d.buildLike(&rw.Builder, s, nil)
	keepAttrs(rw, s, remade)
	return rw.ReplaceWith(op, remade.Op)
}

// isAccumulator reports whether v is a value that a loop carries, or a view or update of one. The loop keeps its
// buffer only if each trip writes to that.
func isAccumulator(v *ir.Value) bool {
	for op := v.Op(); op != nil; op = v.Op() {
		updater, updates := ir.As[ir.DestinationStyle](op)
		switch {
		case op.Is(tensor.CollapseShape), op.Is(tensor.ExpandShape), op.Is(tensor.ExtractSlice), op.Is(tensor.Cast):
			v = op.Operand(0)
		case updates:
			first, _ := updater.InitRange()
			v = op.Operand(first + v.Index())
		default:
			return false
		}
	}
	return ir.Implements[ir.LoopLike](v.Block().Parent().Def)
}

func sliceWithoutUnitDims(rw *rewrite.Rewriter, op *ir.Op) bool {
	insertion, inserts := tensor.AsInsertion(op)
	var part *ir.Value
	if inserts {
		part = insertion.Source()
	} else {
		part = op.Result(0)
	}
	if !slices.Contains(shapes.Of(part), 1) {
		return rw.Decline("the slice has no dimension of size 1")
	}
	b, groups := &rw.Builder, groupsTowardEnd(unitDims(shapes.Of(part)))
	if !inserts {
		extraction := tensor.ExtractSliceOp{Op: op}
		reduced := tensor.NewExtractSlice(b, extraction.Source(), extraction.Slice(), unitDims(extraction.StaticSizes()))
		return rw.Replace(op, expandUnits(b, op.Type(), reduced, groups))
	}
	if op.Is(tensor.ParallelInsertSlice) {
		rw.At = ir.Before(op.Parent()) // which may hold nothing but insertions
	}
	return rw.SetOperand(op, 0, tensor.NewCollapseShape(b, part, groups))
}

// groupsTowardEnd mirrors [groupsWithout]: each dropped dimension joins the kept one after it, or else the last.
func groupsTowardEnd(dropped []bool) shapes.Groups {
	backward := slices.Clone(dropped)
	slices.Reverse(backward)
	var lengths []int
	for _, group := range slices.Backward(groupsWithout(backward)) {
		lengths = append(lengths, len(group))
	}
	return shapes.Runs(lengths)
}
