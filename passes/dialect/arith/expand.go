package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
	"github.com/irscope/irscope/passes"
)

// expand applies each pattern wherever it can, to what the patterns make too, and folds nothing.
func expand(r *passes.Run, patterns *rewrite.Set) error {
	return passes.Local(func(r *passes.Run) {
		patterns := except(r.Reserved(patterns), patterns)
		for before := -1; before != r.Changes; {
			before = r.Changes
			rewrite.Walk(r.Rewriter, r.Op, patterns)
		}
	})(r)
}

// except returns patterns that leave some ops alone.
func except(reserved map[*ir.Op]bool, patterns *rewrite.Set) *rewrite.Set {
	if len(reserved) == 0 {
		return patterns
	}
	var guarded []*rewrite.Pattern
	for _, pattern := range patterns.All() {
		guard := *pattern
		guard.Apply = func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if reserved[op] {
				return rw.Decline("another op needs it as it is")
			}
			return pattern.Apply(rw, op)
		}
		guarded = append(guarded, &guard)
	}
	return rewrite.NewSet(guarded)
}

// Expansions spell out minima, maxima and scaling casts.
var Expansions = []*rewrite.Pattern{
	intExtremum("expand-maxsi", arith.MaxSI, scalar.SGT),
	intExtremum("expand-maxui", arith.MaxUI, scalar.UGT),
	intExtremum("expand-minsi", arith.MinSI, scalar.SLT),
	intExtremum("expand-minui", arith.MinUI, scalar.ULT),
	floatExtremum("expand-maximumf", arith.MaximumF, scalar.FUGT, 1, arith.AndI),
	floatExtremum("expand-minimumf", arith.MinimumF, scalar.FULT, 1, arith.OrI),
	floatExtremum("expand-maxnumf", arith.MaxNumF, scalar.FUGT, 0, nil),
	floatExtremum("expand-minnumf", arith.MinNumF, scalar.FULT, 0, nil),
	{
		Name: "expand-scaling-extf", Root: arith.ScalingExtF, Apply: expandScaling,
		Doc: "Widen the value and the scale, and multiply.",
	},
	{
		Name: "expand-scaling-truncf", Root: arith.ScalingTruncF, Apply: expandScaling,
		Doc: "Divide by the scale, and narrow.",
	},
}

func intExtremum(name string, def *ir.OpDef, wins scalar.IntPredicate) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: "Compare, and select.", Root: def,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			x, y := op.Operand(0), op.Operand(1)
			return rw.Replace(op, rw.Make(arith.Select, arith.Compare(&rw.Builder, wins, x, y), x, y))
		}}
}

// floatExtremum selects the first operand if it wins or either is NaN, but the second if the tested one is NaN.
// The two zeros compare equal; if the op orders them, tie combines their bits into those of the winner.
func floatExtremum(name string, def *ir.OpDef, wins scalar.FloatPredicate, tested int, tie *ir.OpDef) *rewrite.Pattern {
	return &rewrite.Pattern{Name: name, Doc: "Compare and select, and then deal with NaN.", Root: def,
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			b, x, y := &rw.Builder, op.Operand(0), op.Operand(1)
			winner := b.Make(arith.Select, arith.CompareF(b, wins, x, y), x, y)
			if tie != nil && !arith.Allows(op, arith.NoSignedZeros) {
				elem := ir.ElemOf(op.Type())
				integer := ir.Int(ir.Width(elem))
				bits := b.Make(tie, arith.CastElements(b, arith.Bitcast, integer, x), arith.CastElements(b, arith.Bitcast, integer, y))
				winner = b.Make(arith.Select, arith.CompareF(b, scalar.OEQ, x, y), arith.CastElements(b, arith.Bitcast, elem, bits), winner)
			}
			return rw.Replace(op, b.Make(arith.Select, isNaN(b, op.Operand(tested)), y, winner))
		}}
}

func isNaN(b *ir.Builder, x *ir.Value) *ir.Value { return arith.CompareF(b, scalar.UNO, x, x) }

func hasFormat(t ir.Type, format *num.Format) bool {
	float, ok := ir.ElemOf(t).(*ir.FloatType)
	return ok && float.Format == format
}

