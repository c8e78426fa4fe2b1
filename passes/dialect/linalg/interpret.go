package linalg

import (
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/math"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/shapes"
)

func interpretation() interp.Support {
	ops := ir.Table[interp.Compiler]{
		linalg.Index:   interp.Nothing, // the op around it sets its result
		linalg.Pack:    interp.Doing(runPack).Requiring(tilesFit),
		linalg.Unpack:  interp.Doing(runUnpack).Requiring(tilesFit),
		linalg.Softmax: interp.Doing(runSoftmax).Requiring(shared.SizesAreEqual),
	}
	for _, def := range linalg.Dialect.Defs() {
		if linalg.IsStructured(def) {
			ops[def] = interp.Doing(runStructured)
		}
	}
	return interp.Support{Ops: ops, IsInexact: hasReduction}
}

func hasReduction(op *ir.Op) bool {
	structured, isStructured := linalg.AsStructured(op)
	return op.Is(linalg.Softmax) || isStructured && !structured.IsParallel()
}

// tilesFit requires that the packed side has just the tiles that cover the plain one.
func tilesFit(x interp.Exec) {
	op := linalg.Relayout{Op: x.Op}
	plainSide, packedSide := op.Sides()
	tiling, plain, packed := op.Tiling(), x.Get(plainSide).Shape(), x.Get(packedSide).Shape()
	tiles, counts := x.GetMixed(tiling.Tiles), slices.Clone(plain)
	for i, d := range tiling.Dims {
		if tiles[i] <= 0 {
			x.Fail("has the tiles %v, which are not all positive", tiles)
		}
		hasPartialTile := plain[d]%tiles[i] != 0
		if hasPartialTile && x.Is(linalg.Pack) && op.Padding() == nil {
			x.Fail("has no padding, and its tiles %v do not divide the sizes %v", tiles, plain)
		}
		counts[d] = num.CeilDiv(plain[d], tiles[i])
	}
	needed := append(shapes.Select(counts, tiling.Outer(len(plain))), tiles...)
	if !slices.Equal(needed, packed) {
		x.Fail("has the packed sizes %v, but tiles of %v make %v", packed, tiles, needed)
	}
}

// packedPositions yields each position of the packed side, with the one of the plain side that it stands for.
// In a partial tile that may be out of bounds.
func packedPositions(x interp.Exec, packed, plain []int64) iter.Seq2[[]int64, []int64] {
	tiling, rank := linalg.Relayout{Op: x.Op}.Tiling(), len(plain)
	outer, tiles := tiling.Outer(rank), x.GetMixed(tiling.Tiles)
	return func(yield func(inPacked, inPlain []int64) bool) {
		inPlain := make([]int64, rank)
		for inPacked := range x.Points(packed) {
			for i, d := range outer {
				inPlain[d] = inPacked[i]
			}
			for i, d := range tiling.Dims {
				inPlain[d] = inPlain[d]*tiles[i] + inPacked[rank+i]
			}
			if !yield(inPacked, inPlain) {
				return
			}
		}
	}
}

func runPack(x interp.Exec) {
	op := linalg.Relayout{Op: x.Op}
	plain, packed := x.Get(op.Source()), x.Writable(x.Get(op.Dest()))
	for inPacked, inPlain := range packedPositions(x, packed.Shape(), plain.Shape()) {
		if interp.InBounds(inPlain, plain.Shape()) {
			x.Set(packed, inPacked, x.Element(plain, inPlain))
		} else {
			x.Set(packed, inPacked, x.Get(op.Padding()))
		}
	}
	x.Finish(packed)
}

func runUnpack(x interp.Exec) {
	op := linalg.Relayout{Op: x.Op}
	packed, plain := x.Get(op.Source()), x.Writable(x.Get(op.Dest()))
	for inPacked, inPlain := range packedPositions(x, packed.Shape(), plain.Shape()) {
		if interp.InBounds(inPlain, plain.Shape()) {
			x.Set(plain, inPlain, x.Element(packed, inPacked))
		}
	}
	x.Finish(plain)
}

func runSoftmax(x interp.Exec) {
	op := linalg.SoftmaxOp{Op: x.Op}
	source, dest, axis := x.Get(op.InputValue()), x.Writable(x.Get(op.Output())), op.Dimension()
	row, starts := make([]interp.Value, source.Shape()[axis]), slices.Clone(source.Shape())
	starts[axis] = min(starts[axis], 1)
	for start := range x.Points(starts) {
		at := slices.Clone(start)
		for i := range row {
			at[axis] = int64(i)
			row[i] = x.Element(source, at)
		}
		for i, share := range softmaxOfRow(x.Machine, ir.ElemOf(op.InputValue().Type()), row) {
			at[axis] = int64(i)
			x.Set(dest, at, share)
		}
	}
	x.Finish(dest)
}

// softmaxOfRow subtracts the greatest element first, so that no power overflows.
func softmaxOfRow(m *interp.Machine, t ir.Type, row []interp.Value) []interp.Value {
	greatest := m.Reduce(arith.MaxNumF, t, row)
	powers := m.Compute(math.Exp, t, m.Compute(arith.SubF, t, interp.List(row...), greatest))
	sum := m.Reduce(arith.AddF, t, powers.Elems())
	return m.Compute(arith.DivF, t, powers, sum).Elems()
}
