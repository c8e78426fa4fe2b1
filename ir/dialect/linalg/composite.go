package linalg

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/shapes"
)

// The ops in this file stand for several loop nests.

const oneInputFormat = "`ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)` "

// Softmax normalizes exponentials along a dimension.
var Softmax = ops.Add(&ir.OpDef{
	Name:    "linalg.softmax",
	Summary: "The exponential of each element, divided by the sum of those along one dimension.",
	Inputs:  []ir.Param{{Name: "input", Type: ir.AnyShaped}, {Name: "output", Type: ir.AnyShaped}},
	Results: []ir.Param{{Name: "results", Type: ir.RankedTensor, Arity: ir.Variadic}},
	Attrs:   []ir.AttrParam{{Name: "dimension", Kind: ir.I64Kind}},
	Traits:  ir.SameShape | ir.SameElementType,
	Format:  "attr-dict `dimension` `(` $dimension `)` " + oneInputFormat + "(`->` type($results)^)?",
	View:    ir.ViewAs[SoftmaxOp],
})

// SoftmaxOp is a view of a [Softmax].
type SoftmaxOp struct{ *ir.Op }

func (SoftmaxOp) InitRange() (start, end int) { return 1, 2 }
func (s SoftmaxOp) ReifySizes(b *ir.Builder, _ int) []ir.Mixed {
	return tensor.SizesOf(b, s.InputValue())
}

func (s SoftmaxOp) Effects() []ir.Effect {
	if tensor.Is(s.Output()) {
		return nil
	}
	return []ir.Effect{{Kind: ir.Read, On: s.InputValue()}, {Kind: ir.Read | ir.Write, On: s.Output()}}
}

func (s SoftmaxOp) Verify() error {
	if dim, rank := s.Dimension(), shapes.Rank(s.InputValue()); dim < 0 || dim >= int64(rank) {
		return s.Errorf("works along dimension %d, but the rank is %d", dim, rank)
	}
	return verifyDestinations(s.Op, s.Operands()[1:])
}

// The three steps around the matrix products of a Winograd convolution.
var (
	WinogradFilter = winograd("filter", "Takes the filter of a convolution into the Winograd domain.")
	WinogradInput  = winograd("input", "Takes the tiles of an image into the Winograd domain.")
	WinogradOutput = winograd("output", "Takes the tiles of a convolution's result out of the Winograd domain.")
)

var winogradSizes = &ir.Enum{Storage: ir.I32, Cases: []string{"F_2_3", "F_4_3", "F_2_5"}}

func winograd(step, summary string) *ir.OpDef {
	return ops.Add(&ir.OpDef{
		Name:    "linalg.winograd_" + step + "_transform",
		Summary: summary,
		Inputs:  []ir.Param{{Name: "input", Type: ir.RankedTensor}, {Name: "output", Type: ir.RankedTensor}},
		Results: []ir.Param{{Name: "result", Type: ir.SameAs("output")}},
		Attrs:   []ir.AttrParam{{Name: "fmr", Kind: winogradSizes.Kind()}},
		Traits:  ir.SameElementType | ir.PureIfStatic,
		Format:  "attr-dict `fmr` `(` $fmr `)` " + oneInputFormat + "`->` type($result)",
		View:    ir.ViewAs[WinogradOp],
	})
}

// WinogradOp is a view of a [WinogradFilter], [WinogradInput] or [WinogradOutput].
type WinogradOp struct{ *ir.Op }

// Sizes returns the width of a tile of the output, and that of the filter.
func (w WinogradOp) Sizes() (tile, filter int64) {
	sizes := [...]struct{ tile, filter int64 }{{2, 3}, {4, 3}, {2, 5}}[w.Fmr()]
	return sizes.tile, sizes.filter
}

func (WinogradOp) InitRange() (start, end int) { return 1, 2 }

func (w WinogradOp) Verify() error {
	in, out := shapes.Of(w.InputValue()), shapes.Of(w.Output())
	want := w.outputShape(in, out)
	if want == nil {
		return w.Errorf("can't take %v with the tile and filter sizes %s", w.InputValue().Type(), winogradSizes.Keywords(w.Fmr()))
	}
	if !slices.EqualFunc(want, out, ir.CompatibleSizes) {
		return w.Errorf("needs an output of the sizes %s, but has %v", shapes.Text(want), w.Output().Type())
	}
	return nil
}

// outputShape returns nil if the input is unfit. A height or width of 1 is not transformed.
// With tiles of m, a filter of r, and alpha = m + r - 1:
//
//	filter:  [filters, r, r, channels]                        -> [alpha, alpha, channels, filters]
//	input:   [batch, height, width, channels]                 -> [alpha, alpha, rows, columns, batch, channels]
//	output:  [alpha, alpha, rows, columns, batch, filters]    -> [batch, m·rows, m·columns, filters]
func (w WinogradOp) outputShape(in, out []int64) []int64 {
	m, r := w.Sizes()
	alpha := m + r - 1
	var want []int64
	switch {
	case w.Is(WinogradFilter) && len(in) == 4 && (in[1] == r || in[2] == r):
		want = []int64{1, 1, in[3], in[0]}
		for axis, size := range in[1:3] {
			if size == r {
				want[axis] = alpha
			} else if size != 1 {
				return nil
			}
		}
	case w.Is(WinogradInput) && len(in) == 4 && len(out) == 6:
		want = []int64{alpha, alpha, in[1], in[2], in[0], in[3]}
		for axis, size := range in[1:3] {
			if out[axis] == 1 {
				want[axis] = 1
			} else if size != ir.Dynamic {
				want[2+axis] = (size - (r - 1)) / m
			}
		}
	case w.Is(WinogradOutput) && len(in) == 6:
		want = []int64{in[4], in[2], in[3], in[5]}
		for axis, size := range in[:2] {
			if ir.CompatibleSizes(size, alpha) {
				want[1+axis] = ir.MulSizes(m, in[2+axis])
			} else if size != 1 {
				return nil
			}
		}
	}
	return want
}
