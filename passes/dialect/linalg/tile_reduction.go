package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/tiling"
)

// This file tiles a reduction so that each tile is parallel, and can be vectorized. Each position in a tile has a partial
// result of its own, which starts from the neutral value. Those are merged at the end. That regroups the terms, so it
// takes only an output that one op with a neutral value updates. With tiles of 4:
//
//	sum += a[k] for each k           partial[0..4] = 0
//	                                 for each tile t: partial[j] += a[4t + j] for each j
//	                                 sum += partial[j] for each j

// A SplitReduction is what [TileReduction] leaves.
type SplitReduction struct {
	Fills, Merges []*ir.Op
	tiling.Tiled
}

// TileReduction tiles an op, and makes the loops in split parallel within each tile.
// Without any, it takes each reduction that has a size.
func TileReduction(rw *rewrite.Rewriter, s linalg.Structured, sizes []ir.Mixed, split []int64) (result SplitReduction, err error) {
	whole := tiledNest{s}
	plan, err := tiling.NewPlan(whole, tiling.Options{Sizes: sizes})
	if err != nil {
		return result, err
	}
	cutReductions := slices.DeleteFunc(slices.Clone(plan.Cut), func(loop int64) bool { return s.Iterators()[loop] != linalg.Reduction })
	if len(split) == 0 {
		split = cutReductions
	}
	if err := checkSplit(s, cutReductions, split); err != nil {
		return result, err
	}
	b := &rw.Builder
	ranges := whole.Ranges(b)

	// The op for a tile has one more dimension in each output for each loop that is split.
	d := draftOf(s)
	widths := slices.Clone(ranges)
	for _, loop := range split {
		d.iterators[loop] = linalg.Parallel
		widths[loop] = plan.Sizes[loop]
	}
	splitLoops := shapes.Select(expr.Dims(len(ranges)), split)
	var partials []*ir.Value
	for i, out := range d.outs {
		d.outs[i].at = out.at.WithResults(slices.Concat(out.at.Results, splitLoops)...)
		empty := tensor.NewEmpty(b, expr.Permute(d.outs[i].at, widths), out.arg.Type())
		neutral := arith.NewConstant(b, arith.Neutral(combinerOf(s, i).Def, out.arg.Type()))
		fill := linalg.NewFill(b, neutral, empty)
		result.Fills = append(result.Fills, fill.Op)
		partials = append(partials, fill.Result(0))
	}

	result.Loops = plan.Loops(b, ranges, partials, func(tile tiling.Box, carried []*ir.Value) (_ []*ir.Value, places []shapes.Slice) {
		for i, part := range whole.partsUsed(b, tile, s.Ins()) {
			d.ins[i].value = part
		}
		starts := slices.Clone(tile.Offsets)
		for _, loop := range split {
			starts[loop] = ir.Static(0) // all tiles add to the same partial results
		}
		for i, out := range d.outs {
			places = append(places, shapes.Contiguous(expr.Permute(out.at, starts), expr.Permute(out.at, tile.Sizes)))
			d.outs[i].value = tensor.NewExtractSlice(b, carried[i], places[i], nil)
		}
		result.Op = d.buildLike(b, s, positionInWhole(b, tile)).Op
		return result.Op.Results(), places
	})

	var merged []*ir.Value
	for i, out := range s.Outs() {
		merge := mergePartials(b, result.Loops[0].Result(i), out, combinerOf(s, i))
		result.Merges = append(result.Merges, merge)
		merged = append(merged, merge.Result(0))
	}
	rw.Replace(s.Op, merged...)
	return result, nil
}

// mergePartials reduces into out the dimensions that partials has beyond those of out.
func mergePartials(b *ir.Builder, partials, out *ir.Value, combiner *ir.Op) *ir.Op {
	added := shapes.Iota(int64(shapes.Rank(out)), int64(shapes.Rank(partials)))
	return linalg.NewReduce(b, one(partials), one(out), added, func(args []*ir.Value) []*ir.Value {
		return b.Remake(combiner, args, ir.TypesOf(args[:1])).Results()
	}).Op
}

func checkSplit(s linalg.Structured, cutReductions, split []int64) error {
	isUnfit := func(loop int64) bool { return !slices.Contains(cutReductions, loop) }
	loopsFit := len(split) > 0 && !slices.ContainsFunc(split, isUnfit) && shapes.AreDistinctDims(split, s.NumLoops())
	if !s.OnTensors() || !loopsFit {
		return errors.New("it must be on tensors, and each loop to split must be a reduction that has a tile size")
	}
	for i, out := range draftOf(s).outs {
		combiner := combinerOf(s, i)
		hasNeutral := combiner != nil && arith.Neutral(combiner.Def, out.arg.Type()) != nil
		if !hasNeutral || !out.at.IsProjectedPermutation() {
			return fmt.Errorf("output #%d is not updated by one op that has a neutral value, such as an addition", i)
		}
	}
	return nil
}

// combinerOf returns the one binary op by which an output is updated from its earlier value, or nil.
func combinerOf(s linalg.Structured, output int) *ir.Op {
	earlier := s.Body().Arg(len(s.Ins()) + output)
	updated := s.Yielded()[output]
	use := earlier.SoleUse()
	if use == nil || updated.SoleUse() == nil {
		return nil // something else sees a partial result
	}
	if use.Op != updated.Op() || use.Op.NumOperands() != 2 {
		return nil
	}
	return use.Op
}
