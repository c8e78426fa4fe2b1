package linalg

import (
	"errors"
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

// This file rewrites ops as simpler ones that more transformations know. A softmax becomes four loop nests:
//
//	most = max of x along the row;  e = exp(x - most);  sum = sum of e along the row;  result = e / sum
//
// Taking off the maximum changes no quotient, and keeps the exponentials from overflowing.
// A convolution that tiling has cut down to one row of output and one of filter becomes one of a dimension fewer.

// DropWindow rewrites a convolution or pooling as one of fewer dimensions, if it
// has one in which both the output and the window have the size 1. It returns the new op.
func DropWindow(rw *rewrite.Rewriter, s linalg.Structured) (*ir.Op, error) {
	once := loopsOfUnitWindow(s)
	if !isWindowed(s) || once == nil {
		return nil, errors.New("it is not a convolution or pooling with a dimension in which output and window have the size 1")
	}
	reduced := BySlices.dropLoops(rw, s, once)
	rw.At = ir.Before(reduced.Op)
	named := Specialize(rw, reduced)
	if named == nil {
		return nil, errors.New("there is no named op of one dimension fewer")
	}
	return named, nil
}

// loopsOfUnitWindow marks the loops in the first sliding index of the image whose loops all run once, or returns nil.
func loopsOfUnitWindow(s linalg.Structured) []bool {
	ranges := s.StaticRanges()
	for _, index := range s.Maps()[0].Results {
		used := make([]bool, len(ranges))
		allRunOnce := true
		for loop, trips := range ranges {
			used[loop] = index.UsesDim(loop)
			allRunOnce = allRunOnce && (!used[loop] || trips == 1)
		}
		if slides := index.Kind != expr.KindDim; slides && allRunOnce {
			return used
		}
	}
	return nil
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
				return succeeded(rw, err)
			},
		},
		{
			Name: "lower-pack", Root: linalg.Pack,
			Doc: "Pad, expand and transpose.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				_, err := LowerPack(rw, linalg.Relayout{Op: op}, true)
				return succeeded(rw, err)
			},
		},
		{
			Name: "lower-unpack", Root: linalg.Unpack,
			Doc: "Transpose, collapse and slice.",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				LowerUnpack(rw, linalg.Relayout{Op: op}, true)
				return true
			},
		},
	}),
	Lowering: &passes.Lowering{Level: passes.StructuredLevel, Removes: []string{"linalg.softmax", "linalg.pack", "linalg.unpack"},
		Produces: []string{"linalg", "tensor", "math", "affine"}},
})

// DecomposeSoftmax replaces a linalg.softmax by four loop nests, and returns the last.
func DecomposeSoftmax(rw *rewrite.Rewriter, op *ir.Op) (*ir.Op, error) {
	softmax := linalg.SoftmaxOp{Op: op}
	in, elem := softmax.InputValue(), ir.ElemOf(softmax.InputValue().Type())
	if !ir.Is[*ir.FloatType](elem) {
		return nil, errors.New("its elements are not floats")
	}
	b, along := &rw.Builder, int(softmax.Dimension())
	scratch := scratchLike(b, in, slices.Delete(tensor.SizesOf(b, in), along, along+1))
	rows := rowwise{b, expr.IdentityMap(shapes.Rank(in)), along, scratch, softmax.Output()}

	most := rows.reduce(arith.MaxNumF, arith.Neutral(arith.MaxNumF, elem), in)
	powers := written(rows.apply(in, most, func(x, most *ir.Value) *ir.Value {
		return b.Make(math.Exp, b.Make(arith.SubF, x, most))
	}))
	sum := rows.reduce(arith.AddF, ir.Number(elem, 0), powers) // no exponential is -0, so the sum may start from 0
	last := rows.apply(powers, sum, func(x, sum *ir.Value) *ir.Value { return b.Make(arith.DivF, x, sum) })

	if !tensor.Is(scratch) {
		b.Do(memref.Dealloc, scratch)
	}
	rw.ReplaceWith(op, last.Op)
	return last.Op, nil
}

// rowwise inserts the nests that work on the rows of an array, which run along one dimension.
type rowwise struct {
	b       *ir.Builder
	all     *expr.Map // indexes an element
	along   int
	perRow  *ir.Value // has room for a value for each row
	results *ir.Value // has room for one for each element
}

// reduce combines the elements of each row.
func (r rowwise) reduce(combiner *ir.OpDef, initial ir.Attr, v *ir.Value) *ir.Value {
	start := written(linalg.NewFill(r.b, arith.NewConstant(r.b, initial), r.perRow))
	iterators := linalg.AllParallel(r.all.Dims)
	iterators[r.along] = linalg.Reduction
	maps := []*expr.Map{r.all, r.all.DropResults(r.along)}
	body := func(args []*ir.Value) []*ir.Value { return one(r.b.Make(combiner, args...)) }
	return written(linalg.NewGeneric(r.b, one(v), one(start), maps, iterators, body))
}

// apply combines each element with the value of its row.
func (r rowwise) apply(v, perRow *ir.Value, f func(element, ofRow *ir.Value) *ir.Value) linalg.Structured {
	maps := []*expr.Map{r.all, r.all.DropResults(r.along), r.all}
	body := func(args []*ir.Value) []*ir.Value { return one(f(args[0], args[1])) }
	return linalg.NewGeneric(r.b, []*ir.Value{v, perRow}, one(r.results), maps, linalg.AllParallel(r.all.Dims), body)
}

// written returns what holds the output of an op once it has run: its result, or else its buffer.
func written(s linalg.Structured) *ir.Value {
	if s.NumResults() > 0 {
		return s.Result(0)
	}
	return s.Out()
}

// scratchLike inserts a tensor or buffer, as like is, with undefined elements.
func scratchLike(b *ir.Builder, like *ir.Value, sizes []ir.Mixed) *ir.Value {
	if tensor.Is(like) {
		return tensor.NewEmpty(b, sizes, ir.ElemOf(like.Type()))
	}
	static, dynamic := ir.SplitMixed(sizes)
	return memref.NewAlloc(b, memref.Alloc, ir.MemRef(static, ir.ElemOf(like.Type()), nil, nil), dynamic...)
}
