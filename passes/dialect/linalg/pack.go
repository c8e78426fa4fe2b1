package linalg

import (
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

// Packing lays the operands of an op out tile by tile, so that each tile is contiguous in memory. A loop that is packed
// then counts tiles, and a new innermost loop runs within one. Every operand that the loop indexes is packed:
//
//	linalg.matvec (m, k)                   %pa = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4]
//	  ins(%a[m, k], %x[k])                 %py = linalg.pack %y inner_dims_pos = [0] inner_tiles = [4]
//	  outs(%y[m])                          %t = linalg.generic (m, k, m1) ins(%pa[m, k, m1], %x[k]) outs(%py[m, m1])
//	                                       %r = linalg.unpack %t into %y

// Pack gives a structured op a new innermost loop for each size but 0, and packs its operands to match.
// Partial tiles are padded with zeros.
func Pack(rw *rewrite.Rewriter, s linalg.Structured, sizes []ir.Mixed) (*ir.Op, error) {
	if len(sizes) != s.NumLoops() || !s.OnTensors() || len(s.IndexOps()) > 0 {
		return nil, fmt.Errorf("it must be on tensors, use no linalg.index, and get a size for each of its %d loops", s.NumLoops())
	}
	b, d := &rw.Builder, draftOf(s)
	tilings := make([]linalg.Tiling, s.NumOperands())
	packsReduction := false
	for loop, size := range sizes {
		if size.IsInt(0) {
			continue
		}
		if err := checkPackable(s, loop, size); err != nil {
			return nil, err
		}
		packsReduction = packsReduction || d.iterators[loop] == linalg.Reduction
		d.addLoopWithinTile(loop, size, tilings)
	}
	d.each(func(p *port) {
		t := tilings[p.arg.Index()]
		if t.Dims == nil {
			return
		}
		zero := ir.Number(p.arg.Type(), 0)
		if packsReduction {
			zero = zeroFor(s, p.arg)
		}
		p.value = packOperand(b, p.value, t, zero)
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

// addLoopWithinTile adds an innermost loop like another. Each operand that the other indexes gains a dimension for it, and a tile size.
func (d *draft) addLoopWithinTile(loop int, size ir.Mixed, tilings []linalg.Tiling) {
	inner := expr.Dim(len(d.iterators))
	d.iterators = append(d.iterators, d.iterators[loop])
	d.each(func(p *port) {
		indices := slices.Clone(p.at.Results)
		if dim := p.at.ResultOfDim(loop); dim >= 0 {
			indices = append(indices, inner)
			t := &tilings[p.arg.Index()]
			t.Dims = append(t.Dims, int64(dim))
			t.Tiles = append(t.Tiles, size)
		}
		p.at = expr.NewMap(len(d.iterators), 0, indices...)
	})
}

func packOperand(b *ir.Builder, v *ir.Value, t linalg.Tiling, zero ir.Attr) *ir.Value {
	dest := tensor.NewEmpty(b, t.PackedSizes(b, tensor.SizesOf(b, v)), ir.ElemOf(v.Type()))
	if tensor.TypeOf(v).IsStatic() && t.Divides(shapes.Of(v)) {
		return t.Pack(b, v, dest, nil)
	}
	return t.Pack(b, v, dest, arith.NewConstant(b, zero))
}

func checkPackable(s linalg.Structured, loop int, size ir.Mixed) error {
	for i, m := range s.Maps() {
		uses := slices.DeleteFunc(slices.Clone(m.Results), func(e *expr.Expr) bool { return !e.UsesDim(loop) })
		if len(uses) == 0 {
			continue
		}
		isOnePlainIndex := len(uses) == 1 && uses[0].Kind == expr.KindDim
		if !isOnePlainIndex || !ir.IsScalar(s.Body().Arg(i).Type()) {
			return fmt.Errorf("operand #%d is not an array of numbers that loop d%d indexes once and by itself", i, loop)
		}
	}
	tilesAreFull := linalg.Tiling{Dims: []int64{int64(loop)}, Tiles: []ir.Mixed{size}}.Divides(s.StaticRanges())
	padsReduction := !tilesAreFull && s.Iterators()[loop] == linalg.Reduction
	if padsReduction && !keepsZero(s) {
		return fmt.Errorf("the zeros that pad the tiles of loop d%d would change a reduction that is not a sum of products", loop)
	}
	return nil
}
