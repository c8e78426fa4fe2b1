package vector

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// An op on a large vector becomes one op for each tile of its loops. Operands are cut, and results pasted, by strided
// slices. Between two unrolled ops those fold away, which leaves only values of a register's size:
//
//	%a + %b : vector<16xf32>    =>    paste(%a[0:8] + %b[0:8]) at 0, and paste(%a[8:16] + %b[8:16]) at 8
//
// The tiles of a reduction that share a part of the result accumulate into it in turn.

// A TileShape gives the shape of the pieces into which an op is unrolled,
// given that of its loops and its widest element type. Pieces at the edges may be smaller.
type TileShape func(loops []int64, elem ir.Type) []int64

// RegisterTiles unrolls into single rows that are as long as a register of so many bits.
func RegisterTiles(bits int64) TileShape {
	return func(loops []int64, elem ir.Type) []int64 {
		tile := slices.Repeat([]int64{1}, len(loops))
		tile[len(tile)-1] = max(bits/int64(max(ir.Width(elem), 8)), 1)
		return tile
	}
}

// FixedTiles unrolls the trailing loops by the given sizes, and those before them completely.
func FixedTiles(sizes []int64) TileShape {
	return func(loops []int64, _ ir.Type) []int64 {
		tile := append(slices.Repeat([]int64{1}, len(loops)), sizes...)
		return tile[len(tile)-len(loops):]
	}
}

// Unroll splits elementwise ops, transfers, reductions and contractions into ops on tiles,
// joined by strided slices.
func Unroll(shape TileShape) Patterns {
	return Patterns{
		elementwisePattern("unroll-elementwise", "Apply the op to each tile.", func(b builder, op *ir.Op) bool {
			return b.unrollElementwise(op, shape)
		}),
		transferPattern("unroll-transfer-to-tiles", transfers, "Transfer each tile by itself.",
			func(b builder, t vector.TransferOp) bool { return b.unrollTransfer(t, shape) }),
		patternFor("unroll-reduction-to-tiles", []*ir.OpDef{vector.Contract, vector.MultiReduction},
			"Accumulate each tile into its part of the result.",
			func(b builder, op *ir.Op) bool { return b.unrollReduction(op, shape) }),
	}
}

// A tile is a box within an op's loops.
type tile struct{ offsets, sizes []int64 }

// along returns the tile's extent in some of the loops.
func (t tile) along(loops []int) tile {
	return tile{shapes.Select(t.offsets, loops), shapes.Select(t.sizes, loops)}
}

// tiles lists the tiles of an op's loops in row-major order. If there would be only one,
// or too many, it declines.
func (b builder) tiles(op *ir.Op, loops *ir.VectorType, shape TileShape) (tiles []tile, ok bool) {
	if loops.Scalable != nil || loops.Rank() == 0 || vector.IsMasked(op) {
		return nil, b.Decline("it is scalable, masked, or of rank 0")
	}
	widest := ir.I8
	for _, v := range slices.Concat(op.Operands(), op.Results()) {
		if t := vector.TypeOf(v); t != nil && ir.Width(t.Elem) > ir.Width(widest) {
			widest = t.Elem
		}
	}
	steps, counts := shape(loops.Shape, widest), slices.Clone(loops.Shape)
	for dim := range counts {
		steps[dim] = max(steps[dim], 1)
		counts[dim] = (counts[dim]-1)/steps[dim] + 1
	}
	if count := ir.Vector(counts, ir.I1).Count(); count == 1 || count > maxPieces {
		return nil, b.Decline("it would make %s", ir.Plural(int(count), "tile"))
	}
	for position := range vector.Positions(counts) {
		var t tile
		for dim, i := range position {
			offset := i * steps[dim]
			t.offsets = append(t.offsets, offset)
			t.sizes = append(t.sizes, min(steps[dim], loops.Shape[dim]-offset))
		}
		tiles = append(tiles, t)
	}
	return tiles, true
}

// cut returns a tile of v. A scalar or nil stays as it is.
func (b builder) cut(v *ir.Value, t tile) *ir.Value {
	if v == nil || vector.TypeOf(v) == nil {
		return v
	}
	return vector.NewExtractSlice(&b.Builder, v, t.offsets, t.sizes)
}

// paste is the inverse of cut.
func (b builder) paste(piece, v *ir.Value, t tile) *ir.Value {
	if vector.TypeOf(v) == nil {
		return piece
	}
	return vector.NewInsertSlice(&b.Builder, piece, v, t.offsets)
}

func (b builder) unrollElementwise(op *ir.Op, shape TileShape) bool {
	tiles, ok := b.tiles(op, vector.TypeOf(op.Result(0)), shape)
	if !ok {
		return false
	}
	result := b.zero(op.Type())
	for _, t := range tiles {
		var pieces []*ir.Value
		for _, v := range op.Operands() {
			pieces = append(pieces, b.cut(v, t))
		}
		result = b.paste(b.onOperands(op, pieces, ir.Vector(t.sizes, ir.I1)), result, t)
	}
	return b.Replace(op, result)
}

func (b builder) unrollTransfer(op vector.TransferOp, shape TileShape) bool {
	if op.Mask() != nil && (op.Broadcasts() || !slices.IsSorted(maskOrder(op.Map()))) {
		return b.Decline("its mask's dimensions are not those of its vector")
	}
	tiles, ok := b.tiles(op.Op, op.VectorType(), shape)
	if !ok {
		return false
	}
	var result *ir.Value // the vector read or the tensor written so far
	if !op.Writes() {
		result = b.zero(op.Type())
	}
	for _, t := range tiles {
		parts := op.Parts()
		for i, e := range parts.Map.Results {
			if !e.IsConst() {
				dim := e.Position()
				start := affine.Compute(&b.Builder, expr.Dim(0).Plus(t.offsets[i]), ir.MixedOf(parts.Indices[dim]))
				parts.Indices[dim] = arith.ValueOf(&b.Builder, start)
			}
		}
		parts.Mask = b.cut(parts.Mask, t)
		if !op.Writes() {
			result = b.paste(parts.Read(&b.Builder, ir.Vector(t.sizes, op.VectorType().Elem), op.Padding()), result, t)
			continue
		}
		if result != nil {
			parts.Base = result
		}
		result = soleResult(parts.Write(&b.Builder, b.cut(op.Vector(), t)))
	}
	return b.Replace(op.Op, ir.Maybe(result)...)
}

func (b builder) unrollReduction(op *ir.Op, shape TileShape) bool {
	maskable, _ := ir.As[vector.Maskable](op)
	loops := maskable.MaskType() // a mask has a dimension for each loop
	tiles, ok := b.tiles(op, loops, shape)
	if !ok {
		return false
	}
	var loopsOf [][]int // of each operand; the last is the accumulator
	if reduction, ok := ir.As[vector.MultiReductionOp](op); ok {
		all := shapes.Iota(0, loops.Rank())
		loopsOf = [][]int{all, shapes.Without(all, reduction.Reduced())}
	} else {
		for _, m := range (vector.ContractOp{Op: op}).Maps() {
			loopsOf = append(loopsOf, m.DimPositions())
		}
	}
	last := len(loopsOf) - 1
	acc := op.Operand(last)
	for _, t := range tiles {
		pieces := append(slices.Clone(op.Operands()[:last]), acc)
		for i, v := range pieces {
			pieces[i] = b.cut(v, t.along(loopsOf[i]))
		}
		part := b.Remake(op, pieces, []ir.Type{pieces[last].Type()}).Result(0)
		acc = b.paste(part, acc, t.along(loopsOf[last]))
	}
	return b.Replace(op, acc)
}
