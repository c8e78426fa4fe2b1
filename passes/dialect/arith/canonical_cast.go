package arith

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

var arithCastPatterns = []*rewrite.Pattern{
	{
		Name: "compute-before-extending", RootIf: rewrite.OneOf(arith.AndI, arith.OrI, arith.XOrI, arith.CmpI),
		Apply: computeBeforeExtending,
		Doc:   "Do a bitwise op or a test for equality on the narrow integers that both operands extend.",
	},
	{
		Name:   "merge-casts",
		RootIf: rewrite.OneOf(arith.IndexCast, arith.IndexCastUI, arith.Bitcast, arith.ExtSI, arith.TruncI, arith.TruncF),
		Apply:  mergeCasts,
		Doc:    "Make one cast, or none, of two in a row.",
	},
	{
		Name: "truncate-sign-fill", Root: arith.TruncI, Apply: truncateSignFill,
		Doc: "Shift in zeros, not the sign, when the bits shifted in are then dropped.",
	},
	{
		Name: "compare-before-converting", Root: arith.CmpF, Apply: compareBeforeConverting,
		Doc: "Compare an integer itself, rather than its conversion to a float, with a constant.",
	},
}

func elemWidth(v *ir.Value) int { return ir.Width(ir.ElemOf(v.Type())) }

func computeBeforeExtending(rw *rewrite.Rewriter, op *ir.Op) bool {
	comparison, compares := ir.As[arith.CmpIOp](op)
	if compares && comparison.Predicate() != scalar.EQ && comparison.Predicate() != scalar.NE {
		return rw.Decline("the comparison is not for equality")
	}
	for _, extension := range [...]*ir.OpDef{arith.ExtUI, arith.ExtSI} {
		narrow, ok := sources(op, extension)
		if !ok {
			continue
		}
		if compares {
			return rw.ReplaceWith(op, rw.Remake(op, narrow, []ir.Type{op.Type()}))
		}
		return rw.Replace(op, rw.MakeAs(extension, op.Type(), rw.Make(op.Def, narrow...)))
	}
	return rw.Decline("the operands are not extended in the same way from one type")
}

func mergeCasts(rw *rewrite.Rewriter, op *ir.Op) bool {
	second := arith.CastOp{Op: op}
	middle := second.In()
	first, ok := ir.DefinedBy[arith.CastOp](middle)
	if !ok {
		return rw.DeclineAt(middle, "the operand is not a cast")
	}
	origin := first.In()
	keepsValue := op.Is(arith.IndexCast) || op.Is(arith.IndexCastUI) || op.Is(arith.Bitcast)
	if castsBack := keepsValue && first.Def == op.Def && origin.Type() == op.Type(); castsBack {
		if elemWidth(middle) < elemWidth(origin) {
			return rw.DeclineAt(middle, "the first cast drops bits, which the second can't restore")
		}
		return rw.Replace(op, origin)
	}
	merged := mergedCast(first, second)
	if merged == nil {
		return rw.DeclineAt(middle, "no single cast does what %s and then %s do", first.Name(), op.Name())
	}
	return rw.Replace(op, rw.MakeAs(merged, op.Type(), origin))
}

// mergedCast returns the kind of cast that does what two in a row do, or nil.
func mergedCast(first, second arith.CastOp) *ir.OpDef {
	_, roundsSpecially := arith.RoundingOf(second.Op)
	switch {
	case first.Is(arith.Bitcast) && second.Is(arith.Bitcast):
		return arith.Bitcast
	case first.Is(arith.ExtSI) && second.Is(arith.IndexCast), first.Is(arith.ExtUI) && second.Is(arith.IndexCastUI):
		return second.Def // which extends in the same way
	case first.Is(arith.ExtUI) && second.Is(arith.ExtSI):
		return arith.ExtUI // the sign that is copied is 0
	case first.ExtendsInt() && second.Is(arith.TruncI) && elemWidth(first.In()) < elemWidth(second.Result(0)):
		return first.Def // only bits that were added are dropped
	case second.Is(arith.TruncF) && !roundsSpecially && convertsExactly(first.Op):
		return first.Def // there is just one rounding either way
	}
	return nil
}

// convertsExactly reports whether an op makes a float of an integer, and never rounds.
func convertsExactly(op *ir.Op) bool {
	if !op.Is(arith.SIToFP) && !op.Is(arith.UIToFP) {
		return false
	}
	signed := op.Is(arith.SIToFP)
	_, exact := num.FloatFromInt(scalar.FormatOf(op.Result(0)), num.MaxInt(elemWidth(op.Operand(0)), signed), signed)
	return exact
}

func truncateSignFill(rw *rewrite.Rewriter, op *ir.Op) bool {
	wide := arith.CastOp{Op: op}.In()
	x, amount := arith.Operands(wide, arith.ShRSI)
	dropsFill := func(n num.Int) bool { return n.Int64() == int64(elemWidth(wide)-elemWidth(op.Result(0))) }
	if x == nil || !scalar.IsInt(ir.ConstantOf(amount), dropsFill) {
		return rw.DeclineAt(wide, "the operand is not an arith.shrsi by the number of bits that are dropped")
	}
	shifted := rw.Create(arith.ShRUI, ir.State{Operands: []*ir.Value{x, amount}, Attrs: wide.Op().Attrs()})
	return rw.Replace(op, rw.MakeAs(arith.TruncI, op.Type(), shifted.Result(0)))
}
