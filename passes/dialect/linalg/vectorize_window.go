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
	"github.com/irscope/irscope/ir/syntax"
)

// A convolution indexes its image by a sum of two loops, so no transfer can give it a lane for each point. Instead the
// image is read once, and the loop over the taps of the filter is unrolled. Each tap meets a shifted slice of the image:
//
//	out[w] += image[w + t] * filter[t]          sum = out
//	  for w in 0..4, t in 0..2                  sum += image[0..4] * filter[0]
//	                                            sum += image[1..5] * filter[1]
//
// With channels and features, each of those steps is a contraction. A pooling has no filter to multiply by.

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
	taps             int64 // the width of the filter
	stride, dilation int64
}

// The operands of a window.
const imageOperand, filterOperand, outputOperand = 0, 1, 2

// vectorizeWindowed unrolls the taps of the filter. Each meets a shifted slice of the image.
func vectorizeWindowed(b *ir.Builder, s linalg.Structured, how Vectorization) ([]*ir.Value, error) {
	isPlain := func(e *expr.Expr) bool { return e.Kind == expr.KindDim }
	sliding := slices.DeleteFunc(slices.Clone(s.Maps()[imageOperand].Results), isPlain)
	isQuantized := len(s.Ins()) != 2
	hasOtherLayout := shapes.Rank(s.Out()) > 3 || strings.HasSuffix(s.Name(), "_ncw_cw")
	if len(sliding) != 1 || isQuantized || hasOtherLayout {
		return nil, errors.New("only windows along one dimension can be vectorized: tile the others by 1, and decompose it")
	}
	if named, _ := ir.As[syntax.PartlyCustom](s.Op); !named.HasCustomForm() {
		return nil, errors.New("its region is not the one that its name implies")
	}
	w := window{Builder: b, Structured: s, Vectorization: how, axis: min(1, shapes.Rank(s.Operand(imageOperand))-1)}
	if err := w.chooseLanes(); err != nil {
		return nil, err
	}
	// The index that slides is column * stride + tap * dilation.
	columnTerm, tapTerm := sliding[0].LHS, sliding[0].RHS
	w.stride, w.dilation = columnTerm.LargestKnownDivisor(), tapTerm.LargestKnownDivisor()
	tapLoop := slices.IndexFunc(shapes.Iota(0, s.NumLoops()), tapTerm.UsesDim)
	w.taps = s.StaticRanges()[tapLoop]

	image := w.reordered(w.read(imageOperand), 0, 2, 1)
	var filter *ir.Value
	if s.Uses(filterOperand) {
		filter = w.reordered(w.read(filterOperand), 2, 1, 0)
	}
	sum := w.reordered(w.read(outputOperand), 0, 2, 1)
	sum = w.reordered(w.slide(image, filter, sum), 0, 2, 1)
	write := func(t vector.Transfer) *ir.Op { return t.Write(b, sum) }
	return w.access(s.Out(), vector.TypeOf(sum), write).Results(), nil
}

// chooseLanes sets a vector size for each loop. Only the channels of a depthwise convolution may be dynamic.
func (w *window) chooseLanes() error {
	const channels = 2
	ranges, given := w.StaticRanges(), w.Sizes
	w.masked = strings.Contains(w.Name(), "depthwise") && ranges[channels] == ir.Dynamic && len(given) == len(ranges)
	if w.masked {
		ranges[channels] = max(given[channels].Size, 0)
		w.FlattenDepthwise = false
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

// read returns all that the op uses of an operand.
func (w window) read(operand int) *ir.Value {
	v, m := w.Operand(operand), w.Maps()[operand]
	dims, elem := expr.Permute(m, w.Sizes), ir.ElemOf(v.Type())
	if sliding := slices.Index(m.DimPositions(), -1); sliding >= 0 {
		columns := expr.Permute(w.Maps()[outputOperand], w.Sizes)[sliding].Size
		dims[sliding].Size = (columns-1)*w.stride + (w.taps-1)*w.dilation + 1
	}
	t := vector.Of(dims, elem)
	padding := arith.Number(w.Builder, elem, 0)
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
			column := int64(i) * step
			pixels := columns(image, column*w.stride+tap*w.dilation)
			parts[i] = w.accumulate(pixels, weights, parts[i])
		}
	}
	for i, part := range parts {
		sum = vector.NewInsertSlice(w.Builder, part, sum, offsets(int64(i)*step))
	}
	return sum
}

// converted converts a vector as the region converts an element of one operand.
func (w window) converted(v *ir.Value, operand int) *ir.Value {
	user := w.Body().Arg(operand).SoleUse().Op
	for user.NumOperands() == 1 { // a cast
		v = w.Remake(user, one(v), []ir.Type{ir.WithElem(v.Type(), user.Type())}).Result(0)
		user = user.Result(0).SoleUse().Op
	}
	return v
}

// accumulate adds to a part of the output what one tap makes of the pixels that it meets.
func (w window) accumulate(pixels, weights, sum *ir.Value) *ir.Value {
	combiner := w.Yielded()[0].Op()
	if weights == nil { // a pooling
		return w.Make(combiner.Def, w.converted(pixels, imageOperand), sum)
	}
	if shapes.Rank(weights) == 1 {
		return w.depthwise(pixels, weights, sum)
	}
	kind, _ := vector.KindFor(combiner.Def)
	pixels, weights = w.converted(pixels, imageOperand), w.converted(weights, filterOperand)
	if !isVector(weights) {
		return vector.NewOuterProduct(w.Builder, kind, pixels, weights, sum)
	}
	const batch, column, feature, channel, loops = 0, 1, 2, 3, 4
	maps := []*expr.Map{
		expr.ProjectionMap(loops, []int{batch, column, channel}),
		expr.ProjectionMap(loops, []int{channel, feature}),
		expr.ProjectionMap(loops, []int{batch, column, feature}),
	}
	isSummed := []bool{channel: true}
	return vector.NewContract(w.Builder, kind, pixels, weights, sum, maps, isSummed)
}

// depthwise multiplies each channel by a weight of its own, and sums over none.
func (w window) depthwise(pixels, weights, sum *ir.Value) *ir.Value {
	t := vector.TypeOf(sum)
	if w.FlattenDepthwise {
		batches, columns, channels := t.Shape[0], t.Shape[1], t.Shape[2]
		flat := ir.Vector([]int64{batches, columns * channels}, t.Elem)
		pixels = w.MakeAs(vector.ShapeCast, ir.WithElem(flat, ir.ElemOf(pixels.Type())), pixels)
		sum = w.MakeAs(vector.ShapeCast, flat, sum)
		weights = vector.NewShuffle(w.Builder, weights, weights, slices.Repeat(shapes.Iota(0, channels), int(columns)))
	}
	pixels = w.converted(pixels, imageOperand)
	weights = w.MakeAs(vector.Broadcast, sum.Type(), w.converted(weights, filterOperand))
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
