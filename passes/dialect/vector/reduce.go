package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/shapes"
)

// A reduction of any dimensions comes down to a matrix in three steps, each a pattern. With the reduced dimensions last:
//
//	2x3x4 over [0, 2]   group =>   3x2x4 over [1, 2]   flatten =>   3x8 over [1]   unroll =>   three reductions of a row
//
// With them first it ends as 8x3 over [0], which is eight elementwise ops on rows. A mask goes through the same steps.

// LowerMultiReductions brings a reduction to two dimensions, and unrolls that:
// into a vector.reduction of each row if inner is set, and else into elementwise ops between the rows.
func LowerMultiReductions(inner bool) Patterns {
	return multiReductionPatterns(func([]bool) bool { return inner })
}

// ReduceInPlace is like [LowerMultiReductions], and chooses for each op the way that
// leaves its last dimension last.
var ReduceInPlace = multiReductionPatterns(func(reduced []bool) bool { return reduced[len(reduced)-1] })

func multiReductionPatterns(inner func(reduced []bool) bool) Patterns {
	var patterns Patterns
	add := func(name, doc string, apply func(reduction) bool) {
		patterns = append(patterns, pattern(name, vector.MultiReduction, doc, func(b builder, op *ir.Op) bool {
			view := vector.MultiReductionOp{Op: op}
			r := reduction{
				builder: b, kind: vector.KindOf(op), source: view.Source(), acc: view.Acc(),
				dims: vector.DimsOf(view.Source().Type()), reduced: view.Reduced(),
			}
			r.mask, r.root = b.unmask(op)
			r.inner = inner(r.reduced)
			return apply(r)
		}))
	}
	add("group-reduced-dims", "Transpose so that the reduced dimensions are together at one end.", reduction.group)
	add("flatten-multi-reduction", "Merge the reduced dimensions into one, and the others too.", reduction.flatten)
	add("widen-multi-reduction", "Reduce one row as a matrix that has only that row.", reduction.widen)
	add("unroll-multi-reduction", "Reduce each row of a matrix, or combine its rows with each other.", reduction.unroll)
	return patterns
}

// A reduction is a vector.multi_reduction that is being lowered.
type reduction struct {
	builder
	root              *ir.Op
	kind              vector.Kind
	source, acc, mask *ir.Value
	dims              []vector.Dim
	reduced           []bool
	inner             bool // the reduced dimensions should be last, not first
}

// split returns the numbers of the dimensions that are kept and reduced, and all of them in the wanted order.
func (r reduction) split() (kept, reduced, order []int64) {
	for dim, isReduced := range r.reduced {
		if isReduced {
			reduced = append(reduced, int64(dim))
		} else {
			kept = append(kept, int64(dim))
		}
	}
	if r.inner {
		return kept, reduced, slices.Concat(kept, reduced)
	}
	return kept, reduced, slices.Concat(reduced, kept)
}

// again inserts a reduction of count dimensions at the wanted end of another source.
func (r reduction) again(source, acc, mask *ir.Value, count int) *ir.Value {
	first := 0
	if r.inner {
		first = shapes.Rank(source) - count
	}
	return r.masked(mask, func() *ir.Value {
		return vector.NewMultiReduction(&r.Builder, r.kind, source, acc, shapes.Iota(int64(first), int64(first+count))...)
	})
}

func (r reduction) group() bool {
	_, reduced, order := r.split()
	if slices.IsSorted(order) {
		return r.Decline("its reduced dimensions are already together at that end")
	}
	mask := r.transpose(r.mask, order...)
	return r.Replace(r.root, r.again(r.transpose(r.source, order...), r.acc, mask, len(reduced)))
}

// merged returns one dimension that holds the listed ones, or none if the list is empty.
func (r reduction) merged(dims []int64) []vector.Dim {
	if len(dims) == 0 {
		return nil
	}
	whole := vector.Unit
	for _, dim := range shapes.Select(r.dims, dims) {
		whole = vector.Dim{Size: whole.Size * dim.Size, Scalable: whole.Scalable || dim.Scalable}
	}
	return []vector.Dim{whole}
}

