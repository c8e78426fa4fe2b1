package scf

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/analysis/intset"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/rewrite"
	"github.com/irscope/irscope/passes"
)

// A tiled loop pays on every trip for a last tile that may be short. Peeling gives that trip a loop of its own, and
// then the bounds decide each min in both:
//
//	for %i = 0 to %n step 4 {             for %i = 0 to %n - %n mod 4 step 4 { f(4) }
//	  f(min(4, %n - %i))            =>    for %i = %n - %n mod 4 to %n step 4 { f(%n - %i) }
//	}
//
// Together the two loops make exactly the trips of the one, also if its range is empty or negative.

// overControls returns an expression of a loop's lower bound, upper bound and step.
func overControls(loop scf.ForOp, f func(lower, upper, step *expr.Expr) *expr.Expr) affine.ValueMap {
	return affine.Over(nil, loop.Controls(), f(expr.Symbol(0), expr.Symbol(1), expr.Symbol(2)))
}

func span(lower, upper, _ *expr.Expr) *expr.Expr { return upper.Sub(lower) }

func remainder(lower, upper, step *expr.Expr) *expr.Expr { return upper.Sub(lower).Mod(step) }

func endOfWholeSteps(lower, upper, step *expr.Expr) *expr.Expr {
	return upper.Sub(remainder(lower, upper, step))
}

func checkPeelable(loop scf.ForOp) error {
	if loop.Induction().Type() != ir.Index || loop.IsUnsigned() {
		return errors.New("it does not count with signed indices")
	}
	if slices.ContainsFunc(loop.Controls(), changesInAffineLoop) {
		return errors.New("an affine loop changes its bounds")
	}
	return nil
}

// split makes a loop stop at a bound, and returns a copy that goes on from another.
func split(rw *rewrite.Rewriter, loop scf.ForOp, stop, resume *ir.Value) scf.ForOp {
	rw.At = ir.After(loop.Op)
	rest := scf.ForOp{Op: rw.Clone(loop.Op, nil)}
	for i, result := range loop.Results() {
		rw.ReplaceUses(result, rest.Result(i))
		rw.SetOperand(rest.Op, scf.ForControls+i, result)
	}
	rw.SetOperand(rest.Op, 0, resume)
	rw.SetOperand(loop.Op, 1, stop)
	return rest
}

var errNoPartialTrip = errors.New("its step divides its range, so no trip is partial")

// PeelLast leaves a loop with only the trips that have a whole step to go, and
// returns a new loop that makes the other, if there is one. Each affine.min and
// affine.max in them is simplified by what that implies.
func PeelLast(rw *rewrite.Rewriter, loop scf.ForOp) (scf.ForOp, error) {
	if err := checkPeelable(loop); err != nil {
		return scf.ForOp{}, err
	}
	step, isConstant := ir.ConstantInt(loop.Step())
	dividesRange := isConstant && step <= 1 || overControls(loop, remainder).Composed().Results()[0].Is(0)
	if dividesRange {
		return scf.ForOp{}, errNoPartialTrip
	}
	rw.At = ir.Before(loop.Op)
	b := &rw.Builder
	upper := loop.Upper()
	stop := b.Folded(overControls(loop, endOfWholeSteps).Emit(b, affine.Apply))
	resume := stop
	if !dependence.At(loop.Op).ProvesAtLeast(overControls(loop, span), 0) {
		// Rounding a negative range down would give the second loop a trip that the first never had.
		resume = affine.Identity(stop, loop.Lower()).Emit(b, affine.Max)
	}
	partial := split(rw, loop, stop, resume)
	simplifyExtrema(rw, loop, func(x *dependence.Instance, next intset.Form) { x.LessEq(next, x.Value(upper)) })
	simplifyExtrema(rw, partial, func(x *dependence.Instance, next intset.Form) { x.Less(x.Value(upper), next) })
	return partial, nil
}

