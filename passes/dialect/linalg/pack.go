package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
)

// Pack gives a structured op a new innermost loop for each size but 0, and packs its operands to match.
// Partial tiles are padded with zeros.
func Pack(rw *rewrite.Rewriter, s linalg.Structured, sizes []ir.Mixed) (*ir.Op, error) {
	if len(sizes) != s.NumLoops() || !s.OnTensors() || len(s.IndexOps()) > 0 {
		return nil, fmt.Errorf("it must be on tensors, use no linalg.index, and get a size for each of its %d loops",
			s.NumLoops())
	}
	b, d := &rw.Builder, draftOf(s)
	tilings := make([]linalg.Tiling, s.NumOperands())
	for loop, size := range sizes {
		if size.IsInt(0) {
			continue
		}
		if err := checkPackable(s, loop, size); err != nil {
			return nil, err
		}
		d.iterators = append(d.iterators, d.iterators[loop])
		d.each(func(p *port) {
			results := slices.Clone(p.at.Results)
			if dim, t := p.at.ResultOfDim(loop), &tilings[p.arg.Index()]; dim >= 0 {
				results = append(results, expr.Dim(p.at.Dims))
				t.Dims, t.Tiles = append(t.Dims, int64(dim)), append(t.Tiles, size)
			}
			p.at = expr.NewMap(p.at.Dims+1, 0, results...)
		})
	}
	d.each(func(p *port) {
		if t := tilings[p.arg.Index()]; t.Dims != nil {
			dest := tensor.NewEmpty(b, t.PackedSizes(b, tensor.SizesOf(b, p.value)), p.arg.Type())
			var padding *ir.Value
			if !t.Divides(shapes.Of(p.value)) || !tensor.TypeOf(p.value).IsStatic() {
				zero := ir.Number(p.arg.Type(), 0)
				if slices.ContainsFunc(s.Loops(linalg.Reduction), func(loop int) bool { return !sizes[loop].IsInt(0) }) {
					zero = zeroFor(s, p.arg)
				}
				padding = arith.NewConstant(b, zero)
			}
			p.value = t.Pack(b, p.value, dest, padding)
		}
	})
	packed := d.buildLike(b, s, nil)
	results := slices.Clone(packed.Results())
	for i, out := range s.Outs() {
		if t := tilings[len(s.Ins())+i]; t.Dims != nil {
			results[i] = t.Unpack(b, results[i], out)
		}
	}
	rw.Replace(s.Op, results...)
	return packed.Op, nil
}

func checkPackable(s linalg.Structured, loop int, size ir.Mixed) error {
	for i, m := range s.Maps() {
		uses := slices.DeleteFunc(slices.Clone(m.Results), func(e *expr.Expr) bool { return !e.UsesDim(loop) })
		if len(uses) > 1 || len(uses) == 1 && (uses[0].Kind != expr.KindDim || !ir.IsScalar(s.Body().Arg(i).Type())) {
			return fmt.Errorf("operand #%d is not an array of numbers that loop d%d indexes once and by itself", i, loop)
		}
	}
	whole := linalg.Tiling{Dims: []int64{int64(loop)}, Tiles: []ir.Mixed{size}}.Divides(s.StaticRanges())
	if !whole && s.Iterators()[loop] == linalg.Reduction && !keepsZero(s) {
		return fmt.Errorf("the zeros that pad the tiles of loop d%d would change a reduction that is not a sum of products", loop)
	}
	return nil
}

// stripMining returns the order of the packed dimensions in which each tile
// follows its outer dimension, and the groups that collapse that to the plain shape.
func stripMining(op linalg.Relayout) (order []int64, groups shapes.Groups) {
	plain, _ := op.Sides()
	tiling, rank := op.Tiling(), shapes.Rank(plain)
	lengths := slices.Repeat([]int{1}, rank)
	for dim, outer := range shapes.Invert(tiling.Outer(rank)) {
		order = append(order, outer)
		if i := slices.Index(tiling.Dims, int64(dim)); i >= 0 {
			order, lengths[dim] = append(order, int64(rank+i)), 2
		}
	}
	return order, shapes.Runs(lengths)
}

// isOneTile reports whether a pack only pads and adds unit dimensions, or an unpack undoes that.
func isOneTile(op linalg.Relayout) bool {
	plain, packed := op.Sides()
	rank := shapes.Rank(plain)
	return slices.Equal(op.Tiling().Dims, shapes.Iota(0, int64(rank))) && shapes.Product(shapes.Of(packed)[:rank]) == 1
}