func (r reduction) flatten() bool {
	kept, reduced, order := r.split()
	switch {
	case len(reduced) == 0:
		return r.Decline("it reduces no dimension")
	case len(kept) <= 1 && len(reduced) == 1:
		return r.Decline("it has no run of dimensions to merge")
	case !slices.IsSorted(order):
		return r.Decline("its reduced dimensions are not together at the wanted end")
	case vector.ScalableDims(vector.TypeOf(r.source)) > 1:
		return r.Decline("it has several scalable dimensions")
	}
	dims := slices.Concat(r.merged(reduced), r.merged(kept))
	if r.inner {
		slices.Reverse(dims)
	}
	mask, source := r.reshape(r.mask, dims...), r.reshape(r.source, dims...)
	if len(kept) == 0 {
		return r.Replace(r.root, r.again(source, r.acc, mask, 1))
	}
	flat := r.again(source, r.reshape(r.acc, r.merged(kept)...), mask, 1)
	return r.Replace(r.root, r.MakeAs(vector.ShapeCast, r.acc.Type(), flat))
}

func (r reduction) widen() bool {
	if len(r.dims) != 1 || !r.reduced[0] {
		return r.Decline("it does not reduce one row")
	}
	source := r.reshape(r.source, vector.Unit, r.dims[0])
	acc := r.broadcast(ir.Vector([]int64{1}, r.acc.Type()), r.acc)
	mask := r.mask
	if mask != nil {
		mask = r.broadcast(vector.MaskFor(source.Type()), mask)
	}
	r.inner = true
	return r.Replace(r.root, r.extract(r.again(source, acc, mask, 1), 0))
}

func (r reduction) unroll() bool {
	if !slices.Contains(r.reduced, true) {
		return r.Replace(r.root, r.where(r.mask, r.kind.Combine(&r.Builder, r.source, r.acc), r.acc))
	}
	wanted := []bool{true, false}
	if r.inner {
		wanted = []bool{false, true}
	}
	if !slices.Equal(r.reduced, wanted) {
		return r.Decline("it does not reduce just the wanted dimension of a matrix")
	}
	if !r.hasRows(r.source.Type()) {
		return false
	}
	if r.inner {
		return r.Replace(r.root, r.byRows(r.zero(r.acc.Type()), func(i int64) *ir.Value {
			row, acc := r.extract(r.source, i), r.extract(r.acc, i)
			return r.masked(r.extract(r.mask, i), func() *ir.Value {
				return vector.NewReduction(&r.Builder, r.kind, row, acc)
			})
		}))
	}
	acc := r.acc
	for i := range r.dims[0].Size {
		mask, row := r.extract(r.mask, i), r.extract(r.source, i)
		acc = r.where(mask, r.kind.Combine(&r.Builder, row, acc), acc)
	}
	return r.Replace(r.root, acc)
}

// LowerScans computes a scan one slice at a time.
var LowerScans = Patterns{pattern("unroll-scan", vector.Scan,
	"Combine each slice with the result for the one before it.", unrollScan)}

func unrollScan(b builder, op *ir.Op) bool {
	scan := vector.ScanOp{Op: op}
	source, initial := scan.Source(), scan.Initial()
	dim, inclusive := scan.ReductionDim(), scan.Inclusive()
	t := vector.TypeOf(source)
	if t.IsScalableDim(int(dim)) || t.Shape[dim] > maxPieces {
		return b.Decline("its dimension is scalable or too long to unroll")
	}
	offsets, sizes := make([]int64, t.Rank()), slices.Clone(t.Shape)
	sizes[dim] = 1
	result := b.zero(t)
	var running, previous *ir.Value
	for i := range t.Shape[dim] {
		offsets[dim] = i
		slice := vector.NewExtractSlice(&b.Builder, source, offsets, sizes)
		switch {
		case running == nil && inclusive:
			running = slice
		case running == nil && t.Rank() == 1:
			running = b.broadcast(slice.Type(), initial)
		case running == nil:
			running = b.MakeAs(vector.ShapeCast, slice.Type(), initial)
		case inclusive:
			running = vector.KindOf(op).Combine(&b.Builder, running, slice)
		default:
			running = vector.KindOf(op).Combine(&b.Builder, running, previous)
		}
		result = vector.NewInsertSlice(&b.Builder, running, result, offsets)
		previous = slice
	}
	if t.Rank() == 1 {
		return b.Replace(op, result, b.broadcast(initial.Type(), b.extract(running, 0)))
	}
	return b.Replace(op, result, b.MakeAs(vector.ShapeCast, initial.Type(), running))
}
