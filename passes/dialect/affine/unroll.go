package affine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
	"github.com/irscope/irscope/ir/rewrite"
)

// maxUnrolledOps bounds the ops that unrolling one loop may make.
const maxUnrolledOps = 1 << 18

func checkGrowth(loop affine.ForOp, factor int64) error {
	size := int64(0)
	for range loop.Region(0).Walk() {
		size++
	}
	if _, fits := num.Mul64(factor, loop.Step()); !fits || factor > maxUnrolledOps/size {
		return fmt.Errorf("%d copies of its body would pass the limit of %d ops", factor, maxUnrolledOps)
	}
	return nil
}

// UnrollFully replaces a loop by a copy of its body for each trip.
func UnrollFully(rw *rewrite.Rewriter, loop affine.ForOp) error {
	trips, known := ConstantTrips(loop)
	switch {
	case !known:
		return errors.New("its number of trips is not a constant")
	case trips == 0:
		return nil
	}
	return Unroll(rw, loop, trips)
}

// Unroll makes each trip of a loop do the work of factor trips, at least one. A second loop
// makes those that are left over. Either is replaced by its body if it runs just once.
func Unroll(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) error {
	if done, err := prepareUnrolling(rw, loop, factor); done {
		return err
	}
	body, yield := slices.Collect(loop.Body().Ops()), loop.Body().Last()
	yielded := yield.Operands()
	rw.At = loop.End()
	for trip := int64(1); trip < factor; trip++ {
		var m ir.Mapping
		m.SetAll(loop.Carried(), yielded)
		mapLaterTrip(rw, loop, trip, &m)
		for _, op := range body[:len(body)-1] {
			rw.Clone(op, &m)
		}
		yielded = m.GetAll(yield.Operands())
	}
	rw.Modify(yield, func() { yield.SetOperands(yielded) })
	finishUnrolling(rw, loop, factor)
	return nil
}

// prepareUnrolling splits off the trips that are left over. It is done if there is no more to do.
func prepareUnrolling(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) (done bool, err error) {
	if factor == 1 {
		Promote(rw, loop)
		return true, nil
	}
	if loop.Body().First() == loop.Body().Last() {
		return true, nil
	}
	if trips, known := ConstantTrips(loop); known && trips < factor {
		return true, fmt.Errorf("it makes only %s, fewer than the factor of %d", ir.Plural(int(trips), "trip"), factor)
	}
	if err := checkGrowth(loop, factor); err != nil || TripsDivide(loop, factor) {
		return err != nil, err
	}
	rest, err := Peel(rw, loop, factor)
	if err == nil {
		Promote(rw, rest)
	}
	return err != nil, err
}

func finishUnrolling(rw *rewrite.Rewriter, loop affine.ForOp, factor int64) {
	rw.Modify(loop.Op, func() { loop.SetStep(loop.Step() * factor) })
	Promote(rw, loop)
}

// mapLaterTrip maps the induction variable to its value some trips later.
func mapLaterTrip(rw *rewrite.Rewriter, loop affine.ForOp, trips int64, m *ir.Mapping) {
	if induction := loop.Induction(); !induction.Unused() {
		m.Set(induction, affine.NewApply(&rw.Builder, expr.NewMap(1, 0, expr.Dim(0).Plus(trips*loop.Step())), induction))
	}
}

