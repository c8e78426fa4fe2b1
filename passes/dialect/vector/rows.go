// Package vector lowers the vector dialect step by step, to the ops on
// one-dimensional vectors that the llvm dialect has counterparts of.
//
// Most patterns peel one leading dimension off an op and leave the rest to the
// greedy driver, so that each step is small enough to read.
package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/ub"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// Patterns is a list of patterns.
type Patterns = []*rewrite.Pattern

// A builder adds short names for what lowering builds most.
type builder struct{ *rewrite.Rewriter }

func pattern(name string, root *ir.OpDef, doc string, apply func(b builder, op *ir.Op) bool) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: doc, Root: root, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
		return apply(builder{rw}, op)
	}}
}

func patternFor(name string, roots []*ir.OpDef, doc string, apply func(b builder, op *ir.Op) bool) *rewrite.Pattern {
	p := pattern(name, nil, doc, apply)
	p.RootIf = rewrite.OneOf(roots...)
	return p
}

// extract inserts a vector.extract. It passes nil through, for absent masks and accumulators.
func (b builder) extract(v *ir.Value, position ...int64) *ir.Value {
	if v == nil {
		return nil
	}
	return vector.NewExtract(&b.Builder, v, position...)
}

func (b builder) insert(v, dest *ir.Value, position ...int64) *ir.Value {
	return vector.NewInsert(&b.Builder, v, dest, position...)
}

// transpose inserts a vector.transpose, unless v is nil or nothing would move.
func (b builder) transpose(v *ir.Value, permutation ...int64) *ir.Value {
	if v == nil || slices.IsSorted(permutation) {
		return v
	}
	return vector.NewTranspose(&b.Builder, v, permutation...)
}

// reshape inserts a vector.shape_cast, unless v is nil.
func (b builder) reshape(v *ir.Value, dims ...vector.Dim) *ir.Value {
	if v == nil {
		return nil
	}
	return b.MakeAs(vector.ShapeCast, vector.Of(dims, ir.ElemOf(v.Type())), v)
}

func (b builder) broadcast(t ir.Type, v *ir.Value) *ir.Value { return b.MakeAs(vector.Broadcast, t, v) }
func (b builder) zero(t ir.Type) *ir.Value                   { return arith.Number(&b.Builder, t, 0) }
func (b builder) poison(t ir.Type) *ir.Value                 { return b.MakeAs(ub.Poison, t) }
func (b builder) index(n int64) *ir.Value                    { return arith.Index(&b.Builder, n) }

// size inserts the number of elements in a dimension.
func (b builder) size(dim vector.Dim) *ir.Value {
	if dim.Scalable {
		return b.Make(arith.MulI, b.index(dim.Size), b.Make(vector.VScale))
	}
	return b.index(dim.Size)
}

// masked builds an op of one result under a mask, which may be nil.
func (b builder) masked(mask *ir.Value, build func() *ir.Value) *ir.Value {
	return vector.Masked(&b.Builder, mask, func() *ir.Op { return build().Op() }).Result(0)
}

// unmask returns the mask that op stands under, or nil, and the op to replace. New ops go before that one.
func (b builder) unmask(op *ir.Op) (mask *ir.Value, root *ir.Op) {
	mask, root = vector.Masking(op)
	b.At = ir.Before(root)
	return mask, root
}

// where returns v in the lanes that a mask, which may be nil, enables, and otherwise in the others.
func (b builder) where(mask, v, otherwise *ir.Value) *ir.Value {
	if mask == nil {
		return v
	}
	return b.Make(arith.Select, mask, v, otherwise)
}

// byRows replaces each row of start, along its first dimension, by what row builds.
func (b builder) byRows(start *ir.Value, row func(i int64) *ir.Value) *ir.Value {
	for i := range shapes.Of(start)[0] {
		start = b.insert(row(i), start, i)
	}
	return start
}

// hasRows reports whether t is a vector of several dimensions whose first can be unrolled. If not, it declines.
func (b builder) hasRows(t ir.Type) bool {
	dims := vector.DimsOf(t)
	if len(dims) < 2 || dims[0].Scalable {
		return b.Decline("%v does not have a fixed number of rows", t)
	}
	return b.isModerate(dims[0].Size)
}

// maxPieces bounds the ops that one rewrite unrolls into.
const maxPieces = 1 << 16

func (b builder) isModerate(pieces int64) bool {
	return pieces <= maxPieces || b.Decline("it would take %d pieces, and the limit is %d", pieces, maxPieces)
}

func rowOf(t ir.Type) ir.Type { return vector.Inner(t.(*ir.VectorType), 1) }

// rowwise applies an op to each row of its vector operands, and gathers the results in what start gives.
func rowwise(name string, def *ir.OpDef, start func(builder, ir.Type) *ir.Value) *rewrite.Pattern {
	return pattern(name, def, "Apply the op to one row of its vectors at a time.", func(b builder, op *ir.Op) bool {
		if vector.IsMasked(op) {
			return b.Decline("it stands in a vector.mask")
		}
		if !b.hasRows(op.Type()) {
			return false
		}
		results, types := make([]*ir.Value, op.NumResults()), make([]ir.Type, op.NumResults())
		for i, result := range op.Results() {
			results[i] = start(b, result.Type())
			types[i] = rowOf(result.Type())
		}
		for row := range shapes.Of(op.Result(0))[0] {
			for i, piece := range b.Remake(op, b.rowsOf(op.Operands(), row), types).Results() {
				results[i] = b.insert(piece, results[i], row)
			}
		}
		return b.Replace(op, results...)
	})
}

