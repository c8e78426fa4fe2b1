package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/shapes"
)

// Questions about loops and their bounds. A nest is a list of loops, outermost first. It is perfect if each loop holds
// only the next, so that all its work is in the last:
//
//	for %i { for %j { work } }           perfect
//	for %i { work; for %j { work } }     not perfect, until distribute.go splits the outer loop

// PerfectNest returns a loop and those within it, for as long as each is all that its parent holds.
func PerfectNest(loop affine.ForOp) []affine.ForOp {
	nest := []affine.ForOp{loop}
	for {
		first := loop.Body().First()
		if !first.Is(affine.For) || !isWholeBody(first) {
			return nest
		}
		loop = affine.ForOp{Op: first}
		nest = append(nest, loop)
	}
}

// outermostLoops returns the affine loops that stand directly in a function.
func outermostLoops(function *ir.Op) (loops []affine.ForOp) {
	for op := range function.Region(0).Ops() {
		if op.Def == affine.For {
			loops = append(loops, affine.ForOp{Op: op})
		}
	}
	return loops
}

// perfectNests returns the longest perfect nests within root that have several loops, outer ones first.
func perfectNests(root *ir.Op) (nests [][]affine.ForOp) {
	for _, op := range ir.Collect(root, affine.For) {
		if isWholeBody(op) {
			continue // it is in the nest of its parent
		}
		if nest := PerfectNest(affine.ForOp{Op: op}); len(nest) > 1 {
			nests = append(nests, nest)
		}
	}
	return nests
}

// commonLoops returns root and the loops within it that hold all the ops, as far as they are nested directly.
func commonLoops(root affine.ForOp, ops []*ir.Op) []affine.ForOp {
	loops := []affine.ForOp{root}
	for {
		next := loops[len(loops)-1].Body().Ancestor(ops[0])
		isOutside := func(op *ir.Op) bool { return !next.Contains(op) }
		if next.Def != affine.For || slices.ContainsFunc(ops, isOutside) {
			return loops
		}
		loops = append(loops, affine.ForOp{Op: next})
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

// Slope returns by how much the first result of a composed map grows when one of its dimensions
// grows by 1, if that is constant.
func Slope(m affine.ValueMap, v *ir.Value) (int64, bool) {
	position := slices.Index(m.Dims(), v)
	if position < 0 {
		return 0, true
	}
	before, dim := m.Results()[0], expr.Dim(position)
	after := before.ReplaceExpr(dim, dim.Plus(1))
	growth := expr.Simplify(after.Sub(before), m.Map.Dims, m.Map.Symbols)
	return growth.Value, growth.IsConst()
}

// HasSeveralLowerBounds reports whether a loop starts at the greatest of several expressions.
func HasSeveralLowerBounds(loop affine.ForOp) bool { return len(loop.Lower().Results()) > 1 }

// CarriesValues reports whether a loop hands values from trip to trip.
func CarriesValues(loop affine.ForOp) bool { return loop.NumResults() > 0 }

// Leaps reports whether a loop's step is more than 1.
func Leaps(loop affine.ForOp) bool { return loop.Step() != 1 }

var errCarriesValues = errors.New("it carries values from trip to trip")

// Trips returns the map whose least result is how often a loop runs, unless
// that is negative. It reports false if the loop has several lower bounds.
func Trips(loop affine.ForOp) (affine.ValueMap, bool) {
	if n, ok := loop.TripCount(); ok {
		return affine.Constant(n), true
	}
	if HasSeveralLowerBounds(loop) {
		return affine.ValueMap{}, false
	}
	span := loop.Upper().Simplified().Minus(loop.Lower().Simplified()).Simplified()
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
	if factor == 1 {
		return true
	}
	trips, ok := Trips(loop)
	mayLeaveRest := func(count *expr.Expr) bool { return !count.IsMultipleOf(factor) }
	return ok && !slices.ContainsFunc(trips.Results(), mayLeaveRest)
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

// Tightest drops the results of a bound that, by what an instance knows, another always beats.
func Tightest(x *dependence.Instance, bound affine.ValueMap, wanted affine.Extremum) affine.ValueMap {
	forms := x.Results(bound)
	kept := shapes.Iota(0, len(forms))
	for i := range slices.Backward(forms) {
		beatsIt := func(rival int) bool {
			switch {
			case rival == i:
				return false
			case wanted == affine.Greatest:
				return x.ProvesLessEq(forms[i], forms[rival])
			}
			return x.ProvesLessEq(forms[rival], forms[i])
		}
		if slices.ContainsFunc(kept, beatsIt) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return bound.With(shapes.Select(bound.Results(), kept)...).Canonical()
}