// LowerPack replaces a linalg.pack by a padding, an expansion and a transposition, and returns
// those. If shortcut is set and there is just one tile, it inserts the padded tensor instead.
func LowerPack(rw *rewrite.Rewriter, op linalg.Relayout, shortcut bool) ([]*ir.Op, error) {
	b, tiling, rank := &rw.Builder, op.Tiling(), shapes.Rank(op.Source())
	if slices.Contains(shapes.StaticOf(tiling.Tiles), ir.Dynamic) || !ir.IsScalar(ir.ElemOf(op.Type())) {
		return nil, errors.New("its tiles must be static, and its elements numbers")
	}
	order, groups := stripMining(op)
	strips := tensor.WithShape(op.Dest(), shapes.Select(shapes.Of(op.Dest()), order))
	high := shapes.Repeat(0, rank)
	for i, dim := range tiling.Dims {
		count := tensor.SizeOf(b, op.Dest(), int(order[groups[dim][0]]))
		excess := expr.Dim(0).Mul(expr.Symbol(0)).Sub(expr.Dim(1))
		high[dim] = affine.Compute(b, excess, count, tensor.SizeOf(b, op.Source(), int(dim)), tiling.Tiles[i])
	}
	filler := op.Padding()
	if filler == nil {
		filler = arith.Number(b, strips.Elem, 0)
	}
	padded, low := tensor.WithShape(op.Dest(), groups.Collapse(strips.Shape)), shapes.Repeat(0, rank)
	shape := tensor.PaddedShape(shapes.Of(op.Source()), shapes.StaticOf(low), shapes.StaticOf(high))
	for dim, size := range padded.Shape {
		shape[dim] = max(shape[dim], size) // a static size is the greater
	}
	pad := tensor.NewPad(b, tensor.WithShape(op.Dest(), shape), op.Source(), low, high, false)
	tensor.YieldEverywhere(b, pad.Op, filler)
	if shortcut && isOneTile(op) {
		rw.Replace(op.Op, tensor.NewInsertSlice(b, pad.Result(0), op.Dest(), shapes.Leading(tensor.SizesOf(b, op.Dest()))))
		return []*ir.Op{pad.Op, nil, nil}, nil
	}
	expanded := tensor.Expand(b, strips, tensor.CastTo(b, padded, pad.Result(0)), groups,
		expandedSizes(b, pad.Result(0), groups, strips.Shape))
	transpose := linalg.NewTranspose(b, expanded, op.Dest(), shapes.Invert(order))
	rw.ReplaceWith(op.Op, transpose.Op)
	return []*ir.Op{pad.Op, expanded.Op(), transpose.Op}, nil
}

// expandedSizes returns the sizes of a shape that source expands to, in which only the first size of a
// group may be dynamic.
func expandedSizes(b *ir.Builder, source *ir.Value, groups shapes.Groups, shape []int64) []ir.Mixed {
	var dynamic []*ir.Value
	for dim, group := range groups {
		if shape[group[0]] == ir.Dynamic {
			total := arith.ValueOf(b, tensor.SizeOf(b, source, dim))
			rest := arith.Index(b, shapes.Product(shapes.Select(shape, group[1:])))
			dynamic = append(dynamic, b.Folded(b.Make(arith.DivSI, total, rest)))
		}
	}
	return ir.JoinMixed(shape, dynamic)
}

// LowerUnpack is the opposite of [LowerPack]. It returns an empty tensor, a transposition, a collapse and a slice.
func LowerUnpack(rw *rewrite.Rewriter, op linalg.Relayout, shortcut bool) []*ir.Op {
	b := &rw.Builder
	if sizes := shapes.Repeat(1, shapes.Rank(op.Dest())); shortcut && isOneTile(op) {
		slice := shapes.Leading(append(sizes, tensor.SizesOf(b, op.Dest())...))
		cut := b.Create(tensor.ExtractSlice, slice.State(op.Type(), op.Source()))
		rw.ReplaceWith(op.Op, cut)
		return []*ir.Op{nil, nil, nil, cut}
	}
	order, groups := stripMining(op)
	empty := tensor.NewEmpty(b, shapes.Select(tensor.SizesOf(b, op.Source()), order), ir.ElemOf(op.Type()))
	transpose := linalg.NewTranspose(b, op.Source(), empty, order)
	collapsed := tensor.NewCollapseShape(b, transpose.Result(0), groups)
	cut := tensor.NewExtractSlice(b, collapsed, shapes.Leading(tensor.SizesOf(b, op.Dest())), nil)
	rw.ReplaceWith(op.Op, linalg.NewCopy(b, cut, op.Dest()).Op)
	return []*ir.Op{empty.Op(), transpose.Op, collapsed.Op(), cut.Op()}
}