// rowsOf returns one row of each of the values that are vectors, and the others as they are.
func (b builder) rowsOf(values []*ir.Value, row int64) []*ir.Value {
	rows := slices.Clone(values)
	for i, v := range values {
		if vector.TypeOf(v) != nil {
			rows[i] = b.extract(v, row)
		}
	}
	return rows
}

// The patterns that take ops of several dimensions apart.
var (
	LowerBitcasts     = Patterns{rowwise("unroll-bitcast", vector.Bitcast, builder.poison)}
	LowerFMAs         = Patterns{rowwise("unroll-fma", vector.FMA, builder.zero)}
	LowerGathers      = Patterns{rowwise("unroll-gather", vector.Gather, builder.poison)}
	LowerInterleaving = Patterns{
		rowwise("unroll-interleave", vector.Interleave, builder.zero),
		rowwise("unroll-deinterleave", vector.Deinterleave, builder.zero),
	}
	LowerFromElements = Patterns{pattern("unroll-from-elements", vector.FromElements, "Make each row from its scalars.",
		unrollFromElements)}
	LowerToElements = Patterns{pattern("unroll-to-elements", vector.ToElements, "Take each row apart.",
		unrollToElements)}
	LowerBroadcasts = Patterns{pattern("unroll-broadcast", vector.Broadcast,
		"Broadcast to one row, and insert that into each.", unrollBroadcast)}
	LowerSteps = Patterns{pattern("step-to-constant", vector.Step, "A step of fixed size is a constant.",
		stepToConstant)}

	// InterleaveToShuffle spells out an interleave of rows of fixed size.
	InterleaveToShuffle = Patterns{pattern("interleave-to-shuffle", vector.Interleave, "Use a shuffle.", interleaveToShuffle)}
)

func interleaveToShuffle(b builder, op *ir.Op) bool {
	lhs, rhs := op.Operand(0), op.Operand(1)
	t := vector.TypeOf(lhs)
	if t.Rank() != 1 || t.Scalable != nil {
		return b.Decline("its operands are not rows of fixed size")
	}
	limitLanes(op)
	return b.Replace(op, vector.NewShuffle(&b.Builder, lhs, rhs, vector.InterleavingMask(t.Count())))
}

func unrollFromElements(b builder, op *ir.Op) bool {
	if !b.hasRows(op.Type()) {
		return false
	}
	row := rowOf(op.Type())
	count := ir.ShapeOf(row).Count()
	return b.Replace(op, b.byRows(b.poison(op.Type()), func(i int64) *ir.Value {
		return b.MakeAs(vector.FromElements, row, op.Operands()[i*count:(i+1)*count]...)
	}))
}

func unrollToElements(b builder, op *ir.Op) bool {
	source := op.Operand(0)
	if !b.hasRows(source.Type()) {
		return false
	}
	var elements []*ir.Value
	for i := range shapes.Of(source)[0] {
		elements = append(elements, b.Do(vector.ToElements, b.extract(source, i)).Results()...)
	}
	return b.Replace(op, elements...)
}

func unrollBroadcast(b builder, op *ir.Op) bool {
	source, to := op.Operand(0), vector.TypeOf(op.Result(0))
	from := vector.TypeOf(source)
	switch {
	case from == nil:
		return b.Decline("a broadcast of a scalar needs no unrolling")
	case to.Rank() == 1 && from != to:
		return b.Replace(op, b.broadcast(to, b.extract(source, make([]int64, from.Rank())...)))
	case !b.hasRows(to):
		return false
	case from.Rank() == to.Rank() && from.Shape[0] == to.Shape[0]:
		return b.Replace(op, b.byRows(b.poison(to), func(i int64) *ir.Value {
			return b.broadcast(rowOf(to), b.extract(source, i))
		}))
	case from.Rank() == to.Rank():
		source = b.extract(source, 0)
	}
	row := b.broadcast(rowOf(to), source)
	return b.Replace(op, b.byRows(b.poison(to), func(int64) *ir.Value { return row }))
}

// iota inserts the constant 0, 1, 2... of a vector type.
func (b builder) iota(t *ir.VectorType) *ir.Value {
	b.Arena.WeighLanes(int(t.Count()))
	return arith.NewConstant(&b.Builder, ir.NewDenseInts(t, shapes.Iota(0, t.Count())...))
}

func stepToConstant(b builder, op *ir.Op) bool {
	t := vector.TypeOf(op.Result(0))
	if t.Scalable != nil || t.Count() > vector.MaxElements {
		return b.Decline("its length is scalable, or too great for a constant")
	}
	return b.Replace(op, b.iota(t))
}

// sliceAt fixes one dimension of v, which may be nil, at an index. A dimension of -1 leaves it as it is.
func (b builder) sliceAt(v *ir.Value, dim int, index int64) *ir.Value {
	switch {
	case v == nil || dim < 0:
		return v
	case dim == 0:
		return b.extract(v, index)
	}
	t := vector.Of(slices.Delete(vector.DimsOf(v.Type()), dim, dim+1), ir.ElemOf(v.Type()))
	return b.byRows(b.zero(t), func(i int64) *ir.Value { return b.sliceAt(b.extract(v, i), dim-1, index) })
}

// withSliceAt returns v with part in the place that [builder.sliceAt] reads.
func (b builder) withSliceAt(v *ir.Value, dim int, index int64, part *ir.Value) *ir.Value {
	switch {
	case dim < 0:
		return part
	case dim == 0:
		return b.insert(part, v, index)
	}
	return b.byRows(v, func(i int64) *ir.Value {
		return b.withSliceAt(b.extract(v, i), dim-1, index, b.extract(part, i))
	})
}
