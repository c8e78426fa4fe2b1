package interp

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

func affineOps() compilers {
	return compilers{
		affine.Apply:    extremum(slices.Min),
		affine.Min:      extremum(slices.Min),
		affine.Max:      extremum(slices.Max),
		affine.For:      affineFor,
		affine.If:       plainly(affineIf),
		affine.Parallel: plainly(affineParallel),
		affine.Load:     affineAccess,
		affine.Store:    affineAccess,
		affine.VectorLoad: giving(func(x exec) Value {
			return x.loadVector(x.arg(0), x.valueMap(affine.AccessOp{Op: x.Op}.Subscripts()), x.resultShape())
		}),
		affine.VectorStore: plainly(func(x exec) {
			x.storeVector(x.arg(1), x.valueMap(affine.AccessOp{Op: x.Op}.Subscripts()), x.arg(0))
		}),
		affine.DelinearizeIndex: plainly(delinearize),
		affine.LinearizeIndex:   giving(linearize),
		affine.DMAStart:         plainly(affineDMA),
		affine.DMAWait:          nothing,
		affine.Prefetch:         nothing,
	}
}

func (f *frame) valueMap(m affine.ValueMap) []int64 { return f.evaluate(m.Map, f.ints(m.Operands)) }

// An evaluator computes the results of a map from registers, into a buffer that it reuses.
type evaluator struct {
	m               *expr.Map
	operands        []int32
	inputs, results []int64
}

func newEvaluator(m *expr.Map, operands []int32) *evaluator {
	return &evaluator{m, operands, make([]int64, len(operands)), make([]int64, len(m.Results))}
}

func (e *evaluator) run(f *frame) []int64 {
	for i, register := range e.operands {
		e.inputs[i] = f.integer(f.values[register])
	}
	return e.at(f.Machine, e.inputs)
}

func (e *evaluator) at(m *Machine, inputs []int64) []int64 {
	for i, result := range e.m.Results {
		ok := result.Kind == expr.KindDim
		if ok {
			e.results[i] = inputs[result.Value]
		} else if e.results[i], ok = result.Eval(inputs[:e.m.Dims], inputs[e.m.Dims:]); !ok {
			return m.evaluate(e.m, inputs)
		}
	}
	return e.results
}

func extremum(choose func([]int64) int64) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		e := newEvaluator(n.MapAttr("map"), n.in)
		return func(f *frame) { f.values[n.out[0]] = index(choose(e.run(f))) }
	}
}

func affineFor(_ *Machine, n *node) func(*frame) {
	loop := affine.ForOp{Op: n.Op}
	split := len(loop.Lower().Operands)
	lower, upper := newEvaluator(loop.Lower().Map, n.in[:split]), newEvaluator(loop.Upper().Map, n.in[split:split+len(loop.Upper().Operands)])
	step := index(loop.Step()).Bits
	return func(f *frame) {
		exec{f, n}.countUp(index(slices.Max(lower.run(f))).Bits, index(slices.Min(upper.run(f))).Bits, step, true)
	}
}

func affineAccess(_ *Machine, n *node) func(*frame) {
	position := affine.AccessOp{Op: n.Op}.MemRefIndex()
	memref, subscripts := n.in[position], newEvaluator(n.MapAttr("map"), n.in[position+1:])
	if n.Def == affine.Store {
		return func(f *frame) { f.set(f.values[memref], subscripts.run(f), f.values[n.in[0]]) }
	}
	return func(f *frame) { f.values[n.out[0]] = f.At(f.values[memref], subscripts.run(f)) }
}

func affineIf(x exec) {
	op, holds := affine.IfOp{Op: x.Op}, true
	for i, value := range x.valueMap(op.Constraints()) {
		holds = holds && (value == 0 || value > 0 && !op.Set().IsEquality[i])
	}
	x.either(holds)
}

func affineParallel(x exec) {
	loop := affine.ParallelOp{Op: x.Op}
	var lower, upper []int64
	for d, bound := range loop.Lower() {
		lower, upper = append(lower, slices.Max(x.valueMap(bound))), append(upper, slices.Min(x.valueMap(loop.Upper()[d])))
	}
	totals := make([]Value, x.NumResults())
	for i, kind := range loop.Reductions() {
		t := x.Result(i).Type()
		totals[i] = x.Constant(t, arith.Neutral(arith.Combiner(kind), ir.ElemOf(t)))
	}
	x.eachIteration(lower, upper, loop.Steps(), func(yield *node) {
		for i, kind := range loop.Reductions() {
			totals[i] = x.combine(arith.Combiner(kind), ir.ElemOf(x.Result(i).Type()), totals[i], x.values[yield.in[i]])
		}
	})
	x.give(totals...)
}

func (x exec) radices() []int64 {
	basis := x.mixed(affine.RadixOp{Op: x.Op}.InnerBasis())
	if x.Is(affine.DelinearizeIndex) && slices.ContainsFunc(basis, func(n int64) bool { return n <= 0 }) {
		x.fail("has the basis %v, which is not positive", basis)
	}
	return basis
}

func delinearize(x exec) {
	rest := x.integer(x.arg(0))
	for d, radix := range slices.Backward(x.radices()) {
		x.values[x.out[d+1]], rest = index(num.Mod(rest, radix)), num.FloorDiv(rest, radix)
	}
	x.values[x.out[0]] = index(rest)
}

func linearize(x exec) Value {
	return index(offsetOf(x.inputInts("digits"), append([]int64{1}, x.radices()...)))
}

func affineDMA(x exec) {
	places, counts := affine.DMAOp{Op: x.Op}.Parts()
	from, to := places[0], places[1]
	x.transfer(x.get(to.MemRef), x.valueMap(to.At), x.get(from.MemRef), x.valueMap(from.At), x.ints(counts))
}