// UnrollAndJam unrolls a loop, and fuses the copies of each loop within it whose bounds they share.
func UnrollAndJam(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp, factor int64) error {
	reductions, err := checkJam(a, loop, factor)
	if err != nil {
		return err
	}
	if done, err := prepareUnrolling(rw, loop, factor); done {
		return err
	}
	j := jammer{rw: rw, copies: make([]ir.Mapping, factor-1)}
	rw.At = ir.Before(loop.Op)
	var neutrals []*ir.Value
	for range j.copies {
		for i, r := range reductions {
			neutrals = append(neutrals, arith.NewConstant(&rw.Builder, r.start(loop.Inits()[i])))
		}
	}
	loop = j.widen(loop, neutrals)
	j.outer = loop
	j.jam(loop)
	rw.At = ir.After(loop.Op)
	for i, r := range reductions {
		users, total := loop.Result(i).Users(), loop.Result(i)
		for trip := factor - 1; trip > 0; trip-- {
			total = rw.Make(r.Combiner.Def, total, loop.Result(int(trip)*len(reductions)+i))
		}
		rw.ReplaceUsesIf(loop.Result(i), total, func(use *ir.Use) bool { return slices.Contains(users, use.Op) })
	}
	finishUnrolling(rw, loop, factor)
	return nil
}

func checkJam(a *dependence.Analysis, loop affine.ForOp, factor int64) ([]Reduction, error) {
	if err := checkGrowth(loop, factor); factor == 1 || err != nil {
		return nil, err
	}
	jam := dependence.Jam{Loop: loop, Trips: factor}
	if !IsInnermost(loop) && !slices.ContainsFunc(slices.Collect(loop.Body().Ops()), jam.Shares) {
		return nil, errors.New("no loop directly in it has the same bounds in the trips that would be jammed")
	}
	reductions, err := Reductions(loop)
	if err == nil && slices.ContainsFunc(reductions, func(r Reduction) bool { return !r.IsAssociative() }) {
		err = errors.New("it would change the order of a float reduction, which needs fastmath<reassoc>")
	}
	if err == nil {
		err = a.CheckJam(jam)
	}
	return reductions, err
}

// A jammer interleaves copies of a loop's body, one for each later trip.
type jammer struct {
	rw     *rewrite.Rewriter
	outer  affine.ForOp
	copies []ir.Mapping
}

// widen gives a loop a set of carried values for each copy.
func (j *jammer) widen(loop affine.ForOp, inits []*ir.Value) affine.ForOp {
	count := loop.NumResults()
	if count == 0 {
		return loop
	}
	loop = Carry(j.rw, loop, inits...)
	for i := range j.copies {
		j.copies[i].SetAll(loop.Carried()[:count], loop.Carried()[(i+1)*count:])
		j.copies[i].SetAll(loop.Results()[:count], loop.Results()[(i+1)*count:])
	}
	return loop
}

// copiesOf returns the values that stand for some in each copy in turn.
func (j *jammer) copiesOf(values []*ir.Value) (all []*ir.Value) {
	for i := range j.copies {
		all = append(all, j.copies[i].GetAll(values)...)
	}
	return all
}

func (j *jammer) jam(loop affine.ForOp) {
	var stretch []*ir.Op
	for _, op := range slices.Collect(loop.Body().Ops()) {
		if op.Def != affine.Yield && !(dependence.Jam{Loop: j.outer, Trips: int64(len(j.copies) + 1)}).Shares(op) {
			stretch = append(stretch, op)
			continue
		}
		j.repeat(stretch, ir.Before(op))
		stretch = nil
		if op.Def == affine.For {
			inner := affine.ForOp{Op: op}
			j.jam(j.widen(inner, j.copiesOf(inner.Inits())))
		}
	}
	yield := loop.Body().Last()
	if own := yield.Operands()[:yield.NumOperands()/(len(j.copies)+1)]; len(own) > 0 {
		j.rw.Modify(yield, func() { yield.SetOperands(slices.Concat(own, j.copiesOf(own))) })
	}
}

func (j *jammer) repeat(stretch []*ir.Op, at ir.Point) {
	j.rw.At = at
	for i := 0; i < len(j.copies) && (len(stretch) > 0 || slices.Contains(at.Before.Operands(), j.outer.Induction())); i++ {
		mapLaterTrip(j.rw, j.outer, int64(i+1), &j.copies[i])
		for _, op := range stretch {
			j.rw.Clone(op, &j.copies[i])
		}
	}
}
