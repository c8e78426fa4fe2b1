package scf

import (
	"errors"
	"math"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/ir/scalar"
)

// LoopBodyPatterns simplify ops by what is known of the loops around them.
var LoopBodyPatterns = []*rewrite.Pattern{
	{
		Name: "decide-extremum", RootIf: rewrite.OneOf(affine.Min, affine.Max),
		Doc: "Replace a min or max by the expression that the bounds of the loops around it make the winner.",
		Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			return DecideExtremum(rw, affine.ApplyOp{Op: op}, dependence.NewInstance())
		},
	},
	{
		Name: "size-of-carried", RootIf: ir.Implements[ir.SizeQuery], Apply: sizeOfCarried,
		Doc: "Ask a loop's initial value for a size that no trip changes.",
	},
}

func sizeOfCarried(rw *rewrite.Rewriter, op *ir.Op) bool {
	shaped := op.Operand(0)
	loop, ok := ir.DefinedBy[scf.ForOp](shaped)
	position := shaped.Index()
	if shaped.Op() == nil {
		loop, ok = ir.As[scf.ForOp](shaped.Block().Parent())
		position--
	}
	if !ok {
		return rw.DeclineAt(shaped, "this is not carried by an scf.for")
	}
	if !keepsShape(loop, position) {
		return rw.DeclineAt(loop.Yielded()[position], "a trip may yield another shape than it was given")
	}
	return rw.SetOperand(op, 0, loop.Inits()[position])
}

// keepsShape reports whether each trip yields an updated version of the carried value that it was given.
func keepsShape(loop scf.ForOp, position int) bool {
	for v := loop.Yielded()[position]; v != loop.Carried()[position]; {
		if inner, ok := ir.DefinedBy[scf.ForOp](v); ok && keepsShape(inner, v.Index()) {
			v = inner.Inits()[v.Index()]
		} else if update, ok := ir.DefinedBy[ir.DestinationStyle](v); ok {
			first, _ := update.InitRange()
			v = v.Op().Operand(first + v.Index())
		} else {
			return false
		}
	}
	return true
}

// FoldRange moves into a loop's bounds the additions and multiplications that
// are all that its induction variable is used for. It reports whether there were any.
func FoldRange(rw *rewrite.Rewriter, loop scf.ForOp) (folded bool) {
	// Narrower counters may wrap in the body, which the bounds can't.
	for induction := loop.Induction(); induction.Type() == ir.Index && !loop.IsUnsigned(); folded = true {
		use := induction.SoleUse()
		if use == nil || use.Op.Def != arith.AddI && use.Op.Def != arith.MulI {
			return folded
		}
		user, other, controls := use.Op, use.Op.Operand(1-use.Index()), 2
		if user.Def == arith.MulI {
			controls++
		}
		if factor, _ := ir.ConstantInt(other); loop.Encloses(other) || user.Def == arith.MulI && factor <= 0 {
			return folded
		}
		rw.At = ir.Before(loop.Op)
		for i := range controls {
			var m ir.Mapping
			m.Set(induction, loop.Operand(i))
			rw.SetOperand(loop.Op, i, rw.Clone(user, &m).Result(0))
		}
		rw.Replace(user, induction)
	}
	return folded
}

// Specialize tests whether the upper bounds of a loop, each an affine.min with a
// constant, are those constants; if so, a copy of the loop with constant bounds runs.
func Specialize(rw *rewrite.Rewriter, loop *ir.Op) error {
	bounds := loop.Inputs("upper")
	limits := make([]int64, len(bounds))
	for i, bound := range bounds {
		limits[i] = math.MaxInt64
		if bound.IsResultOf(affine.Min) {
			for _, e := range bound.Op().MapAttr("map").Results {
				if e.IsConst() {
					limits[i] = min(limits[i], e.Value)
				}
			}
		}
		if limits[i] == math.MaxInt64 {
			return errors.New("an upper bound is not an affine.min with a constant")
		}
	}
	rw.At = ir.Before(loop)
	b := &rw.Builder
	var constants ir.Mapping
	var all *ir.Value
	for i, bound := range bounds {
		constants.Set(bound, arith.Index(b, limits[i]))
		all = and(b, all, arith.Compare(b, scalar.EQ, bound, constants.Get(bound)))
	}
	choice := scf.NewIf(b, all, ir.TypesOf(loop.Results()),
		func() []*ir.Value { return b.Clone(loop, &constants).Results() },
		func() []*ir.Value { return b.Clone(loop, nil).Results() })
	rw.ReplaceWith(loop, choice.Op)
	return nil
}

// and inserts the conjunction of two conditions, of which the first may be nil.
func and(b *ir.Builder, first, second *ir.Value) *ir.Value {
	if first == nil {
		return second
	}
	return b.Make(arith.AndI, first, second)
}
