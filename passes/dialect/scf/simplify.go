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
		position-- // for the induction variable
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
	induction := loop.Induction()
	// Narrower counters may wrap in the body, which the bounds can't.
	if induction.Type() != ir.Index || loop.IsUnsigned() {
		return false
	}
	for {
		use := induction.SoleUse()
		if use == nil || !canFoldIntoRange(loop, use) {
			return folded
		}
		user := use.Op
		changed := loop.Controls()
		if user.Is(arith.AddI) {
			changed = changed[:2] // a shift moves the bounds, and leaves the step
		}
		rw.At = ir.Before(loop.Op)
		for i, control := range changed {
			var m ir.Mapping
			m.Set(induction, control)
			rw.SetOperand(loop.Op, i, rw.Clone(user, &m).Result(0))
		}
		rw.Replace(user, induction)
		folded = true
	}
}

// canFoldIntoRange reports whether a use of a loop's counter shifts or scales it alike on every trip, and keeps it rising.
func canFoldIntoRange(loop scf.ForOp, use *ir.Use) bool {
	if !use.Op.Is(arith.AddI) && !use.Op.Is(arith.MulI) {
		return false
	}
	other := use.Op.Operand(1 - use.Index())
	if loop.Encloses(other) {
		return false
	}
	return use.Op.Is(arith.AddI) || !mayNotBePositive(other)
}

// constantLimit returns the least constant among the expressions of the affine.min that defines v.
func constantLimit(v *ir.Value) (limit int64, ok bool) {
	if !v.IsResultOf(affine.Min) {
		return 0, false
	}
	limit = math.MaxInt64
	for _, e := range (affine.ApplyOp{Op: v.Op()}).ValueMap().Results() {
		if e.IsConst() {
			limit = min(limit, e.Value)
		}
	}
	return limit, limit < math.MaxInt64
}

// upperBounds returns those of an scf.for or an scf.parallel.
func upperBounds(op *ir.Op) []*ir.Value {
	if loop, ok := ir.As[scf.ForOp](op); ok {
		return []*ir.Value{loop.Upper()}
	}
	return scf.ParallelOp{Op: op}.Upper()
}

// Specialize tests whether the upper bounds of a loop, each an affine.min with a
// constant, are those constants; if so, a copy of the loop with constant bounds runs.
func Specialize(rw *rewrite.Rewriter, loop *ir.Op) error {
	bounds := upperBounds(loop)
	limits := make([]int64, len(bounds))
	for i, bound := range bounds {
		limit, ok := constantLimit(bound)
		if !ok {
			return errors.New("an upper bound is not an affine.min with a constant")
		}
		limits[i] = limit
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
