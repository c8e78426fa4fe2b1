package linalg

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/linalg"
)

// Padding, packing and promotion all give an op more trips, on zeros. This file says when that does no harm.
// The extra trips of a parallel loop compute elements that are thrown away. Those of a reduction go into the result,
// so they must add nothing to it: 0 * 0 in a sum of products does not, but 0 in a maximum may.

var errZerosCount = errors.New("zeros would change a reduction that is not a sum of products")

// checkPure says why the region of s can't run on made-up elements, if it can't.
func checkPure(s linalg.Structured) error {
	for op := range s.Body().Ops() {
		if !ir.IsPure(op) {
			return fmt.Errorf("'%s' might trap or have an effect on the padding", op.Name())
		}
	}
	return nil
}

// keepsZero reports whether a structured op only adds to its outputs, and adds nothing where its inputs are zero.
func keepsZero(s linalg.Structured) bool {
	// An operand is padded wherever any reduction is, only if all of them index it.
	zeros := map[*ir.Value]bool{}
	for i, m := range s.Maps() {
		lacks := func(loop int) bool { return m.ResultOfDim(loop) < 0 }
		zeros[s.Body().Arg(i)] = !slices.ContainsFunc(s.Loops(linalg.Reduction), lacks)
	}
	isZero := func(v *ir.Value) bool { return zeros[v] }
	for op := range s.Body().Ops() {
		switch {
		case op.Is(arith.MulF): // zero times infinity is no zero
			zeros[op.Result(0)] = isZero(op.Operand(0)) && isZero(op.Operand(1))
		case op.Is(arith.MulI) || ir.Implements[arith.CastOp](op.Def):
			zeros[op.Result(0)] = slices.ContainsFunc(op.Operands(), isZero)
		}
	}
	for i := range s.Outs() {
		combiner := combinerOf(s, i)
		isSum := combiner.Is(arith.AddF) || combiner.Is(arith.AddI)
		if !isSum || !slices.ContainsFunc(combiner.Operands(), isZero) {
			return false
		}
	}
	return true
}

// zeroFor returns the zero to pad the operand of an argument with. The terms that padding
// adds to a sum of floats must be -0, so the first factor gets that, and the others get 0.
func zeroFor(s linalg.Structured, arg *ir.Value) ir.Attr {
	if arg.Index() == 0 && !s.IsParallel() && ir.Is[*ir.FloatType](arg.Type()) {
		return arith.Neutral(arith.AddF, arg.Type())
	}
	return ir.Number(arg.Type(), 0)
}
