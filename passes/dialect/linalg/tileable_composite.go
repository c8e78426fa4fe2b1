package linalg

import (
	"errors"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
	"github.com/irscope/irscope/passes/tiling"
)

// This file tiles the softmax and the Winograd transforms. Each has loops that can't be cut.

// remakeOn inserts a copy of an op with another input and output, which are its first two operands.
func remakeOn(b *ir.Builder, op *ir.Op, in, out *ir.Value) (*ir.Op, []*ir.Value) {
	var resultTypes []ir.Type
	if op.NumResults() > 0 {
		resultTypes = []ir.Type{out.Type()}
	}
	smaller := b.Remake(op, append([]*ir.Value{in, out}, op.Operands()[2:]...), resultTypes)
	return smaller, smaller.Results()
}

type tiledSoftmax struct {
	tiling.ByOutput
	linalg.SoftmaxOp
}

func tileSoftmax(op *ir.Op) tiling.Tileable {
	softmax := linalg.SoftmaxOp{Op: op}
	return tiledSoftmax{tiling.ByOutput{Out: softmax.Output()}, softmax}
}

func (s tiledSoftmax) Loops() []tiling.Loop {
	loops := s.ByOutput.Loops()
	loops[s.Dimension()].IsReduction = true
	return loops
}

var errPartialRow = errors.New("each element of a softmax depends on its whole row, so that dimension can't be cut")

func (s tiledSoftmax) Check(cut []bool) error {
	if cut[s.Dimension()] {
		return errPartialRow
	}
	return nil
}

func (s tiledSoftmax) Cover(b *ir.Builder, result int, slice shapes.Slice) (tiling.Box, error) {
	dim := int(s.Dimension())
	size := slice.Sizes[dim]
	isStaticRow := size.IsInt(shapes.Of(s.Output())[dim])
	isMeasuredRow := size.Value != nil && tensor.IsDimOf(size.Value, s.Result(0), dim)
	if !isStaticRow && !isMeasuredRow {
		return tiling.Box{}, errPartialRow
	}
	return s.ByOutput.Cover(b, result, slice)
}

func (s tiledSoftmax) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	in := tensor.SliceOf(b, s.InputValue(), tile.Slice(), nil)
	out := tensor.SliceOf(b, outs[0], tile.Slice(), nil)
	return remakeOn(b, s.Op, in, out)
}

// A tiledWinograd has a loop for each dimension of its domain, which is one of:
//
//	the filter:                        [filter, height, width, channel]
//	an image in the Winograd domain:   [height, width, tile row, tile column, batch, channel]
//
// The height and width are those of one transform, and can't be cut.
type tiledWinograd struct{ linalg.WinogradOp }

func tileWinograd(op *ir.Op) tiling.Tileable { return tiledWinograd{linalg.WinogradOp{Op: op}} }

func (w tiledWinograd) domain() *ir.Value {
	if w.Is(linalg.WinogradInput) {
		return w.Output()
	}
	return w.InputValue()
}

func (w tiledWinograd) Loops() []tiling.Loop                 { return make([]tiling.Loop, shapes.Rank(w.domain())) }
func (w tiledWinograd) Ranges(b *ir.Builder) []ir.Mixed      { return tensor.SizesOf(b, w.domain()) }
func (w tiledWinograd) Destinations(*ir.Builder) []*ir.Value { return one(w.Output()) }

func (w tiledWinograd) Check(cut []bool) error {
	height := 0
	if w.Is(linalg.WinogradFilter) {
		height = 1
	}
	if cut[height] || cut[height+1] {
		return errors.New("the height and width of one transform can't be cut")
	}
	return nil
}

func (tiledWinograd) Cover(*ir.Builder, int, shapes.Slice) (tiling.Box, error) {
	return tiling.Box{}, errors.New("a Winograd transform can't be computed from a slice of its result")
}

// counterpart returns what a tile stands for in the operand that is not the domain.
func (w tiledWinograd) counterpart(b *ir.Builder, tile tiling.Box) shapes.Slice {
	if w.Is(linalg.WinogradFilter) {
		const filter, height, width, channel = 0, 1, 2, 3
		transformSizes := shapes.Statics(shapes.Of(w.Output())[:2])
		offsets := shapes.Select(tile.Offsets, []int{height, width, channel, filter})
		return shapes.Contiguous(offsets, append(transformSizes, tile.Sizes[channel], tile.Sizes[filter]))
	}
	const row, column, batch, channel = 2, 3, 4, 5
	order := []int{batch, row, column, channel}
	image := tiling.Box{Offsets: shapes.Select(tile.Offsets, order), Sizes: shapes.Select(tile.Sizes, order)}
	step, filterSize := w.Sizes()
	var overlap int64
	if w.Is(linalg.WinogradInput) {
		overlap = filterSize - 1
	}
	inPixels := func(tiles ir.Mixed, more int64) ir.Mixed {
		return ir.Mixed{Value: affine.ComposedApply(b, expr.NewMap(1, 0, expr.Dim(0).Times(step).Plus(more)), tiles)}
	}
	for axis := range 2 {
		if isTransformed := shapes.Of(w.domain())[axis] != 1; isTransformed {
			image.Offsets[1+axis] = inPixels(image.Offsets[1+axis], 0)
			image.Sizes[1+axis] = inPixels(image.Sizes[1+axis], overlap)
		}
	}
	return image.Slice()
}

func (w tiledWinograd) Place(b *ir.Builder, _ int, tile tiling.Box) shapes.Slice {
	if w.Is(linalg.WinogradInput) {
		return tile.Slice()
	}
	return w.counterpart(b, tile)
}

func (w tiledWinograd) Compute(b *ir.Builder, tile tiling.Box, outs []*ir.Value) (*ir.Op, []*ir.Value) {
	used := tile.Slice()
	if w.Is(linalg.WinogradInput) {
		used = w.counterpart(b, tile)
	}
	in := tensor.SliceOf(b, w.InputValue(), used, nil)
	out := tensor.SliceOf(b, outs[0], w.Place(b, 0, tile), nil)
	return remakeOn(b, w.Op, in, out)
}
