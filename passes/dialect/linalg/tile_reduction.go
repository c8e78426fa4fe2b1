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
)

// A SplitReduction is what [TileReduction] leaves.
type SplitReduction struct {
	Fills, Merges []*ir.Op
	Tiled
}

// TileReduction makes the given reduction loops parallel within each tile, so
// that they can be vectorized: each position in a tile has a partial result,
// and those are merged at the end. Without loops, it takes each reduction that has a size.
func TileReduction(rw *rewrite.Rewriter, s linalg.Structured,
	sizes []ir.Mixed, split []int64) (result SplitReduction, err error) {
	tiling, b := Tiling{Sizes: sizes}, &rw.Builder
	loops, err := tiling.cutLoops(tiledNest{s})
	if len(split) == 0 {
		split = slices.DeleteFunc(slices.Clone(loops), func(loop int64) bool {
			return s.Iterators()[loop] != linalg.Reduction
		})
	}
	err = errors.Join(err, checkSplit(s, loops, split))
	if err != nil {
		return result, err
	}
	ranges, d := tiledNest{s}.ranges(b), draftOf(s)
	widths := slices.Clone(ranges)
	var inits []*ir.Value
	for _, loop := range split {
		d.iterators[loop], widths[loop] = linalg.Parallel, tiling.Sizes[loop]
	}
	for i, out := range d.outs {
		d.outs[i].at = out.at.WithResults(slices.Concat(out.at.Results, shapes.Select(expr.Dims(len(ranges)), split))...)
		empty := tensor.NewEmpty(b, expr.Permute(d.outs[i].at, widths), out.arg.Type())
		fill := linalg.NewFill(b, arith.NewConstant(b, arith.Neutral(combinerOf(s, i).Def, out.arg.Type())), empty)
		result.Fills, inits = append(result.Fills, fill.Op), append(inits, fill.Result(0))
	}
	result.Loops = tiling.nest(b, loops, ranges, inits,
		func(t tile, carried []*ir.Value) (_ []*ir.Value, places []shapes.Slice) {
			for i, part := range t.slices(b, s.Ins(), s.Maps(), len(s.Ins())) {
				d.ins[i].value = part
			}
			starts := slices.Clone(t.offsets)
			for _, loop := range split {
				starts[loop] = ir.Static(0)
			}
			for i, out := range d.outs {
				places = append(places, shapes.Contiguous(expr.Permute(out.at, starts), expr.Permute(out.at, t.sizes)))
				d.outs[i].value = tensor.NewExtractSlice(b, carried[i], places[i], nil)
			}
			result.Op = d.buildLike(b, s, t.shifted(b)).Op
			return result.Op.Results(), places
		})
	var merged []*ir.Value
	for i, out := range s.Outs() {
		rank := int64(shapes.Rank(out))
		merge := linalg.NewReduce(b, one(result.Loops[0].Result(i)), one(out),
			shapes.Iota(rank, rank+int64(len(split))), func(args []*ir.Value) []*ir.Value {
				return b.Remake(combinerOf(s, i), args, ir.TypesOf(args[:1])).Results()
			})
		result.Merges, merged = append(result.Merges, merge.Op), append(merged, merge.Result(0))
	}
	rw.Replace(s.Op, merged...)
	return result, nil
}

func checkSplit(s linalg.Structured, loops, split []int64) error {
	isUnfit := func(loop int64) bool { return !slices.Contains(loops, loop) || s.Iterators()[loop] != linalg.Reduction }
	if len(split) == 0 || slices.ContainsFunc(split, isUnfit) || !s.OnTensors() ||
		!shapes.AreDistinctDims(split, s.NumLoops()) {
		return errors.New("it must be on tensors, and each loop to split must be a reduction that has a tile size")
	}
	for i, out := range draftOf(s).outs {
		if combinerOf(s, i) == nil || arith.Neutral(combinerOf(s, i).Def, out.arg.Type()) == nil ||
			!out.at.IsProjectedPermutation() {
			return fmt.Errorf("output #%d is not updated by one op that has a neutral value, such as an addition", i)
		}
	}
	return nil
}

// combinerOf returns the one binary op by which an output is updated from its earlier value, or nil.
func combinerOf(s linalg.Structured, output int) *ir.Op {
	use, yielded := s.Body().Arg(len(s.Ins())+output).SoleUse(), s.Yielded()[output]
	if use == nil || use.Op != yielded.Op() || use.Op.NumOperands() != 2 || yielded.SoleUse() == nil {
		return nil
	}
	return use.Op
}
