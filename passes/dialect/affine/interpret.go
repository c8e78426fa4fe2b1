package affine

import (
	"slices"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/affine"
	"github.com/irscope/irscope/ir/dialect/arith"
	"github.com/irscope/irscope/ir/expr"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/ir/interp/shared"
)

func interpretation() interp.Support {
	// An op on indices gives poison for poison, as the arithmetic that it becomes does.
	ops := ir.Table[interp.Compiler]{
		affine.Apply:            compileExtremum(slices.Min).SpreadingPoison(),
		affine.Min:              compileExtremum(slices.Min).SpreadingPoison(),
		affine.Max:              compileExtremum(slices.Max).SpreadingPoison(),
		affine.DelinearizeIndex: interp.Doing(runDelinearize).SpreadingPoison().Requiring(basisIsPositive),
		affine.LinearizeIndex:   interp.Giving(runLinearize).SpreadingPoison(),
		affine.For:              compileFor,
		affine.If:               compileIf,
		affine.Parallel:         interp.Doing(runParallel),
		affine.Load:             compileAccess,
		affine.Store:            compileAccess,
		affine.VectorLoad:       compileVectorAccess,
		affine.VectorStore:      compileVectorAccess,
		affine.DMAStart:         interp.Doing(runDMA),
		affine.DMAWait:          interp.Nothing,
		affine.Prefetch:         interp.Nothing,
	}
	positions := ir.Table[func(*ir.Op) []*ir.Value]{}
	for def := range ops {
		positions[def] = interp.AllButStored
	}
	return interp.Support{Ops: ops, Positions: positions, IsInexact: interp.OneOf(affine.Parallel)}
}

// compileMap returns what computes the results of a map from its operands, into a buffer that it reuses.
func compileMap(n *interp.Node, m affine.ValueMap) func(*interp.Frame) []int64 {
	evaluator, operands := interp.NewEvaluator(m.Map), n.IntList(m.Operands)
	return func(f *interp.Frame) []int64 { return evaluator.At(f.Machine, operands.Read(f)) }
}

func evaluateMap(x interp.Exec, m affine.ValueMap) []int64 {
	return x.Evaluate(m.Map, x.GetInts(m.Operands))
}

func compileExtremum(choose func([]int64) int64) interp.Compiler {
	return func(_ *interp.Machine, n *interp.Node) interp.Action {
		results, out := compileMap(n, affine.ApplyOp{Op: n.Op}.ValueMap()), n.Out[0]
		return func(f *interp.Frame) { f.Values[out] = interp.Index(choose(results(f))) }
	}
}

func compileFor(_ *interp.Machine, n *interp.Node) interp.Action {
	loop := affine.ForOp{Op: n.Op}
	lowerBounds, upperBounds := compileMap(n, loop.Lower()), compileMap(n, loop.Upper())
	step := interp.Index(loop.Step())
	return func(f *interp.Frame) {
		lower := interp.Index(slices.Max(lowerBounds(f)))
		upper := interp.Index(slices.Min(upperBounds(f)))
		f.Exec(n).CountUp(lower.Bits, upper.Bits, step.Bits, true)
	}
}

func compileIf(_ *interp.Machine, n *interp.Node) interp.Action {
	op := affine.IfOp{Op: n.Op}
	constraints, isEquality := compileMap(n, op.Constraints()), op.Set().IsEquality
	return func(f *interp.Frame) {
		allHold := true
		for i, value := range constraints(f) {
			if value < 0 || value > 0 && isEquality[i] {
				allHold = false
			}
		}
		f.Exec(n).Either(allHold)
	}
}

func runParallel(x interp.Exec) {
	loop := affine.ParallelOp{Op: x.Op}
	var lower, upper []int64
	for d, bound := range loop.Lower() {
		lower = append(lower, slices.Max(evaluateMap(x, bound)))
		upper = append(upper, slices.Min(evaluateMap(x, loop.Upper()[d])))
	}
	kinds, totals := loop.Reductions(), make([]interp.Value, x.NumResults())
	for i, kind := range kinds {
		t := x.Result(i).Type()
		totals[i] = x.Constant(t, arith.Neutral(arith.Combiner(kind), ir.ElemOf(t)))
	}
	x.InParallel(lower, upper, loop.Steps(), func(yield *interp.Node) {
		for i, kind := range kinds {
			t := ir.ElemOf(x.Result(i).Type())
			totals[i] = x.Combine(arith.Combiner(kind), t, totals[i], x.Values[yield.In[i]])
		}
	})
	x.Give(totals...)
}

func compileAccess(_ *interp.Machine, n *interp.Node) interp.Action {
	op := affine.AccessOp{Op: n.Op}
	subscripts := op.Subscripts()
	access := interp.Access{Base: n.Register(op.MemRef()), Subscripts: compileMap(n, subscripts)}
	if areAllDims := !slices.Contains(subscripts.Map.DimPositions(), -1); areAllDims {
		access.Direct = expr.Permute(subscripts.Map, n.Registers(subscripts.Operands))
	}
	if op.IsStore() {
		return access.StoreFrom(n.Register(op.Value()))
	}
	return access.LoadInto(n.Out[0])
}

func compileVectorAccess(_ *interp.Machine, n *interp.Node) interp.Action {
	op := affine.AccessOp{Op: n.Op}
	subscripts := compileMap(n, op.Subscripts())
	if op.IsStore() {
		return shared.StoreVector(n, op.Value(), op.MemRef(), subscripts)
	}
	return shared.LoadVector(n, op.MemRef(), subscripts)
}

func runDMA(x interp.Exec) {
	places, counts := affine.DMAOp{Op: x.Op}.Parts()
	source, target := places[0], places[1]
	to := shared.Place{View: x.Get(target.MemRef).View(), At: evaluateMap(x, target.At)}
	from := shared.Place{View: x.Get(source.MemRef).View(), At: evaluateMap(x, source.At)}
	shared.DMA(x.Machine, to, from, x.GetInts(counts))
}
