package affine

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/analysis/dependence"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/rewrite"
)

// Distribution is the reverse of fusion. It gives stretches of a body loops of their own:
//
//	for %i { S[%i] = 0; for %j { S[%i] += A[%i, %j] } }      =>      for %i { S[%i] = 0 }
//	                                                                 for %i { for %j { S[%i] += A[%i, %j] } }
//
// The statements are the ops that have effects or regions. After a cut, all trips of the earlier ones come before any of
// the later. So a statement is tied to an earlier one if it uses that one's result, or if that one depends on it from a
// later trip. The body is cut wherever no tie crosses.

// Distribute splits a loop into several in a row, each with a stretch of its
// body, at every place where its dependences allow. It returns those loops.
// Pure ops are repeated in each loop that needs them.
func Distribute(rw *rewrite.Rewriter, a *dependence.Analysis, loop affine.ForOp) ([]affine.ForOp, error) {
	groups, err := groupStatements(a, loop)
	if len(groups) < 2 {
		return []affine.ForOp{loop}, err
	}
	return distribute(rw, loop, groups), nil
}

// Isolate distributes the loop around another, just enough that the inner one is all that a
// loop holds, and returns that loop.
func Isolate(rw *rewrite.Rewriter, a *dependence.Analysis, inner affine.ForOp) (affine.ForOp, error) {
	loop := affine.ForOp{Op: inner.Parent()}
	if isWholeBody(inner.Op) {
		return loop, nil
	}
	groups, err := groupStatements(a, loop)
	isJustInner := func(group []*ir.Op) bool { return len(group) == 1 && group[0] == inner.Op }
	own := slices.IndexFunc(groups, isJustInner)
	needsOtherOps := len(slices.Collect(definitionsFor(inner.Op))) > 0
	if own < 0 || needsOtherOps {
		return loop, cmp.Or(err, errors.New("its inner loop needs values that the outer one computes"))
	}
	before, after := slices.Concat(groups[:own]...), slices.Concat(groups[own+1:]...)
	loops := distribute(rw, loop, [][]*ir.Op{before, groups[own], after})
	if len(before) == 0 {
		return loops[0], nil
	}
	return loops[1], nil
}

// distribute replaces a loop by one for each group of its statements that is not empty.
func distribute(rw *rewrite.Rewriter, loop affine.ForOp, groups [][]*ir.Op) (loops []affine.ForOp) {
	for _, group := range groups {
		if len(group) == 0 {
			continue
		}
		rw.At = ir.Before(loop.Op)
		part := affine.NewFor(&rw.Builder, loop.Lower(), loop.Upper(), loop.Step(), nil, nil)
		var m ir.Mapping
		m.Set(loop.Induction(), part.Induction())
		rw.At = part.End()
		for _, op := range group {
			copyWithOperands(rw, op, &m)
		}
		loops = append(loops, part)
	}
	rw.Erase(loop.Op)
	return loops
}

func isRepeatable(op *ir.Op) bool { return len(op.Regions()) == 0 && ir.IsEffectFree(op) }

// definitionsFor yields the ops of op's block whose results it, or an op in it, uses.
func definitionsFor(op *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for nested := range op.Walk() {
			for _, v := range nested.Operands() {
				if v.Op() == nil || v.Block() != op.Block() {
					continue
				}
				if !yield(v.Op()) {
					return
				}
			}
		}
	}
}

// copyWithOperands clones an op, after the ops of its block that it needs and that have no copy yet.
func copyWithOperands(rw *rewrite.Rewriter, op *ir.Op, m *ir.Mapping) {
	for definition := range definitionsFor(op) {
		if !m.Has(definition.Result(0)) {
			copyWithOperands(rw, definition, m)
		}
	}
	rw.Clone(op, m)
}

// groupStatements cuts a loop's statements into stretches that can each run all their trips before the next starts.
// It also returns one reason for a place where there is no cut.
func groupStatements(a *dependence.Analysis, loop affine.ForOp) (groups [][]*ir.Op, why error) {
	if CarriesValues(loop) {
		return nil, errCarriesValues
	}
	statements := slices.DeleteFunc(slices.Collect(loop.Body().Ops()), isRepeatable)
	// tiedTo is the position of the first statement that an op must share a loop with.
	positions, tiedTo := map[*ir.Op]int{}, map[*ir.Op]int{}
	for i, op := range statements {
		positions[op] = i
	}
	for op := range loop.Body().Ops() {
		first, isStatement := positions[op]
		if !isStatement {
			first = len(statements)
		}
		for definition := range definitionsFor(op) {
			first = min(first, tiedTo[definition])
		}
		tiedTo[op] = first
	}
	tieIfBackward := func(d *dependence.Dependence) bool {
		source, target := loop.Body().Ancestor(d.Source.Op), loop.Body().Ancestor(d.Target.Op)
		if positions[target] < tiedTo[source] {
			tiedTo[source] = positions[target]
			why = d
		}
		return false // go on to the next
	}
	if err := a.Find(loop.Op, 1, tieIfBackward); err != nil {
		return nil, err
	}
	return cutBetweenTies(statements, tiedTo), why
}

// cutBetweenTies cuts before each statement from which on none is tied to an earlier one.
func cutBetweenTies(statements []*ir.Op, tiedTo map[*ir.Op]int) (groups [][]*ir.Op) {
	end, earliest := len(statements), len(statements)
	for i, op := range slices.Backward(statements) {
		earliest = min(earliest, tiedTo[op])
		if earliest == i {
			groups = append(groups, statements[i:end])
			end = i
		}
	}
	slices.Reverse(groups)
	return groups
}
