package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/dialect/memref"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes"
)

// Interchange puts the loops of a linalg.generic in another order: loop i becomes what loop order[i] was.
func Interchange(rw *rewrite.Rewriter, s linalg.Structured, order []int64) error {
	if !s.Is(linalg.Generic) || len(order) != s.NumLoops() || !shapes.AreDistinctDims(order, len(order)) {
		return fmt.Errorf("it must be a linalg.generic, and get a permutation of its %d loops", s.NumLoops())
	}
	maps, moved := s.Maps(), shapes.Invert(order)
	for i, m := range maps {
		maps[i] = m.Compose(expr.PermutationMap(moved))
	}
	rw.SetAttr(s.Op, "iterator_types", linalg.IteratorsAttr(shapes.Select(s.Iterators(), order)))
	rw.SetAttr(s.Op, "indexing_maps", linalg.MapsAttr(maps))
	for _, index := range s.IndexOps() {
		rw.SetAttr(index.Op, "dim", ir.NewInt(ir.I64, moved[index.Loop()]))
	}
	return nil
}

// DropWindow rewrites a convolution or pooling as one of fewer dimensions, if it
// has one in which both the output and the window have the size 1. It returns the new op.
func DropWindow(rw *rewrite.Rewriter, s linalg.Structured) (*ir.Op, error) {
	ranges := s.StaticRanges()
	dim := slices.IndexFunc(s.Maps()[0].Results, func(e *expr.Expr) bool {
		isLong := func(loop int) bool { return e.UsesDim(loop) && ranges[loop] != 1 }
		return e.Kind != expr.KindDim && !slices.ContainsFunc(shapes.Iota(0, len(ranges)), isLong)
	})
	if !isWindowed(s) || dim < 0 {
		return nil, errors.New("it is not a convolution or pooling with a dimension in which output and window have the size 1")
	}
	once := expr.UnusedDims(s.Maps()[0].SubMap(dim))
	for loop := range once {
		once[loop] = !once[loop]
	}
	reduced := BySlices.dropLoops(rw, s, once)
	rw.At = ir.Before(reduced.Op)
	if named := Specialize(rw, reduced); named != nil {
		return named, nil
	}
	return nil, errors.New("there is no named op of one dimension fewer")
}

// Decompose spells out the ops that stand for several nests.
var Decompose = passes.Walking(&passes.Pass{
	Name:    "linalg-decompose",
	Summary: "Rewrites softmax, pack and unpack as the structured and tensor ops that they stand for.",
	Patterns: rewrite.NewSet([]*rewrite.Pattern{
		{
			Name: "decompose-softmax", Root: linalg.Softmax,
			Doc: "Find each row's maximum, take exponentials of the differences, sum them, and divide.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				_, err := DecomposeSoftmax(rw, op)
				return err == nil || rw.Decline("%v", err)
			},
		},
		{
			Name: "lower-pack", Root: linalg.Pack,
			Doc: "Pad, expand and transpose.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				_, err := LowerPack(rw, linalg.Relayout{Op: op}, true)
				return err == nil || rw.Decline("%v", err)
			},
		},
		{
			Name: "lower-unpack", Root: linalg.Unpack,
			Doc: "Transpose, collapse and slice.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				return LowerUnpack(rw, linalg.Relayout{Op: op}, true) != nil
			},
		},
	}),
	Lowering: &passes.Lowering{Level: passes.StructuredLevel, Removes: []string{"linalg.softmax", "linalg.pack", "linalg.unpack"},
		Produces: []string{"linalg", "tensor", "math", "affine"}},
})

// DecomposeSoftmax replaces a linalg.softmax by four loop nests, and returns the last.
func DecomposeSoftmax(rw *rewrite.Rewriter, op *ir.Op) (*ir.Op, error) {
	b, in, out := &rw.Builder, op.Operand(0), op.Operand(1)
	elem, rank, along := ir.ElemOf(in.Type()), shapes.Rank(in), int(op.IntAttr("dimension"))
	if !ir.Is[*ir.FloatType](elem) {
		return nil, errors.New("its elements are not floats")
	}
	all := expr.IdentityMap(rank)
	row, rowSizes := all.DropResults(along), slices.Delete(tensor.SizesOf(b, in), along, along+1)
	latest := func(s linalg.Structured) *ir.Value { return slices.Concat(s.Results(), s.Outs())[0] }
	scratch := scratchLike(b, in, rowSizes)
	reduce := func(def *ir.OpDef, initial ir.Attr, v *ir.Value) *ir.Value {
		iterators := linalg.AllParallel(rank)
		iterators[along] = linalg.Reduction
		start := latest(linalg.NewFill(b, arith.NewConstant(b, initial), scratch))
		return latest(linalg.NewGeneric(b, one(v), one(start), []*expr.Map{all, row}, iterators,
			func(args []*ir.Value) []*ir.Value {
				return one(b.Make(def, args...))
			}))
	}
	apply := func(v, perRow *ir.Value, f func(x, y *ir.Value) *ir.Value) linalg.Structured {
		return linalg.NewGeneric(b, []*ir.Value{v, perRow}, one(out), []*expr.Map{all, row, all},
			linalg.AllParallel(rank), func(args []*ir.Value) []*ir.Value {
				return one(f(args[0], args[1]))
			})
	}
	powers := latest(apply(in, reduce(arith.MaxNumF, arith.Neutral(arith.MaxNumF, elem), in), func(x, most *ir.Value) *ir.Value {
		return b.Make(math.Exp, b.Make(arith.SubF, x, most))
	}))
	// No exponential is -0, so their sum may start from 0.
	last := apply(powers, reduce(arith.AddF, ir.Number(elem, 0), powers), func(x, sum *ir.Value) *ir.Value {
		return b.Make(arith.DivF, x, sum)
	})
	if !tensor.Is(scratch) {
		b.Do(memref.Dealloc, scratch)
	}
	rw.ReplaceWith(op, last.Op)
	return last.Op, nil
}

// scratchLike inserts a tensor or buffer, as like is, with undefined elements.
func scratchLike(b *ir.Builder, like *ir.Value, sizes []ir.Mixed) *ir.Value {
	if tensor.Is(like) {
		return tensor.NewEmpty(b, sizes, ir.ElemOf(like.Type()))
	}
	static, dynamic := ir.SplitMixed(sizes)
	return memref.NewAlloc(b, memref.Alloc, ir.MemRef(static, ir.ElemOf(like.Type()), nil, nil), dynamic...)
}
