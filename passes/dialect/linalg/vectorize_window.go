package linalg

import (
	"errors"
	"slices"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/vector"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

func isWindowed(s linalg.Structured) bool {
	return slices.Contains(linalg.Windowed(), s.Def) || s.Is(linalg.Conv1D) || s.Is(linalg.Conv2D) || s.Is(linalg.Conv3D)
}

// A window is a convolution or pooling along one dimension. Its vectors are in the order
// batch, width, channel; and those of its filter in the order width, channel, feature.
type window struct {
	*ir.Builder
	linalg.Structured
	Vectorization
	axis             int // of the width in the image and the output
	masked           bool
	taps             int64
	stride, dilation int64
}

// vectorizeWindowed unrolls the taps of the filter. Each meets a shifted slice of the image.
func vectorizeWindowed(b *ir.Builder, s linalg.Structured, how Vectorization) ([]*ir.Value, error) {
	slides := slices.DeleteFunc(slices.Clone(s.Maps()[0].Results), func(e *expr.Expr) bool {
		return e.Kind == expr.KindDim
	})
	if len(slides) != 1 || len(s.Ins()) != 2 || shapes.Rank(s.Outs()[0]) > 3 || strings.HasSuffix(s.Name(), "_ncw_cw") {
		return nil, errors.New("only windows along one dimension can be vectorized: tile the others by 1, and decompose it")
	}
	w := window{Builder: b, Structured: s, Vectorization: how, axis: min(1, shapes.Rank(s.Operand(0))-1)}
	if err := w.chooseLanes(); err != nil {
		return nil, err
	}
	along, within := slides[0].LHS, slides[0].RHS
	w.stride, w.dilation = along.LargestKnownDivisor(), within.LargestKnownDivisor()
	w.taps = s.StaticRanges()[slices.Index(expr.UnusedDims(s.Maps()[0].WithResults(within)), false)]
	image := w.reordered(w.read(0), 0, 2, 1)
	var filter *ir.Value
	if s.Uses(1) {
		filter = w.reordered(w.read(1), 2, 1, 0)
	}
	sum := w.reordered(w.slide(image, filter, w.reordered(w.read(2), 0, 2, 1)), 0, 2, 1)
	return w.access(s.Outs()[0], vector.TypeOf(sum),
		func(t vector.Transfer) *ir.Op { return t.Write(b, sum) }).Results(), nil
}

// chooseLanes sets a vector size for each loop. Only the channels of a depthwise convolution may be dynamic.
func (w *window) chooseLanes() error {
	const channels = 2
	ranges, given := w.StaticRanges(), w.Sizes
	w.masked = strings.Contains(w.Name(), "depthwise") && ranges[channels] == ir.Dynamic && len(given) == len(ranges)
	if w.masked {
		ranges[channels], w.FlattenDepthwise = max(given[channels].Size, 0), false
	}
	var err error
	w.Sizes, err = cover(nil, ranges)
	if err == nil && w.masked {
		w.Sizes[channels] = given[channels]
	}
	return err
}

// reordered takes a vector between the order of a layout with channels first, and this one's.
func (w window) reordered(v *ir.Value, order ...int64) *ir.Value {
	if strings.Contains(w.Name(), "_ncw") {
		return vector.NewTranspose(w.Builder, v, order...)
	}
	return v
}

func (w window) read(operand int) *ir.Value {
	v, m := w.Operand(operand), w.Maps()[operand]
	dims, elem := expr.Permute(m, w.Sizes), ir.ElemOf(v.Type())
	if at := slices.Index(m.DimPositions(), -1); at >= 0 {
		dims[at].Size = (expr.Permute(w.Maps()[2], w.Sizes)[at].Size-1)*w.stride + (w.taps-1)*w.dilation + 1
	}
	t, padding := vector.Of(dims, elem), arith.Number(w.Builder, elem, 0)
	return w.access(v, t, func(read vector.Transfer) *ir.Op { return read.Read(w.Builder, t, padding).Op() }).Result(0)
}

func (w window) access(v *ir.Value, t *ir.VectorType, build func(vector.Transfer) *ir.Op) *ir.Op {
	transfer := vector.Transfer{Base: v, Indices: origin(w.Builder, v)}
	if w.masked {
		return mover{w.Builder, true}.access(transfer, v, vector.DimsOf(t), build)
	}
	return build(transfer)
}

// slide works on the whole width at once if the stride is 1, and else on one column at a time.
func (w window) slide(image, filter, sum *ir.Value) *ir.Value {
	width, step := shapes.Of(sum)[w.axis], int64(1)
	if w.stride == 1 {
		step = width
	}
	offsets := func(column int64) []int64 {
		list := make([]int64, shapes.Rank(sum))
		list[w.axis] = column
		return list
	}
	columns := func(v *ir.Value, start int64) *ir.Value {
		sizes := slices.Clone(shapes.Of(v))
		sizes[w.axis] = step
		return vector.NewExtractSlice(w.Builder, v, offsets(start), sizes)
	}
	var parts []*ir.Value
	for column := int64(0); column < width; column += step {
		parts = append(parts, columns(sum, column))
	}
	for tap := range w.taps {
		var weights *ir.Value
		if filter != nil {
			weights = vector.NewExtract(w.Builder, filter, tap)
		}
		for i := range parts {
			parts[i] = w.accumulate(columns(image, int64(i)*step*w.stride+tap*w.dilation), weights, parts[i])
		}
	}
	for i, part := range parts {
		sum = vector.NewInsertSlice(w.Builder, part, sum, offsets(int64(i)*step))
	}
	return sum
}

// converted converts a vector as the region converts an element of one operand.
func (w window) converted(v *ir.Value, operand int) *ir.Value {
	for arg := w.Body().Arg(operand); arg.SoleUse().Op.NumOperands() == 1; {
		cast := arg.SoleUse().Op
		v, arg = w.Remake(cast, one(v), []ir.Type{ir.WithElem(v.Type(), cast.Type())}).Result(0), cast.Result(0)
	}
	return v
}

func (w window) accumulate(pixels, weights, sum *ir.Value) *ir.Value {
	combiner := w.Yielded()[0].Op()
	kind, _ := vector.KindFor(combiner.Def)
	switch {
	case weights == nil:
		return w.Make(combiner.Def, w.converted(pixels, 0), sum)
	case shapes.Rank(weights) == 1:
		return w.depthwise(pixels, weights, sum)
	}
	pixels, weights = w.converted(pixels, 0), w.converted(weights, 1)
	if !isVector(weights) {
		return vector.NewOuterProduct(w.Builder, kind, pixels, weights, sum)
	}
	maps := []*expr.Map{expr.ProjectionMap(4, []int{0, 1, 3}), expr.ProjectionMap(4, []int{3, 2}),
		expr.ProjectionMap(4, []int{0, 1, 2})}
	return vector.NewContract(w.Builder, kind, pixels, weights, sum, maps, []bool{false, false, false, true})
}

func (w window) depthwise(pixels, weights, sum *ir.Value) *ir.Value {
	t := vector.TypeOf(sum)
	if w.FlattenDepthwise {
		flat := ir.Vector([]int64{t.Shape[0], t.Shape[1] * t.Shape[2]}, t.Elem)
		pixels = w.MakeAs(vector.ShapeCast, ir.WithElem(flat, ir.ElemOf(pixels.Type())), pixels)
		sum = w.MakeAs(vector.ShapeCast, flat, sum)
		weights = vector.NewShuffle(w.Builder, weights, weights, slices.Repeat(shapes.Iota(0, t.Shape[2]), int(t.Shape[1])))
	}
	pixels, weights = w.converted(pixels, 0), w.MakeAs(vector.Broadcast, sum.Type(), w.converted(weights, 1))
	if ir.Is[*ir.FloatType](t.Elem) {
		sum = w.Make(vector.FMA, pixels, weights, sum)
	} else {
		sum = w.Make(w.Yielded()[0].Op().Def, w.Make(arith.MulI, pixels, weights), sum)
	}
	if w.FlattenDepthwise {
		return w.MakeAs(vector.ShapeCast, t, sum)
	}
	return sum
}
