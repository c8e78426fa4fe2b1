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
)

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
	var sizes [][]ir.Mixed
	for i := range s.Outs() {
		sizes = append(sizes, s.ReifySizes(b, i))
	}
	padded.Op = b.Remake(s.Op, operands, ir.TypesOf(operands[len(s.Ins()):]))
	b.CloneRegion(s.Region(0), padded.Op.Region(0), nil, nil)
	if ir.VerifyOp(padded.Op) != nil || (linalg.Structured{Op: padded.Op}).VerifyRegions() != nil {
		return padded, errors.New("its padded operands would not fit each other")
	}
	results := slices.Clone(padded.Op.Results())
	for i, out := range s.Outs() {
		results[i] = tensor.CastTo(b, out.Type(), tensor.NewExtractSlice(b, results[i], shapes.Leading(sizes[i]), nil))
		switch how.CopyBack {
		case nil:
			continue
		case linalg.Copy:
			results[i] = linalg.NewCopy(b, results[i], out).Result(0)
		default:
			results[i] = b.MakeAs(how.CopyBack, out.Type(), results[i], out)
		}
		padded.Copies = append(padded.Copies, results[i].Op())
	}
	rw.Replace(s.Op, results...)
	return padded, nil
}

func (how Padding) padOperand(b *ir.Builder, p port) (*ir.Value, error) {
	i, shape := p.arg.Index(), slices.Clone(linalg.ShapeOf(p.value))
	keep, high := i < len(how.Keep) && how.Keep[i] != 0, shapes.Repeat(0, len(shape))
	for dim, e := range p.at.Results {
		multiple := int64(0)
		for j, loop := range how.Loops {
			if e.UsesDim(int(loop)) {
				multiple = max(multiple, 1)
				if j < len(how.Multiples) {
					multiple *= max(how.Multiples[j], 1)
				}
			}
		}
		if multiple == 0 {
			continue
		}
		size := tensor.SizeOf(b, p.value, dim)
		target := expr.Dim(0).CeilDiv(expr.Const(multiple)).Times(multiple)
		if most, known := boundOf(p.value, dim); known {
			shape[dim] = num.CeilDiv(most, multiple) * multiple
			target = expr.Const(shape[dim])
		}
		high[dim] = affine.Compute(b, target.Sub(expr.Dim(0)), size)
	}
	if !tensor.Is(p.value) || shapes.AllAre(high, 0) && !keep {
		return p.value, nil
	}
	if value, ok := how.Values[i].(ir.TypedAttr); !ok || value.Type() != p.arg.Type() {
		return nil, fmt.Errorf("needs a padding value of type %v", p.arg.Type())
	}
	filler := arith.NewConstant(b, how.Values[i])
	pad := tensor.NewPad(b, tensor.WithShape(p.value, shape), p.value, shapes.Repeat(0, len(shape)), high, keep)
	tensor.YieldEverywhere(b, pad.Op, filler)
	return pad.Result(0), nil
}
