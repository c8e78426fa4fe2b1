package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
)

// Edits of one loop that keep its trips and their order. So they are always allowed, and ask no analysis.
// For a loop from 0 to 10:
//
//	Peel by 4     for 0 to 8 { body }; for 8 to 10 { body }
//	Cut at %k     for 0 to min(%k, 10) { body }; for max(%k, 0) to 10 { body }
//	Carry %x      for 0 to 10 iter_args(%x) { body }
//
// Promote takes the body out of a loop of one trip, and GuardTrips puts a loop under a test that it makes any.

func setBounds(rw *rewrite.Rewriter, loop affine.ForOp, lower, upper affine.ValueMap) {
	rw.Modify(loop.Op, func() {
		loop.SetLower(lower)
		loop.SetUpper(upper)
	})
}

// Promote replaces a loop of one trip by its body, and reports whether it did.
func Promote(rw *rewrite.Rewriter, loop affine.ForOp) bool {
	if trips, ok := ConstantTrips(loop); !ok || trips != 1 {
		return false
	}
	induction, lower := loop.Induction(), loop.Lower()
	switch n, isConstant := lower.Const(); {
	case induction.Unused(): // it needs no value
	case isConstant:
		induction = entryConstant(rw, loop.Op, n)
	case lower.Map == expr.IdentityMap(1):
		induction = lower.Operands[0]
	default:
		rw.Within(ir.Before(loop.Op), func() { induction = lower.Emit(&rw.Builder, affine.Apply) })
	}
	return rw.ReplaceWithBlock(loop.Op, loop.Body(), append([]*ir.Value{induction}, loop.Inits()...)...)
}

// entryConstant inserts an index at the start of the function around op, where it keeps nests perfect.
func entryConstant(rw *rewrite.Rewriter, op *ir.Op, n int64) (constant *ir.Value) {
	function := op.Enclosing(ir.IsolatedFromAbove)
	rw.Within(ir.AtStart(function.Body()), func() { constant = arith.Index(&rw.Builder, n) })
	return constant
}

// newGuard inserts an affine.if that tests whether no result of a map is negative.
func newGuard(b *ir.Builder, margins affine.ValueMap, results []ir.Type, then, otherwise func() []*ir.Value) affine.IfOp {
	margins = margins.Simplified()
	set := expr.UniverseSet(0, 0)
	if count := len(margins.Results()); count > 0 {
		set = expr.NewSet(margins.Map.Dims, margins.Map.Symbols, margins.Results(), make([]bool, count))
	}
	return affine.NewIf(b, set, margins.Operands, results, then, otherwise)
}

// moveBody moves all but the terminator of a block to a point.
func moveBody(rw *rewrite.Rewriter, body *ir.Block, to ir.Point) {
	for body.First() != body.Last() {
		rw.Move(body.First(), to)
	}
}

// Carry replaces a loop by one that also carries values that start as inits.
// Its trips yield them unchanged, until the caller sets something else.
func Carry(rw *rewrite.Rewriter, loop affine.ForOp, inits ...*ir.Value) affine.ForOp {
	rw.At = ir.Before(loop.Op)
	wider := affine.NewFor(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), slices.Concat(loop.Inits(), inits), nil)
	wider.SetDiscardable(loop.Discardable())
	yield := loop.Body().Last()
	rw.InlineBlock(loop.Body(), wider.End(), wider.Body().Args()[:1+loop.NumResults()]...)
	for i, v := range yield.Operands() {
		rw.SetOperand(wider.Body().Last(), i, v)
	}
	rw.Erase(yield)
	rw.Replace(loop.Op, wider.Results()[:loop.NumResults()]...)
	return wider
}

// Split makes a loop stop at a bound, and returns a copy that goes on from another.
func Split(rw *rewrite.Rewriter, loop affine.ForOp, stop, resume affine.ValueMap) affine.ForOp {
	rw.At = ir.After(loop.Op)
	rest := affine.ForOp{Op: rw.Clone(loop.Op, nil)}
	for i, result := range loop.Results() {
		rw.ReplaceUses(result, rest.Result(i))
	}
	rw.Modify(rest.Op, func() {
		rest.SetInits(loop.Results()...)
		rest.SetLower(resume)
	})
	rw.Modify(loop.Op, func() { loop.SetUpper(stop) })
	return rest
}

var errSeveralBounds = errors.New("the trips that are left over have no affine bound, as the loop has several on one side")

// Peel leaves a loop with a multiple of factor trips, and returns a new loop that makes the rest.
func Peel(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) (affine.ForOp, error) {
	trips, ok := Trips(loop)
	if !ok || len(trips.Results()) > 1 {
		return affine.ForOp{}, errSeveralBounds
	}
	stop := affine.Combine(loop.Lower(), trips, func(lower, count *expr.Expr) *expr.Expr {
		inWholeGroups := count.Sub(count.Mod(expr.Const(factor)))
		return lower.Add(inWholeGroups.Times(loop.Step()))
	}).Simplified()
	resume := stop
	if !dependence.At(loop.Op).ProvesAtLeast(trips, 0) {
		// Rounding a negative count down would give the second loop trips that the first never had.
		resume = affine.Concat(stop, loop.Lower()).Canonical()
	}
	return Split(rw, loop, stop, resume), nil
}

// Cut splits a loop with a step of 1 where its induction variable reaches a value, and returns the later part.
func Cut(rw *rewrite.Rewriter, loop affine.ForOp, at affine.ValueMap) affine.ForOp {
	x := dependence.At(loop.Op)
	stop := Tightest(x, affine.Concat(at, loop.Upper()).Simplified(), affine.Least)
	resume := Tightest(x, affine.Concat(at, loop.Lower()).Simplified(), affine.Greatest)
	return Split(rw, loop, stop, resume)
}

// GuardTrips puts a loop in an affine.if that holds if it makes any trip, and otherwise gives its initial values.
// The loops around it that do nothing else go in too, if its bounds allow.
func GuardTrips(rw *rewrite.Rewriter, loop affine.ForOp) {
	var spans []affine.ValueMap // from each lower bound to each upper one, less 1
	for _, lower := range loop.Lower().Results() {
		spans = append(spans, loop.Upper().Minus(loop.Lower().With(lower.Plus(1))))
	}
	guarded := loop.Op
	for loop.NumResults() == 0 && canGuardParent(guarded, loop) {
		guarded = guarded.Parent()
	}
	var otherwise func() []*ir.Value
	if loop.NumResults() > 0 {
		otherwise = loop.Inits
	}
	rw.At = ir.Before(guarded)
	guard := newGuard(&rw.Builder, affine.Concat(spans...), ir.TypesOf(loop.Results()), loop.Results, otherwise)
	yield := guard.Body().Last()
	for i, result := range loop.Results() {
		rw.ReplaceUsesIf(result, guard.Result(i), func(use *ir.Use) bool { return use.Op != yield })
	}
	rw.Move(guarded, ir.Before(yield))
}

// canGuardParent reports whether a test of a loop's bounds may move from around op to around its parent.
func canGuardParent(op *ir.Op, loop affine.ForOp) bool {
	outer := op.Parent()
	if !isWholeBody(op) || outer.NumResults() > 0 {
		return false
	}
	return !BoundsUse(loop, outer) && loop.HasTotalBounds()
}

// boundValue inserts the op that computes an upper bound.
func boundValue(b *ir.Builder, upper affine.ValueMap) *ir.Value {
	if len(upper.Results()) > 1 {
		return upper.Emit(b, affine.Min)
	}
	return upper.Emit(b, affine.Apply)
}