func expandScaling(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, scale := op.Operand(0), op.Operand(1)
	narrow := ir.Width(ir.ElemOf(scale.Type())) < 16
	if narrow && !hasFormat(scale.Type(), num.F8E8M0FNU) {
		return rw.DeclineAt(scale, "its scale is neither f8E8M0FNU nor wide enough to be cut down to that")
	}
	build := func(def *ir.OpDef, elem ir.Type, operands ...*ir.Value) *ir.Value {
		s := ir.State{Operands: operands, Types: []ir.Type{ir.WithElem(operands[0].Type(), elem)}}
		s.Attrs = []ir.NamedAttr{ir.Named("fastmath", op.Attr("fastmath"))}
		if def == arith.TruncF && operands[0] != scale {
			s.Attrs = append(s.Attrs, ir.Named("roundingmode", op.Attr("roundingmode")))
		}
		return rw.Create(def, s).Result(0)
	}
	factor, from, to := scale, ir.ElemOf(value.Type()), ir.ElemOf(op.Type())
	if !narrow {
		factor = build(arith.TruncF, ir.Float(num.F8E8M0FNU), scale)
	}
	if op.Is(arith.ScalingTruncF) {
		return rw.Replace(op, build(arith.TruncF, to, build(arith.DivF, from, value, build(arith.ExtF, from, factor))))
	}
	factor = build(arith.ExtF, to, factor)
	return rw.Replace(op, build(arith.MulF, to, build(arith.ExtF, to, value), factor))
}

var bf16Expansions = []*rewrite.Pattern{
	{
		Name: "expand-bf16-extf", Root: arith.ExtF, Apply: widenBF16,
		Doc: "A bf16 is the high half of an f32.",
	},
	{
		Name: "expand-bf16-truncf", Root: arith.TruncF, Apply: narrowToBF16,
		Doc: "Round to the high half of the bits, with ties to even.",
	},
}

func widenBF16(rw *rewrite.Rewriter, op *ir.Op) bool {
	if ir.ElemOf(op.Operand(0).Type()) != ir.BF16 || ir.ElemOf(op.Type()) != ir.F32 {
		return rw.Decline("it is not from bf16 to f32")
	}
	b := &rw.Builder
	bits := arith.CastElements(b, arith.ExtUI, ir.I32, arith.CastElements(b, arith.Bitcast, ir.I16, op.Operand(0)))
	return rw.Replace(op, arith.CastElements(b, arith.Bitcast, ir.F32, arith.WithNumber(b, arith.ShLI, bits, 16)))
}

func narrowToBF16(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, x := &rw.Builder, op.Operand(0)
	if ir.ElemOf(x.Type()) != ir.F32 || ir.ElemOf(op.Type()) != ir.BF16 || op.HasAttr("roundingmode") {
		return rw.Decline("it is not from f32 to bf16, in the default rounding mode")
	}
	// Just under half of the last place is added, or exactly half if that place is odd. A
	// carry into the exponent is right too.
	const underHalf, quietNaN = 0x7fff, 0x7fc0
	bits := arith.CastElements(b, arith.Bitcast, ir.I32, x)
	bias := arith.WithNumber(b, arith.AddI, arith.WithNumber(b, arith.AndI, arith.WithNumber(b, arith.ShRUI, bits, 16), 1), underHalf)
	rounded := arith.CastElements(b, arith.TruncI, ir.I16, arith.WithNumber(b, arith.ShRUI, b.Make(arith.AddI, bits, bias), 16))
	rounded = b.Make(arith.Select, arith.CompareF(b, scalar.FUNE, x, x), arith.Number(b, rounded.Type(), quietNaN),
		rounded)
	return rw.Replace(op, arith.CastElements(b, arith.Bitcast, ir.BF16, rounded))
}

const f32Fraction = 23 // bits

var scaleExpansions = []*rewrite.Pattern{
	{
		Name: "expand-f8e8m0-extf", Root: arith.ExtF, Apply: widenScale,
		Doc: "An f8E8M0FNU is the exponent of an f32.",
	},
}

func widenScale(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !hasFormat(op.Operand(0).Type(), num.F8E8M0FNU) {
		return rw.Decline("it is not from f8E8M0FNU")
	}
	b := &rw.Builder
	exponent := arith.CastElements(b, arith.ExtUI, ir.I32, arith.CastElements(b, arith.Bitcast, ir.I8, op.Operand(0)))
	// The least exponent is a subnormal f32 and the greatest is NaN. Both have the first bit
	// of the fraction set.
	extreme := arith.Compare(b, scalar.UGE, arith.WithNumber(b, arith.SubI, exponent, 1), arith.Number(b, exponent.Type(), 254))
	fraction := arith.WithNumber(b, arith.ShLI, arith.CastElements(b, arith.ExtUI, ir.I32, extreme), f32Fraction-1)
	result := arith.CastElements(b, arith.Bitcast, ir.F32,
		b.Make(arith.OrI, arith.WithNumber(b, arith.ShLI, exponent, f32Fraction), fraction))
	switch to := ir.ElemOf(op.Type()); {
	case ir.Width(to) > 32:
		result = arith.CastElements(b, arith.ExtF, to, result)
	case to != ir.F32:
		result = arith.CastElements(b, arith.TruncF, to, result)
	}
	return rw.Replace(op, result)
}
