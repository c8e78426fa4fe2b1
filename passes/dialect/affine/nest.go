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
	"github.com/irscope/irscope/ir/shapes"
)

// PerfectNest returns a loop and those within it, for as long as each is all that its parent holds.
func PerfectNest(loop affine.ForOp) []affine.ForOp {
	nest := []affine.ForOp{loop}
	for {
		body := nest[len(nest)-1].Body()
		if !body.First().Is(affine.For) || body.First().Next() != body.Last() {
			return nest
		}
		nest = append(nest, affine.ForOp{Op: body.First()})
	}
}

// isWholeBody reports whether an op is all that an affine loop holds.
func isWholeBody(op *ir.Op) bool {
	return op.Parent().Is(affine.For) && op.Prev() == nil && op.Next().Is(affine.Yield)
}

// checkInnerBounds returns why the bounds of a nest's inner loops may not be computed ahead of it, or nil.
func checkInnerBounds(nest []affine.ForOp) error {
	maySkip := func(loop affine.ForOp) bool { return !AlwaysRuns(loop) }
	for depth, loop := range nest {
		if !loop.HasTotalBounds() && slices.ContainsFunc(nest[:depth], maySkip) {
			return errors.New("the bounds of a loop in it may divide by zero, and the loops around that may make no trip")
		}
	}
	return nil
}

// LoopsIn returns the affine loops at or within root, each after those in it.
func LoopsIn(root *ir.Op) (loops []affine.ForOp) {
	ir.WalkPost(root, func(op *ir.Op) {
		if op.Def == affine.For {
			loops = append(loops, affine.ForOp{Op: op})
		}
	})
	return loops
}

// IsInnermost reports whether a loop holds no other.
func IsInnermost(loop affine.ForOp) bool {
	for op := range loop.Region(0).Walk() {
		if op.Def == affine.For {
			return false
		}
	}
	return true
}

// LoopsAround returns the affine loops that hold op, outermost first, from root inwards. root may be nil.
func LoopsAround(op, root *ir.Op) (loops []affine.ForOp) {
	for op != root && op.Parent() != nil && !op.Parent().Has(ir.AffineScope) {
		op = op.Parent()
		if op.Def == affine.For {
			loops = append(loops, affine.ForOp{Op: op})
		}
	}
	slices.Reverse(loops)
	return loops
}

// pairwise returns the simplified map of f of the results at each position of two others.
func pairwise(a, b affine.ValueMap, f func(a, b *expr.Expr) *expr.Expr) affine.ValueMap {
	both, results := affine.Concat(a, b), make([]*expr.Expr, len(a.Results()))
	for i := range results {
		results[i] = f(both.Results()[i], both.Results()[len(results)+i])
	}
	return both.With(results...).Simplified()
}

// Slope returns by how much the first result of a composed map grows when one of its dimensions
// grows by 1, if that is constant.
func Slope(m affine.ValueMap, v *ir.Value) (int64, bool) {
	dim, e := slices.Index(m.Dims(), v), m.Results()[0]
	if dim < 0 {
		return 0, true
	}
	growth := expr.Simplify(e.ReplaceExpr(expr.Dim(dim), expr.Dim(dim).Plus(1)).Sub(e), m.Map.Dims, m.Map.Symbols)
	return growth.Value, growth.IsConst()
}

// Trips returns the map whose least result is how often a loop runs, unless
// that is negative. It reports false if the loop has several lower bounds.
func Trips(loop affine.ForOp) (affine.ValueMap, bool) {
	if n, ok := loop.TripCount(); ok {
		return affine.Constant(n), true
	}
	if len(loop.Lower().Results()) > 1 {
		return affine.ValueMap{}, false
	}
	span := affine.Combine(loop.Upper().Simplified(), loop.Lower().Simplified(), (*expr.Expr).Sub).Simplified()
	return span.Transform(func(e *expr.Expr) *expr.Expr { return e.CeilDiv(expr.Const(loop.Step())) }), true
}

