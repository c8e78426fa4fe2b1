package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// A bf16 and an f8E8M0FNU are each some of the bits of an f32, so a machine without them can convert with integer ops:
//
//	f32          sign | 8 of exponent | 23 of fraction
//	bf16         sign | 8 of exponent | 7 of fraction
//	f8E8M0FNU           8 of exponent

var bf16Expansions = withConstants(
	&rewrite.Pattern{
		Name: "expand-bf16-extf", Root: arith.ExtF, Apply: widenBF16,
		Doc: "A bf16 is the high half of an f32.",
	},
	&rewrite.Pattern{
		Name: "expand-bf16-truncf", Root: arith.TruncF, Apply: narrowToBF16,
		Doc: "Round to the high half of the bits, with ties to even.",
	},
)

func widenBF16(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, x := &rw.Builder, arith.CastOp{Op: op}.In()
	if ir.ElemOf(x.Type()) != ir.BF16 || ir.ElemOf(op.Type()) != ir.F32 {
		return rw.Decline("it is not from bf16 to f32")
	}
	bits := arith.CastElements(b, arith.ExtUI, ir.I32, bitsOf(b, x))
	moved := arith.WithNumber(b, arith.ShLI, bits, 16)
	return rw.Replace(op, arith.CastElements(b, arith.Bitcast, ir.F32, moved))
}

func narrowToBF16(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, x := &rw.Builder, arith.CastOp{Op: op}.In()
	_, roundsSpecially := arith.RoundingOf(op)
	if ir.ElemOf(x.Type()) != ir.F32 || ir.ElemOf(op.Type()) != ir.BF16 || roundsSpecially {
		return rw.Decline("it is not from f32 to bf16, in the default rounding mode")
	}
	// Just under half of the last place is added, or exactly half if that place is odd. A
	// carry into the exponent is right too.
	const underHalf, quietNaN = 0x7fff, 0x7fc0
	highHalf := func(v *ir.Value) *ir.Value { return arith.WithNumber(b, arith.ShRUI, v, 16) }
	bits := bitsOf(b, x)
	isOdd := arith.WithNumber(b, arith.AndI, highHalf(bits), 1)
	biased := b.Make(arith.AddI, bits, arith.WithNumber(b, arith.AddI, isOdd, underHalf))
	rounded := arith.CastElements(b, arith.TruncI, ir.I16, highHalf(biased))
	wasNaN := arith.CompareF(b, scalar.FUNE, x, x)
	result := b.Make(arith.Select, wasNaN, arith.Number(b, rounded.Type(), quietNaN), rounded)
	return rw.Replace(op, arith.CastElements(b, arith.Bitcast, ir.BF16, result))
}

const f32Fraction = 23 // bits

var scaleExpansions = withConstants(
	&rewrite.Pattern{
		Name: "expand-f8e8m0-extf", Root: arith.ExtF, Apply: widenScale,
		Doc: "An f8E8M0FNU is the exponent of an f32.",
	},
)

func widenScale(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, x := &rw.Builder, arith.CastOp{Op: op}.In()
	if !hasFormat(x.Type(), num.F8E8M0FNU) {
		return rw.Decline("it is not from f8E8M0FNU")
	}
	exponent := arith.CastElements(b, arith.ExtUI, ir.I32, bitsOf(b, x))
	// The least exponent is a subnormal f32 and the greatest is NaN. Both have the first bit
	// of the fraction set. Taking 1 wraps the least round, so that one comparison finds both.
	lessOne := arith.WithNumber(b, arith.SubI, exponent, 1)
	isExtreme := arith.Compare(b, scalar.UGE, lessOne, arith.Number(b, exponent.Type(), 254))
	fraction := arith.WithNumber(b, arith.ShLI, arith.CastElements(b, arith.ExtUI, ir.I32, isExtreme), f32Fraction-1)
	bits := b.Make(arith.OrI, arith.WithNumber(b, arith.ShLI, exponent, f32Fraction), fraction)
	result := arith.CastElements(b, arith.Bitcast, ir.F32, bits)
	switch to := ir.ElemOf(op.Type()); {
	case ir.Width(to) > 32:
		result = arith.CastElements(b, arith.ExtF, to, result)
	case to != ir.F32:
		result = arith.CastElements(b, arith.TruncF, to, result)
	}
	return rw.Replace(op, result)
}
