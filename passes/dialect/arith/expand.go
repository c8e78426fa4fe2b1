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
		reserved := r.Reserved(patterns)
		isReserved := func(op *ir.Op) bool { return reserved[op] }
		patterns := rewrite.NewSet(unless(isReserved, "another op needs it as it is", patterns.All()))
		for before := -1; before != r.Changes; {
			before = r.Changes
			rewrite.Walk(r.Rewriter, r.Op, patterns)
		}
	})(r)
}

// unless returns patterns that decline, for a reason, on the ops that satisfy a test.
func unless(test func(*ir.Op) bool, reason string, patterns []*rewrite.Pattern) (guarded []*rewrite.Pattern) {
	for _, pattern := range patterns {
		guard := *pattern
		guard.Apply = func(rw *rewrite.Rewriter, op *ir.Op) bool {
			if test(op) {
				return rw.Decline("%s", reason)
			}
			return pattern.Apply(rw, op)
		}
		guarded = append(guarded, &guard)
	}
	return guarded
}

// withConstants is for patterns that make constants in the shape of their op's result.
func withConstants(patterns ...*rewrite.Pattern) []*rewrite.Pattern {
	isDynamic := func(op *ir.Op) bool { return ir.ShapeOf(op.Type()) != nil && !ir.ShapeOf(op.Type()).IsStatic() }
	return unless(isDynamic, "it needs constants, which can't have a dynamic shape", patterns)
}

// Expansions spell out minima, maxima and scaling casts.
var Expansions = []*rewrite.Pattern{
	intExtremum("expand-maxsi", arith.MaxSI, scalar.SGT),
	intExtremum("expand-maxui", arith.MaxUI, scalar.UGT),
	intExtremum("expand-minsi", arith.MinSI, scalar.SLT),
	intExtremum("expand-minui", arith.MinUI, scalar.ULT),
	floatExtremum("expand-maximumf", arith.MaximumF, scalar.FUGT, keepsNaN, arith.AndI),
	floatExtremum("expand-minimumf", arith.MinimumF, scalar.FULT, keepsNaN, arith.OrI),
	floatExtremum("expand-maxnumf", arith.MaxNumF, scalar.FUGT, ignoresNaN, nil),
	floatExtremum("expand-minnumf", arith.MinNumF, scalar.FULT, ignoresNaN, nil),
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
	apply := func(rw *rewrite.Rewriter, op *ir.Op) bool {
		x, y := op.Operand(0), op.Operand(1)
		return rw.Replace(op, rw.Make(arith.Select, arith.Compare(&rw.Builder, wins, x, y), x, y))
	}
	return &rewrite.Pattern{Name: name, Doc: "Compare, and select.", Root: def, Apply: apply}
}

// What a minimum or maximum of floats does if one operand is NaN.
const keepsNaN, ignoresNaN = true, false

// floatExtremum selects x if it wins or either is NaN. That is wrong for one of the two NaNs, which then gives y.
// The two zeros compare equal; if the op orders them, tie combines their bits into those of the winner.
func floatExtremum(name string, def *ir.OpDef, wins scalar.FloatPredicate, givesNaN bool, tie *ir.OpDef) *rewrite.Pattern {
	apply := func(rw *rewrite.Rewriter, op *ir.Op) bool {
		b, x, y := &rw.Builder, op.Operand(0), op.Operand(1)
		winner := b.Make(arith.Select, arith.CompareF(b, wins, x, y), x, y)
		if tie != nil && !arith.Allows(op, arith.NoSignedZeros) {
			bits := b.Make(tie, bitsOf(b, x), bitsOf(b, y))
			areEqual := arith.CompareF(b, scalar.OEQ, x, y)
			winner = b.Make(arith.Select, areEqual, arith.CastElements(b, arith.Bitcast, ir.ElemOf(op.Type()), bits), winner)
		}
		tested := x
		if givesNaN {
			tested = y
		}
		return rw.Replace(op, b.Make(arith.Select, isNaN(b, tested), y, winner))
	}
	return &rewrite.Pattern{Name: name, Doc: "Compare and select, and then deal with NaN.", Root: def, Apply: apply}
}

// bitsOf reads each float as an integer of its width.
func bitsOf(b *ir.Builder, x *ir.Value) *ir.Value {
	return arith.CastElements(b, arith.Bitcast, ir.Int(elemWidth(x)), x)
}

func isNaN(b *ir.Builder, x *ir.Value) *ir.Value { return arith.CompareF(b, scalar.UNO, x, x) }

func hasFormat(t ir.Type, format *num.Format) bool {
	float, ok := ir.ElemOf(t).(*ir.FloatType)
	return ok && float.Format == format
}

func expandScaling(rw *rewrite.Rewriter, op *ir.Op) bool {
	value, scale := op.Operand(0), op.Operand(1)
	isWide := elemWidth(scale) >= 16
	if !isWide && !hasFormat(scale.Type(), num.F8E8M0FNU) {
		return rw.DeclineAt(scale, "its scale is neither f8E8M0FNU nor wide enough to be cut down to that")
	}
	flags := ir.Named(arith.FastMathAttr.Name, op.Attr(arith.FastMathAttr.Name))
	cast := func(def *ir.OpDef, elem ir.Type, v *ir.Value, more ...ir.NamedAttr) *ir.Value {
		t := ir.WithElem(v.Type(), elem)
		return rw.Create(def, ir.State{Operands: []*ir.Value{v}, Types: []ir.Type{t}, Attrs: append(more, flags)}).Result(0)
	}
	combine := func(def *ir.OpDef, x, y *ir.Value) *ir.Value {
		return rw.Create(def, ir.State{Operands: []*ir.Value{x, y}, Types: []ir.Type{x.Type()}, Attrs: []ir.NamedAttr{flags}}).Result(0)
	}
	powerOfTwo := scale
	if isWide {
		powerOfTwo = cast(arith.TruncF, ir.Float(num.F8E8M0FNU), scale)
	}
	from, to := ir.ElemOf(value.Type()), ir.ElemOf(op.Type())
	if op.Is(arith.ScalingTruncF) {
		quotient := combine(arith.DivF, value, cast(arith.ExtF, from, powerOfTwo))
		rounding := ir.Named(arith.RoundingAttr, op.Attr(arith.RoundingAttr))
		return rw.Replace(op, cast(arith.TruncF, to, quotient, rounding))
	}
	factor := cast(arith.ExtF, to, powerOfTwo)
	return rw.Replace(op, combine(arith.MulF, cast(arith.ExtF, to, value), factor))
}
