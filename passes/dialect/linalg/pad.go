package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
	"github.com/irscope/irscope/ir/dialect/tensor"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/shapes"
	tensorpasses "github.com/irscope/irscope/passes/dialect/tensor"
)

// Tiling leaves a last tile that may be short, so the op in the loop has dynamic sizes, and can't be vectorized without
// masks. Padding gives every tile the static size of the largest, and cuts the result back:
//
//	%n = affine.min (10 - %i, 4)                   %pa = tensor.pad %a high[4 - %n] : tensor<4xf32>
//	%r = linalg.exp ins(%a) outs(%b)               %pb = tensor.pad %b high[4 - %n] : tensor<4xf32>
//	  : tensor<?xf32>                              %pr = linalg.exp ins(%pa) outs(%pb)
//	                                               %r = tensor.extract_slice %pr[0] [%n]
//
// The largest size is a bound that the affine ops and loops around the tile prove.

// Padding says how to pad the operands of a structured op.
type Padding struct {
	// Values has the value for each operand. They must not change what the op computes: 0 will do for sums of products.
	Values []ir.Attr
	// Loops are those to pad, each to the most trips that it may have, rounded up to its Multiple if it has one.
	Loops, Multiples []int64
	// Keep marks the operands to copy even if they need no padding.
	Keep []int64
	// CopyBack, if not nil, is the op that puts each result in the original output: a linalg.copy, or one
	// that takes a source and a dest.
	CopyBack *ir.OpDef
}

// Padded is what [Pad] leaves.
type Padded struct {
	Op           *ir.Op
	Pads, Copies []*ir.Op
}

// mostOf returns the greatest value that a size may have, if the affine ops and loops that it comes from bound it.
func mostOf(size ir.Mixed) (most int64, known bool) {
	if n, known := size.Int(); known || size.Value.Op() == nil {
		return n, known
	}
	x := dependence.At(size.Value.Op())
	bounds, _ := x.Bounds(x.Mixed(size))
	return bounds.Max, bounds.HasMax
}

// boundOf is [mostOf] for a dimension of a tensor or buffer.
func boundOf(v *ir.Value, dim int) (int64, bool) {
	for shapes.Of(v)[dim] == ir.Dynamic && tensor.DestinationOf(v) != nil {
		v = tensor.DestinationOf(v).Value()
	}
	if sized, ok := ir.DefinedBy[shapes.Sized](v); ok {
		return mostOf(sized.ResultSizes()[dim])
	}
	if empty, ok := ir.DefinedBy[tensor.EmptyOp](v); ok {
		return mostOf(empty.Sizes()[dim])
	}
	return shapes.Of(v)[dim], shapes.Of(v)[dim] != ir.Dynamic
}

// Pad replaces a structured op by one on padded operands, whose results are cut back.
func Pad(rw *rewrite.Rewriter, s linalg.Structured, how Padding) (padded Padded, err error) {
	if !s.OnTensors() || len(how.Values) != s.NumOperands() || !shapes.AreDistinctDims(how.Loops, s.NumLoops()) {
		return padded, errors.New("it must be on tensors, and get a padding value for each operand and distinct loops to pad")
	}
	b, operands := &rw.Builder, slices.Clone(s.Operands())
	rw.At = ir.After(s.Op)
	for i, p := range draftOf(s).ports() {
		operands[i], err = how.padOperand(b, p)
		if err != nil {
			return padded, fmt.Errorf("operand #%d %w", i, err)
		}
		if operands[i] != p.value {
			padded.Pads = append(padded.Pads, operands[i].Op())
		}
	}
	var resultSizes [][]ir.Mixed
	for i := range s.Outs() {
		resultSizes = append(resultSizes, s.ReifySizes(b, i))
	}
	padded.Op = b.Remake(s.Op, operands, ir.TypesOf(operands[len(s.Ins()):]))
	b.CloneRegion(s.Region(0), padded.Op.Region(0), nil, nil)
	if !tensorpasses.IsValid(padded.Op) {
		return padded, errors.New("its padded operands would not fit each other")
	}
	results := slices.Clone(padded.Op.Results())
	for i, out := range s.Outs() {
		cut := tensor.NewExtractSlice(b, results[i], shapes.Leading(resultSizes[i]), nil)
		results[i] = tensor.CastTo(b, out.Type(), cut)
		if how.CopyBack != nil {
			results[i] = how.copyBack(b, results[i], out)
			padded.Copies = append(padded.Copies, results[i].Op())
		}
	}
	rw.Replace(s.Op, results...)
	return padded, nil
}

func (how Padding) copyBack(b *ir.Builder, result, out *ir.Value) *ir.Value {
	if how.CopyBack == linalg.Copy {
		return linalg.NewCopy(b, result, out).Result(0)
	}
	return b.MakeAs(how.CopyBack, out.Type(), result, out)
}

// multipleFor returns what the size of a dimension is rounded up to a multiple of, or 0 if its index has no loop to pad.
func (how Padding) multipleFor(index *expr.Expr) (multiple int64) {
	for i, loop := range how.Loops {
		if !index.UsesDim(int(loop)) {
			continue
		}
		multiple = max(multiple, 1)
		if i < len(how.Multiples) {
			multiple *= max(how.Multiples[i], 1)
		}
	}
	return multiple
}

// padOperand returns an operand with its border, or as it is if it needs none.
func (how Padding) padOperand(b *ir.Builder, p port) (*ir.Value, error) {
	shape := slices.Clone(linalg.ShapeOf(p.value))
	high := shapes.Repeat(0, len(shape))
	for dim, index := range p.at.Results {
		multiple := how.multipleFor(index)
		if multiple == 0 {
			continue
		}
		size := expr.Dim(0)
		paddedSize := size.CeilDiv(expr.Const(multiple)).Times(multiple)
		if most, known := boundOf(p.value, dim); known {
			shape[dim] = num.CeilDiv(most, multiple) * multiple
			paddedSize = expr.Const(shape[dim])
		}
		high[dim] = affine.Compute(b, paddedSize.Sub(size), tensor.SizeOf(b, p.value, dim))
	}
	keep := isSet(how.Keep, p.arg.Index())
	isNeeded := keep || !shapes.AllAre(high, 0)
	if !tensor.Is(p.value) || !isNeeded {
		return p.value, nil
	}
	value, ok := how.Values[p.arg.Index()].(ir.TypedAttr)
	if !ok || value.Type() != p.arg.Type() {
		return nil, fmt.Errorf("needs a padding value of type %v", p.arg.Type())
	}
	filler := arith.NewConstant(b, value)
	pad := tensor.NewPad(b, tensor.WithShape(p.value, shape), p.value, shapes.Repeat(0, len(shape)), high, keep)
	tensor.YieldEverywhere(b, pad.Op, filler)
	return pad.Result(0), nil
}
