package affine

import (
	"errors"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/rewrite"
)

// Unroll-and-jam unrolls an outer loop, and runs the copies of its inner loop as one:
//
//	for %i = 0 to 8 {                          for %i = 0 to 8 step 2 {
//	  a(%i)                                      a(%i); a(%i + 1)
//	  for %j { b(%i, %j) }            =>         for %j { b(%i, %j); b(%i + 1, %j) }
//	}                                          }
//
// The copies can then share loads, and the processor can overlap them. A body is stretches of ops between the loops that
// the copies share, and each stretch is repeated where it stands. A shared loop carries a set of values for each copy.
// What the outer loop carries must be reductions: each copy then has a partial result, and they are combined at the end.
//
// A later trip now overtakes parts of an earlier one. [dependence.Analysis.CheckJam] says whether that is allowed.

// UnrollAndJam unrolls a loop, and fuses the copies of each loop within it whose bounds they share.
func UnrollAndJam(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp, factor int64) error {
	reductions, err := checkJam(a, loop, factor)
	if err != nil {
		return err
	}
	done, err := prepareUnrolling(rw, loop, factor)
	if done {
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
	j.combinePartialResults(reductions)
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
	if err != nil {
		return nil, err
	}
	if !AreAssociative(reductions) {
		return nil, errors.New("it would change the order of a float reduction, which needs fastmath<reassoc>")
	}
	return reductions, a.CheckJam(jam)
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

// jam repeats the stretches of the outer loop, or of one that the copies share.
func (j *jammer) jam(loop affine.ForOp) {
	factor := len(j.copies) + 1
	group := dependence.Jam{Loop: j.outer, Trips: int64(factor)}
	var stretch []*ir.Op
	for _, op := range slices.Collect(loop.Body().Ops()) {
		endsStretch := op.Def == affine.Yield || group.Shares(op)
		if !endsStretch {
			stretch = append(stretch, op)
			continue
		}
		j.repeat(stretch, op)
		stretch = nil
		if op.Def == affine.For {
			inner := affine.ForOp{Op: op}
			j.jam(j.widen(inner, j.copiesOf(inner.Inits())))
		}
	}
	yield := loop.Body().Last()
	own := yield.Operands()[:yield.NumOperands()/factor]
	if len(own) > 0 {
		j.rw.Modify(yield, func() { yield.SetOperands(slices.Concat(own, j.copiesOf(own))) })
	}
}

// repeat inserts the copies of a stretch before the op that ends it.
func (j *jammer) repeat(stretch []*ir.Op, end *ir.Op) {
	j.rw.At = ir.Before(end)
	endUsesInduction := slices.Contains(end.Operands(), j.outer.Induction()) // then each copy needs its own
	if len(stretch) == 0 && !endUsesInduction {
		return
	}
	for i := range j.copies {
		mapLaterTrip(j.rw, j.outer, int64(i+1), &j.copies[i])
		for _, op := range stretch {
			j.rw.Clone(op, &j.copies[i])
		}
	}
}

// combinePartialResults gives the users of each reduction the combination of all copies' results.
func (j *jammer) combinePartialResults(reductions []Reduction) {
	j.rw.At = ir.After(j.outer.Op)
	for i, r := range reductions {
		first := j.outer.Result(i)
		users, total := first.Users(), first
		for trip := len(j.copies); trip > 0; trip-- {
			total = j.rw.Make(r.Combiner.Def, total, j.outer.Result(trip*len(reductions)+i))
		}
		j.rw.ReplaceUsesIf(first, total, func(use *ir.Use) bool { return slices.Contains(users, use.Op) })
	}
}