// ConstantTrips returns how often a loop runs, if its bounds are a constant apart.
func ConstantTrips(loop affine.ForOp) (int64, bool) {
	trips, ok := Trips(loop)
	if !ok {
		return 0, false
	}
	counts, ok := trips.Map.Consts()
	if !ok {
		return 0, false
	}
	return max(slices.Min(counts), 0), true
}

// TripsDivide reports whether the number of a loop's trips is known to be a multiple of factor.
func TripsDivide(loop affine.ForOp, factor int64) bool {
	trips, ok := Trips(loop)
	return factor == 1 || ok &&
		!slices.ContainsFunc(trips.Results(), func(e *expr.Expr) bool { return !e.IsMultipleOf(factor) })
}

// AlwaysRuns reports whether a loop is certain to make at least one trip.
func AlwaysRuns(loop affine.ForOp) bool {
	if n, ok := loop.TripCount(); ok {
		return n > 0
	}
	return dependence.AlwaysRuns(loop.Op)
}

// BoundsUse reports whether a loop's bounds use a value that is defined within another op.
func BoundsUse(loop affine.ForOp, within *ir.Op) bool {
	return slices.ContainsFunc(loop.Lower().Operands, within.Encloses) ||
		slices.ContainsFunc(loop.Upper().Operands, within.Encloses)
}

// Promote replaces a loop of one trip by its body, and reports whether it did.
func Promote(rw *rewrite.Rewriter, loop affine.ForOp) bool {
	if trips, ok := ConstantTrips(loop); !ok || trips != 1 {
		return false
	}
	induction, lower := loop.Induction(), loop.Lower()
	switch n, isConstant := lower.Const(); {
	case induction.Unused():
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
	rw.Within(ir.AtStart(op.Enclosing(ir.IsolatedFromAbove).Body()), func() { constant = arith.Index(&rw.Builder, n) })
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
		rest.SetInputs("inits", loop.Results()...)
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
		return lower.Add(count.Sub(count.Mod(expr.Const(factor))).Times(loop.Step()))
	}).Simplified()
	resume := stop
	if !dependence.At(loop.Op).ProvesAtLeast(trips, 0) {
		// Rounding a negative count down would give the second loop trips that the first never had.
		resume = affine.Concat(stop, loop.Lower()).Canonical()
	}
	return Split(rw, loop, stop, resume), nil
}

// indicesOf returns subscripts as values, and inserts an affine.apply for each unless they are just the operands.
func indicesOf(b *ir.Builder, at affine.ValueMap) (indices []*ir.Value) {
	if at.Map.IsIdentity() && at.Map.Symbols == 0 {
		return at.Operands
	}
	for _, e := range at.Results() {
		indices = append(indices, at.With(e).Emit(b, affine.Apply))
	}
	return indices
}

// Tightest drops the results of a bound that, by what an instance knows, another always beats.
func Tightest(x *dependence.Instance, bound affine.ValueMap, wanted affine.Extremum) affine.ValueMap {
	forms, kept := x.Results(bound), shapes.Iota(0, len(bound.Results()))
	for i := range slices.Backward(forms) {
		if slices.ContainsFunc(kept, func(j int) bool {
			if wanted == affine.Greatest {
				return j != i && x.ProvesLessEq(forms[i], forms[j])
			}
			return j != i && x.ProvesLessEq(forms[j], forms[i])
		}) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return bound.With(shapes.Select(bound.Results(), kept)...).Canonical()
}

// Cut splits a loop with a step of 1 where its induction variable reaches a value, and returns the later part.
func Cut(rw *rewrite.Rewriter, loop affine.ForOp, at affine.ValueMap) affine.ForOp {
	x := dependence.At(loop.Op)
	stop := Tightest(x, affine.Concat(at, loop.Upper()).Simplified(), affine.Least)
	return Split(rw, loop, stop, Tightest(x, affine.Concat(at, loop.Lower()).Simplified(), affine.Greatest))
}
