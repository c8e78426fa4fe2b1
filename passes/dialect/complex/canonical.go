package complex

import (
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/complex"
	"github.com/irscope/irscope/ir/rewrite"
)

var complexPatterns = []*rewrite.Pattern{
	{
		Name: "part-of-negated-complex", RootIf: rewrite.OneOf(complex.Re, complex.Im),
		Doc: "Negate just the part that is used of a complex number that was built here.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			negation := op.Operand(0).Op()
			if !negation.Is(complex.Neg) || !negation.Operand(0).IsResultOf(complex.Create) {
				return rw.DeclineAt(op.Operand(0), "the operand is not a complex.neg of a complex.create")
			}
			return rw.Replace(op, rw.Make(arith.NegF, rw.Folded(rw.Make(op.Def, negation.Operand(0)))))
		},
	},
	{
		Name: "merge-complex-bitcasts", RootIf: rewrite.OneOf(complex.Bitcast, arith.Bitcast),
		Doc: "Make one bitcast of two in a row, where one is of a complex number.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			first := op.Operand(0).Op()
			if !first.Is(complex.Bitcast) && !(first.Is(arith.Bitcast) && op.Is(complex.Bitcast)) {
				return rw.DeclineAt(op.Operand(0), "the operand is not such a bitcast")
			}
			switch origin := first.Operand(0); {
			case origin.Type() == op.Type():
				return rw.Replace(op, origin)
			case ir.IsScalar(origin.Type()) && ir.IsScalar(op.Type()):
				return rw.Replace(op, rw.MakeAs(arith.Bitcast, op.Type(), origin))
			case ir.IsScalar(origin.Type()) || ir.IsScalar(op.Type()):
				return rw.Replace(op, rw.MakeAs(complex.Bitcast, op.Type(), origin))
			}
			return rw.Decline("no bitcast goes from one complex type to another")
		},
	},
}
