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
	if len(PerfectNest(loop)) > 1 {
		return loop, nil
	}
	groups, err := groupStatements(a, loop)
	own := slices.IndexFunc(groups, func(group []*ir.Op) bool { return slices.Equal(group, []*ir.Op{inner.Op}) })
	for range definitionsFor(inner.Op) {
		own = -1
	}
	if own < 0 {
		return loop, cmp.Or(err, errors.New("its inner loop needs values that the outer one computes"))
	}
	before, after := slices.Concat(groups[:own]...), slices.Concat(groups[own+1:]...)
	return distribute(rw, loop, [][]*ir.Op{before, groups[own], after})[min(own, 1)], nil
}

// distribute replaces a loop by one for each group of its statements that is not empty.
func distribute(rw *rewrite.Rewriter, loop affine.ForOp, groups [][]*ir.Op) (loops []affine.ForOp) {
	for _, group := range slices.DeleteFunc(groups, func(group []*ir.Op) bool { return len(group) == 0 }) {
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
				if v.Op() != nil && v.Block() == op.Block() && !yield(v.Op()) {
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
	if loop.NumResults() > 0 {
		return nil, errors.New("it carries values from trip to trip")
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
	if err := a.Find(loop.Op, 1, func(d *dependence.Dependence) bool {
		source, target := loop.Body().Ancestor(d.Source.Op), loop.Body().Ancestor(d.Target.Op)
		if positions[target] < tiedTo[source] {
			tiedTo[source], why = positions[target], d
		}
		return false
	}); err != nil {
		return nil, err
	}
	end, earliest := len(statements), len(statements)
	for i, op := range slices.Backward(statements) {
		earliest = min(earliest, tiedTo[op])
		if earliest == i {
			groups, end = append(groups, statements[i:end]), i
		}
	}
	slices.Reverse(groups)
	return groups, why
}
