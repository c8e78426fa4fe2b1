package interp

import (
	"fmt"
	"math"
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/num"
)

func affineOps() compilers {
	return compilers{
		affine.Apply:            spreadingPoison(extremum(slices.Min)),
		affine.Min:              spreadingPoison(extremum(slices.Min)),
		affine.Max:              spreadingPoison(extremum(slices.Max)),
		affine.For:              affineFor,
		affine.If:               affineIf,
		affine.Parallel:         plainly(affineParallel),
		affine.Load:             affineAccess,
		affine.Store:            affineAccess,
		affine.VectorLoad:       affineVectorAccess,
		affine.VectorStore:      affineVectorAccess,
		affine.DelinearizeIndex: spreadingPoison(plainly(delinearize)),
		affine.LinearizeIndex:   spreadingPoison(giving(linearize)),
		affine.DMAStart:         plainly(affineDMA),
		affine.DMAWait:          nothing,
		affine.Prefetch:         nothing,
	}
}

// spreadingPoison makes an op on indices give poison for poison, as the arithmetic that it becomes does.
func spreadingPoison(inner compiler) compiler {
	return func(m *Machine, n *node) func(*frame) {
		run := inner(m, n)
		return func(f *frame) {
			for _, register := range n.in {
				if v := f.values[register]; v.Poison() != nil {
					f.put(n.out, slices.Repeat([]Value{v}, len(n.out)))
					return
				}
			}
			run(f)
		}
	}
}

func (f *frame) valueMap(m affine.ValueMap) []int64 { return f.evaluate(m.Map, f.ints(m.Operands)) }

// An evaluator computes the results of a map, into a buffer that it reuses.
type evaluator struct {
	m        *expr.Map
	operands *intList
	results  []int64
}

func newEvaluator(m *expr.Map) *evaluator {
	return &evaluator{m: m, results: make([]int64, len(m.Results))}
}

// evaluator returns one that can read a map's operands.
func (n *node) evaluator(m affine.ValueMap) *evaluator {
	e := newEvaluator(m.Map)
	e.operands = n.intList(m.Operands)
	return e
}

func (e *evaluator) read(f *frame) []int64 { return e.at(f.Machine, e.operands.read(f)) }

func (e *evaluator) at(m *Machine, inputs []int64) []int64 {
	if m.options.Strict {
		m.assumeModest(inputs...)
		for _, result := range e.m.Results {
			m.assumeExact(result, inputs[:e.m.Dims], inputs[e.m.Dims:])
		}
	}
	for i, result := range e.m.Results {
		if result.Kind == expr.KindDim {
			e.results[i] = inputs[result.Value]
			continue
		}
		value, ok := result.Eval(inputs[:e.m.Dims], inputs[e.m.Dims:])
		if !ok {
			m.fail("divides by zero, or takes a modulus that is not positive, at %v", inputs)
		}
		e.results[i] = value
	}
	return e.results
}

func (m *Machine) evaluate(f *expr.Map, inputs []int64) []int64 { return newEvaluator(f).at(m, inputs) }

func extremum(choose func([]int64) int64) compiler {
	return func(_ *Machine, n *node) func(*frame) {
		e := n.evaluator(affine.ValueMap{Map: n.MapAttr("map"), Operands: n.Operands()})
		return func(f *frame) { f.values[n.out[0]] = index(choose(e.read(f))) }
	}
}

func affineFor(_ *Machine, n *node) func(*frame) {
	loop := affine.ForOp{Op: n.Op}
	lower, upper := n.evaluator(loop.Lower()), n.evaluator(loop.Upper())
	step := index(loop.Step()).Bits
	return func(f *frame) {
		exec{f, n}.countUp(index(slices.Max(lower.read(f))).Bits, index(slices.Min(upper.read(f))).Bits, step, true)
	}
}

func affineAccess(_ *Machine, n *node) func(*frame) {
	subscripts := affine.AccessOp{Op: n.Op}.Subscripts()
	var registers []int32
	if dims := subscripts.Map.DimPositions(); !slices.Contains(dims, -1) {
		registers = expr.Permute(subscripts.Map, n.owner.registersOf(subscripts.Operands))
	}
	return scalarAccess(n, registers, n.evaluator(subscripts).read)
}

func affineVectorAccess(_ *Machine, n *node) func(*frame) {
	return vectorAccess(n, n.evaluator(affine.AccessOp{Op: n.Op}.Subscripts()).read)
}

func affineIf(_ *Machine, n *node) func(*frame) {
	op := affine.IfOp{Op: n.Op}
	constraints, isEquality := n.evaluator(op.Constraints()), op.Set().IsEquality
	return func(f *frame) {
		holds := true
		for i, value := range constraints.read(f) {
			holds = holds && (value == 0 || value > 0 && !isEquality[i])
		}
		exec{f, n}.either(holds)
	}
}

func affineParallel(x exec) {
	loop := affine.ParallelOp{Op: x.Op}
	var lower, upper []int64
	for d, bound := range loop.Lower() {
		lower = append(lower, slices.Max(x.valueMap(bound)))
		upper = append(upper, slices.Min(x.valueMap(loop.Upper()[d])))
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

// radices returns the bound of each digit that has one, and their product, which saturates.
func (x exec) radices() (basis []int64, count int64) {
	op := affine.RadixOp{Op: x.Op}
	basis = x.mixed(op.Basis())
	x.assumeModest(basis...)
	return basis, product(basis)
}

// delinearize gives poison for an index outside the stated bounds: passes move the op as if it were harmless.
func delinearize(x exec) {
	rest := x.integer(x.arg(0))
	basis, count := x.radices()
	x.assumeModest(rest)
	var cause *Cause
	if count == math.MaxInt64 || len(basis) == len(x.out) && (rest < 0 || rest >= count) {
		cause = &Cause{x.Op, fmt.Sprintf("gives poison, since %d is out of range for the basis %v", rest, basis)}
	}
	for d, radix := range slices.Backward(basis[len(basis)-max(len(x.out)-1, 0):]) {
		x.values[x.out[d+1]], rest = tainted(index(num.Mod(rest, radix)).Bits, cause), num.FloorDiv(rest, radix)
	}
	if len(x.out) > 0 {
		x.values[x.out[0]] = tainted(index(rest).Bits, cause)
	}
}

func linearize(x exec) Value {
	digits := x.inputInts("digits")
	basis, _ := x.radices()
	x.assumeModest(digits...)
	unbounded := len(digits) - len(basis)
	var exact num.Checked
	linear := int64(0)
	for d, digit := range digits {
		if d > 0 {
			linear = exact.Mul(linear, basis[d-unbounded])
		}
		linear = exact.Add(linear, digit)
	}
	switch {
	case exact.Overflow:
		return x.poison(ir.Index, "gives poison, since it wraps at 64 bits")
	case affine.RadixOp{Op: x.Op}.IsDisjoint() && !inBounds(digits[unbounded:], basis):
		return x.poison(ir.Index, fmt.Sprintf("gives poison, since %v is out of range for the basis %v", digits, basis))
	}
	return index(linear)
}

func affineDMA(x exec) {
	places, counts := affine.DMAOp{Op: x.Op}.Parts()
	from, to := places[0], places[1]
	x.dma(x.get(to.MemRef), x.valueMap(to.At), x.get(from.MemRef), x.valueMap(from.At), x.ints(counts))
}