// simplifyExtrema simplifies within a loop, given what is known of the induction variable's next value.
func simplifyExtrema(rw *rewrite.Rewriter, loop scf.ForOp, assume func(x *dependence.Instance, next intset.Form)) {
	for op := range loop.Region(0).Walk() {
		if op.Def == affine.Min || op.Def == affine.Max {
			x := dependence.NewInstance()
			assume(x, intset.Var(x.Free(loop.Induction())).Add(x.Value(loop.Step())))
			rw.Try("decide-extremum", op, func() bool { return DecideExtremum(rw, affine.ApplyOp{Op: op}, x) })
		}
	}
}

// PeelFirst leaves a loop with only its first trip, and returns a new loop that makes the others.
func PeelFirst(rw *rewrite.Rewriter, loop scf.ForOp) (scf.ForOp, error) {
	if trips, known := loop.TripCount(); known && trips <= 1 {
		return scf.ForOp{}, errors.New("it makes at most one trip")
	}
	if err := checkPeelable(loop); err != nil {
		return scf.ForOp{}, err
	}
	rw.At = ir.Before(loop.Op)
	b := &rw.Builder
	second := affine.Over(nil, []*ir.Value{loop.Lower(), loop.Step()}, expr.Symbol(0).Add(expr.Symbol(1)))
	resume := b.Folded(second.Emit(b, affine.Apply))
	stop := resume
	if !dependence.At(loop.Op).ProvesAtLeast(overControls(loop, span), 1) {
		stop = affine.Identity(resume, loop.Upper()).Emit(b, affine.Min) // there may be no first trip
	}
	return split(rw, loop, stop, resume), nil
}

// DecideExtremum replaces an affine.min or affine.max by the one of its
// expressions that, by what an instance knows, always wins. Else it declines.
func DecideExtremum(rw *rewrite.Rewriter, op affine.ApplyOp, x *dependence.Instance) bool {
	m := op.ValueMap()
	forms := x.Results(m)
	if !x.MayExist() {
		return rw.Decline("it never runs")
	}
	for i, form := range forms {
		mayLoseTo := func(other intset.Form) bool {
			if op.Extremum() == affine.Least {
				return !x.ProvesLessEq(form, other)
			}
			return !x.ProvesLessEq(other, form)
		}
		if slices.ContainsFunc(forms, mayLoseTo) {
			continue
		}
		bounds, _ := x.Bounds(form)
		if n, single := bounds.Single(); single {
			return rw.Replace(op.Op, arith.Index(&rw.Builder, n))
		}
		winner := m.With(m.Results()[i]).Canonical()
		return rw.Replace(op.Op, affine.NewApply(&rw.Builder, winner.Map.Simplify(), winner.Operands...))
	}
	return rw.Decline("the bounds of the loops around it don't say which expression wins")
}

// peelAll peels each loop in root, outer ones first. With skipPartial, the
// loops within a partial trip stay whole, so that the code does not double at each depth.
func peelAll(r *passes.Run, root *ir.Op, peel func(*rewrite.Rewriter, scf.ForOp) (scf.ForOp, error), skipPartial bool) {
	for _, region := range root.Regions() {
		for _, op := range slices.Collect(region.Ops()) {
			var rest scf.ForOp
			if loop, ok := ir.As[scf.ForOp](op); ok {
				r.Attempt("peel", op, func() (err error) {
					if !skipPartial {
						err = checkGrowth(op)
					}
					if err == nil {
						rest, err = peel(r.Rewriter, loop)
					}
					return err
				})
			}
			peelAll(r, op, peel, skipPartial)
			if rest.Op != nil && !skipPartial {
				peelAll(r, rest.Op, peel, skipPartial)
			}
		}
	}
}

// maxDoublings bounds the depth of a nest in which each loop is copied within each copy of its parent.
const maxDoublings = 10

func checkGrowth(loop *ir.Op) error {
	depth := 0
	for parent := loop.Parent(); parent != nil; parent = parent.Parent() {
		if parent.Def == loop.Def {
			depth++
		}
	}
	if depth >= maxDoublings {
		return fmt.Errorf("it is nested more than %d deep, and the code would double at each level", maxDoublings)
	}
	return nil
}
